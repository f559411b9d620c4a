#pragma once

#include <takt/takt.hpp>

#include "canvas.hpp"

namespace takt::demo {

/// The demo's on-screen pad: a stick in the left half of the window, a button in the right half,
/// and the menu's in the top right corner. The pad's bindings do the rest.
class TouchControls {
 public:
  explicit TouchControls(Context& ctx) : ctx_(ctx) {}

  /// Once a frame. `button` is what the right half presses.
  void lay_out(Vec2 window_size, PadButton button);
  /// Only while the player is using them.
  void draw(cli::Canvas& canvas) const;

 private:
  Context& ctx_;
  Vec2 window_size_;
  PadButton button_ = PadButton::South;
};

}  // namespace takt::demo
