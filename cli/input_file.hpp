#pragma once

// Input files: events as text that a person can type. docs/command.md has the format.

#include <functional>
#include <string>
#include <string_view>
#include <takt/takt.hpp>
#include <vector>

namespace takt::cli {

struct InputLine {
  double time;
  std::function<void(EventQueue&, EventTime)> send;
};

/// In order of time. Throws `UsageError`, with `name` as the file's.
std::vector<InputLine> parse_input(std::string_view text, std::string_view name);
/// An empty path has no lines.
std::vector<InputLine> read_input_file(const std::string& path);

class InputPlayer {
 public:
  explicit InputPlayer(std::vector<InputLine> lines) : lines_(std::move(lines)) {}

  /// Advances one frame of `seconds`, with the events that fall in it.
  void play_frame(Context& ctx, double seconds, StepFunction step);
  [[nodiscard]] bool is_done() const { return next_ == lines_.size(); }

 private:
  std::vector<InputLine> lines_;
  std::size_t next_ = 0;
};

}  // namespace takt::cli
