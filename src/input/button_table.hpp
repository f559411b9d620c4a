#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "takt/input/input.hpp"
#include "takt/time/ticks.hpp"
#include "time/hot.hpp"

namespace takt {
class Archive;
}

namespace takt::detail {

/// Visits the buttons that one physical button answers for: a key's position and label, each also
/// without its side, or a pad's button and that of any pad.
template <class Visit>
TAKT_HOT void for_each_alias(Button physical, Key label, Visit visit) {
  const Device device = physical.device();
  std::array<Button, 2> sideless;
  visit(physical);
  if (device == Device::Mouse) return;
  visit(Button::from_index(device == Device::Pad
                               ? Button::first_pad + physical.index() % Button::per_pad
                               : static_cast<unsigned>(label)));
  if (!is_modifier(label) && !is_modifier(physical.key())) [[likely]]
    return;
  if (is_modifier(label)) sideless[0] = either_side(label);
  if (is_modifier(physical.key())) sideless[1] = position(either_side(physical.key()));
  for (const Button button : sideless) {
    if (button != Button()) visit(button);
  }
}

/// Every button's state and edges in one view, for the game and raw.
class ButtonTable {
 public:
  static constexpr Ticks never{-1};
  static constexpr unsigned both_layers = GameFlags | RawFlags;

  /// Pairs are the game's, then raw.
  struct Track {
    Ticks down_at;
    std::array<Ticks, 2> pressed_at{never, never};
    std::array<int, 2> presses{};  ///< In the view, if it has the flag `Pressed`.
    /// How many physical buttons hold it. From the lowest byte: those announced to the game, those
    /// announced raw, and all.
    std::uint32_t holders = 0;
    Key label = Key::Unknown;  ///< Of a physical key's press.
  };

  /// `layers` is those of `GameFlags` and `RawFlags` that see a press. The button is up.
  TAKT_HOT void press(Button physical, Key label, int clicks, unsigned layers, Ticks now) {
    hash_ = 0;
    track_of(physical).label = label;
    const unsigned extra = clicks != 0 && clicks % 2 == 0 ? DoubleClicked & layers : 0;
    for_each_alias(physical, label, [&](Button button) TAKT_HOT_LAMBDA {
      const unsigned before = flags_[button.index()];
      // The usual case is written out so that it compiles with a constant.
      if (before == 0) [[likely]]
        return add_holder(button, extra, layers, now);
      add_holder(button, before | extra, layers, now);
    });
  }
  /// For these two, `layers` is what `announced_layers` gives.
  TAKT_HOT void release(Button physical, unsigned layers, bool cancelled) {
    end_press(physical, one_down + announced_to(layers), cancelled);
  }
  void repeat(Button physical, unsigned layers);
  /// Ends the game's presses, and leaves the buttons down.
  void cancel_all();
  void clear_edges() {
    for (; changed_blocks_ != 0; changed_blocks_ &= changed_blocks_ - 1) {
      std::uint16_t* first =
          &flags_[block * static_cast<unsigned>(std::countr_zero(changed_blocks_))];
      for (unsigned i = 0; i < block; ++i) first[i] &= levels;
    }
  }
  void serialize(Archive& archive);

  [[nodiscard]] bool has(Button button, unsigned flags) const {
    return (flags_[button.index()] & flags) != 0;
  }
  /// Those that saw its press.
  [[nodiscard]] unsigned announced_layers(Button physical) const {
    return (flags_[physical.index()] & Announced) / (Announced & GameFlags) * GameFlags;
  }
  [[nodiscard]] const std::uint16_t* flags() const { return flags_.data(); }
  /// Null if it was never down.
  [[nodiscard]] const Track* track(Button button) const {
    const std::uint16_t number = track_numbers_[button.index()];
    return number == 0 ? nullptr : &tracks_[number - 1];
  }

 private:
  static constexpr std::array<unsigned, 2> layer_flags{GameFlags, RawFlags};
  static constexpr std::uint16_t levels = Held | Announced;
  static constexpr std::uint32_t one_down = 0x10000;
  static constexpr unsigned block = 32;  // buttons whose edges are cleared together
  static_assert(Button::count % block == 0 && Button::count / block <= 32);

  static std::uint32_t announced_to(unsigned layers) { return layers & 0x0101; }
  static unsigned levels_of(std::uint32_t holders) {
    if (holders == 0) [[likely]]
      return 0;
    return Held | ((holders & GameFlags) != 0 ? Announced & GameFlags : 0) |
           ((holders & RawFlags) != 0 ? Announced & RawFlags : 0);
  }

  TAKT_HOT Track& track_of(Button button) {
    const std::uint16_t number = track_numbers_[button.index()];
    return number == 0 ? add_track(button) : tracks_[number - 1U];
  }
  void transfer_tracks(Archive& archive);
  TAKT_RARE Track& add_track(Button button);
  TAKT_HOT void add_holder(Button button, unsigned flags, unsigned layers, Ticks now) {
    Track& track = track_of(button);
    track.holders += one_down + announced_to(layers);
    if ((flags & Held) == 0) track.down_at = now;
    for (const std::size_t layer : {0U, 1U}) {
      const unsigned own = layer_flags[layer];
      if ((layers & own) == 0 || (flags & Announced & own) != 0) continue;
      track.presses[layer] = (flags & Pressed & own) != 0 ? track.presses[layer] + 1 : 1;
      track.pressed_at[layer] = now;
      flags |= (Pressed | Announced) & own;
    }
    set_flags(button, flags | Held);
  }
  /// Takes `holders` from each of its aliases.
  TAKT_HOT void end_press(Button physical, std::uint32_t holders, bool cancelled) {
    hash_ = 0;
    const unsigned edges = (cancelled ? Released | Cancelled : Released) & GameFlags;
    for_each_alias(physical, track_of(physical).label, [&](Button button) TAKT_HOT_LAMBDA {
      const unsigned before = flags_[button.index()];
      const unsigned after = levels_of(track_of(button).holders -= holders);
      const unsigned ended = (before & ~after & Announced) / (Announced & GameFlags);
      set_flags(button, (before & ~unsigned{levels}) | after | ended * edges);
    });
  }
  TAKT_HOT void set_flags(Button button, unsigned flags) {
    flags_[button.index()] = static_cast<std::uint16_t>(flags);
    changed_blocks_ |= 1U << button.index() / block;
  }

  std::array<std::uint16_t, Button::count> flags_{};
  // Tracks exist for the few buttons that a game uses, which keeps copies small. From 1.
  std::array<std::uint16_t, Button::count> track_numbers_{};
  std::vector<Track> tracks_;
  std::uint32_t changed_blocks_ = 0;  // a bit for each
  std::uint64_t hash_ = 0;            // 0 until it is asked for again
};

}  // namespace takt::detail
