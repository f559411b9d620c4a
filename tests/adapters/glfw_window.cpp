// GLFW has no virtual joysticks, so this program supplies the two GLFW functions that read pads.
// Keys and the mouse are real.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <takt/adapters/glfw.hpp>

#include "adapters/test_window.hpp"

namespace {

std::map<int, GLFWgamepadstate> plugged;

}  // namespace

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
    adapter_.emplace(events, glfwCreateWindow(400, 300, title, nullptr, nullptr));
  }
  ~GlfwWindow() override {
    adapter_.reset();
    plugged.clear();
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
  void unplug_pad(int handle) override { plugged.erase(handle); }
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

 private:
  std::optional<glfw::Adapter> adapter_;
  int next_handle_ = 3;
};

}  // namespace

std::unique_ptr<TestWindow> TestWindow::open(EventQueue& events) {
  return std::make_unique<GlfwWindow>(events);
}

}  // namespace takt::test
