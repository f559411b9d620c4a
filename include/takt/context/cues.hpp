#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "takt/detail/forward.hpp"

namespace takt {

inline constexpr std::size_t max_cues_a_step = 10'000;
inline constexpr std::size_t max_cue_names = 4096;

/// What a cue can carry: a position, a volume, a small struct of those.
template <class T>
concept CueValue = std::is_trivially_copyable_v<T> && sizeof(T) <= 32;

/// A sound, a spark or a rumble that a step has asked for.
struct Cue {
  /// `T` is the type that was emitted.
  template <CueValue T>
  [[nodiscard]] T value() const {
    std::array<std::byte, sizeof(T)> own{};
    std::memcpy(own.data(), bytes.data(), sizeof(T));
    return std::bit_cast<T>(own);
  }

  std::string_view name;  ///< Valid as long as the context.
  std::uint64_t key = 0;
  std::uint64_t step = 0;  ///< As `ctx.time.steps()` counts. A rollback may move it.
  std::uint64_t id = 0;    ///< The same in each list that it is in, and no other cue's.
  std::array<std::byte, 32> bytes{};
};

/// `ctx.cues`: a step may run more than once, and a frame may have several steps or none. So a step
/// emits a cue, and the frame plays it.
///
/// Every cue starts once, and is then confirmed or retracted once. With no prediction it starts and
/// is confirmed in one frame. Cues are no state.
class Cues {
 public:
  /// A step that is run again and emits a cue's name and key within so many steps of it has moved
  /// that cue, and starts no second one.
  static constexpr std::uint64_t reach = 4;

  Cues(const Cues&) = delete;
  Cues& operator=(const Cues&) = delete;

  /// In a step. `key` tells it from others of its name, as an entity's id does.
  void emit(std::string_view name, std::uint64_t key = 0) { add({name, key}); }
  template <CueValue T>
  void emit(std::string_view name, std::uint64_t key, const T& value) {
    Cue cue{name, key};
    std::memcpy(cue.bytes.data(), &value, sizeof(T));
    add(cue);
  }

  /// @name In the frame
  /// What has happened since the frame before, in order. Valid until the next step or frame.
  /// @{
  [[nodiscard]] std::span<const Cue> started() const;
  /// They can no longer be taken back.
  [[nodiscard]] std::span<const Cue> confirmed() const;
  /// They came from a prediction that was wrong.
  [[nodiscard]] std::span<const Cue> retracted() const;
  /// @}

 private:
  friend class detail::Core;

  explicit Cues(detail::Core& core) : core_(core) {}
  ~Cues() = default;

  void add(const Cue& cue);

  detail::Core& core_;
};

}  // namespace takt
