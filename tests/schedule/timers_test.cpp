#include <memory>
#include <stdexcept>

#include "support/game.hpp"

namespace takt::test {
namespace {

class Timers : public Game {
 protected:
  auto note(char letter) {
    return [this, letter] { order += letter; };
  }

  std::string order;
};

TEST_F(Timers, ANamedTimerFiresOnceAndIsGone) {
  ctx.time.after("explode", 5.0);
  ticks(60);
  EXPECT_TRUE(ctx.time.is_scheduled("explode"));
  EXPECT_NEAR(*ctx.time.remaining("explode"), 4, 1e-12);
  EXPECT_EQ(steps_until_fired("explode"), 240);
  EXPECT_TRUE(ctx.time.fired("explode"));
  EXPECT_FALSE(ctx.time.is_scheduled("explode"));
  EXPECT_EQ(ctx.time.remaining("explode"), std::nullopt);
  EXPECT_EQ(steps_until_fired("explode", 600), -1);
}

TEST_F(Timers, SchedulingANameAgainReplacesItOnAnyClock) {
  ctx.time.every("t", step, note('a'), Clock::Real);
  ctx.time.after("t", 0.5, note('b'));
  ctx.time.after("t", 0.1);
  EXPECT_EQ(ctx.time.timer_count(), 1U);
  ctx.time.after("t", -1);
  expect_logged("after(-1)");
  EXPECT_EQ(steps_until_fired("t"), 6);
  ticks(60);
  EXPECT_EQ(order, "");
}

TEST_F(Timers, CancellingANameStopsIt) {
  ctx.time.every("spawn", 2.0);
  EXPECT_EQ(steps_until_fired("spawn"), 120);
  EXPECT_TRUE(ctx.time.cancel("spawn"));
  EXPECT_FALSE(ctx.time.cancel("spawn"));
  EXPECT_TRUE(ctx.time.fired("spawn"));
  EXPECT_EQ(steps_until_fired("spawn", 600), -1);
}

TEST_F(Timers, EachViewSeesEachFiringOnce) {
  ctx.time.every("t", step);
  ctx.time.every(step, 7);
  ctx.advance(3 * step, [&] {
    EXPECT_EQ(ctx.time.fired_count("t"), 1);
    EXPECT_EQ(ctx.time.firings().size(), 1U);
  });
  EXPECT_EQ(ctx.time.fired_count("t"), 3);
  EXPECT_EQ(ctx.time.firings().size(), 3U);
  frame(0.001);
  EXPECT_FALSE(ctx.time.fired("t"));
  EXPECT_THAT(ctx.time.firings(), IsEmpty());
}

TEST_F(Timers, AtTakesATimeOnTheClock) {
  ticks(30);
  ctx.time.at("t", 1.0F);
  EXPECT_EQ(steps_until_fired("t"), 30);
  ctx.time.at(0.5, note('b'));
  ctx.time.at(0.25, note('a'));
  ctx.time.at(0.75, 9);
  ctx.tick();
  EXPECT_EQ(order, "ab");
  EXPECT_NEAR(ctx.time.firings()[0].late, 0.25 + step, 1e-9);
}

TEST_F(Timers, AtAComputedTimeIsExactAfterTheClockHasLeftTheGrid) {
  ctx.time.set_scale(1000);
  ticks(2160);
  for (int percent = 1; percent < 100; ++percent) {
    ctx.time.set_scale(percent / 100.0);
    ctx.tick();
    ctx.time.set_scale(1);
    ctx.time.at("t", ctx.time.elapsed() + 0.1);
    ctx.time.at("later", ctx.time.elapsed() + 0.1005);
    ASSERT_EQ(steps_until_fired("t"), 6) << percent;
    ASSERT_EQ(steps_until_fired("later"), 1) << percent;
  }
}

TEST_F(Timers, TiesBetweenClocksGoByOrderAtAnyScale) {
  for (const double scale : {0.5, 1.0, 2.0, 0.37}) {
    ctx.time.set_scale(scale);
    ctx.time.after(0, note('a'));
    ctx.time.after(0, note('b'), Clock::Step);
    ctx.time.after(0, note('c'));
    ctx.tick();
  }
  EXPECT_EQ(order, "abcabcabcabc");
}

TEST_F(Timers, ARealOneCountsFromTheCallAndNotFromTheLastFrame) {
  ctx.advance();
  wall += 5;
  ctx.time.after("t", 3, Clock::Real);
  wall += 1;
  ctx.advance();
  EXPECT_EQ(ctx.time.remaining("t"), 2);
}

TEST_F(Timers, AGroupsNameMayBelongToOneOfItsCallbacks) {
  auto group = std::make_unique<std::string>(40, 'g');
  const std::string_view name = *group;
  ctx.time.set_group(ctx.time.after(1, 0), name);
  ctx.time.set_group(ctx.time.after(1, [held = std::move(group)] {}), name);
  EXPECT_EQ(ctx.time.cancel_group(name), 2U);
}

TEST_F(Timers, DeadlinesLongPastKeepTheirOrder) {
  ctx.time.set_scale(1000);
  ticks(600);
  for (const char letter : std::string("dbca")) ctx.time.at(letter, note(letter));
  ctx.tick();
  EXPECT_EQ(order, "abcd");
}

TEST_F(Timers, AOneStepWaitThatSchedulesTheNextFiresOnEveryStep) {
  std::uint64_t count = 0;
  std::function<void()> again = [&] {
    ++count;
    ctx.time.after(step, again);
  };
  ctx.time.after(step, again);
  ticks(500, [&] { ASSERT_EQ(count, ctx.time.steps()); });
}

TEST_F(Timers, ZeroSecondsFireOnceInTheNextStep) {
  ctx.time.after(0, [&] {
    ctx.time.after(0, note('a'));
    ctx.time.after(0, note('b'), Clock::Step);
  });
  ctx.tick();
  EXPECT_EQ(order, "");
  ticks(3);
  EXPECT_EQ(order, "ab");
}

TEST_F(Timers, NoneFiresWhileItsClockStandsStill) {
  ctx.time.after("game", 0);
  ctx.time.after("step", 0.05, Clock::Step);
  ctx.time.hit_stop(0.1);
  EXPECT_EQ(steps_until_fired("step"), 3);
  EXPECT_EQ(steps_until_fired("game"), 4);
  ctx.time.after("game", 0.1);
  ctx.time.pause();
  frame(10);
  EXPECT_NEAR(*ctx.time.remaining("game"), 0.1, 1e-12);
}

TEST_F(Timers, TheStepClockTakesTheSameStepsAtAnyFrameRate) {
  ctx.time.set_scale(0.3);
  for (const double fps : {30, 60, 240}) {
    const std::uint64_t start = ctx.time.steps();
    std::uint64_t end = 0;
    ctx.time.after(
        0.1, [&] { end = ctx.time.steps(); }, Clock::Step);
    while (end == 0) frame(1 / fps);
    EXPECT_EQ(end - start, 6U) << fps;
  }
}

TEST_F(Timers, ARepeaterOwesNothingAfterAHighScale) {
  ctx.time.every("t", 0.2);
  ctx.time.set_scale(20);
  int count = 0;
  ticks(60, [&] { count += ctx.time.fired_count("t"); });
  EXPECT_EQ(count, 100);
  ctx.time.set_scale(1);
  EXPECT_EQ(steps_until_fired("t"), 12);
  EXPECT_EQ(steps_until_fired("t"), 12);
}

TEST_F(Timers, PeriodsUnderAMillisecondCountAsOne) {
  ctx.time.every("t", 0);
  frame(0.1);
  EXPECT_EQ(ctx.time.fired_count("t"), 100);
}

TEST_F(Timers, ANameScheduledFromItsOwnLastFiringLives) {
  ctx.time.after("t", step, [&] {
    EXPECT_FALSE(ctx.time.is_scheduled("t"));
    ctx.time.after("t", 0.1);
  });
  EXPECT_EQ(steps_until_fired("t"), 1);
  EXPECT_EQ(steps_until_fired("t"), 6);
}

TEST_F(Timers, AOneShotCanRescheduleItself) {
  ctx.time.after(step, [&](const Firing& firing) {
    order += 'a';
    if (order.size() < 3) ctx.time.reschedule(firing.id, 0);
  });
  ticks(10);
  EXPECT_EQ(order, "aaa");
  EXPECT_EQ(ctx.time.timer_count(), 0U);
}

TEST_F(Timers, CancellingIsImmediateFromAnyCallback) {
  ctx.time.every(0.001, [&](const Firing& firing) {
    order += 'r';
    ctx.time.cancel(firing.id);
  });
  std::vector<TimerId> ids;
  ids.reserve(10);
  for (int i = 0; i < 10; ++i) {
    ids.push_back(ctx.time.after(0.01, [&] {
      order += 'o';
      for (const TimerId id : ids) ctx.time.cancel(id);
    }));
  }
  ticks(2);
  EXPECT_EQ(order, "ro");
}

TEST_F(Timers, TheyFireByDeadlineAndThenInTheOrderScheduled) {
  ctx.time.every(0.006, note('r'));
  ctx.time.after(0.012, note('A'));
  ctx.time.after("B", 0.012, note('B'), Clock::Step);
  ctx.time.after(0.012, note('C'));
  ctx.time.after(0.001, note('x'), Clock::Step);
  ctx.tick();
  EXPECT_EQ(order, "xrrABC");
}

TEST_F(Timers, AFiringTellsHowLateItIs) {
  const TimerId id = ctx.time.after(0.010, 0xFFFF'FFFF'FFFF'FFFF);
  ctx.time.after(step, [&](const Firing& firing) { EXPECT_EQ(firing.late, 0); });
  ctx.tick();
  ASSERT_EQ(ctx.time.firings().size(), 1U);
  EXPECT_EQ(ctx.time.firings()[0].id, id);
  EXPECT_EQ(ctx.time.firings()[0].payload, 0xFFFF'FFFF'FFFF'FFFF);
  EXPECT_NEAR(ctx.time.firings()[0].late, step - 0.010, 1e-12);
}

TEST_F(Timers, AStaleIdIsHarmless) {
  const TimerId stale = ctx.time.after(1, 1);
  ctx.time.cancel(stale);
  const TimerId fresh = ctx.time.after(1, 2);
  Owner owner;
  for (const TimerId id : {stale, TimerId{}, TimerId{~0ULL}}) {
    EXPECT_FALSE(ctx.time.cancel(id) || ctx.time.reschedule(id, 0) || ctx.time.pause_timer(id) ||
                 ctx.time.resume_timer(id) || ctx.time.set_group(id, "g") ||
                 ctx.time.set_owner(id, owner) || ctx.time.remaining(id));
  }
  EXPECT_EQ(ctx.time.remaining(fresh), 1);
}

TEST_F(Timers, APausedTimerKeepsItsTime) {
  const TimerId id = ctx.time.every("t", 0.1);
  ticks(2);
  ctx.time.pause_timer(id);
  EXPECT_EQ(steps_until_fired("t", 60), -1);
  EXPECT_TRUE(ctx.time.is_scheduled(id));
  ctx.time.resume_timer(ctx.time.find("t"));
  EXPECT_EQ(steps_until_fired("t"), 4);
  ctx.time.reschedule(id, 1);
  EXPECT_EQ(steps_until_fired("t"), 60);
  EXPECT_EQ(steps_until_fired("t"), 6);
}

TEST_F(Timers, AGroupIsCancelledTogetherOnAllClocks) {
  ctx.time.set_group(ctx.time.after(0.1, note('a')), "level");
  ctx.time.set_group(ctx.time.every(0.1, note('b'), Clock::Real), "level");
  const TimerId moved = ctx.time.after(0.1, note('c'));
  ctx.time.set_group(moved, "level");
  ctx.time.set_group(ctx.time.after("d", 0.1, note('d')), "level");
  ctx.time.set_group(moved, "menu");
  EXPECT_EQ(ctx.time.cancel_group("level"), 3U);
  ticks(60);
  EXPECT_EQ(order, "c");
  EXPECT_EQ(ctx.time.cancel_group("menu"), 0U);
}

TEST_F(Timers, AnOwnersEndCancelsItsTimers) {
  auto first = std::make_unique<Owner>();
  ctx.time.set_owner(ctx.time.every(step, note('a')), *first);
  Owner second = std::move(*first);
  first.reset();
  ctx.tick();
  second = Owner();
  ctx.tick();
  EXPECT_EQ(order, "a");

  Context other;
  other.time.set_owner(other.time.after(1, 0), second);  // and `second` outlives `other`
  EXPECT_FALSE(ctx.time.set_owner(ctx.time.after(1, 0), second));
  expect_logged("another context");
}

TEST_F(Timers, CapturesAreReleasedWhenTheTimerEndsAndMayOwnTimers) {
  const auto token = std::make_shared<int>();
  auto owner = std::make_unique<Owner>();
  ctx.time.set_owner(ctx.time.every(1, [token] {}), *owner);
  ctx.time.after(0, [token, held = std::move(owner), large = std::array<char, 500>{'x'}] {
    EXPECT_EQ(large[0], 'x');
  });
  EXPECT_EQ(token.use_count(), 3);
  ctx.tick();
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(ctx.time.timer_count(), 0U);
}

TEST_F(Timers, RealOnesRunWhilePausedAndFireOnceAfterAStall) {
  ctx.time.every("t", 1s, Clock::Real);
  ctx.time.pause();
  frame(3.5);
  EXPECT_EQ(ctx.time.fired_count("t"), 1);
  EXPECT_EQ(ctx.time.remaining("t"), 0.5);
  ctx.time.resume();
  ctx.tick([&] { EXPECT_FALSE(ctx.time.fired("t")); });
}

TEST_F(Timers, ARealFiringReachesOneFrameAndTheNextStep) {
  ctx.time.after("t", 0.001, Clock::Real);
  ctx.time.after(0.001, 5, Clock::Real);
  EXPECT_EQ(frame(0.002), 0);
  EXPECT_TRUE(ctx.time.fired("t"));
  std::size_t seen = 0;
  ctx.advance(0.05, [&] { seen += ctx.time.firings().size() + (ctx.time.fired("t") ? 10 : 0); });
  EXPECT_EQ(seen, 11U);
  EXPECT_FALSE(ctx.time.fired("t"));
  EXPECT_THAT(ctx.time.firings(), IsEmpty());
}

TEST_F(Timers, TheyKeepTheirDeadlinesWhenTheStepRateChanges) {
  ctx.time.after("t", 1);
  ticks(30);
  ctx.time.set_step_rate(120);
  EXPECT_EQ(steps_until_fired("t"), 60);
}

TEST_F(Timers, AfterACallbackThrowsTheRestFireInTheNextStep) {
  ctx.time.after(0.001, [] { throw std::runtime_error("oops"); });
  ctx.time.after(0.002, note('a'));
  EXPECT_THROW(ctx.tick(), std::runtime_error);
  EXPECT_FALSE(ctx.in_step());
  ctx.tick();
  EXPECT_EQ(order, "a");
  EXPECT_EQ(ctx.time.timer_count(), 0U);
}

}  // namespace
}  // namespace takt::test
