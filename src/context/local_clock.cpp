#include "takt/context/local_clock.hpp"

#include "context/mod_side.hpp"

namespace takt {
namespace {

using detail::LocalClocks;

// The game's or the mods', whichever has that clock.
detail::Timers& timers_of(detail::Core& core, Clock id) {
  return core.mods && detail::is_mods(static_cast<std::uint64_t>(id)) ? core.mods->timers
                                                                      : core.timers;
}
detail::GameClock& root_of(detail::Core* core, Clock id) {
  return timers_of(*core, id).clocks.game;
}

// Null unless it is alive.
const LocalClocks::Node* node_of(detail::Core* core, Clock id) {
  const LocalClocks::Index index = core ? root_of(core, id).locals.find(id) : LocalClocks::none;
  return index == LocalClocks::none ? nullptr : &root_of(core, id).locals[index];
}

// A mod's clock is no part of the simulation, so no step's input hears of it.
void change(detail::Core& core, Clock id, const Command& command) {
  detail::Timers& timers = timers_of(core, id);
  timers.is_mods() ? apply_to_clocks(timers.clocks.game, command) : void(core.call(command));
}

// Logs why the clock `index`, or a new one, cannot go under `parent`.
bool fits_under(const detail::Timers& timers, const char* call, LocalClocks::Index index,
                Clock parent) {
  const char* misfit = timers.clocks.game.locals.misfit(index, parent);
  if (misfit) timers.log.refuse(call, misfit);
  return misfit == nullptr;
}

}  // namespace

bool LocalClock::is_alive() const { return node_of(core_, id_) != nullptr; }

float LocalClock::delta() const {
  if (!is_alive()) return 0;
  if (!core_->in_step) return static_cast<float>(core_->frontend.driver.drawn_delta() * speed());
  const detail::GameClock& game = root_of(core_, id_);
  return static_cast<float>(game.locals.read(game, game.locals.find(id_)).last_advance.seconds());
}

double LocalClock::elapsed() const {
  if (!is_alive()) return 0;
  const detail::GameClock& game = root_of(core_, id_);
  return game.locals.read(game, game.locals.find(id_)).now.seconds();
}

double LocalClock::speed() const {
  if (!is_alive()) return 0;
  const LocalClocks& all = root_of(core_, id_).locals;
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
  return is_alive() ? root_of(core_, id_).locals.id_of(node_of(core_, id_)->parent) : Clock::Game;
}

// Setting what is set already is no command, so a game may do it in every step.
void LocalClock::set_scale(double scale) {
  if (is_alive() && scale != this->scale() && core_->log.accepts("set_scale", scale))
    change(*core_, id_, command::SetClockScale{id_, scale});
}
void LocalClock::pause() {
  if (is_alive() && !is_paused()) change(*core_, id_, command::PauseClock{id_, true});
}
void LocalClock::resume() {
  if (is_paused()) change(*core_, id_, command::PauseClock{id_, false});
}
void LocalClock::set_parent(Clock parent) {
  if (is_alive() && parent != this->parent() &&
      fits_under(timers_of(*core_, id_), "set_parent", root_of(core_, id_).locals.find(id_),
                 parent))
    change(*core_, id_, command::SetClockParent{id_, parent});
}
void LocalClock::hit_stop(Duration length) {
  if (is_alive() && core_->log.accepts("hit_stop", length.seconds))
    change(*core_, id_, command::HitStopClock{id_, length.seconds});
}

void LocalClock::destroy() {
  if (core_) timers_of(*core_, id_).destroy_clock(id_);
}

void LocalClock::serialize(Archive& archive) {
  archive(id_);
  archive.require(id_ > Clock::Real && !detail::is_mods(static_cast<std::uint64_t>(id_)),
                  "a local clock is not one of the game's");
  if (!archive.is_loading()) return;
  const detail::Scene* scene = archive.medium.scene;
  core_ = scene ? &static_cast<const detail::CoreClocks*>(scene->clocks)->core : nullptr;
}

LocalClock Time::local_clock(Clock parent) {
  if (!fits_under(timers_, "local_clock", LocalClocks::none, parent)) return {};
  detail::GameClock& game = timers_.clocks.game;
  return {core_, game.locals.id_of(game.locals.add(game, game.locals.find(parent)))};
}

std::size_t Time::local_clock_count() const {
  return core_.simulation.clock.locals.count() +
         (core_.mods ? core_.mods->clock.locals.count() : 0);
}

std::vector<LocalClock> Time::local_clocks(std::size_t most) const {
  std::vector<LocalClock> live;
  const auto add = [&](const LocalClocks& all) {
    for (LocalClocks::Index index = 0; index < all.end() && live.size() < most; ++index) {
      if (all[index].live) live.push_back({core_, all.id_of(index)});
    }
  };
  add(core_.simulation.clock.locals);
  if (core_.mods) add(core_.mods->clock.locals);
  return live;
}

}  // namespace takt
