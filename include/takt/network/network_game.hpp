#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "takt/context.hpp"

namespace takt {

struct LockstepOptions {
  static constexpr int automatic = -1;

  int players = 2;  ///< 1 to `max_players`, and the same on every machine.
  int local = 0;    ///< This machine's player, whom its devices work.
  /// Steps from a press to the step that sees it, 0 to `max_delay`. Each machine may have its own.
  /// Without one, rollback picks it from the ping. Lockstep takes 4, and stalls unless that covers
  /// the way to the other machines.
  int delay = automatic;
  /// For `Rollback`: the most steps that it predicts, up to `max_window`. Beyond them it waits.
  int window = 8;
};

struct Desync {
  std::uint64_t step;  ///< As `ctx.time.steps()` counts.
  int player;          ///< Whose machine differs from this one.
  std::string what;    ///< Such as "the part arena", or "several parts".
};

/// Of the way to one other machine.
struct LinkStats {
  /// Seconds there and back, over the last half second, with the wait for a frame at either end.
  double ping = 0;
  double loss = 0;  ///< The share of that machine's last few hundred packets that have not come.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
};

struct NetworkStats {
  int players = 0;
  int delay = 0;                      ///< This machine's, now.
  std::uint64_t predicted_steps = 0;  ///< That have run, and are not confirmed.
  std::uint64_t steps_run_again = 0;
  std::uint64_t frames_waited = 0;             ///< In which a step was due and had to wait.
  std::array<LinkStats, max_players> links{};  ///< By player.
};

/// What `Lockstep` and `Rollback` are. It makes a context one machine of a network game, until
/// either ends. Each player's actions travel as a few bytes a step. The game carries the packets,
/// which may be lost, repeated or reordered. docs/network.md has the rules.
///
/// Make it between frames, when the state is the same on every machine.
class NetworkGame {
 public:
  /// Nothing, or the cause.
  using Error = std::optional<std::string>;
  static constexpr int max_delay = 60;
  static constexpr int max_window = 60;
  static constexpr std::size_t max_packet_size = 1200;
  static constexpr std::size_t max_message_size = 900;

  NetworkGame(const NetworkGame&) = delete;
  NetworkGame& operator=(const NetworkGame&) = delete;

  /// Why it did not start, which is also logged. The context then plays on alone.
  [[nodiscard]] const Error& error() const;
  /// This machine's player.
  [[nodiscard]] int local() const;

  /// What to send to that player's machine after each frame: the input that it has not
  /// confirmed, or as much as fits. Valid until the next call, and empty if there is no such other
  /// player.
  [[nodiscard]] std::span<const std::uint8_t> packet_for(int player);
  /// After an error, all is as it was.
  [[nodiscard]] Error receive(std::span<const std::uint8_t> packet);

  /// Sends bytes of the game's own, such as an order or a line of chat, with the local player's
  /// input. On every machine the same step has it in `ctx.step_input()`, as a
  /// `command::Message`. False, and logged, if it is too long or too much is waiting.
  bool post(std::string_view message);

  /// How many steps of this network game can no longer change. Only those are compared, recorded
  /// and saved as a game.
  [[nodiscard]] std::uint64_t confirmed_steps() const;
  [[nodiscard]] NetworkStats stats() const;
  /// A player whose input the last frame had to wait for.
  [[nodiscard]] std::optional<int> waiting_for() const;
  /// The first step that came out differently on another machine. The game goes on all the same.
  [[nodiscard]] const std::optional<Desync>& desync() const;
  /// The factor by which steps are being hurried or held back, from 0.9 to 1.1, so that no machine
  /// stays ahead. It changes when steps run, and not their delta.
  [[nodiscard]] double pace() const;

  /// The number of steps for which that player's input has come.
  [[nodiscard]] std::uint64_t received(int player) const;
  /// The number of steps for which that player's machine has confirmed this one's.
  [[nodiscard]] std::uint64_t confirmed(int player) const;
  /// A packet with the input of `from`, who has left, for the machine of `to`, which `has` only so
  /// many steps of it. Empty if there is no more. Valid as `packet_for`'s is.
  [[nodiscard]] std::span<const std::uint8_t> forward(int from, int to, std::uint64_t has);
  /// Goes on without a player who has left: after `steps` of their input, their actions are cut
  /// off. Every machine must give the same number. False if this one has not received so many, or
  /// has confirmed more.
  bool drop(int player, std::uint64_t steps);

 protected:
  /// It predicts up to `window` steps.
  NetworkGame(Context& ctx, const LockstepOptions& options, int window);
  ~NetworkGame();

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace takt
