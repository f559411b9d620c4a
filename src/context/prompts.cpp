// Bindings as the player should read them.

#include <algorithm>

#include "context/player_access.hpp"

namespace takt {
namespace {

// By `PadStyle`: the pad's buttons, then its two triggers.
// clang-format off
constexpr std::array<std::array<std::string_view, 13>, 3> pad_labels{{
    {"A", "B", "X", "Y", "View", "Guide", "Menu", "LS", "RS", "LB", "RB", "LT", "RT"},
    {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1", "L2", "R2"},
    {"B", "A", "Y", "X", "Minus", "Home", "Plus", "LS", "RS", "L", "R", "ZL", "ZR"}}};
// clang-format on

std::string prompt_of(Source source, const KeyboardLayout& layout, PadStyle style) {
  if (source.device() == Device::Keyboard) {
    const Key key = source.button().key();
    if (key == Key::Control) return "Ctrl";
    return source.button().is_position() ? layout.prompt(key) : std::string(name(key));
  }
  if (source.device() == Device::Touch)
    return name(source).substr(std::string_view("Touch ").size());
  if (source.device() != Device::Pad) return name(source);
  const auto& labels = pad_labels[static_cast<std::size_t>(style) % pad_labels.size()];
  if (source == Analog::LeftTrigger) return std::string(labels[11]);
  if (source == Analog::RightTrigger) return std::string(labels[12]);
  if (source.is_button() && source < PadButton::Up)
    return std::string(labels[static_cast<std::size_t>(source.button().number())]);
  if (source == PadButton::Misc)
    return std::array{"Share", "Mute", "Capture"}[static_cast<std::size_t>(style) % 3];
  return name(source).replace(0, std::string_view("Pad ").size(),
                              source.is_button() && source <= PadButton::Right ? "D-Pad " : "");
}

}  // namespace

std::string PlayerActions::prompt(const Binding& binding) const {
  EventQueue& events = core_.frontend.events;
  const int last_pad = core_.frontend.input.last_pad(detail::PlayerAccess(core_, index_).person());
  const PadStyle style = events.pad_style(devices().value_or(Devices{}).pad.value_or(last_pad));
  std::string text = to_string(binding);
  if (text == "Arrows" || text == "D-Pad") return text;

  text.clear();
  std::string letters;
  for (const Chord& chord : binding.chords()) {
    std::string part;
    for (const Source modifier : chord.modifiers())
      part += prompt_of(modifier, events.layout(), style) + "+";
    part += prompt_of(chord.source, events.layout(), style);
    text.append(text.empty() ? "" : " / ").append(part);
    if (part.size() == 1 && chord.source.device() == Device::Keyboard) letters += part;
  }
  return letters.size() == 4 ? letters : text;
}

std::string PlayerActions::prompt(Action action) const {
  const auto all = bindings(action);
  // The keyboard and the mouse go together, and a screen's regions are a pad.
  const auto distance = [last = last_device()](const Binding& binding) {
    const Device device = binding.parts[0].source.device();
    if (std::max(device, last) <= Device::Mouse || device == last) return 0;
    return last == Device::Touch && device == Device::Pad ? 1 : 2;
  };
  return all.empty() ? "" : prompt(*std::ranges::min_element(all, {}, distance));
}

}  // namespace takt
