#include "frontend/frontend.hpp"

#include <algorithm>

#include "support/scope_exit.hpp"

namespace takt::detail {

Frontend::Frontend(const Catalog& catalog, const GameClock& clock, const Log& log,
                   std::function<double()> wall_clock)
    : real(std::move(wall_clock)),
      events(real, log),
      input(catalog, clock),
      driver(clock, real),
      clock_(clock) {}

void Frontend::take_frame(FrameInput::Kind kind, double seconds) {
  frame.kind = kind;
  frame.seconds = seconds;
  events.take(frame.events, kind == FrameInput::Kind::Tick ? clock_.fixed_delta() : seconds);
  if (is_private()) std::for_each(frame.events.begin(), frame.events.end(), keep_secret);
}

void Frontend::begin_frame() {
  const bool by_hand = frame.kind == FrameInput::Kind::Tick;
  real.state.advance(by_hand ? clock_.steps_clock.fixed.step : real.state.length(frame.seconds));
  events.blank_.time = real.state.now.seconds();
  if (!by_hand) real.runs_within_frame = frame.kind == FrameInput::Kind::Wall;
  driver.begin_frame(by_hand);
  input.open(real.state);
  ++frame_serial;
}

void Frontend::end_frame() {
  input.close();
  driver.end_frame();
  if (!rumble.is_idle()) drive_motors();
}

Frontend::~Frontend() {
  rumble.stop_all();
  drive_motors();
}

void Frontend::drive_motors() {
  const auto has_lost_focus = [](const Event& event) { return event.type == EventType::FocusLost; };
  if (!events.has_focus_ || std::ranges::any_of(frame.events, has_lost_focus)) rumble.stop_all();
  const std::shared_ptr<PadDriver> pads = events.pad_driver_.lock();
  rumble.drive(
      real.state.now.seconds(), [this](std::size_t person) { return input.pad_in_hand(person); },
      pads.get());
}

void Frontend::hear_events() {
  const std::size_t count = first_private = frame.events.size();
  if (listeners_.empty() && unheard_.empty()) {
    for (Event& event : frame.events) input.admit(event);
    return;
  }
  // A listener's queries describe the frame up to its event, so that list grows as they are heard.
  unheard_.insert(unheard_.begin(), frame.events.rbegin(), frame.events.rend());
  frame.events.clear();
  is_hearing_ = true;
  const ScopeExit end([this] { is_hearing_ = false; });
  for (; !unheard_.empty(); ++frame_serial) {
    if (is_private()) {
      keep_secret(unheard_.back());
      first_private = std::min(first_private, count - std::min(count, unheard_.size()));
    }
    Event event = unheard_.back();
    unheard_.pop_back();
    Verdict verdict = Verdict::Take;
    const ScopeExit admit_rest([&] {
      event.quiet = event.quiet || verdict == Verdict::Quiet;
      const bool stays = verdict == Verdict::Pass ||
                         (event.quiet && (event.type == EventType::Down || is_axis(event)));
      if (stays || input.keys.reduce_to_release(event))
        input.admit(frame.events.emplace_back(event));
    });
    verdict = offer(event);
  }
}

Subscription Frontend::listen(Listener listener) {
  Subscription subscription;
  subscription.listener_ = std::make_shared<Listener>(std::move(listener));
  // An ended one at the top can go even while an event is being offered to those below.
  while (!listeners_.empty() && listeners_.back().expired()) listeners_.pop_back();
  listeners_.push_back(subscription.listener_);
  return subscription;
}

Verdict Frontend::offer(const Event& event) {
  std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
  for (std::size_t i = listeners_.size(); i-- > 0;) {
    const auto listener = i < listeners_.size() ? listeners_[i].lock() : nullptr;
    const Verdict verdict = listener ? (*listener)(event) : Verdict::Pass;
    if (verdict != Verdict::Pass) return verdict;
  }
  return Verdict::Pass;
}

void Frontend::mark_events() {
  events.blank_.paused = driver.is_paused();
  events.blank_.blocked = is_blocked();
  events.blank_.in_menu = input.menus().blocks() > 0;
}

void Frontend::return_to_devices() {
  const DeviceState shown(input.keys);
  DeviceState devices = shown;
  for (const Button button : input.keys.buttons.used()) {
    if (!events.is_down(button)) devices.set_down(button, false);
  }
  devices.connected_pads = 0;
  devices.fingers = {};
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    devices.axes[unit] = events.controllers_[unit].axes;
    if (events.controllers_[unit].link == EventQueue::Link::Connected)
      devices.connected_pads |= 1U << unit;
  }
  std::vector<Event> changes;
  shown.append_changes_to(devices, changes);
  events.events_.insert(events.events_.begin(), changes.begin(), changes.end());
}

}  // namespace takt::detail
