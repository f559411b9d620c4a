#pragma once

// What of one player's input goes into a turn, and comes out of it on every machine.

#include <string>
#include <vector>

#include "frontend/player_input.hpp"
#include "takt/step/codec.hpp"

namespace takt::detail {

/// Makes the local player's turns. Raw events stay on this machine.
class TurnWriter {
 public:
  static constexpr std::size_t max_waiting_messages = 1024;

  /// For the next turn that has room.
  Refusal post(std::string_view message);
  /// Replaces `turn` with as much as fits one. The rest waits for the next.
  void write(PlayerInput& people, const SimulatedInput& simulated, Bytes& turn);
  [[nodiscard]] bool is_empty() const {
    return waiting_.empty() && next_message_ == messages_.size();
  }

 private:
  /// Writes `item_` if it is sure to fit.
  bool try_write(std::size_t most_bytes, Bytes& turn);
  void write_waiting(std::uint8_t player, Bytes& turn);

  StepCodec codec_;
  StepInput waiting_;
  StepInput item_;
  std::vector<std::string> messages_;
  std::size_t next_message_ = 0;
};

/// Reads one player's turns, each once and in order.
class TurnReader {
 public:
  /// Replaces `input` with the turn. After an error, which every machine has alike, it is empty.
  Refusal read(std::span<const std::uint8_t> turn, std::uint8_t player, StepInput& input);

 private:
  StepCodec codec_;
};

}  // namespace takt::detail
