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

/// An input that is working an action.
struct Hold {
  Physical physical;
  bool is_simple = false;  ///< As `PlayerSetup::Choices` has it for the action.
  Route route;             ///< With no chord if it is injected.
};

/// Whether an input gets to an action.
struct Passage {
  Reason reason = Reason::Fired;  ///< If it does.
  std::uint16_t by = 0;           ///< The context that consumed it, or the action that it lost to.
  int level = 0;                  ///< Of its context in the stack, from 1.
};

/// Decides which actions an input reaches.
class Router {
 public:
  struct Choice : Hold, Passage {};

  using Stack = std::vector<std::size_t> PlayerSetup::*;
  Router(const ActionSetup& setup, Stack which) : stack(which), setup_(setup) {}

  /// The setup has changed: with `of_routes`, its bindings or players.
  void forget(bool of_routes);
  /// One for each route from `physical`. Valid until the next call.
  TAKT_COLD std::span<const Choice> route(const Physical& physical, const InputView& input,
                                          bool blocked);
  /// The same, and remembered for the next time unless it is blocked.
  std::span<const Choice> route_button(Button button, Key label, const InputView& input,
                                       bool blocked) {
    if (blocked) return route(Physical::of_button(button, label), input, true);
    if (stale_) return route_and_remember(button, label, input);
    const Remembered& known = remembered_[button.index()];
    if (!known.is_known || known.label != label || (known.has_chords && has_any_modifier(input)))
      return route_and_remember(button, label, input);
    return {remembered_choices_.data() + known.first, known.count};
  }
  /// Why no input reaches the action now, whatever it is; else `Fired`.
  [[nodiscard]] Passage check_context(std::size_t player, Action action, bool blocked) const;

  const Stack stack;  ///< Of the contexts that it goes by.

 private:
  /// Where a button goes while the setup stays the same, nothing is blocked and no modifier that
  /// could matter is down.
  struct Remembered {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Key label = Key::Unknown;
    bool is_known = false;
    bool has_chords = false;
  };

  [[nodiscard]] bool has_any_modifier(const InputView& input) const {
    bool has = has_analog_modifier_;
    for (const Button modifier : modifiers_) has |= input.buttons.has(modifier, Held);
    return has;
  }
  TAKT_RARE std::span<const Choice> route_and_remember(Button button, Key label,
                                                       const InputView& input);
  void build();
  void gather(unsigned index, const Physical& physical);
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
  std::vector<Remembered> remembered_;  // by button
  std::vector<Button> remembered_buttons_;
  std::vector<Choice> remembered_choices_;
};

}  // namespace takt::detail
