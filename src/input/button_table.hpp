#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "takt/input/input.hpp"
#include "takt/time/ticks.hpp"

namespace takt {
class Archive;
}

namespace takt::detail {

/// The buttons that one physical button answers for: a key's position and label, each also without
/// its side, or a pad's button and that of any pad.
class Aliases {
 public:
  Aliases(Button physical, Key label) {
    add(physical);
    if (physical.device() == Device::Keyboard) {
      add(label);
      const auto place = physical.key();
      if (is_modifier(label)) add(either_side(label));
      if (is_modifier(place)) add(position(either_side(place)));
    } else if (physical.device() == Device::Pad) {
      add(static_cast<PadButton>(physical.index() % Button::per_pad));
    }
  }

  [[nodiscard]] const Button* begin() const { return buttons_.data(); }
  [[nodiscard]] const Button* end() const { return buttons_.data() + size_; }

 private:
  void add(Button button) { buttons_[size_++] = button; }

  std::array<Button, 4> buttons_;
  std::size_t size_ = 0;
};

/// Every button's state and edges in one view, for the game and raw.
class ButtonTable {
 public:
  static constexpr Ticks never{-1};

  /// Pairs are the game's, then raw.
  struct Track {
    Ticks down_at;
    std::array<Ticks, 2> pressed_at{never, never};
    std::array<int, 2> presses{};
    // How many physical buttons hold it down, and how many of those were announced.
    std::uint8_t down = 0;
    std::array<std::uint8_t, 2> announced{};
    Key label = Key::Unknown;  ///< Of a physical key's press.
  };

  /// `layers` is those of `GameFlags` and `RawFlags` that see a press. The button is up.
  void press(const Event& event, unsigned layers, Ticks now);
  /// These two give the layers that saw the press.
  unsigned release(Button physical, bool cancelled);
  unsigned repeat(Button physical);
  /// Ends the game's presses, and leaves the buttons down.
  void cancel_all();
  void clear_edges();
  void serialize(Archive& archive);

  [[nodiscard]] bool has(Button button, unsigned flags) const {
    return (flags_[button.index()] & flags) != 0;
  }
  [[nodiscard]] const std::uint16_t* flags() const { return flags_.data(); }
  /// Null if it was never down.
  [[nodiscard]] const Track* track(Button button) const {
    const std::uint16_t number = track_numbers_[button.index()];
    return number == 0 ? nullptr : &tracks_[number - 1];
  }

 private:
  Track& track_of(Button button);
  [[nodiscard]] unsigned announced_layers(Button physical) const;
  void end_press(Button physical, unsigned layers, bool cancelled);
  void set(Button button, unsigned flags);

  std::array<std::uint16_t, Button::count> flags_{};
  // Tracks exist for the few buttons that a game uses, which keeps copies small. From 1.
  std::array<std::uint16_t, Button::count> track_numbers_{};
  std::vector<Track> tracks_;
  std::vector<Button> with_edges_;
};

}  // namespace takt::detail
