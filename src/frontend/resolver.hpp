#pragma once

#include <array>
#include <vector>

#include "frontend/action_relay.hpp"
#include "frontend/router.hpp"
#include "frontend/snap_back.hpp"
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
  /// After a frame's events.
  void follow_time(double now) {
    if (hides_a_stick_) show_settled_sticks(now);
  }

  /// Steps may stall, and then get a press and its release together, so a tap is timed here.
  bool times_taps = false;
  /// Recordings of version 1 hold raw events, which must mean what they did: chords have an order
  /// and are settled at the press, and sticks are neither rounded nor filtered.
  bool is_of_version_1 = false;

 private:
  /// How the edges of the event that is being applied go on.
  struct Cause {
    Change change = Change::Plain;
    Delivery delivery = Delivery::Now;
    bool was_blocked = false;  ///< When it was queued.
  };

  /// Sets `edge_` for each person who has a route from `physical`, and calls `finish(person)`.
  /// `value_of(route, was_held)` gives a route's value. Without `is_press`, a chord that has an
  /// order does not start.
  template <class ValueOf, class Finish>
  void for_each_edge(const Physical& physical, ValueOf value_of, Finish finish,
                     bool is_press = true);
  void press(const Physical& physical, const Cause& cause);
  void release(const Physical& physical, const Cause& cause);
  void move(const Physical& physical, const Cause& cause);
  /// What is held goes by the modifiers as they are now.
  void follow_modifiers(const Cause& cause, bool has_gone_down);
  void show_settled_sticks(double now);
  /// Calls `visit(physical)` for each that is down or away from rest.
  template <class Visit>
  void for_each_held_button(Visit visit) const;
  template <class Visit>
  void for_each_moved_channel(Visit visit) const;
  void add_motion(Physical physical, Vec2 motion, const Cause& cause);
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
  std::array<std::array<Vec2, max_joystick_axes>, unit_count>
      positions_{};  // that bindings saw last
  std::array<std::array<SnapBackFilter, 2>, max_pads> sticks_{};
  bool hides_a_stick_ = false;
  double time_ = 0;  // of the latest event
  Vec2 wheel_;       // part of a notch
};

}  // namespace takt::detail
