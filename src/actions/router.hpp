#pragma once

#include <span>
#include <vector>

#include "actions/analog.hpp"
#include "actions/setup.hpp"
#include "input/input_view.hpp"
#include "input/physical.hpp"

namespace takt::detail {

using Reason = Explanation::Reason;

/// One chord of one binding in force.
struct Route {
  std::uint8_t player = 0;
  Action action;
  Chord chord;
  Vec2 direction;  ///< In which it pushes the action; none for a whole stick.

  friend bool operator==(const Route&, const Route&) = default;
};

/// Something that has moved: a physical button, or a channel of a pad or of the mouse.
struct Physical {
  static Physical of_button(Button button, Key label) {
    return {button, label, Channel::LeftStick, button.device(), pad_of(button)};
  }
  static Physical of_channel(Channel channel, int pad);

  Button button;
  Key label = Key::Unknown;
  Channel channel = Channel::LeftStick;  ///< If there is no button.
  Device device = Device::Keyboard;
  std::uint8_t pad = 0;

  friend bool operator==(const Physical&, const Physical&) = default;
};

/// Decides which actions an input reaches.
class Router {
 public:
  struct Choice {
    const Route* route;
    Reason reason;   ///< `Fired` if it gets there.
    std::size_t by;  ///< The context that consumed it, or the action that it lost to.
    int level = 0;   ///< Of its context in the stack, from 1.
  };

  using Stack = std::vector<std::size_t> PlayerSetup::*;
  Router(const ActionSetup& setup, Stack which) : stack(which), setup_(setup) {}

  /// Bindings or players have changed.
  void forget() {
    stale_ = true;
    remembered_version_.reset();
  }
  /// One for each route from `physical`. Valid until the next call.
  TAKT_HOT std::span<const Choice> route(const Physical& physical, const InputView& input,
                                         bool blocked) {
    if (remembered_version_ == setup_.version && !blocked && !has_any_modifier(input)) {
      const Remembered known = remembered_[physical.button.index()];
      if (known.is_known && known.label == physical.label)
        return {remembered_choices_.data() + known.first, known.count};
    }
    return route_anew(physical, input, blocked);
  }
  /// Why no input reaches the action now, whatever it is; else `Fired`.
  [[nodiscard]] Choice check_context(std::size_t player, Action action, bool blocked) const;

  const Stack stack;  ///< Of the contexts that it goes by.

 private:
  /// Where a button goes while the setup stays the same, nothing is blocked and no modifier is
  /// down.
  struct Remembered {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Key label = Key::Unknown;
    bool is_known = false;
  };

  [[nodiscard]] bool has_any_modifier(const InputView& input) const {
    bool has = has_analog_modifier_;
    for (const Button modifier : modifiers_) has |= input.buttons.has(modifier, Held);
    return has;
  }
  TAKT_COLD std::span<const Choice> route_anew(const Physical& physical, const InputView& input,
                                               bool blocked);
  void remember(const Physical& physical);
  void build();
  void gather(unsigned index);
  [[nodiscard]] bool has_modifiers(const Route& route, const Physical& physical,
                                   const InputView& input) const;
  void settle_rivals();

  const ActionSetup& setup_;
  bool stale_ = true;
  std::vector<Route> routes_;          // by button or channel
  std::vector<std::uint32_t> starts_;  // of each one's routes
  std::vector<Choice> choices_;
  std::vector<Button> modifiers_;  // of all chords
  bool has_analog_modifier_ = false;
  std::optional<std::uint64_t> remembered_version_;
  std::vector<Remembered> remembered_;  // by button
  std::vector<Button> remembered_buttons_;
  std::vector<Choice> remembered_choices_;
};

}  // namespace takt::detail
