#include "takt/input/input.hpp"

#include <cmath>

#include "input/input_view.hpp"
#include "takt/input/step_input.hpp"
#include "time/log.hpp"

namespace takt {
namespace {

using detail::ButtonTable;
using detail::Ticks;

// How many of `delay`, `delay + every`, `delay + 2 * every`... lie within `held`.
double repeats_within(Ticks held, Ticks delay, Ticks every) {
  constexpr Ticks slack{1};
  return held + slack < delay ? 0
                              : std::floor((held + slack - delay).seconds() / every.seconds()) + 1;
}

}  // namespace

int InputReader::press_count(Button button) const {
  return pressed(button) ? shown_->view.buttons.track(button)->presses[is_raw() ? 1 : 0] : 0;
}

std::optional<double> InputReader::held_for(Button button) const {
  if (!held(button)) return std::nullopt;
  return (shown_->view.now - shown_->view.buttons.track(button)->down_at).seconds();
}

std::optional<double> InputReader::since_pressed(Button button) const {
  const ButtonTable::Track* track = shown_->view.buttons.track(button);
  const Ticks pressed_at = track ? track->pressed_at[is_raw() ? 1 : 0] : ButtonTable::never;
  if (!answers() || pressed_at == ButtonTable::never) return std::nullopt;
  return (shown_->view.now - pressed_at).seconds();
}

bool InputReader::repeating(Button button, Duration delay, Duration every) const {
  if (!log_.accepts("repeating", delay.seconds) || !log_.accepts("repeating", every.seconds)) {
    return false;
  }
  if (pressed(button)) return true;
  if (!has(button, detail::Announced)) return false;
  const Ticks pressed_at = shown_->view.buttons.track(button)->pressed_at[is_raw() ? 1 : 0];
  const Ticks first = to_ticks(delay.seconds, shown_->view.grid, shown_->view.grid);
  const Ticks period =
      to_ticks(std::max(every.seconds, min_period), shown_->view.grid, shown_->view.grid);
  return repeats_within(shown_->view.now - pressed_at, first, period) >
         repeats_within(shown_->view.previous - pressed_at, first, period);
}

Vec2 InputReader::movement() const {
  const auto either = [&](Key arrow, Key letter) {
    return held(arrow) || held(position(letter)) ? 1.0F : 0.0F;
  };
  const Vec2 direction{either(Key::Right, Key::D) - either(Key::Left, Key::A),
                       either(Key::Up, Key::W) - either(Key::Down, Key::S)};
  return direction.x != 0 && direction.y != 0 ? direction * 0.70710678F : direction;
}

Vec3 InputReader::movement_3d() const {
  const Vec2 flat = movement();
  const bool up = held(Key::PageUp) || held(position(Key::E));
  const bool down = held(Key::PageDown) || held(position(Key::Q));
  return {flat.x, flat.y, static_cast<float>(int{up} - int{down})};
}

Vec2 InputReader::mouse_position() const { return shown_->view.mouse_position; }

Vec2 InputReader::mouse_motion() const {
  return answers() ? shown_->view.motion[is_raw() ? 1 : 0].mouse : Vec2{};
}

Vec2 InputReader::wheel() const {
  return answers() ? shown_->view.motion[is_raw() ? 1 : 0].wheel : Vec2{};
}

bool InputReader::pad_connected(int pad) const {
  return pad >= 0 && pad < max_pads && (shown_->view.connected_pads >> pad & 1U) != 0;
}

float InputReader::pad_axis(int pad, PadAxis axis) const {
  const auto index = static_cast<std::size_t>(axis);
  if (!answers() || !pad_connected(pad) || index >= pad_axis_count) return 0;
  return shown_->view.axes[static_cast<std::size_t>(pad)][index];
}

Device InputReader::last_device() const { return shown_->view.last_device; }

const InputReader::Heard& InputReader::heard() const {
  static const Heard nothing;
  if (!answers()) return nothing;
  Heard& heard = heard_[shown_->is_step ? 1 : 0];
  if (std::exchange(heard.serial, shown_->serial) == shown_->serial) return heard;
  heard.events.clear();
  heard.keys.clear();
  heard.text.clear();
  for (const Event& event : shown_->events) {
    if (event.quiet || (event.blocked && !is_raw())) continue;
    heard.events.push_back(event);
    if (event.type == EventType::Text) heard.text += event.text();
    if (event.type == EventType::Down && event.key != Key::Unknown) heard.keys.push_back(event.key);
  }
  return heard;
}

void Input::block() { controls_.submit({.kind = Control::Kind::Block}); }

void Input::unblock() { controls_.submit({.kind = Control::Kind::Unblock}); }

Subscription Input::listen(Listener listener) {
  Subscription subscription;
  subscription.listener_ = std::make_shared<Listener>(std::move(listener));
  // An ended one at the top can go even while an event is being offered to those below.
  while (!listeners_.empty() && listeners_.back().expired()) listeners_.pop_back();
  listeners_.push_back(subscription.listener_);
  return subscription;
}

Verdict Input::offer(const Event& event) {
  std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
  for (std::size_t i = listeners_.size(); i-- > 0;) {
    const auto listener = i < listeners_.size() ? listeners_[i].lock() : nullptr;
    const Verdict verdict = listener ? (*listener)(event) : Verdict::Pass;
    if (verdict != Verdict::Pass) return verdict;
  }
  return Verdict::Pass;
}

}  // namespace takt
