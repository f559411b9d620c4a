// GLFW has no virtual joysticks, so this program supplies the GLFW functions that read them.
// Keys and the mouse are real.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <takt/adapters/glfw.hpp>

#include "adapters/desktop.hpp"
#include "adapters/test_window.hpp"
#include "support/game.hpp"

namespace {

std::map<int, GLFWgamepadstate> plugged;

struct Joystick {
  std::array<float, 3> axes{};
  std::array<unsigned char, 20> buttons{};
  std::array<unsigned char, 1> hats{};
};
std::map<int, Joystick> joysticks;

template <class List>
auto list_of(const List& list, int* count) {
  *count = static_cast<int>(list.size());
  return list.data();
}

}  // namespace

int glfwJoystickPresent(int jid) { return joysticks.contains(jid) ? GLFW_TRUE : GLFW_FALSE; }
const float* glfwGetJoystickAxes(int jid, int* count) {
  return list_of(joysticks[jid].axes, count);
}
const unsigned char* glfwGetJoystickButtons(int jid, int* count) {
  return list_of(joysticks[jid].buttons, count);
}
const unsigned char* glfwGetJoystickHats(int jid, int* count) {
  return list_of(joysticks[jid].hats, count);
}

int glfwGetGamepadState(int jid, GLFWgamepadstate* state) {
  if (!plugged.contains(jid)) return GLFW_FALSE;
  *state = plugged[jid];
  return GLFW_TRUE;
}

const char* glfwGetJoystickGUID(int /*jid*/) { return "030000004c050000c405000011010000"; }

namespace takt::test {
namespace {

class GlfwWindow final : public TestWindow {
 public:
  explicit GlfwWindow(EventQueue& events) {
    glfwSetErrorCallback(
        [](int /*code*/, const char* message) { throw std::runtime_error(message); });
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    native = glfwCreateWindow(400, 300, title, nullptr, nullptr);
    adapter_.emplace(events, native);
  }
  ~GlfwWindow() override {
    adapter_.reset();
    plugged.clear();
    joysticks.clear();
    glfwTerminate();
  }

  void pump() override {
    glfwWaitEventsTimeout(0.005);
    adapter_->poll();
  }

  int plug_pad() override {
    const int handle = next_handle_++;
    plugged[handle] = {{}, {0, 0, 0, 0, -1, -1}};
    return handle;
  }
  void unplug_pad(int handle) override { plugged.erase(handle), joysticks.erase(handle); }
  int plug_joystick() override {
    return joysticks.emplace(next_handle_++, Joystick{}).first->first;
  }
  void set_joystick(int handle, unsigned buttons, std::uint8_t hat, float pedal) override {
    joysticks[handle] = {{0, 0, pedal}, {}, {hat}};
    for (std::size_t i = 0; i < 20; ++i) joysticks[handle].buttons[i] = buttons >> i & 1;
  }
  [[nodiscard]] bool has_handle(int pad) override { return adapter_ && adapter_->pad(pad); }
  [[nodiscard]] Abilities abilities() const override { return {15, false, false, false, false}; }
  void set_pad_button(int handle, PadButton button, bool down) override {
    constexpr std::array numbers{GLFW_GAMEPAD_BUTTON_A,
                                 GLFW_GAMEPAD_BUTTON_B,
                                 GLFW_GAMEPAD_BUTTON_X,
                                 GLFW_GAMEPAD_BUTTON_Y,
                                 GLFW_GAMEPAD_BUTTON_BACK,
                                 GLFW_GAMEPAD_BUTTON_GUIDE,
                                 GLFW_GAMEPAD_BUTTON_START,
                                 GLFW_GAMEPAD_BUTTON_LEFT_THUMB,
                                 GLFW_GAMEPAD_BUTTON_RIGHT_THUMB,
                                 GLFW_GAMEPAD_BUTTON_LEFT_BUMPER,
                                 GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER,
                                 GLFW_GAMEPAD_BUTTON_DPAD_UP,
                                 GLFW_GAMEPAD_BUTTON_DPAD_DOWN,
                                 GLFW_GAMEPAD_BUTTON_DPAD_LEFT,
                                 GLFW_GAMEPAD_BUTTON_DPAD_RIGHT};
    plugged[handle].buttons[numbers[static_cast<std::size_t>(button)]] =
        down ? GLFW_PRESS : GLFW_RELEASE;
  }
  void set_pad_axis(int handle, PadAxis axis, float value) override {
    plugged[handle].axes[static_cast<int>(axis)] =
        static_cast<float>(raw_axis(axis, value)) / 32767;
  }

  GLFWwindow* native = nullptr;

 private:
  std::optional<glfw::Adapter> adapter_;
  int next_handle_ = 3;
};

TEST_F(Game, ATriggerThatAMappingLacksIsAtRest) {
  GlfwWindow window(ctx.events);
  plugged[0] = {};
  window.pump(), ctx.tick();
  EXPECT_TRUE(ctx.input.pad_connected(0) && ctx.input.pad_axis(0, PadAxis::LeftTrigger) == 0);
}

TEST_F(Game, ACursorThatIsCapturedAgainOrPutBackHasItsTrueMotion) {
  GlfwWindow window(ctx.events);
  ASSERT_TRUE(shell(std::string("timeout 20 xdotool search --sync --onlyvisible --name '") +
                    TestWindow::title + "' windowfocus --sync"));
  const auto settle = [&] {
    ASSERT_TRUE(shell("xdotool key F9"));
    for (const Timer patience; !patience.has_elapsed(20s) && !ctx.input.released(Key::F9);)
      window.pump(), ctx.tick();
  };
  const auto move = [&](int units) {
    EXPECT_TRUE(shell("xdotool mousemove_relative " + std::to_string(units) + " 0"));
    for (const Timer patience; !patience.has_elapsed(20s);) {
      window.pump(), ctx.tick();
      if (ctx.input.mouse_motion().x != 0) break;
    }
    return ctx.input.mouse_motion().x;
  };
  settle();
  for (const int way : {100, 1}) {
    for (const int mode : {GLFW_CURSOR_NORMAL, GLFW_CURSOR_DISABLED})
      glfwSetInputMode(window.native, GLFW_CURSOR, mode);
    ctx.tick(), settle();
    EXPECT_EQ(move(way), way);
  }
  for (int i = 0; i < 3; ++i) {
    glfwSetCursorPos(window.native, 200, 150);
    EXPECT_EQ(move(5), 5);
  }
}

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(Context& ctx) {
  return std::make_unique<GlfwWindow>(ctx.events);
}

}  // namespace takt::test
