#pragma once

// The rules of a fighting game for two. They know nothing of the network, the screen or the
// speaker.

#include <algorithm>
#include <array>
#include <cmath>
#include <takt/takt.hpp>

struct Move {
  const char* name;   ///< Also of its cue.
  const char* steps;  ///< Forward is towards the other fighter.
  double wind_up;     ///< Seconds.
  float reach;
  int damage;
  float lunge = 0;  ///< The speed at which it carries the fighter, or with `throws_ball` the ball.
  bool throws_ball = false;
  bool is_blockable = true;
};

/// Of those that end in one step, the first counts.
inline constexpr std::array moves{
    Move{"throw", "punch + kick", 0.1, 80, 18, 0, false, false},
    Move{"fireball", "move down, move down-forward, move forward, punch", 0.2, 0, 12, 420, true},
    Move{"rush", "move back for 0.7s, move forward, kick", 0.25, 100, 20, 900},
    Move{"dash", "move forward, move neutral, move forward", 0.15, 0, 0, 700},
    Move{"punch", "punch", 0.07, 95, 6},
    Move{"kick", "kick", 0.16, 130, 10}};

struct Fighter {
  static constexpr int full_health = 100;

  takt::Interpolated<float> x;
  int health = full_health;
  int wins = 0;
  std::optional<std::size_t> move;  ///< That is winding up.
  takt::TimerId strike;             ///< Its end.
  takt::Cooldown recovery;
  std::optional<takt::Interpolated<float>> ball;
  float ball_speed = 0;
  TAKT_FIELDS(x, health, wins, move, strike, recovery, ball, ball_speed)
};

class Fight {
 public:
  static constexpr float stage_width = 800;
  static constexpr float body_width = 60;

  explicit Fight(takt::Context& ctx) : ctx_(ctx), stick(ctx.actions.stick("move")) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      // The buffer keeps a move that is entered in a hit-stop, or just before a recovery ends.
      const auto name = std::string("do ") + moves[i].name;
      move_actions_[i] =
          ctx.actions.configure(ctx.actions.sequence(name, moves[i].steps), {.buffer = 0.1});
    }
    start_round();
    ctx.state.add("fighters", fighters);
  }

  void step() {
    if (ctx_.time.fired("next round")) start_round();
    for (const takt::Firing& firing : ctx_.time.firings()) {
      if (firing.id == fighters[firing.payload % 2].strike) strike(firing.payload % 2);
    }
    for (const std::size_t side : {0U, 1U}) steer(side);
    for (const std::size_t side : {0U, 1U}) fly(side);
  }

  /// 1 for a fighter who faces right, and -1 for left.
  [[nodiscard]] static float facing(std::size_t side) { return side == 0 ? 1 : -1; }

 private:
  takt::Context& ctx_;

 public:
  takt::Action stick;
  takt::Action punch = ctx_.actions.button("punch");
  takt::Action kick = ctx_.actions.button("kick");
  std::array<Fighter, 2> fighters;

 private:
  takt::PlayerActions& actions_of(std::size_t side) {
    return ctx_.actions.player(static_cast<int>(side));
  }
  [[nodiscard]] float gap() const { return fighters[1].x.current() - fighters[0].x.current(); }

  void start_round() {
    for (const std::size_t side : {0U, 1U}) {
      Fighter& own = fighters[side];
      ctx_.time.cancel(own.strike);
      own.x.teleport(stage_width / 2 - 150 * facing(side));
      own.health = Fighter::full_health;
      own.move.reset();
      own.ball.reset();
      own.recovery = ctx_.time.cooldown(0.25);
    }
    actions_of(1).set_mirrored(true);
  }

  void steer(std::size_t side) {
    Fighter& own = fighters[side];
    takt::PlayerActions& actions = actions_of(side);
    const bool is_free = own.recovery.ready() && own.health > 0 && !ctx_.time.is_frozen();
    // The second button of a throw may come a moment late, and then replaces the first one's move.
    for (std::size_t i = 0; i < (own.move ? 1 : moves.size()) && is_free; ++i) {
      if (!actions.consume(move_actions_[i])) continue;
      for (const takt::Action other : move_actions_) actions.consume(other);
      ctx_.time.cancel(own.strike);
      own.move = i;
      own.strike = ctx_.time.after(moves[i].wind_up, side);
      ctx_.cues.emit(moves[i].name, side);
    }
    float speed = is_free ? 220 * actions.vector(stick).x : 0;
    if (own.move) speed = moves[*own.move].throws_ball ? 0 : moves[*own.move].lunge * facing(side);
    const float limit = fighters[1 - side].x.current() - body_width * facing(side);
    const float x = own.x.current() + speed * ctx_.time.delta();
    own.x.set(side == 0 ? std::max(std::min(x, limit), body_width / 2)
                        : std::min(std::max(x, limit), stage_width - body_width / 2));
  }

  void strike(std::size_t side) {
    Fighter& own = fighters[side];
    if (!own.move) return;
    const Move& move = moves[*own.move];
    own.move.reset();
    if (move.damage > 0) own.recovery.trigger();
    if (move.throws_ball) {
      own.ball.emplace(own.x.current());
      own.ball_speed = move.lunge * facing(side);
    } else if (gap() < move.reach) {
      hit(1 - side, move);
    }
  }

  void fly(std::size_t side) {
    auto& ball = fighters[side].ball;
    if (!ball) return;
    ball->set(ball->current() + fighters[side].ball_speed * ctx_.time.delta());
    if ((fighters[1 - side].x.current() - ball->current()) * facing(side) > body_width / 2) return;
    ball.reset();
    hit(1 - side, moves[1]);
  }

  void hit(std::size_t side, const Move& move) {
    Fighter& own = fighters[side];
    if (ctx_.time.is_scheduled("next round")) return;
    const bool holds_back = actions_of(side).vector(stick).x * facing(side) < -0.5F;
    const bool blocks = move.is_blockable && holds_back && !own.move && own.recovery.ready();
    ctx_.cues.emit(blocks ? "block" : "hit", side);
    ctx_.time.hit_stop(blocks ? 0.05 : 0.1);
    if (blocks) return;
    ctx_.time.cancel(own.strike);
    own.move.reset();
    own.recovery.trigger();
    own.health = std::max(own.health - move.damage, 0);
    if (own.health > 0) return;
    ++fighters[1 - side].wins;
    ctx_.cues.emit("knockout", side);
    ctx_.time.slow_motion(0.25, 1.5);
    ctx_.time.after("next round", 1);
  }

  std::array<takt::Action, moves.size()> move_actions_;
};
