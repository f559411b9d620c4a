#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "takt/detail/forward.hpp"

namespace takt {

/// The most timers on the game, step and local clocks together, and again on the real clock.
inline constexpr std::size_t max_timers = 16'000'000;

/// Names one timer. Once that has ended the id is stale, and using it does nothing.
struct TimerId {
  std::uint64_t value = 0;  ///< Under 2^53, so a double holds it. 0 is no timer.

  /// False for the default id and for that of a refused call.
  explicit operator bool() const { return value != 0; }
  void serialize(auto& archive) { archive(value); }
  friend bool operator==(TimerId, TimerId) = default;
};

struct Firing {
  TimerId id;
  std::uint64_t payload = 0;
  /// Seconds on the timer's clock from its deadline to the end of the step (or frame).
  double late = 0;
};

/// Takes nothing, or a `const Firing&`. It may be move-only.
template <class F>
concept TimerCallback = std::invocable<F&> || std::invocable<F&, const Firing&>;

/// Cancels the timers and tasks that are tied to it when it ends. Make it a member of whatever
/// their callbacks capture. It may outlive the context.
class Owner {
 public:
  Owner() = default;
  Owner(Owner&& other) noexcept = default;
  Owner& operator=(Owner&& other) noexcept;
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() { release(); }

  /// Cancels them now. It can be used again.
  void release();

 private:
  friend class detail::Timers;

  std::weak_ptr<detail::Timers> timers_;
  std::uint64_t id_ = 0;
};

}  // namespace takt
