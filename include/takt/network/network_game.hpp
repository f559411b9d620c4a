#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/context.hpp"

namespace takt {
namespace detail {
class NetworkSession;
}

/// A machine goes by the number of its first player. Spectators' machines come after those.
inline constexpr int first_spectator = max_players;
inline constexpr int max_spectators = 24;
inline constexpr int max_machines = first_spectator + max_spectators;

struct LockstepOptions {
  static constexpr int automatic = -1;

  int players = 2;  ///< 1 to `max_players`, and the same on every machine.
  /// This machine's player, whom its devices work. To watch, give `first_spectator` plus a number
  /// that no other spectator has.
  int local = 0;
  /// Steps from a press to the step that sees it, 0 to `max_delay`. Each machine may have its own.
  /// Without one, rollback picks it from the ping. Lockstep takes 4, and stalls unless that covers
  /// the way to the other machines.
  int delay = automatic;
  /// For `Rollback`: the most steps that it predicts, up to `max_window`. Beyond them it waits.
  int window = 8;
  /// How many play at this machine, as the players from `local` on.
  int local_players = 1;
  /// A machine that is silent for so long is dropped. With 0, the others wait for it for good.
  Duration timeout = 5;
  /// Of the game's rules, such as its build. Machines with different ones do not play together.
  std::string version = {};
  /// Player 0's machine passes on all packets, by `receive_from`, and the others trust it alone.
  /// The same on every machine.
  bool is_hosted = false;
};

struct Desync {
  std::uint64_t step;  ///< As `ctx.time.steps()` counts.
  int player;          ///< Whose machine differs from this one.
  /// At first the part, as in "the part arena" or "several parts". Once `there` has come, the first
  /// of the `fields` follows.
  std::string what;

  /// The step after which the two states below were taken. It is `step` where both machines still
  /// had that, and else one about half a second later.
  std::uint64_t shown_step = 0;
  Bytes here = {};  ///< As saved games, for `takt diff`.
  Bytes there = {};
  /// Up to 20 lines such as "arena.enemies[3].health: 5, 4", with this machine's value first.
  std::vector<std::string> fields = {};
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
/// Make it between frames. Steps wait until the machines have met, and have the same state.
class NetworkGame {
 public:
  /// Nothing, or the cause.
  using Error = std::optional<std::string>;
  enum class Status : std::uint8_t {
    Connecting,  ///< It waits for the other machines, or for their state. No step runs.
    Watching,    ///< It is a spectator, or is catching up with a game that it will join.
    Playing,
    Failed,  ///< See `error()`.
  };
  static constexpr int max_delay = 60;
  static constexpr int max_window = 60;
  static constexpr std::size_t max_packet_size = 1200;
  static constexpr std::size_t max_message_size = 900;

  NetworkGame(const NetworkGame&) = delete;
  NetworkGame& operator=(const NetworkGame&) = delete;

  /// Why it does not play, which is also logged. With bad options, the context plays on alone. If
  /// the other machines have another game, its steps wait until this object ends.
  [[nodiscard]] const Error& error() const;
  [[nodiscard]] Status status() const;
  /// This machine's first player, or its number as a spectator.
  [[nodiscard]] int local() const;
  [[nodiscard]] bool is_local(int player) const;
  /// Whether that player is in the game; or, before it starts, is ready for it. Steps must not ask
  /// this. They hear who leaves and joins by `command::Presence`.
  [[nodiscard]] bool is_present(int player) const;

  /// On player 0's machine: starts without the players who are not ready. They can join late.
  void start();

  /// What to send to that machine after each frame: the input that it has not confirmed, or as much
  /// as fits. Valid until the next call, and empty if there is nothing to send.
  [[nodiscard]] std::span<const std::uint8_t> packet_for(int machine);
  /// Whether a large state is on its way there, and comes sooner if this frame sends another
  /// packet.
  [[nodiscard]] bool has_more_for(int machine) const;
  /// After an error, the game is as it was.
  [[nodiscard]] Error receive(std::span<const std::uint8_t> packet);
  /// For the host of a game that `is_hosted`: takes a packet from the connection of `sender`, which
  /// has so many `seats`, and passes over one that speaks for another. Gives the machine to pass it
  /// on to, if any.
  [[nodiscard]] std::optional<int> receive_from(int sender, std::span<const std::uint8_t> packet,
                                                int seats = 1);

  /// Sends bytes of the game's own, such as an order or a line of chat, with the first local
  /// player's input. On every machine the same step has it in `ctx.step_input()`, as a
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
  /// stays ahead; up to 4 while it catches up. It changes when steps run, and not their delta.
  [[nodiscard]] double pace() const;

  /// Drops that player's machine without waiting for the timeout, as when its connection has
  /// closed. The machines agree on the step, and the player may come back.
  void drop(int player);

  /// @name Dropping a player at a step of the game's choice
  /// @{
  /// The number of steps for which that player's input has come.
  [[nodiscard]] std::uint64_t received(int player) const;
  /// The number of steps for which that player's machine has confirmed this one's.
  [[nodiscard]] std::uint64_t confirmed(int player) const;
  /// A packet with the input of `from`, who has left, for the machine of `to`, which `has` only so
  /// many steps of it. Empty if there is no more. Valid as `packet_for`'s is.
  [[nodiscard]] std::span<const std::uint8_t> forward(int from, int to, std::uint64_t has);
  /// Goes on without a player for good: after `steps` of their input, their actions are cut off.
  /// Every machine must give the same number. False if this one has not received so many, or has
  /// confirmed more.
  bool drop(int player, std::uint64_t steps);
  /// @}

 protected:
  /// For a game that carries its own packets. `ctx.advance` calls it before and after the steps.
  class Transport {
   public:
    virtual void receive() = 0;
    virtual void send() = 0;

   protected:
    ~Transport() = default;
  };

  /// It predicts up to `window` steps.
  NetworkGame(Context& ctx, const LockstepOptions& options, int window);
  ~NetworkGame();

  /// Null takes it back.
  void set_transport(Transport* transport);
  /// Connects afresh as that machine of a game of so many players.
  void take_seat(int local, int players, int window);
  /// Sets `error()`, and stops the steps.
  void fail(std::string cause);

 private:
  std::unique_ptr<detail::NetworkSession> session_;
};

}  // namespace takt
