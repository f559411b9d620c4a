#include <array>
#include <charconv>
#include <span>

#include "input/joystick_names.hpp"
#include "support/names.hpp"
#include "takt/input/button.hpp"

namespace takt {
namespace {

using detail::fold_name;

// clang-format off
constexpr auto key_names = std::to_array<std::string_view>({
    "Unknown",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    "Left", "Right", "Up", "Down",
    "Enter", "Escape", "Space", "Tab", "Backspace", "Delete", "Insert", "Home", "End",
    "Page Up", "Page Down",
    "Shift", "Control", "Alt", "Super",
    "Left Shift", "Left Control", "Left Alt", "Left Super",
    "Right Shift", "Right Control", "Right Alt", "Right Super",
    "Caps Lock", "Num Lock", "Scroll Lock", "Print Screen", "Pause", "Menu",
    "Numpad 0", "Numpad 1", "Numpad 2", "Numpad 3", "Numpad 4",
    "Numpad 5", "Numpad 6", "Numpad 7", "Numpad 8", "Numpad 9",
    "Numpad Add", "Numpad Subtract", "Numpad Multiply", "Numpad Divide", "Numpad Decimal",
    "Numpad Enter", "Numpad Equals",
    "Minus", "Equals", "Left Bracket", "Right Bracket", "Backslash", "Semicolon", "Apostrophe",
    "Grave", "Comma", "Period", "Slash", "Intl Backslash",
    "Intl Ro", "Intl Yen", "Kana Mode", "Convert", "Non Convert", "Kana", "Eisu",
    "Mute", "Volume Up", "Volume Down", "Media Play", "Media Stop", "Media Next", "Media Previous"});

constexpr auto mouse_names = std::to_array<std::string_view>({
    "Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back", "Mouse Forward",
    "Mouse 6", "Mouse 7", "Mouse 8", "Mouse 9", "Mouse 10", "Mouse 11", "Mouse 12", "Mouse 13",
    "Mouse 14", "Mouse 15", "Mouse 16"});

constexpr auto pad_names = std::to_array<std::string_view>({
    "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Pad Left Stick Click", "Pad Right Stick Click", "Pad Left Shoulder", "Pad Right Shoulder",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad Misc",
    "Pad Right Paddle 1", "Pad Left Paddle 1", "Pad Right Paddle 2", "Pad Left Paddle 2", "Pad Touchpad"});

constexpr auto touch_names = std::to_array<std::string_view>({
    "Touch Tap", "Touch Long Press", "Touch Swipe Up", "Touch Swipe Left", "Touch Swipe Down",
    "Touch Swipe Right"});

constexpr auto hat_names = std::to_array<std::string_view>({"Up", "Right", "Down", "Left"});

constexpr auto axis_names = std::to_array<std::string_view>({
    "Pad Left X", "Pad Left Y", "Pad Right X", "Pad Right Y", "Pad Left Trigger",
    "Pad Right Trigger"});

struct Alias {
  std::string_view folded;
  Button button;
};

constexpr auto aliases = std::to_array<Alias>({
    {"ctrl", Key::Control}, {"leftctrl", Key::LeftControl}, {"rightctrl", Key::RightControl},
    {"lctrl", Key::LeftControl}, {"rctrl", Key::RightControl}, {"lshift", Key::LeftShift},
    {"rshift", Key::RightShift}, {"lalt", Key::LeftAlt}, {"ralt", Key::RightAlt},
    {"altgr", Key::RightAlt}, {"option", Key::Alt}, {"cmd", Key::Super}, {"command", Key::Super},
    {"win", Key::Super}, {"windows", Key::Super}, {"meta", Key::Super},
    {"esc", Key::Escape}, {"return", Key::Enter}, {"spacebar", Key::Space}, {"del", Key::Delete},
    {"ins", Key::Insert}, {"pgup", Key::PageUp}, {"pgdn", Key::PageDown}, {"pgdown", Key::PageDown},
    {"arrowleft", Key::Left}, {"arrowright", Key::Right}, {"arrowup", Key::Up},
    {"arrowdown", Key::Down}, {"leftarrow", Key::Left}, {"rightarrow", Key::Right},
    {"uparrow", Key::Up}, {"downarrow", Key::Down}, {"caps", Key::CapsLock},
    {"prtsc", Key::PrintScreen}, {"break", Key::Pause}, {"numpadplus", Key::NumpadAdd},
    {"numpadminus", Key::NumpadSubtract}, {"backquote", Key::Grave}, {"backtick", Key::Grave},
    {"tilde", Key::Grave}, {"quote", Key::Apostrophe}, {"dot", Key::Period}, {"equal", Key::Equals},
    {"-", Key::Minus}, {"=", Key::Equals}, {"[", Key::LeftBracket}, {"]", Key::RightBracket},
    {"\\", Key::Backslash}, {";", Key::Semicolon}, {"'", Key::Apostrophe}, {"`", Key::Grave},
    {",", Key::Comma}, {".", Key::Period}, {"/", Key::Slash},
    {"leftmouse", MouseButton::Left}, {"rightmouse", MouseButton::Right},
    {"middlemouse", MouseButton::Middle}, {"lmb", MouseButton::Left}, {"rmb", MouseButton::Right},
    {"mmb", MouseButton::Middle}, {"mouse4", MouseButton::Back}, {"mouse5", MouseButton::Forward},
    {"pada", PadButton::South}, {"padb", PadButton::East}, {"padx", PadButton::West},
    {"pady", PadButton::North}, {"padselect", PadButton::Back}, {"padlb", PadButton::LeftShoulder},
    {"padrb", PadButton::RightShoulder}, {"padl1", PadButton::LeftShoulder},
    {"padr1", PadButton::RightShoulder}, {"padl3", PadButton::LeftStick},
    {"padr3", PadButton::RightStick}, {"dpadup", PadButton::Up}, {"dpaddown", PadButton::Down},
    {"dpadleft", PadButton::Left}, {"dpadright", PadButton::Right},
    {"padshare", PadButton::Misc}, {"padcapture", PadButton::Misc}, {"henkan", Key::Convert},
    {"muhenkan", Key::NonConvert}, {"yen", Key::IntlYen}, {"hangul", Key::Kana}, {"hanja", Key::Eisu}});
// clang-format on

static_assert(key_names.size() == key_count && key_count <= Button::first_position + 16);
static_assert(mouse_names.size() == mouse_button_count && pad_names.size() == pad_button_count);

// Names in the tables are letters, digits and spaces, so setting a bit gives the lower case.
bool folds_to(std::string_view name, std::string_view folded) {
  std::size_t matched = 0;
  for (const char letter : name) {
    if (letter == ' ') continue;
    if (matched == folded.size() || (letter | 0x20) != folded[matched++]) return false;
  }
  return matched == folded.size();
}

template <class Kind>
std::optional<Kind> find_in(std::span<const std::string_view> names, std::string_view folded) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (folds_to(names[i], folded)) return static_cast<Kind>(i);
  }
  return std::nullopt;
}

std::optional<Button> find_on_joystick(detail::FoldedName name) {
  const std::optional<int> joystick = name.take_joystick();
  if (!joystick) return std::nullopt;
  if (name.take("button")) {
    const std::optional<int> number = name.take_number(max_joystick_buttons);
    return number && name.rest.empty() ? std::optional(joystick_button(*number, *joystick))
                                       : std::nullopt;
  }
  if (!name.take("hat")) return std::nullopt;
  const int hat = name.take_number(max_joystick_hats).value_or(0);
  const auto direction = find_in<Hat>(hat_names, name.rest);
  return direction ? std::optional(joystick_hat(hat, *direction, *joystick)) : std::nullopt;
}

std::optional<Button> find_folded(std::string_view folded) {
  if (folded.size() == 6 && folded.starts_with("digit") && folded[5] >= '0' && folded[5] <= '9')
    return key_after(Key::Digit0, folded[5] - '0');
  if (const auto key = find_in<Key>(key_names, folded); key && *key != Key::Unknown) return *key;
  if (const auto mouse = find_in<MouseButton>(mouse_names, folded)) return *mouse;
  if (const auto pad = find_in<PadButton>(pad_names, folded)) return *pad;
  if (const auto touch = find_in<Touch>(touch_names, folded)) return *touch;
  if (const auto found = find_on_joystick({folded})) return found;
  for (const Alias& alias : aliases) {
    if (alias.folded == folded) return alias.button;
  }
  return std::nullopt;
}

}  // namespace

namespace detail {

std::string joystick_name(int joystick) {
  return joystick == any_joystick ? "Joystick" : "Joystick " + std::to_string(joystick + 1);
}

bool FoldedName::take(std::string_view word) {
  if (!rest.starts_with(word)) return false;
  rest.remove_prefix(word.size());
  return true;
}

std::optional<int> FoldedName::take_number(int most) {
  int number = 0;
  const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
  if (number < 1 || number > most) return std::nullopt;
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  return number - 1;
}

std::optional<int> FoldedName::take_joystick() {
  if (!take("joystick")) return std::nullopt;
  return take_number(max_joysticks).value_or(any_joystick);
}

}  // namespace detail

std::string_view name(Key key) { return key_names[static_cast<std::size_t>(Button(key).number())]; }

std::optional<Key> parse_key(std::string_view text) {
  const auto button = find_folded(fold_name(text));
  return button && button->device() == Device::Keyboard ? std::optional(button->key())
                                                        : std::nullopt;
}

std::string name(Button button) {
  const auto number = static_cast<std::size_t>(button.number());
  const auto from = [&](std::span<const std::string_view> names) {
    return std::string(number < names.size() ? names[number] : key_names[0]);
  };
  switch (button.device()) {
    case Device::Keyboard:
      return (button.is_position() ? "Position " : "") + from(key_names);
    case Device::Mouse:
      return from(mouse_names);
    case Device::Pad:
      return from(pad_names);
    case Device::Touch:
      return from(touch_names);
    case Device::Joystick:
      break;
  }
  std::string text = detail::joystick_name(button.unit());
  if (number < max_joystick_buttons)
    return text.append(" Button ").append(std::to_string(number + 1));
  const std::size_t hat = (number - max_joystick_buttons) / 4;
  return text.append(" Hat ")
      .append(std::to_string(hat + 1))
      .append(" ")
      .append(hat_names[number % 4]);
}

std::string_view name(PadAxis axis) {
  const auto index = static_cast<std::size_t>(axis);
  return index < axis_names.size() ? axis_names[index] : key_names[0];
}

std::optional<PadAxis> parse_pad_axis(std::string_view text) {
  return find_in<PadAxis>(axis_names, fold_name(text));
}

std::optional<Button> parse_button(std::string_view text) {
  constexpr std::string_view by_position = "position";
  const std::string folded = fold_name(text);
  if (!folded.starts_with(by_position)) return find_folded(folded);
  const auto key = parse_key(std::string_view(folded).substr(by_position.size()));
  return key ? std::optional(position(*key)) : std::nullopt;
}

}  // namespace takt
