#include "frontend/event_relay.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {

TAKT_COLD void EventRelay::catch_up(const InputView& devices, Hidden hidden,
                                    const Privacy& privacy) {
  DeviceState target(devices);
  for (const Button button : devices.buttons.used()) {
    if (privacy.withholds(button) || (hides(hidden, button.device()) && !told_.is_down(button)))
      target.set_down(button, false);
  }
  for (std::size_t id = 0; id < max_fingers && hides(hidden, Device::Touch); ++id) {
    if (!told_.fingers[id]) target.fingers[id].reset();
  }
  changes_.clear();
  told_.append_changes_to(target, changes_);
  for (Event& event : changes_) {
    event.paused = was_paused_;
    steps_.add(event);
  }
  told_ = target;
  is_behind = was_paused_ = false;
}

void EventRelay::start_from(const InputView& simulated) {
  told_ = DeviceState(simulated);
  for (const Event& event : steps_.waiting().events) told_.follow(event);
  is_behind = true;
}

}  // namespace takt::detail
