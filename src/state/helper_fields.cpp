// The stopwatch helpers as state. They can be, while they follow a clock of the simulation.

#include "takt/state/archive.hpp"
#include "takt/time/cooldown.hpp"
#include "time/clocks.hpp"

namespace takt {
namespace {

void transfer_clock(Archive& archive, ClockRef& clock, bool may_be_wall) {
  const detail::Scene* scene = archive.medium.scene;
  const detail::Clocks* clocks = scene ? scene->clocks : nullptr;
  const bool is_lenient = scene && scene->is_lenient;
  if (is_lenient && archive.medium.pass <= detail::Pass::Restore) {
    std::array<std::uint8_t, sizeof clock> memory{};
    std::memcpy(memory.data(), &clock, sizeof clock);
    archive(memory);
    return void(std::memcpy(static_cast<void*>(&clock), memory.data(), sizeof clock));
  }
  // The wall clock stands where the real one would, which is never saved.
  Clock which = clock.which().value_or(Clock::Real);
  const bool is_own =
      !clock.which() || (clocks && which != Clock::Real && clock == ClockRef(*clocks, which));
  archive(which);
  const bool is_state =
      which == Clock::Real ? may_be_wall && !(scene && scene->is_default) : clocks != nullptr;
  const bool is_fit = is_lenient || (is_state && (is_own || archive.is_loading()));
  if (archive.require(is_fit,
                      "a helper follows the real or the wall clock, which are no state; make it "
                      "with ctx.time") &&
      archive.is_loading())
    clock = which == Clock::Real ? ClockRef() : ClockRef(*clocks, which);
}

struct CooldownClock {
  void serialize(Archive& archive) { transfer_clock(archive, clock, may_be_wall); }

  ClockRef& clock;
  bool may_be_wall;
};

}  // namespace

void ClockRef::serialize(Archive& archive) { transfer_clock(archive, *this, false); }

// One of no length is always ready, so the wall clock plays no part in it. Version 1 has also saved
// others on that clock, before their first use.
void Cooldown::serialize(Archive& archive) {
  const bool is_blank = !clock_.which() && length_ == detail::Ticks{};
  if (is_blank) ready_at_ = {}, phase_ = phase_ == Phase::Paused ? phase_ : Phase::Ready;
  CooldownClock clock{clock_, is_blank || archive.is_loading()};
  TAKT_NAMED(archive, length_, ready_at_, phase_, carry_, clock);
  archive.require(length() <= max_duration + 1 && phase_ <= Phase::Paused &&
                      (phase_ != Phase::Paused || ready_at_.seconds() <= max_duration + 1),
                  "a cooldown is not valid");
}

void Interval::serialize(Archive& archive) {
  TAKT_NAMED(archive, clock_, period_, last_beat_);
  archive.require(interval() > min_period / 2 && interval() <= max_duration + 1 &&
                      last_beat_.seconds() < 28 * max_duration + 1,
                  "an interval is not valid");
}

}  // namespace takt
