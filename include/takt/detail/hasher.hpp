#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace takt::detail {

/// The one hash function, of the state, files and packets. It finds accidents, and resists no
/// attack. docs/saved-games.md defines it.
[[nodiscard]] std::uint64_t hash_of(std::span<const std::uint8_t> bytes);

/// The same for bytes that come bit by bit. The caller writes them from `begin()` on, and passes
/// where it has got to as `next`.
class Hasher {
 public:
  /// The room that `drain` leaves, at least.
  static constexpr std::size_t room = 512;

  Hasher() {}  // NOLINT(*-member-init, *-equals-default): clearing it would cost more than a hash

  [[nodiscard]] std::uint8_t* begin() { return buffer_.data(); }
  [[nodiscard]] std::uint8_t* end() { return buffer_.data() + buffer_.size(); }

  /// These two give the new `next`.
  std::uint8_t* drain(std::uint8_t* next);
  std::uint8_t* add(std::uint8_t* next, std::span<const std::uint8_t> bytes);
  [[nodiscard]] std::uint64_t finish(std::uint8_t* next);

 private:
  /// Gives what is left over.
  std::span<const std::uint8_t> take_stripes(std::span<const std::uint8_t> bytes);

  std::uint64_t taken_ = 0;  // bytes, in whole stripes
  std::array<std::uint64_t, 8> lanes_;
  std::array<std::uint8_t, 2048> buffer_;
};

}  // namespace takt::detail
