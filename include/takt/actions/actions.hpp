#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/actions/binding.hpp"
#include "takt/actions/settings.hpp"
#include "takt/detail/flags.hpp"
#include "takt/input/listener.hpp"

namespace takt {

inline constexpr int max_players = 8;
inline constexpr std::size_t max_actions = 4096;
inline constexpr std::size_t max_action_contexts = 256;
/// For one action of one player.
inline constexpr std::size_t max_bindings = 64;

/// Names an action of one context. The default one names none, and is never pressed.
struct Action {
  std::uint16_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend bool operator==(Action, Action) = default;
  void serialize(Archive& archive);
  using PlainState = Action;  ///< A snapshot copies its memory.
};

/// One chord among a player's bindings.
struct BindingSlot {
  Action action;
  std::size_t binding = 0;  ///< One past the last adds a binding.
  std::size_t part = 0;     ///< Of an axis or stick that is made of keys.
  /// In `conflicts`, another player who shares the keyboard.
  std::optional<int> player = std::nullopt;

  friend bool operator==(const BindingSlot&, const BindingSlot&) = default;
  TAKT_FIELDS(action, binding, part, player)
};

/// What `rebind` does to other slots that have the new chord.
enum class OnConflict : std::uint8_t { Swap, Keep, Refuse };

struct Devices {
  bool keyboard = false;  ///< With the mouse and the screen. Players can share it.
  std::optional<int> pad = std::nullopt;
  std::optional<int> joystick = std::nullopt;

  friend bool operator==(const Devices&, const Devices&) = default;
  TAKT_FIELDS(keyboard, pad, joystick)
};

/// One shake of a pad. Those that overlap add up.
struct Rumble {
  float low = 0.5;  ///< The heavy motor, from 0 to 1.
  float high = 0.5;
  Duration length = 0.2;  ///< Of real time.
  Duration fade_out = 0;  ///< The end of that, over which it dies away.
};

/// From the window to the game's world: a pointer is at `origin` plus the mouse's position times
/// `scale`. It is this machine's own.
struct PointerView {
  Vec2 origin;
  Vec2 scale{1, 1};
};

/// What came of the last input for an action.
struct Explanation {
  enum class Reason : std::uint8_t {
    // clang-format off
    NoInput, Fired, Unbound, OtherDevice, ContextInactive, Blocked, Consumed, MissingModifier,
    LostToChord, UnderThreshold, NeedsFreshPress, TriggerNotMet, CutOff,
    // clang-format on
  };

  Reason reason;
  std::string text;  ///< As in "consumed by the context menu".
};

/// One player's actions. `ctx.actions` is the first player's; in the frames of a network game, it
/// is that of the person at this machine.
///
/// As with keys, queries describe the step or the frame, and each view sees every edge once. An
/// action that is cut off (by focus loss, unplugging, blocking, a context or unbinding) stops being
/// `held` at once, and is `cancelled`, not `released`, in the next step and frame.
class PlayerActions {
  using Flag = detail::ActionFlag;

 public:
  PlayerActions(const PlayerActions&) = delete;
  PlayerActions& operator=(const PlayerActions&) = delete;
  /// @cond
  PlayerActions(detail::Core& core, int index);
  /// @endcond

  /// @name Queries
  /// An axis or a stick is pressed and held when it is past its threshold.
  /// @{
  [[nodiscard]] bool pressed(Action action) const { return has(action, Flag::Pressed); }
  [[nodiscard]] bool held(Action action) const { return has(action, Flag::Held); }
  [[nodiscard]] bool released(Action action) const { return has(action, Flag::Released); }
  [[nodiscard]] bool cancelled(Action action) const { return has(action, Flag::Cancelled); }
  /// Leaves out the repeats of `Trigger::Repeat`.
  [[nodiscard]] int press_count(Action action) const;
  /// An axis from -1 to 1, plus the motion of a mouse or wheel, times the sensitivity. For a
  /// button, 1 while it is held. A key that is tapped within one step or frame counts for all of
  /// it.
  [[nodiscard]] float value(Action action) const { return vector(action).x; }
  /// The same for a stick: right and up are positive, and the length is at most 1. For a pointer,
  /// its place.
  [[nodiscard]] Vec2 vector(Action action) const;
  [[nodiscard]] std::optional<double> held_for(Action action) const;
  /// From 0 to 1, towards `hold_time`.
  [[nodiscard]] float progress(Action action) const;
  /// Whether it was pressed within its `buffer`, and not yet consumed in this view.
  [[nodiscard]] bool buffered(Action action) const;
  /// The same, but true only once for a press.
  bool consume(Action action);
  [[nodiscard]] Explanation explain(Action action) const;
  /// @}

  /// @name The game's bindings
  /// Other players have the first one's, until they are given their own for that action.
  /// @{
  /// Adds a binding. False, and logged, if it is not valid or does not fit the kind of action.
  bool bind(Action action, const Binding& binding);
  bool bind(Action action, std::string_view text);
  /// Adds all, or none.
  bool bind(Action action, std::span<const Binding> bindings);
  /// Replaces them all.
  bool set_default_bindings(Action action, std::span<const Binding> bindings);
  /// Removes the player's override too.
  void unbind(Action action);
  /// Those in force. Valid until they change.
  [[nodiscard]] std::span<const Binding> bindings(Action action) const;
  /// For the player's layout, and the device that they used last: "ZQSD", "Ctrl+S", "Cross".
  [[nodiscard]] std::string prompt(Action action) const;
  [[nodiscard]] std::string prompt(const Binding& binding) const;
  /// @}

  /// @name The player's overrides
  /// @{
  /// Waits for this player's next key, button, notch or push of a stick, which the game does not
  /// see. Escape cancels.
  void listen();
  void cancel_listening();
  [[nodiscard]] bool is_listening() const { return listening_; }
  /// What `listen` caught, in the frame in which it did.
  [[nodiscard]] std::optional<Chord> heard() const;
  /// The other slots in the same context that have `chord`: this player's, and those of players who
  /// share its device.
  [[nodiscard]] std::vector<BindingSlot> conflicts(BindingSlot slot, const Chord& chord) const;
  /// With `Swap`, they get what `slot` had. False, with nothing changed, if it is refused.
  bool rebind(BindingSlot slot, const Chord& chord, OnConflict on_conflict = OnConflict::Swap);
  bool override_bindings(Action action, std::span<const Binding> bindings);
  [[nodiscard]] bool has_overridden_bindings(Action action) const;
  /// Keeps, as the player's, the members that differ from the game's: `toggle`, `sensitivity`...
  void override_settings(Action action, const ActionSettings& settings);
  /// Those in force.
  [[nodiscard]] const ActionSettings& settings(Action action) const;
  /// 1 to 10 times the usual `tap_time`, `gap` and `buffer`.
  void set_timing_scale(double scale);
  [[nodiscard]] double timing_scale() const;
  /// The game's own, which `reset_all` goes back to. It sets the player's too, unless that differs.
  void set_default_timing_scale(double scale);
  [[nodiscard]] double default_timing_scale() const;
  /// Back to the game's bindings and settings. A slot that the player has given one of those gets
  /// what this action had, as with `OnConflict::Swap`.
  void reset(Action action);
  void reset_all();
  /// @}

  /// @name The stack of contexts
  /// A button that is down when its context becomes active needs a fresh press. Axes and sticks
  /// take their value at once.
  /// @{
  /// Makes it active, above the others of its priority.
  void push(std::string_view context);
  /// Wherever it is in the stack.
  void pop(std::string_view context);
  [[nodiscard]] bool is_active(std::string_view context) const;
  /// @}

  /// @name Devices
  /// Until it is assigned some, the first player has all that no other player has.
  /// @{
  /// The pad and the joystick are taken from whoever had them.
  void assign(Devices devices);
  [[nodiscard]] std::optional<Devices> devices() const;
  [[nodiscard]] bool has_lost_pad() const;
  [[nodiscard]] Device last_device() const;
  /// The pad that the player was assigned, or else the one that they are playing with. An adapter
  /// gives its library's handle for it.
  [[nodiscard]] std::optional<int> pad() const;
  /// Shakes that pad. It stops on a pause, on a loss of focus and at the context's end. From a step
  /// it starts once, however often the step runs, and stops if the step is taken back.
  void rumble(const Rumble& rumble = {});
  void stop_rumble();
  /// @}

  /// Works an action as a device would, from the next step, until it is given 0 or is cut off. A
  /// pointer stays at that place until the player's mouse moves.
  void inject(Action action, Vec2 value);
  void inject(Action action, double value) { inject(action, Vec2{static_cast<float>(value), 0}); }
  /// How this player's pointers follow the mouse from now on. Call it when the camera moves.
  void set_pointer_view(const PointerView& view);
  /// Whether "forward" in a sequence is left.
  void set_mirrored(bool mirrored);

  [[nodiscard]] int index() const { return index_; }

 protected:
  /// @cond
  detail::Core& core_;
  /// @endcond

 private:
  friend class detail::Core;

  [[nodiscard]] bool has(Action action, unsigned flag) const {
    return action.id < flags_.size() && ((flags_[action.id] | ui_flags_[action.id]) & flag) != 0;
  }
  Verdict hear(const Event& event);
  [[nodiscard]] std::optional<Source> hear_axis(const Event& event);

  int index_;
  std::span<const std::uint16_t> flags_;
  const std::uint16_t* ui_flags_ = nullptr;  // as many; a step reads UI actions from the frontend
  Subscription subscription_;
  bool listening_ = false;
  Chord modifiers_down_;             // while listening, as the next is
  std::vector<float> resting_axes_;  // by unit and axis
  std::optional<Chord> heard_;
  std::uint64_t heard_in_frame_ = 0;
};

/// `ctx.actions`: what the actions are, and the players who work them.
///
/// A name is "context.action", or just "action" in the context "gameplay", which alone is active at
/// the start. Names ignore letter case and spacing.
class Actions : public PlayerActions {
 public:
  static constexpr std::string_view default_context = "gameplay";

  /// Each gives the action with that name, and makes it if there is none.
  Action button(std::string_view name) { return define(name, ActionKind::Button, {}); }
  Action axis(std::string_view name) { return define(name, ActionKind::Axis, {}); }
  Action stick(std::string_view name) { return define(name, ActionKind::Stick, {}); }
  Action button(std::string_view name, const ActionSettings& settings) {
    return configure(button(name), settings);
  }
  Action axis(std::string_view name, const ActionSettings& settings) {
    return configure(axis(name), settings);
  }
  Action stick(std::string_view name, const ActionSettings& settings) {
    return configure(stick(name), settings);
  }
  /// An action that is pressed and released at the end of up to 8 steps, each the press of an
  /// action or a stick's turn: "move down, move down-forward, move forward, punch". A step can
  /// also be "move neutral", "punch + kick" or "move back for 0.8s".
  Action sequence(std::string_view name, std::string_view steps) {
    return define(name, ActionKind::Sequence, steps);
  }

  /// A place in the game's world, which follows the player's mouse and takes no bindings.
  Action pointer(std::string_view name) { return define(name, ActionKind::Pointer, {}); }

  /// Sets the game's settings, and gives `action`.
  Action configure(Action action, const ActionSettings& settings);
  [[nodiscard]] const ActionSettings& default_settings(Action action) const;
  void configure_context(std::string_view context, const ActionContextSettings& settings);

  [[nodiscard]] Action find(std::string_view name) const;
  [[nodiscard]] bool has_context(std::string_view context) const;
  /// Their ids run from 1 to `count()`.
  [[nodiscard]] std::vector<Action> all() const;
  [[nodiscard]] std::size_t count() const;
  /// Without its context.
  [[nodiscard]] std::string_view name(Action action) const;
  [[nodiscard]] std::string_view context(Action action) const;
  [[nodiscard]] ActionKind kind(Action action) const;
  /// Why it cannot have `binding`, or nothing.
  [[nodiscard]] std::optional<std::string> misfit(Action action, const Binding& binding) const;

  /// @cond
  void log(std::string_view line) const;
  /// @endcond

  /// Clamped to the range from 0 to `max_players - 1`.
  [[nodiscard]] PlayerActions& player(int index);
  /// Call it in each frame of a lobby. A press on a device that nobody was assigned gives that to a
  /// player whose pad is lost, or else to the first who has none. Gives that player, so call it
  /// until it gives nothing. A pad that presses the same button at the same moment as one that has
  /// joined is taken to be that pad again, as under Steam; if it is not, its next press joins.
  std::optional<int> join_on_press();

 private:
  friend class detail::Core;

  explicit Actions(detail::Core& core) : PlayerActions(core, 0) {}
  ~Actions() = default;

  Action define(std::string_view name, ActionKind kind, std::string_view steps);
};

}  // namespace takt
