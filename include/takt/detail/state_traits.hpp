#pragma once

// The kinds of type that can be state, and which of them can be copied or hashed as memory.

#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "takt/detail/field_access.hpp"

namespace takt::detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> && sizeof(T) <= 8 && !std::same_as<T, long double>;

// Clang's traits say no for good to a nested class that was asked before its outer one was
// complete.
template <class T>
concept HasDefault = requires {
  T();
};

template <class T>
concept HasFields = requires(T& value) {
  FieldAccess::fields(value);
};
template <class T>
concept Serializes = requires(T& value, Archive& archive) {
  value.serialize(archive);
}
|| requires(T& value, Archive& archive) { serialize(archive, value); };
template <class T>
concept DeclaresSerialize = std::same_as<decltype(&T::serialize), void (T::*)(Archive&)>;
/// Of a list of fields and a `serialize`, the one that the class itself declares counts. If it
/// declares both, `serialize` does.
template <class T>
concept UsesFields =
    HasFields<T> && !DeclaresSerialize<T> && !(FieldAccess::inherits_fields<T>() && Serializes<T>);
template <class T>
using FieldsOf = decltype(FieldAccess::fields(std::declval<T&>()));

template <class T>
constexpr void require_own_fields() {
  static_assert(
      !FieldAccess::inherits_fields<T>(),
      "takt: a derived class needs its own TAKT_FIELDS(takt::base<Base>(*this), members)");
}

// These go by their members, so that their headers need not be included.
template <class T>
concept RandomEngine = requires(T engine) {
  engine.discard(1);
  engine.seed();
  { engine() } -> std::same_as<typename T::result_type>;
};
template <class T>
concept Bitset = requires(T bits) {
  bits.flip(0), bits.to_ullong();
};
template <class T>
concept Keyed = requires(T items) {
  items.extract(items.begin());
};
template <class T>
concept Adaptor = requires(T items, typename T::container_type) {
  items.pop();
};
template <class T>
concept Iterable = requires(T& items) {
  *std::begin(items) = std::move(*std::end(items));
}
|| requires(T& items) { items.resize(0), std::begin(items); }
|| std::is_array_v<T> || requires(T& items) { items.fill(*std::begin(items)); };

/// The type of the items of a C array or a `std::array`, and their number. 0 for any other type.
template <class T>
struct ArrayOf {
  static constexpr std::size_t size = 0;
};
template <class T, std::size_t Size>
struct ArrayOf<std::array<T, Size>> {
  using Item = T;
  static constexpr std::size_t size = Size;
};
template <class T, std::size_t Size>
struct ArrayOf<T[Size]> : ArrayOf<std::array<T, Size>> {};

// A struct whose list of fields leaves out a member must not be restored as a whole, since that
// member is not the state's. Its members are counted by how many values its braces take.

struct AnyMember {
  template <class T>
  operator T() const;
};
template <class Derived>
struct AnyBase {
  template <class T>
  requires std::is_base_of_v<T, Derived>
  operator T() const;
};
template <std::size_t>
using AnyMemberAt = AnyMember;

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
template <class T, std::size_t... Each>
constexpr bool has_no_more_members(std::index_sequence<Each...> /*members*/) {
  if constexpr (std::is_aggregate_v<T> && !std::is_union_v<T>) {
    return requires { T{AnyMemberAt<Each>{}...}; }
    &&!requires { T{AnyBase<T>{}}; }
    &&!requires { T{AnyMemberAt<Each>{}..., AnyMember{}}; }
    &&!requires { T{AnyMemberAt<Each>{}..., {}}; };
  } else {
    return false;
  }
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

/// Whether a snapshot can copy its memory: all of it is state, and none of it points anywhere.
template <class T>
constexpr bool is_plain();

template <class T, class... Fields>
constexpr bool has_plain_fields(std::type_identity<std::tuple<Fields&...>> /*fields*/) {
  if constexpr ((is_plain<Fields>() && ...)) {
    // A member that is a reference makes it unassignable.
    return std::is_trivially_copy_assignable_v<T> &&
           ((sizeof(Fields) + ... + 0) == sizeof(T) ||
            has_no_more_members<T>(std::index_sequence_for<Fields...>{}));
  } else {
    return false;
  }
}

template <class T>
constexpr bool is_plain() {
  if constexpr (std::is_const_v<T> || !std::is_trivially_copyable_v<T> || std::is_empty_v<T>) {
    return false;
  } else if constexpr (ArrayOf<T>::size > 0) {
    return is_plain<typename ArrayOf<T>::Item>();
  } else if constexpr (UsesFields<T>) {
    require_own_fields<T>();
    return has_plain_fields<T>(std::type_identity<FieldsOf<T>>{});
  } else if constexpr (Serializes<T>) {
    return requires { requires std::same_as<typename T::PlainState, T>; };
  } else {
    return Number<T> || std::is_enum_v<T> || RandomEngine<T> || Bitset<T> ||
           is_a<T, std::chrono::duration>;
  }
}

/// The bytes that the hash takes of a type that is made of numbers alone, on every platform and
/// without padding. 0 for any other type.
template <class T>
constexpr std::size_t packed_size();

template <class... Fields>
constexpr std::size_t packed_size_of(std::type_identity<std::tuple<Fields&...>> /*fields*/) {
  return ((packed_size<Fields>() > 0) && ...) ? (packed_size<Fields>() + ... + 0) : 0;
}

template <class T>
constexpr std::size_t packed_size() {
  if constexpr (std::is_const_v<T>) {  // NOLINT(bugprone-branch-clone): each kind for itself
    return 0;
  } else if constexpr (std::is_enum_v<T>) {
    return packed_size<std::underlying_type_t<T>>();
  } else if constexpr (std::same_as<T, long> || std::same_as<T, unsigned long>) {
    return 8;
  } else if constexpr (Number<T>) {
    return std::same_as<T, wchar_t> ? 4 : sizeof(T);
  } else if constexpr (ArrayOf<T>::size > 0) {
    return ArrayOf<T>::size * packed_size<typename ArrayOf<T>::Item>();
  } else if constexpr (UsesFields<T>) {
    require_own_fields<T>();
    return packed_size_of(std::type_identity<FieldsOf<T>>{});
  } else {
    return 0;
  }
}

/// Its address tells a type from all others, with no RTTI.
template <class T>
inline char type_key;

}  // namespace takt::detail
