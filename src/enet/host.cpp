#include <algorithm>

#include "enet/seal.hpp"
#include "enet/socket.hpp"
#include "support/names.hpp"
#include "takt/network/enet.hpp"

namespace takt::enet {
namespace {

LockstepOptions as_host(LockstepOptions options) {
  options.local = 0;
  options.is_hosted = true;
  return options;
}

}  // namespace

/// Times are seconds of this machine's frames.
class Host::Impl final : public Transport {
 public:
  Impl(Host& game, Context& ctx, HostOptions given)
      : options(std::move(given)), socket(options.weather), game_(game), context_(ctx) {
    if (detail::fold_name(printable(options.key, options.key.size())).empty())
      options.key = make_key();
  }

  void receive() override {
    const double seconds = std::min<double>(context_.get()->time.real_delta(), max_delta);
    for (std::size_t number = 0; number < callers_.size(); ++number) {
      std::optional<Caller>& caller = callers_[number];
      if (!caller) continue;
      caller->age += seconds;
      caller->silence += seconds;
      caller->in_frame = 0;
      const double timeout = options.game.timeout.seconds;
      if (caller->seat < 0 ? caller->age > time_to_get_in
                           : timeout > 0 && caller->silence > timeout + 1)
        hang_up(number);
    }
    socket.receive(seconds, [this](const Socket::Event& event) { take(event); });
    socket.flush();  // what it passes on does not wait for this machine's steps
  }

  void send() override {
    for (int machine = 1; machine < max_machines; ++machine) {
      if (!holder_of(machine) || holder_of(machine)->seat != machine) continue;
      do send_to(machine, game_.packet_for(machine));
      while (game_.has_more_for(machine));
    }
    socket.flush();
  }

  void send_away(int player, const char* cause) {
    Caller* caller = holder_of(player);
    if (!caller) return;
    for (int copies = 3; copies > 0; --copies) answer(*caller, {cause});
    socket.flush(true);
    socket.forget(caller->number);
    hang_up(caller->number);
  }

  struct Seat {
    std::optional<std::size_t> holder;  ///< The number of a connection.
    std::optional<std::string> name;    ///< Once it has been given out.
  };

  HostOptions options;
  Socket socket;
  std::array<Seat, max_machines> seats;

 private:
  static constexpr double time_to_get_in = 5;
  /// For how long a guest that is started again waits until its old connection is seen to be dead.
  static constexpr double time_to_fall_silent = 2;
  static constexpr int most_in_frame = 256;  // datagrams of one connection

  struct Caller {
    std::size_t number;
    Seal seal{true};
    std::optional<Request> request = std::nullopt;
    std::string refusal = {};
    int seat = -1;
    int in_frame = 0;
    double age = 0;
    double silence = 0;
  };

  Caller* holder_of(int player) {
    if (player < 0 || player >= max_machines) return nullptr;
    const std::optional<std::size_t> holder = seats[static_cast<std::size_t>(player)].holder;
    return holder && callers_[*holder] ? &*callers_[*holder] : nullptr;
  }

  void hang_up(std::size_t number) {
    if (const std::optional<Caller>& caller = callers_[number]; caller && caller->seat >= 0)
      game_.drop(caller->seat);
    forget(number);
  }

  void forget(std::size_t number) {
    for (Seat& seat : seats) {
      if (seat.holder == number) seat.holder.reset();
    }
    callers_[number].reset();
    socket.close(number);
  }

  void send_to(int machine, std::span<const std::uint8_t> packet) {
    Caller* caller = holder_of(machine);
    if (caller && !packet.empty())
      socket.send(caller->number, caller->seal.seal(Kind::Game, packet));
  }

  void answer(Caller& caller, Answer answer) {
    socket.send(caller.number, caller.seal.seal_value(Kind::Answer, std::move(answer)));
  }

  void take(const Socket::Event& event) {
    if (event.kind == Socket::Event::Kind::Closed) return hang_up(event.connection);
    std::optional<Caller>& caller = callers_[event.connection];
    if (event.kind == Socket::Event::Kind::Opened) return void(caller = Caller{event.connection});
    if (!caller || event.bytes.empty() ||
        ++caller->in_frame > (caller->seat < 0 ? 4 : most_in_frame))
      return;

    const auto kind = static_cast<Kind>(event.bytes[0]);
    if (kind == Kind::Hello && caller->seal.take_hello(event.bytes) != Seal::Hello::NotValid)
      socket.send(caller->number, caller->seal.hello());
    if (kind == Kind::Request && caller->seal.has_hello()) take_request(*caller, event.bytes);
    if (kind != Kind::Game || caller->seat < 0 || !caller->request) return;
    const auto packet = caller->seal.open(event.bytes);
    if (!packet) return;
    caller->silence = 0;
    if (const std::optional<int> receiver =
            game_.receive_from(caller->seat, *packet, caller->request->players))
      send_to(*receiver, *packet);
  }

  void take_request(Caller& caller, std::span<const std::uint8_t> datagram) {
    if (!caller.request && !open_request(caller, datagram))
      return socket.send(caller.number, std::array{static_cast<std::uint8_t>(Kind::WrongKey)});
    if (caller.refusal.empty() && caller.seat < 0) give_seat(caller, *caller.request);
    if (caller.seat >= 0 || !caller.refusal.empty())
      answer(caller, {caller.refusal, caller.seat, options.game.players, options.game.window <= 0});
  }

  bool open_request(Caller& caller, std::span<const std::uint8_t> datagram) {
    caller.seal.use_key(options.key);
    std::optional<Request> request = caller.seal.open_value<Request>(datagram);
    const bool has_key = request.has_value();
    if (!has_key && options.admits) {
      caller.seal.use_key("");
      request = caller.seal.open_value<Request>(datagram);
    }
    if (!request) return false;
    request->name = printable(request->name, 64);
    request->players = std::clamp(request->players, 0, max_players);
    if (options.admits && !options.admits({request->name, socket.address_of(caller.number), has_key,
                                           request->players == 0}))
      caller.refusal = "the host does not let this guest in";
    caller.request = std::move(request);
    return true;
  }

  /// Lower is better. `Soon` may be its own old connection, which has yet to fall silent.
  enum class Fit : std::uint8_t { Own, Soon, Unused, Vacant, Taken };

  Fit fit_of(int player, const Caller& caller, const Request& request) {
    const Seat& seat = seats[static_cast<std::size_t>(player)];
    const Caller* holder = holder_of(player);
    const bool is_own =
        seat.name == request.name && (!request.name.empty() || request.last_seat == player);
    const bool may_be_own = seat.name == request.name && holder;
    if (game_.is_local(player)) return Fit::Taken;
    if (!holder) return is_own ? Fit::Own : seat.name ? Fit::Vacant : Fit::Unused;
    if (may_be_own && holder->silence > time_to_fall_silent / 2)
      return is_own ? Fit::Own : Fit::Vacant;
    return is_own && caller.age < time_to_fall_silent ? Fit::Soon : Fit::Taken;
  }

  void give_seat(Caller& caller, const Request& request) {
    const bool watches = request.players == 0;
    const int count = std::max(request.players, 1);
    std::pair best(Fit::Taken, 0);
    for (int first = watches ? first_spectator : 1;
         first + count <= (watches ? max_machines : options.game.players); ++first) {
      Fit fit = fit_of(first, caller, request);
      for (int other = first + 1; other < first + count && fit != Fit::Soon; ++other) {
        const Fit next = fit_of(other, caller, request);
        if (fit != Fit::Taken && (next == Fit::Taken || next == Fit::Soon)) fit = next;
      }
      best = std::min(best, {fit, first});
    }
    if (best.first == Fit::Taken && caller.age >= time_to_fall_silent)
      caller.refusal = "the game is full";
    if (best.first == Fit::Taken || best.first == Fit::Soon) return;

    caller.seat = best.second;
    caller.silence = 0;
    for (int player = caller.seat; player < caller.seat + count; ++player) {
      // The game itself sees whether this is the same machine.
      if (const Caller* old = holder_of(player)) forget(old->number);
      seats[static_cast<std::size_t>(player)] = {caller.number, request.name};
    }
  }

  Host& game_;
  ContextRef context_;
  std::array<std::optional<Caller>, Socket::max_connections> callers_;
};

Host::Host(Context& ctx, HostOptions options)
    : NetworkGame(ctx, as_host(options.game), options.game.window),
      impl_(std::make_unique<Impl>(*this, ctx, std::move(options))) {
  if (error()) return;
  if (Error cause = impl_->socket.listen(impl_->options.address)) {
    fail(std::move(*cause));
  } else {
    set_transport(impl_.get());
  }
}

Host::~Host() {
  set_transport(nullptr);
  for (int player = 0; player < max_machines; ++player)
    impl_->send_away(player, "the host has ended the game");
}

int Host::port() const { return impl_->socket.port(); }
const std::string& Host::key() const { return impl_->options.key; }
void Host::send_away(int player) { impl_->send_away(player, "the host has sent this guest away"); }

std::string Host::name_of(int player) const {
  if (player < 0 || player >= max_machines) return {};
  return impl_->seats[static_cast<std::size_t>(player)].name.value_or("");
}

}  // namespace takt::enet
