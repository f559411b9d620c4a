#include "replay/format.hpp"

#include "input/physical.hpp"

namespace takt::replay {
namespace {

// Only the members that its type uses.
void transfer(Archive& archive, Event& event) {
  unsigned flags = static_cast<unsigned>(event.type) | unsigned{event.cancelled} << 4 |
                   unsigned{event.blocked} << 5 | unsigned{event.quiet} << 6 |
                   unsigned{event.paused} << 7 | unsigned{event.continues} << 8;
  archive(flags);
  const auto type = static_cast<EventType>(flags % 16);
  if (type <= EventType::Repeat) {
    // From the first physical button, so that a key takes one byte.
    unsigned button = event.button.index() - Button::first_position;
    archive(button);
    const Button physical = Button::from_index(button + Button::first_position);
    if (!archive.require(detail::is_physical(physical), "a button is not valid")) return;
    if (physical.device() == Device::Keyboard) archive(event.key);
    if (archive.is_loading()) event = detail::button_event(type, physical, event.key);
    if (physical.device() == Device::Mouse) archive(event.clicks, event.value);
  } else if (type <= EventType::Composition) {
    archive(event.size);
    for (std::size_t i = 0; i < event.size && i < event.bytes.size(); ++i) archive(event.bytes[i]);
  }
  if (type == EventType::MouseMove) archive(event.value);
  if (type == EventType::MouseMove || type == EventType::Wheel) archive(event.motion);
  if (type >= EventType::PadAxis) archive(event.pad);
  if (type == EventType::PadAxis) archive(event.axis, event.value.x);
  event.type = type;
  event.cancelled = (flags & 1U << 4) != 0;
  event.blocked = (flags & 1U << 5) != 0;
  event.quiet = (flags & 1U << 6) != 0;
  event.paused = (flags & 1U << 7) != 0;
  event.continues = (flags & 1U << 8) != 0;
  archive.require(detail::is_well_formed(event), "an event is not valid");
}

void transfer(Archive& archive, Control& control) {
  archive(control.kind, control.value, control.seconds, control.second_value, control.id,
          control.text, control.player, control.events_before);
  archive.require(control.kind <= Control::Kind::Inject, "a control is not valid");
}

}  // namespace

bool Digest::take(const State& state, std::vector<std::string>& parts) {
  *this = {};
  std::size_t number = 0;
  bool renamed = false;
  state.for_each_hash([&](std::string_view name, std::uint64_t hash) {
    if (number == parts.size() || parts[number] != name) {
      parts.resize(number);
      parts.emplace_back(name);
      renamed = true;
    }
    sum = static_cast<std::uint8_t>((sum + hash % modulus) % modulus);
    weighted = static_cast<std::uint8_t>((weighted + hash % modulus * ++number) % modulus);
  });
  renamed = renamed || number != parts.size();
  parts.resize(number);
  return renamed;
}

std::string Digest::blame(Digest other, std::span<const std::string> parts) const {
  const unsigned change = (modulus + sum - other.sum) % modulus;
  const unsigned weighted_change = (modulus + weighted - other.weighted) % modulus;
  for (std::size_t i = 0; i < parts.size() && change != 0; ++i) {
    if (change * (i + 1) % modulus == weighted_change) return "the part " + parts[i];
  }
  return "several parts";
}

void write_input(Archive& archive, const StepInput& input) {
  archive.count(input.events.size());
  for (Event event : input.events) transfer(archive, event);
  if (input.controls.empty()) return;
  archive.count(input.controls.size());
  for (Control control : input.controls) transfer(archive, control);
}

// Lists grow as they are read, so a false count takes no memory.
void read_input(Archive& archive, StepInput& input) {
  for (std::size_t left = archive.count(0); left > 0 && !archive.error(); --left) {
    transfer(archive, input.events.emplace_back());
  }
  for (std::size_t left = archive.unread().empty() ? 0 : archive.count(0);
       left > 0 && !archive.error(); --left) {
    transfer(archive, input.controls.emplace_back());
    archive.require(input.controls.back().events_before <= input.events.size(),
                    "a control is out of place");
  }
}

}  // namespace takt::replay
