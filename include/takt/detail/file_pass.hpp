#pragma once

// The passes that write and read portable bytes. walk.hpp says what a pass is. With `shapes`, as in
// a saved game, each value has its type before it. Without, it is bare, as in version 1.

#include "takt/state/archive.hpp"

namespace takt::detail {

/// `char` is signed on some platforms, so files take it as a byte.
template <class T>
using Portable = std::conditional_t<std::is_same_v<T, char>, unsigned char, T>;
template <class T>
inline constexpr ValueTag real_tag = sizeof(T) == 4 ? ValueTag::Float : ValueTag::Double;

struct FilePass {
  template <class T>
  static constexpr bool takes_blocks = false;
  template <class T>
  static constexpr bool is_flat = false;

  void close() const { --medium.depth; }
  [[nodiscard]] bool has_failed() const { return medium.error.has_value(); }

  Archive& archive;
  Medium& medium = archive.medium;
};

struct WritePass : FilePass {
  static constexpr Pass kind = Pass::Write;
  static constexpr bool loads = false;

  template <class T>
  TAKT_HOT void number(T value) const {
    if constexpr (std::is_floating_point_v<T>) {
      std::uint8_t* bytes = medium.room_for(1 + sizeof(T));
      if (medium.shapes) *bytes++ = static_cast<std::uint8_t>(real_tag<T>);
      put_little(bytes, value);
      medium.next = bytes + sizeof(T);
    } else {
      const auto bits = static_cast<std::uint64_t>(static_cast<Portable<T>>(value));
      const bool is_negative = std::is_signed_v<Portable<T>> && bits >> 63 != 0;
      const std::uint64_t size = is_negative ? ~bits : bits;
      if (!medium.shapes) {
        // The sign goes to the lowest bit, so that small negative numbers are short.
        if constexpr (std::is_same_v<T, char>) return medium.put(&value, 1);
        medium.put_whole(std::is_signed_v<T> ? size * 2 + (is_negative ? 1 : 0) : size);
      } else if constexpr (std::is_same_v<T, bool>) {
        medium.put_tag(value ? ValueTag::Yes : ValueTag::No);
      } else {
        const unsigned length = (static_cast<unsigned>(std::bit_width(size)) + 7) / 8;
        const ValueTag tag = is_negative ? ValueTag::Negative : ValueTag::Unsigned;
        std::uint8_t* bytes = medium.room_for(9);
        *bytes = static_cast<std::uint8_t>(static_cast<unsigned>(tag) + length);
        put_little(bytes + 1, size);
        medium.next = bytes + 1 + length;
      }
    }
  }

  void text(std::string_view value) const { bytes(ValueTag::Text, value.data(), value.size()); }
  void blob(const Bytes& value) const { bytes(ValueTag::Blob, value.data(), value.size()); }

  std::size_t open(ValueTag tag, std::size_t count) const {
    medium.enter();
    if (medium.shapes) medium.put_tag(tag);
    medium.put_whole(count);
    return count;
  }
  std::size_t open_array(std::size_t count) const {
    return medium.shapes ? open(ValueTag::List, count) : (medium.enter(), count);
  }
  std::size_t open_choice(std::size_t index) const { return open(ValueTag::Choice, index); }
  /// A value that is set stands for itself, so a field can become optional.
  bool open_optional(bool is_set, bool may_hold_nothing) const {
    if (!medium.shapes || !is_set || may_hold_nothing)
      medium.put_tag(is_set ? ValueTag::Something : ValueTag::Nothing);
    return is_set;
  }

  template <class Serialize>
  TAKT_HOT void sequence(Serialize serialize) const {
    medium.enter();
    if (medium.shapes) medium.put_tag(ValueTag::Sequence);
    if (!has_failed()) serialize();
    if (medium.shapes) medium.put_tag(ValueTag::End);
    close();
  }

 private:
  void bytes(ValueTag tag, const void* data, std::size_t size) const {
    if (medium.shapes) medium.put_tag(tag);
    medium.put_whole(size);
    medium.put(data, size);
  }
};

/// The outermost struct that a value lies in, field within field. A new one of those has the
/// value's default at the same place.
struct Enclosing {
  /// Null if `value` lies elsewhere.
  template <class T>
  T* default_of(T& value) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(std::addressof(value)) -
                                  reinterpret_cast<std::uintptr_t>(object);
    if (offset >= size) return nullptr;
    if (!fresh) fresh = make();
    return reinterpret_cast<T*>(static_cast<char*>(fresh.get()) + offset);
  }

  void* object;
  std::size_t size;
  std::shared_ptr<void> (*make)();
  std::shared_ptr<void> fresh = nullptr;
};

struct ReadPass : FilePass {
  static constexpr Pass kind = Pass::Read;
  static constexpr bool loads = true;

  template <class T>
  TAKT_HOT void number(T& value) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (medium.shapes && !medium.take_if(real_tag<T>)) {
        value = static_cast<T>(medium.take_real(sizeof(T) == 4));
      } else {
        const std::uint8_t* bytes = medium.take(sizeof(T));
        value = bytes ? get_little<T>(bytes) : 0;
      }
    } else if (medium.shapes) {
      using Limits = std::numeric_limits<Portable<T>>;
      value = static_cast<T>(medium.take_integer(static_cast<std::int64_t>(Limits::min()),
                                                 static_cast<std::uint64_t>(Limits::max())));
    } else if constexpr (std::is_same_v<T, char>) {
      const std::uint8_t* byte = medium.take(1);
      value = static_cast<char>(byte ? *byte : 0);
    } else {
      std::uint64_t bits = medium.take_whole();
      if (std::is_signed_v<T>) bits = bits % 2 != 0 ? ~(bits >> 1) : bits >> 1;
      value = static_cast<T>(bits);
      archive.require(static_cast<std::uint64_t>(value) == bits, "a number is out of range");
    }
  }

  void text(std::string& value) const {
    if (medium.shapes) medium.expect(ValueTag::Text);
    const std::span<const std::uint8_t> content = bytes();
    value.assign(reinterpret_cast<const char*>(content.data()), content.size());
  }
  /// The content of a text or a blob, after its tag.
  [[nodiscard]] std::span<const std::uint8_t> bytes() const {
    const std::size_t size = medium.take_count();
    return {medium.take(size), size};
  }

  /// A list and a set stand in for each other.
  std::size_t open(ValueTag tag, std::size_t /*count*/) const {
    medium.enter();
    const ValueTag twin = tag == ValueTag::List ? ValueTag::Set : ValueTag::List;
    if (medium.shapes && (tag == ValueTag::Map || !medium.take_if(twin))) medium.expect(tag);
    return medium.take_count();
  }
  std::size_t open_array(std::size_t count) const {
    if (!medium.shapes) return medium.enter(), count;
    const std::size_t saved = open(ValueTag::List, count);
    return archive.require(saved <= count, "it has more items than the game's array") ? saved : 0;
  }
  std::size_t open_choice(std::size_t /*index*/) const {
    medium.enter();
    if (medium.shapes) medium.expect(ValueTag::Choice);
    return static_cast<std::size_t>(std::min<std::uint64_t>(medium.take_whole(), 1 << 16));
  }
  bool open_optional(bool /*is_set*/, bool /*may_hold_nothing*/) const {
    if (!medium.shapes) return medium.take_whole() != 0;
    return medium.take_if(ValueTag::Something) || !medium.take_if(ValueTag::Nothing);
  }

  template <class Serialize>
  TAKT_HOT void sequence(Serialize serialize) const {
    medium.enter();
    std::uint8_t* const outer_end = medium.shapes ? medium.enter_sequence() : nullptr;
    if (!has_failed()) serialize();
    if (medium.shapes) medium.leave_sequence(outer_end);
    close();
  }

  Enclosing* enclosing = nullptr;
};

}  // namespace takt::detail
