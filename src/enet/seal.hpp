#pragma once

// The datagrams between a guest and its host. docs/hosting.md has the format.

#include <array>
#include <optional>
#include <span>
#include <string>

#include "takt/state/archive.hpp"

namespace takt::enet {

/// A datagram's first byte.
enum class Kind : std::uint8_t { Hello, WrongKey, Request, Answer, Game };

struct Request {
  std::string name;
  int players = 1;  ///< None for a spectator.
  int last_seat = -1;
  TAKT_FIELDS(name, players, last_seat)
};

struct Answer {
  std::string refusal;  ///< Empty if it has a seat.
  int seat = 0;
  int players = 0;
  bool is_lockstep = false;
  TAKT_FIELDS(refusal, seat, players, is_lockstep)
};

/// Up to `most` bytes of another machine's text, without control characters.
[[nodiscard]] std::string printable(std::string_view text, std::size_t most);
/// 80 random bits, as in "k7m2-x9qd-4hte-w3ab".
[[nodiscard]] std::string make_key();

/// One end of one connection. The two ends exchange fresh public keys in their hellos. What they
/// seal with also depends on the game's key, so only an end that has it can read or write.
class Seal {
 public:
  enum class Hello : std::uint8_t { Taken, OfAnotherVersion, NotValid };

  explicit Seal(bool is_host);

  [[nodiscard]] std::span<const std::uint8_t> hello() const { return hello_; }
  /// Only the first counts.
  Hello take_hello(std::span<const std::uint8_t> datagram);
  [[nodiscard]] bool has_hello() const { return has_hello_; }
  /// After the other end's hello.
  void use_key(std::string_view key);

  /// Valid until the next call, and empty once 2^32 have been sealed.
  [[nodiscard]] std::span<const std::uint8_t> seal(Kind kind, std::span<const std::uint8_t> bytes);
  template <class Value>
  [[nodiscard]] std::span<const std::uint8_t> seal_value(Kind kind, Value value) {
    Bytes bytes;
    Archive::writing(bytes)(value);
    return seal(kind, bytes);
  }
  /// Valid until the next call. Nothing unless the other end has sealed it, with the same key.
  [[nodiscard]] std::optional<std::span<const std::uint8_t>> open(
      std::span<const std::uint8_t> datagram);
  template <class Value>
  [[nodiscard]] std::optional<Value> open_value(std::span<const std::uint8_t> datagram) {
    const auto bytes = open(datagram);
    if (!bytes) return std::nullopt;
    Value value;
    Archive archive = Archive::reading(*bytes);
    archive(value);
    return archive.error() ? std::nullopt : std::optional(std::move(value));
  }

 private:
  using Key = std::array<std::uint8_t, 32>;
  struct Keys {
    Key in{};
    Key out{};
  };

  bool is_host_;
  bool has_hello_ = false;
  Bytes hello_;
  Key public_key_{};
  Key secret_key_{};
  Keys exchanged_;
  Keys keys_;  // with the game's key
  std::uint64_t sealed_ = 0;
  Bytes sealed_bytes_;
  Bytes opened_bytes_;
};

}  // namespace takt::enet
