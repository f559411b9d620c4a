#pragma once

// The passes that never leave the process: snapshots and the hash. walk.hpp says what a pass is.

#include "takt/state/archive.hpp"

namespace takt::detail {

/// Writes the numbers in `value` with no padding, little-endian, and moves `bytes` past them.
template <class T>
void pack(std::uint8_t*& bytes, T& value) {
  if constexpr (std::is_enum_v<T>) {
    auto number = static_cast<std::underlying_type_t<T>>(value);
    pack(bytes, number);
  } else if constexpr (Number<T>) {
    constexpr std::size_t size = packed_size<T>();
    using Wide = std::conditional_t<size == 8, std::uint64_t, std::uint32_t>;
    put_little(bytes, static_cast<std::conditional_t<size == sizeof(T), T, Wide>>(value));
    bytes += size;
  } else if constexpr (ArrayOf<T>::size > 0) {
    for (auto& item : value) pack(bytes, item);
  } else {
    std::apply([&](auto&... fields) { (pack(bytes, fields), ...); }, FieldAccess::fields(value));
  }
}

/// Whether the memory of `value` is what `pack` would write.
template <class T>
bool is_packed(T& value) {
  if constexpr (packed_size<T>() != sizeof(T) || std::endian::native != std::endian::little) {
    return false;
  } else if constexpr (ArrayOf<T>::size > 0) {
    return is_packed(value[0]);
  } else if constexpr (UsesFields<T>) {
    const auto* place = reinterpret_cast<const std::uint8_t*>(std::addressof(value));
    const auto is_next = [&](auto& field) {
      const void* expected = std::exchange(place, place + sizeof field);
      return expected == std::addressof(field) && is_packed(field);
    };
    return std::apply([&](auto&... fields) { return (is_next(fields) && ...); },
                      FieldAccess::fields(value));
  } else {
    return true;
  }
}

/// The memory of a value. Unlike `char`, it cannot be another object, so that writing it does not
/// make the compiler read the archive again.
template <std::size_t Size>
struct Image {
  enum class Byte : std::uint8_t {};
  std::array<Byte, Size> bytes;
};

template <Pass Kind>
struct MemoryPass {
  static constexpr Pass kind = Kind;
  static constexpr bool loads = Kind == Pass::Restore;
  /// Whether `block` takes it.
  template <class T>
  static constexpr bool takes_blocks = Kind != Pass::Hash ? is_plain<T>()
                                                          : packed_size<T>() - 1 < Hasher::room;
  /// Whether `flat` does.
  template <class T>
  static constexpr bool is_flat = takes_blocks<T>;

  template <class... Values>
  TAKT_HOT void flat(Values&... values) const {
    if constexpr (Kind == Pass::Hash) {
      constexpr std::size_t size = (packed_size<Values>() + ... + 0);
      if constexpr (size > Hasher::room) {
        (flat(values), ...);
      } else {
        std::uint8_t* bytes = medium.room_for(size);
        (pack(bytes, values), ...);
        medium.next = bytes;
      }
    } else if constexpr (Kind == Pass::Copy) {
      std::uint8_t* bytes = medium.room_for((sizeof(Values) + ... + 0));
      (copy_out(std::exchange(bytes, bytes + sizeof(Values)), values), ...);
      medium.next = bytes;
    } else if (const std::uint8_t* bytes = medium.take((sizeof(Values) + ... + 0))) {
      (copy_in(std::exchange(bytes, bytes + sizeof(Values)), values), ...);
    } else {
      (clear(values), ...);
    }
  }

  template <class T>
  void block(T* items, std::size_t count) const {
    if (count == 0) return;
    if constexpr (Kind == Pass::Restore) {
      if (const std::uint8_t* bytes = medium.take(count * sizeof(T)))
        std::memcpy(static_cast<void*>(items), bytes, count * sizeof(T));
    } else if constexpr (Kind == Pass::Copy) {
      medium.put(items, count * sizeof(T));
    } else {
      if (is_packed(*items)) return medium.put(items, count * sizeof(T));
      for (T* const end = items + count; items != end;) {
        std::uint8_t* bytes = medium.room_for(packed_size<T>());
        const auto rest = static_cast<std::size_t>(end - items);
        for (T* const last = items + std::min(rest, medium.left() / packed_size<T>());
             items != last; ++items)
          pack(bytes, *items);
        medium.next = bytes;
      }
    }
  }

  void text(std::string& value) const {
    const std::size_t size = open(ValueTag::Text, value.size());
    if constexpr (loads) value.resize(size);
    block(value.data(), size);
  }

  std::size_t open(ValueTag /*tag*/, std::size_t count) const {
    std::uint64_t word = count;
    flat(word);
    if (loads && word > medium.left()) return medium.refuse("a list is longer than its data"), 0;
    return static_cast<std::size_t>(word);
  }
  std::size_t open_array(std::size_t count) const { return count; }
  std::size_t open_choice(std::size_t index) const { return flat_copy(index); }
  bool open_optional(bool is_set, bool /*may_hold_nothing*/) const { return flat_copy(is_set); }
  void close() const {}

  template <class Serialize>
  TAKT_HOT void sequence(Serialize serialize) const {
    archive.medium.pass = Kind;  // as it is already; now the compiler can drop the other passes
    serialize();
  }
  [[nodiscard]] bool has_failed() const { return loads && medium.error; }

  Archive& archive;
  Medium& medium = archive.medium;

 private:
  template <class T>
  T flat_copy(T value) const {
    auto word = static_cast<std::uint32_t>(value);
    flat(word);
    return static_cast<T>(word);
  }
  template <class T>
  TAKT_HOT static void copy_out(std::uint8_t* bytes, const T& value) {
    if constexpr (sizeof(T) <= 64) {
      ::new (static_cast<void*>(bytes)) Image<sizeof(T)>(std::bit_cast<Image<sizeof(T)>>(value));
    } else {
      std::memcpy(bytes, std::addressof(value), sizeof(T));
    }
  }
  template <class T>
  TAKT_HOT static void copy_in(const std::uint8_t* bytes, T& value) {
    // Assigning spares a derived class's members, which may lie in its base's padding.
    if constexpr (sizeof(T) <= 4096 && std::is_copy_assignable_v<T>) {
      Image<sizeof(T)> image;  // NOLINT(*-member-init): written at once
      std::memcpy(&image, bytes, sizeof(T));
      value = std::bit_cast<T>(image);
    } else {
      std::memcpy(static_cast<void*>(std::addressof(value)), bytes, sizeof(T));
    }
  }
  template <class T>
  static void clear(T& value) {
    if constexpr (Number<T>) value = {};
  }
};

}  // namespace takt::detail
