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

/// An item starts with one number: a count times 4, plus one of these.
enum Item : std::uint8_t { EmptyTurns = 0, WholeTurn = 1, PatchedTurn = 2, Extra = 3 };
/// The count of the last.
enum ExtraItem : std::uint8_t {
  ChainItem = 0,
  QuestionItem = 1,
  DigestsItem = 2,
  GreetingItem = 3,
  DeparturesItem = 4,
  ReceiptItem = 5,
  OwnerItem = 6,
  PieceItem = 7,
};
/// A patch has a bit for each of so many last bytes, where a stick's values are.
constexpr std::size_t patch_reach = 6;

template <class Word>
void put_word(Archive& archive, Word word) {
  put_little(archive.medium.room_for(sizeof word), word);
  archive.medium.next += sizeof word;
}
template <class Word>
Word take_word(Archive& archive) {
  const std::uint8_t* bytes = archive.medium.take(sizeof(Word));
  return bytes ? get_little<Word>(bytes) : Word{0};
}

// Other numbers of steps lie near the sender's own, so they are short as distances from that.
void put_near(Archive& archive, std::uint64_t number, std::uint64_t steps) {
  auto distance = static_cast<std::int32_t>(number - steps);
  archive(distance);
}
std::uint64_t take_near(Archive& archive, std::uint64_t steps) {
  std::int32_t distance = 0;
  archive(distance);
  return steps + static_cast<std::uint64_t>(std::int64_t{distance});
}

void transfer(Archive& archive, Departures& departures) {
  archive(departures.is_open, departures.machines);
  for (const std::size_t machine : EachBit{departures.machines})
    archive(departures.counts[machine]);
}
template <class Value>
void transfer(Archive& archive, Value& value) {
  archive(value);
}

template <class Value>
void put_extra(Archive& archive, ExtraItem kind, const std::optional<Value>& value) {
  if (!value) return;
  archive.medium.put_whole(kind * 4U + Extra);
  Value copy = *value;
  transfer(archive, copy);
}

}  // namespace

void PacketWriter::begin(const PacketHeader& header) {
  bytes_.assign(packet_magic.begin(), packet_magic.end());
  bytes_.push_back(packet_version);
  last_ = nullptr;
  Archive archive = Archive::writing(bytes_);
  put_word(archive,
           static_cast<std::uint16_t>(header.sender | header.receiver << 5 | header.tag << 10));
  put_word(archive, header.number);
  put_word(archive, static_cast<std::uint16_t>(header.steps));
  put_near(archive, header.confirmed, header.steps);
  put_near(archive, header.first, header.steps);
  std::int16_t lead = header.lead;
  archive(lead);

  put_extra(archive, GreetingItem, header.greeting);
  put_extra(archive, DeparturesItem, header.departures);
  put_extra(archive, ReceiptItem, header.receipt);
  put_extra(archive, OwnerItem, header.owner);
  const Evidence& evidence = header.evidence;
  const auto begin_item = [&](ExtraItem kind, std::uint64_t step) {
    archive.medium.put_whole(kind * 4U + Extra);
    put_near(archive, step, header.steps);
  };
  if (evidence.chain)
    begin_item(ChainItem, evidence.chain->step), put_word(archive, evidence.chain->hash);
  if (evidence.asks_after) begin_item(QuestionItem, *evidence.asks_after);
  if (evidence.digest_count == 0) return;
  begin_item(DigestsItem, evidence.digests_after);
  archive.medium.put_whole(evidence.digest_count);
  for (const Digest digest : std::span(evidence.digests).first(evidence.digest_count))
    put_word(archive, digest.sum), put_word(archive, digest.weighted);
}

std::size_t PacketWriter::room() const {
  return NetworkGame::max_packet_size - packet_checksum_size - bytes_.size();
}

void PacketWriter::end_empty_turns(Archive& archive) {
  if (empty_turns_ > 0) archive.medium.put_whole(std::exchange(empty_turns_, 0) * 4 + EmptyTurns);
}

void PacketWriter::add(const Bytes& turn) {
  if (turn.empty()) return void(++empty_turns_);
  Archive archive = Archive::writing(bytes_);
  end_empty_turns(archive);
  const Bytes* last = std::exchange(last_, &turn);
  const std::size_t reach = std::min(patch_reach, turn.size());
  if (!last || last->size() != turn.size() ||
      !std::equal(turn.begin(), turn.end() - static_cast<std::ptrdiff_t>(reach), last->begin())) {
    archive.medium.put_whole(turn.size() * 4 + WholeTurn);
    return archive.medium.put(turn.data(), turn.size());
  }
  std::array<std::uint8_t, patch_reach> changed{};
  std::size_t count = 0;
  unsigned places = 0;
  for (std::size_t i = 0; i < reach; ++i) {
    const std::size_t place = turn.size() - reach + i;
    if (turn[place] != (*last)[place]) places |= 1U << i, changed[count++] = turn[place];
  }
  archive.medium.put_whole(places * 4 + PatchedTurn);
  archive.medium.put(changed.data(), count);
}

bool PacketWriter::add(const Stream::Piece& piece) {
  constexpr std::size_t most_beside = 15;  // the empty turns, the kind, the offset and the length
  if (piece.bytes.size() + most_beside > room()) return false;
  Archive archive = Archive::writing(bytes_);
  end_empty_turns(archive);
  archive.medium.put_whole(PieceItem * 4U + Extra);
  archive.medium.put_whole(piece.offset);
  archive.medium.put_whole(piece.bytes.size());
  archive.medium.put(piece.bytes.data(), piece.bytes.size());
  return true;
}

std::span<const std::uint8_t> PacketWriter::end() {
  {
    Archive archive = Archive::writing(bytes_);
    end_empty_turns(archive);
  }
  append_checksum(bytes_, packet_checksum_size);
  TAKT_ASSERT(bytes_.size() <= NetworkGame::max_packet_size);
  return bytes_;
}

NetworkGame::Error PacketReader::read(std::span<const std::uint8_t> packet, std::uint64_t near) {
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
  const unsigned seats = take_word<std::uint16_t>(archive);
  const auto field = [&](unsigned shift, unsigned mask) {
    return static_cast<std::uint8_t>(seats >> shift & mask);
  };
  header = {field(0, 31), field(5, 31), field(10, 63)};
  header.number = take_word<std::uint8_t>(archive);
  const auto ahead = static_cast<std::int16_t>(take_word<std::uint16_t>(archive) - near);
  header.steps = near + static_cast<std::uint64_t>(std::int64_t{ahead});
  header.confirmed = take_near(archive, header.steps);
  header.first = take_near(archive, header.steps);
  archive(header.lead);
  count_ = 0;
  pieces.clear();
  last_ = nullptr;
  while (!archive.unread().empty()) read_item(archive);
  if (archive.error()) return std::string("the packet is damaged: ").append(*archive.error());
  return std::nullopt;
}

Bytes* PacketReader::add_turn(Archive& archive) {
  if (!archive.require(count_ < turns_.size(), "it has too many turns")) return nullptr;
  turns_[count_].clear();
  return &turns_[count_++];
}

void PacketReader::read_item(Archive& archive) {
  const std::uint64_t head = archive.medium.take_whole();
  const std::uint64_t count = head / 4;
  if (head % 4 == Extra) return read_extra(archive, count);
  if (head % 4 == EmptyTurns) {
    for (std::uint64_t i = 0; i < count && add_turn(archive); ++i) {
    }
    return;
  }
  Bytes* turn = add_turn(archive);
  const bool is_whole = head % 4 == WholeTurn;
  const bool fits = is_whole ? count <= max_turn_size
                             : last_ && count >> std::min(patch_reach, last_->size()) == 0;
  if (!archive.require(turn && fits, "a turn is not valid")) return;
  if (is_whole) {
    if (const std::uint8_t* bytes = archive.medium.take(static_cast<std::size_t>(count)))
      turn->assign(bytes, bytes + count);
  } else {
    *turn = *last_;
    const std::size_t start = turn->size() - std::min(patch_reach, turn->size());
    for (std::size_t i = 0; i < patch_reach; ++i) {
      if ((count >> i & 1) != 0) (*turn)[start + i] = take_word<std::uint8_t>(archive);
    }
  }
  last_ = turn;
}

void PacketReader::read_extra(Archive& archive, std::uint64_t kind) {
  switch (kind) {
    case GreetingItem:
      return transfer(archive, header.greeting.emplace(Greeting{}));
    case DeparturesItem:
      return transfer(archive, header.departures.emplace(Departures{}));
    case ReceiptItem:
      return transfer(archive, header.receipt.emplace(Stream::Receipt{}));
    case OwnerItem:
      return transfer(archive, header.owner.emplace());
    case PieceItem: {
      const std::uint64_t offset = archive.medium.take_whole();
      const std::size_t size = archive.medium.take_count();
      if (const std::uint8_t* bytes = archive.medium.take(size))
        pieces.push_back({offset, {bytes, size}});
      return;
    }
    default:
      return read_evidence(archive, kind);
  }
}

void PacketReader::read_evidence(Archive& archive, std::uint64_t kind) {
  Evidence& evidence = header.evidence;
  const std::uint64_t step = take_near(archive, header.steps);
  if (kind == ChainItem) {
    evidence.chain = {step, take_word<std::uint32_t>(archive)};
  } else if (kind == QuestionItem) {
    evidence.asks_after = step;
  } else if (const std::uint64_t count = archive.medium.take_whole(); archive.require(
                 kind == DigestsItem && count <= Evidence::most_digests, "an item is not valid")) {
    evidence.digests_after = step;
    evidence.digest_count = static_cast<std::size_t>(count);
    for (Digest& digest : std::span(evidence.digests).first(evidence.digest_count))
      digest = {take_word<std::uint16_t>(archive), take_word<std::uint16_t>(archive)};
  }
}

}  // namespace takt::detail
