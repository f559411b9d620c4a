#include <algorithm>
#include <bit>

#include "input/physical.hpp"
#include "step/codec_format.hpp"
#include "step/command_fields.hpp"
#include "step/input.hpp"

namespace takt {
namespace detail::codec {
namespace {

constexpr std::string_view unknown_item =
    "an item is unknown; it may be of a newer version of takt";

class ItemReader {
 public:
  ItemReader(std::span<const std::uint8_t> bytes, StepCodec::Memory& memory)
      : archive_(Archive::reading(bytes)), memory_(memory) {}

  // Lists grow as they are read, so memory is bounded by the bytes' length.
  StepCodec::Error read(StepInput& input) {
    while (!archive_.unread().empty()) {
      const unsigned tag = take_byte();
      if (tag >= FirstCommand) {
        input.add(take_command(tag, std::make_index_sequence<std::variant_size_v<Command>>()));
      } else if (tag >= FirstEdge) {
        take_edge(tag - FirstEdge, input.actions);
      } else {
        input.events.push_back(tag == Marks ? take_marked_event() : take_event(tag));
      }
    }
    if (archive_.error()) return archive_.error();
    const char* cause = why_malformed(input);
    return cause ? StepCodec::Error(cause) : std::nullopt;
  }

 private:
  template <class T>
  T take() {
    T value{};
    get(value);
    return value;
  }
  unsigned take_byte() { return static_cast<unsigned char>(take<char>()); }
  template <class List>
  auto item_of(const List& list, std::size_t place) {
    return archive_.require(place < list.size(), unknown_item) ? list[place] : list[0];
  }

  template <class T>
  void get(T& value) {
    archive_(value);
  }
  void get(ActionName& name) { get_name(name.hash); }
  void get(ContextName& name) { get_name(name.hash); }
  void get(Vec2& value) { get(value.x), get(value.y); }

  void get(float& value) {
    const auto code = take<std::uint64_t>();
    const auto place = static_cast<std::size_t>(std::countr_one(code));
    if (place >= grids.size()) return archive_(value);
    const std::uint64_t size = code >> (place + 1);
    const auto half = static_cast<std::int64_t>(size / 2);
    value =
        static_cast<float>(static_cast<double>(size % 2 != 0 ? -half - 1 : half) / grids[place]);
  }

  // Gives the flag in the lowest bit.
  bool get_name(std::uint64_t& hash) {
    const auto code = take<unsigned>();
    std::vector<std::uint64_t>& names = memory_.names;
    hash = 0;
    if (code / 2 == NewName) {
      for (int shift = 0; shift < 64; shift += 8) hash |= std::uint64_t{take_byte()} << shift;
      if (archive_.require(names.size() < StepCodec::max_names, "there are too many names"))
        names.push_back(hash);
    } else if (code / 2 != NoName &&
               archive_.require(code / 2 - FirstKnownName < names.size(),
                                "a name is not known; was an earlier step left out?")) {
      hash = names[code / 2 - FirstKnownName];
    }
    return code % 2 != 0;
  }

  template <std::size_t... Index>
  Command take_command(unsigned tag, std::index_sequence<Index...> /*of each type*/) {
    std::optional<Command> found;
    const auto try_type = [&](auto each) {
      visit_fields(each, [&](unsigned id, auto&... fields) {
        if (id != tag) return;
        (get(fields), ...);
        found = std::move(each);
      });
    };
    (try_type(std::variant_alternative_t<Index, Command>{}), ...);
    archive_.require(found.has_value(), unknown_item);
    return std::move(found).value_or(Command{});
  }

  void take_edge(unsigned code, std::vector<ActionInput>& actions) {
    ActionInput next;
    next.player = static_cast<std::uint8_t>(code % 8);
    next.change = item_of(changes, code / 8);
    get(next.input);
    for (bool has_more = true; has_more; next.continues = true) {
      next.is_held = get_name(next.action.hash);
      const unsigned shape = take_byte();
      has_more = shape >> 7 != 0;
      next.modifiers = static_cast<std::uint8_t>(shape / 4 % 4);
      next.form = item_of(forms, shape % 4);
      const unsigned value = shape / 16 % 8;
      next.value = value == OnlyX             ? Vec2{take<float>(), 0}
                   : value == XAndY           ? take<Vec2>()
                   : value == AsTheMouseMoved ? as_action(memory_.mouse.motion)
                                              : usual_values[value];
      actions.push_back(next);
    }
  }

  Event take_marked_event() {
    const auto marks = take<unsigned>();
    Event event = take_event(take_byte());
    event.cancelled = (marks & Cancelled) != 0;
    event.blocked = (marks & Blocked) != 0;
    event.quiet = (marks & Quiet) != 0;
    event.paused = (marks & Paused) != 0;
    event.continues = (marks & Continues) != 0;
    event.in_menu = (marks & InMenu) != 0;
    event.of_touch = (marks & OfTouch) != 0;
    return event;
  }

  Event take_later_event(const LaterEvent& row) {
    Event event;
    event.type = row.type;
    get(event.pad);
    if (row.has_axis) get(event.axis), get(event.value.x);
    if (row.has_place) get(event.value);
    if (row.has_motion) get(event.motion);
    return event;
  }

  Event take_event(unsigned tag) {
    if (tag >= FirstLaterEvent)
      return take_later_event(item_of(later_events, tag - FirstLaterEvent));
    if (tag >= KeyChange) return take_button(tag);
    Event event;
    switch (tag) {
      case Text:
      case Composition:
        event.type = tag == Text ? EventType::Text : EventType::Composition;
        get(event.size);
        archive_.require(event.size <= event.bytes.size(), "a piece of text is too long");
        for (std::size_t i = 0; i < event.size && !archive_.error(); ++i) get(event.bytes[i]);
        break;
      case FocusLost:
      case FocusGained:
        event.type = tag == FocusLost ? EventType::FocusLost : EventType::FocusGained;
        break;
      case PadConnected:
      case PadDisconnected:
        event.type = tag == PadConnected ? EventType::PadConnected : EventType::PadDisconnected;
        get(event.pad);
        break;
      case PadAxis:
        event.type = EventType::PadAxis;
        get(event.pad), get(event.axis), get(event.value.x);
        break;
      case Wheel:
        event.type = EventType::Wheel;
        get(event.motion);
        break;
      case MouseMoveBy:
      case MouseMoveInPlace:
      case MouseMoveTo:
        event.type = EventType::MouseMove;
        get(event.motion);
        event.value = tag == MouseMoveTo   ? take<Vec2>()
                      : tag == MouseMoveBy ? memory_.mouse.position + event.motion
                                           : memory_.mouse.position;
        memory_.mouse = {event.value, event.motion};
        break;
      default:
        archive_.require(false, unknown_item);
    }
    return event;
  }

  Event take_button(unsigned tag) {
    const unsigned device = tag - tag % 4;
    const EventType type = item_of(button_changes, tag % 4);
    Button button;
    Key label = Key::Unknown;
    if (device == KeyChange || device == LabelledKeyChange) {
      button = position(take<Key>());
      if (device == LabelledKeyChange) get(label);
    } else if (device == MouseButtonChange) {
      button = take<MouseButton>();
    } else if (device == TouchChange) {
      button = take<Touch>();
    } else {
      const auto unit = take<std::uint8_t>();
      button = (device == PadButtonChange ? Button::of_pad : Button::of_joystick)(
          take<std::uint8_t>(), unit);
    }
    if (!archive_.require(is_physical(button), "a button is not valid")) return {};
    Event event = button_event(type, button, label);
    if (device == MouseButtonChange) get(event.clicks), get(event.value);
    if (device == TouchChange) get(event.value);
    return event;
  }

  Archive archive_;
  StepCodec::Memory& memory_;
};

}  // namespace
}  // namespace detail::codec

StepCodec::Error StepCodec::read(std::span<const std::uint8_t> bytes, StepInput& input) {
  input.clear();
  const std::size_t names = memory_.names.size();
  const Mouse mouse = memory_.mouse;
  Error error = detail::codec::ItemReader(bytes, memory_).read(input);
  if (error) {
    input.clear();
    memory_.names.resize(names);
    memory_.mouse = mouse;
  }
  return error;
}

}  // namespace takt
