#include "sources/network/connection.hpp"

#include <algorithm>

namespace takt::detail {

std::uint64_t TurnRing::add_to(PacketWriter& writer, std::uint64_t number) {
  for (std::size_t room = writer.room(); number < count; ++number) {
    const std::size_t size = PacketWriter::size_of((*this)[number]);
    if (size > room) break;
    room -= size;
    writer.add((*this)[number]);
  }
  return number;
}

// A packet has all the turns that are not yet confirmed, if they fit. If not, new turns go first,
// and the rest take turns, so that a link's speed does not depend on the way there and back.
std::uint64_t Connection::first_to_send(TurnRing& own) const {
  std::uint64_t newest = own.count;  // the first of the newest that fit together
  for (std::size_t room = max_turn_size + 64; newest > confirmed; --newest) {
    const std::size_t size = PacketWriter::size_of(own[newest - 1]);
    if (size > room) break;
    room -= size;
  }
  if (sent_ < own.count) return std::clamp(sent_, confirmed, newest);
  return resent_ < own.count ? std::clamp(resent_, confirmed, newest) : confirmed;
}

void Connection::note_turns_sent(std::uint64_t end, double now) {
  for (resent_ = end; sent_ < end; ++sent_) first_sent_at_[sent_ % ring_size] = now;
}

void Connection::note_sent(std::size_t size) {
  ++number_;
  stats.bytes_sent += size;
}

void Connection::note_confirmed(std::uint64_t turns, double now) {
  if (turns <= confirmed) return;
  // Turns that were sent before the other machine had started would time its start.
  if (std::exchange(has_confirmed_, true) && turns <= sent_) {
    const double sample = now - first_sent_at_[(turns - 1) % ring_size];
    pings_ = std::min(pings_ + 1, 30);
    // One stall moves it only a little.
    const double limit = pings_ > 1 ? 2 * stats.ping + 0.02 : sample;
    stats.ping += (std::min(sample, limit) - stats.ping) / pings_;
  }
  confirmed = turns;
}

void Connection::note_received(std::uint8_t number, std::size_t size) {
  stats.bytes_received += size;
  const auto ahead = static_cast<std::int8_t>(number - latest_heard_.value_or(number - 1));
  if (ahead == 0) return;  // a repeat
  // Far behind is a long silence that has wrapped round, and not a late packet.
  const int newer = ahead < -32 ? ahead + 256 : ahead;
  if (newer > 0) latest_heard_ = number;
  expected_ = 0.995 * expected_ + std::max(newer, 0);
  arrived_ = 0.995 * arrived_ + 1;
  stats.loss = std::clamp(1 - arrived_ / expected_, 0.0, 1.0);
}

}  // namespace takt::detail
