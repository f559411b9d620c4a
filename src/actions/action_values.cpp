// The part of `ActionView` that derives an action's value from the inputs that hold it.

#include <algorithm>
#include <cmath>
#include <utility>

#include "actions/action_view.hpp"

namespace takt::detail {
namespace {

// Square roots are exact on every platform, which `hypot` is not.
float length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }

Vec2 at_most_one(Vec2 v) { return length(v) > 1 ? v * (1 / length(v)) : v; }

Vec2 past_dead_zone(Vec2 v, double dead_zone) {
  const double size = length(v);
  if (size <= dead_zone) return {};
  return v * static_cast<float>((std::min(size, 1.0) - dead_zone) / (1 - dead_zone) / size);
}

// The keys of one axis, oldest first.
class KeyAxis {
 public:
  void add(float sign) {
    if (sign == 0) return;
    if (first_ == 0) first_ = sign;
    opposed_ = opposed_ || sign != first_;
    last_ = sign;
  }
  [[nodiscard]] float value(Opposites rule) const {
    return rule == Opposites::Last ? last_ : rule == Opposites::Neutral && opposed_ ? 0 : first_;
  }

 private:
  float first_ = 0;
  float last_ = 0;
  bool opposed_ = false;
};

Direction direction_of(Vec2 v, bool mirrored) {
  const float edge = 0.38268343F * length(v);  // the sine of an eighth of a half turn
  const auto third = [&](float part) -> std::size_t {
    return part > edge ? 2 : part < -edge ? 0 : 1;
  };
  using enum Direction;
  constexpr std::array directions{DownBack, Down,   DownForward, Back,     Centre,
                                  Forward,  UpBack, Up,          UpForward};
  return directions[3 * third(v.y) + third(mirrored ? -v.x : v.x)];
}

}  // namespace

// Keys count together, as do halves of axes. Of those two and each whole stick, the strongest wins.
Vec2 ActionView::combine(const World& world, std::uint8_t player, Action action) const {
  const ActionSettings& settings = world.setup.players[player].actions[action.id].settings;
  std::array<KeyAxis, 2> keys;
  Vec2 halves;
  Vec2 strongest;
  const auto offer = [&](Vec2 candidate) {
    if (length(candidate) > length(strongest)) strongest = candidate;
  };
  for (const Hold& hold : holds_) {
    const Route& route = hold.route;
    if (route.action != action || route.player != player) continue;

    const Source source = route.chord.source;
    if (!source) {
      offer(route.direction);
    } else if (source.is_button()) {
      keys[0].add(route.direction.x);
      keys[1].add(route.direction.y);
    } else {
      const Vec2 raw = read(source, state_of(hold.physical.channel, axes_[hold.physical.pad]));
      const Vec2 reading = past_dead_zone(raw, settings.dead_zone);
      shape_of(source) == Shape::Half ? void(halves += route.direction * reading.x)
                                      : offer(reading);
    }
  }
  offer({keys[0].value(settings.opposite), keys[1].value(settings.opposite)});
  offer(halves);
  return at_most_one(strongest);
}

void ActionView::update_as(bool is_simple, const World& world, std::uint8_t player, Action action,
                           Manner manner) {
  is_simple ? update_button(world, player, action, manner, true)
            : update(world, player, action, manner);
}

void ActionView::update(const World& world, std::uint8_t player, Action action, Manner manner) {
  const ActionDefinition& definition = world.setup.actions[action.id];
  definition.kind == ActionKind::Button ? update_button(world, player, action, manner, false)
                                        : update_value(world, player, action, manner);
  if (!definition.sequences.empty()) follow_sequences(world, player);
}

// Taking a hold away can engage an action, as one of two opposite keys does. That is no press.
void ActionView::set_engaged(const Triggers::Scope& scope, std::uint8_t player, Action action,
                             Manner manner, bool engaged) {
  Triggers& triggers = players[player].triggers;
  if (engaged == triggers.has(action, ActionFlag::Engaged)) return;
  if (!engaged) return triggers.disengage(scope, action, manner);
  triggers.engage(scope, action, is_open_ && manner == Manner::Plain ? manner : Manner::Quiet);
}

void ActionView::update_button(const World& world, std::uint8_t player, Action action,
                               Manner manner, bool is_simple) {
  Triggers::State& state = players[player].triggers.states[action.id];
  const bool is_held = state.holds > 0;
  const float before = std::exchange(state.value.x, is_held ? 1.0F : 0.0F);
  if (world.outbox && (before != 0) != is_held) relay_change(world, player, action, manner);
  Triggers::Scope own = scope(world, player);
  own.is_simple = is_simple;
  set_engaged(own, player, action, manner, is_held);
}

void ActionView::relay_change(const World& world, std::uint8_t player, Action action,
                              Manner manner) const {
  using enum Control::Kind;
  const Triggers::State& state = players[player].triggers.states[action.id];
  const PlayerSetup& setup = world.setup.players[player];
  const ActionSettings& settings = setup.actions[action.id].settings;
  // Steps may get a press and its release together, after a stall, so the frame judges a tap.
  const bool is_no_tap = settings.trigger == Trigger::Tap && state.value == Vec2{} &&
                         !scope(world, player).is_tap(settings, state.engaged_at);
  const bool is_plain = is_open_ && manner == Manner::Plain && !is_no_tap;
  relay(world, player, action,
        manner == Manner::CutOff ? RemoteCancel
        : is_plain               ? RemoteValue
                                 : RemoteQuiet,
        state.value);
}

void ActionView::update_value(const World& world, std::uint8_t player, Action action,
                              Manner manner) {
  Triggers& triggers = players[player].triggers;
  Triggers::State& state = triggers.states[action.id];
  const PlayerSetup& setup = world.setup.players[player];
  const ActionSettings& settings = setup.actions[action.id].settings;
  const Vec2 before = std::exchange(state.value, combine(world, player, action));
  if (world.outbox && state.value != before) relay_change(world, player, action, manner);

  // Going straight to the other side is a new press, as it is by way of the middle.
  const auto is_engaged = [&] { return triggers.has(action, ActionFlag::Engaged); };
  if (is_engaged() && manner == Manner::Plain &&
      before.x * state.value.x + before.y * state.value.y < 0) {
    triggers.disengage(scope(world, player), action, manner);
  }
  const float size = length(state.value) + 1e-6F;  // a full push is 1, give or take rounding
  const bool engaged =
      size >= settings.press_at || (is_engaged() && size - 2e-6F > settings.release_at);

  if (!engaged && !is_engaged() && state.value != Vec2{}) state.reason = Reason::UnderThreshold;
  set_engaged(scope(world, player), player, action, manner, engaged);

  const ActionDefinition& definition = world.setup.actions[action.id];
  if (definition.sequences.empty() || definition.kind != ActionKind::Stick) return;
  const Direction direction =
      engaged ? direction_of(state.value, setup.mirrored) : Direction::Centre;
  if (std::exchange(state.direction, direction) != direction && is_open_ && manner == Manner::Plain)
    note_step(world, player, {action, direction});
}

void ActionView::follow_sequences(const World& world, std::uint8_t player) {
  std::vector<Action>& made = players[player].triggers.steps_made;
  // A sequence is no step of another, so the list does not grow meanwhile.
  for (const Action action : made) note_step(world, player, {action, Direction::Centre});
  made.clear();
}

void ActionView::note_step(const World& world, std::uint8_t player, SequenceStep step) {
  for (const Action sequence : world.setup.actions[step.action.id].sequences) {
    players[player].triggers.advance_sequence(scope(world, player), sequence, step,
                                              world.reaches(player, sequence));
  }
}

}  // namespace takt::detail
