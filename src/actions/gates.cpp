#include "actions/gates.hpp"

#include "support/assert.hpp"

namespace takt::detail {

const Gates::Player& Gates::player(std::size_t index) const {
  static const Player fresh;
  return index < players_.size() ? players_[index] : fresh;
}

void Gates::fit(std::size_t contexts, std::size_t players) {
  if (contexts <= contexts_.size() && players <= players_.size()) return;
  contexts_.resize(std::max(contexts_.size(), contexts));
  players_.resize(std::max(players_.size(), players));
  derive();
}

void Gates::configure(ContextId context, const ActionContextSettings& settings) {
  contexts_[context] = settings;
  derive();
}

void Gates::push(std::size_t player, ContextId context) {
  std::erase(players_[player].stack, context);
  players_[player].stack.push_back(context);
  derive();
}

void Gates::pop(std::size_t player, ContextId context) {
  std::erase(players_[player].stack, context);
  derive();
}

void Gates::set_blocks(int count) {
  TAKT_ASSERT(count >= 0);
  blocks_ = count;
  derive();
}

void Gates::derive() {
  const auto is_below = [&](ContextId a, ContextId b) {
    return contexts_[a].priority < contexts_[b].priority;
  };
  passages_.resize(contexts_.size() * players_.size());
  for (std::size_t index = 0; index < players_.size(); ++index) {
    // Equals keep their order. `std::stable_sort` would allocate.
    std::vector<ContextId>& stack = players_[index].stack;
    for (auto next = stack.begin(); next != stack.end(); ++next)
      std::rotate(std::upper_bound(stack.begin(), next, *next, is_below), next, next + 1);

    const auto passage_of = [&](ContextId context) -> Passage& {
      return passages_[context * players_.size() + index];
    };
    for (ContextId context = 0; context < contexts_.size(); ++context)
      passage_of(context) = {Reason::ContextInactive, context};
    Passage from_above;
    for (auto level = static_cast<std::uint16_t>(stack.size()); level > 0; --level) {
      const ContextId context = stack[level - 1U];
      const bool is_blocked = blocks_ > 0 && !contexts_[context].ui;
      passage_of(context) = {is_blocked ? Reason::Blocked : from_above.reason, from_above.by,
                             level};
      if (!is_blocked && contexts_[context].consume == Consume::Everything)
        from_above = {Reason::Consumed, context};
    }
  }
}

}  // namespace takt::detail
