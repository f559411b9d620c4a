#pragma once

#include <array>

#include "actions/action_view.hpp"
#include "frontend/menus.hpp"
#include "frontend/step_queue.hpp"
#include "input/input_number.hpp"

namespace takt::detail {

/// How an event goes on to steps.
enum class Delivery : std::uint8_t {
  Now,
  Later,  ///< It came in a pause or a block. Steps get releases, and later what is still held.
  Never,  ///< It was typed in private.
};

/// Puts edges into the steps' input, without what the menus keep, and remembers which inputs steps
/// take to be held.
class ActionRelay {
 public:
  using Change = ActionInput::Change;

  ActionRelay(const Catalog& catalog, const Menus& menus, const Seats& seats, StepQueue& steps)
      : catalog_(catalog), menus_(menus), seats_(seats), steps_(steps) {}

  void pass(std::size_t person, std::uint16_t input, Change change, std::span<const Hold> edge,
            Delivery delivery);
  void pass_injected(std::size_t person, const Hold& hold, Change change);

  /// Tells steps again what `frame` holds: all of it, or only what was kept from them.
  void retell(const ActionView& frame, bool all);
  /// Lets go of what `simulated` holds and `frame` does not. Follow it with `retell`.
  void start_from(const ActionView& simulated, const ActionView& frame);

  bool is_behind = false;  ///< Something was kept from steps.

 private:
  struct Told {
    std::uint8_t holders = 0;  ///< A bit for each person who holds it in steps.
    bool is_kept_back = false;
    bool is_private = false;
  };

  void send(std::size_t person, std::uint16_t input, Change change, std::span<const Hold> edge);

  const Catalog& catalog_;
  const Menus& menus_;
  const Seats& seats_;
  StepQueue& steps_;
  std::array<Told, Physical::count> told_{};
};

}  // namespace takt::detail
