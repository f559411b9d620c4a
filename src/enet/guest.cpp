#include <algorithm>

#include "enet/seal.hpp"
#include "enet/socket.hpp"
#include "takt/network/enet.hpp"

namespace takt::enet {
namespace {

// Any seat will do until the host gives one.
LockstepOptions as_guest(const GuestOptions& given) {
  LockstepOptions options = given.game;
  options.players = 1 + std::clamp(options.local_players, 1, max_players - 1);
  options.local = given.watches ? first_spectator : 1;
  options.is_hosted = true;
  return options;
}

}  // namespace

/// Times are seconds of this machine's frames.
class Guest::Impl final : public Transport {
 public:
  Impl(Guest& game, Context& ctx, GuestOptions given)
      : options(std::move(given)), socket(options.weather), game_(game), context_(ctx) {}

  void receive() override {
    const double seconds = std::min<double>(context_.get()->time.real_delta(), max_delta);
    silence_ += seconds;
    attempt_ += seconds;
    // After an error it goes on for a moment, so that the host hears what differs.
    if (game_.error()) since_error_ += seconds;
    if (since_error_ > 1) return stop();
    if (!game_.error() && silence_ > options.patience.seconds)
      return end("no host answers at " + options.address);
    // A new connection keeps the seat, so the game goes on if that comes within its timeout.
    if (!game_.error() && (!seal_ || attempt_ > (stage_ == Stage::Seated ? 2 : 4))) dial();
    socket.receive(seconds, [this](const Socket::Event& event) { take(event); });
  }

  void send() override {
    if (!seal_) return;
    if (stage_ == Stage::Greeting) socket.send(0, seal_->hello());
    if (stage_ == Stage::Asking) {
      const int players = options.watches ? 0 : options.game.local_players;
      socket.send(0, seal_->seal_value(Kind::Request,
                                       Request{printable(options.name, 64), players, seat_.seat}));
    }
    for (int machine = 0; stage_ == Stage::Seated && machine < max_players; ++machine) {
      do {
        if (const auto packet = game_.packet_for(machine); !packet.empty())
          socket.send(0, seal_->seal(Kind::Game, packet));
      } while (game_.has_more_for(machine));
    }
    socket.flush();
  }

  [[nodiscard]] bool is_seated() const { return stage_ == Stage::Seated && silence_ < 1; }

  GuestOptions options;
  Socket socket;

 private:
  enum class Stage : std::uint8_t { Dialling, Greeting, Asking, Seated, Stopped };

  void dial() {
    socket.dial();
    seal_.emplace(false);
    stage_ = Stage::Dialling;
    attempt_ = 0;
  }

  void stop() {
    if (std::exchange(stage_, Stage::Stopped) != Stage::Stopped) socket.close(0);
  }

  void end(std::string cause) {
    game_.fail(std::move(cause));
    stop();
  }

  void take(const Socket::Event& event) {
    if (!seal_ || stage_ == Stage::Stopped) return;
    if (event.kind == Socket::Event::Kind::Opened) stage_ = Stage::Greeting;
    if (event.kind == Socket::Event::Kind::Closed) stage_ = Stage::Dialling, attempt_ = 3.5;
    if (event.bytes.empty()) return;

    const auto kind = static_cast<Kind>(event.bytes[0]);
    if (kind == Kind::Hello && stage_ == Stage::Greeting) take_hello(*seal_, event.bytes);
    if (stage_ < Stage::Asking) return;
    if (kind == Kind::WrongKey && stage_ == Stage::Asking)
      end(options.key.empty() ? "the host asks for its key" : "the key is not the host's");
    if (kind == Kind::Answer) {
      if (const auto answer = seal_->open_value<Answer>(event.bytes)) take_answer(*answer);
    }
    if (kind != Kind::Game || stage_ != Stage::Seated) return;
    if (const auto packet = seal_->open(event.bytes)) {
      silence_ = attempt_ = 0;
      static_cast<void>(game_.receive(*packet));  // the game logs what its players need to know
    }
  }

  void take_hello(Seal& seal, std::span<const std::uint8_t> datagram) {
    const Seal::Hello hello = seal.take_hello(datagram);
    if (hello == Seal::Hello::OfAnotherVersion) end("the host has another version of takt");
    if (hello != Seal::Hello::Taken) return;
    seal.use_key(options.key);
    stage_ = Stage::Asking;
  }

  void take_answer(const Answer& answer) {
    if (!answer.refusal.empty()) return end(printable(answer.refusal, 200));
    if (stage_ != Stage::Asking) return;
    stage_ = Stage::Seated;
    silence_ = attempt_ = 0;
    if (answer.seat != seat_.seat || answer.players != seat_.players ||
        answer.is_lockstep != seat_.is_lockstep)
      game_.take_seat(answer.seat, answer.players, answer.is_lockstep ? 0 : options.game.window);
    seat_ = answer;
  }

  Guest& game_;
  ContextRef context_;
  std::optional<Seal> seal_;
  Stage stage_ = Stage::Dialling;
  Answer seat_{"", -1};
  double silence_ = 0;  // of the host
  double attempt_ = 0;  // the same, but at most since this connection was dialled
  double since_error_ = 0;
};

Guest::Guest(Context& ctx, GuestOptions options)
    : NetworkGame(ctx, as_guest(options), options.game.window),
      impl_(std::make_unique<Impl>(*this, ctx, std::move(options))) {
  if (error()) return;
  if (Error cause = impl_->socket.aim_at(impl_->options.address)) {
    fail(std::move(*cause));
  } else {
    set_transport(impl_.get());
  }
}

Guest::~Guest() { set_transport(nullptr); }

bool Guest::is_seated() const { return impl_->is_seated(); }

}  // namespace takt::enet
