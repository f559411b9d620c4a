#pragma once

// Naming a type's fields, so that it can be part of the state. docs/state.md is the guide.

#include "takt/detail/field_access.hpp"

namespace takt {

/// For the list of a derived class: `TAKT_FIELDS(takt::base<Unit>(*this), rage)`.
template <class Base>
constexpr Base& base(std::type_identity_t<Base>& derived) {
  return derived;
}

}  // namespace takt

/// Inside a class: the members that are state, for snapshots, the hash and saved games. They may be
/// private. A saved game finds them by name, without any underscore at the end.
///
///     struct Enemy {
///       takt::Vec2 place;
///       int health = 3;
///       TAKT_FIELDS(place, health)
///     };
#define TAKT_FIELDS(...)                                                                    \
  friend struct ::takt::detail::FieldAccess;                                                \
  [[maybe_unused]] static constexpr const char* takt_field_names() { return #__VA_ARGS__; } \
  [[maybe_unused]] auto takt_fields() { return std::tie(__VA_ARGS__); }

/// Beside `TAKT_FIELDS`: the names that fields have in older saved games, each before its present
/// name, as in `TAKT_RENAMED(hp->health, coins->gold)`.
#define TAKT_RENAMED(...) \
  [[maybe_unused]] static constexpr const char* takt_renames() { return #__VA_ARGS__; }

/// In the global namespace: the same as `TAKT_FIELDS` for another library's type, with up to 40
/// public members, as in `TAKT_DESCRIBE(glm::vec3, x, y, z)`. A type with a comma needs an alias.
#define TAKT_DESCRIBE(Type, ...)                                               \
  template <>                                                                  \
  struct takt::detail::Described<Type> {                                       \
    static constexpr const char* names = #__VA_ARGS__;                         \
    static auto fields([[maybe_unused]] ::std::type_identity_t<Type>& value) { \
      return std::tie(TAKT_DETAIL_MEMBERS(__VA_ARGS__));                       \
    }                                                                          \
  };

/// Inside `serialize`: the same as `archive(values...)`, but a saved game finds them by name. One
/// that it lacks keeps the value that it has.
#define TAKT_NAMED(archive, ...) (archive).named(#__VA_ARGS__, __VA_ARGS__)
