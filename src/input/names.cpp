#include <array>
#include <span>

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
    "Grave", "Comma", "Period", "Slash", "Intl Backslash"});

constexpr auto mouse_names = std::to_array<std::string_view>({
    "Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back", "Mouse Forward"});

constexpr auto pad_names = std::to_array<std::string_view>({
    "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Pad Left Stick Click", "Pad Right Stick Click", "Pad Left Shoulder", "Pad Right Shoulder",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right"});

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
    {"dpadleft", PadButton::Left}, {"dpadright", PadButton::Right}});
// clang-format on

static_assert(key_names.size() == key_count && key_count <= Button::first_position);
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

std::optional<Button> find_in(std::span<const std::string_view> names, unsigned first,
                              std::string_view folded) {
  for (unsigned i = 0; i < names.size(); ++i) {
    if (folds_to(names[i], folded)) return Button::from_index(first + i);
  }
  return std::nullopt;
}

std::optional<Button> find_folded(std::string_view folded) {
  if (folded.size() == 6 && folded.starts_with("digit")) {
    return find_in(std::span(key_names).subspan(Button(Key::Digit0).index(), 10),
                   Button(Key::Digit0).index(), folded.substr(5));
  }
  if (const auto key = find_in(std::span(key_names).subspan(1), 1, folded)) return key;
  if (const auto mouse = find_in(mouse_names, Button::first_mouse, folded)) return mouse;
  if (const auto pad = find_in(pad_names, Button::first_pad, folded)) return pad;
  for (const Alias& alias : aliases) {
    if (alias.folded == folded) return alias.button;
  }
  return std::nullopt;
}

}  // namespace

std::string_view name(Key key) { return key_names[Button(key).index()]; }

std::optional<Key> parse_key(std::string_view text) {
  const auto button = find_folded(fold_name(text));
  if (!button || button->index() >= Button::first_position) return std::nullopt;
  return static_cast<Key>(button->index());
}

std::string name(Button button) {
  const unsigned index = button.index();
  if (index < Button::first_mouse) {
    std::string text = index < Button::first_position ? "" : "Position ";
    return text.append(name(button.key()));
  }
  const auto names = index < Button::first_pad ? std::span<const std::string_view>(mouse_names)
                                               : std::span<const std::string_view>(pad_names);
  const unsigned offset = index % Button::per_pad;
  return std::string(offset < names.size() ? names[offset] : key_names[0]);
}

std::string_view name(PadAxis axis) {
  const auto index = static_cast<std::size_t>(axis);
  return index < axis_names.size() ? axis_names[index] : key_names[0];
}

std::optional<PadAxis> parse_pad_axis(std::string_view text) {
  const auto found = find_in(axis_names, 0, fold_name(text));
  return found ? std::optional(static_cast<PadAxis>(found->index())) : std::nullopt;
}

std::optional<Button> parse_button(std::string_view text) {
  constexpr std::string_view by_position = "position";
  const std::string folded = fold_name(text);
  if (!folded.starts_with(by_position)) return find_folded(folded);
  const auto key = parse_key(std::string_view(folded).substr(by_position.size()));
  return key ? std::optional(position(*key)) : std::nullopt;
}

}  // namespace takt
