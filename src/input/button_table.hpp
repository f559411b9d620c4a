#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "takt/detail/ticks.hpp"
#include "takt/input/input.hpp"

namespace takt::detail {

/// Visits the buttons that one physical button answers for: a key's position and label, each also
/// without its side, or a pad's button and that of any pad.
template <class Visit>
void for_each_alias(Button physical, Key label, Visit visit) {
  const auto sideless = [](Key key) { return is_modifier(key) ? either_side(key) : Key::Unknown; };
  std::array<Button, 4> aliases{physical};
  if (physical.unit() >= 0) aliases[1] = physical.on_unit(-1);
  if (physical.device() == Device::Keyboard) aliases = {physical, label, sideless(label)};
  if (is_modifier(physical.key())) aliases[3] = position(either_side(physical.key()));
  for (const Button alias : aliases) {
    if (alias != Button()) visit(alias);
  }
}

/// Every button's state and edges in one view, for the game and raw.
///
/// The few buttons that a game uses have a slot, which keeps copies small. A key's label shares
/// that of its position for as long as the two have only ever gone down together.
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
    bool is_alone = false;     ///< Its physical button is known to have no alias in another slot.
  };

  /// `layers` is those of `GameFlags` and `RawFlags` that see a press. The button is up.
  void press(Button physical, Key label, int clicks, unsigned layers, const Ticks& now) {
    const Track* const own = track(physical);
    if (!own || own->label != label) [[unlikely]]
      give_slots(physical, label);
    hash_ = 0;
    const unsigned extra = clicks != 0 && clicks % 2 == 0 ? DoubleClicked & layers : 0;
    change(physical, [&](Track& each, unsigned before) {
      return add_holder(each, before | extra, layers, now);
    });
  }
  /// For these two, it is down and `layers` is what `announced_layers` gives.
  void release(Button physical, unsigned layers, bool cancelled) {
    end_press(physical, one_down + announced_to(layers), cancelled);
  }
  void repeat(Button physical, unsigned layers);
  /// Ends the game's presses, and leaves the buttons down.
  void cancel_all();
  void clear_edges() {
    if (!std::exchange(has_edges_, false)) return;
    for (std::uint16_t& flags : flags_.by_slot) flags &= levels;
  }
  void serialize(Archive& archive);

  [[nodiscard]] bool has(Button button, unsigned flags) const {
    return (flags_.of(button) & flags) != 0;
  }
  /// Those that saw its press.
  [[nodiscard]] unsigned announced_layers(Button physical) const {
    return (flags_.of(physical) & Announced) / (Announced & GameFlags) * GameFlags;
  }
  [[nodiscard]] const ButtonFlags& flags() const { return flags_; }
  /// Those that have been down, by index.
  [[nodiscard]] const std::vector<Button>& used() const { return used_; }
  /// Null if it was never down.
  [[nodiscard]] const Track* track(Button button) const {
    const std::size_t slot = flags_.slot_of(button);
    return slot == 0 ? nullptr : &tracks_[slot - 1];
  }

 private:
  static constexpr std::array<unsigned, 2> layer_flags{GameFlags, RawFlags};
  static constexpr std::uint16_t levels = Held | Announced;
  static constexpr std::uint32_t one_down = 0x10000;

  // The two lowest bytes of `holders` lie where those of the flags do.
  static_assert(GameFlags == 0x00ff && RawFlags == 0xff00);
  static std::uint32_t announced_to(unsigned layers) { return layers & 0x0101; }
  static unsigned levels_of(std::uint32_t holders) {
    if (holders == 0) [[likely]]
      return 0;
    return Held | ((holders & GameFlags) != 0 ? Announced & GameFlags : 0) |
           ((holders & RawFlags) != 0 ? Announced & RawFlags : 0);
  }
  /// Gives the new flags.
  static unsigned add_holder(Track& track, unsigned flags, unsigned layers, const Ticks& now) {
    track.holders += one_down + announced_to(layers);
    if ((flags & Held) == 0) track.down_at = now;
    for (const std::size_t layer : {0U, 1U}) {
      const unsigned own = layer_flags[layer];
      if ((layers & own) == 0 || (flags & Announced & own) != 0) continue;
      track.presses[layer] = (flags & Pressed & own) != 0 ? track.presses[layer] + 1 : 1;
      track.pressed_at[layer] = now;
      flags |= (Pressed | Announced) & own;
    }
    return flags | Held;
  }
  /// Takes `holders` from each of its aliases.
  void end_press(Button physical, std::uint32_t holders, bool cancelled) {
    hash_ = 0;
    const unsigned edges = (cancelled ? Released | Cancelled : Released) & GameFlags;
    change(physical, [&](Track& each, unsigned before) {
      const unsigned after = levels_of(each.holders -= holders);
      const unsigned ended = (before & ~after & Announced) / (Announced & GameFlags);
      return (before & ~unsigned{levels}) | after | ended * edges;
    });
  }
  /// Sets the flags in each slot of its aliases to `flags_for(track, flags)`.
  template <class FlagsFor>
  void change(Button physical, FlagsFor flags_for) {
    const auto change_slot = [&](std::size_t slot) {
      std::uint16_t& flags = flags_.by_slot[slot];
      flags = static_cast<std::uint16_t>(flags_for(tracks_[slot - 1], flags));
    };
    const std::size_t own = flags_.slots[physical.index()];
    const Track& track = tracks_[own - 1];
    const bool is_alone = track.is_alone;
    change_slot(own);
    if (!is_alone) [[unlikely]] {
      for_each_alias(physical, track.label, [&](Button alias) {
        if (flags_.slots[alias.index()] != own) change_slot(flags_.slots[alias.index()]);
      });
    }
    has_edges_ = true;
  }
  /// To all the aliases that it has with this label.
  void give_slots(Button physical, Key label);
  void set_slot(Button button, std::size_t slot);
  Track& add_slot(Button button);
  void stop_sharing(Button label);
  void transfer_tracks(Archive& archive);

  ButtonFlags flags_;
  std::vector<Track> tracks_;  // by slot, from 1
  std::vector<Button> used_;   // those that have a slot, by index
  bool has_edges_ = false;
  std::uint64_t hash_ = 0;  // 0 until it is asked for again
};

}  // namespace takt::detail
