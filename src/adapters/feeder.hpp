#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "takt/input/event_queue.hpp"

namespace takt::detail {

/// By a pad's USB vendor, or else by its name, for libraries that do not know better.
[[nodiscard]] PadStyle guess_pad_style(std::uint16_t usb_vendor, std::string_view name);

/// What every adapter does between its library's events and the queue.
class Feeder {
 public:
  enum class KeyAction : std::uint8_t { Down, Up, Repeat };

  explicit Feeder(EventQueue& queue) : events(queue) {}

  /// Starts an event that happened this many seconds ago. Without it, events have no time.
  void stamp(double age) { time = events.now() - age; }

  /// `label` is for a key that the user has remapped, as Caps Lock to Escape; else it is unknown.
  void key(KeyAction action, Key position, char32_t character, Key label = Key::Unknown);
  /// From 0, in `MouseButton`'s order.
  void mouse_button(int number, bool down);
  /// The library has stopped taking text, and so will not end a composition.
  void end_composition();
  /// Releases just before it were the library's doing, and become cancellations.
  void focus_lost();

  /// `id` is the library's, for as long as the pad is plugged in. A pad whose `identity` was here
  /// before gets its number back. False if it is known already, or all numbers are taken.
  bool pad_added(std::int64_t id, std::string_view identity, PadStyle style);
  bool joystick_added(std::int64_t id, std::string_view identity);
  /// Of a pad or a joystick. False if it was not known.
  bool removed(std::int64_t id);
  void pad_button(std::int64_t id, int button, bool down);
  /// Sticks are as libraries give them, with down positive.
  void pad_axis(std::int64_t id, int axis, float value);
  /// In radians a second about the pad's x, which points right, and its y, which points up.
  void pad_gyro(std::int64_t id, Vec2 about_axes, double seconds);
  void joystick_button(std::int64_t id, int button, bool down);
  /// `directions` has a bit for each `Hat`, as SDL and GLFW give it.
  void joystick_hat(std::int64_t id, int hat, unsigned directions);
  void joystick_axis(std::int64_t id, int axis, float value);

  [[nodiscard]] std::optional<std::int64_t> pad_id(std::optional<int> pad) const;
  [[nodiscard]] std::optional<int> pad_of(std::int64_t id) const { return number_in(pads_, id); }
  [[nodiscard]] std::optional<int> joystick_of(std::int64_t id) const {
    return number_in(joysticks_, id);
  }

  EventQueue& events;
  EventTime time;

 private:
  static constexpr int window = -1;  // the source of keys and mouse buttons; the others are units

  struct Slot {
    std::optional<std::int64_t> id;
    std::string identity;
  };
  struct Sighting {
    double time = 0;
    std::uint64_t frame = 0;
  };
  /// The releases from one source that end the queue, and came at one instant.
  struct Releases {
    int source = window;
    Sighting start;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] Sighting now() const { return {time ? time->seconds : 0, events.frames()}; }
  static std::optional<int> number_in(std::span<const Slot> slots, std::int64_t id);
  static std::optional<int> give_number(std::span<Slot> slots, std::int64_t id,
                                        std::string_view identity);
  void set_joystick_button(std::int64_t id, Button button, bool down);
  [[nodiscard]] bool releases_go_on(int source, std::size_t queue_size) const;
  void note_release(int source, std::size_t size_before);
  void cancel_releases(int source);

  std::array<Slot, max_pads> pads_;
  std::array<Slot, max_joysticks> joysticks_;
  std::array<Sighting, key_count> last_seen_{};
  Releases releases_;
};

}  // namespace takt::detail
