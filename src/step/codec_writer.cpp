#include <algorithm>
#include <bit>
#include <cmath>

#include "step/codec_format.hpp"
#include "step/command_fields.hpp"
#include "step/input.hpp"

namespace takt {
namespace detail::codec {
namespace {

template <class List, class Item>
unsigned place_in(const List& list, const Item& item) {
  return static_cast<unsigned>(std::find(list.begin(), list.end(), item) - list.begin());
}

class ItemWriter {
 public:
  ItemWriter(Bytes& bytes, StepCodec::Memory& memory)
      : archive_(Archive::writing(bytes)), memory_(memory) {}

  void write(const StepInput& input) {
    std::size_t events = 0;
    std::size_t actions = 0;
    const auto write_until = [&](std::size_t events_end, std::size_t actions_end) {
      for (; events < events_end; ++events) write(input.events[events]);
      while (actions < actions_end) {
        const auto edge = edge_at(input.actions, actions);
        write(edge);
        actions += edge.size();
      }
    };
    for (const PlacedCommand& each : input.commands) {
      write_until(each.events_before, each.actions_before);
      write(each.command);
    }
    write_until(input.events.size(), input.actions.size());
  }

 private:
  void put_byte(unsigned value) { put(static_cast<char>(value)); }
  template <class T>
  void put(T value) {
    archive_(value);
  }
  void put(const std::string& text) { archive_.text(text); }
  void put(ActionName name) { put_name(name.hash, false); }
  void put(ContextName name) { put_name(name.hash, false); }
  void put(Vec2 value) { put(value.x), put(value.y); }

  void put(float value) {
    for (unsigned place = 0; place < grids.size(); ++place) {
      const double parts = std::clamp(value * grids[place], -0x1p40, 0x1p40);
      const auto whole = static_cast<std::int64_t>(parts);
      const auto exact = static_cast<float>(static_cast<double>(whole) / grids[place]);
      if (std::bit_cast<std::uint32_t>(exact) != std::bit_cast<std::uint32_t>(value)) continue;
      const auto size = static_cast<std::uint64_t>(whole < 0 ? -2 * whole - 1 : 2 * whole);
      return put(size << (place + 1) | ((1U << place) - 1));
    }
    put(7U);
    archive_(value);
  }

  // The lowest bit is `flag`.
  void put_name(std::uint64_t hash, bool flag) {
    const unsigned place = place_in(memory_.names, hash);
    const bool is_new = hash != 0 && place == memory_.names.size();
    const unsigned code = hash == 0 ? NoName : is_new ? NewName : FirstKnownName + place;
    put(2 * code + (flag ? 1 : 0));
    if (!is_new) return;
    memory_.names.push_back(hash);
    for (int shift = 0; shift < 64; shift += 8) put_byte(static_cast<unsigned>(hash >> shift));
  }

  void write(const Command& command) {
    const auto put_fields = [this](unsigned id, const auto&... fields) {
      put_byte(id);
      (put(fields), ...);
    };
    std::visit([&](const auto& each) { visit_fields(each, put_fields); }, command);
  }

  void write(std::span<const ActionInput> edge) {
    put_byte(FirstEdge + 8 * place_in(changes, edge[0].change) + edge[0].player);
    put(edge[0].input);
    for (const ActionInput& each : edge) {
      put_name(each.action.hash, each.is_held);
      unsigned value = place_in(usual_values, each.value);
      if (value == usual_values.size()) {
        const bool is_mouse = each.value == as_action(memory_.mouse.motion);
        value = is_mouse ? AsTheMouseMoved : each.value.y == 0 ? OnlyX : XAndY;
      }
      const unsigned has_more = &each != &edge.back() ? 1 : 0;
      put_byte(has_more << 7 | value << 4 | unsigned{each.modifiers} << 2 |
               place_in(forms, each.form));
      if (value == OnlyX) put(each.value.x);
      if (value == XAndY) put(each.value);
    }
  }

  void write(const Event& event) {
    const auto mark = [](bool is_set, Mark bit) { return is_set ? unsigned{bit} : 0; };
    const unsigned marks = mark(event.cancelled, Cancelled) | mark(event.blocked, Blocked) |
                           mark(event.quiet, Quiet) | mark(event.paused, Paused) |
                           mark(event.continues, Continues) | mark(event.in_menu, InMenu) |
                           mark(event.of_touch, OfTouch);
    if (marks != 0) put_byte(Marks), put(marks);
    switch (event.type) {
      case EventType::Down:
      case EventType::Up:
      case EventType::Repeat:
        return write_button(event);
      case EventType::Text:
      case EventType::Composition:
        put_byte(event.type == EventType::Text ? Text : Composition);
        return archive_.text(event.text());
      case EventType::FocusLost:
        return put_byte(FocusLost);
      case EventType::FocusGained:
        return put_byte(FocusGained);
      case EventType::MouseMove:
        return write_mouse_move(event);
      case EventType::Wheel:
        return put_byte(Wheel), put(event.motion);
      case EventType::PadAxis:
        return put_byte(PadAxis), put(event.pad), put(event.axis), put(event.value.x);
      case EventType::PadConnected:
        return put_byte(PadConnected), put(event.pad);
      case EventType::PadDisconnected:
        return put_byte(PadDisconnected), put(event.pad);
      default:
        return write_later(event);
    }
  }

  void write_later(const Event& event) {
    const auto row = std::ranges::find(later_events, event.type, &LaterEvent::type);
    put_byte(FirstLaterEvent + static_cast<unsigned>(row - later_events.begin())), put(event.pad);
    if (row->has_axis) put(event.axis), put(event.value.x);
    if (row->has_place) put(event.value);
    if (row->has_motion) put(event.motion);
  }

  void write_button(const Event& event) {
    const unsigned change = place_in(button_changes, event.type);
    const auto number = static_cast<unsigned>(event.button.number());
    if (event.button.device() == Device::Pad) {
      put_byte(PadButtonChange + change), put(event.pad), put(number);
    } else if (event.button.device() == Device::Joystick) {
      put_byte(JoystickButtonChange + change), put(event.pad), put(number);
    } else if (event.button.device() == Device::Touch) {
      put_byte(TouchChange + change), put(number), put(event.value);
    } else if (event.button.device() == Device::Mouse) {
      put_byte(MouseButtonChange + change), put(number);
      put(event.clicks), put(event.value);
    } else if (event.key == event.position) {
      put_byte(KeyChange + change), put(event.position);
    } else {
      put_byte(LabelledKeyChange + change), put(event.position), put(event.key);
    }
  }

  void write_mouse_move(const Event& event) {
    const Vec2 before = memory_.mouse.position;
    const Tag tag = event.value == before + event.motion ? MouseMoveBy
                    : event.value == before              ? MouseMoveInPlace
                                                         : MouseMoveTo;
    put_byte(tag), put(event.motion);
    if (tag == MouseMoveTo) put(event.value);
    memory_.mouse = {event.value, event.motion};
  }

  Archive archive_;
  StepCodec::Memory& memory_;
};

}  // namespace
}  // namespace detail::codec

StepCodec::Error StepCodec::write(const StepInput& input, Bytes& bytes) {
  if (const char* cause = detail::why_malformed(input)) return cause;
  const std::size_t size = bytes.size();
  const std::size_t names = memory_.names.size();
  const Mouse mouse = memory_.mouse;
  detail::codec::ItemWriter(bytes, memory_).write(input);
  if (memory_.names.size() <= max_names) return std::nullopt;
  bytes.resize(size);
  memory_.names.resize(names);
  memory_.mouse = mouse;
  return "there are more than max_names names";
}

}  // namespace takt
