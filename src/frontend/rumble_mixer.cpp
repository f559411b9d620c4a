#include "frontend/rumble_mixer.hpp"

#include <algorithm>

namespace takt::detail {

void RumbleMixer::start(std::size_t person, const Rumble& rumble, double now, std::uint64_t id) {
  if (effects_.size() == max_effects) effects_.erase(effects_.begin());
  effects_.push_back({person, rumble, now, id});
}

void RumbleMixer::stop(std::uint64_t id) {
  std::erase_if(effects_, [id](const Effect& each) { return each.id == id; });
}

void RumbleMixer::stop_for(std::size_t person) {
  std::erase_if(effects_, [person](const Effect& each) { return each.person == person; });
}

void RumbleMixer::drive(double now, const std::function<std::optional<int>(std::size_t)>& pad_of,
                        PadDriver* driver) {
  constexpr double lease = 0.5;  // for which motors run unless they are told again
  const auto time_left = [now](const Effect& each) {
    return each.start + each.rumble.length.seconds - now;
  };
  std::erase_if(effects_, [&](const Effect& each) { return time_left(each) < 1e-9; });

  std::array<Motors, max_pads> sums{};
  for (const Effect& each : effects_) {
    const std::optional<int> pad = pad_of(each.person);
    if (!pad) continue;
    const double fade = each.rumble.fade_out.seconds;
    const auto share = static_cast<float>(time_left(each) < fade ? time_left(each) / fade : 1);
    Motors& sum = sums[static_cast<std::size_t>(*pad)];
    sum = {std::min(sum.low + share * each.rumble.low, 1.0F),
           std::min(sum.high + share * each.rumble.high, 1.0F)};
  }
  is_running_ = false;
  for (std::size_t pad = 0; pad < sums.size(); ++pad) {
    const bool runs = sums[pad] != Motors{};
    is_running_ = is_running_ || runs;
    if (sums[pad] == told_[pad].motors && (!runs || now - told_[pad].at < lease / 2)) continue;
    told_[pad] = {sums[pad], now};
    if (driver) driver->run_motors(static_cast<int>(pad), sums[pad], lease);
  }
}

}  // namespace takt::detail
