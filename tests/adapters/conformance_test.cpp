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
    for (int frames = 0; frames < 4000; ++frames) {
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
    if (event.type == EventType::FocusLost) focused = false;
    if (event.type == EventType::FocusGained) focused = true;
    if (event.type > EventType::Up || event.key == Key::F9) return;
    seen += event.type == EventType::Down ? '+' : event.cancelled ? '!' : '-';
    seen += event.key == Key::Unknown ? name(event.button) : std::string(name(event.key));
  }

  std::unique_ptr<TestWindow> window;
  std::string seen;
  std::string typed;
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

}  // namespace
}  // namespace takt::test
