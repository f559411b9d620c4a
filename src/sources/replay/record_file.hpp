#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <span>

#include "takt/replay/replay.hpp"

namespace takt::replay {

/// The bytes of a recording of any version, read in memory that does not grow with its length. It
/// keeps those since the last checksum, so that it can check the next.
class RecordFile {
 public:
  using Span = std::span<const std::uint8_t>;

  explicit RecordFile(std::unique_ptr<std::istream> stream) : stream_(std::move(stream)) {}

  /// Nothing if the file ends first. Valid until the next call.
  std::optional<Span> take(std::size_t size);
  /// A number of at most 28 bits, as an `Archive` writes it.
  std::optional<std::size_t> take_number();
  /// The same as `take`, for a size that the file has given.
  std::optional<Span> take_content(std::size_t size);

  /// A record starts here.
  void begin_record() { record_start_ = next_ - unchecked_; }
  /// The record that has just been taken is a checksum of all between the last one and itself.
  void check(std::uint64_t checksum, std::uint64_t (*hash)(Span) = detail::hash_of);

  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  /// Checksums are not checked after this.
  void go_to(std::uint64_t offset);

  /// Why the file is damaged. The first cause is kept.
  void fail(std::string_view cause) {
    if (!damage) damage = cause;
  }
  Error damage;

 private:
  std::unique_ptr<std::istream> stream_;
  Bytes buffer_;                  // from the last checksum, or further back
  std::size_t next_ = 0;          // in it
  std::size_t unchecked_ = 0;     // where that checksum ended
  std::size_t record_start_ = 0;  // from `unchecked_`
  std::uint64_t offset_ = 0;
  bool checks_ = true;
};

}  // namespace takt::replay
