#include "takt/context/local_clock.hpp"

#include "context/engine.hpp"

namespace takt {
namespace {

using detail::LocalClocks;

// Null unless it is alive.
const LocalClocks::Node* node_of(const detail::Engine* engine, Clock id) {
  const LocalClocks::Index index = engine ? engine->clock.locals.find(id) : LocalClocks::none;
  return index == LocalClocks::none ? nullptr : &engine->clock.locals[index];
}

void control(detail::Engine* engine, Clock id, Control::Kind kind, double value) {
  if (node_of(engine, id))
    engine->submit({.kind = kind, .value = value, .id = static_cast<std::uint64_t>(id)});
}

}  // namespace

bool LocalClock::is_alive() const { return node_of(engine_, id_) != nullptr; }

float LocalClock::delta() const {
  if (!is_alive()) return 0;
  if (!engine_->in_step) return static_cast<float>(engine_->driver.drawn_delta() * speed());
  const detail::GameClock& game = engine_->clock;
  return static_cast<float>(game.locals.read(game, game.locals.find(id_)).last_advance.seconds());
}

double LocalClock::elapsed() const {
  if (!is_alive()) return 0;
  const detail::GameClock& game = engine_->clock;
  return game.locals.read(game, game.locals.find(id_)).now.seconds();
}

double LocalClock::speed() const {
  if (!is_alive()) return 0;
  const LocalClocks& all = engine_->clock.locals;
  const LocalClocks::Index index = all.find(id_);
  return all.stands_still(index) ? 0 : all.follow(index, {1'000'000'000}).seconds();
}

double LocalClock::scale() const {
  const auto* node = node_of(engine_, id_);
  return node ? static_cast<double>(node->scale) / detail::scale_unit : 0;
}

bool LocalClock::is_paused() const { return is_alive() && node_of(engine_, id_)->paused; }
bool LocalClock::is_frozen() const { return is_alive() && node_of(engine_, id_)->frozen; }

Clock LocalClock::parent() const {
  return is_alive() ? engine_->clock.locals.id_of(node_of(engine_, id_)->parent) : Clock::Game;
}

// Setting what is set already is no control, so a game may do it in every step.
void LocalClock::set_scale(double scale) {
  if (scale != this->scale()) control(engine_, id_, Control::Kind::SetClockScale, scale);
}
void LocalClock::pause() {
  if (!is_paused()) control(engine_, id_, Control::Kind::PauseClock, 1);
}
void LocalClock::resume() {
  if (is_paused()) control(engine_, id_, Control::Kind::PauseClock, 0);
}
void LocalClock::set_parent(Clock parent) {
  if (parent != this->parent())
    control(engine_, id_, Control::Kind::SetClockParent, static_cast<double>(parent));
}
void LocalClock::hit_stop(Duration length) {
  control(engine_, id_, Control::Kind::HitStopClock, length.seconds);
}

void LocalClock::destroy() {
  if (engine_) engine_->timers->destroy_clock(id_);
}

void LocalClock::serialize(Archive& archive) {
  archive(id_);
  archive.require(id_ > Clock::Real, "a local clock is not valid");
  if (archive.is_loading()) engine_ = archive.engine();
}

LocalClock Time::local_clock(Clock parent) {
  const auto above = engine_.parent_for("local_clock", LocalClocks::none, parent);
  LocalClocks& all = engine_.clock.locals;
  return above ? LocalClock(engine_, all.id_of(all.add(engine_.clock, *above))) : LocalClock();
}

std::size_t Time::local_clock_count() const { return engine_.clock.locals.count(); }

std::vector<LocalClock> Time::local_clocks(std::size_t most) const {
  const LocalClocks& all = engine_.clock.locals;
  std::vector<LocalClock> live;
  for (LocalClocks::Index index = 0; index < all.end() && live.size() < most; ++index) {
    if (all[index].live) live.push_back({engine_, all.id_of(index)});
  }
  return live;
}

namespace detail {

std::optional<LocalClocks::Index> Engine::parent_for(const char* call, LocalClocks::Index index,
                                                     Clock parent) const {
  const LocalClocks::Index above = clock.locals.find(parent);
  const char* misfit = above == LocalClocks::none && parent != Clock::Game
                           ? "the parent must be the game clock or a live local clock"
                           : clock.locals.misfit(index, above);
  if (misfit) log.refuse(call, misfit);
  return misfit ? std::nullopt : std::optional(above);
}

bool Engine::apply_to_local_clock(const Control& control) {
  LocalClocks& all = clock.locals;
  const LocalClocks::Index index = all.find(static_cast<Clock>(control.id));
  const bool sets_scale = control.kind == Control::Kind::SetClockScale;
  if (index == LocalClocks::none ||
      !log.accepts(sets_scale ? "set_scale" : "hit_stop", control.value))
    return false;
  if (sets_scale) {
    all.set_scale(clock, index, to_scale_units(std::min(control.value, max_scale)));
  } else if (control.kind == Control::Kind::PauseClock) {
    all.set_paused(clock, index, control.value != 0);
  } else if (control.kind == Control::Kind::HitStopClock) {
    all.hit_stop(clock, index, clock.steps_clock.now + clock.steps_clock.length(control.value));
  } else {
    const auto id = static_cast<std::uint64_t>(std::min(control.value, 0x1p53));
    const auto parent = parent_for("set_parent", index, static_cast<Clock>(id));
    if (parent) all.set_parent(clock, index, *parent);
    return parent.has_value();
  }
  return true;
}

}  // namespace detail
}  // namespace takt
