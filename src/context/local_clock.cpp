#include "takt/context/local_clock.hpp"

#include "context/core.hpp"
#include "state/part_archive.hpp"

namespace takt {
namespace {

using detail::LocalClocks;

// Null unless it is alive.
const LocalClocks::Node* node_of(const detail::Core* core, Clock id) {
  const LocalClocks::Index index =
      core ? core->simulation.clock.locals.find(id) : LocalClocks::none;
  return index == LocalClocks::none ? nullptr : &core->simulation.clock.locals[index];
}

// Logs why the clock `index`, or a new one, cannot go under `parent`.
bool fits_under(const detail::Core& core, const char* call, LocalClocks::Index index,
                Clock parent) {
  const char* misfit = core.simulation.clock.locals.misfit(index, parent);
  if (misfit) core.log.refuse(call, misfit);
  return misfit == nullptr;
}

}  // namespace

bool LocalClock::is_alive() const { return node_of(core_, id_) != nullptr; }

float LocalClock::delta() const {
  if (!is_alive()) return 0;
  if (!core_->in_step) return static_cast<float>(core_->frontend.driver.drawn_delta() * speed());
  const detail::GameClock& game = core_->simulation.clock;
  return static_cast<float>(game.locals.read(game, game.locals.find(id_)).last_advance.seconds());
}

double LocalClock::elapsed() const {
  if (!is_alive()) return 0;
  const detail::GameClock& game = core_->simulation.clock;
  return game.locals.read(game, game.locals.find(id_)).now.seconds();
}

double LocalClock::speed() const {
  if (!is_alive()) return 0;
  const LocalClocks& all = core_->simulation.clock.locals;
  const LocalClocks::Index index = all.find(id_);
  return all.stands_still(index) ? 0 : all.follow(index, {1'000'000'000}).seconds();
}

double LocalClock::scale() const {
  const auto* node = node_of(core_, id_);
  return node ? static_cast<double>(node->scale) / detail::scale_unit : 0;
}

bool LocalClock::is_paused() const { return is_alive() && node_of(core_, id_)->paused; }
bool LocalClock::is_frozen() const { return is_alive() && node_of(core_, id_)->frozen; }

Clock LocalClock::parent() const {
  return is_alive() ? core_->simulation.clock.locals.id_of(node_of(core_, id_)->parent)
                    : Clock::Game;
}

// Setting what is set already is no command, so a game may do it in every step.
void LocalClock::set_scale(double scale) {
  if (is_alive() && scale != this->scale() && core_->log.accepts("set_scale", scale))
    core_->call(command::SetClockScale{id_, scale});
}
void LocalClock::pause() {
  if (is_alive() && !is_paused()) core_->call(command::PauseClock{id_, true});
}
void LocalClock::resume() {
  if (is_paused()) core_->call(command::PauseClock{id_, false});
}
void LocalClock::set_parent(Clock parent) {
  if (is_alive() && parent != this->parent() &&
      fits_under(*core_, "set_parent", core_->simulation.clock.locals.find(id_), parent))
    core_->call(command::SetClockParent{id_, parent});
}
void LocalClock::hit_stop(Duration length) {
  if (is_alive() && core_->log.accepts("hit_stop", length.seconds))
    core_->call(command::HitStopClock{id_, length.seconds});
}

void LocalClock::destroy() {
  if (core_) core_->timers.destroy_clock(id_);
}

void LocalClock::serialize(Archive& archive) {
  archive(id_);
  archive.require(id_ > Clock::Real, "a local clock is not valid");
  if (!archive.is_loading()) return;
  const auto* clocks =
      static_cast<const detail::CoreClocks*>(detail::PartArchive::clocks_of(archive));
  core_ = clocks ? &clocks->core : nullptr;
}

LocalClock Time::local_clock(Clock parent) {
  if (!fits_under(core_, "local_clock", LocalClocks::none, parent)) return {};
  detail::GameClock& game = core_.simulation.clock;
  return {core_, game.locals.id_of(game.locals.add(game, game.locals.find(parent)))};
}

std::size_t Time::local_clock_count() const { return core_.simulation.clock.locals.count(); }

std::vector<LocalClock> Time::local_clocks(std::size_t most) const {
  const LocalClocks& all = core_.simulation.clock.locals;
  std::vector<LocalClock> live;
  for (LocalClocks::Index index = 0; index < all.end() && live.size() < most; ++index) {
    if (all[index].live) live.push_back({core_, all.id_of(index)});
  }
  return live;
}

}  // namespace takt
