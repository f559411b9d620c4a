#include "demo/arena.hpp"

#include <takt/state/determinism.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

class Arena : public Game {
 protected:
  template <class Condition>
  void play_until(Condition condition) {
    ASSERT_GT(steps_until([&] { return arena.step(), condition(); }, 5000), 0);
  }

  /// Puts a hunting enemy just ahead, and dashes through it.
  void kill_one() {
    play_until([&] {
      return !arena.enemies.empty() && arena.enemies[0].mood == demo::Enemy::Mood::Hunting &&
             arena.players[0].dashing.ready();
    });
    arena.players[0].place.teleport({100, 100});
    arena.enemies[0].place.teleport({160, 100});
    tap(Key::Space);
    const int kills = arena.kills;
    play_until([&] { return arena.kills > kills; });
  }

  demo::Arena arena{ctx};
};

TEST_F(Arena, ADashWaitsForItsCooldown) {
  ticks(60, [&] {
    arena.step();
    tap(Key::Space);
    EXPECT_EQ(arena.players[0].dashing.ready(),
              ctx.time.steps() < 2 || (ctx.time.steps() - 2) % 42 >= 9);
  });
}

TEST_F(Arena, AHitStopsTimeAndTheLastKillOfAWaveSlowsIt) {
  for (int kills = 1; kills <= 4; ++kills) {
    kill_one();
    EXPECT_TRUE(ctx.time.is_frozen());
    EXPECT_EQ(ctx.time.slow_motion_scale() < 1, kills == 4);
  }
  play_until([&] { return arena.wave == 2; });
}

TEST_F(Arena, IsDeterministic) {
  Dice dice(1);
  const auto make_game = [](Context& game) {
    return [own = std::make_shared<demo::Arena>(game)] { own->step(); };
  };
  const auto play = [&](Context& game, std::uint64_t /*step*/) {
    const Key key = dice.pick(std::array{Key::W, Key::A, Key::S, Key::D, Key::Space, Key::Enter});
    dice.one_in(3) ? game.events.key_down(key) : game.events.key_up(key);
  };
  EXPECT_EQ(check_determinism({make_game, play, 1200}), std::nullopt);
}

TEST_F(Arena, StandingStillLosesAndEnterStartsAgain) {
  play_until([&] { return arena.is_over(); });
  tap(Key::Enter);
  play_until([&] { return !arena.is_over(); });
  EXPECT_EQ(arena.players[0].health, demo::max_health);
  EXPECT_THAT(arena.enemies, IsEmpty());
}

}  // namespace
}  // namespace takt::test
