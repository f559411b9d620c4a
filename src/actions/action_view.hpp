#pragma once

#include <array>
#include <utility>
#include <vector>

#include "actions/triggers.hpp"

namespace takt::detail {

/// What the players' actions did in one step, or in one frame. It follows an `InputView`, and is
/// open and closed with it.
class ActionView {
 public:
  /// What it reads and does not own.
  struct World {
    /// Whether its context is active, and neither blocked nor consumed.
    [[nodiscard]] bool reaches(std::size_t player, Action action) const {
      return router->check_context(player, action, input.is_blocked()).reason ==
             Explanation::Reason::Fired;
    }
    const ActionSetup& setup;
    const InputView& input;
    Router* router;
    ControlSink* outbox = nullptr;  ///< In a network game, for what the local player does.
  };

  void open(const World& world, const std::array<Ticks, 3>& clocks);
  /// After `world.input` has applied it.
  TAKT_COLD void apply(const World& world, const Event& event, bool is_step);
  /// The same for a key's press or release that is neither blocked, quiet, cancelled nor paused.
  void apply_plain_key(const World& world, const Event& event);
  /// A toggle remembers, so a press that only one view saw would set them apart for good. The
  /// frame's view follows the steps', once both have seen the same events.
  TAKT_COLD void follow_toggles(const World& world, ActionView& steps);
  /// Lets held axes and sticks into contexts that have become active.
  TAKT_RARE void settle(const World& world);
  [[nodiscard]] bool is_unsettled() const { return unsettled_; }
  void close() { is_open_ = false; }

  /// The setup or the blocking has changed. What may no longer be held ends at once.
  void follow_change(const World& world) {
    unsettled_ = true;
    noted_device_ = none_noted;
    cut_off_what_may_not_stay(world);
  }
  void cut_off_what_may_not_stay(const World& world);
  /// Takes an injection, or what a player of a network game did.
  void work(const World& world, const Control& control);

  /// Tells the outbox where the local player's actions are already.
  void relay_values(const World& world);
  /// With what the setup has of the state: the stacks of contexts, and which way players face.
  /// UI contexts are in the hash, and not in saved games.
  void serialize(Archive& archive, ActionSetup& setup, const InputView& input);
  /// Fits it to the number of players and actions.
  void resize(const ActionSetup& setup);

  struct Player {
    Triggers triggers;
    Device last_device = Device::Keyboard;
    std::uint8_t last_pad = 0;
  };

  std::array<Player, max_players> players;
  ViewTimes times;

 private:
  using Manner = Triggers::Manner;

  [[nodiscard]] Triggers::Scope scope(const World& world, std::size_t player) const {
    return {world.setup, world.setup.players[player], times, is_open_};
  }
  TAKT_COLD void age_watched(const World& world, std::uint8_t player);
  void press(const World& world, std::span<const Router::Choice> choices, Manner manner);
  void release(const World& world, Button button, Manner manner);
  TAKT_COLD void move(const World& world, const Physical& physical, const Event* event);
  TAKT_COLD void add_motion(const World& world, Channel channel, const Event& event);
  TAKT_COLD void inject(const World& world, const Route& route, Manner manner);
  void relay(const World& world, std::uint8_t player, Action action, Control::Kind kind,
             Vec2 value) const;
  bool gets_through(const Route& route, const Passage& passage);
  [[nodiscard]] Triggers::State& action_state(const Route& route) {
    return players[route.player].triggers.states[route.action.id];
  }
  void add_hold(const Hold& hold) {
    holds_.push_back(hold);
    ++action_state(hold.route).holds;
  }
  void remove_hold(Hold* hold);
  /// Removes those for which `leaves` is true.
  template <class Leaves>
  void remove_holds(Leaves leaves);
  [[nodiscard]] Hold* find(const Hold& wanted);
  [[nodiscard]] static bool may_stay(const World& world, const Hold& hold);
  /// Derives the action's state from its holds.
  TAKT_COLD void update(const World& world, std::uint8_t player, Action action, Manner manner);
  /// The same, and inline for an action that is simple.
  void update_as(bool is_simple, const World& world, std::uint8_t player, Action action,
                 Manner manner);
  void update_button(const World& world, std::uint8_t player, Action action, Manner manner,
                     bool is_simple);
  TAKT_COLD void update_value(const World& world, std::uint8_t player, Action action,
                              Manner manner);
  void set_engaged(const Triggers::Scope& scope, std::uint8_t player, Action action, Manner manner,
                   bool engaged);
  TAKT_RARE void relay_change(const World& world, std::uint8_t player, Action action,
                              Manner manner) const;
  [[nodiscard]] Vec2 combine(const World& world, std::uint8_t player, Action action) const;
  TAKT_COLD void follow_sequences(const World& world, std::uint8_t player);
  void note_step(const World& world, std::uint8_t player, SequenceStep step);
  void note_device(const World& world, Device device, std::uint8_t pad) {
    const int number = pad << 2 | static_cast<int>(device);
    if (noted_device_ == number) return;
    noted_device_ = number;
    tell_owners(world, device, pad);
  }
  TAKT_RARE void tell_owners(const World& world, Device device, std::uint8_t pad);

  static constexpr int none_noted = -1;

  std::vector<Hold> holds_;        // oldest first, apart from those of simple actions
  std::vector<Route> leaving_;     // scratch
  std::vector<Route> injections_;  // that wait for the view to open
  std::array<InputView::Axes, max_pads> axes_{};  // before the event that is being applied
  Vec2 wheel_;                                    // part of a notch
  int noted_device_ = none_noted;
  bool is_open_ = false;
  bool unsettled_ = false;
  bool in_pause_ = false;  // the event that is being applied
};

}  // namespace takt::detail
