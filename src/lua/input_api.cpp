// takt.input, and takt.Key.

#include "input/physical.hpp"
#include "lua/call.hpp"

namespace takt::lua {
namespace {

template <bool Raw>
const InputReader& reader(Call& c) {
  return Raw ? c.ctx.input.raw() : c.ctx.input;
}

template <bool Raw, auto Query>
int ask_button(Call& c) {
  return c.give((reader<Raw>(c).*Query)(c.button(1)));
}

template <bool Raw, auto Query>
int ask_pad(Call& c) {
  const int pad = c.pad(1);
  return c.give((reader<Raw>(c).*Query)(on_pad(pad, c.pad_button(2))));
}

template <bool Raw, auto Query>
int ask(Call& c) {
  return c.give_result_of([&] { return (reader<Raw>(c).*Query)(); });
}

template <bool Raw>
int modifiers(Call& c) {
  const Modifiers held = reader<Raw>(c).modifiers();
  lua_createtable(c.state, 0, 4);
  set_field(c.state, "shift", held.shift);
  set_field(c.state, "control", held.control);
  set_field(c.state, "alt", held.alt);
  set_field(c.state, "super", held.super);
  return 1;
}

void push_event(Call& c, const Event& event) {
  constexpr std::array types{"down",
                             "up",
                             "repeat",
                             "text",
                             "composition",
                             "focus_lost",
                             "focus_gained",
                             "mouse_move",
                             "wheel",
                             "pad_axis",
                             "pad_connected",
                             "pad_disconnected",
                             "joystick_axis",
                             "joystick_connected",
                             "joystick_disconnected",
                             "gyro",
                             "finger_down",
                             "finger_move",
                             "finger_up",
                             "pinch"};
  lua_State* state = c.state;
  lua_newtable(state);
  set_field(state, "type", types[static_cast<std::size_t>(event.type)]);
  if (event.type <= EventType::Repeat) {
    c.binding.text = name(detail::labelled_button(event));
    set_field(state, "key", c.binding.text);
    set_field(state, "cancelled", static_cast<bool>(event.cancelled));
  }
  if (event.position != Key::Unknown) set_field(state, "position", name(event.position));
  if (event.type == EventType::Text || event.type == EventType::Composition) {
    set_field(state, "text", event.text());
  }
  const Device device = detail::device_of(event);
  if (device == Device::Pad) set_field(state, "pad", event.pad);
  if (device == Device::Joystick) set_field(state, "joystick", event.pad);
  if (detail::is_of_finger(event)) set_field(state, "finger", event.pad);
  if (event.type == EventType::PadAxis) set_field(state, "axis", name(event.axis));
  if (event.type == EventType::JoystickAxis) set_field(state, "axis", static_cast<int>(event.axis));
  if (detail::is_axis(event)) set_field(state, "value", event.value.x);
  const bool has_no_place = event.type == EventType::Wheel || event.type == EventType::Pinch;
  if ((device == Device::Mouse || device == Device::Touch) && !has_no_place) {
    set_field(state, "x", event.value.x);
    set_field(state, "y", event.value.y);
  }
  if (has_no_place || event.type == EventType::MouseMove || event.type == EventType::Gyro ||
      event.type == EventType::FingerMove) {
    set_field(state, "dx", event.motion.x);
    set_field(state, "dy", event.motion.y);
  }
}

void push_finger(Call& c, const Finger& finger) {
  lua_State* state = c.state;
  lua_newtable(state);
  set_field(state, "id", finger.id);
  for (const auto& [name, value] : {std::pair("x", finger.position.x),
                                    {"y", finger.position.y},
                                    {"start_x", finger.start.x},
                                    {"start_y", finger.start.y},
                                    {"dx", finger.motion.x},
                                    {"dy", finger.motion.y}})
    set_field(state, name, value);
  set_field(state, "pressed", finger.pressed);
  set_field(state, "released", finger.released);
  set_field(state, "cancelled", finger.cancelled);
}

template <bool Raw>
constexpr Entry queries[] = {
    {"fingers",
     [](Call& c) {
       return push_list(c.state, reader<Raw>(c).fingers(),
                        [&](const Finger& each) { push_finger(c, each); });
     }},
    {"touch_position", ask<Raw, &InputReader::touch_position>},
    {"pinch", ask<Raw, &InputReader::pinch>},
    {"gyro_motion",
     [](Call& c) {
       return c.give_result_of([&] { return reader<Raw>(c).gyro_motion(c.pad(1)); });
     }},
    {"joystick_connected",
     [](Call& c) { return c.give(reader<Raw>(c).joystick_connected(c.joystick(1))); }},
    {"joystick_axis",
     [](Call& c) {
       const auto axis = static_cast<int>(c.whole(2, "axis", max_joystick_axes - 1));
       return c.give(reader<Raw>(c).joystick_axis(c.joystick(1), axis));
     }},
    {"pressed", ask_button<Raw, &InputReader::pressed>},
    {"held", ask_button<Raw, &InputReader::held>},
    {"released", ask_button<Raw, &InputReader::released>},
    {"cancelled", ask_button<Raw, &InputReader::cancelled>},
    {"pressed_or_repeated", ask_button<Raw, &InputReader::pressed_or_repeated>},
    {"press_count", ask_button<Raw, &InputReader::press_count>},
    {"held_for", ask_button<Raw, &InputReader::held_for>},
    {"since_pressed", ask_button<Raw, &InputReader::since_pressed>},
    {"any_pressed", ask<Raw, &InputReader::any_pressed>},
    {"text", ask<Raw, &InputReader::text>},
    {"movement", ask<Raw, &InputReader::movement>},
    {"movement_3d", ask<Raw, &InputReader::movement_3d>},
    {"mouse_position", ask<Raw, &InputReader::mouse_position>},
    {"mouse_motion", ask<Raw, &InputReader::mouse_motion>},
    {"wheel", ask<Raw, &InputReader::wheel>},
    {"modifiers", modifiers<Raw>},
    {"repeating",
     [](Call& c) {
       const Button button = c.button(1);
       return c.give(reader<Raw>(c).repeating(button, c.amount(2, "delay"), c.amount(3, "every")));
     }},
    {"axis",
     [](Call& c) {
       const Button negative = c.button(1, "negative");
       return c.give(reader<Raw>(c).axis(negative, c.button(2, "positive")));
     }},
    {"double_clicked",
     [](Call& c) { return c.give(reader<Raw>(c).double_clicked(c.mouse_button(1))); }},
    {"pad_connected", [](Call& c) { return c.give(reader<Raw>(c).pad_connected(c.pad(1))); }},
    {"pad_axis", [](Call& c) { return c.give(reader<Raw>(c).pad_axis(c.pad(1), c.pad_axis(2))); }},
    {"pad_pressed", ask_pad<Raw, &InputReader::pressed>},
    {"pad_held", ask_pad<Raw, &InputReader::held>},
    {"pad_released", ask_pad<Raw, &InputReader::released>},
    {"last_device", ask<Raw, &InputReader::last_device>},
    {"keys_pressed",
     [](Call& c) {
       return push_list(c.state, reader<Raw>(c).keys_pressed(),
                        [&](Key key) { c.give(name(key)); });
     }},
    {"events", [](Call& c) {
       return push_list(c.state, reader<Raw>(c).events(),
                        [&](const Event& event) { push_event(c, event); });
     }}};

int unblock(Call& c) {
  if (c.binding.script->blocks == 0) c.fail("this script has not blocked input");
  return c.binding.set_blocked(*c.binding.script, false), 0;
}

constexpr Entry input_entries[] = {
    {"block", [](Call& c) { return c.binding.set_blocked(*c.binding.script, true), 0; }},
    {"unblock", unblock},
    {"is_blocked", [](Call& c) {
       return c.give(c.ctx.input.is_blocked() ||
                     (c.binding.is_mod && c.binding.script->blocks > 0));
     }}};

constexpr Entry shortcuts[] = {{"pressed", ask_button<false, &InputReader::pressed>},
                               {"held", ask_button<false, &InputReader::held>},
                               {"name",
                                [](Call& c) {
                                  const Button button = c.button(1);
                                  c.binding.text = name(button);
                                  return c.give_text();
                                }},
                               {"position", [](Call& c) {
                                  const Key key = c.key(1);
                                  c.binding.text = name(position(key));
                                  return c.give_text();
                                }}};

}  // namespace

void add_input(const Tables& tables) {
  lua_State* state = tables.state;
  tables.add("takt", shortcuts);
  tables.add("takt.input", queries<false>);
  tables.add("takt.input", input_entries);

  tables.push("takt.input");
  lua_newtable(state);
  tables.fill("takt.input.raw()", queries<true>);
  lua_pushcclosure(
      state, [](lua_State* running) { return lua_pushvalue(running, lua_upvalueindex(1)), 1; }, 1);
  lua_setfield(state, -2, "raw");

  tables.push("takt.Key");
  std::string& field = tables.binding.text;
  for (Key key = Key::A; key < key_after(Key::Unknown, key_count); key = key_after(key, 1)) {
    field.assign(key >= Key::Digit0 && key <= Key::Digit9 ? "Digit" : "").append(name(key));
    std::erase(field, ' ');
    set_field(state, field.c_str(), name(key));
  }
  lua_pop(state, 2);
}

}  // namespace takt::lua
