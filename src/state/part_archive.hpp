#pragma once

#include <optional>
#include <string>

#include "takt/state/archive.hpp"

namespace takt::detail {

/// Makes the archives for a context's parts, in which helpers may follow that context's clocks.
struct PartArchive {
  static Archive writing(Bytes& output, const Clocks& clocks) {
    return {Archive::Mode::Writing, &output, {}, &clocks};
  }
  static Archive reading(std::span<const std::uint8_t> input, const Clocks& clocks) {
    return {Archive::Mode::Reading, nullptr, input, &clocks};
  }
  static Archive hashing(const Clocks& clocks) {
    return {Archive::Mode::Hashing, nullptr, {}, &clocks};
  }
  /// Null for any other archive.
  static const Clocks* clocks_of(const Archive& archive) { return archive.clocks_; }
};

/// The archive's error, if it has one, with the name of the part.
inline std::optional<std::string> in_part(std::string_view name, const Archive& archive) {
  if (!archive.error()) return std::nullopt;
  return std::string("the part ").append(name).append(": ").append(*archive.error());
}

}  // namespace takt::detail
