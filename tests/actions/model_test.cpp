// Every action that begins ends exactly once, whatever happens to it.

#include "support/game.hpp"

namespace takt::test {
namespace {

constexpr std::array keys{Key::A, Key::D, Key::W, Key::Space, Key::LeftShift};
constexpr std::array contexts{"gameplay", "vehicle", "menu"};
constexpr std::array button_bindings{"A",
                                     "Position D",
                                     "Space",
                                     "Shift+Space",
                                     "Shift+A",
                                     "Shift",
                                     "Pad South",
                                     "Pad South+Pad East",
                                     "Pad Left Trigger",
                                     "Pad Left Stick Left",
                                     "Mouse Left",
                                     "Wheel Up"};
constexpr std::array axis_bindings{"A / D", "Pad Left X", "Space / Pad Left Trigger", "Wheel Y"};
constexpr std::array stick_bindings{"WASD", "Pad Left Stick", "Mouse Motion"};

void bind_at_random(Context& ctx, PlayerActions& player, Action action, Dice& dice) {
  const ActionKind kind = ctx.actions.kind(action);
  if (kind == ActionKind::Sequence) return;
  player.bind(action, kind == ActionKind::Button ? dice.pick(button_bindings)
                      : kind == ActionKind::Axis ? dice.pick(axis_bindings)
                                                 : dice.pick(stick_bindings));
}

void define_actions(Context& ctx, Dice& dice) {
  for (const std::string context : contexts) {
    for (int i = 0; i < 6; ++i)
      ctx.actions.button(context + ".b" + std::to_string(i),
                         {.trigger = static_cast<Trigger>(i % 5), .hold_time = 0.05});
    ctx.actions.axis(context + ".axis", {.opposite = static_cast<Opposites>(dice.below(3))});
    ctx.actions.stick(context + ".stick");
    ctx.actions.configure_context(
        context, {dice.below(2), static_cast<Consume>(dice.below(3)), context == "menu"});
  }
  ctx.actions.sequence("combo", "stick forward, b0");
  ctx.actions.player(1).assign({.keyboard = true, .pad = 1});
  for (const Action action : ctx.actions.all()) bind_at_random(ctx, ctx.actions, action, dice);
}

void use_a_device(EventQueue& events, Dice& dice) {
  const int pad = dice.below(2);
  const bool down = dice.one_in(2);
  const PadButton button = dice.one_in(2) ? PadButton::South : PadButton::East;
  switch (dice.below(12)) {
    case 0:
      return down ? events.mouse_down(MouseButton::Left) : events.mouse_up(MouseButton::Left);
    case 1:
      return down ? events.wheel({0, 1}) : events.mouse_move({}, {3, 4});
    case 2:
    case 3:
      return down ? events.pad_down(pad, button) : events.pad_up(pad, button);
    case 4:
    case 5:
      return events.pad_axis(
          pad, dice.pick(std::array{PadAxis::LeftX, PadAxis::LeftY, PadAxis::LeftTrigger}),
          static_cast<float>(dice.below(9) - 4) / 4);
    case 6:
      if (dice.one_in(6)) events.focus_lost();
      return dice.one_in(4) ? events.pad_disconnected(pad) : events.pad_connected(pad);
    default:
      return down ? events.key_down(dice.pick(keys)) : events.key_up(dice.pick(keys));
  }
}

void change_something(Context& ctx, Dice& dice) {
  PlayerActions& player = ctx.actions.player(dice.below(2));
  const Action action = dice.pick(ctx.actions.all());
  switch (dice.below(8)) {
    case 0:
    case 1:
      return player.push(dice.pick(contexts));
    case 2:
      return player.pop(dice.pick(contexts));
    case 3:
      if (dice.one_in(2)) player.unbind(action);
      return bind_at_random(ctx, player, action, dice);
    case 4:
      return ctx.input.is_blocked() ? ctx.input.unblock()
             : dice.one_in(2)       ? ctx.input.block()
                                    : void();
    case 5:
      if (ctx.actions.kind(action) == ActionKind::Button) player.rebind({action}, dice.pick(keys));
      return;
    case 6:
      return player.inject(action, dice.below(2));
    default:
      ActionSettings settings = player.settings(action);
      settings.toggle = dice.one_in(3);
      return player.override_settings(action, settings);
  }
}

// Follows the presses of one view by its edges alone.
class Ledger {
 public:
  void look(Context& ctx) {
    for (const int index : {0, 1}) {
      const PlayerActions& player = ctx.actions.player(index);
      for (const Action action : ctx.actions.all()) {
        bool& was_on = on_[static_cast<std::size_t>(index)][action.id];
        const bool is_on = player.progress(action) == 1;
        const int ends = player.press_count(action) + int{was_on} - int{is_on};
        const int shown = int{player.released(action)} + int{player.cancelled(action)};
        ASSERT_TRUE(shown <= ends && (shown > 0) == (ends > 0))
            << ctx.actions.name(action) << " " << ends;
        ASSERT_TRUE(!is_on || player.held(action));
        ASSERT_TRUE(player.press_count(action) == 0 || player.pressed(action));
        presses += player.press_count(action);
        was_on = is_on;
        if (ctx.actions.context(action) == "menu") continue;  // the frontend's own
        trace += static_cast<char>('a' + ends + 4 * player.press_count(action));
        trace += static_cast<char>(static_cast<int>(player.value(action) * 9) % 100);
      }
    }
  }

  int presses = 0;
  std::string trace;

 private:
  std::array<std::array<bool, 32>, 2> on_{};
};

void expect_all_at_rest(Context& ctx) {
  for (const int index : {0, 1}) {
    for (const Action action : ctx.actions.all()) {
      EXPECT_FALSE(ctx.actions.player(index).held(action)) << ctx.actions.name(action);
      EXPECT_EQ(ctx.actions.player(index).vector(action), Vec2{}) << ctx.actions.name(action);
    }
  }
}

TEST(ActionModel, EveryActionThatBeginsEndsOnceAndStepInputsReproduceIt) {
  for (std::uint64_t seed = 1; seed <= 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Context ctx;
    Context copy;
    Dice dice(seed);
    Ledger frames;
    Ledger steps;
    Ledger copied;
    define_actions(ctx, dice);
    const auto step_function = [&] {
      steps.look(ctx);
      Dice own(ctx.time.steps() * seed);
      Dice same = own;
      copy.tick(ctx.step_input(), [&] {
        copied.look(copy);
        if (same.one_in(12)) change_something(copy, same);
      });
      if (own.one_in(12)) change_something(ctx, own);
      ASSERT_EQ(copy.state.hashes(), ctx.state.hashes()) << ctx.time.steps();
    };
    for (int i = 0; i < 600 && !HasFailure(); ++i) {
      for (int n = dice.below(4); n > 0; --n) use_a_device(ctx.events, dice);
      if (dice.one_in(6)) change_something(ctx, dice);
      if (dice.one_in(10)) dice.one_in(5) ? ctx.time.pause() : ctx.time.resume();
      ctx.advance(dice.between(0, 0.035), step_function);
      frames.look(ctx);
    }
    EXPECT_TRUE(copied.trace == steps.trace);
    EXPECT_GT(std::min(frames.presses, steps.presses), 30);

    ctx.time.resume();
    for (const Key key : keys) ctx.events.key_up(key);
    ctx.events.mouse_up(MouseButton::Left);
    for (const int index : {0, 1}) {
      ctx.events.pad_disconnected(index);
      for (const Action action : ctx.actions.all()) {
        ctx.actions.player(index).inject(action, 0);
        ctx.actions.player(index).override_settings(action, ctx.actions.default_settings(action));
      }
    }
    ctx.tick([&] { steps.look(ctx); });
    frames.look(ctx);
    ctx.tick([&] { expect_all_at_rest(ctx); });
    expect_all_at_rest(ctx);
  }
}

}  // namespace
}  // namespace takt::test
