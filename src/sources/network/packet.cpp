#include "sources/network/packet.hpp"

#include <algorithm>
#include <array>

#include "state/hashing.hpp"
#include "support/assert.hpp"

namespace takt::detail {
namespace {

constexpr std::array<std::uint8_t, 2> packet_magic{'t', 'k'};
constexpr std::uint8_t packet_version = 2;
constexpr std::size_t packet_checksum_size = 4;

void transfer(Archive& archive, PacketHeader& header) {
  archive(header.players, header.sender, header.receiver, header.delay, header.window,
          header.confirmed, header.steps, header.lead, header.first);
}

void transfer(Archive& archive, Turn& turn) {
  // As characters, which are one byte whatever their value.
  std::array<char, 4> digest{
      static_cast<char>(turn.digest.sum), static_cast<char>(turn.digest.sum >> 8),
      static_cast<char>(turn.digest.weighted), static_cast<char>(turn.digest.weighted >> 8)};
  archive(digest, turn.input);
  const auto pair_at = [&](std::size_t i) {
    return static_cast<std::uint16_t>(static_cast<std::uint8_t>(digest[i]) |
                                      static_cast<std::uint8_t>(digest[i + 1]) << 8);
  };
  turn.digest = {pair_at(0), pair_at(2)};
}

}  // namespace

void PacketWriter::begin(PacketHeader header) {
  bytes_.assign(packet_magic.begin(), packet_magic.end());
  bytes_.push_back(packet_version);
  Archive archive = Archive::writing(bytes_);
  transfer(archive, header);
}

void PacketWriter::add(Turn& turn) {
  Archive archive = Archive::writing(bytes_);
  transfer(archive, turn);
}

std::span<const std::uint8_t> PacketWriter::end() {
  append_checksum(bytes_, packet_checksum_size);
  TAKT_ASSERT(bytes_.size() <= NetworkGame::max_packet_size);
  return bytes_;
}

NetworkGame::Error PacketReader::read(std::span<const std::uint8_t> packet) {
  constexpr std::size_t start = packet_magic.size() + 1;
  if (packet.size() > NetworkGame::max_packet_size) return "the packet is larger than 1200 bytes";
  if (packet.size() < start + packet_checksum_size ||
      !std::equal(packet_magic.begin(), packet_magic.end(), packet.begin())) {
    return "the packet is not takt's";
  }
  if (packet[start - 1] != packet_version) return "the packet is from another version of takt";
  if (!ends_with_checksum(packet, packet_checksum_size)) return "the packet is damaged or cut off";

  Archive archive =
      Archive::reading(packet.subspan(start, packet.size() - start - packet_checksum_size));
  transfer(archive, header);
  for (count_ = 0; !archive.unread().empty(); ++count_) {
    if (count_ == turns_.size()) turns_.emplace_back();
    transfer(archive, turns_[count_]);
  }
  if (archive.error()) return std::string("the packet is damaged: ").append(*archive.error());
  return std::nullopt;
}

}  // namespace takt::detail
