#pragma once

#include <array>
#include <memory>

#include "actions/action_view.hpp"
#include "takt/input/event_queue.hpp"
#include "time/log.hpp"

namespace takt::detail {

/// The views that a control is for.
enum class Reach : std::uint8_t { Step, Frame, Both };

/// The setup of a context's actions, their two views, and the objects that the game talks to.
class ActionSystem {
 public:
  struct Surroundings {
    ControlSink& controls;
    Input& input;
    EventQueue& events;
    const Log& log;
    const InputView& step_input;
    const InputView& frame_input;
    std::array<const ClockState*, 3> clocks;  ///< By `Clock`.
  };

  explicit ActionSystem(const Surroundings& surroundings);

  // Each follows the same call on the view of the input. A game with no actions pays for none.
  void open(bool is_step) {
    if (is_used()) open_view(is_step);
  }
  void apply(bool is_step, const Event& event) {
    if (is_used()) view(is_step).apply(world(is_step), event, is_step);
  }
  void apply_plain_key(bool is_step, const Event& event) {
    if (is_used()) view(is_step).apply_plain_key(world(is_step), event);
  }
  void settle(bool is_step) {
    if (view(is_step).is_unsettled() && is_used()) view(is_step).settle(world(is_step));
  }
  void follow_toggles() {
    if (setup.has_toggles) frame_view.follow_toggles(world(false), step_view);
  }
  void close(bool is_step) {
    settle(is_step);
    view(is_step).close();
  }
  /// Chooses the view that queries read.
  void show(bool is_step) {
    in_step_ = is_step;
    first.flags_ = shown().players[0].triggers.flags();
    for (const auto& other : others_)
      other->flags_ = shown().players[static_cast<std::size_t>(other->index())].triggers.flags();
  }

  /// Logs a refusal.
  bool apply(const Control& control, Reach reach);
  void begin_network_game(std::size_t players, std::size_t local);
  /// While there is one, it hears what the devices do to the local player's actions.
  void connect(ControlSink* outbox);
  /// To the frame view, without that.
  TAKT_RARE void apply_unheard(const Event& event);
  /// Notes a setting that is on its way to the steps. False, and logged, if it is refused.
  bool choose(const Control& control);
  /// Where a player's settings are read: in a network game, frames see those on their way.
  [[nodiscard]] const ActionSetup& chosen(std::size_t player) const {
    return chosen_ && !in_step_ && player == setup.device_player ? *chosen_ : setup;
  }
  void follow_change(bool is_step) { view(is_step).follow_change(world(is_step)); }
  void note_change(bool of_routes);
  void restore_setup(const ActionSetup& saved, bool is_own);
  /// The step view and the stacks have been loaded.
  void follow_load();

  PlayerActions& player(int index);
  [[nodiscard]] ActionView& shown() { return view(in_step_); }
  [[nodiscard]] const Router& shown_router() const { return *world(in_step_).router; }
  [[nodiscard]] const InputView& shown_input() const {
    return in_step_ ? around.step_input : around.frame_input;
  }

  Surroundings around;
  ActionSetup setup;

  ActionView step_view;
  ActionView frame_view;
  Actions first{*this};

 private:
  [[nodiscard]] bool is_used() const { return setup.actions.size() > 1; }
  [[nodiscard]] ActionView& view(bool is_step) { return is_step ? step_view : frame_view; }
  [[nodiscard]] const ActionView::World& world(bool is_step) const {
    return is_step ? step_world_ : frame_world_;
  }
  void forget_routing(bool of_routes);
  void work(const Control& control, Reach reach);
  void open_view(bool is_step);
  void resize_views();

  Router router_{setup, &PlayerSetup::stack};
  Router local_router_{setup, &PlayerSetup::local_stack};
  ActionView::World step_world_{setup, around.step_input, &router_};
  ActionView::World frame_world_{setup, around.frame_input, &router_};
  std::unique_ptr<ActionSetup> chosen_;
  std::vector<std::unique_ptr<PlayerActions>> others_;
  std::uint64_t last_version_ = 0;
  bool in_step_ = false;
};

}  // namespace takt::detail
