#pragma once

#include <functional>

#include "frontend/event_relay.hpp"
#include "frontend/pointers.hpp"
#include "frontend/resolver.hpp"
#include "simulation/simulated_input.hpp"

namespace takt::detail {

/// What the people at this machine do and have chosen: their bindings, settings and menus, the
/// frame's view of keys and actions, and the input that waits for steps. Nothing that happens to
/// the simulation changes their choices.
///
/// A *person* is one who plays at this machine; see `Seats`.
class PlayerInput {
 public:
  /// Both must outlive it.
  PlayerInput(const Catalog& catalog, const GameClock& clock);
  PlayerInput(const PlayerInput&) = delete;
  PlayerInput& operator=(const PlayerInput&) = delete;

  /// Grows to the catalog, and to at least so many people.
  void fit(std::size_t people = 1);
  [[nodiscard]] Rules rules() const { return {catalog_, settings_, menus_.gates}; }

  /// @name A frame
  /// @{
  /// `real` has just advanced.
  void open(const ClockState& real);
  /// Applies an event to the frame view, and queues what steps may see of it.
  void admit(Event& event);
  /// After the frame's events.
  void settle() {
    resolver_.follow_time(keys.now.seconds());
    actions.settle(rules());
  }
  void close();
  /// @}

  /// @name The people's choices
  /// Values arrive checked. Each choice acts at once in the frame, and steps hear of it in order.
  /// @{
  void set_bindings(std::size_t person, Action action,
                    BindingTable::Bindings BindingTable::Choice::*which,
                    BindingTable::Bindings bindings);
  void assign(std::size_t person, Devices devices);
  /// The game's own value, which the caller gives to the simulation too.
  void set_setting(Action action, const SettingField& field, double value);
  void override_setting(std::size_t person, Action action, const SettingField& field,
                        std::optional<double> value);
  void set_timing_scale(std::size_t person, double scale);
  void set_default_timing_scale(std::size_t person, double scale) {
    fit(person + 1);
    bindings_.players[person].default_timing_scale = scale;
  }
  /// `change` takes the `Menus`.
  template <class Change>
  void change_menus(Change change) {
    change(menus_);
    follow_menus();
  }
  void set_blocks(int count);
  /// Between steps.
  void inject(std::size_t person, Action action, Vec2 value);
  void set_pointer_view(std::size_t person, const PointerView& view);
  /// @}

  /// @name What the simulation shows
  /// @{
  /// Its contexts and blocks count in the frame too.
  void follow(const SimulatedInput& simulated);
  /// A toggle remembers, so a press that only one view saw would set them apart for good. Call it
  /// once steps have seen all that the frame has.
  void follow_toggles(const SimulatedInput& simulated);
  void show_injected(std::size_t player, Action action, Vec2 value);
  /// Shows in the frame what the players at other machines did in a step.
  void show_others(const StepInput& input);
  /// The same for what they hold in a state that has come from another machine.
  void show_others(const SimulatedInput& simulated);
  /// @}

  /// @name Feeding steps
  /// @{
  /// The next step's input: what is stamped up to `until`. `input` is empty.
  void take(const SimulatedInput& simulated, double until, StepInput& input);
  /// Steps have had their input from elsewhere, so what waits is not for them.
  void drop_waiting();
  /// Steps may now hold other keys, or have other settings, than the people here.
  void note_jump() { is_aligned_ = false; }
  /// After that, queues the edges and commands that bring them in line.
  void align(const SimulatedInput& simulated) {
    if (!is_aligned_) bring_in_line(simulated);
  }
  /// Calls `send` with the definitions and the game's settings that `simulated` lacks.
  void send_setup(const SimulatedInput& simulated,
                  const std::function<void(const Command&)>& send) const;
  /// The first people here become the players that `seats` has at this machine. With `is_networked`
  /// false, the rest of the players are people here too.
  void sit_at(const Seats& seats, bool is_networked);
  /// @}

  [[nodiscard]] const BindingTable& bindings() const { return bindings_; }
  [[nodiscard]] const SettingsTable& settings() const { return settings_; }
  [[nodiscard]] const Menus& menus() const { return menus_; }
  [[nodiscard]] const Seats& seats() const { return seats_; }
  [[nodiscard]] int last_pad(std::size_t person) const { return used_[person].pad; }
  [[nodiscard]] EventRelay::Hidden hidden() const { return hidden_; }
  [[nodiscard]] std::optional<int> pad_in_hand(std::size_t person) const;
  /// Whether that axis has ever had an event.
  [[nodiscard]] bool has_heard(std::size_t unit, PadAxis axis) const {
    return (heard_axes_[unit] >> static_cast<unsigned>(axis) & 1) != 0;
  }
  /// For a recording of that version.
  void follow_version_1() { resolver_.is_of_version_1 = true; }

  InputView keys;
  ActionView actions;  ///< By person.
  StepQueue steps;
  StepAside aside;

 private:
  /// A person's last device. What is typed in private does not change the one for steps.
  struct Used {
    Device for_steps = Device::Keyboard;
    Device told = Device::Keyboard;
    std::uint8_t pad = 0;
  };

  void note_device(const Event& event, bool is_private);
  void follow_mouse() {
    if (!catalog_.pointers().empty())
      pointers_.follow_mouse(bindings_,
                             points_by_touch_ ? keys.touch_position : keys.mouse_position);
  }
  void follow_menus();
  void follow_settings(Action action);
  void catch_up();
  void bring_in_line(const SimulatedInput& simulated);
  void send_overrides(const SettingsTable& simulated, std::size_t person);
  void forget_stale_injections(const SimulatedInput& simulated);

  const Catalog& catalog_;
  const GameClock& clock_;
  BindingTable bindings_;
  SettingsTable settings_;
  Seats seats_;
  Menus menus_{catalog_};
  Privacy privacy_;
  EventRelay event_relay_{steps};
  ActionRelay action_relay_{catalog_, menus_, seats_, steps};
  Resolver resolver_{{rules(), bindings_, menus_, keys, actions, action_relay_, aside}};
  Pointers pointers_{catalog_, actions, aside.actions};
  EventRelay::Hidden hidden_ = EventRelay::Hidden::None;
  std::array<Menus::Contexts, max_players> covered_{};  // as steps have been told
  std::array<Used, max_players> used_{};
  std::array<std::uint8_t, unit_count> heard_axes_{};
  bool points_by_touch_ = false;
  std::size_t known_contexts_ = 1;
  bool is_aligned_ = true;
};

}  // namespace takt::detail
