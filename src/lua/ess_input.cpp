// Ess.Input.

#include <algorithm>
#include <cmath>
#include <takt/input/virtual_key.hpp>

#include "lua/call.hpp"

namespace takt::lua {
namespace {

constexpr int virtual_key_count = 256;
constexpr std::array mouse_virtual_keys{1, 2, 4, 5, 6};

// The console locks the player out of the game, but not a script out of the keyboard.
const InputReader& keyboard(const Call& c) {
  const Input& input = c.ctx.input;
  if (c.binding.console->is_open() && !input.is_private()) return input.raw();
  return input;
}

bool is_held(const InputReader& input, int code) {
  const auto mouse = std::find(mouse_virtual_keys.begin(), mouse_virtual_keys.end(), code);
  if (mouse != mouse_virtual_keys.end()) {
    return input.held(static_cast<MouseButton>(mouse - mouse_virtual_keys.begin()));
  }
  const Key key = from_virtual_key(code).value_or(Key::Unknown);
  return input.held(key) || (key == Key::Enter && input.held(Key::NumpadEnter));
}

// 0, which no key has, for a number that is no code. A fraction is dropped.
int virtual_key(Call& c) {
  if (!lua_isnumber(c.state, 1)) c.reject(1, "vk", "a number");
  const double code = lua_tonumber(c.state, 1);
  return code >= 0 && code < virtual_key_count ? static_cast<int>(code) : 0;
}

Verdict note_press(Binding& binding, const Event& event) {
  if (event.type != EventType::Down || event.quiet) return Verdict::Pass;
  binding.hijacked_pad_was_last = false;
  const bool is_hidden = event.blocked || event.secret ||
                         binding.context.get()->input.is_blocked() || binding.console->is_open();
  if (event.key == Key::Unknown || is_hidden) return Verdict::Pass;
  // As in Windows' key messages, Shift, Control and Alt come without their side.
  const Key key = either_side(event.key) == Key::Super ? event.key : either_side(event.key);
  binding.polled.push_back(to_virtual_key(key));
  if (binding.polled.size() > Binding::max_polled) binding.polled.pop_front();
  return Verdict::Pass;
}

constexpr Entry poll_down{
    "down", [](Call& c) {
      return c.give(lua_tostring(c.state, Call::closure_value)[virtual_key(c)] != 0);
    }};

int poll(Call& c) {
  const InputReader& input = keyboard(c);
  std::array<char, virtual_key_count> held{};
  for (Key key = Key::A; key <= Key::IntlBackslash; key = key_after(key, 1)) {
    if (key != Key::Super && input.held(key))
      held[static_cast<std::size_t>(to_virtual_key(key))] = 1;
  }
  for (const int code : mouse_virtual_keys) {
    held[static_cast<std::size_t>(code)] = is_held(input, code) ? 1 : 0;
  }
  std::array<int, Binding::max_polled> codes;  // NOLINT(*-member-init): written before use
  const auto end = std::copy(c.binding.polled.begin(), c.binding.polled.end(), codes.begin());
  c.binding.polled.clear();

  lua_createtable(c.state, 0, 2);
  push_list(c.state, std::span(codes.begin(), end), [&](int code) { c.give(code); });
  lua_setfield(c.state, -2, "pressed");
  c.give(std::string_view(held.data(), held.size()));
  c.give_closure(poll_down);
  lua_setfield(c.state, -2, "down");
  return 1;
}

int vk_to_char(Call& c) {
  const double code = lua_tonumber(c.state, 1);
  const bool may_be_key = c.is(1, LUA_TNUMBER) && code == std::floor(code);
  const auto typed = virtual_key_char(may_be_key ? virtual_key(c) : 0, c.flag(2));
  return typed ? c.give(std::string_view(&*typed, 1)) : c.give(std::optional<bool>());
}

class Hijack {
 public:
  Hijack(Binding& binding, int reference)
      : function_(std::make_shared<Function>(binding, reference)) {}

  Verdict operator()(const Event& event) {
    if (event.type != EventType::PadAxis && event.button.device() != Device::Pad)
      return Verdict::Pass;
    float value = event.type == EventType::Down ? 1 : 0;
    if (event.type == EventType::PadAxis) {
      // A real stick never rests at exactly 0.
      constexpr float at_rest = 0.1F;
      value = std::abs(event.value.x) < at_rest ? 0 : event.value.x;
      float& last = axes_[event.pad][static_cast<std::size_t>(event.axis)];
      if (std::exchange(last, value) == value) return Verdict::Take;
    }
    if (value != 0) function_->binding().hijacked_pad_was_last = true;
    const std::string control(event.type == EventType::PadAxis ? name(event.axis)
                                                               : name(event.button));
    function_->use_and_report(true, [&](lua_State* state) {
      lua_createtable(state, 0, 3);
      set_field(state, "pad", event.pad);
      set_field(state, "control", control);
      set_field(state, "value", value);
      push_controller_input(state, event);
      lua_call(state, 2, 0);
    });
    return Verdict::Take;
  }

 private:
  // The table that handlers written for the original read.
  void push_controller_input(lua_State* state, const Event& event) const {
    constexpr std::array sticks{"LeftAnalogX", "LeftAnalogY", "RightAnalogX", "RightAnalogY"};
    constexpr std::array numbered{PadButton::Up,    PadButton::Down,  PadButton::Left,
                                  PadButton::Right, PadButton::North, PadButton::South,
                                  PadButton::West,  PadButton::East};
    const bool is_axis = event.type == EventType::PadAxis;
    lua_newtable(state);
    for (std::size_t axis = 0; axis < sticks.size(); ++axis) {
      const float value = axes_[event.pad][axis];
      if (value != 0 || (is_axis && axis == static_cast<std::size_t>(event.axis)))
        set_field(state, sticks[axis], value);
    }
    for (std::size_t i = 0; i < numbered.size() && !is_axis; ++i) {
      if (event.button == on_pad(event.pad, numbered[i]))
        set_field(state, event.type == EventType::Down ? "ButtonPress" : "ButtonReleased", i + 1);
    }
  }

  std::shared_ptr<Function> function_;
  std::array<std::array<float, pad_axis_count>, max_pads> axes_{};
};

constexpr Entry hijack_release{"release", [](Call& c) {
                                 const auto number =
                                     static_cast<int>(lua_tointeger(c.state, Call::closure_value));
                                 for (auto& [name, script] : c.binding.scripts)
                                   script.hijacks.erase(number);
                                 return 0;
                               }};

int hijack_controller(Call& c) {
  constexpr std::size_t max_hijacks = 1000;
  if (c.binding.script->hijacks.size() >= max_hijacks)
    c.fail("1000 hijacks have not been released");
  const int number = ++c.binding.last_hijack;
  if (c.is_callable(1)) {
    const int callback = c.ess_reference(1, "onInput");
    c.binding.script->hijacks[number] = c.ctx.input.listen(Hijack(c.binding, callback));
  }
  c.give(number);
  return c.give_closure(hijack_release);
}

constexpr Entry ess_input_entries[] = {
    {"poll", poll},
    {"held", [](Call& c) { return c.give(is_held(keyboard(c), virtual_key(c))); }},
    {"clear", [](Call& c) { return c.binding.polled.clear(), 0; }},
    {"VkToChar", vk_to_char},
    {"usingController",
     [](Call& c) {
       return c.give(c.binding.hijacked_pad_was_last || c.ctx.input.last_device() == Device::Pad);
     }},
    {"hijackController", hijack_controller}};

}  // namespace

void add_ess_input(const Tables& tables) {
  Binding& binding = tables.binding;
  binding.polling = binding.context.get()->input.listen(
      [&binding](const Event& event) { return note_press(binding, event); });
  tables.add("Ess.Input", ess_input_entries);
}

}  // namespace takt::lua
