#pragma once

#include <bitset>
#include <vector>

#include "actions/hold.hpp"
#include "frontend/seats.hpp"

namespace takt::detail {

/// This machine's own contexts and blocks, and what they keep from the simulation.
///
/// A *menu* here is a UI context, or any context that was pushed between the steps of a replay or a
/// network game. `gates` has the menus and also the simulation's contexts, in one stack a person.
class Menus {
 public:
  using Contexts = std::bitset<max_action_contexts>;

  /// The part of one edge that the menus keep.
  class Filter {
   public:
    Filter(const Menus& menus, std::size_t person, std::span<const Hold> edge);
    [[nodiscard]] bool lets_through(const Hold& hold) const;

   private:
    const Menus& menus_;
    std::size_t person_;
    std::optional<ContextId> consumer_;  // the highest menu that binds the input, and consumes it
    std::uint8_t most_modifiers_ = 0;    // of the menus' chords
  };

  explicit Menus(const Catalog& catalog) : catalog_(catalog) {}

  // After each of these, call `derive`.
  void fit(std::size_t people);
  void configure(ContextId context, const ActionContextSettings& settings);
  /// Without `is_menu`, the simulation has the context, or will have it.
  void push(std::size_t person, ContextId context, bool is_menu);
  void pop(std::size_t person, ContextId context);
  void set_blocks(int count);
  /// Takes over what has changed in the simulation's gates since the last call. False if nothing
  /// has.
  bool follow(const Gates& simulated, const Seats& seats);

  /// Works out what is covered. Gives whether the menus keep anything from steps, or did before.
  bool derive();

  [[nodiscard]] int blocks() const { return blocks_; }
  [[nodiscard]] bool is_ui(ContextId context) const { return gates.settings(context).ui; }
  [[nodiscard]] bool has_ui() const { return has_ui_; }
  [[nodiscard]] bool is_menu(std::size_t person, ContextId context) const {
    return person < people_.size() && people_[person].menus[context];
  }
  /// The simulation has the context, and it was popped on this machine alone.
  [[nodiscard]] bool is_popped_here(std::size_t person, ContextId context) const;
  /// The contexts whose actions get nothing from the person's devices.
  [[nodiscard]] const Contexts& covered(std::size_t person) const {
    return people_[person].covered;
  }
  /// A menu that consumes everything is open, so keys may be text that is meant for it.
  [[nodiscard]] bool takes_all_input(std::size_t person) const {
    return people_[person].takes_all_input;
  }

  Gates gates;

 private:
  struct Person {
    Contexts menus;
    std::vector<ContextId> followed{0};  // the simulation's stack, as last seen
    Contexts covered;
    bool takes_all_input = false;
  };

  void follow_stack(std::size_t person, const std::vector<ContextId>& stack);
  /// `menu` is active. A context that is not would be under it, once pushed, unless it ranks
  /// higher.
  [[nodiscard]] bool is_above(std::size_t person, ContextId menu, ContextId context) const;

  const Catalog& catalog_;
  std::vector<Person> people_{1};
  int blocks_ = 0;
  int simulated_blocks_ = 0;
  bool has_ui_ = false;
  bool filters_ = false;
};

}  // namespace takt::detail
