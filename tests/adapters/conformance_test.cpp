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
    window = TestWindow::open(ctx.events);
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
  for (int i = 0; i < pad_button_count; ++i) {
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

}  // namespace
}  // namespace takt::test
