#include "support/game.hpp"

namespace takt::test {
namespace {

using StepInputs = Game;

constexpr std::array keys{Key::A, Key::B, Key::C};

// A game that notes all that it sees, and uses commands of its own.
void play_step(Context& ctx, std::string& notes) {
  if (ctx.time.steps() == 1) ctx.time.every("beat", 0.11);
  if (ctx.pressed(Key::A)) ctx.time.hit_stop(0.03);
  notes += std::to_string(ctx.time.elapsed()) + (ctx.time.fired("beat") ? "*" : " ");
  for (const Key key : keys) {
    for (const bool flag :
         {ctx.pressed(key), ctx.held(key), ctx.input.released(key), ctx.input.cancelled(key)}) {
      notes += flag ? '1' : '0';
    }
    notes += std::to_string(ctx.input.held_for(key).value_or(-1));
  }
  notes.append(ctx.input.text()).append("\n");
}

void meddle(Context& ctx, Dice& dice) {
  const Key key = dice.pick(keys);
  dice.one_in(2) ? ctx.events.key_down(key) : ctx.events.key_up(key, ctx.events.now() + 0.02);
  if (dice.one_in(9)) ctx.events.text("é");
  if (dice.one_in(30)) ctx.events.focus_lost();
  if (dice.one_in(20)) ctx.time.set_scale(dice.between(0, 3));
  if (dice.one_in(30)) ctx.time.set_step_rate(10 + dice.below(231));
  if (dice.one_in(30)) ctx.time.slow_motion(0.3, 0.2, 0.1);
  if (dice.one_in(30)) ctx.time.end_effect({static_cast<std::uint64_t>(dice.below(20))});
  if (dice.one_in(10)) ctx.input.is_blocked() ? ctx.input.unblock() : ctx.input.block();
  if (dice.one_in(10)) dice.one_in(3) ? ctx.time.pause() : ctx.time.resume();
  if (dice.one_in(30)) ctx.time.set_fast_forward(dice.between(0, 4));
}

TEST_F(StepInputs, AloneReproduceARun) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Context live;
    Dice dice(seed);
    std::vector<StepInput> inputs;
    std::string live_notes;
    for (int i = 0; i < 500; ++i) {
      meddle(live, dice);
      live.advance(dice.between(0, 0.03), [&] {
        inputs.push_back(live.step_input());
        play_step(live, live_notes);
      });
    }
    Context again;
    std::string notes;
    for (const StepInput& input : inputs) {
      again.events.key_down(dice.pick(keys));
      again.tick(input, [&] { play_step(again, notes); });
    }
    EXPECT_GT(inputs.size(), 200U);
    ASSERT_EQ(notes, live_notes) << seed;
  }
}

TEST_F(StepInputs, ThatNoQueueCouldHaveMadeAreRefused) {
  Event event;
  event.type = EventType::PadAxis;
  event.pad = 200;
  ctx.tick(StepInput{.events = {event}});
  expect_logged("not well formed");
  ctx.tick(StepInput{.commands = {{command::ClearInput{}, 1}}});
  expect_logged("not well formed");
  EXPECT_EQ(ctx.time.steps(), 0U);
}

}  // namespace
}  // namespace takt::test
