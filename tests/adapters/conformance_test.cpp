// What every adapter must do, in a real window, with real events from xdotool.

#include "adapters/desktop.hpp"
#include "adapters/test_window.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

// X11's numbers for keys, by their position on a US keyboard.
const std::string at_1 = "10";
const std::string at_q = "24";
const std::string at_w = "25";
const std::string at_y = "29";
const std::string at_semicolon = "47";
const std::string at_slash = "61";

class Adapter : public Game {
 protected:
  void SetUp() override {
    ASSERT_TRUE(shell("setxkbmap us && xdotool mousemove 600 600"));
    window = TestWindow::open(ctx);
    focus();
    seen.clear();
  }

  template <class Condition>
  void pump_until(Condition condition) {
    for (const Timer patience; !patience.has_elapsed(20s);) {
      window->pump();
      ctx.tick();
      for (const Event& event : ctx.input.events()) note(event);
      if (condition()) return;
    }
    FAIL() << "it never happened; the events were " << seen;
  }

  void focus() {
    ASSERT_TRUE(shell(std::string("timeout 20 xdotool search --sync --onlyvisible --name '") +
                      TestWindow::title + "' windowfocus --sync"));
    pump_until([&] { return focused; });
  }

  /// Runs xdotool, and gives the presses and releases that came of it.
  std::string xdotool(const std::string& arguments) {
    seen.clear();
    typed.clear();
    EXPECT_TRUE(shell("xdotool " + arguments + " && xdotool key F9"));
    pump_until([&] { return ctx.input.released(Key::F9); });
    return seen;
  }

  void use_layout(const std::string& layout) {
    ASSERT_TRUE(shell("setxkbmap " + layout));
    xdotool("key F9");
  }

  void note(const Event& event) {
    typed += event.type == EventType::Text ? event.text() : "";
    motion += event.motion;
    if (event.type == EventType::FocusLost) focused = false;
    if (event.type == EventType::FocusGained) focused = true;
    if (event.type > EventType::Up || event.key == Key::F9) return;
    seen += event.type == EventType::Down ? '+' : event.cancelled ? '!' : '-';
    seen += event.key == Key::Unknown ? name(event.button) : std::string(name(event.key));
  }

  std::unique_ptr<TestWindow> window;
  std::string seen;
  std::string typed;
  Vec2 motion;  // of the mouse and the wheel
  bool focused = false;
};

TEST_F(Adapter, TapsThatComeInOneFrameAreAllSeenInOrder) {
  EXPECT_EQ(xdotool("key space Prior space KP_Enter"),
            "+Space-Space+Page Up-Page Up+Space-Space+Numpad Enter-Numpad Enter");
}

TEST_F(Adapter, AHeldKeyRepeatsWithoutBeingPressedAgain) {
  ASSERT_TRUE(shell("xdotool keydown Left"));
  pump_until([&] { return ctx.input.pressed_or_repeated(Key::Left) && !ctx.pressed(Key::Left); });
  EXPECT_EQ(seen, "+Left");
  EXPECT_EQ(ctx.input.movement(), (Vec2{-1, 0}));
  EXPECT_EQ(xdotool("keyup Left"), "-Left");
}

TEST_F(Adapter, TextIsTypedWithModifiers) {
  xdotool("type 'Hi, there!'");
  EXPECT_EQ(typed, "Hi, there!");
  xdotool("keydown Shift_L");
  EXPECT_TRUE(ctx.input.modifiers().shift);
  EXPECT_EQ(xdotool("key " + at_1 + " keyup Shift_L"), "+1-1-Left Shift");
}

TEST_F(Adapter, LosingFocusCancelsWhatIsHeldAndLeavesNothingStuck) {
  xdotool("keydown " + at_w + " keydown Shift_L");
  seen.clear();
  take_focus_away();
  pump_until([&] { return !focused; });
  EXPECT_THAT(seen, testing::AnyOf("!W!Left Shift", "!Left Shift!W"));
  ASSERT_TRUE(shell("xdotool keyup " + at_w));
  seen.clear();
  focus();
  EXPECT_EQ(seen, "");
  EXPECT_EQ(xdotool("keyup Shift_L key " + at_w), "+W-W");
  EXPECT_FALSE(ctx.held(Key::Shift));
}

TEST_F(Adapter, German) {
  use_layout("de");
  EXPECT_EQ(xdotool("key " + at_y + " " + at_semicolon + " " + at_slash),
            "+Z-Z+Semicolon-Semicolon+Minus-Minus");
  EXPECT_EQ(typed, "zö-");
  EXPECT_EQ(ctx.events.layout().prompt(Key::Semicolon), "Ö");
  xdotool("keydown 108 key " + at_q + " keyup 108");
  EXPECT_EQ(typed, "@");
}

TEST_F(Adapter, French) {
  use_layout("fr");
  EXPECT_EQ(xdotool("key " + at_1 + " 15 " + at_q + " keydown " + at_w), "+1-1+6-6+A-A+Z");
  EXPECT_THAT(typed, testing::StartsWith("&-az"));
  EXPECT_EQ(ctx.input.movement(), (Vec2{0, 1}));
  EXPECT_EQ(ctx.events.layout().prompt(Key::W), "Z");
  use_layout("us");
  EXPECT_EQ(xdotool("keyup " + at_w), "-Z");
}

TEST_F(Adapter, Russian) {
  use_layout("ru");
  EXPECT_EQ(xdotool("key " + at_q + " " + at_slash), "+Q-Q+Slash-Slash");
  EXPECT_EQ(typed, "й.");
  EXPECT_EQ(ctx.events.layout().prompt(Key::Q), "Q");
}

TEST_F(Adapter, TheMouseMovesClicksAndScrolls) {
  const auto move_to = [](const char* place) {
    return std::string("mousemove --sync --window $(xdotool getwindowfocus) ") + place;
  };
  xdotool(move_to("50 60"));
  motion = {};
  xdotool(move_to("70 50"));
  EXPECT_EQ(ctx.input.mouse_position(), (Vec2{70, 50}));
  EXPECT_EQ(motion, (Vec2{20, -10}));
  EXPECT_EQ(xdotool("click 3 click 2 click 8"),
            "+Mouse Right-Mouse Right+Mouse Middle-Mouse Middle+Mouse Back-Mouse Back");
  motion = {};
  xdotool("click 4 click 4 click 7");  // away from the user twice, then right
  EXPECT_EQ(motion, (Vec2{1, 2}));

  xdotool("mousedown 1");
  seen.clear();
  take_focus_away();
  pump_until([&] { return !focused; });
  EXPECT_EQ(seen, "!Mouse Left");
  ASSERT_TRUE(shell("xdotool mouseup 1"));
}

TEST_F(Adapter, PadsHaveEveryButtonAndAxis) {
  const int handle = window->plug_pad();
  pump_until([&] { return ctx.input.pad_connected(0); });
  for (int i = 0; i < window->abilities().pad_buttons; ++i) {
    const auto button = static_cast<PadButton>(i);
    window->set_pad_button(handle, button, true);
    pump_until([&] { return ctx.pressed(on_pad(0, button)); });
    window->set_pad_button(handle, button, false);
    pump_until([&] { return ctx.input.released(button); });
  }
  for (int i = 0; i < pad_axis_count; ++i) {
    const auto axis = static_cast<PadAxis>(i);
    const float expected = axis == PadAxis::LeftY || axis == PadAxis::RightY ? -0.75F : 0.75F;
    EXPECT_NEAR(ctx.input.pad_axis(0, axis), 0, 0.001);
    window->set_pad_axis(handle, axis, 0.75F);
    pump_until([&] { return std::abs(ctx.input.pad_axis(0, axis) - expected) < 0.001F; });
  }
  EXPECT_EQ(ctx.input.last_device(), Device::Pad);
  EXPECT_TRUE(window->has_handle(ctx.actions.pad().value_or(-1)) && !window->has_handle(1));
}

TEST_F(Adapter, AnUnpluggedPadIsCancelledAndGetsItsNumberBack) {
  const Action steer = ctx.actions.axis("steer");
  ctx.actions.bind(steer, Analog::LeftX);
  const int first = window->plug_pad();
  const int second = window->plug_pad();
  pump_until([&] { return ctx.input.pad_connected(0) && ctx.input.pad_connected(1); });
  window->set_pad_button(first, PadButton::South, true);
  window->set_pad_axis(first, PadAxis::LeftX, 1);
  window->set_pad_button(second, PadButton::East, true);
  pump_until([&] {
    return ctx.actions.held(steer) && ctx.held(PadButton::South) &&
           ctx.held(on_pad(1, PadButton::East));
  });
  seen.clear();
  window->unplug_pad(first);
  pump_until([&] { return !ctx.input.pad_connected(0); });
  EXPECT_EQ(seen, "!Pad South");
  EXPECT_TRUE(ctx.actions.cancelled(steer) && !ctx.actions.released(steer) &&
              ctx.held(PadButton::East));
  window->plug_pad();
  pump_until([&] { return ctx.input.pad_connected(0); });
}

TEST_F(Adapter, PadsAndJoysticksAreNumberedApart) {
  const int pad = window->plug_pad();
  const int wheel = window->plug_joystick();
  pump_until([&] { return ctx.input.pad_connected(0) && ctx.input.joystick_connected(0); });
  EXPECT_FALSE(ctx.input.pad_connected(1) || ctx.input.joystick_connected(1));
  window->unplug_pad(pad), window->unplug_pad(wheel);
  pump_until([&] { return !ctx.input.pad_connected(0) && !ctx.input.joystick_connected(0); });
  window->plug_joystick(), window->plug_pad();
  pump_until([&] { return ctx.input.pad_connected(0) && ctx.input.joystick_connected(0); });
}

TEST_F(Adapter, AJoystickHasButtonsAHatAndAxes) {
  const Action throttle = ctx.actions.axis("throttle", {.dead_zone = 0});
  ctx.actions.bind(throttle, "Joystick Axis 3 Pedal");
  const int handle = window->plug_joystick();
  window->set_joystick(handle, 0, 0, -1);
  pump_until([&] { return ctx.input.joystick_axis(0, 2) < -0.99F; });
  EXPECT_NEAR(ctx.actions.value(throttle), 0, 0.001);
  window->set_joystick(handle, 1U << 17, 3, 0.5F);
  pump_until([&] { return ctx.held(joystick_button(17)) && ctx.actions.value(throttle) > 0.7F; });
  EXPECT_NEAR(ctx.actions.value(throttle), 0.75, 0.001);
  EXPECT_TRUE(ctx.held(joystick_hat(0, Hat::Up)) && ctx.held(joystick_hat(0, Hat::Right, 0)));
  seen.clear();
  window->unplug_pad(handle);
  pump_until([&] { return !ctx.input.joystick_connected(0); });
  EXPECT_TRUE(std::ranges::count(seen, '!') == 3 && ctx.actions.value(throttle) == 0) << seen;
}

TEST_F(Adapter, APadRumblesUntilThePause) {
  if (!window->abilities().has_rumble) GTEST_SKIP() << "its library has no rumble";
  window->plug_pad();
  ctx.actions.assign({.pad = 0});
  pump_until([&] { return ctx.input.pad_connected(0); });
  ctx.actions.rumble({.low = 1, .high = 0, .length = 1000});
  pump_until([&] { return window->motors() == Motors{1, 0}; });
  ctx.time.pause();
  window->pump();
  EXPECT_EQ(window->motors(), Motors{});
}

TEST_F(Adapter, AGyroTurnsInDegrees) {
  if (!window->abilities().has_gyro) GTEST_SKIP() << "its library has no gyros";
  ctx.actions.bind(ctx.actions.stick("look"), "Pad Gyro");
  const int handle = window->plug_pad();
  pump_until([&] { return ctx.input.pad_connected(0); });
  for (int i = 0; i < 2; ++i) {  // the first reading has no earlier one to time it by
    window->turn_pad(handle, 1.7453293F, -3.4906585F);
    pump_until([&] { return ctx.input.gyro_motion(0) != Vec2{}; });
  }
  const Vec2 turn = ctx.actions.vector(ctx.actions.find("look"));
  EXPECT_TRUE(std::abs(turn.x - 2) < 0.01 && std::abs(turn.y - 1) < 0.01)
      << turn.x << " " << turn.y;
}

TEST_F(Adapter, ATouchIsAFingerAndNoClick) {
  if (!window->abilities().has_touch) GTEST_SKIP() << "its library has no touch";
  using enum TestWindow::Touching;
  window->touch(Down, 40, {0.25, 0.5}), window->touch(Down, 41, {0.5, 0.5}),
      window->touch(Move, 41, {0.75, 0.5});
  pump_until([&] { return ctx.input.pinch() != 0; });
  ASSERT_EQ(ctx.input.fingers().size(), 2U);
  EXPECT_TRUE(ctx.input.pinch() == 1 && ctx.input.fingers()[1].position == (Vec2{300, 150}));
  window->touch(Up, 40, {0.25, 0.5}), window->touch(Up, 41, {0.75, 0.5});
  window->touch(Down, 42, {0.5, 0.5}), window->touch(Up, 42, {0.5, 0.5});
  pump_until([&] { return ctx.pressed(Touch::Tap); });
  EXPECT_EQ(seen, "+Touch Tap-Touch Tap");
}

TEST_F(Adapter, MoreKeysAndMouseButtons) {
  xdotool("mousemove --sync --window $(xdotool getwindowfocus) 50 50");
  EXPECT_EQ(xdotool("click 10"), "+Mouse 6-Mouse 6");
  if (!window->abilities().has_extra_keys)
    GTEST_SKIP() << "its library has no media or Japanese keys";
  use_layout("jp");
  EXPECT_EQ(xdotool("key 100 102 123 171"),
            "+Convert-Convert+Non Convert-Non Convert+Volume Up-Volume Up+Media Next-Media Next");
}

}  // namespace
}  // namespace takt::test
