#pragma once

#include <takt/takt.hpp>

#include "support/dice.hpp"

namespace takt::test {

/// A game that uses a little of everything, and folds all that it sees into its state.
class BusyGame {
 public:
  explicit BusyGame(Context& ctx)
      : ctx_(ctx), cooldown_(ctx.time.cooldown(0.07)), beat_(ctx.time.interval(0.11, Clock::Step)) {
    Actions& actions = ctx.actions;
    actions.bind(actions.button("jump", {.buffer = 0.1}), "Space");
    actions.bind(actions.button("charge", {.trigger = Trigger::Hold, .hold_time = 0.1}), "Shift+A");
    actions.bind(actions.stick("move"), "WASD");
    actions.bind(actions.stick("move"), "Pad Left Stick");
    actions.bind(actions.axis("car.steer"), "A / D");
    actions.sequence("combo", "move forward, jump");
    ctx.state.add("game", *this);
    ctx.state.attach_timer("bell", [this] { note(1); });
    ctx.state.attach_loop("patrol", [this] { return patrol(); });
  }

  void serialize(Archive& archive) {
    archive(seen, place_, timers_, cooldown_, beat_, typed_, target_, clocks_);
  }

  void step() {
    Dice dice(seen);
    Time& time = ctx_.time;
    for (const Firing& firing : time.firings()) note(firing.payload + firing.id.value);
    for (const Action action : ctx_.actions.all()) {
      for (const bool flag : {ctx_.actions.pressed(action), ctx_.actions.released(action),
                              ctx_.actions.cancelled(action), ctx_.actions.buffered(action)})
        note(flag);
      place_ += ctx_.actions.vector(action) * time.delta();
    }
    for (const bool flag : {ctx_.input.repeating(Key::A, 0.05, 0.03), time.fired("bell"),
                            cooldown_.try_use(), beat_.tick()})
      note(flag);
    typed_ = ctx_.input.text();
    TimerId& id = timers_[static_cast<std::size_t>(dice.below(8))];
    if (dice.one_in(3))
      id = dice.one_in(4) ? time.every(dice.between(0.01, 0.3), seen)
                          : time.after(dice.between(0, 3), seen, Clock::Step);
    if (dice.one_in(4)) time.set_group(id, dice.one_in(2) ? "a" : "b");
    if (dice.one_in(9)) dice.one_in(2) ? time.pause_timer(id) : time.resume_timer(id);
    if (dice.one_in(20)) time.cancel_group("a");
    if (dice.one_in(20)) time.after("bell", 0.1, [this] { note(1); });
    if (dice.one_in(30)) ctx_.loops.start("patrol", 0.05, [this] { return patrol(); });
    if (dice.one_in(30)) dice.one_in(2) ? time.hit_stop(0.05) : time.slow_motion(0.3, 0.3, 0.2);
    if (dice.one_in(20)) dice.one_in(2) ? ctx_.actions.push("car") : ctx_.actions.pop("car");
    if (dice.one_in(20)) ctx_.actions.inject(ctx_.actions.find("jump"), dice.below(2));
    LocalClock& own = clocks_[static_cast<std::size_t>(dice.below(3))];
    if (!own.is_alive()) own = time.local_clock(clocks_[0].is_alive() ? clocks_[0] : Clock::Game);
    if (dice.one_in(3)) own.set_scale(dice.between(0, 3));
    if (dice.one_in(5)) time.every(dice.between(0.05, 0.3), seen, own);
    if (dice.one_in(9)) dice.one_in(3) ? own.destroy() : own.hit_stop(0.05);
    place_.x += own.delta();
    target_ = dice.one_in(2) ? std::optional(-dice.below(1000)) : std::nullopt;
  }

  /// Between steps.
  static void play(Context& ctx, Dice& dice) {
    const Key key = dice.pick(std::array{Key::A, Key::D, Key::Space, Key::LeftShift});
    dice.one_in(2) ? ctx.events.key_down(key) : ctx.events.key_up(key);
    if (dice.one_in(5))
      ctx.events.pad_axis(1, PadAxis::LeftX, static_cast<float>(dice.between(-1, 1)));
    if (dice.one_in(9)) ctx.events.text("é");
    if (dice.one_in(40)) ctx.events.focus_lost();
    if (dice.one_in(30)) ctx.time.set_scale(dice.between(0.5, 2));
    if (dice.one_in(50)) ctx.time.set_step_rate(30 + dice.below(200));
  }

  std::uint64_t seen = 1;

 private:
  void note(std::uint64_t value) { seen = seen * 1099511628211 + value + 1; }
  bool patrol() { return note(ctx_.loops.stats("patrol")->ticks), seen % 11 != 0; }

  Context& ctx_;
  Vec2 place_;
  std::array<TimerId, 8> timers_{};
  std::array<LocalClock, 3> clocks_;
  Cooldown cooldown_;
  Interval beat_;
  std::string typed_;
  std::optional<int> target_;
};

}  // namespace takt::test
