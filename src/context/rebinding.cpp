// Listening for an input, and putting it in a slot.

#include <algorithm>
#include <cmath>
#include <map>

#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::PlayerAccess;

// By position where the layout matters, so that a change of layout moves nothing.
Source source_of(const Event& event) {
  if (event.button.device() != Device::Keyboard) return event.button;
  return KeyboardLayout::varies(event.position) ? position(event.position) : Button(event.key);
}

std::optional<Source> analog_source(detail::Channel channel, Vec2 state, float threshold) {
  for (auto analog = Analog::LeftStickUp; analog <= Analog::WheelRight;
       analog = static_cast<Analog>(static_cast<int>(analog) + 1)) {
    if (detail::info(analog).channel == channel && detail::read(analog, state).x >= threshold)
      return analog;
  }
  return std::nullopt;
}

// Whether one press can be both.
bool overlaps(Source a, Source b, const KeyboardLayout& layout) {
  if (a.device() != Device::Keyboard || b.device() != Device::Keyboard) return a == b;
  const auto label = [&](Source source) {
    const Key key = source.button().key();
    return source.button() == key ? key : layout.label(key);
  };
  return label(a) == label(b) || label(a) == either_side(label(b)) ||
         either_side(label(a)) == label(b);
}

// The source of `modifiers`, if it has one, is a modifier too.
Chord followed_by(Chord modifiers, Source source) {
  if (modifiers.source) modifiers.add_modifier(either_side(modifiers.source.button().key()));
  modifiers.source = source;
  return modifiers;
}

}  // namespace

void PlayerActions::listen() {
  cancel_listening();
  listening_ = true;
  subscription_ = core_.input.listen([this](const Event& event) { return hear(event); });
}

void PlayerActions::cancel_listening() {
  listening_ = false;
  modifiers_down_ = {};
  heard_.reset();
  subscription_ = {};
}

std::optional<Chord> PlayerActions::heard() const {
  return heard_in_frame_ == core_.frontend.events.frames() ? heard_ : std::nullopt;
}

Verdict PlayerActions::hear(const Event& event) {
  const PlayerAccess player(core_, index_);
  const bool is_button = event.type == EventType::Down || event.type == EventType::Up;
  const Device device = is_button                          ? event.button.device()
                        : event.type == EventType::PadAxis ? Device::Pad
                                                           : Device::Mouse;
  if (event.type == EventType::Down && event.key == Key::Escape)
    return cancel_listening(), Verdict::Take;
  if (!player.people.bindings().owns(player.person(), device, event.pad)) return Verdict::Pass;

  std::optional<Source> source;
  if (event.type == EventType::Down && !event.quiet) {
    source = source_of(event);
    // A modifier waits to see whether a key follows.
    if (is_modifier(event.key)) {
      modifiers_down_ = followed_by(modifiers_down_, *source);
      return Verdict::Take;
    }
  } else if (event.type == EventType::Up && is_modifier(event.key) && modifiers_down_.source) {
    if (event.cancelled) modifiers_down_ = {};
    if (!event.cancelled) source = std::exchange(modifiers_down_.source, {});
  } else if (event.type == EventType::Wheel) {
    source = analog_source(detail::Channel::Wheel, event.motion, 0.01F);
  } else if (event.type == EventType::PadAxis) {
    // One that was pushed already must come back first.
    const auto index = static_cast<std::size_t>(event.axis);
    detail::InputView::Axes axes{};
    axes[index] = std::abs(player.people.keys.axes[event.pad][index]) < 0.5F ? event.value.x : 0;
    const detail::Channel channel = detail::channel_of(event.axis);
    source = analog_source(channel, detail::state_of(channel, axes), 0.5F);
  }
  if (!source) return Verdict::Pass;

  const Chord chord = followed_by(modifiers_down_, *source);
  cancel_listening();
  heard_ = chord;
  heard_in_frame_ = core_.frontend.events.frames();
  return event.type == EventType::PadAxis ? Verdict::Quiet : Verdict::Take;
}

std::vector<BindingSlot> PlayerActions::conflicts(BindingSlot slot, const Chord& chord) const {
  const PlayerAccess player(core_, index_);
  const auto is_same = [&](Source a, Source b) {
    return overlaps(a, b, core_.frontend.events.layout());
  };
  std::vector<BindingSlot> found;
  for (const Action action : core_.actions.all()) {
    // A tap and a hold can share a key.
    if (player.definition(action).context != player.definition(slot.action).context ||
        (settings(action).trigger == Trigger::Tap &&
         settings(slot.action).trigger == Trigger::Hold) ||
        (settings(action).trigger == Trigger::Hold &&
         settings(slot.action).trigger == Trigger::Tap)) {
      continue;
    }
    const auto all = bindings(action);
    for (BindingSlot other{action}; other.binding < all.size(); ++other.binding) {
      for (other.part = 0; other.part < all[other.binding].size; ++other.part) {
        const Chord& theirs = all[other.binding].parts[other.part];
        const auto a = theirs.modifiers();
        const auto b = chord.modifiers();
        if (other != slot && std::is_permutation(a.begin(), a.end(), b.begin(), b.end(), is_same) &&
            is_same(theirs.source, chord.source)) {
          found.push_back(other);
        }
      }
    }
  }
  return found;
}

bool PlayerActions::rebind(BindingSlot slot, const Chord& chord, OnConflict on_conflict) {
  std::map<std::uint16_t, std::vector<Binding>> edited;
  const auto bindings_of = [&](Action action) -> std::vector<Binding>& {
    const auto current = bindings(action);
    return edited.try_emplace(action.id, current.begin(), current.end()).first->second;
  };
  std::vector<Binding>& own = bindings_of(slot.action);
  if (slot.binding == own.size()) own.emplace_back();
  if (slot.binding >= own.size() || slot.part >= own[slot.binding].size) {
    core_.log.refuse("rebind", "the action has no such slot");
    return false;
  }
  const std::vector<BindingSlot> others = conflicts(slot, chord);
  if (on_conflict == OnConflict::Refuse && !others.empty()) return false;
  const Chord old = std::exchange(own[slot.binding].parts[slot.part], chord);
  for (const BindingSlot& other : others) {
    if (on_conflict == OnConflict::Swap)
      bindings_of(other.action)[other.binding].parts[other.part] = old;
  }

  // All or nothing. A slot that was empty has nothing to give, so the other loses its binding.
  for (auto& [id, all] : edited) {
    std::erase_if(all, [](const Binding& each) { return each.size == 1 && !each.parts[0].source; });
    for (const Binding& binding : all) {
      if (!parse_binding(to_string(binding)).binding || core_.actions.misfit({id}, binding))
        return false;
    }
    if (all.size() > max_bindings) return false;
  }
  bool changed = true;
  for (const auto& [id, all] : edited) changed = override_bindings({id}, all) && changed;
  return changed;
}

}  // namespace takt
