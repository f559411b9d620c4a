#include "takt/input/input.hpp"

#include <cmath>

#include "context/core.hpp"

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
  return pressed(button) ? shown_.view->buttons.track(button)->presses[is_raw() ? 1 : 0] : 0;
}

std::optional<double> InputReader::held_for(Button button) const {
  if (!held(button)) return std::nullopt;
  return (shown_.view->now - shown_.view->buttons.track(button)->down_at).seconds();
}

std::optional<double> InputReader::since_pressed(Button button) const {
  const ButtonTable::Track* track = shown_.view->buttons.track(button);
  const Ticks pressed_at = track ? track->pressed_at[is_raw() ? 1 : 0] : ButtonTable::never;
  if (!answers() || pressed_at == ButtonTable::never) return std::nullopt;
  return (shown_.view->now - pressed_at).seconds();
}

bool InputReader::repeating(Button button, Duration delay, Duration every) const {
  if (!log_.accepts("repeating", delay.seconds) || !log_.accepts("repeating", every.seconds)) {
    return false;
  }
  if (pressed(button)) return true;
  if (!has(button, detail::Announced)) return false;
  const Ticks pressed_at = shown_.view->buttons.track(button)->pressed_at[is_raw() ? 1 : 0];
  const Ticks first = to_ticks(delay.seconds, shown_.view->grid, shown_.view->grid);
  const Ticks period =
      to_ticks(std::max(every.seconds, min_period), shown_.view->grid, shown_.view->grid);
  return repeats_within(shown_.view->now - pressed_at, first, period) >
         repeats_within(shown_.view->previous - pressed_at, first, period);
}

Vec2 InputReader::movement() const {
  const auto either = [&](Key arrow, Key letter) {
    return pushes(arrow) || pushes(position(letter)) ? 1.0F : 0.0F;
  };
  const Vec2 direction{either(Key::Right, Key::D) - either(Key::Left, Key::A),
                       either(Key::Up, Key::W) - either(Key::Down, Key::S)};
  return direction.x != 0 && direction.y != 0 ? direction * 0.70710678F : direction;
}

Vec3 InputReader::movement_3d() const {
  const Vec2 flat = movement();
  const bool up = pushes(Key::PageUp) || pushes(position(Key::E));
  const bool down = pushes(Key::PageDown) || pushes(position(Key::Q));
  return {flat.x, flat.y, static_cast<float>(int{up} - int{down})};
}

Vec2 InputReader::mouse_position() const { return shown_.view->mouse_position; }

Vec2 InputReader::mouse_motion() const {
  return answers() ? shown_.view->motion[is_raw() ? 1 : 0].mouse : Vec2{};
}

Vec2 InputReader::wheel() const {
  return answers() ? shown_.view->motion[is_raw() ? 1 : 0].wheel : Vec2{};
}

bool InputReader::pad_connected(int pad) const {
  return pad >= 0 && pad < max_pads && (shown_.view->connected_pads >> pad & 1U) != 0;
}

float InputReader::pad_axis(int pad, PadAxis axis) const {
  const auto index = static_cast<std::size_t>(axis);
  if (!answers() || !pad_connected(pad) || index >= pad_axis_count) return 0;
  return shown_.view->axes[static_cast<std::size_t>(pad)][index];
}

Vec2 InputReader::gyro_motion(int pad) const {
  for (const detail::InputView::Turn& turn : shown_.view->turns) {
    if (turn.pad == pad && answers()) return turn.degrees[is_raw() ? 1 : 0];
  }
  return {};
}

bool InputReader::joystick_connected(int joystick) const {
  return joystick >= 0 && joystick < max_joysticks &&
         (shown_.view->connected_pads >> (max_pads + joystick) & 1U) != 0;
}

float InputReader::joystick_axis(int joystick, int axis) const {
  if (!answers() || !joystick_connected(joystick) || axis < 0 || axis >= max_joystick_axes)
    return 0;
  const float value =
      shown_.view->axes[detail::unit_of_joystick(joystick)][static_cast<std::size_t>(axis)];
  return value == detail::known_centre ? 0 : value;
}

std::span<const Finger> InputReader::fingers() const {
  return answers() ? std::span<const Finger>(shown_.view->fingers) : std::span<const Finger>();
}

Vec2 InputReader::touch_position() const { return shown_.view->touch_position; }

float InputReader::pinch() const {
  return answers() ? shown_.view->motion[is_raw() ? 1 : 0].pinch.x : 0;
}

Device InputReader::last_device() const { return shown_.view->last_device; }

const InputReader::Heard& InputReader::heard() const {
  static const Heard nothing;
  if (!answers()) return nothing;
  Heard& heard = heard_[shown_.is_step ? 1 : 0];
  if (std::exchange(heard.serial, *shown_.serial) == *shown_.serial) return heard;
  heard.events.clear();
  heard.keys.clear();
  heard.text.clear();
  for (const Event& event : *shown_.events) {
    if (event.quiet || (event.blocked && !is_raw())) continue;
    heard.events.push_back(event);
    if (event.type == EventType::Text) heard.text += event.text();
    if (event.type == EventType::Down && event.key != Key::Unknown) heard.keys.push_back(event.key);
  }
  return heard;
}

void Input::block() {
  if (core_.in_step) {
    core_.call(command::SetBlocked{true});
  } else {
    core_.set_menu_blocks(core_.frontend.input.menus().blocks() + 1);
  }
}

// Each side lifts a block of its own first. A menu may open in a frame and close in a step, or the
// other way round, so each can also lift one of the other's.
void Input::unblock() {
  const detail::SimulatedInput& simulated = core_.simulation.input;
  const int menu_blocks = core_.frontend.input.menus().blocks();
  const bool has_game_block = simulated.gates().blocks() > 0;
  const bool lifts_menu_block =
      menu_blocks > 0 && core_.reaches_choices() && !(core_.in_step && has_game_block);
  const bool calls_simulation = core_.in_step ? has_game_block || simulated.menu_blocks() > 0
                                              : has_game_block && menu_blocks == 0;
  if (calls_simulation) core_.call(command::SetBlocked{false});
  if (lifts_menu_block) core_.set_menu_blocks(menu_blocks - 1);
  if (!calls_simulation && !lifts_menu_block) core_.log.refuse("unblock", "input is not blocked");
}

void Input::set_private(bool is_private) { core_.frontend.set_private(is_private); }

bool Input::is_private() const { return core_.frontend.is_private(); }

Subscription Input::listen(Listener listener) { return core_.frontend.listen(std::move(listener)); }

}  // namespace takt
