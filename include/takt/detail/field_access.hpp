#pragma once

// How takt reaches what the macros of takt/state/fields.hpp have declared.

#include <tuple>
#include <type_traits>

#include "takt/detail/forward.hpp"

// Puts `value.` before each name. The preprocessor takes one name each time that it scans the list.
#define TAKT_DETAIL_MEMBERS(...) TAKT_DETAIL_SCAN_40(TAKT_DETAIL_MEMBER(__VA_ARGS__))
#define TAKT_DETAIL_MEMBER(name, ...) \
  value.name __VA_OPT__(, TAKT_DETAIL_NEXT TAKT_DETAIL_CALL(__VA_ARGS__))
#define TAKT_DETAIL_NEXT() TAKT_DETAIL_MEMBER
#define TAKT_DETAIL_CALL ()
#define TAKT_DETAIL_SCAN_40(...) \
  TAKT_DETAIL_SCAN_13(TAKT_DETAIL_SCAN_13(TAKT_DETAIL_SCAN_13(__VA_ARGS__)))
#define TAKT_DETAIL_SCAN_13(...) \
  TAKT_DETAIL_SCAN_4(TAKT_DETAIL_SCAN_4(TAKT_DETAIL_SCAN_4(__VA_ARGS__)))
#define TAKT_DETAIL_SCAN_4(...) TAKT_DETAIL_SCAN(TAKT_DETAIL_SCAN(TAKT_DETAIL_SCAN(__VA_ARGS__)))
#define TAKT_DETAIL_SCAN(...) __VA_ARGS__

namespace takt::detail {

/// `TAKT_DESCRIBE` specialises it.
template <class T>
struct Described {};

/// A type's fields as its macros have spelled them.
struct FieldNames {
  const char* list;
  const char* renames = nullptr;
};

/// A friend of every class that has `TAKT_FIELDS`.
struct FieldAccess {
  template <class T>
  static auto fields(T& value) -> decltype(value.takt_fields()) {
    return value.takt_fields();
  }
  template <class T>
  static auto fields(T& value) -> decltype(Described<T>::fields(value)) {
    return Described<T>::fields(value);
  }

  template <class T>
  static constexpr FieldNames names() {
    if constexpr (requires { Described<T>::names; }) {
      return {Described<T>::names};
    } else if constexpr (requires { T::takt_renames(); }) {
      return {T::takt_field_names(), T::takt_renames()};
    } else {
      return {T::takt_field_names()};
    }
  }

  /// Whether the list is its base class's, and not its own.
  template <class T>
  static constexpr bool inherits_fields() {
    if constexpr (requires { &T::takt_fields; }) {
      return !std::is_same_v<decltype(&T::takt_fields),
                             decltype(std::declval<T&>().takt_fields()) (T::*)()>;
    } else {
      return false;
    }
  }
};

}  // namespace takt::detail
