#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <takt/inspector/inspector.hpp>
#include <takt/takt.hpp>

#include "canvas.hpp"
#include "support/files.hpp"

namespace takt::cli {

// The command keeps the names of files as UTF-8, and converts them to and from paths with these.
using detail::name_of;
using detail::path_of;

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadUsage = 2 };

/// Bad usage or a bad file. The message names the cause and the place.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Ends the command, whose context has logged why.
struct Logged : std::exception {
  explicit Logged(ExitStatus given) : status(given) {}

  ExitStatus status;
};

struct RunOptions {
  bool headless = false;
  std::optional<double> seconds;
  std::optional<double> fps;
  std::string input_file;
  std::string record;
  std::string trace;
};

/// What a command runs, with a window or without.
class App {
 public:
  explicit App(Options options = {}) : ctx(std::move(options)) {}
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  virtual ~App() = default;

  virtual void step() = 0;
  /// Comes after each frame's steps. False ends the run.
  virtual bool frame() = 0;
  virtual void draw(Canvas& canvas) = 0;
  /// Whether nothing more happens without input, which ends a headless run that has no length.
  [[nodiscard]] virtual bool is_idle() const = 0;

  /// Whether a run without a window must keep to the wall clock, as a network game must.
  [[nodiscard]] virtual bool needs_real_time() const { return false; }

  /// For the inspector and the trace.
  virtual Context& inspected() { return ctx; }
  [[nodiscard]] virtual bool takes_controls() const { return true; }
  virtual std::optional<inspector::Scrubber> scrubber() { return std::nullopt; }

  Context ctx;
  /// Set while there is a window.
  std::function<std::string()> clipboard;
  /// The game's part of it, in the units of its events.
  Vec2 window_size = Canvas::size;
  /// Once set, the window goes on with that one.
  App* successor = nullptr;
};

void run_headless(App& app, const RunOptions& options);
void run_in_window(App& app, const RunOptions& options, const std::string& title);
/// Either of those, with a trace if the options ask for one.
void run(App& app, const RunOptions& options, const std::string& title);

}  // namespace takt::cli
