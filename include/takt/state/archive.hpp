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

using Bytes = std::vector<std::uint8_t>;

/// Writes values as portable bytes, or reads them back: one function of the game's does both.
///
///     void serialize(takt::Archive& archive) { archive(place, health, enemies); }
///
/// It takes numbers, enums, strings, arrays, vectors, optionals, takt's ids, vectors and helpers,
/// and any type with such a member, or with a `serialize(Archive&, T&)` in its namespace.
class Archive {
 public:
  /// Appends to `output`, which is complete once the archive has ended. It takes no helpers or
  /// local clocks, which only a context's own archives can.
  static Archive writing(Bytes& output) { return {Mode::Writing, &output, {}, nullptr}; }
  static Archive reading(std::span<const std::uint8_t> input) {
    return {Mode::Reading, nullptr, input, nullptr};
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() {
    if (next_) output_->resize(static_cast<std::size_t>(next_ - output_->data()));
  }

  /// @cond
  /// It takes values as for writing, and keeps only their hash.
  static Archive hashing() { return {Mode::Hashing, nullptr, {}, nullptr}; }
  [[nodiscard]] bool is_hashing() const { return mode_ == Mode::Hashing; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// Writes text that cannot be read into.
  void text(std::string_view value);

  /// One that is `idle` holds no reading, so it may be the wall clock.
  void clock(ClockRef& clock, bool idle = false);
  /// Gives the number of items that follow, each of at least a byte.
  std::size_t count(std::size_t written) {
    return is_hashing() ? (add_to_hash(written), written) : transfer_count(written);
  }
  [[nodiscard]] std::span<const std::uint8_t> unread() const { return input_; }
  /// @endcond

  template <class... Values>
  void operator()(Values&... values) {
    (visit(values), ...);
  }

  [[nodiscard]] bool is_loading() const { return mode_ == Mode::Reading; }
  /// Refuses what is being saved or loaded, unless `condition` holds. The first cause is kept, and
  /// from then on every value that is read is 0.
  bool require(bool condition, std::string_view cause) {
    if (!condition) refuse(cause);
    return !error_;
  }
  [[nodiscard]] const std::optional<std::string>& error() const { return error_; }

 private:
  friend struct detail::PartArchive;

  enum class Mode : std::uint8_t { Writing, Reading, Hashing };

  Archive(Mode mode, Bytes* output, std::span<const std::uint8_t> input,
          const detail::Clocks* clocks)
      : mode_(mode), output_(output), input_(input), clocks_(clocks) {}

  // Each place has an odd weight of its own, so a change in one value always shows, and none waits
  // for the one before. The shift brings a sign down to where it does not cancel another.
  void add_to_hash(std::uint64_t value) {
    constexpr std::uint64_t factor = 0xD1342543DE82EF95;
    weight_ *= factor;
    const std::uint64_t spread = (value ^ weight_) * factor;
    hash_ += (spread ^ spread >> 32) * weight_;
  }
  std::size_t transfer_count(std::size_t written);
  std::uint64_t transfer_whole(std::uint64_t value);
  std::uint64_t transfer_fixed(std::uint64_t value, int size);
  void make_room(std::size_t size);
  void put(std::span<const std::uint8_t> bytes);
  std::span<const std::uint8_t> take_bytes();
  void refuse(std::string_view cause);

  template <class T>
  void visit(T& value) {
    if constexpr (std::is_enum_v<T>) {
      auto number = static_cast<std::underlying_type_t<T>>(value);
      visit(number);
      value = static_cast<T>(number);
    } else if constexpr (std::is_arithmetic_v<T>) {
      is_hashing() ? add_to_hash(word_of(value)) : void(value = transfer_number(value));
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
    std::uint64_t is_set = value ? 1 : 0;
    visit(is_set);
    if (is_set == 0) return value.reset();
    visit(value ? *value : value.emplace());
  }
  void visit(Vec2& value) { (*this)(value.x, value.y); }
  void visit(Vec3& value) { (*this)(value.x, value.y, value.z); }
  void visit(detail::Ticks& value) {
    if (!is_hashing()) return transfer(value);
    add_to_hash(static_cast<std::uint64_t>(value.ns) + value.fraction * 0x9FB21C651E98DF25);
  }
  void transfer(detail::Ticks& value);
  void visit(Bytes& value);
  void visit(std::string& value);

  template <class T>
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  template <class T>
  static std::uint64_t word_of(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<Bits<T>>(value);
    } else if constexpr (std::is_same_v<T, char>) {  // whose sign differs between platforms
      return static_cast<unsigned char>(value);
    } else if constexpr (std::is_signed_v<T>) {
      // The sign goes to the lowest bit, so that small negative numbers are short.
      const auto bits = static_cast<std::uint64_t>(value);
      return value < 0 ? ~(bits << 1) : bits << 1;
    } else {
      return value;
    }
  }
  template <class T>
  T transfer_number(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<T>(static_cast<Bits<T>>(transfer_fixed(word_of(value), sizeof(T))));
    } else if constexpr (std::is_same_v<T, char>) {
      return static_cast<char>(transfer_fixed(word_of(value), 1));
    } else {
      const std::uint64_t word = transfer_whole(word_of(value));
      value = static_cast<T>(!std::is_signed_v<T> ? word
                             : word % 2 != 0      ? ~(word >> 1)
                                                  : word >> 1);
      require(word_of(value) == word, "a number is out of range");
      return value;
    }
  }

  Mode mode_;
  std::uint64_t hash_ = 0;
  std::uint64_t weight_ = 1;
  Bytes* output_;
  std::uint8_t* next_ = nullptr;  // in the room that `output_` has been given
  std::uint8_t* end_ = nullptr;
  std::span<const std::uint8_t> input_;
  const detail::Clocks* clocks_;  // that helpers in the values may follow
  std::optional<std::string> error_;
};

}  // namespace takt
