#pragma once

// Windows' virtual-key numbers, which mod scripts use on every platform.

#include <optional>

#include "takt/input/key.hpp"

namespace takt {

/// 0 if it has none. Both Enter keys give 0x0D, and `Key::Super` gives the left one's.
[[nodiscard]] int to_virtual_key(Key key);
[[nodiscard]] std::optional<Key> from_virtual_key(int code);
/// What a letter, digit or punctuation key, or Space, types on a US keyboard.
[[nodiscard]] std::optional<char> virtual_key_char(int code, bool shift);

}  // namespace takt
