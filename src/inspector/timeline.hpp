#pragma once

#include <deque>
#include <map>
#include <optional>

#include "takt/context.hpp"

namespace takt::inspector {

/// The presses of the last few seconds, of buttons and of one player's actions.
class Timeline {
 public:
  /// Takes the edges of the step or the frame that queries describe.
  void note(Context& ctx);
  void draw(Context& ctx);

 private:
  struct Press {
    double start;  // real seconds
    std::optional<double> end = std::nullopt;
    bool cancelled = false;
  };
  using Presses = std::deque<Press>;

  static void begin(Presses& presses, double now);
  static void end(Presses& presses, double now, bool cancelled);
  static void draw_presses(const Presses& presses, double now);

  std::map<unsigned, Presses> buttons_;  // by index
  std::vector<Presses> actions_;         // by id
  int player_ = 0;
};

}  // namespace takt::inspector
