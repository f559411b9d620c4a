#pragma once

#include <cstdint>

namespace takt::detail {

/// In the id of each effect, local clock and task that a mod owns. The game's ids stay under it.
inline constexpr std::uint64_t mod_id_tag = std::uint64_t{1} << 52;

[[nodiscard]] constexpr bool is_mods(std::uint64_t id) { return (id & mod_id_tag) != 0; }

}  // namespace takt::detail
