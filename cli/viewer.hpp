#pragma once

#include <takt/replay/replay.hpp>

#include "canvas.hpp"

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

}  // namespace takt::cli
