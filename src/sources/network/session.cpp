// The part of `NetworkSession` that supplies a context's steps.

#include "sources/network/session.hpp"

#include <algorithm>
#include <random>

namespace takt::detail {

const char* why_no_seat(int local, int local_players, int players) {
  if (players < 1 || players > max_players) return "a network game has 1 to 8 players";
  if (local >= first_spectator && local < max_machines) return nullptr;
  if (local < 0 || local >= players)
    return "the local player is not one of the players, which count from 0";
  return local_players < 1 || local_players > players - local
             ? "the local players are not all among the players"
             : nullptr;
}

NetworkSession::NetworkSession(Context& ctx, const LockstepOptions& options, int window)
    : context_(ctx), options_(options) {
  if (const char* cause = why_no_seat(options.local, options.local_players, options.players)) {
    error = cause;
  } else if (!(options.timeout.seconds >= 0)) {
    error = "the timeout is negative";
  } else if (!core().is_live()) {
    error = "the context's steps come from elsewhere already";
  } else if (ctx.in_step()) {
    error = "it cannot start inside a step";
  } else if (window > 0) {
    Snapshot trial;
    error = core().why_not_save();
    if (!error) error = core().copy_into(trial, false);
  }
  if (error) {
    core().log.refuse(window > 0 ? "Rollback" : "Lockstep", *error);
    return;
  }
  life_ = std::random_device()() / 2;  // so that it never wraps round to 0
  set_window(window);
  attach();
}

NetworkSession::~NetworkSession() {
  if (is_attached()) detach();
}

// Whatever the devices did before, steps start from none, and so from the same on every machine.
void NetworkSession::attach() {
  Core& own = core();
  is_attached_ = true;
  own.set_source(this);
  own.step_effects = {};
  own.observers.add(*this);
  take_seat(options_.local, options_.players);
  own.frontend.input.drop_waiting();
  own.frontend.input.send_setup(own.simulation.input, [&](const Command& each) { own.call(each); });
  own.call(command::ClearInput{});
}

void NetworkSession::set_window(int window) {
  timeline_.take_back_unconfirmed(core());
  window_ = static_cast<std::uint64_t>(std::clamp(window, 0, NetworkGame::max_window));
  const int usual = window_ > 0 ? 1 : 4;
  first_delay_ =
      static_cast<std::uint64_t>(options_.delay == LockstepOptions::automatic
                                     ? usual
                                     : std::clamp(options_.delay, 0, NetworkGame::max_delay));
  core().set_predicting(window_ > 0);
}

void NetworkSession::take_seat(int seat, int players) {
  if (!is_attached()) return;
  if (const char* cause = why_no_seat(seat, options_.local_players, players)) return fail(cause);
  local = static_cast<std::size_t>(seat);
  players_ = static_cast<std::size_t>(players);
  const auto count = static_cast<std::size_t>(seat < players ? options_.local_players : 0);
  own_players_ = bits_from(local, count);
  core().frontend.input.fit(players_);
  core().frontend.input.sit_at(Seats(count > 0 ? local : 0, count), true);
  core().show();
  start_over();
}

void NetworkSession::detach() {
  Core& own = core();
  own.observers.remove(*this);
  own.network_game = nullptr;
  own.set_predicting(false);  // the game goes on from what it shows
  own.frontend.driver.set_pace(std::nullopt);
  own.frontend.input.sit_at(own_players_ != 0 ? own.frontend.input.seats() : Seats(), false);
  for (const std::size_t player : EachBit{bits_from(0, players_) & ~own_players_})
    own.frontend.input.steps.add(command::CutOff{static_cast<std::uint8_t>(player)});
  own.set_source(nullptr);
}

void NetworkSession::fail(std::string cause) {
  if (!is_attached() || error) return;
  start_over();
  status = Status::Failed;
  core().log.refuse("the network game", cause);
  error = std::move(cause);
}

void NetworkSession::before_frame(const FrameInput& /*frame*/) {
  if (!is_attached()) return;
  if (timeline_.ended < timeline_.steps) after_step();  // the last step threw
  if (receive_packets) receive_packets();
  describe_game();
  is_set_up_ = true;
  confirm();
  for (const std::size_t machine : EachBit{heard_}) {
    peers_[machine].packets_in_frame = 0;
    take_messages(machine);
  }
  if (status == Status::Connecting || status == Status::Failed) connect();
  if (status == Status::Watching) watch();
  if (status == Status::Playing) keep_company();
  if (own_players_ == 0) core().frontend.input.drop_waiting();
}

// Wrong steps run again even in a frame with no step of its own, so that they are confirmed.
bool NetworkSession::take_rerun(StepInput& input) {
  confirm();
  timeline_.take_back_wrong(core());
  if (!timeline_.is_rerunning() || !timeline_.begin_step(core(), roster_, input)) return false;
  ++steps_run_again_;
  return true;
}

std::optional<StepKind> NetworkSession::take_step(double /*until*/, StepInput& input) {
  confirm();
  if (core().frontend.driver.is_paused() || timeline_.is_rerunning()) return std::nullopt;
  const bool plays = status == Status::Playing;
  if (!plays && status != Status::Watching) return std::nullopt;
  // A longer delay adds a turn, and a shorter one leaves the presses for the next.
  while (plays && roster_[local].turns.count <= timeline_.steps + delay_) make_turn();
  waiting_for.reset();
  const std::uint64_t known = roster_.known_steps();
  if (timeline_.may_step(known, plays ? window_ : 0) &&
      timeline_.begin_step(core(), roster_, input))
    return StepKind::Supplied;

  for (const std::size_t machine : EachBit{roster_.playing() | roster_.frozen()}) {
    if (roster_[machine].turns.count == known)
      waiting_for = static_cast<int>(plays ? machine : watched_);
  }
  ++frames_waited_;
  return std::nullopt;
}

void NetworkSession::make_turn() {
  TurnRing& own = roster_.turns_of(local);
  Bytes& turn = own[own.count];
  if (const std::optional<Notice> admission = next_admission()) {
    admission->write(turn);
  } else if (may_have_started_alone()) {
    turn.clear();  // the presses wait, since such turns would be lost
  } else {
    outbox.write(core().frontend.input, core().simulation.input, own.count, turn);
  }
  roster_.count_turn(local);
  if (!turn.empty()) busy_until_ = own.count;
  follow_roster();
}

bool NetworkSession::is_settled() const {
  return status == Status::Playing && outbox.is_empty() && timeline_.steps >= busy_until_;
}

void NetworkSession::after_step() {
  if (!is_attached() || timeline_.ended == timeline_.steps) return;
  referee_.note_step(timeline_.steps, core().state);
  inquiry_.after_step(scope());
  timeline_.ended = timeline_.steps;
  if (window_ == 0) confirm();
  if (!core().context->is_rerun()) keep_pace();
}

void NetworkSession::after_frame() {
  if (!is_attached()) return;
  confirm();
  // A hitch on this machine is no silence of the others.
  const double seconds = std::min<double>(core().time.real_delta(), max_delta);
  for (const std::size_t machine : EachBit{heard_}) {
    Peer& peer = peers_[machine];
    // One that is being admitted cannot play until the step of that is confirmed.
    if (!plays_with(machine) || roster_[machine].since <= timeline_.confirmed)
      peer.silence += seconds;
    const bool dissents =
        roster_.frozen() != 0 && !(peer.departures && roster_.agrees_with(*peer.departures));
    peer.dissent = dissents ? peer.dissent + seconds : 0;
  }
  if (send_packets) send_packets();
}

void NetworkSession::confirm() {
  const std::uint64_t before = timeline_.confirmed;
  timeline_.confirm(core(), roster_);
  if (timeline_.confirmed == before) return;
  referee_.note_confirmed(timeline_.confirmed);
  if (referee_.doubt) timeline_.hold_states_after(*referee_.doubt);
  for (const std::size_t machine : EachBit{watchers_}) {
    // One that is admitted takes the turns from the machines themselves.
    const std::uint64_t end =
        has_bit(roster_.playing(), machine) ? roster_[machine].since : Roster::none;
    for (std::uint64_t done = before; done < std::min(timeline_.confirmed, end); ++done) {
      peers_[machine].stream.post(Stream::Kind::Turns,
                                  [&](Archive& archive) { roster_.write_step(done, archive); });
    }
    if (timeline_.confirmed >= end) watchers_ &= ~bit(machine);
  }
}

void NetworkSession::set_pace(double factor) {
  pace = factor;
  core().frontend.driver.set_pace(factor);
}

void NetworkSession::keep_pace() {
  const std::uint64_t steps = timeline_.steps;
  if (status != Status::Playing) return set_pace(watching_pace(roster_.known_steps() - steps));
  const auto is_new = [&](std::size_t machine) {
    return roster_[machine].since > 0 && steps < roster_[machine].since + Roster::head_start;
  };
  std::optional<double> ahead;
  double way = 0;
  bool is_behind = false;
  for (const std::size_t machine : EachBit{others()}) {
    const Peer& peer = peers_[machine];
    way = std::max(way, peer.link.stats.ping / 2);
    is_behind = is_behind || peer.steps >= steps;
    if (!peer.has_played || is_new(machine) || is_new(local)) continue;
    // Each side's lead has the same travel time in it, so half their difference is the true one.
    const double lead = (static_cast<std::int16_t>(steps - peer.steps) - peer.lead) / 2.0;
    ahead = std::max(ahead.value_or(lead), lead);
  }
  set_pace(is_new(local) && is_behind ? catching_up_pace : levelling_.follow(ahead.value_or(0)));
  if (options_.delay == LockstepOptions::automatic && window_ > 0 && steps % 30 == 0)
    delay_ = next_delay(delay_, way * core().time.step_rate(), window_);
}

NetworkStats NetworkSession::stats() const {
  NetworkStats all{static_cast<int>(players_), static_cast<int>(delay_),
                   timeline_.steps - timeline_.confirmed, steps_run_again_, frames_waited_};
  for (std::size_t player = 0; player < players_; ++player)
    all.links[player] = peers_[roster_.machine_of(player)].link.stats;
  return all;
}

std::uint64_t NetworkSession::received(std::size_t player) const {
  if (player >= players_) return 0;
  const std::size_t machine = roster_.machine_of(player);
  const std::uint64_t count = roster_[machine].turns.count;
  const bool has_left = count > 0 && !has_bit(roster_.playing() | roster_.frozen(), machine);
  return has_left ? count - 1 : count;  // the notice of that is no input
}

std::uint64_t NetworkSession::confirmed(std::size_t player) const {
  return player < players_ ? peers_[roster_.machine_of(player)].link.confirmed : 0;
}

}  // namespace takt::detail
