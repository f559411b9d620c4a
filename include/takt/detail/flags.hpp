#pragma once

// What the inline queries `pressed`, `held` and `released` read.

#include <array>
#include <cstdint>
#include <vector>

#include "takt/detail/forward.hpp"
#include "takt/input/event.hpp"

namespace takt::detail {

/// A button's state: the low byte as the game sees it, the high byte raw.
enum ButtonFlag : std::uint16_t {
  Held = 0x0101,
  Pressed = 0x0202,
  Released = 0x0404,
  Cancelled = 0x0808,
  Repeated = 0x1010,
  Announced = 0x2020,  // held, by a press that was shown
  DoubleClicked = 0x4040,
  GameFlags = 0x00ff,
  RawFlags = 0xff00,
};

struct ButtonFlags {
  [[nodiscard]] std::uint16_t slot_of(Button button) const {
    return button.index() < slots.size() ? slots[button.index()] : std::uint16_t{0};
  }
  [[nodiscard]] unsigned of(Button button) const { return by_slot[slot_of(button)]; }

  /// By index, as far as the last that has been down. 0 for a button that never was.
  std::vector<std::uint16_t> slots;
  std::vector<std::uint16_t> by_slot{0};
};

/// The step or frame that an `InputReader` describes.
struct ShownInput {
  const InputView* view = nullptr;
  const ButtonFlags* flags = nullptr;
  const std::vector<Event>* events = nullptr;
  const std::uint64_t* serial = nullptr;  ///< Changes whenever the events do.
  bool is_step = false;
};

/// The bits of one action's word of flags.
struct ActionFlag {
  static constexpr std::uint16_t Held = 1;
  static constexpr std::uint16_t Pressed = 2;
  static constexpr std::uint16_t Released = 4;
  static constexpr std::uint16_t Cancelled = 8;
  static constexpr std::uint16_t Engaged = 0x10;    // its input is down
  static constexpr std::uint16_t Armed = 0x20;      // by a press that can fire the trigger
  static constexpr std::uint16_t Announced = 0x40;  // it was pressed, and owes an end
  static constexpr std::uint16_t Buffered = 0x80;
  // The next step or frame has more to do for it than to clear its edges.
  static constexpr std::uint16_t Watched = 0x100;
};

}  // namespace takt::detail
