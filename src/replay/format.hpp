#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/input/step_input.hpp"
#include "takt/state/state.hpp"

namespace takt::replay {

inline constexpr std::string_view magic = "TAKTPLAY";
inline constexpr std::uint8_t format_version = 1;
inline constexpr std::uint64_t steps_a_checksum = 600;

/// An item's first byte. A lower one starts a step, and is half of the `Digest` of the step before.
enum class Tag : std::uint8_t { Input = 0x80, Values, Parts, Checksum, End };

/// Two sums of the parts' hashes, modulo a prime. The second weighs each part by its number, so
/// when one part changes, the two differences tell which.
struct Digest {
  static constexpr unsigned modulus = 127;

  /// Also sets `parts` to the names of the parts. Gives whether that changed them.
  bool take(const State& state, std::vector<std::string>& parts);
  /// What differs from `other`, which is not equal.
  [[nodiscard]] std::string blame(Digest other, std::span<const std::string> parts) const;
  friend bool operator==(Digest, Digest) = default;

  std::uint8_t sum = 0;
  std::uint8_t weighted = 0;
};

void write_input(Archive& archive, const StepInput& input);
void read_input(Archive& archive, StepInput& input);

}  // namespace takt::replay
