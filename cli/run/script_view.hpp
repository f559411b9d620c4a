#pragma once

#include <deque>
#include <string>
#include <takt/console/text_console.hpp>

#include "canvas.hpp"

namespace takt::cli {

/// The log and the console of `takt run`, on the terminal and in the window.
class ScriptView {
 public:
  enum class Tone : std::uint8_t { Output, Note, Error };

  /// Output goes to stdout, and the rest to stderr. Control characters are written as escapes.
  void add(std::string_view text, Tone tone, double time);
  /// Marks the last output as an error, which is how a failure in `Ess` is reported.
  void mark_error(std::string_view error);
  void draw(Canvas& canvas, std::string_view title, const Context& ctx, const TextConsole& console,
            std::string_view hint) const;

 private:
  struct Line {
    std::string text;
    Tone tone;
    double time;
  };

  std::deque<Line> lines_;  // newest first
};

}  // namespace takt::cli
