#pragma once

#include <takt/replay/replay.hpp>

#include "app.hpp"

namespace takt::cli {

/// The keys and the hints of `takt replay`.
struct Viewer {
  struct Request {
    int steps = 0;  ///< To seek by.
    bool takes_over = false;
    bool quits = false;
  };

  /// Sets the pause and the fast-forward of `ctx` itself.
  [[nodiscard]] Request read(Context& ctx) const;
  void draw(Canvas& canvas, const Context& ctx, const replay::Player& player,
            std::uint64_t step) const;

  bool goes_back = true;
};

[[nodiscard]] inline inspector::Scrubber scrubber_for(const replay::Player& player,
                                                      std::function<void(std::uint64_t)> seek) {
  const auto& mismatch = player.mismatch();
  return {player.summary().steps, mismatch ? std::optional(mismatch->step) : std::nullopt,
          std::move(seek), player.steps()};
}

}  // namespace takt::cli
