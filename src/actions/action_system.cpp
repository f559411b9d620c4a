#include "actions/action_system.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

using Kind = Control::Kind;

std::string_view call_of(Kind kind) {
  switch (kind) {
    case Kind::DefineAction:
      return "an action";
    case Kind::PushContext:
      return "push";
    case Kind::PopContext:
      return "pop";
    case Kind::SetBindings:
    case Kind::OverrideBindings:
      return "a binding";
    case Kind::Inject:
      return "inject";
    case Kind::AssignDevices:
      return "assign";
    default:
      return "a setting";
  }
}

}  // namespace

ActionSystem::ActionSystem(const Surroundings& surroundings) : around(surroundings) {
  resize_views();
}

void ActionSystem::open_view(bool is_step) {
  view(is_step).open(world(is_step),
                     {around.clocks[0]->now, around.clocks[1]->now, around.clocks[2]->now});
}

PlayerActions& ActionSystem::player(int index) {
  const auto wanted = static_cast<std::size_t>(std::clamp(index, 0, max_players - 1));
  while (others_.size() < wanted) {
    others_.push_back(std::make_unique<PlayerActions>(*this, static_cast<int>(others_.size()) + 1));
    show(in_step_);
  }
  return wanted == 0 ? first : *others_[wanted - 1];
}

bool ActionSystem::apply(const Control& control, Reach reach) {
  const std::size_t players = setup.players.size();
  const auto refusal = setup.apply(control, reach == Reach::Frame);
  const bool rebinds = control.kind >= Kind::SetBindings && control.kind <= Kind::ResetBindings;
  if (control.kind < Kind::Inject || setup.players.size() != players) {
    note_change(rebinds || setup.players.size() != players);
    resize_views();
    if (reach != Reach::Frame) follow_change(true);
    if (reach != Reach::Step) follow_change(false);
  }
  if (refusal) {
    around.log.refuse(call_of(control.kind), *refusal);
    return false;
  }
  if (chosen_ && (control.kind == Kind::DefineAction || control.kind == Kind::SetSetting ||
                  (in_step_ && control.kind < Kind::Inject))) {
    chosen_->apply(control, true);
  }
  // The first action finds the views as the input's are.
  if (around.step_input.is_open()) open(true);
  if (around.frame_input.is_open()) open(false);
  if (control.kind >= Kind::Inject) work(control, reach);
  return true;
}

void ActionSystem::work(const Control& control, Reach reach) {
  // The frame view had the local player's input first, and must not send it again.
  const bool came_from_frame = frame_world_.outbox && control.player == setup.device_player;
  if (reach != Reach::Frame) step_view.work(world(true), control);
  if (reach == Reach::Frame || (reach == Reach::Both && !came_from_frame))
    frame_view.work(world(false), control);
}

void ActionSystem::begin_network_game(std::size_t players, std::size_t local) {
  setup.begin_network_game(players, local);
  note_change(true);
  step_view = {};
  resize_views();
  open(true);
}

void ActionSystem::connect(ControlSink* outbox) {
  frame_world_.outbox = outbox;
  frame_world_.router = outbox ? &local_router_ : &router_;
  chosen_ = outbox ? std::make_unique<ActionSetup>(setup) : nullptr;
  follow_change(false);
  frame_view.relay_values(world(false));
}

void ActionSystem::apply_unheard(const Event& event) {
  ActionView::World unheard = world(false);
  unheard.outbox = nullptr;
  if (is_used()) frame_view.apply(unheard, event, false);
}

bool ActionSystem::choose(const Control& control) {
  const auto refusal = chosen_->apply(control, true);
  if (refusal) around.log.refuse(call_of(control.kind), *refusal);
  return !refusal;
}

void ActionSystem::resize_views() {
  step_view.resize(setup);
  frame_view.resize(setup);
  show(in_step_);
}

void ActionSystem::forget_routing(bool of_routes) {
  router_.forget(of_routes);
  local_router_.forget(of_routes);
}

void ActionSystem::note_change(bool of_routes) {
  setup.version = ++last_version_;
  if (of_routes) setup.routes_version = setup.version;
  forget_routing(of_routes);
}

void ActionSystem::restore_setup(const ActionSetup& saved, bool is_own) {
  if (is_own && saved.version == setup.version) return;
  forget_routing(saved.routes_version != setup.routes_version);
  setup = saved;
  if (!is_own) note_change(true);
  resize_views();
}

void ActionSystem::follow_load() {
  note_change(false);
  resize_views();
  step_view.cut_off_what_may_not_stay(world(true));
}

}  // namespace takt::detail
