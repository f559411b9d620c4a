#pragma once

// What one machine of a network game sends to another. docs/network.md has the format.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sources/network/bits.hpp"
#include "sources/network/digest.hpp"
#include "sources/network/stream.hpp"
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

/// One stay of a machine in a game, or its attempt at one. It is random at first, and one more for
/// each new attempt. 0 is none.
using Life = std::uint32_t;

/// One of the machines with which a game starts.
struct Founder {
  Life life = 0;
  std::uint8_t players = 0;  ///< `Bits`. None for a number that is no founder's.
  std::uint8_t empty_turns = 0;
  TAKT_FIELDS(life, players, empty_turns)
};
using Founders = std::array<Founder, max_players>;

/// What a machine tells another that it is not yet playing with.
struct Greeting {
  NetworkGame::Status status = NetworkGame::Status::Connecting;
  Life life = 0;
  Life your_life = 0;     ///< As the sender knows it.
  Life retired_life = 0;  ///< Of the receiver's, with which the sender will have no more to do.
  std::uint8_t players = 0;
  std::uint8_t own_players = 0;  ///< `Bits`, as the next is.
  std::uint8_t machines = 0;     ///< That are in its game now.
  std::uint8_t empty_turns = 0;  ///< With which it starts a game.
  bool plays_with_you = false;   ///< The packet has its turns.
  bool is_set_up = false;        ///< It has had a frame, so the two hashes are its last word.
  bool is_paused = false;
  std::optional<Founders> founders = std::nullopt;  ///< From the leader, to each of them.
  std::uint32_t description = 0;
  std::uint64_t start_state = 0;
  TAKT_FIELDS(status, life, your_life, retired_life, players, own_players, machines, empty_turns,
              plays_with_you, is_set_up, is_paused, founders, description, start_state)
};

/// The machines whose turns the sender takes no more, and how many it has of each.
struct Departures {
  struct Count {
    std::uint64_t since = 0;  ///< The turn with which that machine's stay began.
    std::uint64_t turns = 0;
    friend bool operator==(Count, Count) = default;
    TAKT_FIELDS(since, turns)
  };

  bool is_open = false;  ///< The last turn of one of them is not yet agreed.
  std::uint8_t machines = 0;
  std::array<Count, max_players> counts{};
};

/// All of a packet but its turns, and its pieces of the stream.
struct PacketHeader {
  /// Six bits that tell the packets between two lives from those of earlier ones.
  [[nodiscard]] static std::uint8_t tag_of(Life sender, Life receiver) {
    return static_cast<std::uint8_t>((sender + 9 * receiver) % 64);
  }
  /// If not, the numbers of turns mean nothing.
  [[nodiscard]] bool is_of_play() const { return !greeting || greeting->plays_with_you; }

  std::uint8_t sender = 0;
  std::uint8_t receiver = 0;
  std::uint8_t tag = 0;
  std::uint8_t number = 0;      ///< Counts the sender's packets to this receiver.
  std::uint64_t steps = 0;      ///< That the sender has run.
  std::uint64_t confirmed = 0;  ///< The receiver's turns that the sender has.
  std::int16_t lead = 0;        ///< Its steps, less the receiver's as the sender last heard.
  std::uint64_t first = 0;      ///< The number of the first turn that follows, from 0.
  Evidence evidence = {};
  std::optional<Greeting> greeting = std::nullopt;
  std::optional<Departures> departures = std::nullopt;
  std::optional<Stream::Receipt> receipt = std::nullopt;
  std::optional<std::uint8_t> owner = std::nullopt;  ///< Of the turns, if that is not the sender.
};

class PacketWriter {
 public:
  void begin(const PacketHeader& header);
  /// The bytes that are left, until a turn is added.
  [[nodiscard]] std::size_t room() const;
  /// The most that it takes.
  [[nodiscard]] static std::size_t size_of(const Bytes& turn) { return turn.size() + 2; }
  /// The turns that are added have at most `room()` bytes together, and last until `end`.
  void add(const Bytes& turn);
  /// After the turns. False if there is no room.
  bool add(const Stream::Piece& piece);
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
  std::vector<Stream::Piece> pieces;  ///< They point into the packet.

 private:
  void read_item(Archive& archive);
  void read_extra(Archive& archive, std::uint64_t kind);
  void read_evidence(Archive& archive, std::uint64_t kind);
  /// Null, and a refusal, if there are more than a machine can have in flight.
  Bytes* add_turn(Archive& archive);

  std::vector<Bytes> turns_ = turns_with_room(ring_size / 2);  // as far as `count_`
  std::size_t count_ = 0;
  const Bytes* last_ = nullptr;  // that was not empty
};

}  // namespace takt::detail
