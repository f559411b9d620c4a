#include "takt/network/lockstep.hpp"

#include <algorithm>
#include <array>

#include "context/core.hpp"
#include "sources/lockstep/packet.hpp"
#include "sources/lockstep/turns.hpp"

namespace takt {

using detail::Turn;

/// Steps and turns count from the start of the network game: step 1 takes each player's turn 0.
class Lockstep::Session final : public detail::InputSource, public Observer {
 public:
  Session(Context& ctx, const LockstepOptions& options) : context_(ctx), start_(ctx.time.steps()) {
    if (options.players < 1 || options.players > max_players) {
      error = "a network game has 1 to 8 players";
    } else if (options.local < 0 || options.local >= options.players) {
      error = "the local player is not one of the players, which count from 0";
    } else if (!core().is_live()) {
      error = "the context's steps come from elsewhere already";
    } else if (ctx.in_step()) {
      error = "it cannot start inside a step";
    }
    if (error) {
      core().log.refuse("Lockstep", *error);
      return;
    }
    local_ = static_cast<std::size_t>(options.local);
    seats_.resize(static_cast<std::size_t>(options.players));
    own().received = own().delay =
        static_cast<std::uint8_t>(std::clamp(options.delay, 0, max_delay));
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

  std::optional<detail::StepKind> take_step(double /*until*/, StepInput& input) override {
    if (digested_ < steps_) after_step();  // the last step threw
    if (own().received == steps_ + own().delay) make_turn();
    waiting_for.reset();
    for (std::size_t player = 0; player < seats_.size(); ++player) {
      const Seat& seat = seats_[player];
      if (seat.received <= steps_ && !seat.has_left) waiting_for = static_cast<int>(player);
    }
    if (waiting_for) return std::nullopt;

    for (std::uint8_t player = 0; player < seats_.size(); ++player) {
      Seat& seat = seats_[player];
      if (seat.received == steps_) input.add(command::CutOff{player});
      if (seat.received <= steps_) continue;
      if (const Error damage = seat.reader.append(seat.turn(steps_).input, player, input))
        core().log.write("a turn of player " + std::to_string(player) + " is left out: " + *damage);
    }
    core().frontend.input.show_others(input);
    ++steps_;
    return detail::StepKind::Supplied;
  }

  [[nodiscard]] bool is_settled() const override {
    return outbox.is_empty() && steps_ >= busy_until_;
  }

  void after_step() override {
    if (!is_running()) return;
    digests_[steps_ % window].take(core().state, parts_);
    digested_ = steps_;
    compare_digests();
    nudge_pace();
  }

  std::span<const std::uint8_t> packet_for(std::size_t player) {
    if (!is_other(player)) return {};
    Seat& seat = seats_[player];
    const std::uint64_t first = first_to_send(seat);
    writer_.begin({static_cast<std::uint8_t>(seats_.size()), static_cast<std::uint8_t>(local_),
                   static_cast<std::uint8_t>(player), own().delay, seat.received, steps_,
                   lead_on(seat), first});
    seat.resent = add_turns(own(), first);
    seat.sent = std::max(seat.sent, seat.resent);
    return writer_.end();
  }

  std::span<const std::uint8_t> forward(std::size_t from, std::size_t to, std::uint64_t first) {
    if (from >= seats_.size() || from == local_ || from == to || !is_other(to)) return {};
    Seat& seat = seats_[from];
    if (first >= seat.received || first + window <= seat.received) return {};
    writer_.begin({static_cast<std::uint8_t>(seats_.size()), static_cast<std::uint8_t>(from),
                   static_cast<std::uint8_t>(to), seat.delay, seat.steps, seat.steps, seat.lead,
                   first});
    add_turns(seat, first);
    return writer_.end();
  }

  Error receive(std::span<const std::uint8_t> packet) {
    if (!is_running()) return "there is no network game";
    if (Error damage = reader_.read(packet)) return damage;
    const detail::PacketHeader& header = reader_.header;
    if (header.players != seats_.size()) return "the packet is of a game with other players";
    if (header.receiver != local_ || header.sender == local_ || header.sender >= seats_.size())
      return "the packet is not from another player to this one";
    Seat& seat = seats_[header.sender];
    if (seat.has_left) return std::nullopt;
    // No machine gets further than the turns that it has from this one.
    const std::uint64_t end = header.first + reader_.turns().size();
    if (header.delay > max_delay || (seat.is_heard && header.delay != seat.delay) ||
        header.confirmed > own().received || header.steps > header.confirmed ||
        header.first > end || end > header.steps + header.delay + 1) {
      return "the packet is of another game";
    }

    seat.is_heard = true;
    seat.delay = header.delay;
    seat.confirmed = std::max(seat.confirmed, header.confirmed);
    if (header.steps >= seat.steps) {
      seat.steps = header.steps;
      seat.lead = header.lead;
    }
    for (std::uint64_t number = std::max(header.first, seat.received); number < end; ++number) {
      seat.turn(number) = reader_.turns()[static_cast<std::size_t>(number - header.first)];
      seat.has_come[number % window] = true;
    }
    while (seat.has_come[seat.received % window]) seat.has_come[seat.received++ % window] = false;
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
    if (!is_other(player) || steps > seats_[player].received || steps < steps_) return false;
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

 private:
  /// Turns in flight span two delays at most, since each machine waits for the other.
  static constexpr std::size_t window = 256;
  static_assert(window > 4 * max_delay + 4);

  struct Seat {
    Turn& turn(std::uint64_t number) { return turns[number % window]; }

    std::array<Turn, window> turns;
    std::array<bool, window> has_come{};  // but a turn before it has not
    detail::TurnReader reader;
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
    bool is_heard = false;
    bool has_left = false;
  };

  Seat& own() { return seats_[local_]; }

  // Whatever the devices did before, steps start from none, and so from the same on every machine.
  void join() {
    detail::Core& own = core();
    own.set_source(this);
    own.observers.add(*this);
    own.frontend.driver.set_pace(1);
    own.frontend.input.fit(seats_.size());
    own.frontend.input.sit_at(local_, true);
    own.frontend.input.drop_waiting();
    own.frontend.input.send_setup(own.simulation.input,
                                  [&](const Command& each) { own.call(each); });
    own.call(command::ClearInput{});
  }

  void leave() {
    detail::Core& own = core();
    own.observers.remove(*this);
    own.frontend.driver.set_pace(std::nullopt);
    own.frontend.input.sit_at(local_, false);
    for (std::uint8_t player = 0; player < seats_.size(); ++player) {
      if (player != local_) own.frontend.input.steps.add(command::CutOff{player});
    }
    own.set_source(nullptr);
  }

  void make_turn() {
    Turn& turn = own().turn(own().received++);
    turn.digest = digests_[steps_ % window];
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
    return player < seats_.size() && player != local_ && !seats_[player].has_left;
  }
  [[nodiscard]] std::int16_t lead_on(const Seat& seat) const {
    return static_cast<std::int16_t>(static_cast<std::int64_t>(steps_ - seat.steps));
  }

  void compare_digests() {
    for (std::size_t player = 0; player < seats_.size() && !desync; ++player) {
      Seat& seat = seats_[player];
      while (is_other(player) && !desync && seat.compared < digested_ &&
             seat.compared + 1 + seat.delay < seat.received) {
        const std::uint64_t step = ++seat.compared;
        const detail::Digest ours = digests_[step % window];
        const detail::Digest theirs = seat.turn(step + seat.delay).digest;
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
  std::size_t local_ = 0;
  std::vector<Seat> seats_;
  std::uint64_t steps_ = 0;
  std::uint64_t digested_ = 0;
  std::uint64_t busy_until_ = 0;  // the step that takes the local player's last input
  std::array<detail::Digest, window> digests_{};  // after each step
  std::vector<std::string> parts_;
  double ahead_ = 0;
  detail::PacketWriter writer_;
  detail::PacketReader reader_;
};

Lockstep::Lockstep(Context& ctx, const LockstepOptions& options)
    : session_(std::make_unique<Session>(ctx, options)) {}
Lockstep::~Lockstep() = default;

const Lockstep::Error& Lockstep::error() const { return session_->error; }
const std::optional<Desync>& Lockstep::desync() const { return session_->desync; }
std::optional<int> Lockstep::waiting_for() const { return session_->waiting_for; }
double Lockstep::pace() const { return session_->pace; }

std::span<const std::uint8_t> Lockstep::packet_for(int player) {
  return session_->packet_for(static_cast<std::size_t>(player));
}
Lockstep::Error Lockstep::receive(std::span<const std::uint8_t> packet) {
  return session_->receive(packet);
}
std::uint64_t Lockstep::received(int player) const {
  return session_->received(static_cast<std::size_t>(player));
}
std::uint64_t Lockstep::confirmed(int player) const {
  return session_->confirmed(static_cast<std::size_t>(player));
}
std::span<const std::uint8_t> Lockstep::forward(int from, int to, std::uint64_t has) {
  return session_->forward(static_cast<std::size_t>(from), static_cast<std::size_t>(to), has);
}
bool Lockstep::drop(int player, std::uint64_t steps) {
  return session_->drop(static_cast<std::size_t>(player), steps);
}

bool Lockstep::post(std::string_view message) {
  if (!session_->is_running()) return false;
  const Error refusal = session_->outbox.post(message);
  if (refusal) session_->core().log.refuse("post", *refusal);
  return !refusal;
}

}  // namespace takt
