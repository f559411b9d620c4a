#pragma once

// The adapter for GLFW 3.3 and later. Link `takt::glfw`.
//
//   Keys:  labels, positions, repeat and text. GLFW has no compositions. A change of layout is
//          noticed at the next key press.
//   Mouse: eight buttons, and fractional position, motion and wheel.
//   Pads:  those that GLFW has a mapping for. They are polled, so a tap between two polls is lost.
//          The rest are joysticks. GLFW has no paddles, rumble, gyros or touch, and no media keys
//          or Japanese ones.
//   Times: none but that of the poll.
//
//   takt::glfw::Adapter adapter{ctx.events, window};
//   adapter.poll();  // in place of glfwPollEvents()

#include <memory>

#include "takt/input/event_queue.hpp"

struct GLFWwindow;

namespace takt::glfw {

/// Sets the window's callbacks, and calls those that were there. It leaves the user pointer alone.
class Adapter {
 public:
  /// `events` and `window` must outlive it. One window has one adapter.
  Adapter(EventQueue& events, GLFWwindow* window);
  Adapter(const Adapter&) = delete;
  Adapter& operator=(const Adapter&) = delete;
  ~Adapter();

  /// Calls `glfwPollEvents`, then `poll_pads`.
  void poll();
  void poll_pads();
  /// `glfwSetCursorPos`, which is then not taken for motion. For a disabled cursor, GLFW's own does
  /// too.
  void set_cursor_position(double x, double y);
  /// GLFW's id of a pad, such as `actions.pad()`.
  [[nodiscard]] std::optional<int> pad(std::optional<int> number) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace takt::glfw
