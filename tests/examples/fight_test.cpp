#include "../../examples/fighter/fight.hpp"

#include <takt/network/rollback.hpp>
#include <takt/network/test_link.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

TEST_F(Game, TheFightersMovesComeOutOnceOnBothMachines) {
  Context other(options());
  const std::array machines{&ctx, &other};
  std::array fights{Fight(ctx), Fight(other)};
  other.actions.bind(fights[1].stick, "Arrows");
  other.actions.bind(fights[1].punch, "F"), other.actions.bind(fights[1].kick, "G");
  std::array<Rollback, 2> games{Rollback(ctx, {2, 0}), Rollback(other, {2, 1})};
  TestLink link({0.05, 0.02, 0.05});
  std::array<std::string, 2> heard;
  double now = 0;
  const auto hold = [&](std::initializer_list<Key> keys, int frames) {
    for (const Key key : {Key::Left, Key::Right, Key::Down, Key::F, Key::G})
      std::ranges::count(keys, key) > 0 ? other.events.key_down(key) : other.events.key_up(key);
    for (; frames > 0; --frames, now += step) {
      for (const std::size_t i : {0U, 1U}) {
        link.deliver(games[i], now);
        machines[i]->advance(step, [&] { fights[i].step(); });
        link.send(games[i], now);
        for (const Cue& cue : machines[i]->cues.confirmed()) heard[i].append(cue.name).append(" ");
      }
    }
  };
  // The second fighter faces left.
  hold({}, 20), hold({Key::Down}, 2), hold({Key::Down, Key::Left}, 2), hold({Key::Left}, 2);
  hold({Key::F}, 90), hold({Key::Left}, 2), hold({}, 2), hold({Key::Left}, 2), hold({}, 30);
  hold({Key::Right}, 45), hold({Key::Left}, 2), hold({Key::G}, 60), hold({Key::Left}, 60);
  hold({Key::F, Key::G}, 60);
  EXPECT_EQ(heard[0], "fireball hit dash rush throw hit ");
  EXPECT_EQ(heard[1], heard[0]);
  EXPECT_TRUE(fights[0].fighters[0].health == 70 && !games[0].desync());
}

}  // namespace
}  // namespace takt::test
