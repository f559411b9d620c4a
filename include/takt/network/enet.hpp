#pragma once

// Network games over UDP, on ENet. Link `takt::enet`. docs/hosting.md has the rules.

#include <functional>
#include <memory>
#include <string>

#include "takt/network/test_link.hpp"

namespace takt::enet {

/// One who asks a host for a seat.
struct Visitor {
  std::string name;     ///< Their own word, without control characters.
  std::string address;  ///< As in "192.0.2.7".
  bool has_key = false;
  bool watches = false;
};

struct HostOptions {
  /// Where it listens: "127.0.0.1:7777" for this machine alone, or "0.0.0.0:7777" for every IPv4
  /// network that it is on. Port 0 is any that is free.
  std::string address = {};
  /// What guests must know. Letter case, spaces and hyphens do not count. Without one, it makes
  /// one.
  std::string key = {};
  /// `local` is 0, whatever is given. A `window` of 0 is lockstep.
  LockstepOptions game = {};
  /// Asked once for each visitor who has the key or gives none. Without it, those with the key get
  /// in.
  std::function<bool(const Visitor&)> admits = nullptr;
  LinkOptions weather = {};  ///< Makes what it sends late or lost, for trying a game out.
};

struct GuestOptions {
  std::string address = {};  ///< The host's, as in "example.org:7777".
  std::string key = {};
  /// Up to 64 bytes. A guest who comes back under the same name gets the same seat.
  std::string name = {};
  bool watches = false;  ///< As a spectator.
  /// The host gives `players` and `local`.
  LockstepOptions game = {};
  Duration patience = 30;    ///< For how long it tries to reach the host, at first or again.
  LinkOptions weather = {};  ///< As the host's.
};

/// Player 0 of a network game, who lets the others in and passes on their packets. `ctx.advance`
/// sends and receives. If it cannot listen, it has an `error()`.
class Host final : public NetworkGame {
 public:
  Host(Context& ctx, HostOptions options);
  /// It tells the guests that the game is over.
  ~Host();

  [[nodiscard]] int port() const;
  [[nodiscard]] const std::string& key() const;
  /// Of the guest who has that player or spectator, or who had it last.
  [[nodiscard]] std::string name_of(int player) const;
  /// Drops that guest, who gets an error. `admits` can keep them from coming back.
  void send_away(int player);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// A machine that joins a `Host`, and comes back by itself after a lost connection. `local()` and
/// `stats().players` are known once `status()` is no longer `Connecting`.
class Guest final : public NetworkGame {
 public:
  Guest(Context& ctx, GuestOptions options);
  ~Guest();

  /// Whether the host has given it a seat, and has been heard lately.
  [[nodiscard]] bool is_seated() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace takt::enet
