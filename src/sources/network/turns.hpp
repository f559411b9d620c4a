#pragma once

// What of one player's input goes into a turn, and comes out of it on every machine.

#include <deque>
#include <string>
#include <vector>

#include "frontend/player_input.hpp"
#include "sources/network/packet.hpp"
#include "takt/step/codec.hpp"

namespace takt::detail {

/// A turn that tells who is in the game, in place of input.
struct Notice {
  enum class Kind : std::uint8_t {
    Left,    ///< The last turn of a machine's stay. Every machine adds it by itself,
    Joined,  ///< as it does this first one.
    Admits,  ///< Another machine's stay starts with the next turn.
  };

  /// Nothing for a turn of input.
  [[nodiscard]] static std::optional<Notice> in(std::span<const std::uint8_t> turn);
  void write(Bytes& turn) const;

  Kind kind;
  Bits players;
  Life life = 0;  ///< That is admitted.
};

/// Makes the turns of this machine's players. Raw events stay on this machine.
class TurnWriter {
 public:
  static constexpr std::size_t max_waiting_messages = 1024;

  /// For the next turn that has room.
  Refusal post(std::string_view message);
  /// Replaces `turn`, which has that `number`, with as much as fits one. The rest waits for the
  /// next.
  void write(PlayerInput& people, const SimulatedInput& simulated, std::uint64_t number,
             Bytes& turn);
  /// For a new stay in a game. Messages go on waiting.
  void start_over() { codec_ = {}; }
  /// The latest messages wait again, if they were in that turn or a later one.
  void send_again_from(std::uint64_t turn);
  void forget_sent() { sent_.clear(); }
  [[nodiscard]] bool is_empty() const {
    return waiting_.empty() && next_message_ == messages_.size();
  }

 private:
  /// Writes `item_` if it is sure to fit.
  bool try_write(std::size_t most_bytes, Bytes& turn);
  void write_waiting(Bits players, Bytes& turn);

  StepCodec codec_;
  StepInput waiting_;
  StepInput item_;
  std::vector<std::string> messages_;
  std::size_t next_message_ = 0;
  std::deque<std::pair<std::uint64_t, std::string>> sent_;  // with their turns
};

/// Reads one machine's turns, each once and in order.
struct TurnReader {
  /// Replaces `input` with the turn. After an error, which every machine has alike, it is empty.
  Refusal read(std::span<const std::uint8_t> turn, StepInput& input);

  Bits players = 0;  ///< For whom it may speak.
  StepCodec codec;
};

}  // namespace takt::detail
