#include "replay/recording.hpp"

namespace takt::test {
namespace {

// A game that lives in its frames and on real time, and notes all that it sees.
struct FrameGame {
  explicit FrameGame(Context& context) : ctx(context), cooldown(0.03, ctx.time.wall_clock()) {
    ctx.time.every("blink", 0.07, Clock::Real);
  }

  void frame(int outside) {
    Time& time = ctx.time;
    seen.insert(seen.end(), {time.delta(), time.blend(), time.real_elapsed(), cooldown.remaining(),
                             ctx.input.held_for(Key::A).value_or(-1), 1.0 * ctx.keep(outside),
                             1.0 * cooldown.try_use(), 1.0 * time.fired_count("late")});
    for (const Event& event : ctx.input.events()) seen.push_back(event.time);
    if (ctx.pressed(Key::P)) time.is_paused() ? time.resume() : time.pause();
    if (ctx.pressed(Key::F)) time.set_fast_forward(time.fast_forward() == 1 ? 20 : 1);
    if (ctx.input.raw().pressed(Key::B))
      ctx.input.is_blocked() ? ctx.input.unblock() : ctx.input.block();
    if (time.fired("blink")) time.after("late", 0.02), time.slow_motion(0.5, 0.03);
  }

  Context& ctx;
  Cooldown cooldown;
  std::vector<double> seen;
};

class Frames : public Recording {
 protected:
  std::vector<double> record(std::uint64_t seed, int count) {
    Dice dice(seed);
    double now = 0;
    Context live({.wall_clock = [&] { return now += dice.between(0, 0.002); }});
    const replay::Recorder recorder(live, file, {}, replay::Mode::Frames);
    FrameGame game(live);
    for (int i = 0; i < count; ++i) {
      const Key key = dice.pick(std::array{Key::A, Key::A, Key::A, Key::P, Key::F, Key::B});
      if (dice.one_in(3)) live.events.key_down(key, live.events.now());
      if (dice.one_in(3)) live.events.key_up(key, live.events.now());
      now += dice.one_in(20) ? dice.between(0, 0.3) : 0.005;
      dice.one_in(30)   ? live.tick()
      : dice.one_in(30) ? live.advance(dice.between(0, 0.05))
                        : live.advance();
      game.frame(dice.below(100));
    }
    return game.seen;
  }

  // An hour of it, from a minute.
  std::uintmax_t size_of_an_hour(double rate, replay::Mode mode) {
    Dice dice(1);
    fs::remove(file);
    Context live(options());
    const replay::Recorder recorder(live, file, {}, mode);
    const double start = wall;
    for (int frame = 0, edges = 0; frame < 60 * rate; ++frame) {
      wall = start + frame / rate + 1e-4 * dice.gaussian();
      if (edges < 8 * frame / rate) {
        const Key key = key_after(Key::A, edges / 2 % 7);
        const double time = live.events.now() - dice.between(0, 1 / rate);
        ++edges % 2 != 0 ? live.events.key_down(key, time) : live.events.key_up(key, time);
      }
      live.advance();
    }
    return 60 * fs::file_size(file);
  }
};

TEST_F(Frames, ComeAgainWithTheirTimesEventsAndReadings) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    fs::remove(file);
    const std::vector<double> seen = record(seed, 400);
    Context own(options());
    const replay::Player player(own, file, replay::Mode::Frames);
    FrameGame game(own);
    while (!player.is_finished()) {
      own.events.key_down(Key::P);
      own.advance(0.001);
      game.frame(-1);
    }
    ASSERT_EQ(game.seen, seen) << seed;
    EXPECT_TRUE(!player.mismatch() && !player.error() && player.summary().frames == 400);
    const std::uint64_t steps = own.time.steps();
    own.advance(0.1);
    EXPECT_EQ(own.time.steps(), steps);
  }
}

TEST_F(Frames, AGameThatDoesOtherwiseIsCaughtAlsoInTheLastStep) {
  int value = 0;
  {
    Context live;
    const replay::Recorder recorder(live, file, {}, replay::Mode::Frames);
    live.state.add("value", value);
    for (int i = 0; i < 10; ++i) live.advance(step), value += live.keep(0);
  }
  const auto first_difference = [&](std::uint64_t at, const std::function<void(Context&)>& fault) {
    Context own;
    const replay::Player player(own, file, replay::Mode::Frames);
    own.state.add("value", value = 0);
    while (!player.is_finished()) {
      if (own.time.frames() + 1 == at) fault(own);
      own.advance(), value += own.keep(5);
    }
    return std::to_string(player.mismatch().value().step) + player.mismatch()->what;
  };
  EXPECT_EQ(first_difference(10, [&](Context&) { ++value; }), "10the part value");
  EXPECT_EQ(first_difference(4, [](Context& own) { own.time.set_scale(2); }), "4the input");
  EXPECT_EQ(first_difference(4, [](Context& own) { own.time.pause(); }), "4the frames");
}

TEST_F(Frames, TakingOverLetsGoOfTheRecordedKeys) {
  {
    Context live;
    const replay::Recorder recorder(live, file, {}, replay::Mode::Frames);
    live.events.key_down(Key::A);
    live.events.pad_axis(0, PadAxis::LeftX, 1);
    for (int i = 0; i < 5; ++i) live.tick();
  }
  replay::Player player(ctx, file, replay::Mode::Frames);
  ticks(2);
  ASSERT_TRUE(ctx.held(Key::A));
  player.take_over();
  tap(Key::B);
  in_both_views([&] {
    EXPECT_TRUE(ctx.input.cancelled(Key::A) && ctx.pressed(Key::B));
    EXPECT_EQ(ctx.input.pad_axis(0, PadAxis::LeftX), 0);
  });
}

TEST_F(Frames, ValuesKeptBeforeAndInStepsComeBackWhenOnlyStepsArePlayed) {
  {
    Context live;
    const replay::Recorder recorder(live, file);
    live.advance(0.001);
    EXPECT_EQ(live.keep(std::string("seed")), "seed");
    for (int i = 0; i < 3; ++i) live.tick([&] { (void)live.keep(i); }), (void)live.keep(0.5);
  }
  const replay::Player player(ctx, file);
  EXPECT_EQ(ctx.keep(std::string()), "seed");
  std::vector<int> kept;
  ctx.advance(0.1, [&] { kept.push_back(ctx.keep(-1)); });
  EXPECT_THAT(kept, ElementsAre(0, 1, 2));
}

TEST_F(Frames, ACutOffFileNeverDiffers) {
  record(3, 40);
  const std::string whole = content();
  for (std::size_t size = 30; size < whole.size(); ++size) {
    set_content(whole.substr(0, size));
    Context own;
    const replay::Player player(own, file, replay::Mode::Frames);
    FrameGame game(own);
    while (!player.is_finished()) own.advance(), game.frame(0);
    ASSERT_TRUE(!player.mismatch() && !player.error()) << size;
  }
}

TEST_F(Frames, TextIsPrivateFromTheMomentThatIsAskedFor) {
  {
    const replay::Recorder recorder(ctx, file, {}, replay::Mode::Frames);
    ctx.input.set_private(true);
    ctx.events.text("hunter1");
    ctx.input.set_private(false);
    const Subscription field = ctx.input.listen([&](const Event& event) {
      if (event.key == Key::Tab) ctx.input.set_private(true);
      return Verdict::Pass;
    });
    ctx.events.text("name");
    tap(Key::Tab);
    ctx.events.text("hunter2");
    ctx.tick([&] { EXPECT_EQ(ctx.input.text(), "name"); });
  }
  EXPECT_THAT(content(), testing::AllOf(HasSubstr("name"), testing::Not(HasSubstr("hunter"))));
}

TEST_F(Frames, ThoseWhoseStepsCameFromAStepSourceAreRefused) {
  {
    const replay::Recorder recorder(ctx, file, {}, replay::Mode::Frames);
    const StepInput nothing;
    ctx.tick();
    EXPECT_FALSE(replay::inspect(file).summary.has_supplied_steps);
    ctx.set_step_source([&] { return &nothing; });
    ctx.tick();
    ctx.set_step_source(nullptr);
  }
  Context own(options());
  EXPECT_THAT(replay::Player(own, file, replay::Mode::Frames).error(),
              testing::Optional(HasSubstr("a step source")));
}

TEST_F(Frames, RecordingLeavesRealTimeTrue) {
  const replay::Recorder recorder(ctx, file, {}, replay::Mode::Frames);
  for (int i = 0; i <= 6000; ++i, wall += 1 / 59.94) ctx.advance();
  EXPECT_NEAR(ctx.time.real_elapsed(), 6000 / 59.94, 1e-6);
}

TEST_F(Frames, AnHourOfKeyboardPlayIsUnderAMegabyte) {
  for (const double rate : {60, 144})
    EXPECT_LT(size_of_an_hour(rate, replay::Mode::Steps), 1'000'000U) << rate;
}

TEST_F(Frames, AddAFewBytesEach) {
  EXPECT_LT(size_of_an_hour(144, replay::Mode::Frames), 1'000'000U + 5 * 144 * 3600);
}

}  // namespace
}  // namespace takt::test
