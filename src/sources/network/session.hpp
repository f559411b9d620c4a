#pragma once

#include "sources/network/inquiry.hpp"
#include "sources/network/introduction.hpp"
#include "sources/network/pacing.hpp"
#include "sources/network/peer.hpp"

namespace takt::detail {

/// What is behind a `NetworkGame`. session.cpp supplies the steps, packets_in_and_out.cpp writes
/// and takes packets, handshake.cpp brings this machine into a game, and membership.cpp lets others
/// come and go. A packet only changes what is known; the context changes at the start of a frame.
///
/// The *sponsor* is the machine that has played longest. It sends the state to one that comes late,
/// and then each confirmed step. Once that has caught up, a notice in the sponsor's turns admits
/// it.
class NetworkSession final : public InputSource, public Observer {
 public:
  using Error = NetworkGame::Error;
  using Status = NetworkGame::Status;

  NetworkSession(Context& ctx, const LockstepOptions& options, int window);
  NetworkSession(const NetworkSession&) = delete;
  NetworkSession& operator=(const NetworkSession&) = delete;
  ~NetworkSession();

  /// Whether the context takes its steps from here.
  [[nodiscard]] bool is_attached() const { return is_attached_ && context_.get(); }
  [[nodiscard]] Core& core() const { return Core::of(*context_.get()); }
  [[nodiscard]] bool is_local(std::size_t player) const { return has_bit(own_players_, player); }
  [[nodiscard]] bool is_present(std::size_t player) const;
  [[nodiscard]] std::uint64_t confirmed_steps() const { return timeline_.confirmed; }
  [[nodiscard]] NetworkStats stats() const;
  [[nodiscard]] std::uint64_t received(std::size_t player) const;
  [[nodiscard]] std::uint64_t confirmed(std::size_t player) const;

  std::span<const std::uint8_t> packet_for(std::size_t machine);
  [[nodiscard]] bool has_more_for(std::size_t machine) const;
  std::span<const std::uint8_t> forward(std::size_t from, std::size_t to, std::uint64_t first);
  Error receive(std::span<const std::uint8_t> packet);
  std::optional<int> receive_from(std::size_t sender, std::span<const std::uint8_t> packet,
                                  int seats);

  void take_seat(int seat, int players);
  void set_window(int window);
  void fail(std::string cause);
  void drop(std::size_t player);
  bool drop(std::size_t player, std::uint64_t steps);

  TurnWriter outbox;
  Error error;
  Status status = Status::Failed;
  std::optional<Desync> desync;
  std::optional<int> waiting_for;
  double pace = 1;
  std::size_t local = 0;
  bool starts_without_the_rest = false;
  std::function<void()> receive_packets;  ///< These two are the transport's, if it has one.
  std::function<void()> send_packets;

 private:
  // session.cpp
  [[nodiscard]] Calls calls() const override { return Calls::Refused; }
  bool take_rerun(StepInput& input) override;
  std::optional<StepKind> take_step(double until, StepInput& input) override;
  [[nodiscard]] bool is_settled() const override;
  void before_frame(const FrameInput& frame) override;
  void after_step() override;
  void after_frame() override;
  void attach();
  void detach();
  void confirm();
  void make_turn();
  void set_pace(double factor);
  void keep_pace();

  // packets_in_and_out.cpp
  [[nodiscard]] bool talks_to(std::size_t machine) const;
  [[nodiscard]] bool plays_with(std::size_t machine) const;
  [[nodiscard]] PacketHeader header_for(std::size_t machine) const;
  /// Sets the header's `owner` and `first` if the packet is to have another machine's turns.
  void choose_owner(PacketHeader& header) const;
  std::span<const std::uint8_t> end_packet(Peer& peer);
  Error take_packet(std::size_t size);
  [[nodiscard]] Error check_greeting() const;
  [[nodiscard]] bool fits_the_game();
  void take_turns(Peer& peer);
  void take_messages(std::size_t machine);
  /// False if it must wait.
  bool take_message(std::size_t machine, const Stream::Message& message);
  void note_verdict();

  // handshake.cpp
  /// Starts a new life, which is connecting.
  void start_over();
  void describe_game();
  [[nodiscard]] Greeting greeting_for(std::size_t machine) const;
  /// False if it is of a life that is over.
  bool take_greeting(std::size_t machine, const Greeting& greeting);
  [[nodiscard]] bool knows_this_life(const Peer& peer) const;
  [[nodiscard]] bool is_ready_to_found(const Peer& peer) const;
  void compare_games(std::size_t machine);
  void take_description(std::size_t machine, Archive& archive);
  [[nodiscard]] bool may_welcome(std::size_t machine) const;
  void send_welcome(std::size_t machine);
  void take_welcome(std::size_t machine, Archive& archive);
  void connect();
  void found_if_ready();
  void found(const Founders& founders);
  void watch();
  void start_playing();

  // membership.cpp
  void keep_company();
  /// Forgets that machine, but for the life that it will have no more to do with.
  void retire(std::size_t machine);
  void meet(std::size_t machine, Life life);
  void follow_roster();
  void take_departures(std::size_t machine, const Departures& theirs);
  void agree_on_departures();
  /// Whether this machine must give up its game for that of the other.
  bool yields_to(std::size_t machine);
  void serve(std::size_t machine);
  [[nodiscard]] std::optional<Notice> next_admission() const;

  [[nodiscard]] Bits others() const { return roster_.playing() & ~bit(local); }
  /// Whose state a new game starts from.
  [[nodiscard]] std::size_t leader() const { return lowest_bit(~barred_); }
  /// The leader may have started without this machine before it heard of it.
  [[nodiscard]] bool may_have_started_alone() const {
    return awaits_leader_ && has_bit(roster_.playing() | roster_.frozen(), leader());
  }
  [[nodiscard]] bool is_sponsor() const { return roster_.sponsor() == local; }
  /// Whether that machine's word counts on who plays, and on the state.
  [[nodiscard]] bool trusts(std::size_t machine) const {
    return !options_.is_hosted || machine == 0;
  }
  [[nodiscard]] bool is_overdue(double seconds) const {
    return options_.timeout.seconds > 0 && seconds >= options_.timeout.seconds;
  }
  [[nodiscard]] double now() const { return core().time.real_elapsed(); }
  [[nodiscard]] Inquiry::Scope scope() const { return {core(), timeline_}; }

  ContextRef context_;
  LockstepOptions options_;
  bool is_attached_ = false;
  std::size_t players_ = 0;
  Bits own_players_ = 0;
  std::uint64_t window_ = 0;
  std::uint64_t first_delay_ = 0;
  std::uint64_t delay_ = 0;
  Description description_;
  std::uint32_t description_hash_ = 0;
  bool is_set_up_ = false;
  Life last_playing_life_ = 0;
  Bits barred_ = 0;  // players who have been dropped for good
  std::array<double, max_machines> next_welcome_at_{};

  // Of this life.
  Life life_ = 0;
  std::vector<Peer> peers_{max_machines};
  Bits heard_ = 0;     // the peers that have greeted it, or that it plays with
  Bits watchers_ = 0;  // to whom it sends the confirmed steps
  std::size_t watched_ = 0;
  std::uint64_t fingerprint_ = 0;
  bool has_shared_state_ = false;  // so the fingerprint stands
  Founders founders_{};
  bool awaits_leader_ = false;  // it has started before hearing that the leader has
  std::uint64_t start_ = 0;     // the context's steps before the game's first
  Roster roster_;
  Timeline timeline_;
  Referee referee_;
  Inquiry inquiry_;
  bool must_ask_ = false;  // for the fields of the desync
  bool has_verdict_ = false;
  Pace levelling_;
  std::uint64_t busy_until_ = 0;  // the step that takes this machine's last input

  std::uint64_t steps_run_again_ = 0;
  std::uint64_t frames_waited_ = 0;
  PacketWriter writer_;
  PacketReader reader_;
};

/// Why a machine cannot have those seats, or null.
[[nodiscard]] const char* why_no_seat(int local, int local_players, int players);

}  // namespace takt::detail
