#include <sys/resource.h>

#include <csignal>
#include "replay/recording.hpp"
#include "state/busy_game.hpp"

namespace takt::test {
namespace {

class Replay : public Recording {
 protected:
  /// Plays with pauses, blocks and fast-forward. Gives the hash after each step, from step 0.
  std::vector<std::uint64_t> record(const fs::path& path, std::uint64_t steps,
                                    std::uint64_t fault_at = 0) {
    Context live({.step_rate = 90});
    const replay::Recorder recorder(live, path, {{"seed", "7"}});
    BusyGame game(live);
    Dice dice(7);
    std::vector<std::uint64_t> hashes{0};
    while (live.time.steps() < steps) {
      BusyGame::play(live, dice);
      if (dice.one_in(9)) dice.one_in(3) ? live.time.pause() : live.time.resume();
      if (dice.one_in(30)) live.input.is_blocked() ? live.input.unblock() : live.input.block();
      if (dice.one_in(50)) live.time.set_fast_forward(dice.between(1, 4));
      if (dice.one_in(9))
        live.events.mouse_move({3, 4}, {1, 1}), live.events.mouse_down(MouseButton::Left);
      live.advance(dice.between(0, 0.03), [&] {
        game.step();
        if (live.time.steps() == fault_at) ++game.seen;
        hashes.push_back(live.hash());
        if (live.time.steps() == steps) live.time.pause();
      });
    }
    return hashes;
  }
};

TEST_F(Replay, GivesTheSameStepsAtAnyPaceAndIgnoresLiveCallsAndKeys) {
  const auto hashes = record(file, 700);
  replay::Player player(ctx, file);
  EXPECT_EQ(player.summary().values.at("seed"), "7");
  BusyGame game(ctx);
  Dice dice(1);
  while (!player.is_finished()) {
    BusyGame::play(ctx, dice);
    ctx.advance(1.0 / 144, [&] {
      game.step();
      ASSERT_EQ(ctx.hash(), hashes[ctx.time.steps()]);
    });
  }
  EXPECT_EQ(frame(0.1), 0);
  EXPECT_TRUE(ctx.time.steps() == 700 && player.summary().is_whole && !player.mismatch() &&
              !player.error());
}

TEST_F(Replay, SeeksEitherWayAndCanBeTakenOver) {
  const auto hashes = record(file, 500);
  replay::Player player(ctx, file);
  BusyGame game(ctx);
  for (const std::uint64_t number : {400U, 5U, 500U, 121U, 120U, 330U}) {
    ASSERT_TRUE(player.seek(number, [&] { game.step(); }));
    EXPECT_EQ(ctx.hash(), hashes[number]) << number;
  }
  EXPECT_FALSE(player.mismatch());
  player.take_over();
  tap(Key::F1);
  EXPECT_EQ(steps_until([&] { return ctx.input.raw().pressed(Key::F1); }), 1);
}

TEST_F(Replay, TakingOverAtAnyStepGivesAPlayableGame) {
  record(file, 150);
  for (std::uint64_t number = 0; number < 150; number += 7) {
    Context own(options());
    replay::Player player(own, file);
    BusyGame game(own);
    player.seek(number, [&] { game.step(); });
    player.take_over();
    own.tick([&] { game.step(); });
    EXPECT_FALSE(own.input.is_blocked()) << number;
    EXPECT_EQ(own.actions.prompt(own.actions.find("jump")), "Space") << number;
  }
}

TEST_F(Replay, FramesSeeStepsThatAreWatchedAgainAndARestoreIsAnError) {
  {
    Context live;
    const replay::Recorder recorder(live, file);
    for (int i = 0; i < 10; ++i) live.tick();
  }
  replay::Player player(ctx, file);
  int score = 0;
  ctx.state.add("score", score);
  ctx.time.every("beat", step);
  ASSERT_TRUE(player.seek(10, {}) && player.seek(2, {}));
  ctx.tick();
  EXPECT_TRUE(ctx.time.fired("beat"));
  Snapshot snapshot;
  ASSERT_FALSE(ctx.save(snapshot).error() || ctx.restore(snapshot).error());
  EXPECT_THAT(player.error().value_or(""), HasSubstr("restored"));
}

TEST_F(Replay, APlantedFaultIsCaughtAtItsStepAndPart) {
  record(file, 200, 77);
  replay::Player player(ctx, file);
  BusyGame game(ctx);
  player.seek(200, [&] { game.step(); });
  ASSERT_TRUE(player.mismatch());
  EXPECT_EQ(std::pair(player.mismatch()->step, player.mismatch()->what),
            std::pair(77UL, std::string("the part game")));
  record(folder / "good", 200);
  EXPECT_EQ(replay::compare(file, folder / "good").mismatch->step, 77U);
  EXPECT_FALSE(replay::compare(file, file).mismatch);
}

TEST_F(Replay, OutlastsAKillInTheMiddleOfAStep) {
  const auto die_in_step_50 = [&] {
    const replay::Recorder recorder(ctx, file);
    ticks(49);
    tap(Key::X);
    ctx.tick([] { std::raise(SIGKILL); });
  };
  ASSERT_EXIT(die_in_step_50(), testing::KilledBySignal(SIGKILL), "");
  const replay::Player player(ctx, file);
  EXPECT_FALSE(player.summary().is_whole);
  EXPECT_EQ(steps_until([&] { return ctx.pressed(Key::X); }, 100), 50);
  EXPECT_TRUE(player.is_finished() && !player.mismatch());
}

TEST_F(Replay, AFullDiskIsReportedAndTheGameRunsOn) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{201, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const replay::Recorder recorder(ctx, file);
  ticks(300);
  setrlimit(RLIMIT_FSIZE, &usual);
  expect_logged("not recording to");
  EXPECT_EQ(ctx.time.steps(), 300U);
  EXPECT_GT(replay::inspect(file).summary.steps, 50U);
}

TEST_F(Replay, AFileIsNeverOverwritten) {
  set_content("precious");
  EXPECT_TRUE(replay::Recorder(ctx, file).error());
  expect_logged("File exists");
  EXPECT_EQ(content(), "precious");
}

TEST_F(Replay, ALoadInsideAStepIsReplayedWithoutTheSavedGame) {
  Bytes saved;
  {
    Context earlier;
    BusyGame game(earlier);
    Dice dice(1);
    for (int i = 0; i < 100; ++i) BusyGame::play(earlier, dice), earlier.tick([&] { game.step(); });
    ASSERT_EQ(earlier.state.save(saved), std::nullopt);
  }
  const auto step_of = [&](Context& own, BusyGame& game) {
    return [&, done = 0]() mutable {
      game.step();
      if (done++ % 50 == 0) {
        EXPECT_EQ(own.state.load(own.keep(saved)), std::nullopt);
      }
    };
  };
  std::uint64_t hash = 0;
  {
    Context live;
    const replay::Recorder recorder(live, file);
    BusyGame game(live);
    auto step = step_of(live, game);
    Dice dice(2);
    for (int i = 0; i < 80; ++i)
      BusyGame::play(live, dice), live.tick([&] { step(), hash = live.hash(); });
    EXPECT_EQ(recorder.error(), std::nullopt);
    EXPECT_GT(live.time.steps(), 80U);
  }
  saved.clear();
  Context own;
  const replay::Player player(own, file);
  BusyGame game(own);
  auto step = step_of(own, game);
  while (!player.is_finished()) own.advance(1.0 / 24, step);
  EXPECT_TRUE(!player.error() && !player.mismatch());
  EXPECT_EQ(own.hash(), hash);
}

TEST_F(Replay, PrivateTextAndItsKeysAreLeftOut) {
  {
    const replay::Recorder recorder(ctx, file, {}, replay::Mode::Frames);
    ctx.input.set_private(true);
    ctx.events.key_down(Key::S);
    ctx.events.text("secret");
    ctx.tick();
    EXPECT_EQ(ctx.input.text(), "secret");
    ctx.input.set_private(false);
    ctx.events.key_repeat(Key::S);
    ctx.events.key_up(Key::S);
    tap(Key::A);
    ctx.tick();
  }
  std::vector<Key> keys;
  replay::inspect(file, [&](std::uint64_t /*number*/, const StepInput& input) {
    for (const Event& event : input.events) keys.push_back(event.key);
  });
  EXPECT_THAT(keys, ElementsAre(Key::A, Key::A));
  EXPECT_THAT(content(), testing::Not(HasSubstr("secret")));
  Context own;
  const replay::Player player(own, file, replay::Mode::Frames);
  own.advance();
  EXPECT_THAT(own.input.events(), IsEmpty());
}

TEST_F(Replay, ACutOffFileHasItsWholePartAndADamagedOneIsRefused) {
  record(file, 40);
  const std::string good = content();
  std::uint64_t steps = 0;
  for (std::size_t size = 9; size < good.size(); ++size) {
    set_content(good.substr(0, size));
    const auto [summary, error] = replay::inspect(file);
    ASSERT_TRUE(!error && !summary.is_whole && summary.steps >= steps) << size;
    steps = summary.steps;
  }
  EXPECT_EQ(steps, 40U);
  for (std::size_t place = 0; place < good.size(); ++place) {
    std::string bad = good;
    bad[place] = static_cast<char>(bad[place] ^ 1 << place % 8);
    set_content(bad);
    const auto [summary, error] = replay::inspect(file);
    ASSERT_TRUE(error || !summary.is_whole) << place;
  }
  set_content("TAKTPLAY\x03");
  EXPECT_THAT(replay::Player(ctx, file).error().value_or(""), HasSubstr("newer version"));
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Replay, TheSecondVersionPlaysAndIsChecked) {
  replay::Player player(ctx, TAKT_SOURCE_DIR "/tests/replay/version_2.takt");
  BusyGame game(ctx);
  EXPECT_TRUE(player.seek(1000, [&] { game.step(); }));
  EXPECT_TRUE(player.steps() == 200 && !player.mismatch() && !player.summary().why_unchecked);
  EXPECT_EQ(game.seen, 17481174139960580507U);
}

}  // namespace
}  // namespace takt::test
