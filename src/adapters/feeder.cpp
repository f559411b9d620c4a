#include "adapters/feeder.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {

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
  events.cancel(takt::position(position), time);
  if (label == Key::Unknown) label = events.layout().label(position, character);
  events.key_down(label, position, time);
}

void Feeder::mouse_button(MouseButton button, bool down) {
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

std::optional<int> Feeder::pad_of(std::int64_t id) const {
  for (int pad = 0; pad < max_pads; ++pad) {
    if (pad_id(pad) == id) return pad;
  }
  return std::nullopt;
}

std::optional<std::int64_t> Feeder::pad_id(int pad) const {
  return pad >= 0 && pad < max_pads ? pads_[static_cast<std::size_t>(pad)].id : std::nullopt;
}

bool Feeder::pad_added(std::int64_t id, std::string_view identity, std::uint16_t usb_vendor) {
  const auto unfitness = [&](const Pad& pad) { return pad.id ? 2 : pad.identity != identity; };
  Pad& best = *std::min_element(pads_.begin(), pads_.end(), [&](const Pad& a, const Pad& b) {
    return unfitness(a) < unfitness(b);
  });
  if (best.id || pad_of(id)) return false;
  best = {id, std::string(identity)};
  const auto pad = static_cast<int>(&best - pads_.data());
  constexpr std::uint16_t sony = 0x054C;
  constexpr std::uint16_t nintendo = 0x057E;
  events.set_pad_style(pad, usb_vendor == sony       ? PadStyle::PlayStation
                            : usb_vendor == nintendo ? PadStyle::Nintendo
                                                     : PadStyle::Xbox);
  events.pad_connected(pad, time);
  return true;
}

bool Feeder::pad_removed(std::int64_t id) {
  const auto pad = pad_of(id);
  if (!pad) return false;
  cancel_releases(*pad);
  events.pad_disconnected(*pad, time);
  pads_[static_cast<std::size_t>(*pad)].id.reset();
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

}  // namespace takt::detail
