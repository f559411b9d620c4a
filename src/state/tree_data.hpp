#pragma once

#include "state/saved_game.hpp"
#include "takt/state/tree.hpp"

namespace takt {

struct StateTree::Data {
  Bytes bytes;
  detail::SavedGame game;
  std::vector<StateNode::Child> parts;
  std::optional<std::string> error;
};

}  // namespace takt
