#pragma once

#include "support/game.hpp"

namespace takt::test {

class ActionGame : public Game {
 protected:
  Action bound(Action action, std::initializer_list<std::string_view> bindings) {
    for (const std::string_view text : bindings) EXPECT_TRUE(actions.bind(action, text));
    return action;
  }

  /// "P", "H", "R" and "C" for pressed, held, released and cancelled.
  static std::string state_of(const PlayerActions& player, Action action) {
    return std::string(player.pressed(action) ? "P" : "") + (player.held(action) ? "H" : "") +
           (player.released(action) ? "R" : "") + (player.cancelled(action) ? "C" : "");
  }

  /// Takes a step, and gives the actions' states, on which both views must agree.
  template <class... More>
  std::string next(Action first, More... more) {
    const auto states = [&] {
      return (state_of(actions, first) + ... + ("," + state_of(actions, more)));
    };
    std::string in_step;
    ctx.tick([&] { in_step = states(); });
    EXPECT_EQ(states(), in_step) << "the frame and the step disagree";
    return in_step;
  }

  Vec2 next_vector(Action action) {
    ctx.tick();
    const Vec2 exact = actions.vector(action);
    return {std::round(exact.x * 100) / 100, std::round(exact.y * 100) / 100};
  }

  Actions& actions = ctx.actions;
  EventQueue& events = ctx.events;
};

using Reason = Explanation::Reason;

}  // namespace takt::test
