#include "recordings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <takt/time/format.hpp>

namespace takt::cli {
namespace {

std::string numbered(const Event& event, std::string_view name) {
  return event.pad == 0 ? std::string(name)
                        : fmt::format("Pad {}{}", event.pad + 1, name.substr(3));
}

// As an input file has it. Nothing for what another line brings about.
std::string line_of(const Event& event) {
  if (event.cancelled && event.type != EventType::FingerUp) return "";
  if (event.button.device() == Device::Touch) return "";
  const int number = event.pad + 1;
  switch (event.type) {
    case EventType::Down:
    case EventType::Up:
    case EventType::Repeat: {
      const char* verb = std::array{"down", "up", "repeat"}[static_cast<std::size_t>(event.type)];
      if (event.button.device() == Device::Joystick)
        return fmt::format("{} {}", verb, name(event.button));
      if (event.key == Key::Unknown)
        return fmt::format("{} {}", verb, numbered(event, name(event.button)));
      if (event.key == event.position) return fmt::format("{} {}", verb, name(event.key));
      return fmt::format("{} {} at {}", verb, name(event.key), name(event.position));
    }
    case EventType::Text:
      return fmt::format("text \"{}\"", on_one_line(event.text()));
    case EventType::FocusLost:
      return "focus lost";
    case EventType::FocusGained:
      return "focus gained";
    case EventType::MouseMove:
      return fmt::format("move {} {} {} {}", event.value.x, event.value.y, event.motion.x,
                         event.motion.y);
    case EventType::Wheel:
      return fmt::format("wheel {} {}", event.motion.x, event.motion.y);
    case EventType::PadAxis:
      return fmt::format("axis {} {}", numbered(event, name(event.axis)), event.value.x);
    case EventType::PadConnected:
    case EventType::PadDisconnected:
      return fmt::format("{}plug {}", event.type == EventType::PadConnected ? "" : "un",
                         numbered(event, "Pad"));
    case EventType::JoystickAxis:
      return fmt::format("axis Joystick {} Axis {} {}", number, static_cast<int>(event.axis) + 1,
                         event.value.x);
    case EventType::JoystickConnected:
    case EventType::JoystickDisconnected:
      return fmt::format("{}plug Joystick {}",
                         event.type == EventType::JoystickConnected ? "" : "un", number);
    case EventType::Gyro:
      return fmt::format("gyro {} {} {}", numbered(event, "Pad"), event.motion.x, event.motion.y);
    case EventType::FingerDown:
    case EventType::FingerMove:
      return fmt::format("finger {} {} {} {}", number,
                         event.type == EventType::FingerDown ? "down" : "move", event.value.x,
                         event.value.y);
    case EventType::FingerUp:
      return fmt::format("finger {} {}", number, event.cancelled ? "cancel" : "up");
    default:
      return "";
  }
}

}  // namespace

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return line;
}

std::string program_of(const std::string& file) {
  auto [summary, error] = replay::inspect(path_of(file));
  if (error) throw UsageError(*error);
  return summary.values[program_value];
}

int inspect_recording(const std::string& file) {
  const auto [summary, error] = replay::inspect(path_of(file));
  if (error) throw UsageError(*error);
  const std::string frames = summary.mode == replay::Mode::Frames
                                 ? fmt::format(" in {} frames and {}", summary.frames,
                                               format_time(summary.seconds + 1e-6, true))
                                 : "";
  fmt::print("# {} steps{}, in format version {}{}\n", summary.steps, frames, summary.version,
             summary.is_whole ? "" : "; the recording is cut off there");
  if (summary.starts_after)
    fmt::print("# it starts from the state after step {}\n", *summary.starts_after);
  for (const auto& [name, value] : summary.values)
    fmt::print("# {}: {}\n", on_one_line(name), on_one_line(value));

  // Times are step time, which has no pauses. The middle of a step is safe from rounding.
  double rate = default_step_rate;
  double start = 0;
  replay::inspect(path_of(file), [&](std::uint64_t /*number*/, const StepInput& input) {
    for (const PlacedCommand& each : input.commands) {
      if (const auto* set = std::get_if<command::SetStepRate>(&each.command))
        rate = std::clamp(set->rate, min_step_rate, max_step_rate);
    }
    for (const Event& event : input.events) {
      const std::string line = line_of(event);
      if (line.empty()) continue;
      if (event.paused) fmt::print("# while paused:\n");
      fmt::print("{:.4f} {}\n", start + 0.5 / rate, line);
    }
    start += 1 / rate;
  });
  return Done;
}

int diff_recordings(const std::string& first, const std::string& second) {
  const auto [mismatch, error, has_compared_hashes] =
      replay::compare(path_of(first), path_of(second));
  if (error) throw UsageError(*error);
  if (!mismatch && !has_compared_hashes) {
    fmt::print(
        "they have the same input; their hashes are of two format versions, and were not "
        "compared\n");
    return Done;
  }
  if (!mismatch) return fmt::print("they are the same in every step\n"), Done;
  fmt::print("they first differ in step {}, in {}\n", mismatch->step, on_one_line(mismatch->what));
  return Failed;
}

int Outcome::report(std::FILE* stream) const {
  if (error_) throw UsageError(*error_);
  std::fflush(stdout);
  if (mismatch_) {
    fmt::print(stream, "the replay first differs in step {}, in {}\n", mismatch_->step,
               mismatch_->what);
    return Failed;
  }
  const std::string verdict =
      summary_.why_unchecked
          ? fmt::format(
                "but not checked: its hashes are of format version {}. `takt replay OLD "
                "--record NEW` gives a recording that can be checked",
                summary_.version)
          : "with every hash equal";
  fmt::print(stream, "{} of {} steps replayed, {}{}\n", steps_, summary_.steps, verdict,
             summary_.is_whole ? "" : "; the recording is cut off there");
  return Done;
}

}  // namespace takt::cli
