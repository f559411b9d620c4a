#include "time/local_clocks.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "time/game_clock.hpp"

namespace takt::detail {
namespace {

// No further than a clock goes.
Ticks at_rate(Ticks length, std::uint32_t rate) {
  const bool fits = static_cast<double>(length.ns) * rate <= 8e18 * scale_unit;
  return fits ? scaled(length, rate, scale_unit) : ClockState::end;
}

}  // namespace

const ClockReading& LocalClocks::read(const GameClock& game, Index index) const {
  if (index == none) return game.game_clock;
  const Node& node = nodes_[index];
  if (node.read_in == game.steps()) return node.reading;
  const ClockReading& parent = read(game, node.parent);
  const Ticks passed = at_rate(since(node.parent_anchor, parent.now), node.rate());
  const bool has_stopped = passed > since(node.anchor, ClockState::end);
  node.reading =
      has_stopped ? ClockReading{ClockState::end, {}}
                  : ClockReading{node.anchor + passed, at_rate(parent.last_advance, node.rate())};
  node.read_in = game.steps();
  return node.reading;
}

Ticks LocalClocks::follow(Index index, Ticks length) const {
  return index == none ? length
                       : at_rate(follow(nodes_[index].parent, length), nodes_[index].scale);
}

std::int64_t LocalClocks::parent_time_of(Index index, std::int64_t deadline) const {
  constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
  const Node& node = nodes_[index];
  if (node.rate() == 0 || deadline == never) return never;
  // Early by more than the nanosecond that is cut off, and than a double's error.
  const auto left = static_cast<double>(std::max<std::int64_t>(deadline - node.anchor.ns - 1, 0));
  const double wait = left * scale_unit / node.rate() * (1 - 1e-14);
  if (wait + static_cast<double>(node.parent_anchor.ns) > 9e18) return never;
  return node.parent_anchor.ns + static_cast<std::int64_t>(wait);
}

int LocalClocks::height_of(Index index) const {
  int below = 0;
  for (Index child = nodes_[index].first_child; child != none; child = nodes_[child].next_sibling)
    below = std::max(below, height_of(child));
  return below + 1;
}

const char* LocalClocks::misfit(Index index, Clock parent) const {
  if (find(parent) == none && parent != Clock::Game)
    return "the parent must be the game clock or a live local clock";
  if (index == none && first_vacant_ == none && nodes_.size() >= max_local_clocks)
    return "there are max_local_clocks already";
  int depth = index == none ? 1 : height_of(index);
  for (Index above = find(parent); above != none; above = nodes_[above].parent, ++depth) {
    if (above == index) return "a clock cannot go under itself";
  }
  return depth > max_clock_depth ? "clocks nest at most max_clock_depth deep" : nullptr;
}

void LocalClocks::link(Index index, Index parent) {
  Node& node = nodes_[index];
  node.parent = parent;
  node.previous_sibling = none;
  node.next_sibling = parent == none ? none : std::exchange(nodes_[parent].first_child, index);
  if (node.next_sibling != none) nodes_[node.next_sibling].previous_sibling = index;
}

void LocalClocks::unlink(Index index) {
  const Node& node = nodes_[index];
  if (node.parent == none) return;
  (node.previous_sibling == none ? nodes_[node.parent].first_child
                                 : nodes_[node.previous_sibling].next_sibling) = node.next_sibling;
  if (node.next_sibling != none) nodes_[node.next_sibling].previous_sibling = node.previous_sibling;
}

LocalClocks::Index LocalClocks::add(const GameClock& game, Index parent) {
  Index index = first_vacant_;
  if (index == none) {
    index = end();
    nodes_.emplace_back().generation = first_generation_;
  } else {
    first_vacant_ = nodes_[index].parent;
  }
  const ClockReading above = read(game, parent);
  Node& node = nodes_[index];
  // It has the delta of the step that made it, for whatever moves in that step.
  node = {.anchor = {},
          .parent_anchor = above.now,
          .frozen_until = {},
          .reading = {{}, above.last_advance},
          .read_in = game.steps(),
          .generation = node.generation,
          .live = true,
          .changed = node.changed};
  link(index, parent);
  hash_.touch(index);
  ++count_;
  return index;
}

LocalClocks::Index LocalClocks::find_moved(Clock clock) const {
  const auto index =
      static_cast<Index>(std::ranges::lower_bound(moved_ids_, clock) - moved_ids_.begin());
  return has(index, clock) ? index : none;
}

bool LocalClocks::compact(std::vector<Index>& new_index) {
  const std::uint32_t highest = std::ranges::max(nodes_, {}, &Node::generation).generation;
  is_worn_ = highest + 2 > generation_limit / 2;
  if (is_worn_) return false;

  LocalClocks fresh;
  fresh.id_tag = id_tag;
  fresh.first_generation_ = highest + 2;
  fresh.count_ = count_;
  for (Index index = 0; index < end(); ++index) {
    if (nodes_[index].live) fresh.moved_ids_.push_back(id_of(index));
  }
  std::ranges::sort(fresh.moved_ids_);
  new_index.resize(nodes_.size());
  for (const Clock clock : fresh.moved_ids_) {
    new_index[find(clock)] = fresh.end();
    Node& node = fresh.nodes_.emplace_back(nodes_[find(clock)]);
    node.generation = highest + 1;
    node.first_child = none;
    node.changed = false;
  }
  for (Index index = 0; index < fresh.end(); ++index) {
    const Index parent = fresh.nodes_[index].parent;
    fresh.link(index, parent == none ? none : new_index[parent]);
    if (fresh.nodes_[index].frozen) fresh.add_thaw(index);
  }
  *this = fresh;  // a copy keeps the memory for the next crowd
  return true;
}

void LocalClocks::list_by_level(Index top, std::vector<Index>& list) const {
  list.assign(1, top);
  for (std::size_t next = 0; next < list.size();) {
    const std::size_t level_end = list.size();
    for (; next < level_end; ++next) {
      for (Index child = nodes_[list[next]].first_child; child != none;
           child = nodes_[child].next_sibling)
        list.push_back(child);
    }
    std::sort(list.begin() + static_cast<std::ptrdiff_t>(level_end), list.end());
  }
}

void LocalClocks::erase(Index index) {
  unlink(index);
  Node& node = nodes_[index];
  hash_.touch(index);
  node.live = false;
  --count_;
  // One that has used up its generations is retired, so no id is given twice.
  if (++node.generation < generation_limit) node.parent = std::exchange(first_vacant_, index);
}

LocalClocks::Node& LocalClocks::anchor(const GameClock& game, Index index) {
  Node& node = nodes_[index];
  hash_.touch(index);
  node.anchor = read(game, index).now;
  node.parent_anchor = read(game, node.parent).now;
  if (!std::exchange(node.changed, true)) changed_.push_back(index);
  return node;
}

void LocalClocks::set_parent(const GameClock& game, Index index, Index parent) {
  anchor(game, index).parent_anchor = read(game, parent).now;
  unlink(index);
  link(index, parent);
}

void LocalClocks::set_scale(const GameClock& game, Index index, std::uint32_t scale) {
  anchor(game, index).scale = scale;
}

void LocalClocks::set_paused(const GameClock& game, Index index, bool paused) {
  anchor(game, index).paused = paused;
}

void LocalClocks::hit_stop(const GameClock& game, Index index, Ticks until) {
  Node& node = anchor(game, index);
  node.frozen_until = std::max(node.frozen_until, until);
  if (!std::exchange(node.frozen, true)) add_thaw(index);
}

void LocalClocks::add_thaw(Index index) {
  thaws_.push_back({nodes_[index].frozen_until, id_of(index)});
  std::push_heap(thaws_.begin(), thaws_.end(), std::greater{});
}

void LocalClocks::thaw_first(const GameClock& game) {
  std::pop_heap(thaws_.begin(), thaws_.end(), std::greater{});
  const Index index = find(thaws_.back().clock);
  thaws_.pop_back();
  if (index == none) return;
  if (!game.steps_clock.now.reached(nodes_[index].frozen_until)) return add_thaw(index);
  anchor(game, index).frozen = false;
}

}  // namespace takt::detail
