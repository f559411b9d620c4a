#include <set>
#include <takt/state/determinism.hpp>

#include "state/busy_game.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

using Snapshots = Game;

TEST_F(Snapshots, HashesTellApartValuesThatAreSwappedNegatedOrMovedInStep) {
  constexpr std::array values{0.0, 1.0, -1.0, 2.0, 0.5};
  std::array<double, 4> places{};
  std::array<int, 3> counts{};
  ctx.state.add("places", places);
  ctx.state.add("counts", counts);
  std::set<std::uint64_t> hashes;
  constexpr std::size_t states = 78'125;  // 5 to the 7th
  for (std::size_t state = 0; state < states; ++state) {
    std::size_t rest = state;
    for (double& place : places) place = values[std::exchange(rest, rest / 5) % 5];
    for (int& count : counts) count = static_cast<int>(std::exchange(rest, rest / 5) % 5) - 2;
    hashes.insert(ctx.hash());
  }
  EXPECT_EQ(hashes.size(), states);

  std::array<std::uint64_t, 256> words{};
  ctx.state.add("words", words);
  for (const std::uint64_t signs : {0x8000'0000'0000'0000U, 0x8000'0000'8000'0000U}) {
    for (const int parity : {0, 1}) {
      for (unsigned i = 0; i < words.size(); ++i)
        words[i] = std::popcount(i) % 2 == parity ? signs : 0;
      EXPECT_TRUE(hashes.insert(ctx.hash()).second);
    }
  }
}

TEST_F(Snapshots, RestoringAtAnyStepAndRunningOnEqualsNeverHavingStopped) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Context live(options());
    BusyGame game(live);
    Dice dice(seed);
    std::vector<StepInput> inputs;
    std::vector<std::uint64_t> hashes;
    std::vector<Snapshot> snapshots(150);
    std::vector<Bytes> saved(snapshots.size());
    for (std::size_t i = 0; i < snapshots.size(); ++i) {
      BusyGame::play(live, dice);
      live.tick([&] { game.step(), inputs.push_back(live.step_input()); });
      hashes.push_back(live.hash());
      ASSERT_FALSE(live.save(snapshots[i]).error());
      ASSERT_EQ(live.state.save(saved[i]), std::nullopt);
    }
    for (std::size_t start = 0; start < snapshots.size(); ++start) {
      Context fresh(options());
      BusyGame loaded(fresh);
      ASSERT_FALSE(live.restore(snapshots[start]).error());
      ASSERT_EQ(fresh.state.load(saved[start]), std::nullopt);
      for (std::size_t i = start; i < std::min(start + 12, inputs.size()); ++i) {
        if (i > start) {
          ASSERT_TRUE(live.step(inputs[i], [&] { game.step(); }) &&
                      fresh.step(inputs[i], [&] { loaded.step(); }));
        }
        ASSERT_EQ(live.hash(), hashes[i]) << "seed " << seed << ", from " << start << " at " << i;
        ASSERT_EQ(fresh.state.hashes(), live.state.hashes())
            << "seed " << seed << ", from " << start << " at " << i;
        // These have all that the hash leaves out.
        Bytes again;
        ASSERT_TRUE(!live.state.save(again) && again == saved[i]) << start << " at " << i;
        ASSERT_TRUE(!fresh.state.save(again) && again == saved[i]) << start << " at " << i;
      }
    }
  }
}

TEST_F(Snapshots, ALoadThatFailsLeavesRealClockTimersTheirNames) {
  int extra = -1;
  unsigned narrow = 0;
  ctx.state.add("extra", extra);
  ctx.time.after("t", 1);
  Bytes bytes;
  ASSERT_EQ(ctx.state.save(bytes), std::nullopt);
  ctx.state.add("extra", narrow);
  ctx.time.after("t", 5, Clock::Real);
  EXPECT_TRUE(ctx.state.load(bytes));
  EXPECT_EQ(ctx.time.remaining("t"), 5);
  ctx.tick([&] { EXPECT_FALSE(ctx.state.load(bytes)); });
  expect_logged("the part extra");
  ctx.state.add("extra", extra);
  ctx.tick([&] { EXPECT_TRUE(!ctx.state.load(bytes) && ctx.time.remaining("t") > 4); });
  EXPECT_TRUE(ctx.time.remaining("t") == 1 && ctx.time.timer_count() == 1);
}

TEST_F(Snapshots, TheDeterminismCheckRepeatsKeptValues) {
  int outside = 0;
  const auto make_game = [&](Context& game) {
    auto sum = std::make_shared<int>(game.keep(++outside));
    game.state.add("sum", *sum);
    return [&game, &outside, sum] { *sum += game.keep(++outside); };
  };
  EXPECT_EQ(check_determinism({.make_game = make_game, .steps = 20}), std::nullopt);
}

TEST_F(Snapshots, ANameThatHasMovedToTheRealClockMovesBack) {
  const auto start = [&](Clock clock) {
    ctx.time.after("bell", 1, clock);
    ctx.loops.start(
        "patrol", 1, [] {}, clock);
  };
  start(Clock::Game);
  Snapshot snapshot;
  ctx.save(snapshot);
  start(Clock::Real);
  ctx.restore(snapshot);
  EXPECT_TRUE(ctx.time.timer_count() == 2 && ctx.time.timers_waiting_for(Clock::Real) == 0);
}

TEST_F(Snapshots, KeepCallbacksAliveAndInOrderButNotThoseOfEndedOwners) {
  std::string order;
  Owner owner;
  for (const char letter : {'A', 'B', 'x', 'C'}) {
    const TimerId id = ctx.time.after(0.1, [&order, letter] { order += letter; });
    if (letter == 'x') ctx.time.set_owner(id, owner);
  }
  Snapshot snapshot;
  ctx.save(snapshot);
  ticks(6);
  owner.release();
  EXPECT_TRUE(ctx.restore(snapshot).has_acted());
  expect_logged("it is not exact: an Owner has ended timers");
  ticks(6);
  EXPECT_EQ(order, "ABxCABC");
  EXPECT_TRUE(Context(options()).restore(snapshot).error());
  expect_logged("another context");
}

TEST_F(Snapshots, LeaveWhatIsLocalAlone) {
  Snapshot snapshot;
  ctx.save(snapshot);
  const std::uint64_t hash = ctx.hash();
  ctx.time.after("real", 1, Clock::Real);
  ctx.time.pause();
  ctx.time.set_fast_forward(2);
  frame(0.5);
  EXPECT_EQ(ctx.hash(), hash);
  ctx.restore(snapshot);
  EXPECT_TRUE(ctx.time.is_paused() && ctx.time.remaining("real") == 0.5 && ctx.time.frames() == 1);
}

TEST_F(Snapshots, RollBackALoopsTicksAndNotItsCosts) {
  ctx.loops.start("a", step, [&] { wall += 0.5; });
  Snapshot snapshot;
  ctx.save(snapshot);
  ctx.tick();
  ctx.restore(snapshot);
  EXPECT_EQ(ctx.loops.stats("a")->ticks, 0U);
  EXPECT_EQ(ctx.loops.stats("a")->last_duration, 0.5);
}

TEST_F(Snapshots, ARestoreInAStepHappensAtItsEnd) {
  Snapshot snapshot;
  ctx.tick([&] { ctx.save(snapshot); });
  ctx.time.after(0, [&] { EXPECT_TRUE(ctx.save(snapshot).error()); });
  ctx.tick([&] {
    ctx.restore(std::exchange(snapshot, {}));
    EXPECT_EQ(ctx.time.steps(), 2U);
  });
  expect_logged("callback cannot save");
  EXPECT_EQ(ctx.time.steps(), 1U);
}

TEST_F(Snapshots, TheNextLiveStepBringsTheDevicesInLine) {
  for (const Key key : {Key::W, Key::Space}) ctx.events.key_down(key);
  ctx.events.pad_axis(0, PadAxis::LeftX, 1);
  ctx.tick();
  Snapshot snapshot;
  ctx.save(snapshot);
  ctx.events.focus_lost();
  ctx.events.pad_disconnected(0);
  ctx.events.key_down(Key::D);
  ctx.actions.bind(ctx.actions.button("later.made"), "D");
  ctx.tick();
  ctx.restore(snapshot);
  ctx.events.key_down(Key::Space);
  ctx.tick([&] {
    EXPECT_TRUE(ctx.input.cancelled(Key::W) && ctx.held(Key::D) && !ctx.pressed(Key::D) &&
                ctx.pressed(Key::Space));
    EXPECT_FALSE(ctx.input.pad_connected(0));
  });
}

TEST_F(Snapshots, StepsThatAreRunAgainAddNothingToTheFrame) {
  ctx.time.every("named", step);
  ctx.time.every(step, 1);
  Snapshot snapshot;
  ctx.save(snapshot);
  std::vector<StepInput> inputs;
  ctx.advance(2 * step, [&] {
    inputs.push_back(ctx.step_input());
    EXPECT_FALSE(ctx.is_rerun());
  });
  ctx.restore(snapshot);
  for (const StepInput& input : inputs) {
    ctx.step(input, [&] {
      EXPECT_TRUE(ctx.is_rerun() && ctx.time.fired("named") && ctx.time.firings().size() == 1);
    });
  }
  EXPECT_EQ(ctx.time.fired_count("named"), 2);
  EXPECT_EQ(ctx.time.firings().size(), 2U);
  EXPECT_EQ(ctx.time.frames(), 1U);
  ctx.step({}, [&] { EXPECT_FALSE(ctx.is_rerun()); });
}

TEST_F(Snapshots, StepsWaitForTheirSourceAndAreNotOwed) {
  const StepInput input;
  bool has_arrived = false;
  ctx.set_step_source([&] { return has_arrived ? &input : nullptr; });
  EXPECT_EQ(frame(0.1), 0);
  has_arrived = true;
  EXPECT_EQ(frame(step), 1);
}

template <class Fault>
std::string checked_with(Fault fault) {
  Dice dice(1);
  const auto make_game = [&](Context& ctx) {
    return [&, game = std::make_shared<BusyGame>(ctx), unsaved = 0]() mutable {
      game->step();
      if (ctx.time.steps() >= 40) game->seen += fault(ctx, unsaved);
    };
  };
  const auto play = [&](Context& ctx, std::uint64_t number) {
    BusyGame::play(ctx, dice);
    if (number % 20 == 0) ctx.input.is_blocked() ? ctx.input.unblock() : ctx.input.block();
  };
  return check_determinism({make_game, play, 150}).value_or("the same");
}

TEST(Determinism, TheCheckNamesTheRunTheFirstStepAndTheField) {
  using testing::StartsWith;
  EXPECT_EQ(checked_with([](Context&, int&) { return 0U; }), "the same");
  EXPECT_THAT(checked_with([](Context& ctx, int&) { return ctx.time.frames(); }),
              StartsWith("at 30 frames a second, in step 40: the part game differs at game[0]: "));
  EXPECT_THAT(checked_with([](Context&, int& unsaved) { return static_cast<unsigned>(++unsaved); }),
              StartsWith("with a rollback on every step, in step 40: the part game differs"));
  EXPECT_THAT(
      checked_with(
          [](Context& ctx, int&) { return ctx.time.hit_stop(ctx.time.fast_forward()), 0U; }),
      StartsWith("under fast-forward, in step 40: the part takt.time differs at takt.time"));
}

TEST(Determinism, AFieldIsNamedInAStateTooLargeToKeepForEachStep) {
  struct Enemy {
    std::uint64_t health = 0;
    Bytes picture = Bytes(2 << 20);
    TAKT_FIELDS(health, picture)
  };
  const auto make_game = [](Context& ctx) {
    auto enemies = std::make_shared<std::array<Enemy, 4>>();
    ctx.state.add("enemies", *enemies);
    return [&ctx, enemies] {
      enemies->back().health = ctx.time.steps() == 10 ? ctx.time.frames() : 0;
    };
  };
  EXPECT_EQ(
      check_determinism({.make_game = make_game, .steps = 10}),
      "at 30 frames a second, in step 10: the part enemies differs at enemies[3].health: 10, 5");
}

}  // namespace
}  // namespace takt::test
