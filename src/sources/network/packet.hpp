#pragma once

// What one machine of a network game sends to another. docs/network.md has the format.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sources/network/digest.hpp"
#include "takt/network/network_game.hpp"

namespace takt::detail {

/// A turn is one player's input for one step, as the sender's `StepCodec` wrote it after that of
/// all its earlier turns. One with this much still fits a packet.
inline constexpr std::size_t max_turn_size = 1000;
/// How many turns and steps a machine keeps. Those in flight span two delays and two windows at
/// most, since each machine waits for the other.
inline constexpr std::size_t ring_size = 512;
static_assert(ring_size > 4 * (NetworkGame::max_delay + NetworkGame::max_window) + 4);

/// Empty turns that take a few presses without allocating.
[[nodiscard]] inline std::vector<Bytes> turns_with_room(std::size_t count) {
  std::vector<Bytes> turns(count);
  for (Bytes& turn : turns) turn.reserve(56);
  return turns;
}

/// All of a packet but its turns.
struct PacketHeader {
  static constexpr std::uint8_t picks_its_delay = 63;

  std::uint8_t players = 0;
  std::uint8_t sender = 0;
  std::uint8_t receiver = 0;
  std::uint8_t delay = 0;       ///< As it was given.
  std::uint8_t number = 0;      ///< Counts the sender's packets to this receiver.
  std::uint64_t steps = 0;      ///< That the sender has run.
  std::uint64_t confirmed = 0;  ///< The receiver's turns that the sender has.
  std::int16_t lead = 0;        ///< Its steps, less the receiver's as the sender last heard.
  std::uint64_t first = 0;      ///< The number of the first turn that follows, from 0.
  Evidence evidence = {};
};

class PacketWriter {
 public:
  /// For turns, beside the longest header and the checksum.
  static constexpr std::size_t room =
      NetworkGame::max_packet_size - 64 - 4 * Evidence::most_digests;

  void begin(const PacketHeader& header);
  /// The most that it takes.
  [[nodiscard]] static std::size_t size_of(const Bytes& turn) { return turn.size() + 2; }
  /// The turns that are added have at most `room` bytes together, and last until `end`.
  void add(const Bytes& turn);
  std::span<const std::uint8_t> end();

 private:
  void end_empty_turns(Archive& archive);

  Bytes bytes_;
  std::size_t empty_turns_ = 0;  // that are not written yet
  const Bytes* last_ = nullptr;  // that was not empty
};

class PacketReader {
 public:
  /// Checks all that can be without knowing the game. The sender's steps are within 32,767 of
  /// `near`.
  NetworkGame::Error read(std::span<const std::uint8_t> packet, std::uint64_t near);
  [[nodiscard]] std::span<const Bytes> turns() const { return std::span(turns_).first(count_); }

  PacketHeader header;

 private:
  void read_item(Archive& archive);
  void read_evidence(Archive& archive, std::uint64_t kind);
  /// Null, and a refusal, if there are more than a machine can have in flight.
  Bytes* add_turn(Archive& archive);

  std::vector<Bytes> turns_ = turns_with_room(ring_size / 2);  // as far as `count_`
  std::size_t count_ = 0;
  const Bytes* last_ = nullptr;  // that was not empty
};

}  // namespace takt::detail
