#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>

#include "takt/state/archive.hpp"

namespace takt::detail {

/// Messages of any size to and from one other machine, each once and in order. They ride in the
/// room that packets have left. Times are seconds on the real clock.
class Stream {
 public:
  static constexpr std::size_t block_size = 1024;
  /// The blocks that may be on their way.
  static constexpr std::size_t window = 128;

  enum class Kind : std::uint8_t { Description, Welcome, Turns, Question, Answer };
  struct Message {
    Kind kind;
    std::span<const std::uint8_t> bytes;
  };
  /// Bytes from one block.
  struct Piece {
    std::uint64_t offset = 0;
    std::span<const std::uint8_t> bytes;
  };
  struct Receipt {
    std::uint64_t bytes = 0;
    /// A bit for each whole block that has come early, from the one in which `bytes` ends.
    std::array<std::uint64_t, window / 64> blocks{};
    TAKT_FIELDS(bytes, blocks)
  };

  /// @name Sending
  /// @{
  /// `write(archive)` passes its values.
  template <class Write>
  void post(Kind kind, Write write) {
    const std::size_t start = outbox_.size();
    outbox_.resize(start + head_size, static_cast<std::uint8_t>(kind));
    {
      Archive archive = Archive::writing(outbox_);
      write(archive);
    }
    put_little(&outbox_[start + 1], static_cast<std::uint32_t>(outbox_.size() - start - head_size));
  }
  /// The first that has not been sent, or may have been lost. Valid until the stream changes.
  [[nodiscard]] std::optional<Piece> due_piece(double now) const;
  void note_sent(const Piece& piece, double now);
  void hear(const Receipt& receipt);
  /// The bytes that have not been confirmed.
  [[nodiscard]] std::uint64_t backlog() const {
    return outbox_start_ + outbox_.size() - acked_.bytes;
  }
  /// @}

  /// @name Receiving
  /// @{
  /// It takes no more while more than `most_bytes` wait to be read.
  void hear(const Piece& piece, std::size_t most_bytes);
  /// Nothing unless a piece has come since the last one.
  [[nodiscard]] std::optional<Receipt> take_receipt();
  /// The oldest whole one. Valid until the stream changes.
  [[nodiscard]] std::optional<Message> peek() const;
  void pop();
  /// @}

 private:
  static constexpr std::size_t head_size = 5;  // the kind and the length

  Bytes outbox_;
  std::uint64_t outbox_start_ = 0;  // the bytes that have been erased before it
  Receipt acked_;
  std::uint64_t sent_ = 0;                // bytes, at least once
  std::array<double, window> sent_at_{};  // by block

  Bytes inbox_;
  std::size_t read_ = 0;  // of those
  std::uint64_t received_ = 0;
  std::map<std::uint64_t, Bytes> early_;  // by offset
  bool owes_receipt_ = false;
};

}  // namespace takt::detail
