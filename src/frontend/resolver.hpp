#pragma once

#include <array>
#include <vector>

#include "frontend/action_relay.hpp"
#include "frontend/router.hpp"
#include "frontend/step_aside.hpp"

namespace takt::detail {

/// Turns the devices' events into edges, by the bindings. That happens here alone, once for each
/// event: the frame view and the steps both get the result.
class Resolver {
 public:
  using Change = ActionInput::Change;

  /// What it reads and feeds, all of which outlive it.
  struct Parts {
    Rules rules;
    const BindingTable& bindings;
    const Menus& menus;
    const InputView& keys;
    ActionView& frame;
    ActionRelay& steps;
    StepAside& aside;
  };

  explicit Resolver(const Parts& parts)
      : parts_(parts), router_(parts.rules.catalog, parts.bindings) {}

  /// `event` is as it was queued, and the keys' view has just applied it.
  void apply(const Event& event, Delivery delivery);
  /// The bindings or the players' devices have changed. What is held goes by the new ones at once.
  void follow_bindings();
  /// The same for dead zones and thresholds.
  void follow_settings();

  /// Steps may stall, and then get a press and its release together, so a tap is timed here.
  bool times_taps = false;
  /// Sticks' values are rounded to 1/32768, which keeps a step's input small.
  bool rounds_values = true;

 private:
  /// How the edges of the event that is being applied go on.
  struct Cause {
    Change change = Change::Plain;
    Delivery delivery = Delivery::Now;
    bool was_blocked = false;  ///< When it was queued.
  };

  /// Sets `edge_` for each person who has a route from `physical`, and calls `finish(person)`.
  /// `value_of(route, was_held)` gives a route's value.
  template <class ValueOf, class Finish>
  void for_each_edge(const Physical& physical, ValueOf value_of, Finish finish);
  void press(const Physical& physical, const Cause& cause);
  void release(const Physical& physical, const Cause& cause);
  void move(const Physical& physical, const Cause& cause);
  void add_motion(Channel channel, Vec2 motion, const Cause& cause);
  void turn_wheel(Vec2 notches, const Cause& cause);

  /// Of a stick or trigger that is bound to a button: 0 or 1.
  Vec2 button_value(const Route& route, Vec2 before, Vec2 now, bool was_held, Change change);
  /// Whether steps cannot do without this value of an axis or stick: it crosses the threshold, or
  /// turns far enough to count for a reversal or a sequence.
  bool must_keep(Route& route, Vec2 value) const;
  [[nodiscard]] bool is_too_slow_for_a_tap(std::size_t person, std::uint16_t input) const;
  [[nodiscard]] bool is_unchanged(std::size_t person, std::uint16_t input) const;
  void deliver(std::size_t person, std::uint16_t input, const Cause& cause);
  [[nodiscard]] bool is_button(Action action) const {
    return parts_.rules.catalog[action].kind == ActionKind::Button;
  }

  Parts parts_;
  Router router_;
  std::vector<Hold> edge_;
  std::array<std::uint8_t, Physical::count> holders_{};  // a bit for each person
  std::array<Delivery, Physical::count> deliveries_{};   // of each input's last event
  std::array<InputView::Axes, max_pads> axes_{};         // before the event that is being applied
  Vec2 wheel_;                                           // part of a notch
};

}  // namespace takt::detail
