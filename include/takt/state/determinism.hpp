#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "takt/context.hpp"

namespace takt {

struct DeterminismCheck {
  /// Sets up a new game on the context, with its state added to `ctx.state`, and gives its step,
  /// which owns the game.
  std::function<std::function<void()>(Context&)> make_game;
  /// Plays the first run: it is called before each step, with its number from 1, to send events and
  /// make calls between steps. The other runs get the same steps' inputs and kept values.
  std::function<void(Context&, std::uint64_t step)> play = nullptr;
  std::uint64_t steps = 600;
  /// Turn it off for a game with tasks, which cannot be rolled back.
  bool rolls_back = true;
};

/// Runs a game by hand, then with the same steps at 30, 59.94 and 144 frames a second, with stalls,
/// under fast-forward, and with every step rolled back and run again. Gives nothing if all agree,
/// or the run, the first step and the field that differ, with its value by hand and in that run.
[[nodiscard]] std::optional<std::string> check_determinism(const DeterminismCheck& check);

}  // namespace takt
