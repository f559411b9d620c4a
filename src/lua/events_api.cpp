// takt.events.

#include <algorithm>

#include "lua/call.hpp"

namespace takt::lua {
namespace {

EventTime event_time(Call& c, int index) {
  return c.has(index) ? EventTime(c.number(index, "time")) : std::nullopt;
}

Vec2 pair(Call& c, int index, const char* first, const char* second) {
  const auto part = [&](int at, const char* argument) {
    return static_cast<float>(std::clamp(c.number(at, argument), -1e9, 1e9));
  };
  return {part(index, first), part(index + 1, second)};
}

// (key, [position], [time])
template <void (EventQueue::*ByLabel)(Key, const EventTime&),
          void (EventQueue::*ByPosition)(Key, Key, const EventTime&)>
int key_event(Call& c) {
  const Key label = c.key(1);
  if (c.is(2, LUA_TSTRING)) {
    return (c.ctx.events.*ByPosition)(label, c.key(2, "position"), event_time(c, 3)), 0;
  }
  return (c.ctx.events.*ByLabel)(label, event_time(c, c.has(2) ? 2 : 3)), 0;
}

template <auto Send>
int text_event(Call& c) {
  return (c.ctx.events.*Send)(c.text(1, "text"), event_time(c, 2)), 0;
}

template <auto Send>
int mouse_event(Call& c) {
  return (c.ctx.events.*Send)(c.mouse_button(1), event_time(c, 2)), 0;
}

template <auto Send>
int pad_link_event(Call& c) {
  return (c.ctx.events.*Send)(c.pad(1), event_time(c, 2)), 0;
}

template <auto Send>
int pad_button_event(Call& c) {
  return (c.ctx.events.*Send)(c.pad(1), c.pad_button(2), event_time(c, 3)), 0;
}

constexpr Entry event_entries[] = {
    {"key_down", key_event<&EventQueue::key_down, &EventQueue::key_down>},
    {"key_up", key_event<&EventQueue::key_up, &EventQueue::key_up>},
    {"key_repeat", key_event<&EventQueue::key_repeat, &EventQueue::key_repeat>},
    {"text", text_event<&EventQueue::text>},
    {"composition", text_event<&EventQueue::composition>},
    {"mouse_down", mouse_event<&EventQueue::mouse_down>},
    {"mouse_up", mouse_event<&EventQueue::mouse_up>},
    {"pad_connected", pad_link_event<&EventQueue::pad_connected>},
    {"pad_disconnected", pad_link_event<&EventQueue::pad_disconnected>},
    {"pad_down", pad_button_event<&EventQueue::pad_down>},
    {"pad_up", pad_button_event<&EventQueue::pad_up>},
    {"focus_lost", [](Call& c) { return c.ctx.events.focus_lost(event_time(c, 1)), 0; }},
    {"focus_gained", [](Call& c) { return c.ctx.events.focus_gained(event_time(c, 1)), 0; }},
    {"mouse_move",
     [](Call& c) {
       const Vec2 place = pair(c, 1, "x", "y");
       return c.ctx.events.mouse_move(place, pair(c, 3, "dx", "dy"), event_time(c, 5)), 0;
     }},
    {"wheel",
     [](Call& c) { return c.ctx.events.wheel(pair(c, 1, "dx", "dy"), event_time(c, 3)), 0; }},
    {"pad_axis",
     [](Call& c) {
       const auto value = static_cast<float>(std::clamp(c.number(3, "value"), -1.0, 1.0));
       return c.ctx.events.pad_axis(c.pad(1), c.pad_axis(2), value, event_time(c, 4)), 0;
     }},
    {"now", [](Call& c) { return c.give(c.ctx.events.now()); }},
    {"size", [](Call& c) { return c.give(c.ctx.events.size()); }},
    {"cancel_last_releases",
     [](Call& c) {
       return c.ctx.events.cancel_last_releases(c.whole(1, "count", max_queued_events)), 0;
     }},
    {"set_layout",
     [](Call& c) {
       const Key place = c.key(1, "position");
       c.ctx.events.layout().set(place, static_cast<char32_t>(c.whole(2, "character", 0x10FFFF)));
       return c.give(name(c.ctx.events.layout().label(place)));
     }},
    {"prompt", [](Call& c) {
       const Key place = c.key(1, "position");
       c.binding.text = c.ctx.events.layout().prompt(place);
       return c.give_text();
     }}};

}  // namespace

void add_events(const Tables& tables) { tables.add("takt.events", event_entries); }

}  // namespace takt::lua
