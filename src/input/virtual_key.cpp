#include "takt/input/virtual_key.hpp"

#include <array>
#include <string_view>

#include "input/key_runs.hpp"

namespace takt {
namespace {

// Of two keys with one code, the first is what the code means.
// clang-format off
constexpr auto code_runs = std::to_array<KeyRun>({
    {0x08, Key::Backspace}, {0x09, Key::Tab}, {0x0D, Key::Enter}, {0x0D, Key::NumpadEnter},
    {0x10, Key::Shift, 3}, {0x13, Key::Pause}, {0x14, Key::CapsLock}, {0x1B, Key::Escape},
    {0x20, Key::Space}, {0x21, Key::PageUp, 2}, {0x23, Key::End}, {0x24, Key::Home},
    {0x25, Key::Left}, {0x26, Key::Up}, {0x27, Key::Right}, {0x28, Key::Down},
    {0x2C, Key::PrintScreen}, {0x2D, Key::Insert}, {0x2E, Key::Delete}, {0x30, Key::Digit0, 10},
    {0x41, Key::A, 26}, {0x5B, Key::LeftSuper}, {0x5B, Key::Super}, {0x5C, Key::RightSuper},
    {0x5D, Key::Menu}, {0x60, Key::Numpad0, 10}, {0x6A, Key::NumpadMultiply},
    {0x6B, Key::NumpadAdd}, {0x6D, Key::NumpadSubtract}, {0x6E, Key::NumpadDecimal},
    {0x6F, Key::NumpadDivide}, {0x70, Key::F1, 24}, {0x90, Key::NumLock, 2},
    {0x92, Key::NumpadEquals}, {0xA0, Key::LeftShift}, {0xA1, Key::RightShift},
    {0xA2, Key::LeftControl}, {0xA3, Key::RightControl}, {0xA4, Key::LeftAlt},
    {0xA5, Key::RightAlt}, {0xBA, Key::Semicolon}, {0xBB, Key::Equals}, {0xBC, Key::Comma},
    {0xBD, Key::Minus}, {0xBE, Key::Period, 2}, {0xC0, Key::Grave}, {0xDB, Key::LeftBracket},
    {0xDC, Key::Backslash}, {0xDD, Key::RightBracket}, {0xDE, Key::Apostrophe},
    {0xE2, Key::IntlBackslash}});
// clang-format on

int distance(Key from, Key to) { return static_cast<int>(to) - static_cast<int>(from); }

}  // namespace

int to_virtual_key(Key key) {
  for (const KeyRun& run : code_runs) {
    const int offset = distance(run.first_key, key);
    if (offset >= 0 && offset < run.length) return run.first_code + offset;
  }
  return 0;
}

std::optional<Key> from_virtual_key(int code) {
  const Key key = key_of_code(code_runs, code);
  return key == Key::Unknown ? std::nullopt : std::optional(key);
}

std::optional<char> virtual_key_char(int code, bool shift) {
  const Key key = from_virtual_key(code).value_or(Key::Unknown);
  const auto pick = [&](Key first, std::string_view plain, std::string_view shifted) {
    return (shift ? shifted : plain)[static_cast<std::size_t>(distance(first, key))];
  };
  if (key >= Key::A && key <= Key::Z) return static_cast<char>(shift ? code : code - 'A' + 'a');
  if (key >= Key::Digit0 && key <= Key::Digit9)
    return pick(Key::Digit0, "0123456789", ")!@#$%^&*(");
  if (key >= Key::Minus && key <= Key::Slash)
    return pick(Key::Minus, "-=[]\\;'`,./", "_+{}|:\"~<>?");
  return key == Key::Space ? std::optional(' ') : std::nullopt;
}

}  // namespace takt
