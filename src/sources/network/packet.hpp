#pragma once

// What one machine of a network game sends to another. docs/network.md has the format.

#include <cstdint>
#include <span>
#include <vector>

#include "sources/network/digest.hpp"
#include "takt/network/network_game.hpp"

namespace takt::detail {

/// One player's input for one step.
struct Turn {
  /// Of the sender's state `delay` and `window` steps before the one that takes this turn, which
  /// was confirmed when the turn was made.
  Digest digest;
  Bytes input;  ///< As the sender's `StepCodec` wrote it, after that of all its earlier turns.
};

/// A turn with this much still fits a packet.
inline constexpr std::size_t max_turn_size = 1000;

struct PacketHeader {
  std::uint8_t players = 0;
  std::uint8_t sender = 0;
  std::uint8_t receiver = 0;
  std::uint8_t delay = 0;
  std::uint8_t window = 0;      ///< The most steps that the sender predicts.
  std::uint64_t confirmed = 0;  ///< The receiver's turns that the sender has.
  std::uint64_t steps = 0;      ///< That the sender has run.
  std::int16_t lead = 0;        ///< Those, less the receiver's as the sender last heard.
  std::uint64_t first = 0;      ///< The number of the first turn that follows, from 0.
};

class PacketWriter {
 public:
  /// For turns, beside the longest header and the checksum.
  static constexpr std::size_t room = NetworkGame::max_packet_size - 48;

  void begin(PacketHeader header);
  [[nodiscard]] static std::size_t size_of(const Turn& turn) { return turn.input.size() + 6; }
  /// The turns that are added have at most `room` bytes together.
  void add(Turn& turn);
  std::span<const std::uint8_t> end();

 private:
  Bytes bytes_;
};

class PacketReader {
 public:
  /// Checks all that can be without knowing the game.
  NetworkGame::Error read(std::span<const std::uint8_t> packet);
  [[nodiscard]] std::span<const Turn> turns() const { return std::span(turns_).first(count_); }

  PacketHeader header;

 private:
  std::vector<Turn> turns_;  // more than `count_` are kept, for their memory
  std::size_t count_ = 0;
};

}  // namespace takt::detail
