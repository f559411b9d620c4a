#include "takt/actions/binding.hpp"

#include <algorithm>
#include <vector>

#include "input/analog.hpp"
#include "input/joystick_names.hpp"
#include "support/names.hpp"

namespace takt {
namespace {

struct NamedStick {
  std::string_view name;
  std::array<Source, 4> parts;

  [[nodiscard]] Binding binding() const {
    return Binding::stick(parts[0], parts[1], parts[2], parts[3]);
  }
};

constexpr std::array named_sticks{
    NamedStick{"WASD", {position(Key::W), position(Key::A), position(Key::S), position(Key::D)}},
    NamedStick{"Arrows", {Key::Up, Key::Left, Key::Down, Key::Right}},
    NamedStick{"D-Pad", {PadButton::Up, PadButton::Left, PadButton::Down, PadButton::Right}}};

constexpr std::array<std::pair<std::string_view, Analog>, 8> analog_aliases{
    {{"padlt", Analog::LeftTrigger},
     {"padrt", Analog::RightTrigger},
     {"padl2", Analog::LeftTrigger},
     {"padr2", Analog::RightTrigger},
     {"wheel", Analog::WheelY},
     {"gyro", Analog::Gyro},
     {"pinch", Analog::Pinch},
     {"mouse", Analog::MouseMotion}}};

std::optional<Source> parse_joystick_axis(detail::FoldedName name) {
  const std::optional<int> joystick = name.take_joystick();
  const std::optional<int> axis =
      joystick && name.take("axis") ? name.take_number(max_joystick_axes) : std::nullopt;
  for (std::size_t use = 0; joystick && axis && use < detail::axis_uses.size(); ++use) {
    if (detail::fold_name(detail::axis_uses[use].name) == name.rest)
      return JoystickAxis{*axis, static_cast<AxisUse>(use), *joystick};
  }
  return std::nullopt;
}

std::optional<Source> parse_source(std::string_view text) {
  if (const auto button = parse_button(text)) return *button;
  std::string folded = detail::fold_name(text);
  if (folded.starts_with("mousewheel")) folded.erase(0, 5);
  for (std::size_t i = 0; i < detail::analogs.size(); ++i) {
    if (detail::fold_name(detail::analogs[i].name) == folded) return static_cast<Analog>(i);
  }
  for (const auto& [alias, analog] : analog_aliases) {
    if (alias == folded) return analog;
  }
  return parse_joystick_axis({folded});
}

std::string unknown_input(std::string_view text) {
  std::vector<std::string> names;
  for (unsigned index = 1; index < Button::first_joystick + Button::per_joystick; ++index) {
    const Button button = Button::from_index(index);
    if (button.unit() < 0 && !name(button).ends_with("Unknown")) names.push_back(name(button));
  }
  for (std::size_t use = 0; use < detail::axis_uses.size(); ++use)
    names.push_back(name(JoystickAxis{0, static_cast<AxisUse>(use)}));
  for (const detail::AnalogInfo& analog : detail::analogs) names.emplace_back(analog.name);
  for (const NamedStick& stick : named_sticks) names.emplace_back(stick.name);
  return detail::unknown_name(text, "an input", names);
}

// A separator with nothing before it is a name: the slash in "Ctrl+/".
std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != separator) continue;
    const std::size_t last = text.substr(0, i).find_last_not_of(" \t");
    if (last == std::string_view::npos || text[last] == '+') continue;
    pieces.push_back(text.substr(0, i));
    text.remove_prefix(i + 1);
    i = std::string_view::npos;
  }
  pieces.push_back(text);
  return pieces;
}

// Gives the error, or nothing.
std::string parse_chord(std::string_view text, Chord& chord) {
  for (const std::string_view piece : split(text, '+')) {
    const auto source = parse_source(piece);
    if (!source) return unknown_input(piece);
    if (chord.source && detail::shape_of(chord.source) != detail::Shape::Half) {
      return name(chord.source) + " cannot be held, so it must come last in a chord";
    }
    if (chord.source && !chord.add_modifier(chord.source)) return "a chord has at most four inputs";
    chord.source = *source;
  }
  return {};
}

}  // namespace

Device Source::device() const {
  if (is_button()) return button().device();
  return detail::device_of(detail::info(*this).channel);
}

Chord::Chord(std::initializer_list<Source> held, Source last) : source(last) {
  for (const Source modifier : held) {
    if (!add_modifier(modifier)) source = {};
  }
}

bool Chord::add_modifier(Source modifier) {
  const auto end = held_.begin() + count_;
  if (std::find(held_.begin(), end, modifier) != end) return true;
  if (count_ == held_.size()) return false;
  // As people write them: Control comes before Shift.
  const auto place = [](Source each) { return each == Key::Control ? Source() : each; };
  std::size_t i = count_++;
  for (; i > 0 && place(modifier) < place(held_[i - 1]); --i) held_[i] = held_[i - 1];
  held_[i] = modifier;
  return true;
}

Binding Binding::axis(Chord negative, Chord positive) {
  Binding binding;
  binding.parts = {negative, positive};
  binding.size = 2;
  return binding;
}

Binding Binding::stick(Chord up, Chord left, Chord down, Chord right) {
  Binding binding;
  binding.parts = {up, left, down, right};
  binding.size = 4;
  return binding;
}

std::string name(Source source) {
  if (source.is_button()) return name(source.button());
  const std::optional<JoystickAxis> own = source.joystick_axis();
  const std::string axis =
      own ? detail::joystick_name(own->joystick) + " Axis " + std::to_string(own->axis + 1) : "";
  return axis + std::string(detail::info(source).name);
}

std::string to_string(const Binding& binding) {
  for (const NamedStick& stick : named_sticks) {
    if (stick.binding() == binding) return std::string(stick.name);
  }
  std::string text;
  for (const Chord& chord : binding.chords()) {
    if (!text.empty()) text += " / ";
    for (const Source modifier : chord.modifiers()) text.append(name(modifier)).append("+");
    text += name(chord.source);
  }
  return text;
}

ParsedBinding parse_binding(std::string_view text) {
  constexpr std::size_t max_size = 1000;
  if (text.size() > max_size) return {std::nullopt, "a binding has at most 1000 bytes"};
  const std::string folded = detail::fold_name(text);
  for (const NamedStick& stick : named_sticks) {
    if (detail::fold_name(stick.name) == folded) return {stick.binding(), {}};
  }
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() == 3 || parts.size() > 4) {
    return {std::nullopt,
            "an axis is negative / positive, and a stick is up / left / down / right"};
  }
  Binding binding;
  binding.size = static_cast<std::uint8_t>(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::string error = parse_chord(parts[i], binding.parts[i]);
    const Source source = binding.parts[i].source;
    if (error.empty() && parts.size() > 1 && detail::shape_of(source) != detail::Shape::Half) {
      error = name(source) + " cannot be one direction of an axis or a stick";
    }
    if (!error.empty()) return {std::nullopt, std::move(error)};
  }
  return {binding, {}};
}

}  // namespace takt
