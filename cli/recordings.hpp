#pragma once

#include <string>
#include <takt/replay/replay.hpp>

namespace takt::cli {

/// The value that says what made a recording.
inline constexpr const char* program_value = "takt.program";

/// Each gives the exit status.
int inspect_recording(const std::string& file);
int diff_recordings(const std::string& first, const std::string& second);
/// Says how a replay that has ended went.
int report_replay(const replay::Player& player, std::uint64_t steps);

}  // namespace takt::cli
