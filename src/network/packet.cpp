#include "network/packet.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail {
namespace {

using Kind = Control::Kind;

constexpr std::array<std::uint8_t, 2> packet_magic{'t', 'k'};
constexpr std::uint8_t packet_version = 1;
constexpr std::size_t packet_checksum_size = 4;

// A control's first byte is its place here, plus 16 times the form of its value.
constexpr std::array travelling{Kind::RemoteValue,     Kind::RemoteQuiet,    Kind::RemoteCancel,
                                Kind::RemoteEnd,       Kind::RemoteMotion,   Kind::Message,
                                Kind::OverrideSetting, Kind::SetTimingScale, Kind::PopContext};
enum Form : std::uint8_t { Zero, One, Float, Floats, Double };

Form form_of(const Control& control) {
  if (control.kind == Kind::OverrideSetting || control.kind == Kind::SetTimingScale) return Double;
  if (control.second_value != 0) return Floats;
  return control.value == 0 ? Zero : control.value == 1 ? One : Float;
}

void transfer(Archive& archive, Control& control) {
  const auto place = std::find(travelling.begin(), travelling.end(), control.kind);
  unsigned first = static_cast<unsigned>(place - travelling.begin()) + 16U * form_of(control);
  archive(first);
  const unsigned form = first / 16;
  if (!archive.require(first % 16 < travelling.size(), "a control is not valid")) return;
  control.kind = travelling[first % 16];
  const bool is_text = control.kind == Kind::Message || control.kind == Kind::PopContext;
  if (!is_text && control.kind != Kind::SetTimingScale) archive(control.id);
  if (is_text || control.kind == Kind::OverrideSetting) archive(control.text);

  Vec2 value{static_cast<float>(form == Double ? 0 : control.value),
             static_cast<float>(control.second_value)};
  if (form == Float) archive(value.x);
  if (form == Floats) archive(value);
  if (form == Double) archive(control.value);
  if (form != Double) control.value = form == One ? 1 : value.x;
  control.second_value = value.y;
  archive.require(form <= Double && std::abs(control.value) <= 1e30 && std::abs(value.y) <= 1e30F,
                  "a value is not valid");
}

void transfer(Archive& archive, PacketHeader& header) {
  archive(header.players, header.sender, header.receiver, header.delay, header.confirmed,
          header.steps, header.lead, header.first);
}

void transfer(Archive& archive, Turn& turn) {
  // As characters, which are one byte whatever their value.
  std::array<char, 4> digest{
      static_cast<char>(turn.digest.sum), static_cast<char>(turn.digest.sum >> 8),
      static_cast<char>(turn.digest.weighted), static_cast<char>(turn.digest.weighted >> 8)};
  archive(digest, turn.controls);
  const auto pair_at = [&](std::size_t i) {
    return static_cast<std::uint16_t>(static_cast<std::uint8_t>(digest[i]) |
                                      static_cast<std::uint8_t>(digest[i + 1]) << 8);
  };
  turn.digest = {pair_at(0), pair_at(2)};
}

}  // namespace

void append_control(Bytes& controls, Control control) {
  Archive archive = Archive::writing(controls);
  transfer(archive, control);
}

bool read_controls(std::span<const std::uint8_t> controls, int player, std::vector<Control>& read) {
  Archive archive = Archive::reading(controls);
  while (!archive.unread().empty()) {
    transfer(archive, read.emplace_back());
    read.back().player = static_cast<std::uint8_t>(player);
  }
  return !archive.error();
}

void PacketWriter::begin(PacketHeader header) {
  bytes_.assign(packet_magic.begin(), packet_magic.end());
  bytes_.push_back(packet_version);
  Archive archive = Archive::writing(bytes_);
  transfer(archive, header);
}

bool PacketWriter::add(Turn& turn) {
  constexpr std::size_t overhead = 6 + packet_checksum_size;
  if (bytes_.size() + turn.controls.size() + overhead > Lockstep::max_packet_size) return false;
  Archive archive = Archive::writing(bytes_);
  transfer(archive, turn);
  return true;
}

std::span<const std::uint8_t> PacketWriter::end() {
  append_checksum(bytes_, packet_checksum_size);
  return bytes_;
}

Lockstep::Error PacketReader::read(std::span<const std::uint8_t> packet) {
  constexpr std::size_t start = packet_magic.size() + 1;
  if (packet.size() > Lockstep::max_packet_size) return "the packet is larger than 1200 bytes";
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
    checked_.clear();
    archive.require(read_controls(turns_[count_].controls, 0, checked_), "an input is not valid");
  }
  if (archive.error()) return std::string("the packet is damaged: ").append(*archive.error());
  return std::nullopt;
}

}  // namespace takt::detail
