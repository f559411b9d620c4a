#include "takt/network/network_game.hpp"

#include <algorithm>
#include <array>

#include "context/core.hpp"
#include "sources/network/packet.hpp"
#include "sources/network/turns.hpp"

namespace takt {

using detail::Turn;

/// Steps and turns count from the start of the network game: step 1 takes each player's turn 0.
class NetworkGame::Session final : public detail::InputSource, public Observer {
 public:
  Session(Context& ctx, const LockstepOptions& options, int window)
      : context_(ctx), start_(ctx.time.steps()) {
    if (options.players < 1 || options.players > max_players) {
      error = "a network game has 1 to 8 players";
    } else if (options.local < 0 || options.local >= options.players) {
      error = "the local player is not one of the players, which count from 0";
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
    local = static_cast<std::size_t>(options.local);
    seats_.resize(static_cast<std::size_t>(options.players));
    own().received = own().delay =
        static_cast<std::uint8_t>(std::clamp(options.delay, 0, max_delay));
    own().window = static_cast<std::uint8_t>(std::clamp(window, 0, max_window));
    snapshots_.resize(own().window + 1U);
    for (Seat& seat : seats_) seat.inputs.resize(snapshots_.size());
    join();
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (is_running()) leave();
  }

  [[nodiscard]] bool is_running() const { return !error && context_.get(); }
  [[nodiscard]] detail::Core& core() const { return detail::Core::of(*context_.get()); }

  [[nodiscard]] Calls calls() const override { return Calls::Refused; }

  // Wrong steps run again even in a frame with no step of its own, so that they are confirmed.
  bool take_rerun(StepInput& input) override {
    if (digested_ < steps_) after_step();  // the last step threw
    confirm();
    if (first_wrong_ < steps_) {
      core().take_back(static_cast<std::size_t>(steps_ - first_wrong_),
                       snapshot_before(first_wrong_));
      steps_ = digested_ = restored_ = std::exchange(first_wrong_, none);
    }
    if (steps_ == furthest_ || !begin_step(input)) return false;
    ++steps_run_again;
    return true;
  }

  std::optional<detail::StepKind> take_step(double /*until*/, StepInput& input) override {
    confirm();
    if (core().frontend.driver.is_paused() || steps_ < furthest_) return std::nullopt;
    if (own().received == steps_ + own().delay) make_turn();
    waiting_for.reset();
    if (steps_ >= std::min(known_steps(), first_wrong_) + own().window || !begin_step(input)) {
      for (std::size_t player = 0; player < seats_.size(); ++player) {
        if (!seats_[player].has_left && seats_[player].received == known_steps())
          waiting_for = static_cast<int>(player);
      }
      return std::nullopt;
    }
    furthest_ = steps_;
    return detail::StepKind::Supplied;
  }

  void after_frame() override {
    if (is_running()) confirm();
  }

  [[nodiscard]] bool is_settled() const override {
    return outbox.is_empty() && steps_ >= busy_until_;
  }

  void after_step() override {
    if (!is_running()) return;
    digests_[steps_ % ring].take(core().state, parts_);
    digested_ = steps_;
    if (own().window == 0) confirm();
    if (!core().context->is_rerun()) nudge_pace();
  }

  std::span<const std::uint8_t> packet_for(std::size_t player) {
    if (!is_other(player)) return {};
    Seat& seat = seats_[player];
    const std::uint64_t first = first_to_send(seat);
    writer_.begin({static_cast<std::uint8_t>(seats_.size()), static_cast<std::uint8_t>(local),
                   static_cast<std::uint8_t>(player), own().delay, own().window, seat.received,
                   steps_, lead_on(seat), first});
    seat.resent = add_turns(own(), first);
    seat.sent = std::max(seat.sent, seat.resent);
    return writer_.end();
  }

  std::span<const std::uint8_t> forward(std::size_t from, std::size_t to, std::uint64_t first) {
    if (from >= seats_.size() || from == local || from == to || !is_other(to)) return {};
    Seat& seat = seats_[from];
    if (first >= seat.received || first + ring <= seat.received) return {};
    writer_.begin({static_cast<std::uint8_t>(seats_.size()), static_cast<std::uint8_t>(from),
                   static_cast<std::uint8_t>(to), seat.delay, seat.window, seat.steps, seat.steps,
                   seat.lead, first});
    add_turns(seat, first);
    return writer_.end();
  }

  Error receive(std::span<const std::uint8_t> packet) {
    if (!is_running()) return "there is no network game";
    if (Error damage = reader_.read(packet)) return damage;
    const detail::PacketHeader& header = reader_.header;
    if (header.players != seats_.size()) return "the packet is of a game with other players";
    if (header.receiver != local || header.sender == local || header.sender >= seats_.size())
      return "the packet is not from another player to this one";
    Seat& seat = seats_[header.sender];
    if (seat.has_left) return std::nullopt;
    // No machine gets further than its window beyond the turns that it has from this one.
    const std::uint64_t end = header.first + reader_.turns().size();
    if (header.delay > max_delay || header.window > max_window ||
        (seat.is_heard && (header.delay != seat.delay || header.window != seat.window)) ||
        header.confirmed > own().received || header.steps > header.confirmed + header.window ||
        header.first > end || end > header.steps + header.delay + 1) {
      return "the packet is of another game";
    }

    seat.is_heard = true;
    seat.delay = header.delay;
    seat.window = header.window;
    seat.confirmed = std::max(seat.confirmed, header.confirmed);
    if (header.steps >= seat.steps) {
      seat.steps = header.steps;
      seat.lead = header.lead;
    }
    for (std::uint64_t number = std::max(header.first, seat.received); number < end; ++number) {
      seat.turn(number) = reader_.turns()[static_cast<std::size_t>(number - header.first)];
      seat.has_come[number % ring] = true;
    }
    for (; std::exchange(seat.has_come[seat.received % ring], false); ++seat.received) {
      // A prediction is an empty turn, since a turn has only what has changed.
      if (!seat.turn(seat.received).input.empty()) note_wrong(seat.received);
    }
    compare_digests();
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t received(std::size_t player) const {
    return player < seats_.size() ? seats_[player].received : 0;
  }

  [[nodiscard]] std::uint64_t confirmed(std::size_t player) const {
    return player < seats_.size() ? seats_[player].confirmed : 0;
  }

  bool drop(std::size_t player, std::uint64_t steps) {
    if (!is_other(player) || steps > seats_[player].received || steps < confirmed_steps)
      return false;
    note_wrong(steps);
    seats_[player].received = steps;
    seats_[player].has_left = true;
    return true;
  }

 private:
  ContextRef context_;

 public:
  detail::TurnWriter outbox;
  Error error;
  std::optional<Desync> desync;
  std::optional<int> waiting_for;
  double pace = 1;
  std::size_t local = 0;
  std::uint64_t confirmed_steps = 0;
  std::uint64_t steps_run_again = 0;

 private:
  /// Turns in flight span two delays and two windows at most, since each machine waits for the
  /// other.
  static constexpr std::size_t ring = 512;
  static_assert(ring > 4 * (max_delay + max_window) + 4);
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  struct Seat {
    Turn& turn(std::uint64_t number) { return turns[number % ring]; }

    std::array<Turn, ring> turns;
    std::array<bool, ring> has_come{};  // but a turn before it has not
    detail::TurnReader reader;
    std::vector<StepInput> inputs;  // the turns last read, for the steps that may run again
    std::uint64_t read = 0;
    std::uint64_t received = 0;
    // Of the local player's turns: those that the seat has confirmed, those that have been sent to
    // it at least once, and where the last packet ended.
    std::uint64_t confirmed = 0;
    std::uint64_t sent = 0;
    std::uint64_t resent = 0;
    std::uint64_t compared = 0;  // steps
    std::uint64_t steps = 0;
    std::int16_t lead = 0;
    std::uint8_t delay = 0;
    std::uint8_t window = 0;
    bool is_heard = false;
    bool has_left = false;
  };

  Seat& own() { return seats_[local]; }

  /// The steps for which everyone's input has come.
  [[nodiscard]] std::uint64_t known_steps() const {
    std::uint64_t known = none / 2;
    for (const Seat& seat : seats_) known = seat.has_left ? known : std::min(known, seat.received);
    return known;
  }
  /// `done` steps have run before it.
  Snapshot& snapshot_before(std::uint64_t done) { return snapshots_[done % snapshots_.size()]; }
  void note_wrong(std::uint64_t done) {
    if (done < steps_) first_wrong_ = std::min(first_wrong_, done);
  }

  // False, and the step must wait for its input, if the state cannot be kept to come back to.
  bool begin_step(StepInput& input) {
    if (steps_ >= known_steps() && steps_ != restored_) {
      const detail::Refusal cause = core().copy_into(snapshot_before(steps_), false);
      if (cause && !std::exchange(has_logged_, true)) core().log.refuse("a prediction", *cause);
      if (cause) return false;
    }
    restored_ = none;
    for (std::uint8_t player = 0; player < seats_.size(); ++player) {
      Seat& seat = seats_[player];
      if (seat.received > steps_) {
        input.append(input_of(seat, player));
      } else if (seat.received == steps_ && seat.has_left) {
        StepInput last;
        last.add(command::CutOff{player});
        core().frontend.input.show_others(last);
        input.append(last);
      }
    }
    ++steps_;
    return true;
  }

  // Each turn is read once, and the frame shows it then, whichever run of its step that is.
  const StepInput& input_of(Seat& seat, std::uint8_t player) {
    for (; seat.read <= steps_; ++seat.read) {
      StepInput& input = seat.inputs[seat.read % seat.inputs.size()];
      if (const Error damage = seat.reader.read(seat.turn(seat.read).input, player, input))
        core().log.write("a turn of player " + std::to_string(player) + " is left out: " + *damage);
      core().frontend.input.show_others(input);
    }
    return seat.inputs[steps_ % seat.inputs.size()];
  }

  void confirm() {
    const std::uint64_t before =
        std::exchange(confirmed_steps, std::min({known_steps(), first_wrong_, digested_}));
    if (own().window > 0) {
      core().confirm_steps(static_cast<std::size_t>(confirmed_steps - before),
                           &snapshot_before(confirmed_steps));
    }
    compare_digests();
  }

  // Whatever the devices did before, steps start from none, and so from the same on every machine.
  void join() {
    detail::Core& own = core();
    own.set_source(this);
    own.observers.add(*this);
    own.set_predicting(snapshots_.size() > 1);
    own.frontend.driver.set_pace(1);
    own.frontend.input.fit(seats_.size());
    own.frontend.input.sit_at(local, true);
    own.frontend.input.drop_waiting();
    own.frontend.input.send_setup(own.simulation.input,
                                  [&](const Command& each) { own.call(each); });
    own.call(command::ClearInput{});
  }

  void leave() {
    detail::Core& own = core();
    own.observers.remove(*this);
    own.set_predicting(false);  // the game goes on from what it shows
    own.frontend.driver.set_pace(std::nullopt);
    own.frontend.input.sit_at(local, false);
    for (std::uint8_t player = 0; player < seats_.size(); ++player) {
      if (player != local) own.frontend.input.steps.add(command::CutOff{player});
    }
    own.set_source(nullptr);
  }

  void make_turn() {
    Turn& turn = own().turn(own().received++);
    turn.digest = digests_[(steps_ - own().window) % ring];
    outbox.write(core().frontend.input, core().simulation.input, turn.input);
    if (!turn.input.empty()) busy_until_ = own().received;
  }

  // A packet has all the turns that are not yet confirmed, if they fit. If not, new turns go first,
  // and the rest take turns, so that a link's speed does not depend on the way there and back.
  std::uint64_t first_to_send(const Seat& seat) {
    std::uint64_t newest = own().received;  // the first of the newest that fit together
    for (std::size_t room = detail::PacketWriter::room; newest > seat.confirmed; --newest) {
      const std::size_t size = detail::PacketWriter::size_of(own().turn(newest - 1));
      if (size > room) break;
      room -= size;
    }
    if (seat.sent < own().received) return std::clamp(seat.sent, seat.confirmed, newest);
    return seat.resent < own().received ? std::clamp(seat.resent, seat.confirmed, newest)
                                        : seat.confirmed;
  }

  // As many as fit. Gives the number of the next.
  std::uint64_t add_turns(Seat& seat, std::uint64_t number) {
    for (std::size_t room = detail::PacketWriter::room; number < seat.received; ++number) {
      const std::size_t size = detail::PacketWriter::size_of(seat.turn(number));
      if (size > room) break;
      room -= size;
      writer_.add(seat.turn(number));
    }
    return number;
  }

  [[nodiscard]] bool is_other(std::size_t player) const {
    return player < seats_.size() && player != local && !seats_[player].has_left;
  }
  [[nodiscard]] std::int16_t lead_on(const Seat& seat) const {
    return static_cast<std::int16_t>(static_cast<std::int64_t>(steps_ - seat.steps));
  }

  void compare_digests() {
    for (std::size_t player = 0; player < seats_.size() && !desync; ++player) {
      Seat& seat = seats_[player];
      const std::uint64_t lag = std::uint64_t{seat.delay} + seat.window;
      while (is_other(player) && !desync && seat.compared < confirmed_steps &&
             seat.compared + 1 + lag < seat.received) {
        const std::uint64_t step = ++seat.compared;
        const detail::Digest ours = digests_[step % ring];
        const detail::Digest theirs = seat.turn(step + lag).digest;
        if (ours != theirs)
          desync = {start_ + step, static_cast<int>(player), ours.blame(theirs, parts_)};
      }
    }
  }

  // Each side's lead has the same travel time in it, so half their difference is the true one.
  void nudge_pace() {
    std::optional<double> ahead;
    for (std::size_t player = 0; player < seats_.size(); ++player) {
      if (!is_other(player)) continue;
      const double lead = (lead_on(seats_[player]) - seats_[player].lead) / 2.0;
      ahead = std::max(ahead.value_or(lead), lead);
    }
    ahead_ += (ahead.value_or(0) - ahead_) / 30;
    // Within a step of each other is as near as frames allow.
    const double excess = ahead_ - std::clamp(ahead_, -0.75, 0.75);
    pace = std::clamp(1 - 0.02 * excess, 0.9, 1.1);
    core().frontend.driver.set_pace(pace);
  }

  std::uint64_t start_;
  std::vector<Seat> seats_;
  std::uint64_t steps_ = 0;
  std::uint64_t digested_ = 0;
  std::uint64_t furthest_ = 0;        // more than `steps_` while those run again
  std::uint64_t first_wrong_ = none;  // the steps before the first that was predicted wrongly
  std::uint64_t restored_ = none;    // the same once it has gone back there, until that step begins
  std::vector<Snapshot> snapshots_;  // from before each predicted step
  bool has_logged_ = false;
  std::uint64_t busy_until_ = 0;                // the step that takes the local player's last input
  std::array<detail::Digest, ring> digests_{};  // after each step
  std::vector<std::string> parts_;
  double ahead_ = 0;
  detail::PacketWriter writer_;
  detail::PacketReader reader_;
};

NetworkGame::NetworkGame(Context& ctx, const LockstepOptions& options, int window)
    : session_(std::make_unique<Session>(ctx, options, window)) {}
NetworkGame::~NetworkGame() = default;

int NetworkGame::local() const { return static_cast<int>(session_->local); }
std::uint64_t NetworkGame::confirmed_steps() const { return session_->confirmed_steps; }
std::uint64_t NetworkGame::steps_run_again() const { return session_->steps_run_again; }
const NetworkGame::Error& NetworkGame::error() const { return session_->error; }
const std::optional<Desync>& NetworkGame::desync() const { return session_->desync; }
std::optional<int> NetworkGame::waiting_for() const { return session_->waiting_for; }
double NetworkGame::pace() const { return session_->pace; }

std::span<const std::uint8_t> NetworkGame::packet_for(int player) {
  return session_->packet_for(static_cast<std::size_t>(player));
}
NetworkGame::Error NetworkGame::receive(std::span<const std::uint8_t> packet) {
  return session_->receive(packet);
}
std::uint64_t NetworkGame::received(int player) const {
  return session_->received(static_cast<std::size_t>(player));
}
std::uint64_t NetworkGame::confirmed(int player) const {
  return session_->confirmed(static_cast<std::size_t>(player));
}
std::span<const std::uint8_t> NetworkGame::forward(int from, int to, std::uint64_t has) {
  return session_->forward(static_cast<std::size_t>(from), static_cast<std::size_t>(to), has);
}
bool NetworkGame::drop(int player, std::uint64_t steps) {
  return session_->drop(static_cast<std::size_t>(player), steps);
}

bool NetworkGame::post(std::string_view message) {
  if (!session_->is_running()) return false;
  const Error refusal = session_->outbox.post(message);
  if (refusal) session_->core().log.refuse("post", *refusal);
  return !refusal;
}

}  // namespace takt
