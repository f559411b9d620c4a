// Reads the items of a recording of version 1. docs/old-formats.md describes them.

#include "sources/replay/version_1.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "input/physical.hpp"
#include "sources/replay/version_1_controls.hpp"
#include "sources/replay/writer.hpp"

namespace takt::replay {
namespace {

// An item's first byte. A lower one starts a step, and a higher one is short for frames.
enum Item : std::uint8_t {
  // clang-format off
  Input = 0x80, ValueList, PartList, Checksum, End, Frame, Events, ClockReading, KeptValue,
  EventsAgain,  // has no length
  FirstPair = 0x8F,    // two frames, each up to 3 units longer or shorter than the last
  FirstSingle = 0xC0,  // one frame, from 32 units shorter
  // clang-format on
};

constexpr double units_a_second = 5000;
constexpr std::size_t most_implied_events = 4096;

constexpr std::array event_types{
    EventType::Down,        EventType::Up,           EventType::Repeat,
    EventType::Text,        EventType::Composition,  EventType::FocusLost,
    EventType::FocusGained, EventType::MouseMove,    EventType::Wheel,
    EventType::PadAxis,     EventType::PadConnected, EventType::PadDisconnected};
static_assert(Button::first_position == 128 && Button::first_later_key == 544,
              "translate the old buttons");

Event read_event(Archive& archive) {
  unsigned flags = 0;
  archive(flags);
  const auto has = [&](int bit) { return (flags >> bit & 1U) != 0; };
  Event event;
  if (!archive.require(flags % 16 < event_types.size(), "an event is not valid")) return event;
  const EventType type = event_types[flags % 16];
  if (type == EventType::Down || type == EventType::Up || type == EventType::Repeat) {
    unsigned index = 0;
    archive(index);
    const Button button = Button::from_index(index + Button::first_position);
    if (!archive.require(detail::is_physical(button), "a button is not valid")) return event;
    if (has(6)) archive(event.key);
    event = detail::button_event(type, button, event.key);
    if (button.device() == Device::Mouse) archive(event.clicks, event.value);
  } else if (type == EventType::Text || type == EventType::Composition) {
    archive(event.size);
    for (std::size_t i = 0; i < event.size && i < event.bytes.size(); ++i) archive(event.bytes[i]);
  }
  if (type == EventType::MouseMove) archive(event.value);
  if (type == EventType::MouseMove || type == EventType::Wheel) archive(event.motion);
  if (flags % 16 >= 9) archive(event.pad);
  if (type == EventType::PadAxis) archive(event.axis, event.value.x);

  event.type = type;
  event.cancelled = has(4);
  event.blocked = has(5);
  event.quiet = has(7);
  event.paused = has(8);
  event.continues = has(9);
  archive.require(detail::is_well_formed(event), "an event is not valid");
  return event;
}

OldControl read_control(Archive& archive) {
  OldControl control;
  unsigned present = 0;
  archive(control.kind, present, control.id, control.text, control.player, control.events_before);
  const std::array numbers{&control.value, &control.seconds, &control.second_value};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if ((present & 4U >> i) != 0) archive(*numbers[i]);
    archive.require(std::isfinite(*numbers[i]), "a control is not valid");
  }
  archive.require(control.kind <= OldControl::Kind::Message, "a control is not valid");
  return control;
}

class Converter {
 public:
  explicit Converter(RecordFile& file) : file_(file) {}

  Converted convert() && {
    while (!file_.damage && read_item()) {
      if (writer_ && writer_->error) file_.fail(*writer_->error);
      // One byte can stand for a whole frame's events again, but no real file grows like this.
      if (result_.bytes.size() > max_item_size + 500 * file_.offset())
        file_.fail("it repeats too many events");
    }
    has_ended_ ? writer().end(is_whole_) : writer().flush();
    return std::move(result_);
  }

 private:
  Writer& writer(const Values& values = {}) {
    const auto sink = [this](RecordFile::Span bytes) {
      result_.bytes.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      return Error();
    };
    return writer_ ? *writer_ : writer_.emplace(sink, values, Mode::Frames);
  }

  // False where the file ends.
  bool read_item() {
    file_.begin_record();
    const auto start = file_.take(1);
    if (!start) return false;
    const int first = start->front();
    if (has_ended_ && first != Checksum) {
      file_.fail("there is more after the end");
    } else if (first >= FirstSingle) {
      add_frame(first - FirstSingle - 32);
    } else if (first >= FirstPair) {
      add_frame((first - FirstPair) / 7 - 3);
      add_frame((first - FirstPair) % 7 - 3);
    } else if (first == EventsAgain) {
      has_events_ = true;
    } else if (first >= Input) {
      const auto size = file_.take_number();
      const auto content = size ? file_.take_content(*size) : std::nullopt;
      if (!content) return false;
      use_item(first, *content);
    } else {
      const auto second = file_.take(1);
      if (!second) return false;
      const int rest = second->front();
      if (rest >= 0x80) add_frame(0);
      add_sums(first, rest % 0x80);
      add_step();
    }
    return true;
  }

  void use_item(int item, RecordFile::Span content) {
    Archive archive = Archive::reading(content);
    if (item == Input) {
      read_input(archive);
    } else if (item == Events) {
      read_events(archive);
    } else if (item == Frame) {
      std::optional<std::int64_t> units;
      archive(frame_.kind, units);
      if (units) frame_.seconds = static_cast<double>(*units) / units_a_second;
      if (!units) archive(frame_.seconds);
      if (archive.require(frame_.kind <= FrameInput::Kind::Tick, "a frame is not valid"))
        add_frame(0);
    } else if (item == ClockReading || item == KeptValue) {
      writer().reading(item == ClockReading ? Reading::Clock : Reading::Kept,
                       Bytes(content.begin(), content.end()));
    } else if (item == ValueList) {
      Values values;
      for (std::string name; !archive.unread().empty(); archive(values[name])) archive(name);
      if (archive.require(!writer_, "the values are out of place")) writer(values);
    } else if (item == Checksum) {
      std::uint64_t stored = 0;
      archive(stored);
      file_.check(stored, [](RecordFile::Span all) -> std::uint64_t {
        return XXH3_64bits(all.data(), all.size());
      });
      is_whole_ = has_ended_;
    } else if (item == End) {
      std::uint16_t sum = 0;
      std::uint16_t weighted = 0;
      archive(sum, weighted);
      add_sums(sum, weighted);
      has_ended_ = true;
    } else {
      archive.require(item == PartList, "an item is unknown");
    }
    if (archive.error()) file_.fail(*archive.error());
  }

  // Lists grow as they are read, so a false count takes no memory.
  void read_input(Archive& archive) {
    step_events_.clear();
    controls_.clear();
    for (std::size_t rest = archive.count(0); rest > 0 && !archive.error(); --rest)
      step_events_.push_back(read_event(archive));
    while (!archive.unread().empty()) {
      controls_.push_back(read_control(archive));
      archive.require(controls_.back().events_before <= step_events_.size(),
                      "a control is out of place");
    }
    has_input_ = true;
  }

  void read_events(Archive& archive) {
    last_events_.clear();
    while (!archive.unread().empty()) {
      last_events_.push_back(read_event(archive));
      std::int64_t units = 0;
      archive(units);
      last_events_.back().time = static_cast<double>(units) / units_a_second;
    }
    has_events_ = true;
  }

  // `change` is in units, from the frame before.
  void add_frame(int change) {
    if (change != 0)
      frame_.seconds = (std::round(frame_.seconds * units_a_second) + change) / units_a_second;
    if (!(frame_.seconds >= 0 && std::isfinite(frame_.seconds)))
      return file_.fail("a frame is not valid");
    frame_.events.clear();
    if (std::exchange(has_events_, false)) frame_.events = last_events_;
    for (Event& event : frame_.events) {
      if (!event.paused && implied_.size() < most_implied_events)
        implied_.emplace_back(event).time = 0;
    }
    writer().frame(frame_, true);
  }

  // Of the step before.
  void add_sums(int sum, int weighted) {
    sums_.bytes = {static_cast<std::uint8_t>(sum), static_cast<std::uint8_t>(weighted)};
    if (result_.steps > 0) writer().hashes(sums_, result_.steps == 1);
  }

  // With no input of its own, a step has the events of the frames since the last.
  void add_step() {
    if (!std::exchange(has_input_, false)) {
      step_events_.swap(implied_);
      controls_.clear();
    }
    implied_.clear();
    writer().step(frontend_.translate(step_events_, controls_));
    ++result_.steps;
  }

  RecordFile& file_;
  Converted result_;
  std::optional<Writer> writer_;
  OldFrontend frontend_;
  FrameInput frame_;
  std::vector<Event> last_events_;  // that a frame had
  std::vector<Event> implied_;
  std::vector<Event> step_events_;
  std::vector<OldControl> controls_;
  StepHashes sums_{{"", ""}, {}};
  bool has_events_ = false;  // the next frame
  bool has_input_ = false;   // the next step
  bool has_ended_ = false;
  bool is_whole_ = false;
};

}  // namespace

Converted convert_version_1(RecordFile& file) { return Converter(file).convert(); }

}  // namespace takt::replay
