#include <algorithm>

#include "simulation/own_parts.hpp"

namespace takt::detail {

namespace {

void transfer_clock(Archive& archive, LocalClocks::Node& node) {
  TAKT_NAMED(archive, node.generation, node.live, node.parent);
  if (node.live)
    TAKT_NAMED(archive, node.anchor, node.parent_anchor, node.scale, node.paused, node.frozen);
  if (node.live && node.frozen) archive(node.frozen_until);
}

}  // namespace

// The order of vacant nodes is kept, since it decides the ids to come.
void LocalClocks::serialize(Archive& archive) {
  const std::size_t size = archive.count(nodes_.size());
  if (!archive.require(size <= max_local_clocks, "there are more than max_local_clocks")) return;
  if (archive.is_hashing()) {
    std::uint64_t sum = hash_.sum(size, [this](Index index) {
      return hash_by([&](Archive& one) {
        Clock id = id_of(index);
        one(index, id);
        transfer_clock(one, nodes_[index]);
      });
    });
    return archive(sum, first_vacant_, first_generation_);
  }
  if (archive.is_loading()) *this = {};
  if (archive.medium.shapes)
    TAKT_NAMED(archive, first_generation_, moved_ids_);  // not in version 1
  for (Index index = 0; index < size && !archive.error(); ++index)
    transfer_clock(archive, archive.is_loading() ? nodes_.emplace_back() : nodes_[index]);
  if (size > 0) archive(first_vacant_);
  if (!archive.is_loading()) return;

  const auto is_sound = [&](const Node& node) {
    if (node.generation == 0 || node.generation > generation_limit) return false;
    int depth = 1;
    for (Index above = node.parent; node.live && above != none; above = nodes_[above].parent) {
      if (above >= end() || !nodes_[above].live || ++depth > max_clock_depth) return false;
    }
    return node.scale <= max_scale * scale_unit &&
           std::min(node.anchor, node.parent_anchor) >= Ticks{} && node.anchor <= ClockState::end;
  };
  bool sound = std::all_of(nodes_.begin(), nodes_.end(), is_sound) &&
               first_generation_ - 1 < generation_limit / 2 && moved_ids_.size() <= size &&
               std::ranges::adjacent_find(moved_ids_, std::greater_equal{}) == moved_ids_.end() &&
               std::ranges::all_of(
                   moved_ids_, [](Clock id) { return id > Clock::Real && id < Clock{mod_id_tag}; });
  std::size_t vacant = 0;
  for (Index index = first_vacant_; sound && index != none;
       index = sound ? nodes_[index].parent : none)
    sound = index < end() && !nodes_[index].live && nodes_[index].generation < generation_limit &&
            ++vacant <= size;
  if (!archive.require(sound, "a local clock is not valid")) return void(*this = {});

  for (Index index = 0; index < end(); ++index) {
    if (!nodes_[index].live) continue;
    link(index, nodes_[index].parent);
    if (nodes_[index].frozen) add_thaw(index);
    ++count_;
  }
}

}  // namespace takt::detail
