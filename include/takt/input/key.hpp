#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace takt {

/// A key by its label: `Key::Z` is the key labelled Z on any layout. A key whose label is not here
/// (Ö, or any letter of a layout with no Latin ones) goes by its position on a US keyboard.
/// The numbers are stored in files, so they never change.
enum class Key : std::uint8_t {
  // clang-format off
  Unknown,
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
  Left, Right, Up, Down,
  Enter, Escape, Space, Tab, Backspace, Delete, Insert, Home, End, PageUp, PageDown,
  Shift, Control, Alt, Super,  // down while either side's key is
  LeftShift, LeftControl, LeftAlt, LeftSuper,
  RightShift, RightControl, RightAlt, RightSuper,
  CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Menu,
  Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
  NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter, NumpadEquals,
  Minus, Equals, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Grave, Comma, Period,
  Slash,
  IntlBackslash,  // between the left Shift and Z on ISO keyboards
  // Of Japanese keyboards. The last two are also Hangul and Hanja on Korean ones.
  IntlRo, IntlYen, KanaMode, Convert, NonConvert, Kana, Eisu,
  Mute, VolumeUp, VolumeDown, MediaPlay, MediaStop, MediaNext, MediaPrevious,
  // clang-format on
};

/// `Key`'s values run from 0 to one less than this.
inline constexpr int key_count = static_cast<int>(Key::MediaPrevious) + 1;

/// The key `steps` after `first`, as in `key_after(Key::Digit1, slot)`.
[[nodiscard]] constexpr Key key_after(Key first, int steps) {
  return static_cast<Key>(static_cast<int>(first) + steps);
}

/// `Key::Shift` for either Shift key, and so on. Any other key is its own answer.
[[nodiscard]] constexpr Key either_side(Key key) {
  if (key < Key::LeftShift || key > Key::RightSuper) return key;
  return key_after(Key::Shift, (static_cast<int>(key) - static_cast<int>(Key::Shift)) % 4);
}

[[nodiscard]] constexpr bool is_modifier(Key key) {
  return key >= Key::Shift && key <= Key::RightSuper;
}

/// A name for help texts, such as "Page Up".
[[nodiscard]] std::string_view name(Key key);

/// Takes what `name` gives, in any letter case and spacing, and the usual aliases: Ctrl, Esc,
/// Return, PgUp, "-".
[[nodiscard]] std::optional<Key> parse_key(std::string_view text);

}  // namespace takt
