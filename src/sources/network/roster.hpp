#pragma once

#include "sources/network/connection.hpp"
#include "sources/network/turns.hpp"

namespace takt::detail {

/// The machines of one network game, and their turns. Steps and turns count from the game's start:
/// step 1 takes each machine's turn 0.
///
/// Who is in the game is told by `Notice`s among the turns, so every machine sees a change in the
/// same step. To drop a machine, each of the others first *freezes* it: it takes no more of its
/// turns from it, and tells the rest how many it has. Those with more forward them. Once all tell
/// the same, nobody can have confirmed a later step, and each adds the notice that it has left.
class Roster {
 public:
  /// The empty turns that a machine starts with when it joins late, in which it catches up.
  static constexpr std::uint64_t head_start = 40;
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  struct Seat {
    Bits players = 0;
    Life life = 0;
    std::uint64_t since = 0;  ///< The first turn of that life.
    TurnRing turns;
  };
  /// A seat as it is after a confirmed step, for a machine that starts there.
  struct Record {
    std::uint8_t players = 0;  ///< None if it is empty.
    Life life = 0;
    Departures::Count count;
    std::vector<std::uint64_t> names;  ///< That its codec knows.
    TAKT_FIELDS(players, life, count, names)
  };

  Roster() = default;
  /// Steps may run again from `window` back.
  Roster(std::size_t players, std::size_t local, std::size_t window, bool is_hosted);

  /// @name The start
  /// @{
  void seat_founder(Bits players, Life life, std::uint64_t empty_turns);
  /// After the founders.
  void note_absent(std::size_t player);
  /// Only while it `is_quiet(step)`, for a step that is confirmed.
  [[nodiscard]] std::vector<Record> records(std::uint64_t step);
  /// False if they are not valid.
  [[nodiscard]] bool start_from(std::span<const Record> records, std::uint64_t step);
  /// @}

  /// @name Who is there
  /// @{
  [[nodiscard]] const Seat& operator[](std::size_t machine) const { return seats_[machine]; }
  [[nodiscard]] TurnRing& turns_of(std::size_t machine) { return seats_[machine].turns; }
  [[nodiscard]] Bits playing() const { return playing_; }
  [[nodiscard]] Bits frozen() const { return frozen_; }
  /// The one that has played longest; of those, the lowest.
  [[nodiscard]] std::size_t sponsor() const;
  /// Those of the machines that are playing or frozen.
  [[nodiscard]] Bits players() const;
  /// The machine that has that player, or else the player's own number.
  [[nodiscard]] std::size_t machine_of(std::size_t player) const;
  /// Whether nobody has come or gone after `step`, or is about to.
  [[nodiscard]] bool is_quiet(std::uint64_t step) const {
    return frozen_ == 0 && step >= quiet_at_;
  }
  /// @}

  /// @name Turns
  /// @{
  /// The steps for which everyone's input has come.
  [[nodiscard]] std::uint64_t known_steps() const;
  /// Whether those could be a machine's turns from the number `first` on, and agree with those that
  /// have come. Only forwarded ones may end its stay.
  [[nodiscard]] bool accepts(std::size_t machine, std::uint64_t first, std::span<const Bytes> turns,
                             bool are_forwarded);
  void take(std::size_t machine, std::uint64_t first, std::span<const Bytes> turns);
  /// Counts the turn that has been written at the end of that machine's.
  void count_turn(std::size_t machine);
  /// Appends the input of the step after `done`, as far as it has come. `on_read(input, error)` is
  /// called when a turn is first read.
  template <class OnRead>
  void add_input(std::uint64_t done, StepInput& input, OnRead on_read);
  /// Every machine's turn for the step after `done`, for a machine that watches.
  void write_step(std::uint64_t done, Archive& archive);
  /// The same for the step after those that are known.
  void read_step(Archive& archive);
  /// @}

  /// @name Dropping a machine
  /// @{
  void freeze(std::size_t machine);
  [[nodiscard]] Departures departures() const;
  /// Whether `theirs` has the same machines and counts, as far as those are open.
  [[nodiscard]] bool agrees_with(const Departures& theirs) const;
  /// One that has gone, and of whose turns `theirs` lacks some.
  [[nodiscard]] std::optional<std::size_t> lacking_in(const Departures& theirs) const;
  /// Ends a machine's stay after so many of its turns.
  void end_stay(std::size_t machine, std::uint64_t turns);
  /// @}

  /// The first turn that has come with something in it, since this was last reset. A prediction is
  /// an empty turn, since a turn has only what has changed.
  std::uint64_t earliest_news = none;
  std::uint64_t confirmed_steps = 0;  ///< The owner keeps it up to date.
  bool has_changed = false;           ///< Who is playing, since this was last reset.

 private:
  struct ReadTurn {
    StepInput input;
    std::size_t names_before = 0;  // in the codec
  };
  struct Reading {
    std::array<bool, ring_size> has_come{};  // but a turn before it has not
    TurnReader reader;
    std::vector<ReadTurn> turns;  // the last that were read, for the steps that may run again
    std::uint64_t count = 0;
  };

  void admit(const Notice& notice, std::size_t sponsor);
  void note_left(std::size_t machine);

  std::vector<Seat> seats_;
  std::vector<Reading> readings_;
  std::size_t local_ = 0;
  bool is_hosted_ = false;
  Bits playing_ = 0;
  Bits frozen_ = 0;
  std::uint64_t quiet_at_ = 0;
};

template <class OnRead>
void Roster::add_input(std::uint64_t done, StepInput& input, OnRead on_read) {
  for (std::size_t machine = 0; machine < seats_.size(); ++machine) {
    if (seats_[machine].turns.count <= done) continue;
    Reading& own = readings_[machine];
    for (; own.count <= done; ++own.count) {
      ReadTurn& turn = own.turns[own.count % own.turns.size()];
      turn.names_before = own.reader.codec.names().size();
      on_read(turn.input, own.reader.read(seats_[machine].turns[own.count], turn.input));
    }
    input.append(own.turns[done % own.turns.size()].input);
  }
}

}  // namespace takt::detail
