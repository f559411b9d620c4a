#include "replay/format.hpp"

#include <algorithm>
#include <cmath>

#include "input/physical.hpp"

namespace takt::replay {
namespace {

// Only the members that its type uses.
void transfer(Archive& archive, Event& event) {
  unsigned flags = static_cast<unsigned>(event.type) | unsigned{event.cancelled} << 4 |
                   unsigned{event.blocked} << 5 | unsigned{event.key != event.position} << 6 |
                   unsigned{event.quiet} << 7 | unsigned{event.paused} << 8 |
                   unsigned{event.continues} << 9;
  archive(flags);
  const auto type = static_cast<EventType>(flags % 16);
  if (type <= EventType::Repeat) {
    // From the first physical button, so that a key takes one byte.
    unsigned button = event.button.index() - Button::first_position;
    archive(button);
    const Button physical = Button::from_index(button + Button::first_position);
    if (!archive.require(detail::is_physical(physical), "a button is not valid")) return;
    if ((flags & 1U << 6) != 0) archive(event.key);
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
  event.quiet = (flags & 1U << 7) != 0;
  event.paused = (flags & 1U << 8) != 0;
  event.continues = (flags & 1U << 9) != 0;
  archive.require(detail::is_well_formed(event), "an event is not valid");
}

void transfer(Archive& archive, Control& control) {
  // Most of a control's numbers are 0.
  const std::array numbers{&control.value, &control.seconds, &control.second_value};
  unsigned present = 0;
  for (const double* number : numbers)
    present = present << 1 | unsigned{std::bit_cast<std::uint64_t>(*number) != 0};
  archive(control.kind, present, control.id, control.text, control.player, control.events_before);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if ((present & 4U >> i) != 0) archive(*numbers[i]);
  }
  const auto is_finite = [](const double* number) { return std::isfinite(*number); };
  archive.require(control.kind <= Control::Kind::Message &&
                      std::all_of(numbers.begin(), numbers.end(), is_finite),
                  "a control is not valid");
}

}  // namespace

std::optional<std::int64_t> units_of(double seconds) {
  if (!(std::abs(seconds) <= max_duration)) return std::nullopt;
  const std::int64_t units = std::llround(seconds * units_a_second);
  return seconds_of(units) == seconds ? std::optional(units) : std::nullopt;
}

void Expectation::add(const std::vector<Event>& events) {
  constexpr std::size_t most = 4096;  // so that frames without steps take no memory
  for (const Event& event : events) {
    if (!event.paused && input.events.size() < most) input.events.emplace_back(event).time = 0;
  }
}

void write_input(Archive& archive, const StepInput& input) {
  archive.count(input.events.size());
  for (Event event : input.events) transfer(archive, event);
  for (Control control : input.controls) transfer(archive, control);
}

// Lists grow as they are read, so a false count takes no memory.
void read_input(Archive& archive, StepInput& input) {
  const std::size_t count = archive.count(0);
  archive.require(count <= 2 * max_queued_events, "a step has too many events");
  for (std::size_t i = 0; i < count && !archive.error(); ++i)
    transfer(archive, input.events.emplace_back());
  while (!archive.unread().empty()) {
    transfer(archive, input.controls.emplace_back());
    archive.require(input.controls.back().events_before <= input.events.size(),
                    "a control is out of place");
    archive.require(input.controls.size() <= 2 * max_controls, "a step has too many controls");
  }
}

void write_events(Archive& archive, const std::vector<Event>& events) {
  for (Event event : events) {
    std::int64_t units = std::llround(event.time * units_a_second);
    transfer(archive, event);
    archive(units);
  }
}

void read_events(Archive& archive, std::vector<Event>& events) {
  while (!archive.unread().empty()) {
    std::int64_t units = 0;
    transfer(archive, events.emplace_back());
    archive(units);
    events.back().time = seconds_of(units);
    archive.require(events.size() <= 2 * max_queued_events, "a frame has too many events");
  }
}

}  // namespace takt::replay
