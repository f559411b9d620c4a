#include "actions/router.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

unsigned index_of(Channel channel) { return Button::count + static_cast<unsigned>(channel); }

unsigned index_of(Source source) {
  return source.is_button() ? source.button().index() : index_of(info(source).channel);
}

Vec2 direction_of(const Binding& binding, std::size_t part) {
  if (binding.size == 4) return std::array{up, left, down, right}[part];
  if (binding.size == 2) return part == 0 ? left : right;
  return shape_of(binding.parts[0].source) == Shape::Plane ? Vec2{} : right;
}

bool is_down_on_pad(Source source, int pad, const InputView& input) {
  if (source.is_button()) {
    const auto button = static_cast<PadButton>(source.button().index() - Button::first_pad);
    return input.buttons.has(on_pad(pad, button), Held);
  }
  return read(source, state_of(info(source).channel, input.axes[static_cast<std::size_t>(pad)]))
             .x >= 0.5F;
}

}  // namespace

Physical Physical::of_channel(Channel channel, int pad) {
  return {{},
          Key::Unknown,
          channel,
          channel < Channel::Wheel ? Device::Pad : Device::Mouse,
          static_cast<std::uint8_t>(pad)};
}

void Router::build() {
  routes_.clear();
  for (std::uint8_t player = 0; player < setup_.players.size(); ++player) {
    for (Action action{1}; action.id < setup_.actions.size(); ++action.id) {
      for (const Binding& binding : setup_.bindings(player, action)) {
        for (std::size_t part = 0; part < binding.size; ++part) {
          routes_.push_back({player, action, binding.parts[part], direction_of(binding, part)});
        }
      }
    }
  }
  std::stable_sort(routes_.begin(), routes_.end(), [](const Route& a, const Route& b) {
    return index_of(a.chord.source) < index_of(b.chord.source);
  });
  starts_.assign(Button::count + channel_count + 1, 0);
  for (const Route& route : routes_) ++starts_[index_of(route.chord.source) + 1];
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  modifiers_.clear();
  has_analog_modifier_ = false;
  for (const Route& route : routes_) {
    for (const Source modifier : route.chord.modifiers()) {
      has_analog_modifier_ = has_analog_modifier_ || !modifier.is_button();
      if (std::find(modifiers_.begin(), modifiers_.end(), modifier.button()) == modifiers_.end())
        modifiers_.push_back(modifier.button());
    }
  }
  remembered_.resize(Button::count);
  stale_ = false;
}

void Router::forget(bool of_routes) {
  stale_ = stale_ || of_routes;
  for (const Button button : remembered_buttons_) remembered_[button.index()] = {};
  remembered_buttons_.clear();
  remembered_choices_.clear();
}

std::span<const Router::Choice> Router::route_and_remember(Button button, Key label,
                                                           const InputView& input) {
  route(Physical::of_button(button, label), input, false);
  const bool has_chords = std::any_of(choices_.begin(), choices_.end(), [](const Choice& choice) {
    return !choice.route.chord.modifiers().empty();
  });
  if (has_chords && has_any_modifier(input)) return choices_;
  // A change of layout leaves the choices for the old label behind.
  if (remembered_buttons_.size() > Button::count) forget(false);
  remembered_[button.index()] = {static_cast<std::uint32_t>(remembered_choices_.size()),
                                 static_cast<std::uint32_t>(choices_.size()), label, true,
                                 has_chords};
  remembered_buttons_.push_back(button);
  remembered_choices_.insert(remembered_choices_.end(), choices_.begin(), choices_.end());
  return choices_;
}

void Router::gather(unsigned index, const Physical& physical) {
  for (std::uint32_t i = starts_[index]; i < starts_[index + 1]; ++i) {
    const Route& route = routes_[i];
    choices_.push_back({{physical, setup_.is_simple(route.player, route.action), route}, {}});
  }
}

Passage Router::check_context(std::size_t player, Action action, bool blocked) const {
  const auto context = static_cast<std::uint16_t>(setup_.actions[action.id].context);
  const std::vector<std::size_t>& active = setup_.players[player].*stack;
  const auto place = std::find(active.begin(), active.end(), context);
  if (place == active.end()) return {Reason::ContextInactive, context};
  if (blocked && !setup_.contexts[context].settings.ui) return {Reason::Blocked, 0};
  for (auto above = place + 1; above != active.end(); ++above) {
    const ActionContextSettings& settings = setup_.contexts[*above].settings;
    if (settings.consume == Consume::Everything && (settings.ui || !blocked)) {
      return {Reason::Consumed, static_cast<std::uint16_t>(*above)};
    }
  }
  return {Reason::Fired, 0, static_cast<int>(place - active.begin()) + 1};
}

bool Router::has_modifiers(const Route& route, const Physical& physical,
                           const InputView& input) const {
  const auto is_down = [&](Source modifier) {
    if (modifier.device() != Device::Pad) {
      return setup_.owns(route.player, Device::Keyboard, 0) &&
             input.buttons.has(modifier.button(), Held);
    }
    if (physical.device == Device::Pad) return is_down_on_pad(modifier, physical.pad, input);
    for (int pad = 0; pad < max_pads; ++pad) {
      if (setup_.owns(route.player, Device::Pad, pad) && is_down_on_pad(modifier, pad, input))
        return true;
    }
    return false;
  };
  const auto modifiers = route.chord.modifiers();
  return std::all_of(modifiers.begin(), modifiers.end(), is_down);
}

std::span<const Router::Choice> Router::route(const Physical& physical, const InputView& input,
                                              bool blocked) {
  if (stale_) build();
  choices_.clear();
  if (physical.button == Button()) {
    gather(index_of(physical.channel), physical);
  } else {
    for_each_alias(physical.button, physical.label,
                   [&](Button alias) { gather(alias.index(), physical); });
  }
  for (Choice& choice : choices_) {
    const Route& route = choice.route;
    static_cast<Passage&>(choice) = check_context(route.player, route.action, blocked);
    if (!setup_.owns(route.player, physical.device, physical.pad))
      choice.reason = Reason::OtherDevice;
    if (choice.reason == Reason::Fired && !has_modifiers(route, physical, input)) {
      choice.reason = Reason::MissingModifier;
    }
  }
  if (choices_.size() > 1) settle_rivals();
  return choices_;
}

// For each player, the highest context that consumes comes first, and then the longest chord.
void Router::settle_rivals() {
  const auto context_of = [&](const Choice* choice) {
    return static_cast<std::uint16_t>(setup_.actions[choice->route.action.id].context);
  };
  const auto length_of = [](const Choice* choice) {
    return choice->route.chord.modifiers().size();
  };
  std::array<const Choice*, max_players> consumer{};
  std::array<const Choice*, max_players> longest{};
  for (const Choice& choice : choices_) {
    const Choice*& best = consumer[choice.route.player];
    if (choice.reason == Reason::Fired && (!best || choice.level > best->level) &&
        setup_.contexts[context_of(&choice)].settings.consume != Consume::Nothing) {
      best = &choice;
    }
  }
  for (Choice& choice : choices_) {
    const Choice* above = consumer[choice.route.player];
    const bool is_open = choice.reason == Reason::Fired || choice.reason == Reason::MissingModifier;
    if (is_open && above && choice.level < above->level) {
      static_cast<Passage&>(choice) = {Reason::Consumed, context_of(above)};
    }
    const Choice*& best = longest[choice.route.player];
    if (choice.reason == Reason::Fired && (!best || length_of(&choice) > length_of(best)))
      best = &choice;
  }
  for (Choice& choice : choices_) {
    const Choice* best = longest[choice.route.player];
    if (choice.reason == Reason::Fired && length_of(&choice) < length_of(best)) {
      static_cast<Passage&>(choice) = {Reason::LostToChord, best->route.action.id};
    }
  }
}

}  // namespace takt::detail
