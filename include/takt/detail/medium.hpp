#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/detail/hasher.hpp"
#include "takt/detail/inlining.hpp"
#include "takt/detail/undo.hpp"

namespace takt {

using Bytes = std::vector<std::uint8_t>;

namespace detail {

/// What an archive does with the values that it is given.
enum class Pass : std::uint8_t {
  Copy,     ///< Into a snapshot, as they are in memory.
  Restore,  ///< Back from one.
  Hash,
  Write,  ///< As portable bytes: with their types and names for a saved game, and else bare.
  Read,
};

/// Starts each value of a saved game. Files hold these numbers; docs/saved-games.md has the rest.
enum class ValueTag : std::uint8_t {
  // clang-format off
  Nothing = 0, Something = 1, No = 2, Yes = 3, Float = 4, Double = 5, Text = 6, Blob = 7,
  List = 8, Set = 9, Map = 10, Record = 11, Named = 12, Sequence = 13, End = 14, Choice = 15,
  Unsigned = 0x10, Negative = 0x20,  // plus the number of bytes, from 0 to 8
  // clang-format on
};

/// How the fields of a saved record go into a type that now has others.
struct FieldPlan {
  static constexpr std::size_t gone = std::numeric_limits<std::size_t>::max();

  std::vector<std::size_t> targets;  ///< For each saved field, the type's field, or `gone`.
  std::vector<std::size_t> missing;  ///< The type's fields that were not saved.
};

/// Finds the number of a struct's shape, and the other way round. `Shapes` fills it.
struct ShapeIndex {
  [[nodiscard]] bool is_of(std::size_t shape, const char* list) const {
    return shape < lists.size() && lists[shape] == list;
  }
  std::uint16_t& hint_for(const char* list) {
    return hints[reinterpret_cast<std::uintptr_t>(list) % hints.size()];
  }

  std::vector<const char*> lists;  ///< For each shape, a list that is known to have its names.
  std::array<std::uint16_t, 256> hints{};
};

/// The context that the values belong to.
struct Scene {
  const Clocks* clocks = nullptr;
  Timers* timers = nullptr;
  const Catalog* catalog = nullptr;
  int version = 0;                    ///< The game's, of the values at hand.
  int own_version = 0;                ///< And of this build.
  std::string* spare_text = nullptr;  ///< Kept for its memory.
  /// Mods' effects are left out of a saved game, but not of the state in a recording.
  bool has_mods_effects = true;
  /// What is no state passes all the same, for a copy that is only looked at or put back.
  bool is_lenient = false;
  bool is_foreign = false;  ///< A snapshot of another context.
  bool is_default = false;  ///< The values are those of a new object, for a field that is new.
};

template <class Word>
void put_little(std::uint8_t* bytes, Word word) {
  std::memcpy(bytes, &word, sizeof word);
  if constexpr (std::endian::native == std::endian::big) std::reverse(bytes, bytes + sizeof word);
}
template <class Word>
Word get_little(const std::uint8_t* bytes) {
  std::array<std::uint8_t, sizeof(Word)> copy;  // NOLINT(*-member-init): written at once
  std::memcpy(copy.data(), bytes, copy.size());
  if constexpr (std::endian::native == std::endian::big) std::reverse(copy.begin(), copy.end());
  return std::bit_cast<Word>(copy);
}

/// The bytes behind an archive, and all its work that does not depend on a value's type.
struct Medium {
  static constexpr int max_depth = 256;

  explicit Medium(Pass kind) : pass(kind) {}

  [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end - next); }
  /// Gives `next`, with room for so many bytes: at most `Hasher::room` for a hash.
  TAKT_HOT std::uint8_t* room_for(std::size_t size) {
    if (left() < size) [[unlikely]]
      make_room(size);
    return next;
  }
  void make_room(std::size_t size);
  TAKT_HOT void put(const void* bytes, std::size_t size) {
    if (left() <= size) [[unlikely]]
      return put_beyond_room(bytes, size);
    if (size > 0) std::memcpy(std::exchange(next, next + size), bytes, size);
  }
  void put_beyond_room(const void* bytes, std::size_t size);
  /// Null, and a refusal, if fewer are left.
  TAKT_HOT const std::uint8_t* take(std::size_t size) {
    if (left() < size) [[unlikely]]
      return refuse("it ends too soon"), nullptr;
    return std::exchange(next, next + size);
  }
  /// The bytes of `output` that are in use.
  [[nodiscard]] std::size_t written() const;
  [[nodiscard]] std::uint64_t hash() { return hasher->finish(next); }

  /// The first cause is kept, and nothing is read after it.
  void refuse(std::string_view cause);
  /// After a refusal, on the way out of a value: each puts its step before `path`.
  void blame_field(FieldNames names, std::size_t index);
  void blame_number(std::int64_t key);
  void blame_item(std::size_t index) { blame_number(static_cast<std::int64_t>(index)); }
  void blame_key(std::string_view key);
  /// Whether a load may make objects of so many more bytes.
  bool may_make(std::size_t count, std::size_t size) {
    if (count > budget / size) refuse("it would take far more memory than a file of its size can");
    if (!error) budget -= count * size;
    return !error;
  }

  /// @name Bare numbers
  /// Seven bits a byte, lowest first. The top bit says that more follow.
  /// @{
  TAKT_HOT void put_whole(std::uint64_t value) {
    std::uint8_t* byte = room_for(10);
    for (; value >= 0x80; value >>= 7) *byte++ = static_cast<std::uint8_t>(value | 0x80);
    *byte = static_cast<std::uint8_t>(value);
    next = byte + 1;
  }
  TAKT_HOT std::uint64_t take_whole() {
    return next != end && *next < 0x80 ? *next++ : take_long_whole();
  }
  std::uint64_t take_long_whole();
  /// A number of items that follow, each of at least a byte.
  TAKT_HOT std::size_t take_count() {
    const std::uint64_t count = take_whole();
    if (count > left()) return refuse("a list is longer than its data"), 0;
    return static_cast<std::size_t>(count);
  }
  /// @}

  /// @name Values with their types
  /// @{
  TAKT_HOT void put_tag(ValueTag tag) {
    std::uint8_t* const byte = room_for(1);
    *byte = static_cast<std::uint8_t>(tag);
    next = byte + 1;
  }
  TAKT_HOT bool take_if(ValueTag tag) {
    if (next == end || *next != static_cast<std::uint8_t>(tag)) return false;
    return ++next, true;
  }
  /// Takes a whole number in two's complement. False, and nothing is taken, for any other value.
  TAKT_HOT bool take_if_integer(std::uint64_t& bits, bool& is_negative) {
    const unsigned tag = next != end ? *next : 0;
    const unsigned length = tag % 16;
    if (tag / 16 - 1 > 1 || length > 8 || length >= left()) return false;
    // One read with no loop, which a saved game's checksum leaves room for after any value.
    const std::uint64_t size =
        get_little<std::uint64_t>(next + 1) & ((std::uint64_t{1} << 4 * length << 4 * length) - 1);
    is_negative = tag >= static_cast<unsigned>(ValueTag::Negative);
    if (is_negative && size >> 63 != 0) return false;
    bits = is_negative ? ~size : size;
    next += 1 + length;
    return true;
  }
  /// Refuses any other.
  TAKT_HOT bool expect(ValueTag tag) { return take_if(tag) || (refuse_next(tag), false); }
  void refuse_next(ValueTag wanted);
  /// These two take any number that has such a value. The first gives it in two's complement.
  TAKT_HOT std::uint64_t take_integer(std::int64_t min, std::uint64_t max) {
    std::uint64_t bits = 0;
    bool is_negative = false;
    if (!take_if_integer(bits, is_negative)) {
      // Which bool it is, is anyone's guess, so that takes no branch.
      if (next != end && (*next | 1) == static_cast<int>(ValueTag::Yes)) return *next++ & 1U;
      std::tie(bits, is_negative) = take_whole_real();
    }
    const bool fits = is_negative ? static_cast<std::int64_t>(bits) >= min : bits <= max;
    return fits ? bits : (refuse("a number is out of range"), 0);
  }
  double take_real(bool is_float);
  /// For `take_integer`: of a float or a double that has such a value, and whether it is negative.
  std::pair<std::uint64_t, bool> take_whole_real();
  void skip();
  /// One level deeper, until `--depth`.
  TAKT_HOT void enter() {
    if (++depth > max_depth) refuse("its values nest more than max_nesting deep");
  }
  TAKT_HOT void put_record(ValueTag tag, const char* names) {
    const std::size_t hint = shapes->hint_for(names);
    const std::size_t shape = shapes->is_of(hint, names) ? hint : add_shape(names);
    put_tag(tag);
    put_whole(shape);
  }
  std::size_t add_shape(const char* names);
  /// The tag has been taken. Null if the fields are those of `names`, in their order.
  TAKT_HOT const FieldPlan* take_record(FieldNames names) {
    const std::size_t shape = take_shape();
    return shapes->is_of(shape, names.list) ? nullptr : plan_for(shape, names);
  }
  TAKT_HOT std::size_t take_shape() {
    const std::uint64_t shape = take_whole();
    return shape < shapes->lists.size() ? static_cast<std::size_t>(shape)
                                        : (refuse("a struct has no names"), 0);
  }
  const FieldPlan* plan_for(std::size_t shape, FieldNames names);
  /// Takes the start of what a `serialize` has written, or else cuts `end` to the one value that is
  /// next. Give its result to `leave_sequence`.
  TAKT_HOT std::uint8_t* enter_sequence() {
    return take_if(ValueTag::Sequence) ? nullptr : cut_to_one_value();
  }
  std::uint8_t* cut_to_one_value();
  TAKT_HOT void leave_sequence(std::uint8_t* outer_end) {
    if (outer_end ? left() > 0 : !take_if(ValueTag::End)) refuse("it has more than the game reads");
    if (outer_end && !error) end = outer_end;
  }
  /// @}

  Pass pass;
  int depth = 0;
  std::uint8_t* next = nullptr;  ///< Nothing is written through these two while loading.
  std::uint8_t* end = nullptr;
  Bytes* output = nullptr;    ///< `next` and `end` are in it, once there is room.
  bool trims_output = false;  ///< At the archive's end.
  Hasher* hasher = nullptr;
  ShapeIndex* shapes = nullptr;  ///< Of a saved game; null for bare bytes.
  Scene* scene = nullptr;
  Undo* undo = nullptr;
  std::size_t budget = std::numeric_limits<std::size_t>::max();  ///< For `may_make`.
  std::optional<std::string> error;
  std::string path;  ///< To what was refused, as in ".items[2].count".
};

}  // namespace detail
}  // namespace takt
