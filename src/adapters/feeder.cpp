#include "adapters/feeder.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "support/names.hpp"

namespace takt::detail {

PadStyle guess_pad_style(std::uint16_t usb_vendor, std::string_view name) {
  constexpr std::uint16_t sony = 0x054C;
  constexpr std::uint16_t nintendo = 0x057E;
  const std::string folded = fold_name(name);
  const auto mentions = [&](std::initializer_list<const char*> words) {
    return std::ranges::any_of(
        words, [&](const char* word) { return folded.find(word) != std::string::npos; });
  };
  if (usb_vendor == sony ||
      mentions({"playstation", "ps3", "ps4", "ps5", "dualshock", "dualsense"}))
    return PadStyle::PlayStation;
  return usb_vendor == nintendo || mentions({"nintendo", "switch", "joycon"}) ? PadStyle::Nintendo
                                                                              : PadStyle::Xbox;
}

void Feeder::key(KeyAction action, Key position, char32_t character, Key label) {
  const Sighting last = std::exchange(last_seen_[static_cast<std::size_t>(position)], now());
  if (action == KeyAction::Up) {
    const std::size_t before = events.size();
    events.key_up(position, position, time);
    return note_release(window, before);
  }
  // A library that missed a release reports the next press as a repeat. No system waits this long
  // between repeats, and the frames show that the game was listening.
  const bool after_silence = now().time - last.time > 2.5 && now().frame - last.frame > 25;
  if (action == KeyAction::Repeat && !after_silence) {
    return events.key_repeat(position, position, time);
  }
  if (!events.awaits_false_press(position)) events.cancel(takt::position(position), time);
  if (label == Key::Unknown) label = events.layout().label(position, character);
  events.key_down(label, position, time);
}

// Some systems send the key that ends a composition just after that, and the queue drops it.
void Feeder::end_composition() { events.composition({}, now().time - 0.01); }

void Feeder::mouse_button(int number, bool down) {
  if (number < 0 || number >= mouse_button_count) return;
  const auto button = static_cast<MouseButton>(number);
  const std::size_t before = events.size();
  if (down) {
    events.cancel(button, time);
    events.mouse_down(button, time);
  } else {
    events.mouse_up(button, time);
    note_release(window, before);
  }
}

void Feeder::focus_lost() {
  cancel_releases(window);
  events.focus_lost(time);
}

bool Feeder::releases_go_on(int source, std::size_t queue_size) const {
  constexpr double one_instant = 0.005;
  return releases_.source == source && releases_.end == queue_size &&
         releases_.start.frame == now().frame && now().time - releases_.start.time < one_instant;
}

void Feeder::note_release(int source, std::size_t size_before) {
  if (!releases_go_on(source, size_before)) releases_ = {source, now(), size_before, 0};
  releases_.end = events.size();
}

void Feeder::cancel_releases(int source) {
  if (releases_go_on(source, events.size())) {
    events.cancel_last_releases(releases_.end - releases_.first);
  }
}

std::optional<int> Feeder::number_in(std::span<const Slot> slots, std::int64_t id) {
  const auto found = std::ranges::find_if(slots, [id](const Slot& each) { return each.id == id; });
  return found == slots.end() ? std::nullopt
                              : std::optional(static_cast<int>(found - slots.begin()));
}

std::optional<int> Feeder::give_number(std::span<Slot> slots, std::int64_t id,
                                       std::string_view identity) {
  const auto unfitness = [&](const Slot& slot) {
    return slot.id ? 2 : slot.identity != identity ? 1 : 0;
  };
  const auto best = std::ranges::min_element(slots, {}, unfitness);
  if (best->id || number_in(slots, id)) return std::nullopt;
  *best = {id, std::string(identity)};
  return static_cast<int>(best - slots.begin());
}

std::optional<std::int64_t> Feeder::pad_id(std::optional<int> pad) const {
  return pad && *pad >= 0 && *pad < max_pads ? pads_[static_cast<std::size_t>(*pad)].id
                                             : std::nullopt;
}

bool Feeder::pad_added(std::int64_t id, std::string_view identity, PadStyle style) {
  const std::optional<int> pad = give_number(pads_, id, identity);
  if (pad) events.set_pad_style(*pad, style), events.pad_connected(*pad, time);
  return pad.has_value();
}

bool Feeder::joystick_added(std::int64_t id, std::string_view identity) {
  const std::optional<int> joystick = give_number(joysticks_, id, identity);
  if (joystick) events.joystick_connected(*joystick, time);
  return joystick.has_value();
}

bool Feeder::removed(std::int64_t id) {
  if (const auto pad = pad_of(id)) {
    cancel_releases(*pad);
    events.pad_disconnected(*pad, time);
    pads_[static_cast<std::size_t>(*pad)].id.reset();
    return true;
  }
  const auto joystick = joystick_of(id);
  if (!joystick) return false;
  cancel_releases(max_pads + *joystick);
  events.joystick_disconnected(*joystick, time);
  joysticks_[static_cast<std::size_t>(*joystick)].id.reset();
  return true;
}

void Feeder::pad_button(std::int64_t id, int button, bool down) {
  const auto pad = pad_of(id);
  if (!pad || button < 0 || button >= pad_button_count) return;
  if (down) return events.pad_down(*pad, static_cast<PadButton>(button), time);
  const std::size_t before = events.size();
  events.pad_up(*pad, static_cast<PadButton>(button), time);
  note_release(*pad, before);
}

void Feeder::pad_axis(std::int64_t id, int axis, float value) {
  const auto pad = pad_of(id);
  if (!pad || axis < 0 || axis >= pad_axis_count) return;
  const auto which = static_cast<PadAxis>(axis);
  const bool is_vertical = which == PadAxis::LeftY || which == PadAxis::RightY;
  const std::size_t before = events.size();
  events.pad_axis(*pad, which, is_vertical ? -value : value, time);
  if (value == 0) note_release(*pad, before);
}

void Feeder::pad_gyro(std::int64_t id, Vec2 about_axes, double seconds) {
  constexpr float degrees = 180 / std::numbers::pi_v<float>;
  if (const auto pad = pad_of(id))
    events.pad_gyro(*pad, Vec2{-about_axes.y, about_axes.x} * degrees, seconds, time);
}

void Feeder::set_joystick_button(std::int64_t id, Button button, bool down) {
  const auto joystick = joystick_of(id);
  if (!joystick) return;
  if (down) return events.joystick_down(*joystick, button, time);
  const std::size_t before = events.size();
  events.joystick_up(*joystick, button, time);
  note_release(max_pads + *joystick, before);
}

void Feeder::joystick_button(std::int64_t id, int button, bool down) {
  set_joystick_button(id, takt::joystick_button(button), down);
}

void Feeder::joystick_hat(std::int64_t id, int hat, unsigned directions) {
  for (const bool down : {false, true}) {
    for (const Hat way : {Hat::Up, Hat::Right, Hat::Down, Hat::Left}) {
      if (((directions >> static_cast<unsigned>(way) & 1) != 0) == down)
        set_joystick_button(id, takt::joystick_hat(hat, way), down);
    }
  }
}

void Feeder::joystick_axis(std::int64_t id, int axis, float value) {
  const auto joystick = joystick_of(id);
  if (!joystick) return;
  const std::size_t before = events.size();
  events.joystick_axis(*joystick, axis, value, time);
  note_release(max_pads + *joystick, before);  // it may be on its way to rest
}

}  // namespace takt::detail
