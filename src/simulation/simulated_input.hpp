#pragma once

#include <memory>

#include "actions/action_view.hpp"
#include "input/input_view.hpp"
#include "time/game_clock.hpp"

namespace takt::detail {

/// What steps know of keys and actions, and the contexts and settings that they go by.
class SimulatedInput {
 public:
  /// The catalog must outlive it. `DefineAction` and `ConfigureContext` add to it.
  explicit SimulatedInput(Catalog& names) : catalog(&names) {}

  /// Applies a step's events, actions and commands in their order, apart from those about time.
  /// The clock is at the step's start. It marks the events that the game must not see.
  void begin_step(StepInput& input, const GameClock& clock);
  /// Inside a step.
  void apply(const Command& command);
  /// Between steps. The command shows at once in `gates()` and `settings()`, and so in hashes and
  /// saved games. It acts on the actions when the next step comes to it, after the presses that
  /// were made before it.
  void preview(const Command& command);
  void drop_preview() { has_preview_ = false; }
  /// Inside a step, for the next one.
  void inject(std::size_t player, Action action, Vec2 value);
  /// The game's step did not run, since a timer threw. The next one shows these edges too.
  void keep_edges() { keeps_edges_ = true; }

  [[nodiscard]] const Gates& gates() const { return (has_preview_ ? preview_ : setup_).gates; }
  [[nodiscard]] const SettingsTable& settings() const {
    return *(has_preview_ ? preview_ : setup_).settings;
  }
  [[nodiscard]] bool has_preview() const { return has_preview_; }
  [[nodiscard]] Rules rules() const { return {*catalog, *setup_.settings, setup_.gates}; }
  /// The frontend's blocks, as far as steps have been told.
  [[nodiscard]] std::uint32_t menu_blocks() const { return menu_blocks_; }
  /// Grows to the catalog, and to at least so many players.
  void fit(std::size_t players = 1);

  /// Empties the actions for a saved game to be read into them, and into `loaded_gates()`.
  void begin_load();
  [[nodiscard]] Gates& loaded_gates() { return setup_.gates; }
  /// Ends what the saved game holds that this game's contexts and settings do not allow.
  void end_load();

  Catalog* catalog;
  InputView keys;
  ActionView actions;

 private:
  /// What commands change.
  struct Setup {
    SettingsTable& own_settings();

    Gates gates;
    /// Copies share it until one changes it, since snapshots are many and changes are few.
    std::shared_ptr<SettingsTable> settings = std::make_shared<SettingsTable>();
  };
  /// What a command has changed in a setup.
  struct Change {
    bool of_gates = false;
    Action of_settings = {};
  };

  void fit(Setup& setup, std::size_t players) const;
  Change change(Setup& setup, const Command& command);
  void apply_until(StepInput& input, std::size_t events_end, std::size_t actions_end);
  void clear();
  void follow_blocks() { keys.set_blocked(setup_.gates.blocks() > 0 || menu_blocks_ > 0); }

  Setup setup_;
  Setup preview_;
  bool has_preview_ = false;
  bool keeps_edges_ = false;
  std::uint32_t menu_blocks_ = 0;
  // How far `begin_step` has come.
  std::size_t next_event_ = 0;
  std::size_t next_action_ = 0;
};

/// What a view of steps reads of the clocks, at the start of the next step.
[[nodiscard]] inline ViewTimes step_times(const GameClock& clock, Ticks previous) {
  const ClockState& steps = clock.steps_clock;
  // A buffer on the real clock counts step time in steps, which know no other.
  return {steps.now, previous, steps.fixed, {clock.game_clock.now, steps.now, steps.now}};
}

}  // namespace takt::detail
