#include "takt/adapters/glfw.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <charconv>
#include <map>
#include <span>
#include <utility>

#include "adapters/feeder.hpp"
#include "input/key_runs.hpp"
#include "support/utf8.hpp"

namespace takt::glfw {
namespace {

using detail::Feeder;

// clang-format off
constexpr auto key_runs = std::to_array<KeyRun>({
    {GLFW_KEY_A, Key::A, 26}, {GLFW_KEY_0, Key::Digit0, 10}, {GLFW_KEY_F1, Key::F1, 24},
    {GLFW_KEY_SPACE, Key::Space}, {GLFW_KEY_APOSTROPHE, Key::Apostrophe},
    {GLFW_KEY_COMMA, Key::Comma}, {GLFW_KEY_MINUS, Key::Minus}, {GLFW_KEY_PERIOD, Key::Period, 2},
    {GLFW_KEY_SEMICOLON, Key::Semicolon}, {GLFW_KEY_EQUAL, Key::Equals},
    {GLFW_KEY_LEFT_BRACKET, Key::LeftBracket}, {GLFW_KEY_BACKSLASH, Key::Backslash},
    {GLFW_KEY_RIGHT_BRACKET, Key::RightBracket}, {GLFW_KEY_GRAVE_ACCENT, Key::Grave},
    {GLFW_KEY_WORLD_1, Key::IntlBackslash}, {GLFW_KEY_WORLD_2, Key::IntlBackslash},
    {GLFW_KEY_ESCAPE, Key::Escape}, {GLFW_KEY_ENTER, Key::Enter}, {GLFW_KEY_TAB, Key::Tab, 2},
    {GLFW_KEY_INSERT, Key::Insert}, {GLFW_KEY_DELETE, Key::Delete}, {GLFW_KEY_RIGHT, Key::Right},
    {GLFW_KEY_LEFT, Key::Left}, {GLFW_KEY_DOWN, Key::Down}, {GLFW_KEY_UP, Key::Up},
    {GLFW_KEY_PAGE_UP, Key::PageUp, 2}, {GLFW_KEY_HOME, Key::Home, 2},
    {GLFW_KEY_CAPS_LOCK, Key::CapsLock}, {GLFW_KEY_SCROLL_LOCK, Key::ScrollLock},
    {GLFW_KEY_NUM_LOCK, Key::NumLock}, {GLFW_KEY_PRINT_SCREEN, Key::PrintScreen, 2},
    {GLFW_KEY_KP_0, Key::Numpad0, 10}, {GLFW_KEY_KP_DECIMAL, Key::NumpadDecimal},
    {GLFW_KEY_KP_DIVIDE, Key::NumpadDivide}, {GLFW_KEY_KP_MULTIPLY, Key::NumpadMultiply},
    {GLFW_KEY_KP_SUBTRACT, Key::NumpadSubtract}, {GLFW_KEY_KP_ADD, Key::NumpadAdd},
    {GLFW_KEY_KP_ENTER, Key::NumpadEnter, 2}, {GLFW_KEY_LEFT_SHIFT, Key::LeftShift, 8},
    {GLFW_KEY_MENU, Key::Menu}});

// By GLFW's numbers.
constexpr std::array pad_buttons{
    PadButton::South, PadButton::East, PadButton::West, PadButton::North, PadButton::LeftShoulder,
    PadButton::RightShoulder, PadButton::Back, PadButton::Start, PadButton::Guide,
    PadButton::LeftStick, PadButton::RightStick, PadButton::Up, PadButton::Right, PadButton::Down,
    PadButton::Left};
// clang-format on

char32_t character_of(int glfw_key) {
  const char* text = glfwGetKeyName(glfw_key, 0);
  return text && *text ? detail::first_code_point(text).value : 0;
}

// Characters 8 to 11 of a GUID are its low byte, then its high one.
std::uint16_t vendor_of(std::string_view guid) {
  std::uint16_t swapped = 0;
  if (guid.size() >= 12) std::from_chars(guid.data() + 8, guid.data() + 12, swapped, 16);
  return static_cast<std::uint16_t>(swapped << 8 | swapped >> 8);
}

// Under Wayland, GLFW 3.3 crashes on the name of a key until a keyboard has sent its layout.
bool has_layout_from_the_start() {
  const std::string_view version = glfwGetVersionString();
  return !version.starts_with("3.3") || version.find("Wayland") == std::string_view::npos;
}

template <class Item>
std::span<const Item> list_of(const Item* (*get)(int, int*), int id) {
  int count = 0;
  const Item* items = get(id, &count);
  return {items, static_cast<std::size_t>(items ? count : 0)};
}

}  // namespace

struct Adapter::State {
  State(EventQueue& events, GLFWwindow* target) : feeder(events), window(target) {}

  // A callback is given only its window, and GLFW is used from one thread.
  static std::map<GLFWwindow*, State*>& by_window() {
    static std::map<GLFWwindow*, State*> states;
    return states;
  }

  /// Sets a callback that calls `Handle`, and then the one that was there.
  template <auto Handle, auto Previous, class... Arguments>
  void chain(void (*(*set)(GLFWwindow*, void (*)(GLFWwindow*, Arguments...)))(GLFWwindow*,
                                                                              Arguments...)) {
    this->*Previous = set(window, [](GLFWwindow* source, Arguments... arguments) {
      const auto found = by_window().find(source);
      if (found == by_window().end()) return;
      State& state = *found->second;
      state.feeder.stamp(0);
      (state.*Handle)(arguments...);
      if (state.*Previous) (state.*Previous)(source, arguments...);
    });
  }

  void read_layout() {
    for (int glfw_key = GLFW_KEY_SPACE; glfw_key <= GLFW_KEY_WORLD_2; ++glfw_key) {
      const Key place = key_of_code(key_runs, glfw_key);
      // GLFW knows only one of the two world keys, and reports an error for the other.
      if (KeyboardLayout::varies(place) && glfwGetKeyScancode(glfw_key) > 0) {
        feeder.events.layout().set(place, character_of(glfw_key));
      }
    }
  }

  void on_key(int glfw_key, int /*scancode*/, int action, int /*modifiers*/) {
    using Action = Feeder::KeyAction;
    const Key place = key_of_code(key_runs, glfw_key);
    if (action == GLFW_PRESS) read_layout();
    feeder.key(action == GLFW_PRESS    ? Action::Down
               : action == GLFW_REPEAT ? Action::Repeat
                                       : Action::Up,
               place, 0, feeder.events.layout().label(place));
  }
  void on_character(unsigned code_point) {
    feeder.events.text(detail::to_utf8(code_point), feeder.time);
  }
  // GLFW reports the focus first, so its releases find nothing down.
  void on_focus(int focused) {
    focused != 0 ? feeder.events.focus_gained(feeder.time) : feeder.events.focus_lost(feeder.time);
    cursor.reset();
    if (focused != 0) read_layout();
  }
  void on_button(int button, int action, int /*modifiers*/) {
    feeder.mouse_button(button, action == GLFW_PRESS);
  }
  // A change of mode moves the cursor with no event.
  void follow_cursor_mode() {
    const int mode = glfwGetInputMode(window, GLFW_CURSOR);
    if (std::exchange(cursor_mode, mode) != mode) cursor.reset();
  }
  // So does the game. GLFW answers for a disabled cursor from its own count, without what is
  // queued.
  void find_cursor() {
    follow_cursor_mode();
    if (cursor_mode != GLFW_CURSOR_DISABLED) return;
    auto& [x, y] = cursor.emplace();
    glfwGetCursorPos(window, &x, &y);
  }
  void on_cursor(double x, double y) {
    follow_cursor_mode();
    // In doubles, since a captured cursor's position grows without bound.
    const auto [last_x, last_y] = cursor.value_or(std::pair(x, y));
    cursor = {x, y};
    feeder.events.mouse_move({static_cast<float>(x), static_cast<float>(y)},
                             {static_cast<float>(x - last_x), static_cast<float>(y - last_y)},
                             feeder.time);
  }
  void on_scroll(double x, double y) {
    feeder.events.wheel({static_cast<float>(-x), static_cast<float>(y)}, feeder.time);
  }

  void read_pad(int id, const GLFWgamepadstate& pad) {
    unsigned& known = known_triggers[static_cast<std::size_t>(id)];
    if (!feeder.pad_of(id)) {
      const char* guid = glfwGetJoystickGUID(id);
      const char* name = glfwGetGamepadName(id);
      feeder.removed(id);
      if (guid)
        feeder.pad_added(id, guid, detail::guess_pad_style(vendor_of(guid), name ? name : ""));
      known = 0;
    }
    for (std::size_t i = 0; i < pad_buttons.size(); ++i)
      feeder.pad_button(id, static_cast<int>(pad_buttons[i]), pad.buttons[i] == GLFW_PRESS);
    for (int i = 0; i < pad_axis_count; ++i) {
      // A trigger rests at -1, but one that the mapping lacks stays at 0.
      if (pad.axes[i] != 0) known |= 1U << i;
      const float pull = (known >> i & 1) != 0 ? (pad.axes[i] + 1) / 2 : 0;
      feeder.pad_axis(id, i, i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? pull : pad.axes[i]);
    }
  }

  void read_joystick(int id) {
    if (feeder.pad_of(id)) feeder.removed(id);
    if (const char* guid = feeder.joystick_of(id) ? nullptr : glfwGetJoystickGUID(id))
      feeder.joystick_added(id, guid);
    // Hats first, since GLFW lists them among the buttons again.
    for (int i = 0; const unsigned char hat : list_of(glfwGetJoystickHats, id))
      feeder.joystick_hat(id, i++, hat);
    for (int i = 0; const unsigned char button : list_of(glfwGetJoystickButtons, id))
      feeder.joystick_button(id, i++, button == GLFW_PRESS);
    for (int i = 0; const float axis : list_of(glfwGetJoystickAxes, id))
      feeder.joystick_axis(id, i++, axis);
  }

  Feeder feeder;
  GLFWwindow* window;
  std::optional<std::pair<double, double>> cursor;
  int cursor_mode = GLFW_CURSOR_NORMAL;
  std::array<unsigned, GLFW_JOYSTICK_LAST + 1>
      known_triggers{};  // a bit for each axis that has moved
  GLFWkeyfun key = nullptr;
  GLFWcharfun character = nullptr;
  GLFWwindowfocusfun focus = nullptr;
  GLFWmousebuttonfun mouse_button = nullptr;
  GLFWcursorposfun cursor_position = nullptr;
  GLFWscrollfun scroll = nullptr;
};

Adapter::Adapter(EventQueue& events, GLFWwindow* window)
    : state_(std::make_unique<State>(events, window)) {
  events.set_altgr_filter(false);  // GLFW does that
  State::by_window()[window] = state_.get();
  state_->chain<&State::on_key, &State::key>(glfwSetKeyCallback);
  state_->chain<&State::on_character, &State::character>(glfwSetCharCallback);
  state_->chain<&State::on_focus, &State::focus>(glfwSetWindowFocusCallback);
  state_->chain<&State::on_button, &State::mouse_button>(glfwSetMouseButtonCallback);
  state_->chain<&State::on_cursor, &State::cursor_position>(glfwSetCursorPosCallback);
  state_->chain<&State::on_scroll, &State::scroll>(glfwSetScrollCallback);
  if (has_layout_from_the_start()) state_->read_layout();
}

Adapter::~Adapter() {
  GLFWwindow* window = state_->window;
  State::by_window().erase(window);
  glfwSetKeyCallback(window, state_->key);
  glfwSetCharCallback(window, state_->character);
  glfwSetWindowFocusCallback(window, state_->focus);
  glfwSetMouseButtonCallback(window, state_->mouse_button);
  glfwSetCursorPosCallback(window, state_->cursor_position);
  glfwSetScrollCallback(window, state_->scroll);
}

void Adapter::poll() {
  state_->find_cursor();
  glfwPollEvents();
  poll_pads();
}

// The queue passes on only what has changed.
void Adapter::poll_pads() {
  state_->find_cursor();
  state_->feeder.stamp(0);
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    if (GLFWgamepadstate pad{}; glfwGetGamepadState(id, &pad) == GLFW_TRUE) {
      state_->read_pad(id, pad);
    } else if (glfwJoystickPresent(id) == GLFW_TRUE) {
      state_->read_joystick(id);
    } else {
      state_->feeder.removed(id);
    }
  }
}

void Adapter::set_cursor_position(double x, double y) {
  glfwSetCursorPos(state_->window, x, y);
  state_->cursor = {x, y};
}

std::optional<int> Adapter::pad(std::optional<int> number) const {
  const std::optional<std::int64_t> id = state_->feeder.pad_id(number);
  return id ? std::optional(static_cast<int>(*id)) : std::nullopt;
}

}  // namespace takt::glfw
