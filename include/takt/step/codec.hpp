#pragma once

// Steps' input as portable bytes: for recordings, for packets, and for a game's own use.
// docs/step-input.md has the format.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takt/state/archive.hpp"
#include "takt/step/input.hpp"

namespace takt {

/// Writes or reads the inputs of a run of steps.
///
/// It remembers names and the mouse's position from step to step, which keeps a press to a few
/// bytes. So use one codec for writing and another for reading, and give the second every step of
/// the first, in order. For bytes that must stand alone, use a new codec for each step.
class StepCodec {
 public:
  /// Nothing, or the cause.
  using Error = std::optional<std::string>;
  /// The most actions and contexts that one run can name.
  static constexpr std::size_t max_names = 8192;

  /// Appends to `bytes`; an empty input adds none. After an error, nothing has changed.
  [[nodiscard]] Error write(const StepInput& input, Bytes& bytes);
  /// Replaces `input`. After an error it is empty, and the codec is as it was.
  [[nodiscard]] Error read(std::span<const std::uint8_t> bytes, StepInput& input);

  /// @cond
  struct Mouse {
    Vec2 position;
    Vec2 motion;
  };
  struct Memory {
    std::vector<std::uint64_t> names;  // in the order of their first use
    Mouse mouse;
  };
  /// For a reader that starts in the middle of a run.
  [[nodiscard]] std::vector<std::uint64_t>& names() { return memory_.names; }
  /// @endcond

 private:
  Memory memory_;
};

}  // namespace takt
