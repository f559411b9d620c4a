#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takt/state/state.hpp"

namespace takt::detail {

/// Two sums of the parts' hashes, modulo a prime. The second weighs each part by its number, so
/// when one part changes, the two differences tell which.
struct Digest {
  static constexpr std::uint32_t modulus = 65521;

  /// Also sets `parts` to the names of the parts.
  void take(const State& state, std::vector<std::string>& parts) {
    std::uint64_t total = 0;
    std::uint64_t weighted_total = 0;
    std::size_t number = 0;
    state.for_each_hash([&](std::string_view name, std::uint64_t hash) {
      if (number == parts.size() || parts[number] != name) {
        parts.resize(number);
        parts.emplace_back(name);
      }
      total += hash % modulus;
      weighted_total += hash % modulus * ++number;
    });
    sum = static_cast<std::uint16_t>(total % modulus);
    weighted = static_cast<std::uint16_t>(weighted_total % modulus);
    parts.resize(number);
  }

  /// The part that differs from `other`, which is not equal. Nothing if it is several.
  [[nodiscard]] std::optional<std::string> blame(Digest other,
                                                 std::span<const std::string> parts) const {
    const std::uint64_t change = (2 * modulus + sum - other.sum) % modulus;
    const std::uint64_t weighted_change = (2 * modulus + weighted - other.weighted) % modulus;
    for (std::size_t i = 0; i < parts.size() && change != 0; ++i) {
      if (change * (i + 1) % modulus == weighted_change) return parts[i];
    }
    return std::nullopt;
  }

  friend bool operator==(Digest, Digest) = default;

  std::uint16_t sum = 0;
  std::uint16_t weighted = 0;
};

/// What a packet says of its sender's confirmed steps.
struct Evidence {
  static constexpr std::size_t most_digests = 16;

  /// A hash of all steps up to one.
  struct Chain {
    std::uint64_t step;
    std::uint32_t hash;
  };

  std::optional<Chain> chain;
  std::optional<std::uint64_t> asks_after;  ///< For the digests of the steps after this one.
  /// The answer to that.
  std::uint64_t digests_after = 0;
  std::size_t digest_count = 0;
  std::array<Digest, most_digests> digests{};
};

}  // namespace takt::detail
