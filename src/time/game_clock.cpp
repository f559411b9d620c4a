#include "time/game_clock.hpp"

#include <algorithm>

namespace takt::detail {

void GameClock::follow(const GameClock& game) {
  locals.end_hit_stops(*this, steps_clock.now);
  effects_.drop_ended(steps_clock.now);
  take_grids(game);
  steps_clock.advance(game.steps_clock.last_advance);
  game_clock.advance(game.game_clock.last_advance);
  ++steps_;
}

void GameClock::take_grids(const GameClock& game) {
  game_clock.fixed = steps_clock.fixed = steps_clock.current = game.steps_clock.fixed;
  game_clock.current = game.game_clock.current;
}

void GameClock::set_step_rate(int rate) {
  step_rate_ = rate = std::clamp(rate, min_step_rate, max_step_rate);
  fixed_delta_ = 1.0 / rate;
  const StepGrid grid(step_length(static_cast<std::uint32_t>(rate)));
  game_clock.fixed = steps_clock.fixed = steps_clock.current = grid;
  steady_ = false;
}

void GameClock::set_scale(double scale) {
  scale_ = scale;
  steady_ = false;
}

void GameClock::hit_stop(double seconds, std::uint64_t id) {
  const Ticks until = steps_clock.now + steps_clock.length(seconds);
  effects_.live.push_back({is_mods(id) ? id : ++effects_.last_id, true, 0, until, {}});
  note_effect_change();
}

void GameClock::slow_motion(double scale, double seconds, double ease_out, std::uint64_t id) {
  effects_.live.push_back({is_mods(id) ? id : ++effects_.last_id, false, to_scale_units(scale),
                           steps_clock.now + steps_clock.length(seconds),
                           steps_clock.length(std::min(ease_out, seconds))});
  note_effect_change();
}

bool GameClock::has_effect(std::uint64_t id) const {
  return std::ranges::find(effects_.live, id, &Effects::Effect::id) != effects_.live.end();
}

bool GameClock::end_effect(std::uint64_t id) {
  const auto is_it = [id](const Effects::Effect& effect) { return effect.id == id; };
  if (std::erase_if(effects_.live, is_it) == 0) return false;
  note_effect_change();
  return true;
}

void GameClock::note_effect_change() {
  effects_changed_ = true;
  steady_ = false;
}

Ticks GameClock::next_length() const {
  const Effects::Reading effects = effects_.at(steps_clock.now);
  if (effects.frozen) return {};
  const Ticks step = steps_clock.fixed.step;
  const Ticks at_scale = scaled(step, to_scale_units(scale_), scale_unit);
  return std::min(scaled(at_scale, effects.slow_motion, scale_unit),
                  step * static_cast<std::uint32_t>(max_scale));
}

void GameClock::derive_speed() {
  effects_.drop_ended(steps_clock.now);
  step_effects_ = effects_.at(steps_clock.now);
  length_ = next_length();
  delta_ = length_.seconds();
  if (length_ != Ticks{}) game_clock.current = StepGrid(length_);
  effects_changed_ = false;
  steady_ = effects_.live.empty();
}

}  // namespace takt::detail
