#pragma once

// The demo's rules. They draw nothing, and read nothing but the context.

#include <cstdint>
#include <takt/takt.hpp>
#include <vector>

namespace takt::demo {

/// The floor runs from 0 to this, with y down. Speeds are in its units a second.
inline constexpr Vec2 arena_size{920, 520};
inline constexpr float player_radius = 13;
inline constexpr int max_health = 3;
inline constexpr double hatch_time = 0.9;

/// Enemies in this circle are slow.
inline constexpr Vec2 zone_centre{250, 260};
inline constexpr float zone_radius = 120;

struct Player {
  Interpolated<Vec2> place{arena_size * 0.5F};
  Vec2 facing{1, 0};
  int health = max_health;
  Cooldown recharge;
  Cooldown dashing;      ///< Not ready while a dash lasts.
  Cooldown shield;       ///< Not ready for a while after being hurt.
  bool is_away = false;  ///< From a network game. Their health is then 0.
  TAKT_FIELDS(place, facing, health, recharge, dashing, shield, is_away)
};

struct Enemy {
  enum class Kind : std::uint8_t { Chaser, Darter, Brute };
  enum class Mood : std::uint8_t { Hatching, Hunting, Aiming, Charging, Reeling };

  [[nodiscard]] float radius() const { return kind == Kind::Brute ? 24 : 14; }

  std::uint64_t id = 0;
  Kind kind = Kind::Chaser;
  Mood mood = Mood::Hatching;
  LocalClock clock;    ///< All that it does runs on this.
  TimerId mood_timer;  ///< Its payload is `id`.
  int health = 1;
  Interpolated<Vec2> place;
  Vec2 velocity;
  Vec2 facing{0, 1};
  TAKT_FIELDS(id, kind, mood, clock, mood_timer, health, place, velocity, facing)
};

/// The value of the cues "hit" and "hurt", whose key is the enemy's id.
struct Impact {
  enum class Kind : std::uint8_t { Hit, Kill, Hurt };

  Kind kind;
  Enemy::Kind enemy;
  Vec2 place;
  Vec2 push;
  int points;
};

/// The actions of the rules, with their default bindings.
struct Controls {
  explicit Controls(Actions& actions);

  Action move;
  Action dash;
  Action again;
};

class Arena {
 public:
  explicit Arena(Context& ctx, std::size_t player_count = 1)
      : controls(ctx.actions),
        players(player_count),
        play_time(ctx.time.timer()),
        ctx_(ctx),
        zone_(ctx.time.local_clock()) {
    zone_.set_scale(0.35);
    ctx.state.add("arena", *this);
  }
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { ctx_.state.remove("arena"); }

  /// It refuses what the rules and the picture could not cope with.
  void serialize(Archive& archive);

  /// Call it in each of the context's steps.
  void step();
  [[nodiscard]] bool is_over() const;

  Controls controls;
  std::vector<Player> players;
  std::vector<Enemy> enemies;
  int wave = 0;
  int score = 0;
  int kills = 0;
  int combo = 0;
  Timer play_time;

 private:
  void start();
  void start_wave();
  void note_presence(command::Presence news);
  void end_if_over();
  void spawn();
  [[nodiscard]] PlayerActions& actions_of(const Player& player) const;
  /// Of those who are alive, unless none is.
  [[nodiscard]] const Player& nearest_to(Vec2 place) const;
  void move_player(Player& player);
  void collide(Player& player, Enemy& enemy);
  void change_mood(Enemy& enemy);
  void set_mood(Enemy& enemy, Enemy::Mood mood, double seconds);
  void move_enemy(Enemy& enemy);
  void hit(Player& player, Enemy& enemy);
  void hurt(Player& player, Enemy& enemy);
  float random();

  Context& ctx_;
  LocalClock zone_;
  int to_spawn_ = 0;
  std::uint64_t last_enemy_ = 0;
  std::uint32_t seed_ = 7;
};

}  // namespace takt::demo
