#include "frontend/pointers.hpp"

#include <algorithm>

namespace takt::detail {

Pointers::Track& Pointers::track(std::size_t person, Action action) {
  if (action.id >= tracks_.size()) tracks_.resize(action.id + 1U);
  return tracks_[action.id][person];
}

void Pointers::show(std::size_t person, Action action, Vec2 place) {
  for (ActionView* view : {&frame_, &aside_})
    view->players[person].triggers.states[action.id].value = place + Vec2{};  // never -0
}

void Pointers::follow_mouse(const BindingTable& bindings, Vec2 position) {
  const bool has_moved = std::exchange(mouse_, position) != position;
  const auto along = [](float origin, float mouse, float scale) {
    return std::clamp(origin + mouse * scale, -1e30F, 1e30F);
  };
  for (std::size_t person = 0; person < frame_.players.size(); ++person) {
    if (!bindings.owns(person, Device::Mouse, 0)) continue;
    const auto [origin, scale] = views[person];
    for (const Action action : catalog_.pointers()) {
      Track& own = track(person, action);
      own.is_placed = own.is_placed && !has_moved;
      if (own.is_placed) continue;
      show(person, action,
           {along(origin.x, position.x, scale.x), along(origin.y, position.y, scale.y)});
    }
  }
}

void Pointers::place(std::size_t person, Action action, Vec2 place) {
  track(person, action).is_placed = true;
  show(person, action, place);
}

void Pointers::note_told(std::size_t person, Action action, Vec2 place) {
  track(person, action).told = place;
}

void Pointers::tell(const Menus& menus, const Seats& seats, StepInput& input) {
  for (std::size_t person = 0; person < frame_.players.size(); ++person) {
    for (const Action action : catalog_.pointers()) {
      const Vec2 place = frame_.players[person].triggers.states[action.id].value;
      if (!menus.covered(person)[catalog_[action].context] &&
          std::exchange(track(person, action).told, place) != place)
        input.add(command::Point{seats.player_of(person), catalog_[action].key, place});
    }
  }
}

}  // namespace takt::detail
