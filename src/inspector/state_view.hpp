#pragma once

#include <optional>

#include "takt/context.hpp"

namespace takt::inspector {

/// The live state, as a tree of parts and fields.
class StateView {
 public:
  void draw(const Context& ctx);

 private:
  std::optional<StateTree> tree_;
  double next_reading_ = 0;  // on the steady clock
};

}  // namespace takt::inspector
