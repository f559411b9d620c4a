#pragma once

#include <cstddef>
#include <cstdint>

namespace takt::detail {

/// Which of the simulation's players each person at this machine is. The frontend numbers people,
/// and person 0 is whoever has this machine's bindings, settings and menus. Alone, person n is
/// player n. In a network game, person 0 is the local player, and changes places with player 0.
struct Seats {
  [[nodiscard]] std::uint8_t player_of(std::size_t person) const {
    return static_cast<std::uint8_t>(person == 0 ? local : person == local ? 0 : person);
  }
  [[nodiscard]] std::uint8_t person_of(std::size_t player) const { return player_of(player); }
  /// Whom `ctx.actions.player(index)` is in a frame. `ctx.actions` is always the person here.
  [[nodiscard]] std::size_t person_called(std::size_t index) const {
    return index == local ? 0 : index;
  }

  std::size_t local = 0;
};

}  // namespace takt::detail
