#pragma once

#include <array>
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
      return router.check_context(player, action, input.is_blocked()).reason ==
             Explanation::Reason::Fired;
    }
    const ActionSetup& setup;
    Router& router;
    const InputView& input;
    ControlSink* outbox;  ///< In a network game, for what the local player does.
  };

  void open(const World& world, const std::array<Ticks, 3>& clocks);
  /// After `world.input` has applied it.
  void apply(const World& world, const Event& event, bool is_step);
  /// A toggle remembers, so a press that only one view saw would set them apart for good. The
  /// frame's view follows the steps', once both have seen the same events.
  void follow_toggles(const World& world, const ActionView& steps);
  /// Lets held axes and sticks into contexts that have become active.
  void settle(const World& world);
  [[nodiscard]] bool is_unsettled() const { return unsettled_; }
  void close() { is_open_ = false; }

  /// The setup or the blocking has changed. What may no longer be held ends at once.
  void follow_change(const World& world) {
    unsettled_ = true;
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

  /// An input that is working an action.
  struct Hold {
    Hold() = default;
    Hold(const Route& by, const Physical& of) : route(by), physical(of) {}
    Route route;  ///< With no chord if it is injected.
    Physical physical;
  };

  [[nodiscard]] Triggers::Scope scope(const World& world, std::size_t player) const {
    return {world.setup, world.setup.players[player], times, is_open_};
  }
  void press(const World& world, const Physical& physical, bool blocked, Manner manner);
  void release(const World& world, const Physical& physical, Manner manner);
  TAKT_COLD void move(const World& world, const Physical& physical, const Event* event);
  TAKT_COLD void add_motion(const World& world, Channel channel, const Event& event);
  void inject(const World& world, const Route& route, Manner manner);
  void relay(const World& world, std::uint8_t player, Action action, Control::Kind kind,
             Vec2 value) const;
  bool gets_through(const Router::Choice& choice);
  std::vector<Hold>::iterator find(const Route& route, const Physical& physical);
  [[nodiscard]] static bool may_stay(const World& world, const Hold& hold);
  /// Derives the action's state from its holds.
  void update(const World& world, std::uint8_t player, Action action, Manner manner);
  void update_button(const World& world, std::uint8_t player, Action action, Manner manner);
  TAKT_COLD void update_value(const World& world, std::uint8_t player, Action action,
                              Manner manner);
  void set_engaged(const World& world, std::uint8_t player, Action action, Manner manner,
                   bool engaged);
  TAKT_COLD void relay_change(const World& world, std::uint8_t player, Action action,
                              Manner manner) const;
  [[nodiscard]] Vec2 combine(const World& world, std::uint8_t player, Action action) const;
  TAKT_COLD void follow_sequences(const World& world, std::uint8_t player);
  void note_step(const World& world, std::uint8_t player, SequenceStep step);
  void note_device(const World& world, const Physical& physical);

  std::vector<Hold> holds_;                       // oldest first
  std::vector<Route> leaving_;                    // scratch
  std::vector<Route> injections_;                 // that wait for the view to open
  std::array<InputView::Axes, max_pads> axes_{};  // before the event that is being applied
  Vec2 wheel_;                                    // part of a notch
  bool is_open_ = false;
  bool unsettled_ = false;
  bool in_pause_ = false;  // the event that is being applied
};

}  // namespace takt::detail
