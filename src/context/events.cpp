// The part of `Engine` that brings the devices' events to the frame view, and on to the steps.

#include <algorithm>
#include <bitset>
#include <limits>

#include "context/engine.hpp"
#include "input/physical.hpp"
#include "time/scope_exit.hpp"

namespace takt::detail {

void Engine::take_events() {
  feed_.begin_frame();
  frame_view.open(real.state);
  actions.open(false);
  actions.settle(false);

  ++shown_frame_.serial;
  if (!input.listeners_.empty() || !unheard_.empty()) return offer_events();
  if (!frame_.events.empty()) admit(frame_.events);
  observers.tell(&Observer::after_events, frame_.events.size());
}

TAKT_FLAT void Engine::admit(std::span<Event> batch) {
  for (Event& event : batch) {
    if (privacy_.withholds(event)) {
      frame_view.apply(event);
      actions.apply_unheard(event);
      continue;
    }
    if (!network) feed_.add(event);
    apply_to_view(false, event);
  }
}

// If a listener throws, the rest are left for the next frame.
TAKT_COLD void Engine::offer_events() {
  const std::size_t count = frame_.events.size();
  std::size_t first_private = count;
  const ScopeExit tell([&] { observers.tell(&Observer::after_events, first_private); });
  unheard_.insert(unheard_.begin(), frame_.events.rbegin(), frame_.events.rend());
  frame_.events.clear();
  for (; !unheard_.empty(); ++shown_frame_.serial) {
    if (input.is_private()) {
      keep_secret(unheard_.back());
      first_private = std::min(first_private, count - std::min(count, unheard_.size()));
    }
    Event event = unheard_.back();
    unheard_.pop_back();
    Verdict verdict = Verdict::Take;
    const ScopeExit admit_rest([&] {
      if (frame_is_behind_) update_frame_view();  // the listener has restored or loaded
      event.quiet = event.quiet || verdict == Verdict::Quiet;
      const bool stays =
          verdict == Verdict::Pass ||
          (event.quiet && (event.type == EventType::Down || event.type == EventType::PadAxis));
      if (stays || frame_view.reduce_to_release(event))
        admit({&frame_.events.emplace_back(event), 1});
    });
    verdict = input.offer(event);
  }
}

// The queue has followed the devices, and the frame view has not.
void Engine::return_to_devices() {
  if (actions.setup.is_networked && !network) submit({.kind = Control::Kind::LeaveNetwork});
  std::vector<Event> ends;
  for (const Button button : frame_view.buttons.used()) {
    if (!is_physical(button) || !frame_view.buttons.has(button, Held) || events.is_down(button))
      continue;
    ends.push_back(button_event(EventType::Up, button, frame_view.buttons.track(button)->label));
    ends.back().cancelled = true;
    if (button.device() == Device::Mouse) ends.back().value = frame_view.mouse_position;
  }
  InputView at_rest;
  at_rest.mouse_position = frame_view.mouse_position;
  for (std::size_t pad = 0; pad < max_pads; ++pad) {
    if (events.pads_[pad].link != EventQueue::Link::Connected) continue;
    at_rest.connected_pads |= 1U << pad;
    at_rest.axes[pad] = events.pads_[pad].axes;
  }
  frame_view.append_moves_to(at_rest, ends);
  events.events_.insert(events.events_.begin(), ends.begin(), ends.end());
}

TAKT_COLD void Engine::take_events_after_jump() {
  devices_differ_ = false;

  // The frame view knows where the devices are after the events that wait. Before them, a button is
  // the opposite of what its first event makes it.
  std::vector<Event>& all = step_input.events;
  feed_.take(std::numeric_limits<double>::infinity(), all);
  std::bitset<Button::count> is_down;
  for (unsigned index = 0; index < Button::count; ++index)
    is_down[index] = frame_view.buttons.has(Button::from_index(index), Held);
  for (std::size_t i = all.size(); i-- > events_applied_;) {
    if (all[i].type <= EventType::Up) is_down[all[i].button.index()] = all[i].type == EventType::Up;
  }

  const std::size_t waiting_end = all.size();
  for (unsigned index = 0; index < Button::count; ++index) {
    const Button button = Button::from_index(index);
    if (!is_physical(button) || is_down[index] == step_view.buttons.has(button, Held)) continue;
    const ButtonTable::Track* track =
        (is_down[index] ? frame_view : step_view).buttons.track(button);
    Event& event = all.emplace_back(button_event(is_down[index] ? EventType::Down : EventType::Up,
                                                 button, track ? track->label : Key::Unknown));
    event.quiet = is_down[index];
    event.cancelled = !is_down[index];
    if (button.device() == Device::Mouse) event.value = frame_view.mouse_position;
  }
  std::rotate(all.begin() + static_cast<std::ptrdiff_t>(events_applied_),
              all.begin() + static_cast<std::ptrdiff_t>(waiting_end), all.end());
  step_view.append_moves_to(frame_view, all);
}

}  // namespace takt::detail
