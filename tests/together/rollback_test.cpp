#include <takt/context/mods.hpp>
#include <takt/state/files.hpp>

#include "together/brawl.hpp"

namespace takt::test {
namespace {

class RollbackTest : public Recording {
 protected:
  void start(int players, int delay, double lag) {
    for (int i = 0; i < players; ++i)
      machines.emplace_back(options(), LockstepOptions{players, i, delay});
    link.options.lag = lag;
  }
  void frames(int count, const std::function<void(Machine&)>& also = nullptr) {
    for (int i = 0; i < count; ++i, now += step) {
      for (Machine& machine : machines) {
        EXPECT_EQ(link.deliver(*machine.rollback, now), std::nullopt);
        machine.frame(step, [&] { also ? also(machine) : void(); });
        link.send(*machine.rollback, now);
      }
    }
  }

  std::deque<Machine> machines;
  TestLink link{{}};
  double now = 0;
};

TEST_F(RollbackTest, NoFrameWaitsWithinTheWindowAndOnlyAWrongPredictionRunsAgain) {
  start(2, 1, 0.06);
  machines[1].ctx.events.key_down(Key::D);
  frames(60);
  Machine& own = machines[0];
  const std::uint64_t reruns = own.rollback->stats().steps_run_again;
  frames(60);
  EXPECT_TRUE(own.rollback->stats().frames_waited == 0 &&
              own.rollback->stats().predicted_steps > 0);
  EXPECT_TRUE(reruns > 0 && own.rollback->stats().steps_run_again == reruns)
      << "what is held is predicted";
  EXPECT_EQ(own.ctx.hash(), machines[1].ctx.hash());
  link.options.loss = 1;
  frames(30);
  EXPECT_TRUE(own.ctx.time.steps() == own.rollback->confirmed_steps() + 8 &&
              own.rollback->waiting_for() == 1);
}

TEST_F(RollbackTest, TheDelayFollowsThePingAndNoPressIsLostOrDoubled) {
  start(2, LockstepOptions::automatic, 0);
  link.options.loss = 0.1;
  int taps = 0;
  for (const auto& [lag, delay] : {std::pair(0.06, 2), {0.16, 5}, {0.001, 0}}) {
    link.options.lag = lag;
    for (int i = 0; i < 200; ++i, ++taps) machines[0].tap(Key::Space), frames(2);
    const NetworkStats stats = machines[0].rollback->stats();
    EXPECT_EQ(stats.delay, delay);
    EXPECT_NEAR(stats.links[1].ping, 2 * lag, 0.02);
    EXPECT_NEAR(stats.links[1].loss, 0.1, 0.06);
  }
  frames(20);
  for (const Machine& machine : machines) EXPECT_EQ(machine.game.fighters[0].presses, taps);
}

TEST_F(RollbackTest, APauseOrAMenuComesOnceAndOnlyFromAConfirmedStep) {
  start(2, 0, 0.1);
  frames(20);
  machines[1].tap(Key::Space);
  // Machine 0 predicts no punch in step 22, and then learns of it.
  const auto rules = [](Machine& machine) {
    if (machine.ctx.time.steps() != 22) return;
    machine.game.fighters[1].presses > 0 ? machine.ctx.actions.push("menu")
                                         : machine.ctx.time.pause();
  };
  frames(3, rules);
  EXPECT_FALSE(machines[0].ctx.actions.is_active("menu") || machines[0].ctx.time.is_paused());
  frames(20, rules);
  EXPECT_TRUE(machines[0].ctx.actions.is_active("menu") && !machines[0].ctx.time.is_paused());
}

TEST_F(RollbackTest, ASavedGameIsOfTheConfirmedStepAndWhatCannotWorkIsRefused) {
  start(2, 0, 0.1);
  frames(30);
  Context& own = machines[0].ctx;
  const std::uint64_t hash = own.hash();
  Bytes saved;
  ASSERT_FALSE(own.state.save(saved) || ctx.state.load(saved));
  EXPECT_TRUE(ctx.time.steps() == machines[0].rollback->confirmed_steps() && ctx.time.steps() < 30);
  EXPECT_EQ(own.hash(), hash);

  machines[0].frame(
      step, [&] { EXPECT_THAT(own.state.save(saved).value_or(""), HasSubstr("in the frame")); });
  const auto nap = [](Tasks& tasks) -> Task { co_await tasks.wait(1); };
  EXPECT_FALSE(own.tasks.start("cutscene", nap(own.tasks)));
  expect_logged("the task \"cutscene\": a coroutine cannot be rolled back");
  ctx.tasks.start("intro", nap(ctx.tasks));
  EXPECT_TRUE(Rollback(ctx, {}).error());
  expect_logged("the task \"intro\" is running");
}

TEST_F(RollbackTest, AModOnOneMachineTakesNoPressFromTheGame) {
  start(2, 0, 0.05);
  Machine& own = machines[0];
  int seen = 0;
  own.ctx.mods().time.every(step, [&] { seen += own.ctx.actions.consume(own.game.punch) ? 1 : 0; });
  frames(20), own.tap(Key::Space), frames(40);
  EXPECT_TRUE(seen == 1 && !own.rollback->desync());
}

TEST_F(RollbackTest, WhenItEndsInAStepThePredictedOnesStand) {
  start(2, 0, 0.1);
  frames(20);
  Machine& own = machines[0];
  own.frame(step, [&] { own.ctx.cues.emit("bell"), own.ctx.time.pause(), own.rollback.reset(); });
  EXPECT_TRUE(own.ctx.time.is_paused() && own.open.empty() && own.confirmed.size() == 1);
  EXPECT_EQ(own.ctx.network_game(), nullptr);
}

TEST_F(RollbackTest, ARecordingWithFramesPlaysItsStepsAndRefusesItsFrames) {
  start(2, 1, 0.06);
  {
    const replay::Recorder recorder(machines[0].ctx, file, {}, replay::Mode::Frames);
    for (int i = 0; i < 5; ++i) machines[1].tap(Key::Space), frames(20);
  }
  Context alone(options());
  EXPECT_THAT(replay::Player(alone, file, replay::Mode::Frames).error(),
              testing::Optional(HasSubstr("play it with Mode::Steps")));
  const replay::Player player(alone, file);
  Brawl game(alone, 2);
  while (!player.is_finished()) alone.tick([&] { game.step(); });
  EXPECT_TRUE(!player.error() && !player.mismatch() && game.fighters[1].presses == 5);
}

TEST_F(RollbackTest, ADesyncIsNamedByItsStepAndItsFieldThoughThatLastsOneStep) {
  start(2, 1, 0.05);
  frames(90, [&](Machine& machine) {
    if (&machine == &machines[1] && machine.ctx.time.steps() == 33)
      machine.game.fighters[1].aim.x = 7;
  });
  ASSERT_TRUE(machines[0].rollback->desync() && machines[1].rollback->desync());
  const Desync& desync = *machines[0].rollback->desync();
  EXPECT_TRUE(desync.step == 33 && desync.shown_step == 33 && desync.player == 1);
  EXPECT_EQ(desync.what,
            "the part fighters; here and there after step 33, fighters[1].aim.x: 0, 7");
  EXPECT_THAT(machines[1].rollback->desync()->fields, ElementsAre("fighters[1].aim.x: 7, 0"));

  const fs::path report = folder / "desync";
  ASSERT_EQ(save_desync(desync, report), std::nullopt);
  const Brawl alone(ctx, 2);
  EXPECT_TRUE(!load_game(ctx, report / "there.saved") && alone.fighters[1].aim.x == 7);
}

TEST_F(RollbackTest, APlayerWhoLeftIsCutOffInThePast) {
  start(2, 0, 0.08);
  frames(20);
  const std::uint64_t first = machines[1].ctx.time.steps();
  machines[1].ctx.events.key_down(Key::D);
  frames(30);
  machines.pop_back();
  frames(20);
  Machine& own = machines[0];
  const std::uint64_t last = own.rollback->received(1);
  ASSERT_TRUE(own.ctx.time.steps() > last && own.rollback->drop(1, last));
  frames(20);
  EXPECT_NEAR(own.game.fighters[1].place.current().x, static_cast<double>(last - first) * step,
              1e-4);
  EXPECT_EQ(own.rollback->confirmed_steps(), own.ctx.time.steps());
}

// Unequal frame rates, delays and windows, with loss, bursts, reordering, stalls and menus.
TEST_F(RollbackTest, TheConfirmedGameIsOneMachinesRunOfTheSameInputs) {
  std::size_t retractions = 0;
  for (std::uint64_t seed = 1; seed <= 7; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int players = 2 + static_cast<int>(seed % 7);
    machines.clear();
    fs::remove(file);
    link = TestLink({0.02, 0.06, 0.05, seed});
    std::multimap<double, std::size_t> due;
    std::vector<double> periods;
    for (int i = 0; i < players; ++i) {
      machines.emplace_back(options(), LockstepOptions{players, i, random.between(-1, 3),
                                                       random.pick(std::array{8, 8, 3, 20, 0})});
      periods.push_back(1 / random.pick(std::array{30.0, 60.0, 75.0, 144.0}));
      due.emplace(random.fraction() / 10, i);
    }
    std::optional<replay::Recorder> recorder(std::in_place, machines[0].ctx, file);
    std::vector<int> taps(machines.size());
    while (due.begin()->first < 6) {
      const auto [time, index] = *due.begin();
      due.erase(due.begin());
      Machine& machine = machines[index];
      const bool plays = time < 3.5;
      link.options.loss = time > 2 && time < 2.3 ? 1 : 0.05;
      Actions& actions = machine.ctx.actions;
      if (!plays || random.chance(0.05))
        plays&& random.chance(0.3) ? actions.push("menu") : actions.pop("menu");
      if (plays && random.chance(0.08) && !actions.is_active("menu"))
        machine.tap(Key::Space), ++taps[index];
      if (plays && random.chance(0.2))
        machine.ctx.events.pad_axis(0, PadAxis::LeftX, random.between(-1.F, 1.F));
      const double length = plays && random.chance(0.005) ? 0.3 : periods[index];
      ASSERT_EQ(link.deliver(*machine.rollback, time), std::nullopt);
      machine.frame(length);
      link.send(*machine.rollback, time);
      due.emplace(time + length, index);
    }
    recorder.reset();

    Context alone(options());
    const replay::Player player(alone, file);
    Brawl game(alone, players);
    CueList cues;
    while (!player.is_finished()) {
      alone.tick([&] { game.step(); });
      for (const Cue& cue : alone.cues.started()) cues.emplace(cue.step, cue.name, cue.key);
    }
    ASSERT_FALSE(player.error() || player.mismatch());
    ASSERT_EQ(player.steps(), machines[0].rollback->confirmed_steps());
    for (std::size_t i = 0; i < machines.size(); ++i) {
      EXPECT_EQ(game.fighters[i].presses, taps[i]);
      EXPECT_FALSE(machines[i].rollback->desync());
      EXPECT_TRUE(machines[i].open.empty() && machines[i].confirmed == cues);
      retractions += machines[i].retractions;
    }
  }
  EXPECT_GT(retractions, 0U);
}

}  // namespace
}  // namespace takt::test
