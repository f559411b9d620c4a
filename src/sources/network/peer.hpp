#pragma once

#include "sources/network/connection.hpp"

namespace takt::detail {

/// What a machine knows of one life of another. Times are seconds of this machine's frames.
struct Peer {
  /// Whether its last greeting still says something of it.
  [[nodiscard]] bool is_near() const { return life != 0 && silence < 1; }
  /// Whether it may have gone, so that another machine's word on that is taken.
  [[nodiscard]] bool is_faint() const { return silence > 0.5; }

  Life life = 0;
  Life retired_life = 0;
  Greeting greeting;
  bool has_new_greeting = false;
  bool has_started_over = false;  ///< While this machine watches it.
  double silence = 0;
  Connection link;
  Stream stream;
  int packets_in_frame = 0;  ///< That were sent to it.

  // Of the handshake.
  bool is_described = false;              ///< It has been sent this machine's description,
  bool is_welcomed = false;               ///< and its state.
  std::optional<std::string> difference;  ///< Why it has another game.
  std::uint64_t most_backlog = 0;         ///< In the stream, while it watches.

  // Of play.
  bool is_seated = false;
  bool has_played = false;  ///< A packet with its turns has come.
  std::uint64_t steps = 0;
  std::int16_t lead = 0;
  std::array<std::uint64_t, max_players> turns_of_others{};  ///< That it has. Only a host knows.
  std::optional<Departures> departures;
  double dissent = 0;  ///< For how long those have not been this machine's.
};

}  // namespace takt::detail
