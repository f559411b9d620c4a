#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "takt/state/fields.hpp"

namespace takt {

/// The most timers on the game, step and local clocks together, and again on the real clock.
inline constexpr std::size_t max_timers = 16'000'000;

/// Names one timer. Once that has ended the id is stale, and using it does nothing.
struct TimerId {
  std::uint64_t value = 0;  ///< Under 2^53, so a double holds it. 0 is no timer.

  /// False for the default id and for that of a refused call.
  explicit operator bool() const { return value != 0; }
  friend bool operator==(TimerId, TimerId) = default;
  TAKT_FIELDS(value)
};

struct Firing {
  TimerId id;
  std::uint64_t payload = 0;
  /// Seconds on the timer's clock from its deadline to the end of the step (or frame).
  double late = 0;
  TAKT_FIELDS(id, payload, late)
};

/// Takes nothing, or a `const Firing&`. It may be move-only.
template <class F>
concept TimerCallback = std::invocable<F&> || std::invocable<F&, const Firing&>;

/// Ends the timers, tasks and parts that are tied to it when it ends. Make it a member of whatever
/// their callbacks capture. It may outlive the context.
///
/// It can be a field of a part, and a restore or a load then brings back its timers. An object that
/// a restore makes anew may have another address, so its callbacks capture an id and not `this`.
class Owner {
 public:
  Owner() = default;
  Owner(Owner&& other) noexcept = default;
  Owner& operator=(Owner&& other) noexcept;
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner();

  /// Ends them now. It can be used again.
  void release();

  void serialize(Archive& archive);

 private:
  friend class detail::Timers;
  friend class State;

  /// Gives up its id.
  void let_go();

  std::weak_ptr<detail::Timers> timers_;
  std::shared_ptr<void> life_;  // which its parts watch
  std::uint64_t id_ = 0;
  bool is_in_use_ = false;  // since it was last released
};

}  // namespace takt
