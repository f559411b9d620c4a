#include "simulation/own_parts.hpp"

namespace takt::detail {
namespace {

enum class Role : std::uint8_t { Vacant, Payload, Callback, Named, NamedCallback, Loop };

struct TimerRecord {
  void serialize(Archive& archive) {
    archive(generation, role);
    if (role != Role::Vacant)
      TAKT_NAMED(archive, clock, is_paused, deadline, period, order, payload);
  }

  std::uint32_t generation = 0;
  Role role = Role::Vacant;
  std::uint32_t clock = 0;  // 0 is the game's, 1 the step clock, and from 2 the local ones
  bool is_paused = false;
  Ticks deadline;
  Ticks period;
  std::uint64_t order = 0;
  std::uint64_t payload = 0;  // or a loop's ticks
};

Role role_of(const TimerNode& node) {
  if (node.place == TimerNode::vacant) return Role::Vacant;
  if (node.loops) return Role::Loop;
  if (node.named) return node.calls ? Role::NamedCallback : Role::Named;
  return node.calls ? Role::Callback : Role::Payload;
}

void write_timer(Archive& archive, const TimerSet& timers, Slot slot) {
  const TimerNode& node = timers.nodes[slot];
  const auto index = static_cast<std::uint32_t>(node.payload);
  const Role role = role_of(node);
  const bool is_local = role != Role::Vacant && node.lane == TimerNode::local_lane;
  const std::uint64_t payload = role == Role::Loop      ? timers.loops[index].ticks
                                : role == Role::Payload ? node.payload
                                                        : 0;
  TimerRecord record{node.generation,
                     role,
                     node.lane + (is_local ? timers.locals.clock_of(slot) : 0U),
                     node.place == TimerNode::paused,
                     node.deadline(),
                     node.period(),
                     node.order,
                     payload};
  record.serialize(archive);
  if (role >= Role::Named)
    archive.text(role == Role::Loop ? timers.loops.name(index) : timers.names.name(index));
}

std::uint64_t hash_of_timer(const TimerSet& timers, Slot slot) {
  return hash_by([&](Archive& archive) {
    std::uint64_t id = timers.id_of(slot).value;
    archive(slot, id);
    write_timer(archive, timers, slot);
    if (timers.groups.has(slot)) archive.text(timers.groups.name_of(slot));
  });
}

bool is_live(const TimerSet& timers, Slot slot) {
  return slot < timers.nodes.size() && timers.nodes[slot].place != TimerNode::vacant;
}

void read_timer(Archive& archive, TimerSet& timers, const GameClock& clock,
                const Reattach& reattach) {
  TimerRecord record;
  std::string name;
  record.serialize(archive);
  if (record.role >= Role::Named) archive(name);
  const auto slot = static_cast<Slot>(timers.nodes.size());
  TimerNode& node = timers.nodes.emplace_back();
  node.generation = record.generation & ((1U << generation_bits) - 1);
  if (record.role == Role::Vacant)
    return node.generation != 0 ? timers.vacancies.add(slot) : void();

  const std::uint32_t lane = std::min(record.clock, TimerNode::local_lane);
  const LocalClocks::Index local = record.clock - lane;
  const bool has_clock =
      lane != TimerNode::local_lane || (local < clock.locals.end() && clock.locals[local].live);
  if (!archive.require(has_clock, "a timer's clock is not there")) return;

  // A repeater that is far behind would fire without end. On a local clock it skips.
  const Ticks now = lane == 0 ? clock.game_clock.now : lane == 1 ? clock.steps_clock.now : Ticks{};
  const bool keeps_up =
      record.is_paused || (record.deadline + Ticks{1'000'000'000'000}).reached(now);
  const bool is_loop = record.role == Role::Loop;
  const bool is_sound =
      record.role <= Role::Loop && record.role != Role::Callback && record.deadline.ns >= 0 &&
      record.period.seconds() <= max_duration + 1 &&
      (!record.is_paused || record.deadline.seconds() <= max_duration + 1) &&
      (record.period == Ticks{} ? !is_loop : record.period.seconds() > min_period / 2 && keeps_up);
  const bool is_new = is_loop ? timers.loops.find(name) == NameMap<Loop>::none
                              : record.role < Role::Named || timers.names.find(name) == no_slot;
  if (!archive.require(is_sound && is_new, "a timer is not valid")) return;

  node.set_deadline(record.deadline);
  node.period_ns = record.period.ns;
  node.period_fraction = record.period.fraction;
  node.order = record.order;
  node.payload = record.payload;
  node.lane = lane % 4;
  if (lane == TimerNode::local_lane) timers.locals.join(slot, local);
  node.place = TimerNode::paused;
  if (!record.is_paused) timers.wait(slot);
  ++timers.count;
  if (is_loop) {
    node.loops = node.skips_missed = true;
    const auto index = timers.loops.find_or_add(name);
    node.payload = index;
    timers.loops[index] = {slot, record.payload};
  } else if (record.role >= Role::Named) {
    node.named = true;
    node.payload = timers.names.attach(name, slot);
  }
  if (record.role < Role::NamedCallback || reattach(slot, name, is_loop)) return;
  archive.require(false, std::string("no callback is attached for the ")
                             .append(is_loop ? "loop " : "timer ")
                             .append(name));
}

}  // namespace

// Vacant slots and their generations are kept too, since they decide the ids to come.
void write_timers(Archive& archive, const TimerSet& timers) {
  std::uint64_t next_order = timers.next_order;
  std::uint32_t first_generation = timers.first_generation;
  TAKT_NAMED(archive, next_order, first_generation);
  const std::size_t count = archive.count(timers.nodes.size());
  if (archive.is_hashing()) {
    std::uint64_t sum =
        timers.hash.sum(count, [&](Slot slot) { return hash_of_timer(timers, slot); });
    return archive(sum);
  }
  std::vector<std::uint64_t> moved_ids = timers.moved_ids;
  TAKT_NAMED(archive, moved_ids);
  for (Slot slot = 0; slot < count; ++slot) {
    write_timer(archive, timers, slot);
    if (role_of(timers.nodes[slot]) != Role::Callback || archive.medium.scene->is_lenient) continue;
    archive.require(false, std::string("the timer with the id ")
                               .append(std::to_string(timers.id_of(slot).value))
                               .append(" has a callback and no name; it is due at ")
                               .append(std::to_string(timers.nodes[slot].deadline().seconds()))
                               .append(" s"));
  }

  Slot slot = no_slot;

  // Each group, from its oldest member.
  for (Slot oldest = 0; oldest < timers.nodes.size(); ++oldest) {
    if (!timers.groups.is_oldest(oldest)) continue;
    slot = oldest;
    archive(slot);
    archive.text(timers.groups.name_of(oldest));
    while (slot != no_slot) archive(slot = timers.groups.newer(slot));
  }
  archive(slot);
}

void read_timers(Archive& archive, TimerSet& timers, const GameClock& clock,
                 const Reattach& reattach) {
  const bool is_version_1 = !archive.medium.shapes;
  std::uint64_t& next_order = timers.next_order;
  std::uint32_t& first_generation = timers.first_generation;
  std::vector<std::uint64_t>& moved_ids = timers.moved_ids;
  is_version_1 ? archive(next_order) : TAKT_NAMED(archive, next_order, first_generation);
  const std::size_t count = archive.count(0);
  if (!is_version_1) TAKT_NAMED(archive, moved_ids);
  const auto is_of_game = [](std::uint64_t id) { return id > 0 && id < TimerSet::real_tag; };
  archive.require(
      first_generation - 1 < TimerSet::max_first_generation && moved_ids.size() <= count &&
          std::ranges::all_of(moved_ids, is_of_game) &&
          std::ranges::adjacent_find(moved_ids, std::greater_equal{}) == moved_ids.end(),
      "the timers' ids are not valid");
  archive.require(count <= max_timers, "there are more than max_timers timers");
  for (std::size_t i = 0; i < count && !archive.error(); ++i)
    read_timer(archive, timers, clock, reattach);

  const auto next_slot = [&] {
    Slot slot = 0;
    archive(slot);
    return archive.error() ? no_slot : slot;
  };

  for (Slot slot = next_slot(); slot != no_slot; slot = next_slot()) {
    std::string group;
    archive(group);
    for (; slot != no_slot; slot = next_slot()) {
      if (!archive.require(is_live(timers, slot), "a group is not valid")) return;
      timers.groups.join(slot, group);
      timers.nodes[slot].grouped = true;
    }
  }
}

}  // namespace takt::detail
