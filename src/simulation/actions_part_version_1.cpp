// Reads the part "takt.actions" of a saved game of version 1, in which a hold was a binding and the
// physical input that worked it.

#include <algorithm>
#include <cmath>

#include "actions/binding_values.hpp"
#include "input/input_number.hpp"
#include "simulation/own_parts.hpp"

namespace takt::detail {
namespace {

// Version 1 numbered its inputs so: buttons by their index, and then the analog ones.
constexpr unsigned button_count = 544;
static_assert(Button::first_later_key == button_count, "translate the buttons of version 1");

class OldActions {
 public:
  OldActions(Archive& archive, SimulatedInput& input) : archive_(archive), input_(input) {}

  void read() {
    read_names();
    const std::size_t players = archive_.count(0);
    if (!archive_.require(players >= 1 && players <= max_players, "the players are not valid"))
      return;
    input_.fit(players);
    for (std::size_t player = 0; player < players; ++player) read_player(player);
    for (std::size_t rest = archive_.count(0); rest > 0 && !archive_.error(); --rest) read_hold();
    for (std::size_t rest = archive_.count(0); rest > 0 && !archive_.error(); --rest) {
      Route route = read_route();
      route.hold.input = Hold::injected_in_step;
      input_.actions.injections.push_back({route.player, route.hold});
    }
    Vec2 part_of_a_notch;
    bool was_unsettled = false;
    archive_(part_of_a_notch, was_unsettled);
  }

 private:
  struct Route {
    std::uint8_t player = 0;
    Source source;
    Hold hold;
  };

  void read_names() {
    const std::size_t count = archive_.count(0);
    archive_.require(count <= max_actions + 1, "there are more than max_actions actions");
    for (std::size_t id = 1; id < count && !archive_.error(); ++id) {
      std::string context;
      std::string name;
      archive_(context, name);
      actions_.push_back(input_.catalog->find(context.append(".").append(name)));
    }
  }

  Action read_action() {
    std::uint16_t id = 0;
    archive_(id);
    return id < actions_.size() ? actions_[id] : Action{};
  }

  Source read_source() {
    unsigned index = 0;
    archive_(index);
    if (!archive_.require(index <= button_count + static_cast<unsigned>(Analog::MouseMotion),
                          "an input is not valid"))
      return {};
    return index < button_count ? Source(Button::from_index(index))
                                : Source(static_cast<Analog>(index - button_count));
  }

  void read_player(std::size_t index) {
    std::vector<ContextName> stack;
    for (std::size_t rest = archive_.count(0); rest > 0 && !archive_.error(); --rest) {
      std::string name;
      archive_(name);
      stack.emplace_back(name);
    }
    load_stack(input_, index, stack);

    ActionView::Player& player = input_.actions.players[index];
    bool is_mirrored = false;
    std::uint8_t last_pad = 0;
    archive_(is_mirrored, player.last_device, last_pad);
    input_.loaded_gates().set_mirrored(index, is_mirrored);
    archive_.require(player.last_device <= Device::Pad, "a device is not valid");
    for (const Action action : std::span(actions_).subspan(1))
      transfer_action(archive_, player.triggers.states[action.id],
                      player.triggers.flags[action.id]);
    for (std::size_t rest = archive_.count(0); rest > 0 && !archive_.error(); --rest) {
      Triggers::SequenceProgress& progress = player.triggers.progress.emplace_back();
      progress.sequence = read_action();
      archive_(progress.step, progress.reached_at);
      archive_.require(progress.reached_at <= ClockState::end, "a sequence is not valid");
    }
  }

  Route read_route() {
    Route route;
    archive_(route.player, route.hold.value);
    route.hold.action = read_action();
    route.source = read_source();
    const std::size_t modifiers = archive_.count(0);
    for (std::size_t i = 0; i < modifiers && !archive_.error(); ++i) read_source();
    route.hold.modifiers = static_cast<std::uint8_t>(std::min<std::size_t>(modifiers, 3));
    archive_.require(std::abs(route.hold.value.x) <= 1 && std::abs(route.hold.value.y) <= 1 &&
                         route.player < input_.actions.players.size(),
                     "a value is not valid");
    return route;
  }

  void read_hold() {
    auto [player, source, hold] = read_route();
    unsigned button = 0;
    Physical physical;
    Device device{};
    archive_(button, physical.label, physical.channel, device, physical.pad);
    physical.button = Button::from_index(button);
    if (!archive_.require(physical.pad < max_pads && physical.channel <= Channel::RightTrigger &&
                              (button == 0 || is_physical(physical.button)),
                          "an input is not valid"))
      return;
    hold.is_active = true;
    hold.input = source ? physical.number() : Hold::injected_in_step;
    if (source) hold.form = form_of(source);
    if (!source.is_button() && (*input_.catalog)[hold.action].kind != ActionKind::Button) {
      const Vec2 position = state_of(physical.channel, input_.keys.axes[physical.pad]);
      hold.value = analog_value(source, hold.value, position,
                                input_.settings().of(player, hold.action), false);
    }
    // The holds of one input lie together.
    std::vector<Hold>& holds = input_.actions.players[player].holds;
    if (!archive_.require(holds.size() <= max_actions, "too much is held")) return;
    const auto twin =
        std::find_if(holds.begin(), holds.end(),
                     [input = hold.input](const Hold& each) { return each.input == input; });
    holds.insert(twin, hold);
  }

  Archive& archive_;
  SimulatedInput& input_;
  std::vector<Action> actions_{1};  // by their ids in the bytes; none for one that is gone
};

}  // namespace

void read_actions_of_version_1(Archive& archive, SimulatedInput& input) {
  input.begin_load();
  OldActions(archive, input).read();
  if (!archive.error()) input.end_load();
}

}  // namespace takt::detail
