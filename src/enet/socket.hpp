#pragma once

#include <enet/enet.h>

#include <functional>
#include <map>

#include "takt/network/test_link.hpp"

namespace takt::enet {

/// Connections that carry datagrams, which may be lost or reordered. Whatever arrives, it takes
/// bounded memory, and bounded time in a frame.
class Socket {
 public:
  using Error = NetworkGame::Error;
  /// Connections are numbered from 0 up to this, and a closed one's number is used again.
  static constexpr std::size_t max_connections = 64;

  struct Event {
    enum class Kind : std::uint8_t { Opened, Closed, Datagram };

    Kind kind;
    std::size_t connection;
    std::span<const std::uint8_t> bytes;
  };

  explicit Socket(const LinkOptions& weather) : weather_(weather), random_(weather.seed) {}
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  [[nodiscard]] Error listen(const std::string& address);
  /// For a socket with one connection, number 0, which `dial` opens.
  [[nodiscard]] Error aim_at(const std::string& address);
  void dial();
  /// It gives no event.
  void close(std::size_t connection);
  /// The same without a word to the other end, which would make that drop what it has yet to read.
  void forget(std::size_t connection);

  /// Starts a frame, which is `seconds` long.
  void receive(double seconds, const std::function<void(const Event&)>& take);
  void send(std::size_t connection, std::span<const std::uint8_t> bytes);
  /// Sends what is due. With `all`, also what the weather holds back.
  void flush(bool all = false);

  [[nodiscard]] int port() const { return host_ ? host_->address.port : 0; }
  [[nodiscard]] std::string address_of(std::size_t connection) const;

 private:
  struct Held {
    std::size_t connection;
    Bytes bytes;
  };

  [[nodiscard]] Error open(const std::string& address, bool listens);
  void send_now(std::size_t connection, std::span<const std::uint8_t> bytes);
  void give(const ENetEvent& event, const std::function<void(const Event&)>& take);

  bool has_started_enet_ = false;
  ENetHost* host_ = nullptr;
  ENetAddress address_{};
  LinkOptions weather_;
  Random random_;
  double now_ = 0;
  std::multimap<double, Held> held_;
};

}  // namespace takt::enet
