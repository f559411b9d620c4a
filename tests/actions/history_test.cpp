// What actions give follows from what is held, and not from the road there.

#include <map>
#include <numbers>

#include "actions/action_game.hpp"

namespace takt::test {
namespace {

using History = ActionGame;

TEST_F(History, AStickFollowsItsModifier) {
  const Action walk = bound(actions.stick("walk"), {"Pad Left Stick"});
  const Action aim = bound(actions.stick("aim"), {"Pad LB+Pad Left Stick"});
  events.pad_axis(0, PadAxis::LeftX, 1);
  for (const bool is_aiming : {false, true, false, true}) {
    is_aiming ? events.pad_down(0, PadButton::LeftShoulder)
              : events.pad_up(0, PadButton::LeftShoulder);
    EXPECT_EQ(next_vector(is_aiming ? aim : walk), (Vec2{1, 0}));
    EXPECT_EQ(actions.vector(is_aiming ? walk : aim), Vec2{});
  }
}

TEST_F(History, AChordOfModifiersOrOfPadButtonsTakesAnyOrder) {
  const Action layout = bound(actions.button("layout"), {"Ctrl+Shift", "Pad LB+Pad RB"});
  const Action save = bound(actions.button("save"), {"Ctrl+S"});
  for (const Key key : {Key::S, Key::LeftShift, Key::LeftControl}) events.key_down(key);
  EXPECT_EQ(next(layout, save), "PH,");
  events.focus_lost(), events.focus_gained();
  EXPECT_EQ(next(layout), "C");
  events.pad_down(0, PadButton::RightShoulder), events.pad_down(0, PadButton::LeftShoulder);
  EXPECT_EQ(next(layout), "PH");
}

TEST_F(History, ATapWithinAStepHasItsDirectionForThatStep) {
  const Action move = bound(actions.stick("move"), {"WASD"});
  const Action lift = bound(actions.axis("lift"), {"S/W"});
  tap(Key::W);
  for (const float y : {1.0F, 0.0F}) {
    in_both_views([&] {
      EXPECT_EQ(actions.vector(move), (Vec2{0, y}));
      EXPECT_EQ(actions.value(lift), y);
      EXPECT_EQ(ctx.input.axis(Key::S, Key::W), y);
      EXPECT_EQ(ctx.input.movement(), (Vec2{0, y}));
    });
  }
}

TEST_F(History, ALossOfFocusCancelsEveryDevice) {
  const Action jump = bound(actions.button("jump"), {"Pad South"});
  const Action steer = bound(actions.axis("steer"), {"Pad Left X"});
  const Action horn = bound(actions.button("horn"), {"Joystick Button 1"});
  events.pad_down(0, PadButton::South), events.pad_axis(0, PadAxis::LeftX, 1);
  events.joystick_down(0, joystick_button(0));
  EXPECT_EQ(next(jump, steer, horn), "PH,PH,PH");
  events.focus_lost();
  EXPECT_EQ(next(jump, steer, horn), "C,C,C");
  EXPECT_EQ(actions.value(steer), 0);
  events.pad_up(0, PadButton::South), events.pad_axis(0, PadAxis::LeftX, 0.9F);
  EXPECT_EQ(next(jump, steer), ",");
}

TEST_F(History, AToggleOutlastsAMenuABlockAndALoad) {
  const Action crouch = bound(actions.button("crouch", {.toggle = true}), {"C"});
  bound(actions.button("menu.close"), {"C"});
  tap(Key::C);
  EXPECT_EQ(next(crouch), "PH");
  actions.push("menu");
  ctx.tick();
  std::vector<std::uint8_t> saved;
  ASSERT_EQ(ctx.state.save(saved), std::nullopt);
  actions.pop("menu");
  ctx.tick();
  EXPECT_TRUE(actions.held(crouch));
  ctx.input.block(), ctx.tick(), ctx.input.unblock(), ctx.tick();
  EXPECT_TRUE(actions.held(crouch));
  tap(Key::C);
  EXPECT_EQ(next(crouch), "R");
  ASSERT_EQ(ctx.state.load(saved), std::nullopt);
  ctx.tick();
  EXPECT_TRUE(actions.held(crouch));
}

TEST_F(History, FourHalfAxesMakeARoundStick) {
  const Action move =
      bound(actions.stick("move"),
            {"Pad Left Stick Up/Pad Left Stick Left/Pad Left Stick Down/Pad Left Stick Right"});
  for (const float degrees : {11.0F, 45.0F, 200.0F}) {
    const float angle = degrees * std::numbers::pi_v<float> / 180;
    events.pad_axis(0, PadAxis::LeftX, std::cos(angle));
    events.pad_axis(0, PadAxis::LeftY, std::sin(angle));
    ticks(10);
    EXPECT_NEAR(actions.vector(move).x, std::cos(angle), 0.01) << degrees;
    EXPECT_NEAR(actions.vector(move).y, std::sin(angle), 0.01) << degrees;
  }
}

TEST_F(History, TheOuterDeadZoneAndTheCurveShapeAStick) {
  const Action worn = bound(actions.stick("worn", {.outer_dead_zone = 0.05}), {"Pad Left Stick"});
  const Action fine = bound(actions.axis("fine", {.dead_zone = 0, .curve = 2}), {"Pad Right X"});
  events.pad_axis(0, PadAxis::LeftX, 0.95F), events.pad_axis(0, PadAxis::RightX, -0.5F);
  EXPECT_EQ(next_vector(worn), (Vec2{1, 0}));
  EXPECT_NEAR(actions.value(fine), -0.25, 0.005);
}

TEST_F(History, AStickThatOvershootsDoesNotTurnTheHeroRoundButOneThatIsPushedDoes) {
  const Action move = bound(actions.stick("move"), {"Pad Left Stick"});
  const auto after = [&](float x) {
    events.pad_axis(0, PadAxis::LeftX, x);
    return next_vector(move).x;
  };
  EXPECT_EQ(after(1), 1);
  EXPECT_EQ(after(-0.55F), 0);
  EXPECT_EQ(after(0), 0);
  after(1);
  EXPECT_EQ(after(-1), -1);
  after(1), after(-0.55F), ticks(5);
  EXPECT_LT(actions.vector(move).x, 0);
}

TEST_F(History, SmallPartsOfMotionAddUp) {
  const Action up = bound(actions.button("up"), {"Wheel Up"});
  const Action look = bound(actions.stick("look"), {"Mouse Motion"});
  int presses = 0;
  double way = 0;
  for (int i = 0; i < 8000; ++i) {
    if (i < 50 * 120) events.wheel({0, 1.0F / 120});
    events.mouse_move({}, {0.01F, 0});
    if (i % 8 == 7)
      ctx.tick([&] { presses += actions.pressed(up), way += actions.vector(look).x; });
  }
  EXPECT_EQ(presses, 50);
  EXPECT_NEAR(way, 80, 0.02);
}

TEST(HistoryProperty, MotionIsConservedHoweverItIsSplit) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    Context ctx;
    std::vector<Action> all;
    for (const char* source : {"Mouse Motion", "Pad Gyro", "Touch Motion"})
      ASSERT_TRUE(ctx.actions.bind(all.emplace_back(ctx.actions.stick(source)), source));
    std::array<double, 3> got{};
    const auto read = [&] {
      for (std::size_t i = 0; i < got.size(); ++i) got[i] += ctx.actions.vector(all[i]).x;
    };
    const double most = std::pow(10, dice.between(-3, 0.5));
    double sent = 0;
    ctx.events.finger_down(1, {});
    for (int i = 0; i < 1000; ++i) {
      const auto part = static_cast<float>(dice.between(-most / 2, most));
      sent += part;
      ctx.events.mouse_move({}, {part, 0}), ctx.events.pad_turn(0, {part, 0});
      ctx.events.finger_move(1, {static_cast<float>(sent), 0});
      if (dice.one_in(6)) ctx.advance(dice.between(0, 0.05), read);
    }
    ctx.tick(read);
    for (std::size_t i = 0; i < got.size(); ++i)
      EXPECT_NEAR(got[i], sent, 0.02) << "seed " << seed << ", source " << i;
  }
}

/// Random bindings, from inputs for which none of the rules of history can apply: digital chords
/// take any order and share no button, and no action is a toggle.
class RandomGame {
 public:
  explicit RandomGame(std::uint64_t seed) {
    Dice dice(seed);
    constexpr std::array modifiers{"", "", "Pad LB+", "Pad RB+", "Pad LB+Pad RB+", "Alt+"};
    constexpr std::array sticks{"Pad Left Stick", "Pad Right Stick"};
    constexpr std::array axes{"Pad Left X", "Pad Right Y", "Pad Left Trigger", "Joystick Axis 1"};
    constexpr std::array digital{"Ctrl+Shift", "Pad South+Pad East", "Space", "Joystick Button 2"};
    for (int i = 0; i < 6; ++i) {
      const std::string name = (dice.one_in(3) ? "car." : "") + std::to_string(i);
      const int kind = dice.below(3);
      const Action action = kind == 0   ? ctx.actions.stick(name)
                            : kind == 1 ? ctx.actions.axis(name)
                                        : ctx.actions.button(name);
      std::string text = kind == 2 ? dice.pick(digital) : dice.pick(modifiers);
      if (kind < 2) text += kind == 0 ? dice.pick(sticks) : dice.pick(axes);
      EXPECT_TRUE(ctx.actions.bind(action, text));
      if (kind < 2 && dice.one_in(2)) ctx.actions.bind(action, kind == 0 ? "WASD" : "Q/E");
    }
    if (ctx.actions.find("car.0") || dice.one_in(2)) {
      (void)ctx.actions.button("car.horn");
      ctx.actions.push("car");
    }
    ctx.events.joystick_axis(0, 0, 0);
    ctx.tick();
  }

  static constexpr int inputs = 21;
  /// Inputs are numbered, and `value` is from -1 to 1.
  void set(int input, float value) {
    constexpr std::array keys{Key::W, Key::A,     Key::S,         Key::D,           Key::Q,
                              Key::E, Key::Space, Key::LeftShift, Key::LeftControl, Key::LeftAlt};
    constexpr std::array buttons{PadButton::South, PadButton::East, PadButton::LeftShoulder,
                                 PadButton::RightShoulder};
    EventQueue& events = ctx.events;
    const bool down = value > 0;
    const auto index = static_cast<std::size_t>(input);
    if (input < 10) return down ? events.key_down(keys[index]) : events.key_up(keys[index]);
    if (input < 14)
      return down ? events.pad_down(0, buttons[index - 10]) : events.pad_up(0, buttons[index - 10]);
    if (input < 19) return events.pad_axis(0, static_cast<PadAxis>(input - 14), value);
    if (input == 19) return events.joystick_axis(0, 0, value);
    down ? events.joystick_down(0, joystick_button(1)) : events.joystick_up(0, joystick_button(1));
  }

  /// Once a tap and the snap-back filter have passed.
  std::string settled() {
    for (int i = 0; i < 6; ++i) ctx.tick();
    std::string text;
    for (const Action action : ctx.actions.all()) {
      const Vec2 value = ctx.actions.vector(action);
      text += std::to_string(value.x + 0) + "," + std::to_string(value.y + 0) + " ";
    }
    return text;
  }

  Context ctx;
};

TEST(HistoryProperty, TwoRoadsToTheSameInputsGiveTheSameValues) {
  int lively = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    RandomGame winding(seed);
    Dice dice(seed + 1000);
    std::map<int, float> now;
    for (int i = 0; i < 80; ++i) {
      const int input = dice.below(RandomGame::inputs);
      winding.set(input, now[input] = static_cast<float>(dice.between(-1, 1)));
      if (dice.one_in(3)) winding.ctx.advance(dice.between(0, 0.05));
    }
    // A chord outlasts its modifier, until the next press of its last button.
    for (const auto& [modifier, last] : {std::pair(8, 7), {10, 11}}) {
      if (now[modifier] <= 0) winding.set(last, 0), winding.set(last, now[last]);
    }
    RandomGame straight(seed);
    const std::string at_rest = straight.settled();
    for (const auto& [input, value] : now) straight.set(input, value);
    ASSERT_EQ(winding.settled(), straight.settled()) << "seed " << seed;
    lively += straight.settled() != at_rest;
  }
  EXPECT_GT(lively, 280);
}

}  // namespace
}  // namespace takt::test
