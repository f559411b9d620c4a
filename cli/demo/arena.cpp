#include "demo/arena.hpp"

#include <algorithm>
#include <cmath>

namespace takt::demo {
namespace {

using Kind = Enemy::Kind;
using Mood = Enemy::Mood;

constexpr float walk_speed = 250;
constexpr float dash_speed = 1000;
constexpr float dash_reach = 12;  // beyond the player's body
constexpr float charge_speed = 520;
constexpr float shock_reach = 150;

float length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }

Vec2 direction(Vec2 v) { return v == Vec2{} ? Vec2{1, 0} : v * (1 / length(v)); }

Vec2 inside(Vec2 place, float radius) {
  return {std::clamp(place.x, radius, arena_size.x - radius),
          std::clamp(place.y, radius, arena_size.y - radius)};
}

}  // namespace

// A dash that is asked for just too early still comes.
Controls::Controls(Actions& actions)
    : move(actions.stick("move")),
      dash(actions.button("dash", {.buffer = 0.1})),
      again(actions.button("game over.again")) {
  for (const char* binding : {"WASD", "Pad Left Stick", "D-Pad", "Arrows"})
    actions.bind(move, binding);
  for (const char* binding : {"Space", "Pad South"}) actions.bind(dash, binding);
  for (const char* binding : {"Enter", "Pad North"}) actions.bind(again, binding);
}

void Arena::serialize(Archive& archive) {
  TAKT_NAMED(archive, players, enemies, wave, score, kills, combo, play_time, zone_, to_spawn_,
             last_enemy_, seed_);
  if (!archive.is_loading() || archive.is_restoring()) return;
  archive.require(!players.empty() && players.size() <= max_players,
                  "it has no players, or too many");
  const auto is_known = [](const Enemy& enemy) { return enemy.kind <= Kind::Brute; };
  archive.require(std::ranges::all_of(enemies, is_known), "an enemy is of an unknown kind");
}

bool Arena::is_over() const {
  return std::all_of(players.begin(), players.end(), [](auto& each) { return each.health == 0; });
}

PlayerActions& Arena::actions_of(const Player& player) const {
  return ctx_.actions.player(static_cast<int>(&player - players.data()));
}

const Player& Arena::nearest_to(Vec2 place) const {
  const auto rank = [&](const Player& each) {
    return std::pair(each.health == 0, length(each.place.current() - place));
  };
  return *std::min_element(players.begin(), players.end(),
                           [&](auto& a, auto& b) { return rank(a) < rank(b); });
}

void Arena::step() {
  const auto wants_more = [&](const Player& each) {
    return actions_of(each).pressed(controls.again);
  };
  if (wave == 0 || std::any_of(players.begin(), players.end(), wants_more)) start();
  for (const PlacedCommand& each : ctx_.step_input().commands) {
    if (const auto* news = std::get_if<command::Presence>(&each.command)) note_presence(*news);
  }
  if (ctx_.time.fired("wave")) start_wave();
  if (ctx_.time.fired("spawn")) spawn();
  if (ctx_.time.fired("combo")) combo = 0;
  for (const Firing& firing : ctx_.time.firings()) {
    for (Enemy& enemy : enemies) {
      if (enemy.id == firing.payload) change_mood(enemy);
    }
  }

  for (Player& player : players) move_player(player);
  for (Enemy& enemy : enemies) {
    move_enemy(enemy);
    for (Player& player : players) collide(player, enemy);
  }

  const bool killed =
      std::erase_if(enemies, [](const Enemy& enemy) { return enemy.health == 0; }) > 0;
  if (killed && enemies.empty() && to_spawn_ == 0) {
    ctx_.time.slow_motion(0.2, 1.4, 0.6);
    ctx_.time.after("wave", 1.2);
    for (Player& player : players)
      player.health = player.is_away ? 0 : std::min(player.health + 1, max_health);
  }
}

void Arena::collide(Player& player, Enemy& enemy) {
  if (player.health == 0 || enemy.health == 0) return;
  if (enemy.mood == Mood::Hatching || enemy.mood == Mood::Reeling) return;
  const float gap =
      length(enemy.place.current() - player.place.current()) - enemy.radius() - player_radius;
  if (!player.dashing.ready()) {
    if (gap < dash_reach) hit(player, enemy);
  } else if (gap < -4 && player.shield.try_use()) {
    hurt(player, enemy);
  }
}

void Arena::start() {
  for (Enemy& enemy : enemies) enemy.clock.destroy();
  enemies.clear();
  Vec2 place = arena_size * 0.5F - Vec2{40 * static_cast<float>(players.size() - 1), 0};
  for (Player& player : players) {
    actions_of(player).pop("game over");
    player = {.place = Interpolated(place),
              .health = player.is_away ? 0 : max_health,
              .recharge = ctx_.time.cooldown(0.7),
              .dashing = ctx_.time.cooldown(0.15),
              .shield = ctx_.time.cooldown(1.2),
              .is_away = player.is_away};
    place.x += 80;
  }
  wave = score = kills = combo = 0;
  play_time = ctx_.time.timer();
  start_wave();
}

void Arena::note_presence(command::Presence news) {
  if (news.player >= players.size()) return;
  const bool was_over = is_over();
  Player& player = players[news.player];
  player.is_away = !news.is_present;
  if (was_over) return;
  player.health = news.is_present ? max_health : 0;
  player.shield.trigger();
  end_if_over();
}

void Arena::start_wave() {
  ++wave;
  to_spawn_ = 2 + 2 * wave;
  ctx_.time.every("spawn", std::max(0.3, 0.9 - 0.1 * wave));
}

void Arena::spawn() {
  Enemy& enemy = enemies.emplace_back();
  enemy.id = ++last_enemy_;
  enemy.clock = ctx_.time.local_clock();
  if (wave >= 2 && to_spawn_ % 3 == 0) enemy.kind = Kind::Darter;
  if (wave >= 3 && to_spawn_ % 7 == 1) enemy.kind = Kind::Brute;
  enemy.health = enemy.kind == Kind::Brute ? 3 : 1;
  Vec2 place;
  do {
    place = inside({random() * arena_size.x, random() * arena_size.y}, 40);
  } while (length(place - nearest_to(place).place.current()) < 200);
  enemy.place.teleport(place);
  set_mood(enemy, Mood::Hatching, hatch_time);
  if (--to_spawn_ == 0) ctx_.time.cancel("spawn");
}

void Arena::move_player(Player& player) {
  PlayerActions& actions = actions_of(player);
  if (player.health == 0) return player.place.teleport(player.place.current());
  const Vec2 movement = actions.vector(controls.move);
  const Vec2 steer{movement.x, -movement.y};
  if (player.dashing.ready()) {
    if (steer != Vec2{}) player.facing = direction(steer);
    if (player.recharge.ready() && actions.consume(controls.dash)) {
      player.recharge.trigger();
      player.dashing.trigger();
    }
  }
  const Vec2 velocity = player.dashing.ready() ? steer * walk_speed : player.facing * dash_speed;
  player.place.set(inside(player.place.current() + velocity * ctx_.time.delta(), player_radius));
}

void Arena::set_mood(Enemy& enemy, Mood mood, double seconds) {
  enemy.mood = mood;
  ctx_.time.cancel(enemy.mood_timer);
  enemy.mood_timer = ctx_.time.after(seconds, enemy.id, enemy.clock);
}

void Arena::change_mood(Enemy& enemy) {
  if (enemy.mood == Mood::Aiming) {
    set_mood(enemy, Mood::Charging, 0.6);
    enemy.velocity = enemy.facing * charge_speed;
  } else if (enemy.mood == Mood::Hunting && enemy.kind == Kind::Darter && !is_over()) {
    set_mood(enemy, Mood::Aiming, 0.6);
  } else {
    set_mood(enemy, Mood::Hunting, 1 + random());
  }
}

void Arena::move_enemy(Enemy& enemy) {
  const float delta = enemy.clock.delta();
  const Vec2 place = enemy.place.current();
  enemy.clock.set_parent(length(place - zone_centre) < zone_radius ? zone_ : Clock::Game);
  Vec2 wanted;
  if (enemy.mood == Mood::Hunting && !is_over() && delta > 0) {
    const float speed = enemy.kind == Kind::Chaser ? 95 : 60;
    enemy.facing = direction(nearest_to(place).place.current() - place);
    wanted = enemy.facing * (speed + 8 * static_cast<float>(std::min(wave, 12)));
    for (const Enemy& other : enemies) {
      const Vec2 away = place - other.place.current();
      const float overlap = enemy.radius() + other.radius() + 10 - length(away);
      if (&other != &enemy && overlap > 0) wanted += direction(away) * (overlap * 10);
    }
  }
  if (enemy.mood != Mood::Charging) {
    enemy.velocity += (wanted - enemy.velocity) * std::min(5 * delta, 1.0F);
  }
  enemy.place.set(inside(place + enemy.velocity * delta, enemy.radius()));
}

void Arena::hit(Player& player, Enemy& enemy) {
  // A hit gives the dash back, so that hits can be chained.
  player.recharge.reset();
  ctx_.time.after("combo", 1.5);
  const int points = 10 * ++combo;
  score += points;
  const bool dies = --enemy.health == 0;
  ctx_.cues.emit("hit", enemy.id,
                 Impact{dies ? Impact::Kind::Kill : Impact::Kind::Hit, enemy.kind,
                        enemy.place.current(), player.facing, points});
  actions_of(player).rumble({.low = dies ? 0.4F : 0.1F, .high = 0.6F, .length = 0.1});
  if (dies) {
    ++kills;
    enemy.clock.destroy();
    ctx_.time.hit_stop(0.06);
    for (Enemy& other : enemies) {
      if (length(other.place.current() - enemy.place.current()) < shock_reach)
        other.clock.hit_stop(0.6);
    }
  } else {
    enemy.clock.hit_stop(0.2);
    enemy.velocity = player.facing * 700;
    set_mood(enemy, Mood::Reeling, 0.35);
  }
}

void Arena::hurt(Player& player, Enemy& enemy) {
  --player.health;
  combo = 0;
  ctx_.cues.emit("hurt", enemy.id,
                 Impact{Impact::Kind::Hurt, enemy.kind, player.place.current(), {}, 0});
  ctx_.time.hit_stop(0.15);
  actions_of(player).rumble({.low = 1, .high = 0.3F, .length = 0.4, .fade_out = 0.3});
  enemy.velocity = direction(enemy.place.current() - player.place.current()) * 600;
  set_mood(enemy, Mood::Reeling, 0.5);
  end_if_over();
}

void Arena::end_if_over() {
  if (!is_over()) return;
  for (const Player& each : players) actions_of(each).push("game over");
  play_time.pause();
  ctx_.time.cancel("spawn");
  ctx_.time.slow_motion(0.2, 1, 0.5);
}

float Arena::random() {
  seed_ = seed_ * 1664525 + 1013904223;
  return static_cast<float>(seed_ >> 8) * 0x1p-24F;
}

}  // namespace takt::demo
