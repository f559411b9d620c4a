#include "frontend/router.hpp"

#include <algorithm>

#include "actions/binding_values.hpp"
#include "takt/detail/inlining.hpp"

namespace takt::detail {
namespace {

unsigned index_of(Channel channel) { return Button::count + static_cast<unsigned>(channel); }

unsigned index_of(const Route& route) {
  const Source source = route.chord.source;
  return source.is_button() ? source.button().index() : index_of(info(source).channel);
}

Vec2 direction_of(const Binding& binding, std::size_t part) {
  if (binding.size == 4) return std::array{up, left, down, right}[part];
  return binding.size == 2 && part == 0 ? left : right;
}

/// `pad` is the pad or the joystick, unless the source names its own.
bool is_down_on(Source source, int pad, const InputView& keys) {
  if (source.is_button())
    return keys.buttons.has(
        source.button().unit() < 0 ? source.button().on_unit(pad) : source.button(), Held);
  if (const auto axis = source.joystick_axis(); axis && axis->joystick >= 0) pad = axis->joystick;
  const Physical physical =
      Physical::of_channel(info(source).channel, static_cast<std::size_t>(pad));
  return read(source, state_of(physical.channel, keys.axes[physical.unit()])).x >= 0.5F;
}

}  // namespace

TAKT_COLD void Router::build() {
  all_.clear();
  has_following_chords_ = false;
  for (std::uint8_t player = 0; player < bindings_.players.size(); ++player) {
    for (Action action{1}; action.id < catalog_.size(); ++action.id) {
      for (const Binding& binding : bindings_.in_force(player, action)) {
        for (std::size_t part = 0; part < binding.size; ++part) {
          const Chord& chord = binding.parts[part];
          const auto modifiers = static_cast<std::uint8_t>(chord.modifiers().size());
          all_.push_back(
              {{direction_of(binding, part), action, 0, modifiers, form_of(chord.source)},
               chord,
               player,
               is_any_order(chord)});
          const bool follows =
              !chord.source.is_button() && catalog_[action].kind != ActionKind::Button;
          has_following_chords_ =
              has_following_chords_ || all_.back().is_any_order || (follows && modifiers > 0);
        }
      }
    }
  }
  std::stable_sort(all_.begin(), all_.end(),
                   [](const Route& a, const Route& b) { return index_of(a) < index_of(b); });
  gathered_.resize(Physical::count);
  for (Gathered& known : gathered_) known.is_known = false;
  is_stale_ = false;
}

TAKT_COLD void Router::gather(const Physical& physical, Gathered& known) {
  known.is_known = true;
  known.label = physical.label;
  known.routes.clear();
  for (std::uint8_t player = 0; player < bindings_.players.size(); ++player) {
    const auto add_those_of = [&](unsigned index) {
      auto route = std::partition_point(all_.begin(), all_.end(),
                                        [&](const Route& each) { return index_of(each) < index; });
      for (; route != all_.end() && index_of(*route) == index; ++route) {
        const auto axis = route->chord.source.joystick_axis();
        if (route->player != player ||
            (axis && axis->joystick >= 0 && axis->joystick != physical.pad))
          continue;
        Route& added = known.routes.emplace_back(*route);
        added.hold.input = physical.number();
        added.is_owned = bindings_.owns(player, physical.device(), physical.pad);
      }
    };
    if (physical.is_button()) {
      for_each_alias(physical.button, physical.label,
                     [&](Button alias) { add_those_of(alias.index()); });
    } else {
      add_those_of(index_of(physical.channel));
    }
  }
}

bool Router::has_modifiers(const Route& route, const Physical& physical,
                           const InputView& keys) const {
  const auto is_down = [&](Source modifier) {
    const Device device = modifier.device();
    if (device != Device::Pad && device != Device::Joystick) {
      return keys.buttons.has(modifier.button(), Held) &&
             bindings_.owns(route.player, Device::Keyboard, 0);
    }
    if (physical.device() == device) return is_down_on(modifier, physical.pad, keys);
    for (int pad = 0; pad < (device == Device::Pad ? max_pads : max_joysticks); ++pad) {
      if (bindings_.owns(route.player, device, pad) && is_down_on(modifier, pad, keys)) return true;
    }
    return false;
  };
  const auto modifiers = route.chord.modifiers();
  return std::all_of(modifiers.begin(), modifiers.end(), is_down);
}

}  // namespace takt::detail
