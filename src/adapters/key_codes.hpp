#pragma once

#include <cstdint>

#include "takt/input/key.hpp"

namespace takt::detail {

/// The key with this USB usage number, which is what SDL's scancodes are.
[[nodiscard]] Key key_at_usage(int usage);

/// SDL2 and SDL3 number the media keys differently.
[[nodiscard]] Key key_of_sdl_scancode(int scancode, int sdl_version);
/// For a keycode that types nothing, such as that of Escape; otherwise unknown.
[[nodiscard]] Key key_of_sdl_keycode(std::uint32_t keycode);

}  // namespace takt::detail
