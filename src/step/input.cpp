#include "step/input.hpp"

#include "input/physical.hpp"

#include <algorithm>

#include "support/assert.hpp"

namespace takt {

void StepInput::set(int player, std::string_view action, Vec2 value) {
  // A player who is out of range stays so, and the step refuses the input.
  actions.push_back(
      {.action = ActionName(action),
       .value = value,
       .player = static_cast<std::uint8_t>(player < 0 || player > 255 ? 255 : player)});
}

void StepInput::append(const StepInput& later) {
  for (const PlacedCommand& each : later.commands) {
    commands.push_back({each.command,
                        each.events_before + static_cast<std::uint32_t>(events.size()),
                        each.actions_before + static_cast<std::uint32_t>(actions.size())});
  }
  events.insert(events.end(), later.events.begin(), later.events.end());
  actions.insert(actions.end(), later.actions.begin(), later.actions.end());
}

namespace detail {
namespace {

bool is_movement(const Event& event) {
  return event.type == EventType::MouseMove || event.type == EventType::Wheel ||
         event.type == EventType::Gyro || event.type == EventType::FingerMove ||
         event.type == EventType::Pinch || (is_axis(event) && !event.cancelled);
}

bool is_same_movement(const Event& a, const Event& b) {
  return a.type == b.type && a.pad == b.pad && a.axis == b.axis && a.blocked == b.blocked &&
         a.quiet == b.quiet;
}

bool is_same_movement(const ActionInput& a, const ActionInput& b) {
  return a.input == b.input && a.player == b.player && a.action == b.action &&
         a.change == b.change && a.form == b.form && a.modifiers == b.modifiers;
}

}  // namespace

std::size_t condense(std::vector<Event>& events, std::size_t first) {
  std::size_t end = first;  // of those that are kept; from `first` on, they are all movements
  for (std::size_t next = first; next < events.size(); ++next) {
    const Event& event = events[next];
    std::size_t same = is_movement(event) ? first : end;
    while (same < end && !is_same_movement(events[same], event)) ++same;
    if (same < end) {
      events[same].value = event.value;
      events[same].motion += event.motion;
      continue;
    }
    events[end++] = event;
    if (!is_movement(event)) first = end;
  }
  events.resize(end);
  return first;
}

std::size_t condense(std::vector<ActionInput>& actions, std::size_t first) {
  using enum ActionInput::Change;
  std::size_t end = first;
  for (std::size_t next = first; next < actions.size();) {
    const std::span<const ActionInput> edge = edge_at(actions, next);
    next += edge.size();
    const bool is_motion = edge[0].change == Motion;
    const bool is_movement = is_motion || edge[0].change == Slide;

    // Only the input's latest edge can take this one, or the two would change places.
    std::span<ActionInput> latest;
    for (std::size_t kept = first; is_movement && kept < end;) {
      const std::size_t size = edge_at(std::span(actions).first(end), kept).size();
      if (actions[kept].input == edge[0].input && actions[kept].player == edge[0].player)
        latest = std::span(actions).subspan(kept, size);
      kept += size;
    }
    const auto is_same = [](const auto& a, const auto& b) { return is_same_movement(a, b); };
    if (std::equal(latest.begin(), latest.end(), edge.begin(), edge.end(), is_same)) {
      for (std::size_t i = 0; i < edge.size(); ++i)
        latest[i].value = is_motion ? latest[i].value + edge[i].value : edge[i].value;
      continue;
    }
    for (const ActionInput& each : edge) actions[end++] = each;
    if (!is_movement) first = end;
  }
  actions.resize(end);
  return first;
}

void erase_front(StepInput& input, std::size_t events, std::size_t actions, std::size_t commands) {
  const auto erase = [](auto& list, std::size_t count) {
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(count));
  };
  erase(input.events, events);
  erase(input.actions, actions);
  erase(input.commands, commands);
  for (PlacedCommand& each : input.commands) {
    TAKT_ASSERT(each.events_before >= events && each.actions_before >= actions);
    each.events_before -= static_cast<std::uint32_t>(events);
    each.actions_before -= static_cast<std::uint32_t>(actions);
  }
}

}  // namespace detail
}  // namespace takt
