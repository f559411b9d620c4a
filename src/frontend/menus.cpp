#include "frontend/menus.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

std::ptrdiff_t place_in(const std::vector<ContextId>& stack, ContextId context) {
  return std::find(stack.begin(), stack.end(), context) - stack.begin();
}

bool contains(const std::vector<ContextId>& stack, ContextId context) {
  return place_in(stack, context) < std::ssize(stack);
}

}  // namespace

Menus::Filter::Filter(const Menus& menus, std::size_t person, std::span<const Hold> edge)
    : menus_(menus), person_(person) {
  if (!menus.filters_) return;
  for (const Hold& hold : edge) {
    const ContextId context = menus.catalog_[hold.action].context;
    if (!menus.is_menu(person, context) || !menus.gates.passage(person, context).is_open())
      continue;
    most_modifiers_ = std::max(most_modifiers_, hold.modifiers);
    if (menus.gates.settings(context).consume != Consume::Nothing &&
        (!consumer_ || menus.is_above(person, context, *consumer_)))
      consumer_ = context;
  }
}

bool Menus::Filter::lets_through(const Hold& hold) const {
  const ContextId context = menus_.catalog_[hold.action].context;
  if (menus_.covered(person_)[context]) return false;
  if (consumer_ && menus_.is_above(person_, *consumer_, context)) return false;
  return hold.modifiers >= most_modifiers_;
}

void Menus::fit(std::size_t people) {
  gates.fit(catalog_.contexts().size(), people);
  people_.resize(gates.player_count());
}

void Menus::configure(ContextId context, const ActionContextSettings& settings) {
  gates.configure(context, settings);
  has_ui_ = has_ui_ || settings.ui;
  for (std::size_t person = 0; person < people_.size() && settings.ui; ++person)
    people_[person].menus[context] = gates.is_active(person, context);
}

void Menus::push(std::size_t person, ContextId context, bool is_menu) {
  gates.push(person, context);
  people_[person].menus[context] =
      is_ui(context) || (is_menu && !contains(people_[person].followed, context));
}

void Menus::pop(std::size_t person, ContextId context) {
  gates.pop(person, context);
  people_[person].menus[context] = false;
}

void Menus::set_blocks(int count) {
  blocks_ = count;
  gates.set_blocks(blocks_ + simulated_blocks_);
}

bool Menus::follow(const Gates& simulated, const Seats& seats) {
  bool has_changed = simulated_blocks_ != simulated.blocks();
  simulated_blocks_ = simulated.blocks();
  if (has_changed) set_blocks(blocks_);
  for (std::size_t person = 0; person < people_.size(); ++person) {
    const Gates::Player& player = simulated.player(seats.player_of(person));
    gates.set_mirrored(person, player.is_mirrored);
    if (player.stack == people_[person].followed) continue;
    follow_stack(person, player.stack);
    has_changed = true;
  }
  return has_changed;
}

// A recording of another build may have pushed what is a UI context here. That opens no menu.
void Menus::follow_stack(std::size_t person, const std::vector<ContextId>& stack) {
  std::vector<ContextId>& before = people_[person].followed;
  for (const ContextId context : before) {
    if (!contains(stack, context) && !is_ui(context)) pop(person, context);
  }
  for (auto next = stack.begin(); next != stack.end(); ++next) {
    const auto was_above = [&](ContextId below) {
      return place_in(before, below) > place_in(before, *next);
    };
    const bool was_pushed =
        !contains(before, *next) || std::any_of(stack.begin(), next, [&](ContextId below) {
          return was_above(below) &&
                 gates.settings(below).priority == gates.settings(*next).priority;
        });
    if (was_pushed && !is_ui(*next)) push(person, *next, false);
  }
  before = stack;
}

bool Menus::is_popped_here(std::size_t person, ContextId context) const {
  return contains(people_[person].followed, context) && !gates.is_active(person, context);
}

bool Menus::is_above(std::size_t person, ContextId menu, ContextId context) const {
  const std::uint16_t level = gates.passage(person, context).level;
  if (level != 0) return gates.passage(person, menu).level > level;
  return gates.settings(menu).priority >= gates.settings(context).priority;
}

bool Menus::derive() {
  const bool filtered_before = std::exchange(filters_, blocks_ > 0);
  for (std::size_t index = 0; index < people_.size(); ++index) {
    Person& person = people_[index];
    std::optional<ContextId> top;  // of the menus that consume everything
    for (const ContextId context : gates.player(index).stack) {
      if (person.menus[context] && gates.settings(context).consume == Consume::Everything)
        top = context;
    }
    person.takes_all_input = top.has_value();
    filters_ = filters_ || person.menus.any();
    for (ContextId context = 0; context < catalog_.contexts().size(); ++context) {
      const bool is_popped = is_popped_here(index, context);
      filters_ = filters_ || is_popped;
      person.covered[context] = blocks_ > 0 || is_ui(context) || person.menus[context] ||
                                is_popped || (top && is_above(index, *top, context));
    }
  }
  return filters_ || filtered_before;
}

}  // namespace takt::detail
