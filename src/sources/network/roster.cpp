#include "sources/network/roster.hpp"

#include <algorithm>

namespace takt::detail {

Roster::Roster(std::size_t players, std::size_t local, std::size_t window, bool is_hosted)
    : seats_(players), readings_(players), local_(local), is_hosted_(is_hosted) {
  for (Reading& reading : readings_) reading.turns.resize(window + 1);
}

void Roster::seat_founder(Bits players, Life life, std::uint64_t empty_turns) {
  const std::size_t machine = lowest_bit(players);
  Seat& seat = seats_[machine];
  seat.players = readings_[machine].reader.players = players;
  seat.life = life;
  seat.turns.count = empty_turns;
  playing_ |= bit(machine);
}

void Roster::note_absent(std::size_t player) {
  seats_[player].players = bit(player);
  end_stay(player, 0);
}

std::vector<Roster::Record> Roster::records(std::uint64_t step) {
  std::vector<Record> all;
  for (std::size_t machine = 0; machine < seats_.size(); ++machine) {
    const Seat& seat = seats_[machine];
    Reading& reading = readings_[machine];
    Record& record = all.emplace_back(Record{0, seat.life, {seat.since, seat.turns.count}, {}});
    if (!has_bit(playing_, machine)) continue;
    record.players = static_cast<std::uint8_t>(seat.players);
    record.count.turns = step;
    record.names = reading.reader.codec.names();
    if (reading.count > step)
      record.names.resize(reading.turns[step % reading.turns.size()].names_before);
  }
  return all;
}

bool Roster::start_from(std::span<const Record> records, std::uint64_t step) {
  if (records.size() != seats_.size() || step >= none / 4) return false;
  for (std::size_t machine = 0; machine < seats_.size(); ++machine) {
    const Record& record = records[machine];
    if (record.players != 0) {
      if (lowest_bit(record.players) != machine || record.players >= bit(seats_.size()))
        return false;
      seat_founder(record.players, record.life, step);
    } else {
      seats_[machine].turns.count = std::min(record.count.turns, step);
    }
    seats_[machine].since = std::min(record.count.since, step);
    readings_[machine].reader.codec.names() = record.names;
    readings_[machine].count = step;
  }
  confirmed_steps = step;
  return playing_ != 0;
}

std::size_t Roster::sponsor() const {
  std::size_t oldest = lowest_bit(playing_);
  for (const std::size_t machine : EachBit{playing_}) {
    if (seats_[machine].since < seats_[oldest].since) oldest = machine;
  }
  return oldest;
}

Bits Roster::players() const {
  Bits all = 0;
  for (const std::size_t machine : EachBit{playing_ | frozen_}) all |= seats_[machine].players;
  return all;
}

std::size_t Roster::machine_of(std::size_t player) const {
  for (const std::size_t machine : EachBit{playing_ | frozen_}) {
    if (has_bit(seats_[machine].players, player)) return machine;
  }
  return player;
}

std::uint64_t Roster::known_steps() const {
  std::uint64_t known = (playing_ | frozen_) != 0 ? none : confirmed_steps;
  for (const std::size_t machine : EachBit{playing_ | frozen_})
    known = std::min(known, seats_[machine].turns.count);
  return known;
}

bool Roster::accepts(std::size_t machine, std::uint64_t first, std::span<const Bytes> turns,
                     bool are_forwarded) {
  // Beyond this, a turn would take the place of one that steps still need.
  constexpr std::uint64_t reach = ring_size * 3 / 4;
  if (first > confirmed_steps + reach || first + turns.size() > confirmed_steps + reach)
    return false;
  Seat& seat = seats_[machine];
  for (std::uint64_t number = first; number < first + turns.size(); ++number) {
    const Bytes& turn = turns[static_cast<std::size_t>(number - first)];
    if (number < seat.turns.count || readings_[machine].has_come[number % ring_size]) {
      // A host sees all that a guest tells the others, which must be the same.
      const bool is_kept = number + ring_size - reach >= confirmed_steps;
      if (is_hosted_ && local_ == 0 && is_kept && turn != seat.turns[number]) return false;
    } else if (const auto notice = Notice::in(turn);
               notice && notice->kind != Notice::Kind::Admits) {
      if (!are_forwarded || notice->kind != Notice::Kind::Left || notice->players != seat.players)
        return false;
    }
  }
  return true;
}

void Roster::take(std::size_t machine, std::uint64_t first, std::span<const Bytes> turns) {
  TurnRing& own = seats_[machine].turns;
  auto& has_come = readings_[machine].has_come;
  for (std::uint64_t number = std::max(first, own.count); number < first + turns.size(); ++number) {
    own[number] = turns[static_cast<std::size_t>(number - first)];
    has_come[number % ring_size] = true;
  }
  while (std::exchange(has_come[own.count % ring_size], false)) count_turn(machine);
}

void Roster::count_turn(std::size_t machine) {
  TurnRing& own = seats_[machine].turns;
  const Bytes& turn = own[own.count++];
  if (turn.empty()) return;
  earliest_news = std::min(earliest_news, own.count - 1);
  const auto notice = Notice::in(turn);
  if (notice && notice->kind == Notice::Kind::Left) note_left(machine);
  if (notice && notice->kind == Notice::Kind::Admits) admit(*notice, machine);
}

void Roster::note_left(std::size_t machine) {
  freeze(machine);
  frozen_ &= ~bit(machine);
  quiet_at_ = std::max(quiet_at_, seats_[machine].turns.count);
}

void Roster::admit(const Notice& notice, std::size_t sponsor) {
  const std::size_t machine = lowest_bit(notice.players);
  const std::uint64_t since = seats_[sponsor].turns.count;
  if ((is_hosted_ && sponsor != 0) || notice.players == 0 || notice.players >= bit(seats_.size()))
    return;
  for (const std::size_t other : EachBit{playing_ | frozen_}) {
    if ((seats_[other].players & notice.players) == 0) continue;
    if (other == sponsor || other == local_) return;
    // The sponsor has heard from every machine that this is where it ends.
    end_stay(other, seats_[other].turns.count);
  }
  Seat& seat = seats_[machine];
  if (seat.turns.count > since) return;

  seat.turns.count = std::max(seat.turns.count, confirmed_steps);
  readings_[machine].count = std::max(readings_[machine].count, confirmed_steps);
  while (seat.turns.count < since + head_start) seat.turns[seat.turns.count++].clear();
  Notice{Notice::Kind::Joined, notice.players}.write(seat.turns[since]);
  seat.players = notice.players;
  seat.life = notice.life;
  seat.since = since;
  playing_ |= bit(machine);
  earliest_news = std::min(earliest_news, since);
  quiet_at_ = std::max(quiet_at_, since + 1);
  has_changed = true;
}

void Roster::write_step(std::uint64_t done, Archive& archive) {
  for (std::uint8_t machine = 0; machine < seats_.size(); ++machine) {
    TurnRing& own = seats_[machine].turns;
    if (own.count > done && !own[done].empty()) archive(machine, own[done]);
  }
}

void Roster::read_step(Archive& archive) {
  const std::uint64_t done = known_steps();
  Bits due = 0;  // the others have their head start
  for (const std::size_t machine : EachBit{playing_}) {
    if (seats_[machine].turns.count != done) continue;
    due |= bit(machine);
    seats_[machine].turns[done].clear();
  }
  for (Bytes spare; !archive.unread().empty();) {
    std::uint8_t machine = 0;
    archive(machine);
    archive(has_bit(due, machine) ? seats_[machine].turns[done] : spare);
  }
  for (const std::size_t machine : EachBit{due}) {
    if (has_bit(playing_, machine) && seats_[machine].turns.count == done) count_turn(machine);
  }
}

void Roster::freeze(std::size_t machine) {
  readings_[machine].has_come = {};
  playing_ &= ~bit(machine);
  frozen_ |= bit(machine);
  has_changed = true;
}

Departures Roster::departures() const {
  Departures all{frozen_ != 0, static_cast<std::uint8_t>(bits_from(0, seats_.size()) & ~playing_)};
  for (const std::size_t machine : EachBit{all.machines})
    all.counts[machine] = {seats_[machine].since, seats_[machine].turns.count};
  return all;
}

bool Roster::agrees_with(const Departures& theirs) const {
  const Departures own = departures();
  if (theirs.machines != own.machines) return false;
  for (const std::size_t machine : EachBit{frozen_}) {
    if (theirs.counts[machine] != own.counts[machine]) return false;
  }
  return true;
}

std::optional<std::size_t> Roster::lacking_in(const Departures& theirs) const {
  for (const std::size_t machine :
       EachBit{theirs.machines & bits_from(0, seats_.size()) & ~playing_}) {
    const Seat& seat = seats_[machine];
    const auto [since, turns] = theirs.counts[machine];
    if (since == seat.since && turns < seat.turns.count &&
        turns + ring_size / 2 >= seat.turns.count)
      return machine;
  }
  return std::nullopt;
}

void Roster::end_stay(std::size_t machine, std::uint64_t turns) {
  Seat& seat = seats_[machine];
  seat.turns.count = turns;
  readings_[machine].count = std::min(readings_[machine].count, turns);
  Notice{Notice::Kind::Left, seat.players}.write(seat.turns[turns]);
  count_turn(machine);
}

}  // namespace takt::detail
