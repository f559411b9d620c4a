#include "frontend/resolver.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "actions/binding_values.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {
namespace {

Vec2 rounded(Vec2 value) {
  return Vec2{std::round(value.x * 32768) / 32768, std::round(value.y * 32768) / 32768};
}

}  // namespace

void Resolver::apply(const Event& event, Delivery delivery) {
  const Cause cause{event.cancelled ? Change::CutOff
                    : event.quiet   ? Change::Quiet
                                    : Change::Plain,
                    delivery, event.blocked};
  time_ = std::max(time_, event.time);
  const auto of_channel = [](Channel channel, std::size_t pad = 0) {
    return Physical::of_channel(channel, pad);
  };
  const Vec2 upwards{event.motion.x, -event.motion.y};
  switch (event.type) {
    case EventType::Down:
      press(Physical::of_button(event.button, event.key), cause);
      break;
    case EventType::Up:
      release(Physical::of_button(event.button, event.key), cause);
      break;
    case EventType::PadAxis:
    case EventType::JoystickAxis:
      move(of_channel(channel_of(event), event.pad), cause);
      break;
    case EventType::MouseMove:
      return add_motion(of_channel(Channel::Mouse), upwards, cause);
    case EventType::Wheel:
      add_motion(of_channel(Channel::Wheel), event.motion, cause);
      return turn_wheel(event.motion, cause);
    case EventType::Gyro:
      return add_motion(of_channel(Channel::Gyro, event.pad), event.motion, cause);
    case EventType::FingerMove:
      if (std::ranges::count(parts_.keys.fingers, false, &Finger::released) == 1)
        add_motion(of_channel(Channel::Drag), upwards, cause);
      return;
    case EventType::Pinch:
      return add_motion(of_channel(Channel::Pinch), event.motion, cause);
    default:
      return;
  }
  if (router_.has_following_chords() && !is_of_version_1)
    follow_modifiers(cause, event.type == EventType::Down);
}

template <class Visit>
void Resolver::for_each_held_button(Visit visit) const {
  const ButtonTable& buttons = parts_.keys.buttons;
  for (const Button button : buttons.used()) {
    if (buttons.has(button, Held) && is_physical(button))
      visit(Physical::of_button(button, buttons.track(button)->label));
  }
}

template <class Visit>
void Resolver::for_each_moved_channel(Visit visit) const {
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    if (parts_.keys.axes[unit] == Axes{}) continue;
    for (int i = 0; i < (unit < max_pads ? 4 : max_joystick_axes); ++i)
      visit(Physical::of_channel(unit < max_pads ? static_cast<Channel>(i) : channel_of_joystick(i),
                                 unit % max_pads));
  }
}

TAKT_COLD void Resolver::follow_modifiers(const Cause& cause, bool has_gone_down) {
  // What is done in private must not hide a stick from steps.
  const Delivery openly = cause.delivery == Delivery::Never ? Delivery::Now : cause.delivery;
  for_each_moved_channel([&](const Physical& physical) {
    move(physical, {cause.change, openly, cause.was_blocked});
  });
  if (!has_gone_down || cause.change != Change::Plain) return;
  // The edge of the chord's own key is told again, with the chord in it.
  for_each_held_button([&](const Physical& physical) {
    const std::uint16_t input = physical.number();
    const Cause own{Change::Slide,
                    deliveries_[input] == Delivery::Never ? Delivery::Never : cause.delivery,
                    cause.was_blocked};
    for_each_edge(
        physical, [](const Route& route, bool /*was_held*/) { return route.hold.value; },
        [&](std::size_t person) {
          if (!is_unchanged(person, input)) deliver(person, input, own);
        },
        false);
  });
}

TAKT_COLD void Resolver::show_settled_sticks(double now) {
  hides_a_stick_ = false;
  time_ = std::max(time_, now);
  for (std::size_t pad = 0; pad < max_pads; ++pad) {
    for (const Channel stick : {Channel::LeftStick, Channel::RightStick}) {
      const SnapBackFilter& filter = sticks_[pad][static_cast<std::size_t>(stick)];
      const Physical physical = Physical::of_channel(stick, pad);
      if (filter.is_overdue(now)) move(physical, {Change::Plain, deliveries_[physical.number()]});
      hides_a_stick_ = hides_a_stick_ || filter.is_hiding();
    }
  }
}

template <class ValueOf, class Finish>
void Resolver::for_each_edge(const Physical& physical, ValueOf value_of, Finish finish,
                             bool is_press) {
  const std::span<Route> routes = router_.routes_of(physical);
  const std::uint16_t input = physical.number();
  for (auto route = routes.begin(); route != routes.end();) {
    const std::size_t person = route->player;
    const bool holds = (unsigned{holders_[input]} >> person & 1U) != 0;
    const std::span<const Hold> before =
        holds ? parts_.frame.holds_of(person, input) : std::span<const Hold>();
    edge_.clear();
    for (; route != routes.end() && route->player == person; ++route) {
      const Hold& bound = route->hold;
      const bool was_held = std::any_of(before.begin(), before.end(), [&](const Hold& old) {
        return old.action == bound.action && old.modifiers == bound.modifiers &&
               old.value != Vec2{};
      });
      // A chord is settled at the press, so a modifier that has been let go since does not count.
      const bool is_settled =
          was_held && (bound.form == Hold::Form::Key || is_button(bound.action) || is_of_version_1);
      if (!is_press && bound.modifiers > 0 && !is_settled && !route->is_any_order) continue;
      if (!route->is_owned) {
        parts_.frame.note(person, bound.action, {Reason::OtherDevice});
      } else if (bound.modifiers > 0 && !is_settled &&
                 !router_.has_modifiers(*route, physical, parts_.keys)) {
        parts_.frame.note(person, bound.action, {Reason::MissingModifier});
      } else {
        edge_.emplace_back(bound).value = value_of(*route, was_held);
      }
    }
    if (!edge_.empty() || holds) finish(person);
  }
}

void Resolver::deliver(std::size_t person, std::uint16_t input, const Cause& cause) {
  const Rules& rules = parts_.rules;
  // What was made under a block is no press, though that block may have ended since.
  const bool is_late = cause.was_blocked && !edge_.empty();
  for (std::size_t i = 0; is_late && i < edge_.size(); ++i)
    edge_[i].is_late = !parts_.menus.is_ui(rules.catalog[edge_[i].action].context);
  parts_.frame.apply(rules, person, input, cause.change, edge_);
  if (cause.change != Change::Motion) {
    const bool holds = std::any_of(edge_.begin(), edge_.end(),
                                   [](const Hold& hold) { return hold.value != Vec2{}; });
    const unsigned bit = 1U << person;
    holders_[input] =
        static_cast<std::uint8_t>(holds ? holders_[input] | bit : holders_[input] & ~bit);
  }

  if (parts_.menus.has_ui()) {
    const bool is_unseen = cause.delivery != Delivery::Now;
    const bool is_press = cause.change == Change::Plain || cause.change == Change::Slide;
    if (!is_unseen || cause.change != Change::Motion)
      parts_.aside.add(rules, person, input, is_unseen && is_press ? Change::Quiet : cause.change,
                       edge_);
  }
  const Delivery for_steps =
      is_late && cause.delivery == Delivery::Now ? Delivery::Later : cause.delivery;
  parts_.steps.pass(person, input, cause.change, edge_, for_steps);
}

void Resolver::press(const Physical& physical, const Cause& cause) {
  deliveries_[physical.number()] = cause.delivery;
  for_each_edge(
      physical, [](const Route& route, bool /*was_held*/) { return route.hold.value; },
      [&](std::size_t person) { deliver(person, physical.number(), cause); });
}

void Resolver::release(const Physical& physical, const Cause& cause) {
  const std::uint16_t input = physical.number();
  edge_.clear();
  while (holders_[input] != 0) {
    const auto person = static_cast<std::size_t>(std::countr_zero(holders_[input]));
    Cause own = cause;
    if (own.change == Change::Quiet) own.change = Change::Plain;
    if (times_taps && own.change == Change::Plain && is_too_slow_for_a_tap(person, input))
      own.change = Change::Quiet;
    deliver(person, input, own);
  }
}

TAKT_COLD bool Resolver::is_too_slow_for_a_tap(std::size_t person, std::uint16_t input) const {
  const Triggers::Scope scope = parts_.frame.scope(parts_.rules, person);
  bool has_tap = false;
  for (const Hold& hold : parts_.frame.holds_of(person, input)) {
    if (!hold.is_active || scope.settings(hold.action).trigger != Trigger::Tap) continue;
    const Ticks since = parts_.frame.players[person].triggers.states[hold.action.id].engaged_at;
    if (scope.is_tap(hold.action, since)) return false;
    has_tap = true;
  }
  return has_tap;
}

TAKT_COLD void Resolver::move(const Physical& physical, const Cause& cause) {
  deliveries_[physical.number()] = cause.delivery;
  const auto place = static_cast<std::size_t>(physical.channel);
  Vec2 now = state_of(physical.channel, parts_.keys.axes[physical.unit()]);
  if (physical.channel <= Channel::RightStick && !is_of_version_1) {
    SnapBackFilter& filter = sticks_[physical.pad][place];
    now = filter.pass(now, time_);
    hides_a_stick_ = hides_a_stick_ || filter.is_hiding();
  }
  // A joystick's channels are eight in a row, so these places differ too.
  const Vec2 before = std::exchange(positions_[physical.unit()][place % max_joystick_axes], now);
  bool crosses = false;
  const auto value_of = [&](Route& route, bool was_held) {
    if (is_button(route.hold.action)) {
      const Vec2 value = button_value(route, before, now, was_held, cause.change);
      crosses = crosses || was_held != (value != Vec2{});
      return value;
    }
    const Action action = route.hold.action;
    const bool is_round =
        parts_.rules.catalog[action].kind == ActionKind::Stick && !is_of_version_1;
    Vec2 value = analog_value(route.chord.source, route.hold.value, now,
                              parts_.rules.settings.of(route.player, action), is_round);
    value = (is_of_version_1 ? value : rounded(value)) + Vec2{};  // never -0
    crosses = must_keep(route, value) || crosses;
    return value;
  };
  for_each_edge(physical, value_of, [&](std::size_t person) {
    Cause own = cause;
    if (!std::exchange(crosses, false) && own.change == Change::Plain) own.change = Change::Slide;
    if (!is_unchanged(person, physical.number())) deliver(person, physical.number(), own);
  });
}

Vec2 Resolver::button_value(const Route& route, Vec2 before, Vec2 now, bool was_held,
                            Change change) {
  const ActionSettings& settings = parts_.rules.settings.of(route.player, route.hold.action);
  const float reading = read(route.chord.source, now).x;
  const bool is_past = reading >= settings.press_at;
  if (was_held) return {is_past || reading > settings.release_at ? 1.0F : 0.0F, 0};
  // One that was past its threshold before its modifier went down is not pressed by moving on.
  const bool is_fresh =
      change != Change::Plain || read(route.chord.source, before).x < settings.press_at;
  const Triggers& triggers = parts_.frame.players[route.player].triggers;
  if (reading > 0 && !(is_past && is_fresh) &&
      !triggers.has(route.hold.action, ActionFlag::Engaged))
    parts_.frame.note(route.player, route.hold.action,
                      {is_past ? Reason::NeedsFreshPress : Reason::UnderThreshold});
  return {is_past && is_fresh ? 1.0F : 0.0F, 0};
}

bool Resolver::must_keep(Route& route, Vec2 value) const {
  // The cosine of 40 degrees. Two values that steps get in a row are then under a right angle
  // apart, unless the stick really was reversed.
  constexpr float least_turn = 0.766F;
  constexpr float jitter = 0.03F;
  const ActionSettings& settings = parts_.rules.settings.of(route.player, route.hold.action);
  const bool is_past = is_past_threshold(value, settings, route.was_past_threshold);
  const Vec2 last = route.last_kept;
  const bool turns =
      dot(value, last) < least_turn * length(value) * length(last) ||
      (!parts_.rules.catalog[route.hold.action].sequences.empty() &&
       direction_of(value, false) != direction_of(last, false) && length(value - last) > jitter);
  if (is_past == route.was_past_threshold && !(is_past && turns)) return false;
  route.was_past_threshold = is_past;
  route.last_kept = value;
  return true;
}

bool Resolver::is_unchanged(std::size_t person, std::uint16_t input) const {
  const std::span<const Hold> before = parts_.frame.holds_of(person, input);
  if (before.empty()) {
    return std::all_of(edge_.begin(), edge_.end(),
                       [](const Hold& hold) { return hold.value == Vec2{}; });
  }
  return std::equal(
      before.begin(), before.end(), edge_.begin(), edge_.end(), [](const Hold& a, const Hold& b) {
        return a.action == b.action && a.value == b.value && a.modifiers == b.modifiers;
      });
}

TAKT_COLD void Resolver::add_motion(Physical physical, Vec2 motion, const Cause& cause) {
  if (motion == Vec2{}) return;
  const auto value_of = [&](const Route& route, bool /*was_held*/) {
    return is_button(route.hold.action) ? Vec2{} : read(route.chord.source, motion) + Vec2{};
  };
  for_each_edge(physical, value_of, [&](std::size_t person) {
    deliver(person, physical.number(), {Change::Motion, cause.delivery, cause.was_blocked});
  });
}

// Each whole notch is a press and a release.
TAKT_COLD void Resolver::turn_wheel(Vec2 notches, const Cause& cause) {
  constexpr float most_notches = 100;
  wheel_ += notches;
  const Vec2 whole{std::trunc(wheel_.x), std::trunc(wheel_.y)};
  wheel_ = wheel_ - whole;
  const Physical physical = Physical::of_channel(Channel::Wheel, 0);
  const float most = std::min(std::max(std::abs(whole.x), std::abs(whole.y)), most_notches);
  for (int notch = 0; notch < static_cast<int>(most); ++notch) {
    const auto value_of = [&](const Route& route, bool /*was_held*/) {
      const bool turns = is_button(route.hold.action) &&
                         read(route.chord.source, whole).x > static_cast<float>(notch);
      return Vec2{turns ? 1.0F : 0.0F, 0};
    };
    for_each_edge(physical, value_of,
                  [&](std::size_t person) { deliver(person, physical.number(), cause); });
    release(physical, cause);
  }
}

void Resolver::follow_bindings() {
  router_.forget();
  follow_settings();
}

void Resolver::follow_settings() {
  const auto look_again = [&](const Physical& physical) {
    const std::uint16_t input = physical.number();
    const Cause cause{Change::CutOff, deliveries_[input]};
    unsigned unrouted = holders_[input];
    for (const Route& route : router_.routes_of(physical)) unrouted &= ~(1U << route.player);
    if (physical.is_button()) {
      for_each_edge(
          physical, [](const Route& route, bool /*was_held*/) { return route.hold.value; },
          [&](std::size_t person) {
            if (!is_unchanged(person, input)) deliver(person, input, cause);
          });
    } else {
      move(physical, cause);
    }
    edge_.clear();
    for (; unrouted != 0; unrouted &= unrouted - 1)
      deliver(static_cast<std::size_t>(std::countr_zero(unrouted)), input, cause);
  };
  for_each_held_button(look_again);
  for_each_moved_channel(look_again);
}

}  // namespace takt::detail
