#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "takt/input/vec.hpp"
#include "takt/time/clock.hpp"

namespace takt {

namespace detail {
class Engine;
}

using Bytes = std::vector<std::uint8_t>;

/// Writes values as portable bytes, or reads them back: one function of the game's does both.
///
///     void serialize(takt::Archive& archive) { archive(place, health, enemies); }
///
/// It takes numbers, enums, strings, arrays, vectors, optionals, takt's ids, vectors and helpers,
/// and any type with such a member, or with a `serialize(Archive&, T&)` in its namespace.
class Archive {
 public:
  /// Appends to `output`.
  static Archive writing(Bytes& output) { return {&output, {}, nullptr}; }
  static Archive reading(std::span<const std::uint8_t> input) { return {nullptr, input, nullptr}; }

  /// @cond
  /// Helpers and local clocks that are read follow `engine`'s clocks.
  Archive(Bytes* output, std::span<const std::uint8_t> input, detail::Engine* engine)
      : output_(output), input_(input), engine_(engine) {}
  [[nodiscard]] detail::Engine* engine() const { return engine_; }

  /// One that is `idle` holds no reading, so it may be the wall clock.
  void clock(ClockRef& clock, bool idle = false);
  /// Gives the number of items that follow, each of at least a byte.
  std::size_t count(std::size_t written);
  [[nodiscard]] std::span<const std::uint8_t> unread() const { return input_; }
  /// @endcond

  template <class... Values>
  void operator()(Values&... values) {
    (visit(values), ...);
  }

  [[nodiscard]] bool is_loading() const { return output_ == nullptr; }
  /// Refuses what is being saved or loaded, unless `condition` holds. The first cause is kept, and
  /// from then on every value that is read is 0.
  bool require(bool condition, std::string_view cause);
  [[nodiscard]] const std::optional<std::string>& error() const { return error_; }

 private:
  std::uint64_t whole(std::uint64_t value);
  std::uint64_t fixed(std::uint64_t value, int size);

  template <class T>
  void visit(T& value) {
    if constexpr (std::is_enum_v<T>) {
      auto number = static_cast<std::underlying_type_t<T>>(value);
      visit(number);
      value = static_cast<T>(number);
    } else if constexpr (std::is_same_v<T, char>) {  // whose sign differs between platforms
      value = static_cast<char>(fixed(static_cast<unsigned char>(value), 1));
    } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      // The sign goes to the lowest bit, so that small negative numbers are short.
      const auto bits = static_cast<std::uint64_t>(value);
      const std::uint64_t folded = whole(value < 0 ? ~(bits << 1) : bits << 1);
      narrow(value, static_cast<std::int64_t>(folded % 2 != 0 ? ~(folded >> 1) : folded >> 1));
    } else if constexpr (std::is_integral_v<T>) {
      narrow(value, whole(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
      value = std::bit_cast<T>(static_cast<Bits>(fixed(std::bit_cast<Bits>(value), sizeof(T))));
    } else if constexpr (requires { value.serialize(*this); }) {
      value.serialize(*this);
    } else if constexpr (requires { serialize(*this, value); }) {
      serialize(*this, value);
    } else {
      if constexpr (requires { value.resize(0); }) value.resize(count(value.size()));
      for (auto& item : value) visit(item);
    }
  }
  template <class T>
  void visit(std::optional<T>& value) {
    if (whole(value ? 1 : 0) == 0) return value.reset();
    visit(value ? *value : value.emplace());
  }
  void visit(Vec2& value) { (*this)(value.x, value.y); }
  void visit(Vec3& value) { (*this)(value.x, value.y, value.z); }
  void visit(detail::Ticks& value);
  void visit(Bytes& value);

  template <class T, class Wide>
  void narrow(T& value, Wide wide) {
    value = static_cast<T>(wide);
    if (static_cast<Wide>(value) != wide) require(false, "a number is out of range");
  }

  Bytes* output_ = nullptr;
  std::span<const std::uint8_t> input_;
  detail::Engine* engine_;
  std::optional<std::string> error_;
};

}  // namespace takt
