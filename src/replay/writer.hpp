#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "replay/format.hpp"
#include "takt/replay/replay.hpp"

namespace takt::replay {

/// Writes a recording's items. Each call hands them to the system, so they outlast the process;
/// only a frame with no events may wait for the next call.
class Writer {
 public:
  Writer(const std::filesystem::path& file, const Values& values);

  /// `events` are timed as `write_events` takes them.
  void frame(FrameInput::Kind kind, double seconds, const std::vector<Event>& events);
  void step(const StepInput& input, Digest of_last_step);
  void reading(Reading kind, const Bytes& value);
  /// They are written with the next step, or the end.
  void parts(std::vector<std::string>& names);
  void end(Digest of_last_step);

  /// The cause alone. Nothing is written after it.
  Error error;

 private:
  template <class Fill>
  void add_item(Tag tag, Fill fill);
  void add_events(const std::vector<Event>& events);
  void add_waiting_frame();
  void add_checksum();
  /// With a checksum, if one is due.
  void write();
  void flush();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Bytes bytes_;              // since the last checksum
  std::size_t written_ = 0;  // of those
  Bytes item_;
  Bytes last_events_;
  Expectation expected_;
  FrameInput::Kind last_kind_ = FrameInput::Kind::Given;
  double last_seconds_ = 0;
  std::optional<int> waiting_frame_;  // its units more than the one before
};

}  // namespace takt::replay
