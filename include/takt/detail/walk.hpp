#pragma once

// Takes any value apart into numbers, texts, lists and records, and hands those to a pass.
//
// A pass saves or loads one kind of bytes. The shape of each type is written once, here and in the
// headers below, and is compiled for each pass, so a loop over items asks no questions about it.

#include "takt/detail/file_pass.hpp"
#include "takt/detail/memory_pass.hpp"

namespace takt::detail {

template <class P, class T>
TAKT_HOT void walk(const P& pass, T& value);

}  // namespace takt::detail

#include "takt/detail/walk_containers.hpp"
#include "takt/detail/walk_library.hpp"
#include "takt/detail/walk_records.hpp"

namespace takt {
namespace detail {

// A function of its own, so that the message comes once and not for each pass.
template <class T>
void cannot_be_state() {
  static_assert(
      !std::is_const_v<T>,
      "takt: a const value cannot be loaded; drop its const, or leave it out if it is no state");
  static_assert(std::is_const_v<T> || !(std::is_pointer_v<T> || is_a<T, std::shared_ptr>),
                "takt: a pointer cannot be saved; keep an index or an id, or use unique_ptr");
  static_assert(std::is_const_v<T> || std::is_pointer_v<T> || is_a<T, std::shared_ptr>,
                "takt: this type cannot be saved; give it TAKT_FIELDS(its, members), or write "
                "TAKT_DESCRIBE(Type, its, members) or serialize(takt::Archive&, Type&)");
}

template <class P, class T>
void walk_compound(const P& pass, T& value) {
  if constexpr (UsesFields<T>) {
    walk_fields(pass, value);
  } else if constexpr (requires { value.serialize(pass.archive); }) {
    pass.sequence([&] { value.serialize(pass.archive); });
  } else if constexpr (Serializes<T>) {
    pass.sequence([&] { serialize(pass.archive, value); });
  } else if constexpr (std::is_same_v<T, std::string>) {
    pass.text(value);
  } else if constexpr (is_a<T, std::optional> || is_a<T, std::unique_ptr>) {
    walk_optional(pass, value);
  } else if constexpr (is_a<T, std::variant>) {
    walk_variant(pass, value);
  } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
    walk_tuple(pass, value);
  } else if constexpr (is_a<T, std::chrono::duration>) {
    walk_duration(pass, value);
  } else if constexpr (RandomEngine<T>) {
    walk_engine(pass, value);
  } else if constexpr (Bitset<T>) {
    walk_bitset(pass, value);
  } else if constexpr (Keyed<T>) {
    walk_keyed(pass, value);
  } else if constexpr (Adaptor<T>) {
    walk_adaptor(pass, value);
  } else if constexpr (Iterable<T>) {
    walk_range(pass, value);
  } else if constexpr (std::is_empty_v<T>) {
    std::uint8_t zero = 0;  // every item of a list takes a byte
    walk(pass, zero);
  } else {
    cannot_be_state<T>();
  }
}

template <class P, class T>
TAKT_HOT void walk(const P& pass, T& value) {
  if constexpr (std::is_const_v<T>) {
    cannot_be_state<T>();
  } else if constexpr (P::template is_flat<T>) {
    pass.flat(value);
  } else if constexpr (std::is_enum_v<T>) {
    auto number = static_cast<std::underlying_type_t<T>>(value);
    pass.number(number);
    if constexpr (P::loads) value = static_cast<T>(number);
  } else if constexpr (Number<T>) {
    pass.number(value);
  } else if constexpr (P::kind == Pass::Read && !HoldsInPlace<T>) {
    walk_compound(ReadPass{{pass.archive}}, value);
  } else {
    walk_compound(pass, value);
  }
}

template <class P, class... Values>
TAKT_HOT void walk_each(const P& pass, Values&... values) {
  if constexpr (sizeof...(Values) > 1 && (P::template is_flat<Values> && ...)) {
    pass.flat(values...);
  } else {
    (walk(pass, values), ...);
  }
}

/// Calls `visit(pass)` with the pass of a file. It is apart so that `with_pass` stays small.
template <class Visit>
TAKT_COLD void with_file_pass(Archive& archive, Visit visit) {
  archive.is_loading() ? visit(ReadPass{{archive}}) : visit(WritePass{{archive}});
}

template <class Visit>
TAKT_HOT void with_pass(Archive& archive, Visit visit) {
  if (archive.medium.pass == Pass::Copy) return visit(MemoryPass<Pass::Copy>{archive});
  if (archive.medium.pass == Pass::Restore) return visit(MemoryPass<Pass::Restore>{archive});
  if (archive.medium.pass == Pass::Hash) return visit(MemoryPass<Pass::Hash>{archive});
  with_file_pass(archive, visit);
}

}  // namespace detail

/// @cond
template <class... Values>
TAKT_HOT void Archive::operator()(Values&... values) {
  detail::with_pass(*this,
                    [&](const auto& pass) TAKT_HOT_LAMBDA { detail::walk_each(pass, values...); });
}

template <class... Values>
void Archive::named(const char* names, Values&... values) {
  detail::with_pass(*this, [&](const auto& pass) {
    detail::walk_record(pass, detail::ValueTag::Named, {names}, std::tie(values...));
  });
}
/// @endcond

}  // namespace takt
