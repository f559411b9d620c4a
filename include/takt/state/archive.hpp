#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "takt/detail/medium.hpp"
#include "takt/input/vec.hpp"
#include "takt/state/fields.hpp"
#include "takt/time/clock.hpp"

namespace takt {

/// How deep the values of a saved game nest. Each struct, container and variant is a level.
inline constexpr int max_nesting = detail::Medium::max_depth;

/// Takes the values of a type that needs logic of its own. One function saves, loads and hashes:
///
///     void serialize(takt::Archive& archive) { archive(place, health, enemies); }
///
/// It may also be a `serialize(Archive&, T&)` in the type's namespace. Other types only need
/// `TAKT_FIELDS`. docs/state.md lists those that need neither.
class Archive {
 public:
  /// Appends bare portable bytes to `output`, as for a message. It is complete once the archive has
  /// ended. It takes no helpers or owners, which only a context's own archives can.
  static Archive writing(Bytes& output) { return {output, nullptr}; }
  static Archive reading(std::span<const std::uint8_t> input) {
    return {detail::Pass::Read, input, nullptr};
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() {
    if (medium.trims_output) medium.output->resize(medium.written());
  }

  /// Saves or loads each value. A saved game finds them by their order.
  template <class... Values>
  TAKT_HOT void operator()(Values&... values);

  /// In a load, and in a restore.
  [[nodiscard]] bool is_loading() const {
    return medium.pass == detail::Pass::Restore || medium.pass == detail::Pass::Read;
  }
  /// From a snapshot, whose values need no checks.
  [[nodiscard]] bool is_restoring() const { return medium.pass == detail::Pass::Restore; }
  /// The same as `ctx.state.loaded_version()`.
  [[nodiscard]] int version() const { return medium.scene ? medium.scene->version : 0; }
  /// Refuses what is being saved or loaded, unless `condition` holds. The first cause is kept, and
  /// from then on every number that is read is 0.
  bool require(bool condition, std::string_view cause) {
    if (!condition && !(medium.scene && medium.scene->is_lenient)) medium.refuse(cause);
    return condition && !medium.error;
  }
  [[nodiscard]] const std::optional<std::string>& error() const { return medium.error; }

  /// @cond
  /// Appends bare bytes.
  Archive(Bytes& output, detail::Scene* scene) : medium(detail::Pass::Write) {
    medium.output = &output;
    medium.trims_output = true;
    medium.scene = scene;
  }
  /// Writes over `output` from `start`, and leaves what it does not need as room for the next time.
  Archive(detail::Pass pass, Bytes& output, std::size_t start, detail::Scene* scene);
  Archive(detail::Pass pass, std::span<const std::uint8_t> input, detail::Scene* scene)
      : medium(pass) {
    medium.next = const_cast<std::uint8_t*>(input.data());
    medium.end = medium.next + input.size();
    medium.scene = scene;
  }
  Archive(detail::Hasher& hasher, detail::Scene* scene) : medium(detail::Pass::Hash) {
    medium.hasher = &hasher;
    medium.next = hasher.begin();
    medium.end = hasher.end();
    medium.scene = scene;
  }

  template <class... Values>
  void named(const char* names, Values&... values);
  [[nodiscard]] bool is_hashing() const { return medium.pass == detail::Pass::Hash; }
  /// Writes text that cannot be read into.
  void text(std::string_view value);
  /// Gives the number of items that follow, each of at least a byte.
  std::size_t count(std::size_t written);
  [[nodiscard]] std::span<const std::uint8_t> unread() const { return {medium.next, medium.end}; }

  detail::Medium medium;
  /// @endcond
};

}  // namespace takt

#include "takt/detail/walk.hpp"
