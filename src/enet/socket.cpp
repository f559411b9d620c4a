#include "enet/socket.hpp"

#include <array>
#include <charconv>

#include "support/scope_exit.hpp"

namespace takt::enet {
namespace {

constexpr std::size_t max_datagram_size = NetworkGame::max_packet_size + 64;

// ENet keeps reliable, ordered and fragmented packets until their turn comes, and a stranger can
// make that take gigabytes. takt sends none of those, so a datagram with one is dropped unread.
int ENET_CALLBACK drop_unless_plain(ENetHost* host, ENetEvent* /*event*/) {
  std::span<const std::uint8_t> rest(host->receivedData, host->receivedDataLength);
  const auto word_at = [&](std::size_t place) -> std::size_t {
    return rest[place] * 256U + rest[place + 1];
  };
  if (rest.size() < sizeof(ENetProtocolHeader)) return 1;
  rest = rest.subspan((word_at(0) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? 4 : 2);
  while (!rest.empty()) {
    std::size_t size = 0;
    switch (rest[0] & ENET_PROTOCOL_COMMAND_MASK) {
      case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        size = sizeof(ENetProtocolAcknowledge);
        break;
      case ENET_PROTOCOL_COMMAND_CONNECT:
        size = sizeof(ENetProtocolConnect);
        break;
      case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        size = sizeof(ENetProtocolVerifyConnect);
        break;
      case ENET_PROTOCOL_COMMAND_DISCONNECT:
        size = sizeof(ENetProtocolDisconnect);
        break;
      case ENET_PROTOCOL_COMMAND_PING:
        size = sizeof(ENetProtocolPing);
        break;
      case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        size = sizeof(ENetProtocolBandwidthLimit);
        break;
      case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        size = sizeof(ENetProtocolSendUnsequenced);
        if (size <= rest.size()) size += word_at(size - 2);
        break;
      default:
        return 1;
    }
    if (size > rest.size()) return 1;
    rest = rest.subspan(size);
  }
  return 0;
}

}  // namespace

Socket::~Socket() {
  for (std::size_t each = 0; host_ && each < host_->peerCount; ++each) close(each);
  if (host_) enet_host_destroy(host_);
  if (has_started_enet_) enet_deinitialize();
}

Socket::Error Socket::listen(const std::string& address) { return open(address, true); }
Socket::Error Socket::aim_at(const std::string& address) { return open(address, false); }

Socket::Error Socket::open(const std::string& address, bool listens) {
  const std::size_t start = std::min(address.find_first_not_of(" \t\r\n"), address.size());
  const std::string text = address.substr(start, address.find_last_not_of(" \t\r\n") + 1 - start);
  const std::size_t colon = text.rfind(':');
  const char* end = text.data() + text.size();
  const auto port = std::from_chars(text.data() + (colon + 1), end, address_.port);
  if (colon == std::string::npos || colon == 0 || port.ptr != end || port.ec != std::errc())
    return '"' + address + "\" is not an address and a port, as 127.0.0.1:7777 is";
  has_started_enet_ = enet_initialize() == 0;
  if (!has_started_enet_) return "ENet does not start";
  if (enet_address_set_host(&address_, text.substr(0, colon).c_str()) != 0)
    return "no IPv4 address is known for " + text.substr(0, colon);
  host_ = enet_host_create(listens ? &address_ : nullptr, listens ? max_connections : 1, 1, 0, 0);
  if (!host_) {
    return listens ? "cannot listen on " + text +
                         ": the port is taken, or the address is not this machine's"
                   : "cannot open a socket";
  }
  host_->maximumPacketSize = max_datagram_size;
  host_->maximumWaitingData = 256 * max_datagram_size;
  host_->duplicatePeers = max_connections / 2;
  host_->intercept = drop_unless_plain;
  return std::nullopt;
}

void Socket::dial() {
  forget(0);
  enet_host_connect(host_, &address_, 1, 0);
}

void Socket::close(std::size_t connection) {
  enet_peer_disconnect_now(&host_->peers[connection], 0);
  forget(connection);
}

void Socket::forget(std::size_t connection) {
  std::erase_if(held_, [&](const auto& each) { return each.second.connection == connection; });
  enet_peer_reset(&host_->peers[connection]);
}

void Socket::receive(double seconds, const std::function<void(const Event&)>& take) {
  constexpr int most_events = 4096;
  constexpr int most_reads = 32;  // each of up to 256 datagrams
  now_ += seconds;
  ENetEvent event{};
  for (int events = 0, reads = 0; events < most_events && reads < most_reads;) {
    const enet_uint32 before = host_->totalReceivedPackets;
    int result = enet_host_check_events(host_, &event);
    if (result == 0) result = enet_host_service(host_, &event, 0), ++reads;
    if (result == 0 && host_->totalReceivedPackets == before) return;
    if (result > 0) give(event, take), ++events;
  }
}

void Socket::give(const ENetEvent& event, const std::function<void(const Event&)>& take) {
  const auto connection = static_cast<std::size_t>(event.peer - host_->peers);
  if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    const detail::ScopeExit destroy([&] { enet_packet_destroy(event.packet); });
    return take(
        {Event::Kind::Datagram, connection, {event.packet->data, event.packet->dataLength}});
  }
  const bool opens = event.type == ENET_EVENT_TYPE_CONNECT;
  if (opens) {
    // ENet would drop packets when the ping wavers. The game has its own timeout.
    event.peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(event.peer, 0, 60'000, 60'000);
    enet_peer_ping_interval(event.peer, 5000);
  }
  take({opens ? Event::Kind::Opened : Event::Kind::Closed, connection, {}});
}

void Socket::send(std::size_t connection, std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || random_.chance(weather_.loss)) return;
  const double way = weather_.lag.seconds + weather_.jitter.seconds * random_.fraction();
  if (way <= 0) return send_now(connection, bytes);
  held_.emplace(now_ + way, Held{connection, {bytes.begin(), bytes.end()}});
}

void Socket::send_now(std::size_t connection, std::span<const std::uint8_t> bytes) {
  ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet && enet_peer_send(&host_->peers[connection], 0, packet) != 0)
    enet_packet_destroy(packet);
}

void Socket::flush(bool all) {
  for (; !held_.empty() && (all || held_.begin()->first <= now_); held_.erase(held_.begin()))
    send_now(held_.begin()->second.connection, held_.begin()->second.bytes);
  enet_host_flush(host_);
}

std::string Socket::address_of(std::size_t connection) const {
  std::array<char, 64> text{};
  enet_address_get_host_ip(&host_->peers[connection].address, text.data(), text.size() - 1);
  return text.data();
}

}  // namespace takt::enet
