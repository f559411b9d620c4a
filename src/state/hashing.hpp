#pragma once

#include <cstdint>
#include <span>

#include "support/mix.hpp"
#include "takt/state/archive.hpp"

namespace takt::detail {

[[nodiscard]] std::uint64_t hash_of(std::span<const std::uint8_t> bytes);

/// The lowest `size` bytes of the hash of all that is before them.
void append_checksum(Bytes& bytes, std::size_t size);
[[nodiscard]] bool ends_with_checksum(std::span<const std::uint8_t> bytes, std::size_t size);

}  // namespace takt::detail
