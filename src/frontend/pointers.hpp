#pragma once

#include <array>
#include <vector>

#include "actions/action_view.hpp"
#include "frontend/binding_table.hpp"
#include "frontend/menus.hpp"

namespace takt::detail {

/// Keeps the pointer actions at each person's mouse. A step hears only where one has ended up.
class Pointers {
 public:
  /// The frame's view, and that of the UI actions in steps. Both must outlive it.
  Pointers(const Catalog& catalog, ActionView& frame, ActionView& aside)
      : catalog_(catalog), frame_(frame), aside_(aside) {}

  void follow_mouse(const BindingTable& bindings, Vec2 position);
  /// It stays there until the mouse moves.
  void place(std::size_t person, Action action, Vec2 place);
  /// Steps have that place already.
  void note_told(std::size_t person, Action action, Vec2 place);
  /// Adds those that have moved, unless a menu hides that.
  void tell(const Menus& menus, const Seats& seats, StepInput& input);

  std::array<PointerView, max_players> views{};  ///< By person.

 private:
  struct Track {
    Vec2 told;
    bool is_placed = false;  // by hand, since the mouse last moved
  };

  Track& track(std::size_t person, Action action);
  void show(std::size_t person, Action action, Vec2 place);

  const Catalog& catalog_;
  ActionView& frame_;
  ActionView& aside_;
  std::vector<std::array<Track, max_players>> tracks_;  // by action
  Vec2 mouse_;
};

}  // namespace takt::detail
