// The part of `NetworkSession` that brings this machine into a game: one that it founds with the
// others, or one that is running.

#include "sources/network/session.hpp"

namespace takt::detail {
namespace {

std::string machine_name(std::size_t machine) {
  return machine < first_spectator ? "player " + std::to_string(machine) + "'s machine"
                                   : "a spectator";
}

}  // namespace

void NetworkSession::start_over() {
  timeline_.take_back_unconfirmed(core());
  status = error ? Status::Failed : Status::Connecting;
  ++life_;
  for (const std::size_t machine : EachBit{heard_}) peers_[machine] = {};
  heard_ = watchers_ = 0;
  founders_ = {};
  awaits_leader_ = has_shared_state_ = must_ask_ = has_verdict_ = false;
  roster_ = Roster(players_, local, static_cast<std::size_t>(window_), options_.is_hosted);
  timeline_ = Timeline(window_, 0);
  referee_ = Referee();
  inquiry_ = {};
  levelling_ = {};
  delay_ = first_delay_;
  busy_until_ = 0;
  outbox.start_over();
  set_pace(1);
  fingerprint_ = fingerprint_of(core());
}

// The game may go on setting itself up until its first frame.
void NetworkSession::describe_game() {
  if (!is_set_up_) {
    description_ = Description(core(), options_.version);
    description_hash_ = description_.hash();
  }
  if (status == Status::Connecting && !has_shared_state_) fingerprint_ = fingerprint_of(core());
}

Greeting NetworkSession::greeting_for(std::size_t machine) const {
  const auto small = [](auto value) { return static_cast<std::uint8_t>(value); };
  return {.status = status,
          .life = life_,
          .your_life = peers_[machine].life,
          .retired_life = peers_[machine].retired_life,
          .players = small(players_),
          .own_players = small(own_players_),
          .machines = small(roster_.playing()),
          .empty_turns = small(first_delay_),
          .plays_with_you = plays_with(machine),
          .is_set_up = is_set_up_,
          .is_paused = core().frontend.driver.is_paused(),
          .founders = local == leader() && plays_with(machine) && roster_[machine].since == 0
                          ? std::optional(founders_)
                          : std::nullopt,
          .description = description_hash_,
          .start_state = fingerprint_};
}

bool NetworkSession::take_greeting(std::size_t machine, const Greeting& greeting) {
  Peer& peer = peers_[machine];
  if (status == Status::Watching && machine != watched_) return false;
  const bool is_retired = greeting.life == peer.retired_life;
  const bool is_earlier = peer.life - greeting.life - 1 < 1000;
  if (peer.life != 0 && (is_retired || is_earlier)) return false;
  if (greeting.life != peer.life && !is_retired) {
    if (plays_with(machine)) {
      if (!trusts(local)) return false;  // the host will say so
      roster_.freeze(machine);
    }
    if (status == Status::Watching) return peer.has_started_over = true, false;
    meet(machine, greeting.life);
  }
  heard_ |= bit(machine);
  peer.greeting = greeting;
  peer.has_new_greeting = true;
  if (is_retired) peer.silence = 0;
  return !is_retired;
}

bool NetworkSession::knows_this_life(const Peer& peer) const {
  return peer.is_near() && peer.greeting.your_life == life_ && peer.greeting.is_set_up;
}

void NetworkSession::compare_games(std::size_t machine) {
  Peer& peer = peers_[machine];
  if (knows_this_life(peer) && peer.greeting.description != description_hash_ &&
      !std::exchange(peer.is_described, true))
    peer.stream.post(Stream::Kind::Description, [&](Archive& archive) { archive(description_); });
}

void NetworkSession::take_description(std::size_t machine, Archive& archive) {
  Peer& peer = peers_[machine];
  if (peer.difference || plays_with(machine)) return;
  Description theirs;
  archive(theirs);
  const Refusal difference = description_.compare(theirs);
  if (!difference) return;
  peer.difference = machine_name(machine) + " has another game: " + *difference;
  const bool sets_the_rules = peer.greeting.status == Status::Playing || machine == 0;
  if (status != Status::Connecting || !sets_the_rules || !trusts(machine))
    return error ? void() : core().log.write(*peer.difference);
  // This life goes on, so that the other machine hears of the difference too.
  status = Status::Failed;
  error = peer.difference;
  core().log.refuse("the network game", *error);
}

bool NetworkSession::may_welcome(std::size_t machine) const {
  const Peer& peer = peers_[machine];
  return knows_this_life(peer) && !peer.is_welcomed && now() >= next_welcome_at_[machine] &&
         peer.greeting.status == Status::Connecting &&
         peer.greeting.description == description_hash_;
}

void NetworkSession::send_welcome(std::size_t machine) {
  Peer& peer = peers_[machine];
  next_welcome_at_[machine] =
      now() + 1;  // so that no machine can have the state saved in each frame
  peer.is_welcomed = has_shared_state_ = true;
  Welcome welcome;
  welcome.take_from(core());
  welcome.fingerprint = fingerprint_;
  if (welcome.refusal) {
    core().log.refuse("sending the state to " + machine_name(machine), *welcome.refusal);
  } else if (status == Status::Playing) {
    welcome.steps = timeline_.confirmed;
    welcome.seats = roster_.records(welcome.steps);
    welcome.chain = referee_.chain();
    watchers_ |= bit(machine);
  }
  peer.stream.post(Stream::Kind::Welcome, [&](Archive& archive) { archive(welcome); });
  peer.most_backlog = peer.stream.backlog() + (16 << 20);
}

void NetworkSession::take_welcome(std::size_t machine, Archive& archive) {
  Welcome welcome;
  archive(welcome);
  Refusal flaw = archive.error();
  const bool is_running = !welcome.seats.empty();
  if (!flaw && is_running && !roster_.start_from(welcome.seats, welcome.steps))
    flaw = "its seats are not valid";
  if (!flaw) flaw = welcome.give_to(core());
  if (flaw) return fail("this machine cannot start from " + machine_name(machine) + ": " + *flaw);
  fingerprint_ = welcome.fingerprint;
  has_shared_state_ = true;
  core().step_effects.undo(core().frontend);
  if (!is_running) return;

  // Its last turn in that game was the notice that it had left.
  if (local < players_ && welcome.seats[local].life == last_playing_life_)
    outbox.send_again_from(welcome.seats[local].count.turns - 1);
  outbox.forget_sent();
  status = Status::Watching;
  starts_without_the_rest = false;
  watched_ = machine;
  start_ = core().time.steps() - welcome.steps;
  timeline_ = Timeline(window_, welcome.steps);
  referee_ = Referee(welcome.steps, welcome.chain);
  referee_.open_case(machine, welcome.steps);
}

bool NetworkSession::is_ready_to_found(const Peer& peer) const {
  return peer.is_near() && peer.greeting.description == description_hash_ &&
         peer.greeting.start_state == fingerprint_ &&
         (peer.greeting.status == Status::Connecting ||
          (peer.greeting.plays_with_you && peer.greeting.your_life == life_));
}

void NetworkSession::connect() {
  for (const std::size_t machine : EachBit{heard_}) {
    const Peer& peer = peers_[machine];
    compare_games(machine);
    if (status == Status::Failed || !peer.is_near()) continue;
    if (peer.greeting.retired_life == life_ && trusts(machine)) return start_over();
    if (local == leader() && machine < players_ && !is_ready_to_found(peer) && may_welcome(machine))
      send_welcome(machine);
  }
  if (status == Status::Connecting) found_if_ready();
}

void NetworkSession::found_if_ready() {
  waiting_for = static_cast<int>(leader());
  if (own_players_ == 0) return;
  if (const Peer& first = peers_[leader()]; is_ready_to_found(first) && first.greeting.founders) {
    if ((*first.greeting.founders)[local].life == life_) found(*first.greeting.founders);
    return;
  }
  Founders founders{};
  founders[local] = {life_, static_cast<std::uint8_t>(own_players_),
                     static_cast<std::uint8_t>(first_delay_)};
  Bits missing = bits_from(0, players_) & ~barred_ & ~own_players_;
  int others = 0;
  bool sees_a_game = false;
  for (const std::size_t machine : EachBit{heard_ & missing}) {
    const Greeting& theirs = peers_[machine].greeting;
    sees_a_game = sees_a_game || (peers_[machine].is_near() && theirs.status == Status::Playing &&
                                  trusts(machine));
    if (!is_ready_to_found(peers_[machine]) || (theirs.own_players & ~missing) != 0) continue;
    founders[machine] = {theirs.life, theirs.own_players, theirs.empty_turns};
    missing &= ~Bits{theirs.own_players};
    ++others;
  }
  if (missing != 0) waiting_for = static_cast<int>(lowest_bit(missing));
  // The leader says who starts. Two machines cannot differ on that, so the second need not wait.
  if (local == leader() ? missing == 0 || (starts_without_the_rest && !sees_a_game)
                        : missing == 0 && others == 1) {
    found(founders);
    awaits_leader_ = local != leader();
  }
}

void NetworkSession::found(const Founders& founders) {
  founders_ = founders;
  start_ = core().time.steps();
  for (std::size_t machine = 0; machine < players_; ++machine) {
    const auto [life, players, empty_turns] = founders[machine];
    if (players != 0) roster_.seat_founder(players, life, empty_turns);
    // The state that it has been sent is about to be out of date.
    if (players == 0 && peers_[machine].is_welcomed) retire(machine);
  }
  for (const std::size_t player : EachBit{bits_from(0, players_) & ~roster_.players()})
    roster_.note_absent(player);
  outbox.forget_sent();
  start_playing();
}

void NetworkSession::watch() {
  const Peer& sponsor = peers_[watched_];
  if (is_overdue(sponsor.silence) || sponsor.has_started_over ||
      sponsor.greeting.retired_life == life_)
    start_over();
}

void NetworkSession::start_playing() {
  const bool is_late = status == Status::Watching;
  status = Status::Playing;
  last_playing_life_ = life_;
  starts_without_the_rest = false;
  waiting_for.reset();
  for (const std::size_t machine : EachBit{others()}) {
    if (is_late ? machine != watched_ : peers_[machine].life != roster_[machine].life)
      meet(machine, roster_[machine].life);
    Peer& peer = peers_[machine];
    peer.is_seated = true;
    peer.silence = 0;
    peer.link.start_at(roster_[local].turns.count);
    if (!is_late || machine != watched_) referee_.open_case(machine, roster_[local].since);
  }
  roster_.has_changed = false;
  // What the people here hold, steps must hear again. Before the first step they have it all.
  if (is_late) core().frontend.input.note_jump();
}

bool NetworkSession::is_present(std::size_t player) const {
  if (status != Status::Connecting) return has_bit(roster_.players(), player);
  for (const std::size_t machine : EachBit{heard_}) {
    if (has_bit(peers_[machine].greeting.own_players, player) && is_ready_to_found(peers_[machine]))
      return true;
  }
  return is_local(player);
}

}  // namespace takt::detail
