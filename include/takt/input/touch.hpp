#pragma once

#include <cstdint>

#include "takt/input/button.hpp"
#include "takt/input/vec.hpp"

namespace takt {

/// A finger that is on the screen, or has left it in this step or frame. Places are in the window's
/// units, with y down.
struct Finger {
  int id = 0;  ///< The lowest that was free, from 0. It stays the same until the finger lifts.
  Vec2 position;
  Vec2 start;
  Vec2 motion;  ///< In this step or frame, as the next three are.
  bool pressed = false;
  bool released = false;
  bool cancelled = false;  ///< It did not lift: the system or a loss of focus took it.
};

/// The pad that touch regions work. Adapters give this number out last.
inline constexpr int touch_pad = max_pads - 1;

/// A part of the window that is a pad's button or stick. A finger that lands in it works that until
/// it lifts, and is no `Finger` and no gesture.
struct TouchRegion {
  enum class Stick : std::uint8_t { None, Left, Right };

  Vec2 corner;
  Vec2 size;
  PadButton button = PadButton::South;  ///< Unless it is a stick.
  Stick stick = Stick::None;
  /// How far the finger goes for a full tilt. The stick's middle is where it has landed.
  float reach = 60;
};

}  // namespace takt
