#pragma once

// A Dear ImGui panel that shows a context's time and input. Link `takt::inspector`.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "takt/context.hpp"

namespace takt::inspector {

/// The place in a replay, and the way to another.
struct Scrubber {
  std::uint64_t steps = 0;
  std::optional<std::uint64_t> first_mismatch = std::nullopt;
  std::function<void(std::uint64_t step)> seek = nullptr;
  std::optional<std::uint64_t> played = std::nullopt;  ///< By default, the context's steps.
};

/// It follows the context from its construction, so the timeline has a past when it is opened. The
/// two may end in either order.
class Inspector {
 public:
  explicit Inspector(Context& ctx);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  /// Call it in each ImGui frame, outside `advance`. The Step button runs `step`. While ImGui wants
  /// the keyboard or the mouse, their presses do not reach the game.
  void draw(StepFunction step = {}) { draw(step, nullptr); }
  void draw(StepFunction step, const Scrubber* scrubber);
  /// With a scrubber for a `takt::replay::Player`.
  template <class Player>
  requires requires(Player& player) { player.summary().steps; }
  void draw(StepFunction step, Player& player) {
    const auto& mismatch = player.mismatch();
    const Scrubber scrubber{
        player.summary().steps, mismatch ? std::optional(mismatch->step) : std::nullopt,
        [&](std::uint64_t number) { player.seek(number, step); }, player.steps()};
    draw(step, &scrubber);
  }

  /// Its close button turns this off. While it is, `draw` draws nothing.
  bool is_open = true;
  /// Turn it off where a change from outside would spoil a run, as when frames are recorded.
  bool has_controls = true;

 private:
  class Panel;
  std::unique_ptr<Panel> panel_;
};

}  // namespace takt::inspector
