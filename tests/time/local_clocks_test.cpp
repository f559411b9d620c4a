#include <map>

#include "support/game.hpp"

namespace takt::test {
namespace {

using LocalClocks = Game;

TEST_F(LocalClocks, NestUnderTheGamesSpeed) {
  LocalClock zone = ctx.time.local_clock();
  LocalClock haste = ctx.time.local_clock(zone);
  ctx.time.set_scale(0.5);
  zone.set_scale(0.25);
  haste.set_scale(2);
  ctx.time.after("cast", 0.1, haste);
  EXPECT_EQ(steps_until_fired("cast"), 24);
  ctx.tick([&] { EXPECT_EQ(haste.delta(), 1.0F / 240); });
  EXPECT_FLOAT_EQ(haste.delta(), ctx.time.delta() / 2);
  EXPECT_TRUE(haste.speed() == 0.5 && haste.parent() == zone);
  EXPECT_DOUBLE_EQ(zone.elapsed(), 25.0 / 480);
}

TEST_F(LocalClocks, AChangeActsFromTheNextStepAndTheLongestHitStopWins) {
  LocalClock own = ctx.time.local_clock();
  const LocalClock child = ctx.time.local_clock(own);
  ctx.tick([&] {
    own.hit_stop(0.1);
    own.hit_stop(0.05);
    EXPECT_TRUE(own.delta() > 0 && child.delta() > 0);
  });
  ctx.time.after("now", 0, child);
  ctx.time.set_scale(3);
  EXPECT_EQ(steps_until_fired("now"), 7);
  EXPECT_FALSE(own.is_frozen());
}

TEST_F(LocalClocks, WholeStepsStayWholeAcrossAHitStop) {
  for (int count = 1; count <= 40; ++count) {
    LocalClock own = ctx.time.local_clock();
    own.set_scale(0.1);
    ctx.tick([&] {
      own.hit_stop(0.1), ctx.time.after("due", static_cast<float>(count) * own.delta(), own);
    });
    ASSERT_EQ(steps_until_fired("due"), 6 + count);
  }
}

TEST_F(LocalClocks, ASetupComesOutTheSameWhenStepsComeFromElsewhere) {
  Context copy(options());
  copy.set_step_source([&] { return &ctx.step_input(); });
  for (Context* each : {&ctx, &copy}) {
    LocalClock own = each->time.local_clock();
    own.set_scale(0.3);
    each->time.every("beat", 0.12F, own);
  }
  ctx.tick([&] { copy.tick(); });
  EXPECT_EQ(copy.hash(), ctx.hash());
}

TEST_F(LocalClocks, AScaleThatChangesOnEveryStepRoundsNothingTwice) {
  LocalClock own = ctx.time.local_clock();
  ctx.time.after("due", 1000, own);
  own.set_scale(1.0 / 3);
  int steps = 0;
  EXPECT_EQ(steps_until([&] {
              own.set_scale(++steps % 2 == 0 ? 1.0 / 3 : 5.0 / 3);
              return ctx.time.fired("due");
            }),
            60'000);
}

TEST_F(LocalClocks, TimersOfAllClocksFireByWhereInTheStepTheyFall) {
  LocalClock fast = ctx.time.local_clock();
  LocalClock slow = ctx.time.local_clock();
  fast.set_scale(2);
  slow.set_scale(0.1);
  ctx.time.after(0.001, 3, slow);
  ctx.time.after(0.010, 4);
  ctx.time.after(0.020, 5, fast);
  ctx.time.after(0.012, 6, Clock::Step);
  ctx.time.every(0.014, 1, fast);
  ctx.tick();
  std::vector<std::uint64_t> order;
  for (const Firing& firing : ctx.time.firings()) order.push_back(firing.payload);
  EXPECT_THAT(order, ElementsAre(1, 3, 4, 5, 6, 1));
}

TEST_F(LocalClocks, DestroyingOneCancelsAllThatRunsOnItAndUnderIt) {
  LocalClock zone = ctx.time.local_clock();
  LocalClock own = ctx.time.local_clock(zone);
  ctx.time.after(
      0.01, [&] { zone.destroy(); }, own);
  ctx.time.after(
      0.011, [] { FAIL(); }, own);
  ctx.time.pause_timer(ctx.time.after("held", 1, zone));
  ctx.loops.start(
      "think", 1, [] {}, own);
  ctx.tick();
  EXPECT_TRUE(ctx.time.timer_count() == 0 && ctx.time.local_clock_count() == 0 && !own.is_alive());
  EXPECT_NE(ctx.time.local_clock(), own);
  own.set_scale(2);
  EXPECT_FALSE(ctx.time.after(1, 0, own) || ctx.time.after(1, 0, LocalClock()));
  expect_logged("not alive");
  expect_logged("not alive");
}

TEST_F(LocalClocks, BadParentsAndValuesAreRefused) {
  LocalClock top = ctx.time.local_clock();
  LocalClock last = top;
  for (int depth = 1; depth < max_clock_depth; ++depth) last = ctx.time.local_clock(last);
  EXPECT_FALSE(ctx.time.local_clock(last).is_alive());
  expect_logged("max_clock_depth");
  top.set_parent(ctx.time.local_clock());
  expect_logged("max_clock_depth");
  top.set_parent(last);
  expect_logged("under itself");
  top.set_parent(Clock::Real);
  expect_logged("the parent must be");
  top.set_scale(-1);
  expect_logged("set_scale(-1)");
}

TEST_F(LocalClocks, ScalesThatMultiplyWithoutLimitNeitherHangNorOverflow) {
  LocalClock own = ctx.time.local_clock();
  for (int i = 0; i < 8; ++i) own.set_scale(1000), own = ctx.time.local_clock(own);
  ctx.time.every("beat", 1, own);
  ticks(3);
  EXPECT_NEAR(own.elapsed(), 28 * max_duration, 1);
}

TEST_F(LocalClocks, HelpersAndHandlesAreInSnapshotsAndSavedGames) {
  struct Enemy {
    LocalClock clock;
    Cooldown bite;
    void serialize(Archive& archive) { archive(clock, bite); }
  } enemy{ctx.time.local_clock(), {}};
  enemy.bite = ctx.time.cooldown(0.1, enemy.clock);
  enemy.bite.trigger();
  enemy.clock.set_scale(0.5);
  enemy.clock.hit_stop(0.05);
  ctx.state.add("enemy", enemy);
  Bytes saved;
  ASSERT_FALSE(ctx.state.save(saved));

  Context other;
  Enemy loaded;
  other.state.add("enemy", loaded);
  ASSERT_FALSE(other.state.load(saved));
  while (!loaded.bite.ready()) other.tick();
  EXPECT_TRUE(other.time.steps() == 15 && loaded.clock.scale() == 0.5);
}

// Every clock is stepped in every step, in whole numbers. At 100 steps a second, with scales in
// halves and four levels, all times are multiples of 1/16 ms.
struct Model {
  struct Node {
    LocalClock clock;
    int parent = -1;
    int halves = 2;
    bool paused = false;
    int frozen = 0;  // steps
    std::int64_t now = 0;
    std::int64_t moved = 0;
  };
  struct Pending {
    int clock;
    std::int64_t deadline;
    std::int64_t period;
    TimerId id;
  };

  std::int64_t length_of(int index) const {
    if (index < 0) return 160;
    const Node& node = clocks.at(index);
    return node.paused || node.frozen > 0 ? 0 : length_of(node.parent) * node.halves / 2;
  }
  int depth_of(int index) const { return index < 0 ? 0 : 1 + depth_of(clocks.at(index).parent); }
  bool is_under(int index, int top) const {
    return index == top || (index >= 0 && is_under(clocks.at(index).parent, top));
  }

  std::vector<std::uint64_t> step() {
    for (auto& [index, node] : clocks) node.now += node.moved = length_of(index);
    for (auto& [index, node] : clocks) node.frozen -= node.frozen > 0 ? 1 : 0;
    std::vector<std::pair<std::int64_t, std::uint64_t>> due;  // nanoseconds of game time, order
    for (auto timer = timers.begin(); timer != timers.end();) {
      Pending& pending = timer->second;
      const Node& node = clocks.at(pending.clock);
      if (node.moved == 0 || pending.deadline > node.now) {
        ++timer;
        continue;
      }
      const std::int64_t late = (node.now - pending.deadline) * 10'000'000;
      due.emplace_back(-((late + node.moved - 1) / node.moved), timer->first);
      pending.period == 0 ? void(timer = timers.erase(timer))
                          : void(pending.deadline += pending.period);
    }
    std::sort(due.begin(), due.end());
    std::vector<std::uint64_t> order;
    for (const auto& each : due) order.push_back(each.second);
    return order;
  }

  std::map<int, Node> clocks;
  std::map<std::uint64_t, Pending> timers;
};

void change(Context& ctx, Model& model, Dice& dice, int serial) {
  const auto any = [&] {
    return std::next(model.clocks.begin(), dice.below(static_cast<int>(model.clocks.size())))
        ->first;
  };
  const auto handle = [&](int index) {
    return index < 0 ? Clock::Game : Clock(model.clocks[index].clock);
  };
  const int parent = model.clocks.empty() || dice.one_in(4) ? -1 : any();
  if (model.clocks.size() < 3 || dice.one_in(12)) {
    if (model.depth_of(parent) < 4)
      model.clocks[serial] = {ctx.time.local_clock(handle(parent)), parent};
    return;
  }
  const int index = any();
  Model::Node& node = model.clocks[index];
  const int choice = dice.below(30);
  if (choice < 8) {
    node.clock.set_scale((node.halves = dice.below(6)) / 2.0);
  } else if (choice < 11) {
    (node.paused = dice.one_in(3)) ? node.clock.pause() : node.clock.resume();
  } else if (choice < 13) {
    const int steps = dice.below(6);
    node.frozen = std::max(node.frozen, steps);
    node.clock.hit_stop(steps / 100.0);
  } else if (choice < 16 && !model.is_under(parent, index) &&
             model.depth_of(parent) < model.depth_of(index)) {
    node.clock.set_parent(handle(node.parent = parent));
  } else if (choice == 16) {
    node.clock.destroy();
    std::erase_if(model.timers,
                  [&](auto& timer) { return model.is_under(timer.second.clock, index); });
    const Model before = model;
    std::erase_if(model.clocks, [&](auto& each) { return before.is_under(each.first, index); });
  } else if (choice < 20 && !model.timers.empty()) {
    const auto timer =
        std::next(model.timers.begin(), dice.below(static_cast<int>(model.timers.size())));
    EXPECT_TRUE(ctx.time.cancel(timer->second.id));
    model.timers.erase(timer);
  } else {
    const bool repeats = dice.one_in(4);
    const int ms = dice.below(120) + (repeats ? 3 : 0);
    const auto order = static_cast<std::uint64_t>(serial);
    model.timers[order] = {index, node.now + 16 * ms, repeats ? 16 * ms : 0,
                           repeats ? ctx.time.every(ms / 1000.0, order, node.clock)
                                   : ctx.time.after(ms / 1000.0, order, node.clock)};
  }
}

TEST_F(LocalClocks, MatchAnExactModelThroughSnapshotsAndSavedGames) {
  std::size_t firings = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Context own({.step_rate = 100, .log = options().log});
    Model model;
    Dice dice(seed);
    int serial = 0;
    for (int number = 0; number < 300; ++number) {
      for (int i = dice.below(3); i > 0; --i) change(own, model, dice, ++serial);
      const std::vector<std::uint64_t> expected = model.step();
      own.tick([&] {
        std::vector<std::uint64_t> order;
        for (const Firing& firing : own.time.firings()) order.push_back(firing.payload);
        ASSERT_EQ(order, expected) << "seed " << seed << ", step " << number;
        for (int i = dice.below(3); i > 0; --i) change(own, model, dice, ++serial);
      });
      firings += expected.size();
      for (const auto& [index, node] : model.clocks) {
        if (dice.one_in(5)) {
          ASSERT_DOUBLE_EQ(node.clock.elapsed(), static_cast<double>(node.now) / 16'000);
        }
      }
      ASSERT_EQ(own.time.timer_count(), model.timers.size());

      Snapshot snapshot;
      Bytes saved;
      if (dice.one_in(20) && !own.save(snapshot).error()) own.tick(), own.restore(snapshot);
      if (dice.one_in(20) && !own.state.save(saved)) {
        const std::uint64_t hash = own.hash();
        ASSERT_TRUE(!own.state.load(saved) && own.hash() == hash);
      }
    }
  }
  EXPECT_GT(firings, 5000U);
}

}  // namespace
}  // namespace takt::test
