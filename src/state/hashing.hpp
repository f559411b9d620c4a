#pragma once

#include <cstdint>
#include <span>

#include "support/mix.hpp"
#include "takt/state/archive.hpp"

namespace takt::detail {

/// The hash of the values that `write(archive)` passes.
template <class Write>
[[nodiscard]] std::uint64_t hash_by(Write write) {
  Hasher hasher;
  Archive archive(hasher, nullptr);
  write(archive);
  return archive.medium.hash();
}

/// The lowest `size` bytes of the hash of all that is before them.
void append_checksum(Bytes& bytes, std::size_t size);
[[nodiscard]] bool ends_with_checksum(std::span<const std::uint8_t> bytes, std::size_t size);

}  // namespace takt::detail
