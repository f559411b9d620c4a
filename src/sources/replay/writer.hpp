#pragma once

#include <functional>
#include <span>

#include "sources/replay/format.hpp"
#include "takt/replay/replay.hpp"
#include "takt/step/codec.hpp"

namespace takt::replay {

/// Writes a recording's records. Each call hands them to the sink, so that they outlast the
/// process; only a frame with no events may wait for the next call.
class Writer {
 public:
  /// Gives nothing, or why the bytes could not be written.
  using Sink = std::function<Error(std::span<const std::uint8_t>)>;

  Writer(Sink sink, const Values& values, Mode mode);

  /// With `has_offsets`, the events' times count from the frame's start.
  void frame(const FrameInput& frame, bool has_offsets = false);
  /// Those of the step that has just ended. They are written with the next step, or the end.
  void hashes(const StepHashes& hashes, bool has_new_parts);
  void step(const StepInput& input);
  /// Says that the frames alone do not make the steps' input.
  void supplied_steps();
  /// A `WholeState` as bare bytes, which the next step starts from.
  void state(std::span<const std::uint8_t> bytes);
  void reading(Reading kind, const Bytes& value);
  /// Without a checksum, it reads as cut off.
  void end(bool with_checksum = true);
  void flush();

  /// The cause alone. Nothing is written after it.
  Error error;

 private:
  /// Appends `content_` as a record.
  void add(Kind kind);
  template <class Fill>
  void add_other(Tag tag, Fill fill);
  /// Writes what must come before the last step's hashes, and then starts `content_` with them.
  void begin_with_hashes(std::optional<Tag> tag);
  void add_checksum();
  /// With a checksum, if one is due.
  void write();

  Sink sink_;
  Bytes bytes_;              // since the last checksum
  std::size_t written_ = 0;  // of those
  Bytes content_;

  StepCodec step_codec_;
  Bytes hashes_;          // of the last step, if it has ended
  Bytes written_hashes_;  // as a reader has them
  Bytes changing_;        // a bit for each part whose byte is written with each step
  int wasted_bytes_ = 0;  // on parts in that set which have not changed
  bool has_hashes_ = false;

  StepCodec frame_codec_;
  StepInput frame_events_;
  unsigned last_frame_kind_ = static_cast<unsigned>(FrameInput::Kind::Given);
  double last_frame_seconds_ = 0;
};

}  // namespace takt::replay
