#include <cmath>

#include "input/physical.hpp"
#include "simulation/own_parts.hpp"

namespace takt::detail {
namespace {

void transfer_effect(Archive& archive, Effects::Effect& effect) {
  // A mod's ids are this run's own, so the hash does not have them.
  std::uint64_t id = archive.is_hashing() && is_mods(effect.id) ? mod_id_tag : effect.id;
  auto& [saved_id, freezes, scale, until, ease_out] = effect;
  TAKT_NAMED(archive, id, freezes, scale, until, ease_out);
  archive.require(scale <= max_scale * scale_unit, "an effect is not valid");
  if (archive.is_loading()) saved_id = id;
}

void transfer_effects(Archive& archive, std::vector<Effects::Effect>& effects) {
  const Scene* scene = archive.medium.scene;
  const auto is_kept = [&](const Effects::Effect& effect) {
    return !scene || scene->has_mods_effects || !is_mods(effect.id);
  };
  const std::size_t count =
      archive.count(static_cast<std::size_t>(std::ranges::count_if(effects, is_kept)));
  if (!archive.require(count <= max_effects, "there are more than max_effects")) return;
  if (archive.is_loading()) effects.assign(count, {});
  for (Effects::Effect& effect : effects) {
    if (is_kept(effect)) transfer_effect(archive, effect);
  }
}

}  // namespace

void GameClock::serialize(Archive& archive) {
  int rate = step_rate_;
  Ticks grid = game_clock.current.step;
  Ticks& game_time = game_clock.now;
  Ticks& game_delta = game_clock.last_advance;
  Ticks& step_time = steps_clock.now;
  Ticks& step_delta = steps_clock.last_advance;
  std::uint64_t& last_effect = effects_.last_id;
  TAKT_NAMED(archive, rate, scale_, steps_, game_time, game_delta, grid, step_time, step_delta,
             last_effect);
  transfer_effects(archive, effects_.live);
  archive(locals);
  const bool is_sound = rate >= min_step_rate && rate <= max_step_rate && scale_ >= 0 &&
                        scale_ <= max_scale && grid > Ticks{} && grid.seconds() <= max_scale &&
                        last_effect < mod_id_tag / 2 &&
                        std::min(game_clock.now, steps_clock.now) >= Ticks{} &&
                        std::max(game_clock.now, steps_clock.now) <= ClockState::end;
  if (!archive.is_loading() || !archive.require(is_sound, "the clock is not valid")) return;
  set_step_rate(rate);
  game_clock.current = StepGrid(grid);
  delta_ = game_clock.last_advance.seconds();
  note_effect_change();
}

void ButtonTable::serialize(Archive& archive) {
  if (!archive.is_hashing()) return transfer_tracks(archive);
  if (hash_ == 0) {
    hash_ = hash_by([this](Archive& own) { transfer_tracks(own); }) | 1;
  }
  archive(hash_);
}

// Edges belong to a step that is over, so only what lasts is written.
void ButtonTable::transfer_tracks(Archive& archive) {
  const auto transfer = [&](Button button, Track& track) {
    for (const int shift : {16, 0, 8}) {
      auto count = static_cast<std::uint8_t>(track.holders >> shift);
      archive(count);
      track.holders |= std::uint32_t{count} << shift;
    }
    Key label = is_physical(button) ? track.label : Key::Unknown;
    auto& down_at = track.down_at;
    auto& pressed_at = track.pressed_at;
    TAKT_NAMED(archive, label, down_at, pressed_at);
    archive.require(Button(label) != Button() || label == Key::Unknown, "a key is not valid");
    if (!archive.is_loading()) return;
    track.label = label;
    flags_.by_slot[tracks_.size()] = static_cast<std::uint16_t>(levels_of(track.holders));
  };
  const std::size_t count = archive.count(used_.size());
  if (archive.is_loading()) *this = {};
  for (std::size_t i = 0; i < count; ++i) {
    unsigned index = archive.is_loading() ? 0 : used_[i].index();
    archive(index);
    const Button button = Button::from_index(index);
    const bool is_next = index > (i > 0 ? used_[i - 1].index() : 0) && index < Button::count;
    if (!archive.require(is_next, "a button is not valid")) return;
    transfer(button, archive.is_loading() ? add_slot(button) : tracks_[flags_.slots[index] - 1U]);
  }
  if (!archive.is_loading()) return;
  for (const Button button : used_) {
    if (!is_physical(button)) continue;
    for_each_alias(button, track(button)->label, [&](Button alias) {
      archive.require(track(alias) != nullptr, "a button is missing");
    });
  }
}

void InputView::transfer_touch(Archive& archive) {
  const auto is_down = [](const Finger& each) { return !each.released; };
  const std::size_t count =
      archive.count(static_cast<std::size_t>(std::ranges::count_if(fingers, is_down)));
  if (!archive.require(count <= max_fingers, "there are too many fingers")) return;
  if (archive.is_loading()) fingers.assign(count, {});
  archive(touch_position);
  for (Finger& each : fingers) {
    if (!is_down(each)) continue;
    archive(each.id, each.position, each.start);
    archive.require(each.id >= 0 && each.id < max_fingers, "a finger is not valid");
  }
}

void InputView::serialize(Archive& archive) {
  // A game that was never touched is written as it was before there was touch.
  constexpr std::uint32_t has_touch = 1U << 31;
  std::uint32_t own_pads = connected_pads;
  if (touch_position != Vec2{} || std::ranges::count(fingers, false, &Finger::released) > 0)
    own_pads |= has_touch;
  archive.named("buttons, mouse_position, connected_pads, last_device", buttons, mouse_position,
                own_pads, last_device);
  if (!archive.is_hashing()) archive(now);  // which follows from the step clock
  archive(cancel_when_open_);
  if (archive.is_loading()) {
    connected_pads = own_pads % (1U << unit_count);
    axes = {};
    touch_position = {};
    fingers.clear();
  }
  for (std::size_t unit = 0; unit < unit_count && connected_pads >> unit != 0; ++unit) {
    if ((connected_pads >> unit & 1U) == 0) continue;
    std::array<float, pad_axis_count> of_pad{};
    std::copy_n(axes[unit].begin(), of_pad.size(), of_pad.begin());
    unit < max_pads ? archive(of_pad) : archive(axes[unit]);
    if (unit < max_pads) std::ranges::copy(of_pad, axes[unit].begin());
    for (const float value : axes[unit])
      archive.require(std::abs(value) <= 1, "an axis is not valid");
  }
  if ((own_pads & has_touch) != 0) transfer_touch(archive);
  archive.require(last_device <= Device::Touch, "a device is not valid");
  if (!archive.is_loading()) return;
  open_ = false;
  cancel_when_open_ = cancel_when_open_ || is_blocked();
}

}  // namespace takt::detail
