#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "takt/detail/forward.hpp"
#include "takt/detail/ticks.hpp"
#include "takt/time/duration.hpp"

namespace takt {

/// The most hit-stops and slow motions that are live at once.
inline constexpr std::size_t max_effects = 10'000;
inline constexpr std::size_t max_local_clocks = 4'000'000;
/// How deep local clocks nest.
inline constexpr int max_clock_depth = 64;

/// One of these, or what a `LocalClock` converts to.
enum class Clock : std::uint64_t {
  Game,  ///< Follows scale, slow motion and hit-stop.
  Step,  ///< One fixed delta a step, whatever the scale.
  Real,  ///< Moves once a frame, also while paused. Local to this run.
};

/// By `Clock`, as Lua and binding files have them.
inline constexpr std::array<std::string_view, 3> clock_names{"game", "step", "real"};

/// What a `Timer`, `Cooldown`, `Interval`, `Stamp` or `DeltaClock` follows: the wall clock by
/// default, or a clock from `ctx.time.clock()`. That one is valid for as long as the context
/// lives, wherever it is moved.
class ClockRef {
 public:
  constexpr ClockRef() = default;
  /// @cond
  constexpr ClockRef(const detail::Clocks& clocks, Clock which, bool runs_within_frame = false)
      : clocks_(&clocks), which_(which), runs_within_frame_(runs_within_frame) {}
  /// Nothing for the wall clock.
  [[nodiscard]] std::optional<Clock> which() const {
    return clocks_ ? std::optional(which_) : std::nullopt;
  }

  [[nodiscard]] detail::Ticks now() const;
  /// How far the clock moved when it last did; nothing for the wall clock.
  [[nodiscard]] std::optional<detail::Ticks> last_advance() const;
  /// Nothing, and a log line that names `call`, for a bad value.
  [[nodiscard]] std::optional<detail::Ticks> length(const char* call, Duration duration) const;
  /// The same, but at least `min_period`.
  [[nodiscard]] std::optional<detail::Ticks> period(const char* call, Duration duration) const;
  /// @endcond

  void serialize(Archive& archive);
  friend bool operator==(const ClockRef&, const ClockRef&) = default;

 private:
  const detail::Clocks* clocks_ = nullptr;
  Clock which_ = Clock::Game;
  bool runs_within_frame_ = false;
};

}  // namespace takt
