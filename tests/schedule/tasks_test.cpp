#include "support/game.hpp"

namespace takt::test {
namespace {

class TasksTest : public Game {
 protected:
  void note(const std::string& what) {
    notes.push_back(std::to_string(ctx.time.steps()) + " " + what);
  }

  Task nap(double seconds, std::string name) {
    const std::shared_ptr<int> held = resource;
    co_await tasks.wait(seconds);
    note(name);
  }
  Task blow_up(double seconds) {
    co_await tasks.wait(seconds);
    throw std::runtime_error("boom");
  }

  std::vector<std::string> notes;
  std::shared_ptr<int> resource = std::make_shared<int>();
  Tasks& tasks = ctx.tasks;
};

TEST_F(TasksTest, RunToTheirFirstWaitAndResumeWhenATimerWould) {
  LocalClock own = ctx.time.local_clock();
  own.set_scale(2);
  ctx.time.after(0.1, [&] { note("timer before"); });
  const TaskId id = tasks.start([&]() -> Task {
    note("start");
    co_await tasks.wait(100ms);
    note("game");
    co_await tasks.wait(0.1, own);
    note("local");
    co_await tasks.wait_steps(4);
    note("steps");
    ctx.time.pause();
    co_await tasks.wait(0.05, Clock::Real);
    note("real");
  });
  ctx.time.after(0.1, [&] { note("timer after"); });
  EXPECT_TRUE(tasks.is_running(id));
  ticks(30);
  EXPECT_THAT(notes, ElementsAre("0 start", "6 timer before", "6 game", "6 timer after", "9 local",
                                 "13 steps", "13 real"));
  EXPECT_TRUE(!tasks.is_running(id) && tasks.count() == 0);
}

TEST_F(TasksTest, WaitForPressesConditionsAndEachOther) {
  const Action fire = ctx.actions.button("fire");
  ctx.actions.bind(fire, Key::F);
  ctx.time.after("bell", 0.1);
  const TaskId first = tasks.start([&]() -> Task {
    for (int i = 0; i < 2; ++i) co_await tasks.wait_press(Key::A), note("key");
    co_await tasks.wait_press(fire);
    co_await tasks.wait_until([] { return true; });
    note("action");
    co_await tasks.wait_until([&] { return ctx.time.fired("bell"); });
  });
  tasks.start([&]() -> Task {
    for (int i = 0; i < 2; ++i) co_await tasks.wait_for(first);
    note("watcher");
  });
  for (const Key key : {Key::A, Key::F, Key::A, Key::F}) tap(key), ctx.tick();
  ticks(5);
  EXPECT_THAT(notes, ElementsAre("1 key", "3 key", "4 action", "6 watcher"));
}

TEST_F(TasksTest, FirstOfCancelsTheRestAndAllOfWaitsForThem) {
  tasks.start([&]() -> Task {
    note(std::to_string(
        co_await first_of(tasks.wait_press(Key::A), nap(1, "late"), tasks.wait(0.1))));
    EXPECT_TRUE(resource.use_count() == 1 && ctx.time.timer_count() == 0);
    co_await all_of(nap(0.1, "b"), nap(0.05, "a"), tasks.wait_steps(1));
    note(std::to_string(co_await first_of(tasks.wait_until([] { return true; }), nap(0, "never"))));
  });
  ticks(100);
  EXPECT_THAT(notes, ElementsAre("6 2", "9 a", "12 b", "12 0"));
}

TEST_F(TasksTest, AFailureGoesToWhoeverAwaitsAndIsLoggedAtTheTop) {
  tasks.start("careful", [&]() -> Task {
    try {
      co_await all_of(blow_up(0.05), nap(1, "never"));
    } catch (const std::runtime_error& error) {
      note(error.what());
    }
    co_await tasks.wait_until(
        [&] { return ctx.time.steps() < 5 ? false : throw std::runtime_error("worse"); });
  });
  tasks.start(blow_up(0));
  tasks.start(nap(-1, "never"));
  tasks.start("plain", []() -> Task { co_await Tasks::fail("no path"); });
  tasks.start(nap(0.1, "unharmed"));
  ticks(100);
  expect_logged("after(-1)");
  expect_logged("its wait was refused");
  expect_logged("task \"plain\" stopped: no path");
  expect_logged("task \"tasks_test.cpp:");
  expect_logged("task \"careful\" stopped: worse");
  EXPECT_THAT(notes, ElementsAre("3 boom", "6 unharmed"));
}

TEST_F(TasksTest, ManyThatEndAtOnceDoNotUseUpTheStack) {
  int count = 0;
  const auto quick = [&]() -> Task {
    ++count;
    co_return;
  };
  tasks.start([&]() -> Task {
    for (int i = 0; i < 200'000; ++i) co_await quick();
  });
  EXPECT_EQ(count, 200'000);
}

TEST_F(TasksTest, ARunningOneCannotBeSavedAndIsNamed) {
  Snapshot before;
  Bytes saved;
  ASSERT_FALSE(ctx.save(before).error() || ctx.state.save(saved));
  tasks.start("cutscene", nap(1, "over"));
  EXPECT_THAT(ctx.save(before).error().value_or(""), HasSubstr("cutscene"));
  expect_logged("the task \"cutscene\" is running");
  EXPECT_THAT(ctx.state.save(saved).value_or(""), HasSubstr("cutscene"));
  tasks.clear();
  EXPECT_FALSE(ctx.save(before).error());
}

TEST_F(TasksTest, TheEndOfItsLocalClockCancelsOneAndWakesWhoWaitsForIt) {
  LocalClock own = ctx.time.local_clock();
  const TaskId id = tasks.start([&, held = resource]() -> Task { co_await tasks.wait(1, own); });
  tasks.start([&]() -> Task {
    co_await tasks.wait_for(id);
    note("gone");
  });
  own.destroy();
  EXPECT_TRUE(notes.size() == 1 && resource.use_count() == 1);
}

TEST_F(TasksTest, OneThatIsCancelledPassesNoWaitEvenIfThatIsOver) {
  const TaskId ended = tasks.start([]() -> Task { co_return; });
  for (const bool watches : {true, false}) {
    tasks.start([&]() -> Task {
      tasks.clear();
      if (watches) co_await tasks.wait_for(ended);
      if (!watches) co_await tasks.wait_until([&] { return note("asked"), true; });
      note("went on");
    });
  }
  EXPECT_THAT(notes, IsEmpty());
}

TEST_F(TasksTest, AWaitCanBeKeptAndUsedAgain) {
  const auto three = tasks.wait_steps(3);
  const auto moment = tasks.wait(0.05);
  const auto body = [&]() -> Task {
    for (int i = 0; i < 2; ++i) co_await three, co_await moment, note("both");
  };
  const TaskId other = tasks.start(body);
  tasks.start(body);
  ticks(4);
  tasks.cancel(other);
  ticks(10);
  EXPECT_THAT(notes, ElementsAre("6 both", "12 both"));
}

TEST_F(TasksTest, AClockIsGoneBeforeAnyoneHearsOfIt) {
  LocalClock own = ctx.time.local_clock();
  const auto on_it = [&]() -> Task { co_await all_of(tasks.wait(1, own), tasks.wait(2, own)); };
  tasks.start([&]() -> Task {
    while (own.is_alive()) co_await tasks.wait_for(tasks.start(on_it));
  });
  own.destroy();
  EXPECT_EQ(tasks.count(), 0U);
}

TEST_F(TasksTest, OneMayEndTheContextAndNothingRunsAfterThat) {
  for (const bool in_step : {true, false}) {
    auto own = std::make_unique<Context>(options());
    const TaskId bell = own->tasks.start([&]() -> Task { co_await own->tasks.wait(0.001); });
    for (int i = 0; i < 2; ++i) {
      own->tasks.start([&]() -> Task {
        co_await own->tasks.wait_for(bell);
        note(own ? "ends it" : "too late");
        own.reset();
      });
    }
    own->time.after(0.002, [] { FAIL(); });
    in_step ? own->tick([] { FAIL(); }) : void(own->tasks.cancel(bell));
  }
  EXPECT_THAT(notes, ElementsAre("0 ends it", "0 ends it"));
}

// A task with every kind of wait, cancelled at each point on its way, in each way that there is.
TEST_F(TasksTest, CancellingAtAnyPointLeavesNothingBehind) {
  enum Way { ById, ByOwner, ByClear, FromInside, FromInsideByOwner, ByEndOfContext, Ways };
  bool has_finished = false;
  for (int point = 0; !has_finished; ++point) {
    for (int way = 0; way < Ways; ++way) {
      auto own = std::make_unique<Context>(options());
      Tasks& all = own->tasks;
      Owner owner;
      TaskId id;
      int passed = 0;
      const auto pass = [&] {
        if (passed++ == point && way == FromInside) all.cancel(id);
        if (passed == point + 1 && way == FromInsideByOwner) owner.release();
        return passed % 2 == 0;
      };
      const auto leaf = [&](Clock clock) -> Task {
        const auto held = resource;
        co_await all.wait(step, clock);
        pass();
        co_await all.wait_until(pass);
      };
      const auto branch = [&]() -> Task {
        const auto held = resource;
        co_await all_of(leaf(Clock::Game), leaf(Clock::Real), all.wait_steps(2));
        pass();
      };
      id = all.start([&, held = resource]() -> Task {
        co_await all.wait_steps();
        co_await first_of(branch(), all.wait_press(Key::A), all.wait(5));
        const TaskId helper = all.start(leaf(Clock::Step));
        all.set_owner(helper, owner);
        co_await all.wait_for(helper);
        co_await branch();
        has_finished = has_finished || way == ById;
      });
      all.set_owner(id, owner);

      const bool from_inside = way == FromInside || way == FromInsideByOwner;
      for (int i = 0; i < (from_inside ? 40 : point); ++i) own->tick();
      if (way == ById) all.cancel(id);
      if (way == ByOwner) owner.release();
      if (way == ByClear) all.clear();
      if (way == ByEndOfContext) own.reset();
      for (int i = 0; i < 4 && own && way == ById; ++i) own->tick();  // the helper goes on
      ASSERT_EQ(resource.use_count(), 1) << point << " " << way;
      ASSERT_TRUE(!own || (all.count() == 0 && own->time.timer_count() == 0));
    }
    ASSERT_LT(point, 40);
  }
}

}  // namespace
}  // namespace takt::test
