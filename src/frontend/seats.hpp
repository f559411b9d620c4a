#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "takt/actions/actions.hpp"

namespace takt::detail {

/// Which of the simulation's players each person at this machine is. The frontend numbers people,
/// and person 0 is whoever has this machine's bindings, settings and menus. Alone, person n is
/// player n. In a network game, the first people change places with this machine's players.
class Seats {
 public:
  /// The machine has `count` players, from `first` on. A spectator's has none.
  explicit Seats(std::size_t first = 0, std::size_t count = 1) : first_(first), count_(count) {
    for (std::size_t person = 0; person < count; ++person)
      std::swap(players_[person], players_[first + person]);
    for (std::uint8_t person = 0; person < max_players; ++person)
      people_[players_[person]] = person;
  }

  [[nodiscard]] std::uint8_t player_of(std::size_t person) const { return players_[person]; }
  [[nodiscard]] std::uint8_t person_of(std::size_t player) const { return people_[player]; }
  /// Whom `ctx.actions.player(index)` is in a frame. `ctx.actions` is always the person here.
  [[nodiscard]] std::size_t person_called(std::size_t index) const {
    return index == 0 ? 0 : people_[index];
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// One more than the last player of this machine.
  [[nodiscard]] std::size_t end() const { return first_ + count_; }
  /// A spectator's own devices have the place of player 0 in the frame.
  [[nodiscard]] bool is_here(std::size_t player) const {
    return people_[player] < count_ || people_[player] == 0;
  }

 private:
  std::size_t first_;
  std::size_t count_;
  std::array<std::uint8_t, max_players> players_{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<std::uint8_t, max_players> people_{};
};

}  // namespace takt::detail
