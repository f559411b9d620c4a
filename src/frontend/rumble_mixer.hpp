#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "takt/actions/actions.hpp"
#include "takt/input/pad_driver.hpp"

namespace takt::detail {

/// Adds up the rumbles that are running, for each pad. Times are seconds on the real clock.
class RumbleMixer {
 public:
  /// Past this, the oldest ends.
  static constexpr std::size_t max_effects = 256;

  /// `id` is for `stop`, and may be 0.
  void start(std::size_t person, const Rumble& rumble, double now, std::uint64_t id);
  void stop(std::uint64_t id);
  void stop_for(std::size_t person);
  void stop_all() { effects_.clear(); }

  [[nodiscard]] bool is_idle() const { return effects_.empty() && !is_running_; }
  /// Tells `driver`, if there is one, of each pad whose motors have changed or must go on.
  void drive(double now, const std::function<std::optional<int>(std::size_t)>& pad_of,
             PadDriver* driver);

 private:
  struct Effect {
    std::size_t person;
    Rumble rumble;
    double start;
    std::uint64_t id;
  };
  struct Told {
    Motors motors;
    double at = 0;
  };

  std::vector<Effect> effects_;
  std::array<Told, max_pads> told_{};
  bool is_running_ = false;  // some pad's motors
};

}  // namespace takt::detail
