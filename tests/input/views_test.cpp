// How events are shared out between frames and steps.

#include "support/game.hpp"

namespace takt::test {
namespace {

class Views : public Game {
 protected:
  /// The keys that each step of a frame sees pressed, as in "A|BC|".
  std::string presses_by_step(double seconds) {
    std::string seen;
    ctx.advance(seconds, [&] {
      for (const Key key : ctx.input.keys_pressed()) seen += name(key);
      seen += '|';
    });
    return seen;
  }
};

TEST_F(Views, ExactlyOneStepSeesAPress) {
  tap(Key::A);
  EXPECT_EQ(presses_by_step(0.001), "");
  EXPECT_TRUE(ctx.pressed(Key::A));
  EXPECT_EQ(presses_by_step(2 * step), "A||");
  EXPECT_FALSE(ctx.pressed(Key::A));
}

TEST_F(Views, EachStepTakesTheEventsInItsSpanAndTheLastTakesTheRest) {
  ctx.events.key_down(Key::A, step);
  ctx.events.key_down(Key::B, 1.5 * step);
  ctx.events.key_down(Key::C, 0.5 * step);  // stamps can run backwards; the order stands
  ctx.events.key_down(Key::D, 4.2 * step);
  ctx.events.key_down(Key::E, 1h);
  EXPECT_EQ(presses_by_step(4.5 * step), "A|BC||DE|");
  EXPECT_EQ(ctx.input.events()[1].time, 1.5 * step);
}

TEST_F(Views, AControlThatTakesTheWaitingEventsMakesNoLaterOneEarly) {
  tap(Key::B);
  EXPECT_EQ(presses_by_step(0.001), "");
  const Subscription subscription = ctx.input.listen([&](const Event& event) {
    if (event.key == Key::Escape) ctx.input.block(), ctx.input.unblock();
    return Verdict::Pass;
  });
  ctx.events.key_down(Key::Escape);
  ctx.events.key_down(Key::A, 2.7 * step);
  EXPECT_EQ(presses_by_step(3 * step), "BEscape||A|");
}

TEST_F(Views, SpansShrinkUnderFastForward) {
  ctx.time.set_fast_forward(4);
  ctx.events.key_down(Key::A, 0.6 * step);
  EXPECT_EQ(presses_by_step(step), "||A||");
}

TEST_F(Views, EventsThatAPauseCutOffWaitForTheNextStep) {
  ctx.events.key_down(Key::A, 2.5 * step);
  ctx.advance(3 * step, [&] { ctx.time.pause(); });
  frame(1);
  ctx.time.resume();
  EXPECT_EQ(presses_by_step(2 * step), "A||");
}

TEST_F(Views, PressesWhilePausedReachOnlyTheFrameAndReleasesReachTheNextStep) {
  ctx.events.key_down(Key::W);
  ctx.tick();
  ctx.time.pause();
  ctx.events.key_up(Key::W);
  tap(Key::Space);
  ctx.events.key_down(Key::D);
  ctx.events.text("d");
  frame(step);
  EXPECT_TRUE(ctx.pressed(Key::Space) && ctx.pressed(Key::D));
  ctx.time.resume();
  ctx.tick([&] {
    EXPECT_FALSE(ctx.input.raw().any_pressed() || ctx.input.released(Key::Space));
    EXPECT_EQ(ctx.input.text(), "");
    EXPECT_TRUE(ctx.input.released(Key::W) && ctx.held(Key::D));
  });
  ctx.events.key_up(Key::D);
  ctx.tick([&] { EXPECT_FALSE(ctx.input.released(Key::D) || ctx.held(Key::D)); });
  EXPECT_TRUE(ctx.input.released(Key::D));
}

TEST_F(Views, TextReadInAFrameOutlastsItsSteps) {
  ctx.events.text("frame");
  std::string_view text;
  ctx.time.after(
      0, [&] { text = ctx.input.text(); }, Clock::Real);
  ctx.advance(2 * step, [&] { EXPECT_LE(ctx.input.text().size(), 5U); });
  EXPECT_EQ(text, "frame");
}

constexpr std::array keys{Key::A, Key::B, Key::Space, Key::LeftShift};

// What one view has seen, as "+A", "-A" and "!A" for a cancellation.
struct Observer {
  void look(const InputReader& input) {
    for (const Key key : keys) {
      int presses = 0;
      bool released = false;
      bool& down = held[static_cast<std::size_t>(key)];
      for (const Event& event : input.events()) {
        if (event.key != key) continue;
        down = event.type == EventType::Down;
        presses += down ? 1 : 0;
        released = released || !down;
      }
      ASSERT_EQ(input.press_count(key), presses);
      ASSERT_EQ(input.pressed(key), presses > 0);
      ASSERT_EQ(input.released(key), released);
      ASSERT_EQ(input.held(key), down);
    }
    for (const Event& event : input.events()) {
      if (event.key != Key::Unknown)
        note(event.key, event.type == EventType::Down, event.cancelled);
    }
  }
  void note(Key key, bool down, bool cancelled) {
    seen.append(down ? "+" : cancelled ? "!" : "-").append(name(key));
  }

  std::string seen;
  std::array<bool, key_count> held{};
};

void send_random_event(Context& ctx, Dice& dice, Observer& sent) {
  const EventTime time = dice.one_in(3) ? EventTime() : ctx.events.now() + dice.between(-0.01, 0.1);
  if (dice.one_in(40)) {
    ctx.events.focus_lost(time);
    for (const Key key : keys) {
      if (std::exchange(sent.held[static_cast<std::size_t>(key)], false))
        sent.note(key, false, true);
    }
    return;
  }
  const Key key = dice.pick(keys);
  bool& down = sent.held[static_cast<std::size_t>(key)];
  down = !down;
  down ? ctx.events.key_down(key, time) : ctx.events.key_up(key, time);
  sent.note(key, down, false);
}

TEST_F(Views, EachSeesEveryPressAndReleaseOnceUnderRandomFrameTimes) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Context game;
    Dice dice(seed);
    Observer sent;
    Observer frames;
    Observer steps;
    const auto look = [&] { steps.look(game.input); };
    for (int i = 0; i < 500; ++i) {
      for (int n = i == 250 ? 5000 : dice.below(4); n > 0; --n) send_random_event(game, dice, sent);
      if (dice.one_in(40)) game.time.set_step_rate(10 + dice.below(231));
      if (dice.one_in(40)) game.time.set_fast_forward(dice.between(0, 4));
      if (dice.one_in(20)) game.time.set_manual_stepping(dice.one_in(5));
      const std::uint64_t before = game.time.steps();
      game.advance(dice.between(0, dice.one_in(10) ? 0.3 : 0.02), look);
      frames.look(game.input);
      ASSERT_EQ(frames.seen.size(), sent.seen.size());
      ASSERT_TRUE(game.time.steps() == before || steps.seen.size() == sent.seen.size());
    }
    game.tick(look);
    EXPECT_TRUE(frames.seen == sent.seen && steps.seen == sent.seen) << seed;
  }
}

}  // namespace
}  // namespace takt::test
