// takt.events.

#include <algorithm>

#include "lua/call.hpp"

namespace takt::lua {
namespace {

EventTime event_time(Call& c, int index) {
  return c.has(index) ? EventTime(c.number(index, "time")) : std::nullopt;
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

template <auto Send>
int joystick_link_event(Call& c) {
  return (c.ctx.events.*Send)(c.joystick(1), event_time(c, 2)), 0;
}

template <auto Send>
int joystick_button_event(Call& c) {
  const Button button = c.button(2, "button");
  if (button.device() != Device::Joystick)
    c.reject(2, "button", R"(a name such as "Joystick Button 1")");
  return (c.ctx.events.*Send)(c.joystick(1), button, event_time(c, 3)), 0;
}

int joystick_axis(Call& c) {
  const auto axis = static_cast<int>(c.whole(2, "axis", max_joystick_axes - 1));
  const auto value = static_cast<float>(std::clamp(c.number(3, "value"), -1.0, 1.0));
  return c.ctx.events.joystick_axis(c.joystick(1), axis, value, event_time(c, 4)), 0;
}

std::int64_t finger_of(Call& c) { return static_cast<std::int64_t>(c.whole(1, "finger")); }

template <auto Send>
int finger_event(Call& c) {
  return (c.ctx.events.*Send)(finger_of(c), c.pair(2, "x", "y"), event_time(c, 4)), 0;
}

constexpr std::array<std::string_view, 3> touch_sticks{"none", "left", "right"};

// Each argument is a region.
int set_touch_regions(Call& c) {
  std::array<TouchRegion, 32> regions;
  const int count = lua_gettop(c.state);
  if (count > std::ssize(regions)) c.fail("it takes at most 32 regions");
  for (int i = 1; i <= count; ++i) {
    c.expect(i, "region", LUA_TTABLE);
    const auto number = [&](const char* name) {
      return static_cast<float>(std::clamp(c.number(c.field(i, name), name), -1e9, 1e9));
    };
    TouchRegion& region = regions[static_cast<std::size_t>(i) - 1];
    region = {{number("x"), number("y")}, {number("width"), number("height")}};
    region.stick =
        static_cast<TouchRegion::Stick>(c.choice(c.field(i, "stick"), "stick", touch_sticks, 0));
    if (region.stick == TouchRegion::Stick::None)
      region.button = c.pad_button(c.field(i, "button"));
    if (c.has(c.field(i, "reach"))) region.reach = std::max(number("reach"), 1.0F);
  }
  return c.ctx.events.set_touch_regions(std::span(regions).first(static_cast<std::size_t>(count))),
         0;
}

int touch_stick_origin(Call& c) {
  const auto stick = static_cast<TouchRegion::Stick>(c.choice(1, "stick", touch_sticks, 1));
  const std::optional<Vec2> origin = c.ctx.events.touch_stick_origin(stick);
  return origin ? c.give(origin->x, origin->y) : 0;
}

constexpr Entry event_entries[] = {
    {"joystick_connected", joystick_link_event<&EventQueue::joystick_connected>},
    {"joystick_disconnected", joystick_link_event<&EventQueue::joystick_disconnected>},
    {"joystick_down", joystick_button_event<&EventQueue::joystick_down>},
    {"joystick_up", joystick_button_event<&EventQueue::joystick_up>},
    {"joystick_axis", joystick_axis},
    {"finger_down", finger_event<&EventQueue::finger_down>},
    {"finger_move", finger_event<&EventQueue::finger_move>},
    {"finger_up",
     [](Call& c) { return c.ctx.events.finger_up(finger_of(c), event_time(c, 2)), 0; }},
    {"finger_cancelled",
     [](Call& c) { return c.ctx.events.finger_cancelled(finger_of(c), event_time(c, 2)), 0; }},
    {"set_touch_regions", set_touch_regions},
    {"touch_stick_origin", touch_stick_origin},
    {"start_gyros", [](Call& c) { return c.ctx.events.start_gyros(), 0; }},
    {"pad_gyro",
     [](Call& c) {
       return c.ctx.events.pad_gyro(c.pad(1), c.pair(2, "x", "y"), c.amount(4, "seconds"),
                                    event_time(c, 5)),
              0;
     }},
    {"pad_turn",
     [](Call& c) {
       return c.ctx.events.pad_turn(c.pad(1), c.pair(2, "x", "y"), event_time(c, 4)), 0;
     }},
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
       const Vec2 place = c.pair(1, "x", "y");
       return c.ctx.events.mouse_move(place, c.pair(3, "dx", "dy"), event_time(c, 5)), 0;
     }},
    {"wheel",
     [](Call& c) { return c.ctx.events.wheel(c.pair(1, "dx", "dy"), event_time(c, 3)), 0; }},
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
