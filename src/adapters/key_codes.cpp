#include "adapters/key_codes.hpp"

#include <array>

#include "input/key_runs.hpp"

namespace takt::detail {
namespace {

// clang-format off
constexpr auto runs = std::to_array<KeyRun>({
    {4, Key::A, 26}, {30, Key::Digit1, 9}, {39, Key::Digit0}, {40, Key::Enter}, {41, Key::Escape},
    {42, Key::Backspace}, {43, Key::Tab}, {44, Key::Space}, {45, Key::Minus, 5},
    {50, Key::Backslash}, {51, Key::Semicolon, 6}, {57, Key::CapsLock}, {58, Key::F1, 12},
    {70, Key::PrintScreen}, {71, Key::ScrollLock}, {72, Key::Pause}, {73, Key::Insert},
    {74, Key::Home}, {75, Key::PageUp}, {76, Key::Delete}, {77, Key::End}, {78, Key::PageDown},
    {79, Key::Right}, {80, Key::Left}, {81, Key::Down}, {82, Key::Up}, {83, Key::NumLock},
    {84, Key::NumpadDivide}, {85, Key::NumpadMultiply}, {86, Key::NumpadSubtract},
    {87, Key::NumpadAdd}, {88, Key::NumpadEnter}, {89, Key::Numpad1, 9}, {98, Key::Numpad0},
    {99, Key::NumpadDecimal}, {100, Key::IntlBackslash}, {101, Key::Menu}, {103, Key::NumpadEquals},
    {104, Key::F13, 12}, {118, Key::Menu}, {120, Key::MediaStop}, {127, Key::Mute, 3},
    {135, Key::IntlRo}, {136, Key::KanaMode}, {137, Key::IntlYen}, {138, Key::Convert, 2},
    {144, Key::Kana, 2}, {224, Key::LeftControl}, {225, Key::LeftShift},
    {226, Key::LeftAlt, 2}, {228, Key::RightControl}, {229, Key::RightShift},
    {230, Key::RightAlt, 2}, {257, Key::RightAlt}});  // the last is SDL's AltGr on some X11 layouts
// clang-format on

}  // namespace

Key key_at_usage(int usage) { return key_of_code(runs, usage); }

Key key_of_sdl_scancode(int scancode, int sdl_version) {
  static constexpr auto of_2 = std::to_array<KeyRun>(
      {{258, Key::MediaNext, 2}, {260, Key::MediaStop}, {261, Key::MediaPlay}, {262, Key::Mute}});
  static constexpr auto of_3 = std::to_array<KeyRun>({{262, Key::MediaPlay},
                                                      {263, Key::MediaPlay},
                                                      {267, Key::MediaNext, 2},
                                                      {269, Key::MediaStop},
                                                      {271, Key::MediaPlay}});
  if (scancode < 258) return key_at_usage(scancode);
  return sdl_version == 2 ? key_of_code(of_2, scancode) : key_of_code(of_3, scancode);
}

Key key_of_sdl_keycode(std::uint32_t keycode) {
  constexpr std::uint32_t is_scancode = 1U << 30;
  if ((keycode & is_scancode) != 0) return key_at_usage(static_cast<int>(keycode % is_scancode));
  if (keycode == '\x1b') return Key::Escape;
  return keycode == '\b' ? Key::Backspace : Key::Unknown;
}

}  // namespace takt::detail
