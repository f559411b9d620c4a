#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "takt/state/state.hpp"

namespace takt::detail {

/// Two sums of the parts' hashes, modulo a prime. The second weighs each part by its number, so
/// when one part changes, the two differences tell which.
struct Digest {
  static constexpr std::uint32_t modulus = 65521;

  /// Also sets `parts` to the names of the parts. Gives whether that changed them.
  bool take(const State& state, std::vector<std::string>& parts) {
    std::uint64_t total = 0;
    std::uint64_t weighted_total = 0;
    std::size_t number = 0;
    bool renamed = false;
    state.for_each_hash([&](std::string_view name, std::uint64_t hash) {
      if (number == parts.size() || parts[number] != name) {
        parts.resize(number);
        parts.emplace_back(name);
        renamed = true;
      }
      total += hash % modulus;
      weighted_total += hash % modulus * ++number;
    });
    sum = static_cast<std::uint16_t>(total % modulus);
    weighted = static_cast<std::uint16_t>(weighted_total % modulus);
    renamed = renamed || number != parts.size();
    parts.resize(number);
    return renamed;
  }

  /// What differs from `other`, which is not equal.
  [[nodiscard]] std::string blame(Digest other, std::span<const std::string> parts) const {
    const std::uint64_t change = (2 * modulus + sum - other.sum) % modulus;
    const std::uint64_t weighted_change = (2 * modulus + weighted - other.weighted) % modulus;
    for (std::size_t i = 0; i < parts.size() && change != 0; ++i) {
      if (change * (i + 1) % modulus == weighted_change) return "the part " + parts[i];
    }
    return "several parts";
  }

  friend bool operator==(Digest, Digest) = default;

  std::uint16_t sum = 0;
  std::uint16_t weighted = 0;
};

}  // namespace takt::detail
