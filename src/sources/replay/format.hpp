#pragma once

// What the writer and the reader of recordings share. docs/replay.md describes the format.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takt/context.hpp"

namespace takt::replay {

inline constexpr std::string_view magic = "TAKTPLAY";
inline constexpr std::uint8_t format_version = 2;

/// A record starts with one number: its size times 4, plus one of these.
enum class Kind : std::uint8_t { Step = 0, Frame = 1, ChangingParts = 2, Other = 3 };

/// The first byte of a record of the kind `Other`.
enum class Tag : std::uint8_t {
  Values = 1,
  HasFrames = 2,
  Parts = 3,
  Checksum = 4,
  End = 5,
  Clock = 6,
  Kept = 7,
  NoHashes = 8,
  State = 9,
  SuppliedSteps = 10,
};

/// A frame's length: with this bit, a kind and a double follow. Without it, the other bits are how
/// many nanoseconds longer it is than the frame before.
inline constexpr std::uint64_t frame_is_new = 1;
/// Added to that kind: the events' times count from the frame's start.
inline constexpr unsigned times_are_offsets = 4;

/// One byte of each part's hash after a step. A byte that differs proves that its part does.
struct StepHashes {
  /// Gives whether the list of parts has changed.
  bool take(const State& state) {
    std::size_t count = 0;
    bool renamed = false;
    bytes.clear();
    state.for_each_hash([&](std::string_view name, std::uint64_t hash) {
      if (count == parts.size() || parts[count] != name) {
        parts.resize(count);
        parts.emplace_back(name);
        renamed = true;
      }
      bytes.push_back(static_cast<std::uint8_t>(hash));
      ++count;
    });
    renamed = renamed || count != parts.size();
    parts.resize(count);
    return renamed;
  }

  /// What differs from `other`, or nothing.
  [[nodiscard]] std::optional<std::string> difference(const StepHashes& other) const {
    if (parts != other.parts) return "the list of parts";
    std::optional<std::string> what;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      if (bytes[i] != other.bytes[i]) what = what ? "several parts" : "the part " + parts[i];
    }
    return what;
  }

  std::vector<std::string> parts;
  Bytes bytes;
};

}  // namespace takt::replay
