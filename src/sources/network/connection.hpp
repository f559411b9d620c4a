#pragma once

#include <array>

#include "sources/network/packet.hpp"

namespace takt::detail {

/// One player's latest turns, by their numbers.
struct TurnRing {
  Bytes& operator[](std::uint64_t number) { return turns[number % ring_size]; }

  /// Adds as many as fit, from that number on. Gives the number of the next.
  std::uint64_t add_to(PacketWriter& writer, std::uint64_t number);

  std::vector<Bytes> turns = turns_with_room(ring_size);
  std::uint64_t count = 0;  ///< Of all so far, with none missing.
};

/// The way to one other machine: which of this one's turns to send, and how good the way is. Times
/// are seconds on the real clock.
class Connection {
 public:
  /// The other machine has so many of this one's turns.
  void start_at(std::uint64_t turns) { confirmed = sent_ = resent_ = turns; }
  /// The number of the first turn for the next packet.
  [[nodiscard]] std::uint64_t first_to_send(TurnRing& own) const;
  [[nodiscard]] std::uint8_t next_number() const { return number_; }
  /// A packet has the turns up to `end`.
  void note_turns_sent(std::uint64_t end, double now);
  void note_confirmed(std::uint64_t turns, double now);
  void note_sent(std::size_t size);
  void note_received(std::uint8_t number, std::size_t size);

  std::uint64_t confirmed = 0;  ///< This machine's turns that the other has.
  LinkStats stats;

 private:
  std::uint64_t sent_ = 0;    // turns, at least once
  std::uint64_t resent_ = 0;  // where the last packet ended
  std::array<double, ring_size> first_sent_at_{};
  std::uint8_t number_ = 0;
  std::optional<std::uint8_t> latest_heard_;
  // Sums of packets, which fade.
  double expected_ = 0;
  double arrived_ = 0;
  int pings_ = 0;
  bool has_confirmed_ = false;
};

}  // namespace takt::detail
