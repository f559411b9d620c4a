#include "takt/network/network_game.hpp"

#include "sources/network/session.hpp"

namespace takt {
namespace {

// A negative number becomes one that nobody has.
std::size_t as_index(int number) { return static_cast<std::size_t>(number); }

}  // namespace

NetworkGame::NetworkGame(Context& ctx, const LockstepOptions& options, int window)
    : session_(std::make_unique<detail::NetworkSession>(ctx, options, window)) {
  if (session_->is_attached()) session_->core().network_game = this;
}
NetworkGame::~NetworkGame() = default;

const NetworkGame::Error& NetworkGame::error() const { return session_->error; }
NetworkGame::Status NetworkGame::status() const { return session_->status; }
int NetworkGame::local() const { return static_cast<int>(session_->local); }
bool NetworkGame::is_local(int player) const { return session_->is_local(as_index(player)); }
bool NetworkGame::is_present(int player) const { return session_->is_present(as_index(player)); }
void NetworkGame::start() { session_->starts_without_the_rest = status() == Status::Connecting; }
std::uint64_t NetworkGame::confirmed_steps() const { return session_->confirmed_steps(); }
NetworkStats NetworkGame::stats() const { return session_->stats(); }
const std::optional<Desync>& NetworkGame::desync() const { return session_->desync; }
std::optional<int> NetworkGame::waiting_for() const { return session_->waiting_for; }
double NetworkGame::pace() const { return session_->pace; }

std::span<const std::uint8_t> NetworkGame::packet_for(int machine) {
  return session_->packet_for(as_index(machine));
}
bool NetworkGame::has_more_for(int machine) const {
  return session_->has_more_for(as_index(machine));
}
NetworkGame::Error NetworkGame::receive(std::span<const std::uint8_t> packet) {
  return session_->receive(packet);
}
std::optional<int> NetworkGame::receive_from(int sender, std::span<const std::uint8_t> packet,
                                             int seats) {
  return session_->receive_from(as_index(sender), packet, seats);
}

void NetworkGame::drop(int player) { session_->drop(as_index(player)); }
std::uint64_t NetworkGame::received(int player) const {
  return session_->received(as_index(player));
}
std::uint64_t NetworkGame::confirmed(int player) const {
  return session_->confirmed(as_index(player));
}
std::span<const std::uint8_t> NetworkGame::forward(int from, int to, std::uint64_t has) {
  return session_->forward(as_index(from), as_index(to), has);
}
bool NetworkGame::drop(int player, std::uint64_t steps) {
  return session_->drop(as_index(player), steps);
}

bool NetworkGame::post(std::string_view message) {
  if (!session_->is_attached()) return false;
  const Error refusal =
      local() < first_spectator ? session_->outbox.post(message) : "a spectator has no turns";
  if (refusal) session_->core().log.refuse("post", *refusal);
  return !refusal;
}

void NetworkGame::set_transport(Transport* transport) {
  session_->receive_packets = nullptr;
  session_->send_packets = nullptr;
  if (!transport) return;
  session_->receive_packets = [transport] { transport->receive(); };
  session_->send_packets = [transport] { transport->send(); };
}
void NetworkGame::take_seat(int local, int players, int window) {
  if (!session_->is_attached()) return;
  session_->set_window(window);
  session_->take_seat(local, players);
}
void NetworkGame::fail(std::string cause) { session_->fail(std::move(cause)); }

}  // namespace takt
