#include "takt/schedule/loops.hpp"

#include <algorithm>

#include "schedule/timers.hpp"
#include "time/real_clock.hpp"

namespace takt {
namespace {

using detail::Loop;
using detail::Timers;
using detail::TimerSet;
using LoopIndex = detail::NameMap<Loop>::Index;

constexpr double newest_weight = 0.2;

LoopIndex index_of(Timers::Ref timer) { return static_cast<LoopIndex>(timer.node().payload); }
Loop& loop_of(Timers::Ref timer) { return timer.set->loops[index_of(timer)]; }

}  // namespace

Loops::Loops(Timers& timers, const detail::RealClock& clock)
    : timers_(timers), pool_(*timers.pool), clock_(clock) {}

TimerId Loops::add(std::string_view id, Duration interval, Clock clock, detail::Callback callback) {
  if (!timers_.log.accepts("loops.start", interval.seconds)) return {};
  const Timers::Ref timer = timers_.add(detail::When::Every, interval, clock, 0);
  if (!timer) return {};
  const detail::Callback replaced = Timers::make_way(timers_.find(id, true));
  timer.node().payload = timer.set->loops.find_or_add(id);
  timer.node().loops = timer.node().skips_missed = true;
  loop_of(timer).slot = timer.slot;
  timer.set->set_callback(timer.slot, std::move(callback));
  return timer.id();
}

Loops::Begun Loops::begin_tick(TimerId timer) {
  const Timers::Ref found = timers_.find(timer);
  ++loop_of(found).ticks;
  ticking_ = found.set->loops.name(index_of(found));
  return {timer, clock_.wall()};
}

void Loops::end_tick(Begun begun, const TickResult& result) {
  const double seconds = clock_.wall() - begun.wall;
  ticked_(ticking_, seconds);
  if (const Timers::Ref timer = timers_.find(begun.timer)) {
    Loop& loop = loop_of(timer);
    loop.last_duration = seconds;
    const double weight = loop.ticks == 1 ? 1 : newest_weight;
    loop.average_duration += (loop.last_duration - loop.average_duration) * weight;
    if (!result.goes_on) timer.set->erase(timer.slot);
  }
  if (result.error) return note_failure(result);
  if (!failures_.empty()) failures_.erase(ticking_);
}

void Loops::note_failure(const TickResult& result) {
  failures_[ticking_] = {*result.error, ++failure_count_};
  if (failures_.size() > max_errors) {
    failures_.erase(std::min_element(failures_.begin(), failures_.end(), [](auto& a, auto& b) {
      return a.second.number < b.second.number;
    }));
  }
  if (result.logs) timers_.log.write("loop \"" + ticking_ + "\" stopped: " + *result.error);
}

bool Loops::stop(std::string_view id) {
  Timers::Ref timer = timers_.find(id, true);
  if (!timer && other_) timer = other_->timers_.find(id, true);
  return static_cast<bool>(Timers::make_way(timer));
}

bool Loops::is_running(std::string_view id) const {
  return timers_.find(id, true) || (other_ && other_->timers_.find(id, true));
}

std::optional<LoopStats> Loops::stats(std::string_view id) const {
  const Timers::Ref timer = timers_.find(id, true);
  if (!timer) return is_running(id) ? other_->stats(id) : std::nullopt;
  const Loop& loop = loop_of(timer);
  return LoopStats{std::string(id),    timer.node().period().seconds(), loop.ticks,
                   loop.last_duration, loop.average_duration,           last_error(id)};
}

std::vector<LoopStats> Loops::list() const {
  std::vector<LoopStats> all;
  for (const Loops* side : std::array<const Loops*, 2>{this, other_}) {
    if (!side) continue;
    for (const TimerSet* set : {&side->timers_.stepped, &side->timers_.real})
      set->loops.for_each([&](LoopIndex i) { all.push_back(*side->stats(set->loops.name(i))); });
  }
  std::stable_sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.id < b.id; });
  return all;
}

std::optional<std::string> Loops::last_error(std::string_view id) const {
  if (const auto found = failures_.find(id); found != failures_.end()) return found->second.message;
  const bool is_others = other_ && other_->failures_.contains(id) && !timers_.find(id, true);
  return is_others ? other_->last_error(id) : std::nullopt;
}

std::vector<std::pair<std::string, std::string>> Loops::errors() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const Loops* side : std::array<const Loops*, 2>{this, other_}) {
    if (!side) continue;
    for (const auto& [id, failure] : side->failures_) all.emplace_back(id, failure.message);
  }
  std::sort(all.begin(), all.end());
  return all;
}

void Loops::stop_own() {
  for (const LoopStats& loop : list()) Timers::make_way(timers_.find(loop.id, true));
  failures_.clear();
}

// The game may stop its mods' loops so, but not the other way round.
void Loops::clear() {
  stop_own();
  if (other_ && !timers_.is_mods()) other_->stop_own();
}

}  // namespace takt
