#pragma once

#include <cstdint>

#include "takt/input/key.hpp"

namespace takt::detail {

/// The key with this USB usage number, which is what SDL's scancodes are.
[[nodiscard]] Key key_at_usage(int usage);
/// Usage numbers of keys are below this.
inline constexpr int usage_count = 232;

/// For a keycode that types nothing, such as that of Escape; otherwise unknown.
[[nodiscard]] Key key_of_sdl_keycode(std::uint32_t keycode);

}  // namespace takt::detail
