// Putting a chord in a slot, and what that does to the others that have it.

#include <algorithm>
#include <map>

#include "actions/binding_values.hpp"
#include "context/player_access.hpp"

namespace takt {
namespace {

using detail::PlayerAccess;

// Whether one press can be both.
bool overlaps(Source a, Source b, const KeyboardLayout& layout) {
  if (a.device() != Device::Keyboard || b.device() != Device::Keyboard)
    return a == b || a == detail::on_any_unit(b) || detail::on_any_unit(a) == b;
  const auto label = [&](Source source) {
    const Key key = source.button().key();
    return source.button() == key ? key : layout.label(key);
  };
  return label(a) == label(b) || label(a) == either_side(label(b)) ||
         either_side(label(a)) == label(b);
}

bool overlaps(const Chord& a, const Chord& b, const KeyboardLayout& layout) {
  const auto is_same = [&](Source x, Source y) { return overlaps(x, y, layout); };
  const auto inputs = [](const Chord& chord) {
    std::vector<Source> all(chord.modifiers().begin(), chord.modifiers().end());
    all.push_back(chord.source);
    return all;
  };
  const std::vector<Source> of_a = inputs(a);
  const std::vector<Source> of_b = inputs(b);
  return std::is_permutation(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), is_same) &&
         (detail::is_any_order(a) || is_same(a.source, b.source));
}

// A tap and a hold can share a key.
bool can_share(Trigger a, Trigger b) {
  return std::minmax(a, b) == std::minmax(Trigger::Tap, Trigger::Hold);
}

/// Changes to several actions' bindings, which are made together or not at all.
class BindingEdits {
 public:
  BindingEdits(Actions& actions, int own_player) : actions_(actions), own_player_(own_player) {}

  std::vector<Binding>& of(const BindingSlot& slot) {
    const int player = slot.player.value_or(own_player_);
    const auto current = actions_.player(player).bindings(slot.action);
    return edited_.try_emplace({player, slot.action.id}, current.begin(), current.end())
        .first->second;
  }
  /// A slot that gets no chord loses its binding.
  void set(const BindingSlot& slot, const Chord& chord) {
    of(slot)[slot.binding].parts[slot.part] = chord;
  }

  /// With `drops_holes`, an axis or a stick that has lost a part goes too; else that is refused.
  bool make(bool drops_holes) {
    for (auto& [whose, all] : edited_) {
      const auto is_unfit = [this, id = whose.second](const Binding& each) {
        return !parse_binding(to_string(each)).binding || actions_.misfit({id}, each);
      };
      std::erase_if(all, [&](const Binding& each) {
        return drops_holes ? is_unfit(each) : each.size == 1 && !each.parts[0].source;
      });
      if (all.size() > max_bindings || std::ranges::any_of(all, is_unfit)) return false;
    }
    bool is_made = true;
    for (const auto& [whose, all] : edited_)
      is_made = actions_.player(whose.first).override_bindings({whose.second}, all) && is_made;
    return is_made;
  }

 private:
  Actions& actions_;
  int own_player_;
  std::map<std::pair<int, std::uint16_t>, std::vector<Binding>> edited_;
};

}  // namespace

std::vector<BindingSlot> PlayerActions::conflicts(BindingSlot slot, const Chord& chord) const {
  const PlayerAccess own(core_, index_);
  const auto has_keyboard = [&](const PlayerAccess& player) {
    return player.people.bindings().owns(player.person(), Device::Keyboard, 0);
  };
  const bool is_shared = has_keyboard(own) && chord.source.device() != Device::Pad &&
                         chord.source.device() != Device::Joystick;
  std::vector<BindingSlot> found;
  for (int index = 0; index < max_players; ++index) {
    const PlayerAccess player(core_, index);
    const bool is_own = index == index_;
    if (!is_own && (player.person() == own.person() || !is_shared || !has_keyboard(player)))
      continue;
    const PlayerActions& theirs = core_.player(index);
    for (const Action action : core_.actions.all()) {
      if (own.definition(action).context != own.definition(slot.action).context ||
          can_share(theirs.settings(action).trigger, settings(slot.action).trigger))
        continue;
      const auto all = theirs.bindings(action);
      BindingSlot other{.action = action, .player = is_own ? std::nullopt : std::optional(index)};
      for (; other.binding < all.size(); ++other.binding) {
        for (other.part = 0; other.part < all[other.binding].size; ++other.part) {
          if (other != slot &&
              overlaps(all[other.binding].parts[other.part], chord, core_.frontend.events.layout()))
            found.push_back(other);
        }
      }
    }
  }
  return found;
}

bool PlayerActions::rebind(BindingSlot slot, const Chord& chord, OnConflict on_conflict) {
  slot.player.reset();
  BindingEdits edits(core_.actions, index_);
  std::vector<Binding>& own = edits.of(slot);
  if (slot.binding == own.size()) own.emplace_back();
  if (slot.binding >= own.size() || slot.part >= own[slot.binding].size) {
    core_.log.refuse("rebind", "the action has no such slot");
    return false;
  }
  const std::vector<BindingSlot> others = conflicts(slot, chord);
  if (on_conflict == OnConflict::Refuse && !others.empty()) return false;
  const Chord old = std::exchange(own[slot.binding].parts[slot.part], chord);
  for (const BindingSlot& other : others) {
    if (on_conflict == OnConflict::Swap) edits.set(other, old);
  }
  return edits.make(false);
}

void PlayerActions::reset(Action action) {
  override_settings(action, core_.actions.default_settings(action));
  if (!has_overridden_bindings(action)) return;
  const auto defaults_of = [this](const BindingSlot& slot) {
    const PlayerAccess player(core_, slot.player.value_or(index_));
    return player.people.bindings().defaults(player.person(), slot.action);
  };
  const auto chord_in = [](std::span<const Binding> all, const BindingSlot& slot) {
    return slot.binding < all.size() ? all[slot.binding].parts[slot.part] : Chord();
  };
  BindingEdits edits(core_.actions, index_);
  const std::span<const Binding> defaults = defaults_of({action});
  for (BindingSlot slot{action}; slot.binding < defaults.size(); ++slot.binding) {
    for (slot.part = 0; slot.part < defaults[slot.binding].size; ++slot.part) {
      const Chord chord = chord_in(defaults, slot);
      const Chord old = chord_in(bindings(action), slot);
      if (old == chord) continue;
      // What the game itself has bound twice stays so.
      for (const BindingSlot& other : conflicts(slot, chord)) {
        const bool is_players_own =
            chord_in(edits.of(other), other) != chord_in(defaults_of(other), other);
        if ((other.action != action || other.player) && is_players_own) edits.set(other, old);
      }
    }
  }
  edits.of({action}).assign(defaults.begin(), defaults.end());
  edits.make(true);
}

}  // namespace takt
