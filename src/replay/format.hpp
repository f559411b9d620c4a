#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "state/hashing.hpp"
#include "takt/context.hpp"

namespace takt::replay {

inline constexpr std::string_view magic = "TAKTPLAY";
inline constexpr std::uint8_t format_version = 1;

inline constexpr const char* state_was_replaced =
    "the state was restored or loaded between steps, which a replay cannot follow; do it in a step";

/// An item's first byte. A lower one starts a step, and a higher one is short for frames.
enum class Tag : std::uint8_t {
  // clang-format off
  Input = 0x80, Values, Parts, Checksum, End, Frame, Events, Clock, Kept,
  EventsAgain,  // has no length
  // clang-format on
};

/// A byte from here is two frames, each up to `pair_reach` units longer or shorter than the last.
inline constexpr int first_pair = 0x8F;
inline constexpr int pair_reach = 3;
inline constexpr int pair_base = 2 * pair_reach + 1;
/// A byte from here is one frame, from `single_reach` units shorter.
inline constexpr int first_single = 0xC0;
inline constexpr int single_reach = 32;
/// In a step's second byte: a frame like the last comes first.
inline constexpr int step_with_frame = 0x80;

using Digest = detail::Digest<127>;

/// Frames and events are timed in units of 0.2 ms.
inline constexpr double units_a_second = 5000;
[[nodiscard]] inline double seconds_of(std::int64_t units) {
  return static_cast<double>(units) / units_a_second;
}
/// Nothing unless it is a whole number of them.
[[nodiscard]] std::optional<std::int64_t> units_of(double seconds);

/// What a step's input is when the recording does not say: the events of the frames since the last.
class Expectation {
 public:
  void add(const std::vector<Event>& events);
  StepInput input;
};

void write_input(Archive& archive, const StepInput& input);
void read_input(Archive& archive, StepInput& input);
/// Their times are whole units after the frame before.
void write_events(Archive& archive, const std::vector<Event>& events);
void read_events(Archive& archive, std::vector<Event>& events);

}  // namespace takt::replay
