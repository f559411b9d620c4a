#include "input_file.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "text_file.hpp"

namespace takt::cli {
namespace {

using Send = decltype(InputLine::send);

constexpr std::string_view blanks = " \t";

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw UsageError(fmt::format(format, std::forward<Args>(args)...));
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter =
        letter == '\t' ? ' ' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

// Enough of it to find in the file.
std::string quoted(std::string_view text) { return fmt::format("\"{:.40}\"", text); }

double parse_number(std::string_view word, std::string_view what) {
  std::string digits(word);
  if (const std::size_t comma = digits.find(','); comma != std::string::npos) {
    if (digits.size() - comma == 4 && !digits.starts_with("0,")) {
      reject("{} could have a decimal comma or a thousands one; write a point, or none",
             quoted(word));
    }
    digits[comma] = '.';
  }
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || !(std::abs(value) <= max_duration)) {
    reject("expected {}, not {}", what, quoted(word));
  }
  return value;
}

Key parse_key_name(std::string_view text) {
  if (const auto key = parse_key(text)) return *key;
  reject("{} is not a key; names are like A, 7, Space and Page Up", quoted(text));
}

// "Pad 2 South" is "Pad South" of the second pad. Gives the pad, from 0.
int take_pad_number(std::string& text) {
  std::string_view rest = text;
  if (lower_case(take_word(rest)) != "pad" || rest.empty() || rest[0] < '0' || rest[0] > '9')
    return 0;
  const double number = parse_number(take_word(rest), "a pad's number");
  if (number < 1 || number > max_pads || number != std::floor(number)) {
    reject("pads are numbered from 1 to {}", max_pads);
  }
  text = std::string("Pad ").append(rest);
  return static_cast<int>(number) - 1;
}

Send parse_key_line(EventType type, std::string_view text) {
  const std::size_t at = lower_case(text).find(" at ");
  const Key label = parse_key_name(text.substr(0, at));
  const Key place = at == std::string::npos ? Key::Unknown : parse_key_name(text.substr(at + 4));
  return [=](EventQueue& events, EventTime time) {
    if (type == EventType::Down) return events.key_down(label, place, time);
    const bool repeats = type == EventType::Repeat;
    if (place == Key::Unknown)
      return repeats ? events.key_repeat(label, time) : events.key_up(label, time);
    repeats ? events.key_repeat(label, place, time) : events.key_up(label, place, time);
  };
}

Send parse_button_line(EventType type, std::string_view text) {
  std::string unnumbered(text);
  const int pad = take_pad_number(unnumbered);
  const Button button = parse_button(unnumbered).value_or(Button());
  if (button.device() == Device::Keyboard || type == EventType::Repeat)
    return parse_key_line(type, text);
  const bool down = type == EventType::Down;
  if (button.device() == Device::Touch)
    reject("a gesture is made with lines such as \"finger 1 down 40 80\"");
  return [=](EventQueue& events, EventTime time) {
    if (button.device() == Device::Mouse) {
      const auto which = static_cast<MouseButton>(button.number());
      return down ? events.mouse_down(which, time) : events.mouse_up(which, time);
    }
    if (const int joystick = std::max(button.unit(), 0); button.device() == Device::Joystick)
      return down ? events.joystick_down(joystick, button, time)
                  : events.joystick_up(joystick, button, time);
    const auto which = static_cast<PadButton>(button.number());
    down ? events.pad_down(pad, which, time) : events.pad_up(pad, which, time);
  };
}

// Of a name such as "Joystick 2 Axis 1". One that names no joystick is of the first.
std::optional<JoystickAxis> parse_joystick_axis(std::string_view text) {
  const std::optional<Binding> binding = parse_binding(text).binding;
  std::optional<JoystickAxis> axis = binding && *binding == Binding(binding->parts[0].source)
                                         ? binding->parts[0].source.joystick_axis()
                                         : std::nullopt;
  if (!axis || axis->use != AxisUse::Whole) return std::nullopt;
  axis->joystick = std::max(axis->joystick, 0);
  return axis;
}

Send parse_axis(std::string_view text) {
  const std::size_t last_blank = std::min(text.find_last_of(blanks), text.size());
  std::string control(text.substr(0, last_blank));
  const int pad = take_pad_number(control);
  const auto axis = parse_pad_axis(control);
  const auto of_joystick = parse_joystick_axis(control);
  if (!axis && !of_joystick)
    reject("expected an axis and a value, as in Pad Left X 0.5, not {}", quoted(text));
  const auto value = static_cast<float>(parse_number(trimmed(text.substr(last_blank)), "a value"));
  if (of_joystick) {
    return [own = *of_joystick, value](EventQueue& events, EventTime time) {
      events.joystick_axis(own.joystick, own.axis, value, time);
    };
  }
  return [=, own = axis.value_or(PadAxis::LeftX)](EventQueue& events, EventTime time) {
    events.pad_axis(pad, own, value, time);
  };
}

Send parse_plug(bool connects, std::string_view text) {
  std::string control(text);
  if (const auto axis = parse_joystick_axis(control + " Axis 1")) {
    return [connects, joystick = axis->joystick](EventQueue& events, EventTime time) {
      connects ? events.joystick_connected(joystick, time)
               : events.joystick_disconnected(joystick, time);
    };
  }
  const int pad = take_pad_number(control);
  if (lower_case(trimmed(control)) != "pad")
    reject("expected Pad, Pad 2 or Joystick 2, not {}", quoted(text));
  return [=](EventQueue& events, EventTime time) {
    connects ? events.pad_connected(pad, time) : events.pad_disconnected(pad, time);
  };
}

Vec2 take_pair(std::string_view& text) {
  const auto x = static_cast<float>(parse_number(take_word(text), "x"));
  return {x, static_cast<float>(parse_number(take_word(text), "y"))};
}

void expect_end(std::string_view text) {
  if (!text.empty()) reject("expected the end of the line, not {}", quoted(text));
}

// "Pad 2 1.5 0": the last two numbers are the turn.
Send parse_gyro(std::string_view text) {
  std::string control(text);
  std::string_view rest = text;
  for (int words = 0; words < 3; ++words) take_word(rest);
  const int pad = rest.empty() ? 0 : take_pad_number(control);
  rest = control;
  if (lower_case(take_word(rest)) != "pad")
    reject("expected a pad and two angles, as in Pad 1.5 0, not {}", quoted(text));
  const Vec2 degrees = take_pair(rest);
  expect_end(rest);
  return [=](EventQueue& events, EventTime time) { events.pad_turn(pad, degrees, time); };
}

Send parse_finger(std::string_view text) {
  const auto finger = static_cast<std::int64_t>(parse_number(take_word(text), "a finger's number"));
  const std::string_view word = take_word(text);
  const std::string verb = lower_case(word);
  const bool has_place = verb == "down" || verb == "move";
  if (!has_place && verb != "up" && verb != "cancel")
    reject("expected down, move, up or cancel, not {}", quoted(word));
  const Vec2 place = has_place ? take_pair(text) : Vec2{};
  expect_end(text);
  return [=](EventQueue& events, EventTime time) {
    if (verb == "up") return events.finger_up(finger, time);
    if (verb == "cancel") return events.finger_cancelled(finger, time);
    verb == "down" ? events.finger_down(finger, place, time)
                   : events.finger_move(finger, place, time);
  };
}

// `mouse` is where the lines so far have left it.
Send parse_mouse(bool is_wheel, std::string_view text, const std::shared_ptr<Vec2>& mouse) {
  const Vec2 pair = take_pair(text);
  const std::optional<Vec2> motion =
      text.empty() || is_wheel ? std::nullopt : std::optional(take_pair(text));
  expect_end(text);
  return [=](EventQueue& events, EventTime time) {
    if (is_wheel) return events.wheel(pair, time);
    events.mouse_move(pair, motion.value_or(pair - *mouse), time);
    *mouse = pair;
  };
}

Send parse_text(std::string_view text) {
  if (text.empty()) reject("expected the text to type; write a space as \" \"");
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  return
      [typed = std::string(text)](EventQueue& events, EventTime time) { events.text(typed, time); };
}

Send parse_focus(std::string_view text) {
  const std::string change = lower_case(text);
  if (change == "lost") return &EventQueue::focus_lost;
  if (change == "gained") return &EventQueue::focus_gained;
  reject("expected \"focus lost\" or \"focus gained\", not {}", quoted(text));
}

InputLine parse_line(std::string_view line, const std::shared_ptr<Vec2>& mouse) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(line.data());
  if (utf8proc_decompose(bytes, std::ssize(line), nullptr, 0, utf8proc_option_t{}) < 0) {
    reject("this line is not UTF-8; save the file as UTF-8");
  }
  const double time = parse_number(take_word(line), "a time in seconds");
  if (time < 0) reject("the time {} is before the start", time);
  const std::string_view word = take_word(line);
  const std::string verb = lower_case(word);
  if (verb == "text") return {time, parse_text(line)};

  line = trimmed(line.substr(0, line.find('#')));
  if (verb == "focus") return {time, parse_focus(line)};
  if (verb == "down") return {time, parse_button_line(EventType::Down, line)};
  if (verb == "up") return {time, parse_button_line(EventType::Up, line)};
  if (verb == "repeat") return {time, parse_button_line(EventType::Repeat, line)};
  if (verb == "gyro") return {time, parse_gyro(line)};
  if (verb == "finger") return {time, parse_finger(line)};
  if (verb == "axis") return {time, parse_axis(line)};
  if (verb == "plug" || verb == "unplug") return {time, parse_plug(verb == "plug", line)};
  if (verb == "move" || verb == "wheel") return {time, parse_mouse(verb == "wheel", line, mouse)};
  if (verb == "tap") {
    return {time,
            [down = parse_button_line(EventType::Down, line),
             up = parse_button_line(EventType::Up, line)](EventQueue& events, EventTime when) {
              down(events, when);
              up(events, when);
            }};
  }
  reject(
      "expected down, up, tap, repeat, text, focus, move, wheel, axis, gyro, finger, plug or "
      "unplug, not {}",
      quoted(word));
}

}  // namespace

std::vector<InputLine> parse_input(std::string_view text, std::string_view name) {
  std::vector<InputLine> lines;
  const auto mouse = std::make_shared<Vec2>();
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(whole.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    const std::string_view line = trimmed(whole);
    try {
      if (!line.empty() && line.front() != '#') lines.push_back(parse_line(line, mouse));
    } catch (const UsageError& error) {
      reject("{}:{}: {}", name, number, error.what());
    }
  }
  std::stable_sort(lines.begin(), lines.end(),
                   [](const InputLine& a, const InputLine& b) { return a.time < b.time; });
  return lines;
}

std::vector<InputLine> read_input_file(const std::string& path) {
  return path.empty() ? std::vector<InputLine>() : parse_input(read_text_file(path), path);
}

void InputPlayer::play_frame(Context& ctx, double seconds, StepFunction step) {
  const double time = ctx.time.real_elapsed() + seconds;
  const double rate = ctx.time.step_rate();
  for (; next_ < lines_.size(); ++next_) {
    // Sent at the end of the step that it falls in, it reaches that step at any frame rate.
    const double step_end = std::ceil(lines_[next_].time * rate - 1e-6) / rate;
    if (step_end > time + 1e-8) break;
    lines_[next_].send(ctx.events, step_end);
  }
  ctx.advance(seconds, step);
}

}  // namespace takt::cli
