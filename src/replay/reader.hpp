#pragma once

#include <fstream>

#include "replay/format.hpp"
#include "takt/replay/replay.hpp"

namespace takt::replay {

/// Reads a recording one record at a time, in memory that does not grow with its length.
class Reader {
 public:
  /// `Stop` is where a file is cut off, or damaged.
  enum class Record : std::uint8_t { Frame, Step, Clock, Kept, End, Stop };

  /// The record that it is at, and all that it needs to go on from there.
  struct Place {
    Record record = Record::Stop;
    FrameInput frame;  ///< The latest. Its events' times count from the frame before.
    StepInput input;   ///< Of a step.
    Digest digest;     ///< At a step or the end: of the step before.
    Bytes value;       ///< Of a reading.
    std::vector<std::string> parts;
    std::uint64_t steps = 0;  ///< Up to this record, and with it.

    std::uint64_t offset = 0;
    Expectation expected;
    std::vector<Event> events;  // the last that a frame had
    bool has_events = false;    // the next frame
    bool has_input = false;     // the next step
    std::optional<int> second_frame;
    bool step_follows = false;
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
  Record read_record();
  Record start_frame(int change);
  Record start_step();
  std::optional<Record> use_item(Tag tag, std::span<const std::uint8_t> item);
  /// Empty if the file ends first. Valid until the next call.
  std::span<const std::uint8_t> take(std::size_t size);
  std::optional<std::span<const std::uint8_t>> take_item();
  void fail(std::string_view cause);

  std::string name_;
  std::ifstream file_;
  Bytes buffer_;                // from the last checksum, or further back
  std::size_t next_ = 0;        // in it
  std::size_t unchecked_ = 0;   // where that checksum ended
  std::size_t item_start_ = 0;  // from `unchecked_`
  bool checks_ = true;
  bool has_ended_ = false;
  Place place_;
};

}  // namespace takt::replay
