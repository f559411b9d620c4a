#pragma once

#include <algorithm>
#include <vector>

#include "actions/catalog.hpp"

namespace takt::detail {

using Reason = Explanation::Reason;

/// Whether an input gets to an action, and if not, why.
struct Passage {
  [[nodiscard]] bool is_open() const { return reason == Reason::Fired; }

  Reason reason = Reason::Fired;
  std::uint16_t by = 0;     ///< The context that is in the way, or the action that it lost to.
  std::uint16_t level = 0;  ///< Of the action's context in the stack, from 1.
};

/// What decides whether input reaches an action: each player's stack of contexts, the contexts'
/// settings, and blocking. The simulation's gates have the gameplay contexts. The frontend's have
/// those and the UI contexts.
class Gates {
 public:
  struct Player {
    std::vector<ContextId> stack{0};  ///< Active contexts, from the bottom, by priority.
    bool is_mirrored = false;         ///< "Forward" in a sequence is left.
  };

  Gates() { derive(); }

  /// Grows to at least so many of each.
  void fit(std::size_t contexts, std::size_t players);
  void configure(ContextId context, const ActionContextSettings& settings);
  /// Above the others of its priority.
  void push(std::size_t player, ContextId context);
  void pop(std::size_t player, ContextId context);
  void set_mirrored(std::size_t player, bool is_mirrored) {
    players_[player].is_mirrored = is_mirrored;
  }
  void set_blocks(int count);

  /// Also of a player who has not been named yet.
  [[nodiscard]] const Player& player(std::size_t index) const;
  [[nodiscard]] std::size_t player_count() const { return players_.size(); }
  [[nodiscard]] bool is_active(std::size_t index, ContextId context) const {
    const std::vector<ContextId>& stack = player(index).stack;
    return std::find(stack.begin(), stack.end(), context) != stack.end();
  }
  [[nodiscard]] const ActionContextSettings& settings(ContextId context) const {
    return contexts_[context];
  }
  [[nodiscard]] int blocks() const { return blocks_; }
  /// For any input, whatever it is bound to in the contexts above.
  [[nodiscard]] const Passage& passage(std::size_t index, ContextId context) const {
    return passages_[context * players_.size() + index];
  }

 private:
  void derive();

  std::vector<ActionContextSettings> contexts_{1};
  std::vector<Player> players_{1};
  int blocks_ = 0;
  std::vector<Passage> passages_;  // derived from the above, by context and then player
};

}  // namespace takt::detail
