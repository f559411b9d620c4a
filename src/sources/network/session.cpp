#include "takt/network/network_game.hpp"

#include <algorithm>
#include <array>

#include "context/core.hpp"
#include "sources/network/connection.hpp"
#include "sources/network/referee.hpp"
#include "sources/network/turns.hpp"

namespace takt {

using detail::PacketHeader;
using detail::ring_size;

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
    window_ = static_cast<std::uint64_t>(std::clamp(window, 0, max_window));
    const bool is_given = options.delay != LockstepOptions::automatic;
    const int usual = window_ > 0 ? 1 : 4;
    delay_ = static_cast<std::uint64_t>(is_given ? std::clamp(options.delay, 0, max_delay) : usual);
    own().turns.count = delay_;
    own().delay = is_given || window_ == 0 ? static_cast<std::uint8_t>(delay_)
                                           : PacketHeader::picks_its_delay;
    snapshots_.resize(static_cast<std::size_t>(window_) + 1);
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
    ++steps_run_again_;
    return true;
  }

  std::optional<detail::StepKind> take_step(double /*until*/, StepInput& input) override {
    confirm();
    if (core().frontend.driver.is_paused() || steps_ < furthest_) return std::nullopt;
    // A longer delay adds a turn, and a shorter one leaves the presses for the next.
    while (own().turns.count <= steps_ + delay_) make_turn();
    waiting_for.reset();
    if (steps_ >= std::min(known_steps(), first_wrong_) + window_ || !begin_step(input)) {
      for (std::size_t player = 0; player < seats_.size(); ++player) {
        if (!seats_[player].has_left && seats_[player].turns.count == known_steps())
          waiting_for = static_cast<int>(player);
      }
      ++frames_waited_;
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
    referee_.note_step(steps_, core().state);
    digested_ = steps_;
    if (window_ == 0) confirm();
    if (core().context->is_rerun()) return;
    nudge_pace();
    if (own().delay == PacketHeader::picks_its_delay && steps_ % 30 == 0) pick_delay();
  }

  std::span<const std::uint8_t> packet_for(std::size_t player) {
    if (!is_running() || !is_other(player)) return {};
    Seat& seat = seats_[player];
    PacketHeader header = header_from(local, player);
    header.number = seat.link.next_number();
    header.steps = steps_;
    header.confirmed = seat.turns.count;
    header.lead = lead_on(seat);
    header.first = seat.link.first_to_send(own().turns);
    header.evidence = referee_.evidence_for(player);
    writer_.begin(header);
    const std::uint64_t end = own().turns.add_to(writer_, header.first);
    const std::span<const std::uint8_t> packet = writer_.end();
    seat.link.note_sent(end, packet.size(), core().time.real_elapsed());
    return packet;
  }

  std::span<const std::uint8_t> forward(std::size_t from, std::size_t to, std::uint64_t first) {
    if (from >= seats_.size() || from == local || from == to || !is_other(to)) return {};
    Seat& seat = seats_[from];
    if (first >= seat.turns.count || first + ring_size / 2 < seat.turns.count) return {};
    PacketHeader header = header_from(from, to);
    header.steps = seat.steps;
    header.confirmed = seat.steps - std::min<std::uint64_t>(seat.steps, max_window);
    header.lead = seat.lead;
    header.first = first;
    writer_.begin(header);
    seat.turns.add_to(writer_, first);
    return writer_.end();
  }

  Error receive(std::span<const std::uint8_t> packet) {
    if (!is_running()) return "there is no network game";
    if (Error damage = reader_.read(packet, steps_)) return damage;
    const PacketHeader& header = reader_.header;
    if (header.players != seats_.size()) return "the packet is of a game with other players";
    if (header.receiver != local || header.sender == local || header.sender >= seats_.size())
      return "the packet is not from another player to this one";
    Seat& seat = seats_[header.sender];
    if (seat.has_left) return std::nullopt;
    // No machine gets further than a window beyond the turns that it has from this one.
    const std::uint64_t end = header.first + reader_.turns().size();
    const std::uint64_t delay = std::min<std::uint64_t>(header.delay, max_delay);
    if ((seat.is_heard && header.delay != seat.delay) || header.confirmed > own().turns.count ||
        header.steps > header.confirmed + max_window || header.first > end ||
        end > header.steps + delay + 1) {
      return "the packet is of another game";
    }

    seat.is_heard = true;
    seat.delay = header.delay;
    seat.link.note_received(header, packet.size(), core().time.real_elapsed());
    if (header.steps >= seat.steps) {
      seat.steps = header.steps;
      seat.lead = header.lead;
    }
    for (std::uint64_t number = std::max(header.first, seat.turns.count); number < end; ++number) {
      seat.turns[number] = reader_.turns()[static_cast<std::size_t>(number - header.first)];
      seat.has_come[number % ring_size] = true;
    }
    for (; std::exchange(seat.has_come[seat.turns.count % ring_size], false); ++seat.turns.count) {
      // A prediction is an empty turn, since a turn has only what has changed.
      if (!seat.turns[seat.turns.count].empty()) note_wrong(seat.turns.count);
    }
    referee_.hear(header.sender, header.evidence);
    if (const auto& verdict = referee_.verdict; verdict && !desync)
      desync = {start_ + verdict->step, static_cast<int>(verdict->player), verdict->what};
    return std::nullopt;
  }

  [[nodiscard]] NetworkStats stats() const {
    NetworkStats all{static_cast<int>(seats_.size()), static_cast<int>(delay_),
                     steps_ - confirmed_steps, steps_run_again_, frames_waited_};
    for (std::size_t player = 0; player < seats_.size(); ++player)
      all.links[player] = seats_[player].link.stats;
    return all;
  }

  [[nodiscard]] std::uint64_t received(std::size_t player) const {
    return player < seats_.size() ? seats_[player].turns.count : 0;
  }

  [[nodiscard]] std::uint64_t confirmed(std::size_t player) const {
    return player < seats_.size() ? seats_[player].link.confirmed : 0;
  }

  bool drop(std::size_t player, std::uint64_t steps) {
    if (!is_other(player) || steps > seats_[player].turns.count || steps < confirmed_steps)
      return false;
    note_wrong(steps);
    seats_[player].turns.count = steps;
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

 private:
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  struct Seat {
    detail::TurnRing turns;
    std::array<bool, ring_size> has_come{};  // but a turn before it has not
    detail::TurnReader reader;
    std::vector<StepInput> inputs;  // the turns last read, for the steps that may run again
    std::uint64_t read = 0;
    detail::Connection link;
    std::uint64_t steps = 0;
    std::int16_t lead = 0;
    std::uint8_t delay = 0;
    bool is_heard = false;
    bool has_left = false;
  };

  Seat& own() { return seats_[local]; }

  /// The steps for which everyone's input has come.
  [[nodiscard]] std::uint64_t known_steps() const {
    std::uint64_t known = none / 2;
    for (const Seat& seat : seats_)
      known = seat.has_left ? known : std::min(known, seat.turns.count);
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
      if (seat.turns.count > steps_) {
        input.append(input_of(seat, player));
      } else if (seat.turns.count == steps_ && seat.has_left) {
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
      if (const Error damage = seat.reader.read(seat.turns[seat.read], player, input))
        core().log.write("a turn of player " + std::to_string(player) + " is left out: " + *damage);
      core().frontend.input.show_others(input);
    }
    return seat.inputs[steps_ % seat.inputs.size()];
  }

  void confirm() {
    const std::uint64_t before =
        std::exchange(confirmed_steps, std::min({known_steps(), first_wrong_, digested_}));
    if (window_ > 0) {
      core().confirm_steps(static_cast<std::size_t>(confirmed_steps - before),
                           &snapshot_before(confirmed_steps));
    }
    referee_.note_confirmed(confirmed_steps);
  }

  // Whatever the devices did before, steps start from none, and so from the same on every machine.
  void join() {
    detail::Core& own = core();
    own.set_source(this);
    own.observers.add(*this);
    own.set_predicting(snapshots_.size() > 1);
    own.frontend.driver.set_pace(1);
    own.frontend.input.fit(seats_.size());
    own.frontend.input.sit_at(detail::Seats(local), true);
    own.frontend.input.drop_waiting();
    own.frontend.input.send_setup(own.simulation.input,
                                  [&](const Command& each) { own.call(each); });
    own.call(command::ClearInput{});
  }

  void leave() {
    detail::Core& own = core();
    own.observers.remove(*this);
    own.network_game = nullptr;
    own.set_predicting(false);  // the game goes on from what it shows
    own.frontend.driver.set_pace(std::nullopt);
    own.frontend.input.sit_at(detail::Seats(local), false);
    for (std::uint8_t player = 0; player < seats_.size(); ++player) {
      if (player != local) own.frontend.input.steps.add(command::CutOff{player});
    }
    own.set_source(nullptr);
  }

  void make_turn() {
    Bytes& turn = own().turns[own().turns.count++];
    outbox.write(core().frontend.input, core().simulation.input, turn);
    if (!turn.empty()) busy_until_ = own().turns.count;
  }

  // The delay hides half the longest way, up to 3 steps, and all that the window would not cover.
  void pick_delay() {
    double way = 0;
    for (std::size_t player = 0; player < seats_.size(); ++player) {
      if (is_other(player))
        way = std::max(way, seats_[player].link.stats.ping / 2 * core().time.step_rate());
    }
    const double wanted =
        std::max(std::min(way / 2, 3.0), 1.2 * way + 2 - static_cast<double>(window_));
    // By one step at a time, and not for a ping that wavers about the middle between two.
    const double excess = wanted - static_cast<double>(delay_);
    if (excess > 0.6 && delay_ < max_delay) ++delay_;
    if (excess < -0.7) --delay_;
  }

  [[nodiscard]] PacketHeader header_from(std::size_t sender, std::size_t receiver) const {
    return {static_cast<std::uint8_t>(seats_.size()), static_cast<std::uint8_t>(sender),
            static_cast<std::uint8_t>(receiver), seats_[sender].delay};
  }
  [[nodiscard]] bool is_other(std::size_t player) const {
    return player < seats_.size() && player != local && !seats_[player].has_left;
  }
  [[nodiscard]] std::int16_t lead_on(const Seat& seat) const {
    return static_cast<std::int16_t>(static_cast<std::int64_t>(steps_ - seat.steps));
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
  std::uint64_t busy_until_ = 0;  // the step that takes the local player's last input
  std::uint64_t delay_ = 0;
  std::uint64_t window_ = 0;
  std::uint64_t steps_run_again_ = 0;
  std::uint64_t frames_waited_ = 0;
  detail::Referee referee_;
  double ahead_ = 0;
  detail::PacketWriter writer_;
  detail::PacketReader reader_;
};

NetworkGame::NetworkGame(Context& ctx, const LockstepOptions& options, int window)
    : session_(std::make_unique<Session>(ctx, options, window)) {
  if (session_->is_running()) session_->core().network_game = this;
}
NetworkGame::~NetworkGame() = default;

int NetworkGame::local() const { return static_cast<int>(session_->local); }
std::uint64_t NetworkGame::confirmed_steps() const { return session_->confirmed_steps; }
NetworkStats NetworkGame::stats() const { return session_->stats(); }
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
