#pragma once

#include <array>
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
  if (!is_modifier(label) && !is_modifier(physical.key())) return;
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
    // How many physical buttons hold it down, and how many of those were announced.
    std::uint8_t down = 0;
    std::array<std::uint8_t, 2> announced{};
    Key label = Key::Unknown;  ///< Of a physical key's press.
  };

  /// `layers` is those of `GameFlags` and `RawFlags` that see a press. The button is up.
  TAKT_HOT void press(const Event& event, unsigned layers, Ticks now) {
    hash_ = 0;
    track_of(event.button).label = event.key;
    const unsigned clicks = event.clicks != 0 && event.clicks % 2 == 0 ? DoubleClicked & layers : 0;
    for_each_alias(event.button, event.key, [&](Button button) TAKT_HOT_LAMBDA {
      Track& track = track_of(button);
      if (track.down++ == 0) track.down_at = now;
      unsigned flags = flags_[button.index()] | Held | clicks;
      for (const std::size_t layer : {0U, 1U}) {
        if ((layers & layer_flags[layer]) == 0 || track.announced[layer]++ != 0) continue;
        track.presses[layer] =
            (flags & Pressed & layer_flags[layer]) != 0 ? track.presses[layer] + 1 : 1;
        track.pressed_at[layer] = now;
        flags |= (Pressed | Announced) & layer_flags[layer];
      }
      set_flags(button, flags);
    });
  }
  /// These two give the layers that saw the press.
  TAKT_HOT unsigned release(Button physical, bool cancelled) {
    const unsigned layers = announced_layers(physical);
    // The usual case is written out so that it compiles with a constant.
    layers == both_layers ? end_press(physical, both_layers, cancelled, 1)
                          : end_press(physical, layers, cancelled, 1);
    return layers;
  }
  unsigned repeat(Button physical);
  /// Ends the game's presses, and leaves the buttons down.
  void cancel_all();
  void clear_edges() {
    for (; edge_count_ > 0; --edge_count_) flags_[with_edges_[edge_count_ - 1].index()] &= levels;
  }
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
  static constexpr std::array<unsigned, 2> layer_flags{GameFlags, RawFlags};
  static constexpr std::uint16_t levels = Held | Announced;

  TAKT_HOT Track& track_of(Button button) {
    const std::uint16_t number = track_numbers_[button.index()];
    return number == 0 ? add_track(button) : tracks_[number - 1U];
  }
  void transfer_tracks(Archive& archive);
  TAKT_COLD Track& add_track(Button button);
  [[nodiscard]] unsigned announced_layers(Button physical) const {
    return (flags_[physical.index()] & Announced) / (Announced & GameFlags) * GameFlags;
  }
  /// `lifts` is 1 if the button goes up, and 0 if it stays down.
  TAKT_HOT void end_press(Button physical, unsigned layers, bool cancelled, std::uint8_t lifts) {
    hash_ = 0;
    for_each_alias(physical, track_of(physical).label, [&](Button button) TAKT_HOT_LAMBDA {
      Track& track = track_of(button);
      unsigned ended = 0;
      for (const std::size_t layer : {0U, 1U}) {
        if ((layers & layer_flags[layer]) != 0 && --track.announced[layer] == 0)
          ended |= layer_flags[layer];
      }
      track.down -= lifts;
      const unsigned over = (Announced & ended) | (track.down == 0 ? unsigned{Held} : 0);
      set_flags(button, (flags_[button.index()] & ~over) |
                            ((cancelled ? Released | Cancelled : Released) & ended));
    });
  }
  TAKT_HOT void set_flags(Button button, unsigned flags) {
    std::uint16_t& current = flags_[button.index()];
    with_edges_[edge_count_] = button;
    edge_count_ += (current & ~levels) == 0 && (flags & ~unsigned{levels}) != 0 ? 1U : 0U;
    current = static_cast<std::uint16_t>(flags);
  }

  std::array<std::uint16_t, Button::count> flags_{};
  // Tracks exist for the few buttons that a game uses, which keeps copies small. From 1.
  std::array<std::uint16_t, Button::count> track_numbers_{};
  std::vector<Track> tracks_;
  std::vector<Button> with_edges_;  // with room for one more than there are tracks
  std::size_t edge_count_ = 0;
  std::uint64_t hash_ = 0;  // 0 until it is asked for again
};

}  // namespace takt::detail
