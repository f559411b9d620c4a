#pragma once

#include "context/whole_state.hpp"
#include "sources/replay/format.hpp"
#include "sources/replay/record_file.hpp"
#include "takt/step/codec.hpp"

namespace takt::replay {

/// Reads a recording one record at a time. One of version 1 is converted first, in memory.
class Reader {
 public:
  /// `Stop` is where a file is cut off, or damaged.
  enum class Record : std::uint8_t { Frame, Step, Clock, Kept, End, Stop };

  /// The record that it is at, and all that it needs to go on from there.
  struct Place {
    Record record = Record::Stop;
    FrameInput frame;                ///< The latest.
    bool times_are_offsets = false;  ///< Those of its events count from its start.
    StepInput input;                 ///< Of a step.
    /// That the step starts from, if the game had jumped or the recording starts in mid-game.
    std::shared_ptr<const detail::WholeState> state;
    /// At a step or the end: of the step before, unless that threw.
    StepHashes hashes;
    bool has_hashes = false;
    Bytes value;              ///< Of a reading.
    std::uint64_t steps = 0;  ///< Up to this record, and with it.

    std::uint64_t offset = 0;
    Bytes changing_parts;
    StepCodec step_codec;
    StepCodec frame_codec;
  };

  explicit Reader(const std::filesystem::path& file);

  [[nodiscard]] const Place& at() const { return place_; }
  [[nodiscard]] bool is_over() const { return place_.record >= Record::End; }
  void next();
  /// Passes frames and readings.
  void skip_to_step() {
    while (place_.record != Record::Step && !is_over()) next();
  }
  /// Checksums are not checked after this.
  void go_to(const Place& place);

  /// Complete once it is over.
  Summary summary;
  Error error;

 private:
  Error open(const std::filesystem::path& file);
  Record read_record();
  std::optional<Record> read_other(RecordFile::Span content);
  /// Gives what follows them.
  RecordFile::Span read_hashes(RecordFile::Span content);
  void read_state();
  void read_frame(RecordFile::Span content);

  std::string name_;
  std::optional<RecordFile> file_;
  StepInput frame_events_;     // kept for its memory
  Bytes state_;                // as far as its pieces have come
  bool lacks_hashes_ = false;  // the next step, or the end
  bool has_ended_ = false;
  Place place_;
};

}  // namespace takt::replay
