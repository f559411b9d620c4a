// The part of `NetworkSession` that, in a running game, drops other machines and lets them in.

#include "sources/network/session.hpp"

namespace takt::detail {

void NetworkSession::keep_company() {
  for (const std::size_t machine : EachBit{heard_}) {
    Peer& peer = peers_[machine];
    if (std::exchange(peer.has_new_greeting, false) && yields_to(machine)) return start_over();
    if (!plays_with(machine)) {
      serve(machine);
    } else if (is_overdue(std::max(peer.silence, peer.dissent))) {
      if (trusts(local)) roster_.freeze(machine);
      if (options_.is_hosted && machine == 0) return start_over();
    }
  }
  if (roster_.frozen() != 0 && trusts(local)) agree_on_departures();
  follow_roster();
}

// Machines that have dropped each other each play on. When they meet again, the larger game stands.
// Of two that are equal, it is the one that has gone on while the other stalled, or else the one
// with the lowest machine.
bool NetworkSession::yields_to(std::size_t machine) {
  Peer& peer = peers_[machine];
  const Greeting& theirs = peer.greeting;
  if (theirs.status != Status::Playing || theirs.description != description_hash_) return false;
  if (theirs.plays_with_you && theirs.your_life == life_) {
    // It has started with this machine, which has not started with it.
    if (!plays_with(machine) && is_sponsor() && peer.life != 0) retire(machine);
    return false;
  }
  if (machine == leader() && may_have_started_alone()) return true;
  if (!trusts(machine) || (plays_with(machine) && theirs.retired_life != life_)) return false;
  if (options_.is_hosted) return true;
  const bool has_missed_it = plays_with(machine);
  if (has_missed_it) roster_.freeze(machine);
  const Bits own = (roster_.playing() & ~Bits{theirs.machines}) | bit(local);
  const Bits other = (theirs.machines & ~bit(local)) | bit(machine);
  if (std::popcount(other) != std::popcount(own)) return std::popcount(other) > std::popcount(own);
  return has_missed_it || lowest_bit(other) < lowest_bit(own);
}

void NetworkSession::retire(std::size_t machine) {
  Peer& peer = peers_[machine];
  const Life life = peer.life != 0 ? peer.life : peer.retired_life;
  peer = {};
  peer.retired_life = life;
  watchers_ &= ~bit(machine);
}

void NetworkSession::meet(std::size_t machine, Life life) {
  retire(machine);
  Peer& peer = peers_[machine];
  peer.life = life;
  if (peer.retired_life == life) peer.retired_life = 0;
  heard_ |= bit(machine);
}

void NetworkSession::follow_roster() {
  if (status != Status::Playing || !std::exchange(roster_.has_changed, false)) return;
  for (const std::size_t machine : EachBit{bits_from(0, players_) & ~bit(local)}) {
    const Roster::Seat& seat = roster_[machine];
    Peer& peer = peers_[machine];
    if (!plays_with(machine)) {
      if (seat.life != 0 && peer.life == seat.life) retire(machine);
    } else if (peer.life != seat.life || !peer.is_seated) {
      if (peer.life != seat.life) meet(machine, seat.life);
      peer.is_seated = true;
      peer.silence = 0;
      peer.link.start_at(std::min(seat.since, roster_[local].turns.count));
      referee_.open_case(machine, seat.since);
    }
  }
}

void NetworkSession::take_departures(std::size_t machine, const Departures& theirs) {
  peers_[machine].departures = theirs;
  if (!trusts(machine)) return;
  // A machine that has gone deaf must not take the others down with it.
  const bool is_sponsors = machine == roster_.sponsor();
  for (const std::size_t other : EachBit{theirs.machines & others() & ~bit(machine)}) {
    if (theirs.counts[other].since == roster_[other].since &&
        (is_sponsors || peers_[other].is_faint()))
      roster_.freeze(other);
  }
}

void NetworkSession::agree_on_departures() {
  // One that has just been admitted hears of that only once the step is confirmed, which may be
  // waiting for this very agreement. It tries again.
  for (const std::size_t machine : EachBit{is_sponsor() ? others() : 0}) {
    if (roster_[machine].since > timeline_.confirmed) roster_.freeze(machine);
  }
  for (const std::size_t machine : EachBit{others()}) {
    const std::optional<Departures>& theirs = peers_[machine].departures;
    if (!theirs || !roster_.agrees_with(*theirs)) return;
  }
  for (const std::size_t machine : EachBit{roster_.frozen()})
    roster_.end_stay(machine, roster_[machine].turns.count);
}

void NetworkSession::serve(std::size_t machine) {
  Peer& peer = peers_[machine];
  const Greeting& theirs = peer.greeting;
  compare_games(machine);
  if (has_bit(watchers_, machine)) {
    const bool can_admit = is_sponsor() || theirs.own_players == 0;
    if (!can_admit || is_overdue(peer.silence) || peer.stream.backlog() > peer.most_backlog)
      retire(machine);
  } else if (is_sponsor() && trusts(local) &&
             (theirs.own_players & (roster_.players() | barred_)) == 0 &&
             roster_.is_quiet(timeline_.confirmed) && may_welcome(machine)) {
    send_welcome(machine);
  }
}

std::optional<Notice> NetworkSession::next_admission() const {
  constexpr std::uint64_t most_behind = 45;  // with the way there and back
  if (watchers_ == 0 || !is_sponsor() || !roster_.is_quiet(timeline_.confirmed))
    return std::nullopt;
  for (const std::size_t machine : EachBit{watchers_ & bits_from(0, players_)}) {
    const Peer& peer = peers_[machine];
    if (peer.is_near() && peer.greeting.status == Status::Watching && !peer.greeting.is_paused &&
        peer.steps + most_behind >= timeline_.confirmed &&
        (peer.greeting.own_players & roster_.players()) == 0)
      return Notice{Notice::Kind::Admits, peer.greeting.own_players, peer.life};
  }
  return std::nullopt;
}

void NetworkSession::drop(std::size_t player) {
  const std::size_t machine = roster_.machine_of(player);
  if (!is_attached() || machine >= max_machines || !trusts(local)) return;
  if (plays_with(machine)) {
    roster_.freeze(machine);
    follow_roster();
  } else if (has_bit(heard_, machine) && status != Status::Watching) {
    retire(machine);
  }
}

bool NetworkSession::drop(std::size_t player, std::uint64_t steps) {
  if (!is_attached() || player >= players_ || is_local(player) || has_bit(barred_, player))
    return false;
  const std::size_t machine = roster_.machine_of(player);
  const bool is_there = has_bit(roster_.playing() | roster_.frozen(), machine);
  if (is_there
          ? status != Status::Playing || steps > received(player) || steps < timeline_.confirmed
          : steps != received(player))
    return false;
  barred_ |= is_there ? roster_[machine].players : bit(player);
  if (is_there) roster_.end_stay(machine, steps);
  follow_roster();
  return true;
}

}  // namespace takt::detail
