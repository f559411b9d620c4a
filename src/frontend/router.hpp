#pragma once

#include <span>
#include <vector>

#include "actions/hold.hpp"
#include "frontend/binding_table.hpp"
#include "input/input_number.hpp"
#include "input/input_view.hpp"

namespace takt::detail {

/// One chord of one binding in force, as one physical input reaches it.
struct Route {
  /// What it gives its action: for a key, all of it; for an analog input, the direction.
  Hold hold;
  Chord chord;
  std::uint8_t player = 0;
  bool is_any_order = false;  ///< Its modifiers may go down after it.
  bool is_owned = false;      ///< The player has the input's device.

  // Of an analog input, at the last change that steps could not do without.
  bool was_past_threshold = false;
  Vec2 last_kept = {};
};

/// Finds the bindings that a physical input is the last part of. It knows nothing of contexts.
class Router {
 public:
  Router(const Catalog& catalog, const BindingTable& bindings)
      : catalog_(catalog), bindings_(bindings) {}

  /// The bindings, the players or their devices have changed.
  void forget() { is_stale_ = true; }
  /// By player. Valid until the next call.
  std::span<Route> routes_of(const Physical& physical) {
    if (is_stale_) build();
    Gathered& known = gathered_[physical.number()];
    if (!known.is_known || known.label != physical.label) gather(physical, known);
    return known.routes;
  }
  /// Whether a modifier that goes down or up can change what an input that is held does.
  [[nodiscard]] bool has_following_chords() const { return has_following_chords_; }
  /// Whether all that must be down before `physical` is.
  [[nodiscard]] bool has_modifiers(const Route& route, const Physical& physical,
                                   const InputView& keys) const;

 private:
  /// The routes of one physical input, once it has been used.
  struct Gathered {
    std::vector<Route> routes;
    Key label = Key::Unknown;
    bool is_known = false;
  };

  void build();
  void gather(const Physical& physical, Gathered& known);

  const Catalog& catalog_;
  const BindingTable& bindings_;
  bool is_stale_ = true;
  bool has_following_chords_ = false;
  std::vector<Route> all_;          // by the button or channel that they are bound to
  std::vector<Gathered> gathered_;  // by `Physical::number`
};

}  // namespace takt::detail
