#pragma once

#include <cstdio>
#include <string>
#include <takt/replay/replay.hpp>

#include "app.hpp"

namespace takt::cli {

/// The value that says what made a recording.
inline constexpr const char* program_value = "takt.program";

/// Each gives the exit status.
int inspect_recording(const std::string& file);
int diff_recordings(const std::string& first, const std::string& second);

/// What made it: "demo", "run", or nothing.
[[nodiscard]] std::string program_of(const std::string& file);
/// A recording's text, made fit to print.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// How a replay went.
class Outcome {
 public:
  Outcome(const replay::Player& player, std::uint64_t steps)
      : error_(player.error()),
        mismatch_(player.mismatch()),
        summary_(player.summary()),
        steps_(steps) {}
  /// A difference that the player cannot know of.
  void add(replay::Mismatch mismatch) {
    if (!mismatch_ || mismatch.step < mismatch_->step) mismatch_ = std::move(mismatch);
  }
  /// Gives the exit status.
  int report(std::FILE* stream) const;

 private:
  replay::Error error_;
  std::optional<replay::Mismatch> mismatch_;
  replay::Summary summary_;
  std::uint64_t steps_;
};

}  // namespace takt::cli
