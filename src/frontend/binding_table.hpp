#pragma once

#include <optional>
#include <span>
#include <vector>

#include "actions/catalog.hpp"

namespace takt::detail {

/// The game's bindings, and each player's overrides and devices.
class BindingTable {
 public:
  using Bindings = std::optional<std::vector<Binding>>;
  /// Of one action.
  struct Choice {
    Bindings defaults;  ///< Without them, a player has the first player's.
    Bindings overrides;
  };
  struct Player {
    std::vector<Choice> actions;
    std::optional<Devices> devices = std::nullopt;
    double default_timing_scale = 1;
  };

  /// Grows to at least so many of each.
  void fit(std::size_t actions, std::size_t player_count);
  /// The pad is taken from whoever had it.
  void assign(std::size_t player, Devices devices);

  // These also take a player who is not in the table.
  [[nodiscard]] const Choice& choice(std::size_t player, Action action) const;
  [[nodiscard]] std::span<const Binding> defaults(std::size_t player, Action action) const;
  [[nodiscard]] std::span<const Binding> in_force(std::size_t player, Action action) const;
  [[nodiscard]] std::optional<Devices> devices(std::size_t player) const {
    return player < players.size() ? players[player].devices : std::nullopt;
  }
  [[nodiscard]] bool is_elsewhere(std::size_t player) const {
    return people_here != 0 && player >= people_here;
  }
  [[nodiscard]] bool owns(std::size_t player, Device device, int pad) const;

  std::vector<Player> players{{std::vector<Choice>(1)}};
  /// In a network game, how many play at this machine; else 0. The others keep their devices for
  /// later.
  std::size_t people_here = 0;
};

/// A pad or a joystick, for a player who has nothing else.
[[nodiscard]] inline std::optional<Device> sole_device_of(const Devices& devices) {
  if (devices.keyboard || devices.pad.has_value() == devices.joystick.has_value())
    return std::nullopt;
  return devices.pad ? Device::Pad : Device::Joystick;
}

/// Why the action cannot have `binding`, or nothing.
[[nodiscard]] Refusal misfit(const ActionDefinition& action, const Binding& binding);
/// The same for a whole list, whose bindings may also be ones that no text could give.
[[nodiscard]] Refusal misfit(const ActionDefinition& action, std::span<const Binding> bindings);

}  // namespace takt::detail
