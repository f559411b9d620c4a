// The part of `NetworkSession` that writes packets, and takes what those of others say.

#include <algorithm>

#include "sources/network/session.hpp"

namespace takt::detail {

namespace {

bool are_valid(const Founders& founders, std::size_t players) {
  Bits free = bits_from(0, players);
  for (std::size_t machine = 0; machine < founders.size(); ++machine) {
    const Founder& each = founders[machine];
    if (each.players == 0 && each.life == 0) continue;
    if (lowest_bit(each.players) != machine || (each.players & ~free) != 0 || each.life == 0 ||
        each.empty_turns > NetworkGame::max_delay)
      return false;
    free &= ~Bits{each.players};
  }
  return true;
}

}  // namespace

bool NetworkSession::plays_with(std::size_t machine) const {
  return status == Status::Playing && has_bit(others(), machine);
}

bool NetworkSession::talks_to(std::size_t machine) const {
  if (machine >= players_) return has_bit(heard_, machine) && peers_[machine].silence < 10;
  if (!is_attached() || is_local(machine) || has_bit(barred_, machine)) return false;
  if (status == Status::Watching) return machine == watched_;
  if (status == Status::Playing) return roster_.machine_of(machine) == machine;
  for (const std::size_t other : EachBit{heard_ & ~bit(machine)}) {
    if (peers_[other].is_near() && has_bit(peers_[other].greeting.own_players, machine))
      return false;
  }
  return own_players_ != 0 || trusts(machine);
}

PacketHeader NetworkSession::header_for(std::size_t machine) const {
  const Peer& peer = peers_[machine];
  PacketHeader header{static_cast<std::uint8_t>(local), static_cast<std::uint8_t>(machine),
                      PacketHeader::tag_of(life_, peer.life), peer.link.next_number()};
  header.steps = header.confirmed = header.first = timeline_.steps;
  if (!plays_with(machine) || !peer.has_played) header.greeting = greeting_for(machine);
  if (!plays_with(machine)) return header;
  header.confirmed = roster_[machine].turns.count;
  header.lead = static_cast<std::int16_t>(peer.has_played ? timeline_.steps - peer.steps : 0);
  if (roster_.frozen() != 0 || (peer.departures && peer.departures->is_open))
    header.departures = roster_.departures();
  return header;
}

void NetworkSession::choose_owner(PacketHeader& header) const {
  const Peer& peer = peers_[header.receiver];
  const auto choose = [&](std::size_t owner, std::uint64_t first) {
    header.owner = static_cast<std::uint8_t>(owner);
    header.first = first;
  };
  if (header.number % 2 != 0 || !trusts(local)) return;
  if (peer.departures && peer.departures->is_open) {
    if (const auto owner = roster_.lacking_in(*peer.departures))
      return choose(*owner, peer.departures->counts[*owner].turns);
  }
  // A guest that sends its turns to the host alone must not stall the others.
  if (!options_.is_hosted || waiting_for != header.receiver || header.number % 4 != 0) return;
  for (const std::size_t owner : EachBit{others() & ~bit(header.receiver)}) {
    const std::uint64_t has = peer.turns_of_others[owner];
    const std::uint64_t count = roster_[owner].turns.count;
    if (has > roster_[owner].since && has < count && count - has < ring_size / 2 &&
        has < (header.owner ? header.first : peer.steps + 1))
      choose(owner, has);
  }
}

std::span<const std::uint8_t> NetworkSession::packet_for(std::size_t machine) {
  if (!talks_to(machine) || !is_attached()) return {};
  if (!is_set_up_) describe_game();
  Peer& peer = peers_[machine];
  PacketHeader header = header_for(machine);
  header.receipt = peer.stream.take_receipt();
  if (plays_with(machine) || has_bit(watchers_, machine) || status == Status::Watching)
    header.evidence = referee_.evidence_for(machine);
  if (!plays_with(machine)) return writer_.begin(header), end_packet(peer);

  choose_owner(header);
  TurnRing& turns = roster_.turns_of(header.owner.value_or(local));
  if (!header.owner) header.first = peer.link.first_to_send(turns);
  writer_.begin(header);
  const std::uint64_t end = turns.add_to(writer_, header.first);
  if (!header.owner) peer.link.note_turns_sent(end, now());
  return end_packet(peer);
}

std::span<const std::uint8_t> NetworkSession::end_packet(Peer& peer) {
  while (peer.stream.backlog() > 0) {
    const std::optional<Stream::Piece> piece = peer.stream.due_piece(now());
    if (!piece || !writer_.add(*piece)) break;
    peer.stream.note_sent(*piece, now());
  }
  const std::span<const std::uint8_t> packet = writer_.end();
  peer.link.note_sent(packet.size());
  ++peer.packets_in_frame;
  return packet;
}

bool NetworkSession::has_more_for(std::size_t machine) const {
  constexpr int most_in_frame = 8;
  if (!has_bit(heard_, machine) || !is_attached()) return false;
  const Peer& peer = peers_[machine];
  return peer.stream.backlog() > 0 && peer.packets_in_frame < most_in_frame && talks_to(machine) &&
         peer.stream.due_piece(now());
}

std::span<const std::uint8_t> NetworkSession::forward(std::size_t from, std::size_t to,
                                                      std::uint64_t first) {
  if (!is_attached() || from >= players_ || !plays_with(to)) return {};
  const std::size_t owner = roster_.machine_of(from);
  if (owner == local || owner == to || first >= received(from) ||
      first + ring_size / 2 < received(from))
    return {};
  PacketHeader header = header_for(to);
  header.owner = static_cast<std::uint8_t>(owner);
  header.first = first;
  writer_.begin(header);
  roster_.turns_of(owner).add_to(writer_, first);
  return end_packet(peers_[to]);
}

NetworkSession::Error NetworkSession::receive(std::span<const std::uint8_t> packet) {
  if (!is_attached()) return "there is no network game";
  if (Error damage = reader_.read(packet, timeline_.steps)) return damage;
  return take_packet(packet.size());
}

// The host keeps the turns that it passes on. So it has all that any guest has, and no guest can
// tell two machines different things.
std::optional<int> NetworkSession::receive_from(std::size_t sender,
                                                std::span<const std::uint8_t> packet, int seats) {
  if (!is_attached() || reader_.read(packet, timeline_.steps)) return std::nullopt;
  const PacketHeader& header = reader_.header;
  if (header.sender != sender || header.owner ||
      (header.greeting && std::popcount(header.greeting->own_players) > seats))
    return std::nullopt;
  if (is_local(header.receiver)) return static_cast<void>(take_packet(packet.size())), std::nullopt;
  if (sender >= players_ || header.receiver >= players_ || header.receiver == sender)
    return std::nullopt;
  if (!header.is_of_play()) return header.receiver;
  if (!plays_with(sender) || !plays_with(header.receiver) ||
      header.tag != PacketHeader::tag_of(roster_[sender].life, roster_[header.receiver].life) ||
      !roster_.accepts(sender, header.first, reader_.turns(), false) ||
      header.first + reader_.turns().size() >
          roster_[local].turns.count + NetworkGame::max_window + NetworkGame::max_delay + 1)
    return std::nullopt;
  peers_[sender].turns_of_others[header.receiver] = header.confirmed;
  roster_.take(sender, header.first, reader_.turns());
  return header.receiver;
}

NetworkSession::Error NetworkSession::take_packet(std::size_t size) {
  const PacketHeader& header = reader_.header;
  const std::size_t machine = header.sender;
  if (Error misfit = check_greeting()) return misfit;
  if ((header.receiver != local && !is_local(header.receiver)) || machine == local ||
      is_local(machine))
    return "the packet is not from another player to this one";
  if (header.receiver != local || has_bit(barred_, machine)) return std::nullopt;

  const bool is_of_player = plays_with(machine) && header.is_of_play();
  const bool is_of_play =
      is_of_player && header.tag == PacketHeader::tag_of(roster_[machine].life, life_);
  if (is_of_play ? !fits_the_game() : is_of_player && !header.greeting)
    return "the packet is of another game";
  Peer& peer = peers_[machine];
  if (header.greeting ? !take_greeting(machine, *header.greeting) : !is_of_play)
    return std::nullopt;
  if (is_of_play || !plays_with(machine)) peer.silence = 0;
  if (status == Status::Connecting) {
    if (!is_set_up_) describe_game();
    found_if_ready();
  }
  if (header.greeting && header.greeting->your_life != life_) return peer.difference;

  peer.link.note_received(header.number, size);
  if (header.receipt) peer.stream.hear(*header.receipt);
  const bool awaits_state = status == Status::Connecting && trusts(machine);
  const bool awaits_answer = referee_.verdict && referee_.verdict->player == machine;
  const std::size_t most = (2 << 20) + (awaits_state    ? State::max_saved_size
                                        : awaits_answer ? inquiry_.answer_size()
                                                        : 0);
  for (const Stream::Piece& piece : reader_.pieces) peer.stream.hear(piece, most);
  if (is_of_play) {
    take_turns(peer);
  } else if (has_bit(watchers_, machine) || (status == Status::Watching && machine == watched_)) {
    peer.steps = header.steps;
  } else {
    return peer.difference;
  }
  referee_.hear(machine, header.evidence);
  note_verdict();
  follow_roster();
  return std::nullopt;
}

NetworkSession::Error NetworkSession::check_greeting() const {
  const PacketHeader& header = reader_.header;
  if (!header.greeting) return std::nullopt;
  const Greeting& greeting = *header.greeting;
  if (greeting.players != players_) {
    return "the packet is of a game with other players: " + std::to_string(greeting.players) +
           ", and not " + std::to_string(players_);
  }
  const int count = std::popcount(greeting.own_players);
  const Bits seats = header.sender < first_spectator
                         ? bits_from(header.sender, static_cast<std::size_t>(count))
                         : 0;
  if (why_no_seat(header.sender, count, greeting.players) || greeting.own_players != seats ||
      greeting.life == 0 || greeting.status > Status::Failed ||
      greeting.empty_turns > NetworkGame::max_delay ||
      (greeting.founders && !are_valid(*greeting.founders, players_)))
    return "the packet is damaged: its greeting is not valid";
  if (header.sender != local && (seats & own_players_) != 0)
    return "the packet is from a machine that has one of this machine's players";

  // Lives of one machine follow one another.
  const Peer& peer = peers_[header.sender];
  const bool is_stranger = greeting.life - peer.life + 1000 > 2000;
  if (plays_with(header.sender) && is_stranger && !peer.is_faint())
    return "the packet is of another game: that player's machine is still here";
  return std::nullopt;
}

// No machine gets further than a window beyond the turns that it has from this one.
bool NetworkSession::fits_the_game() {
  const PacketHeader& header = reader_.header;
  if (header.confirmed > roster_[local].turns.count ||
      header.steps > header.confirmed + NetworkGame::max_window)
    return false;
  if (header.owner) {
    return *header.owner < players_ && *header.owner != local && trusts(header.sender) &&
           roster_.accepts(*header.owner, header.first, reader_.turns(), true);
  }
  return roster_.accepts(header.sender, header.first, reader_.turns(), false) &&
         header.first + reader_.turns().size() <= header.steps + NetworkGame::max_delay + 1;
}

void NetworkSession::take_turns(Peer& peer) {
  const PacketHeader& header = reader_.header;
  peer.has_played = true;
  if (header.sender == leader()) awaits_leader_ = false;
  peer.link.note_confirmed(header.confirmed, now());
  if (header.steps >= peer.steps) {
    peer.steps = header.steps;
    peer.lead = header.lead;
  }
  if (header.departures) {
    take_departures(header.sender, *header.departures);
  } else if (peer.departures) {
    peer.departures->is_open = false;
  }
  const std::size_t owner = header.owner.value_or(header.sender);
  if (has_bit(roster_.playing() | roster_.frozen(), owner))
    roster_.take(owner, header.first, reader_.turns());
}

void NetworkSession::note_verdict() {
  const std::optional<Referee::Verdict>& verdict = referee_.verdict;
  if (!verdict || std::exchange(has_verdict_, true)) return;
  desync = Desync{start_ + verdict->step, static_cast<int>(verdict->player), verdict->what};
  must_ask_ = true;
}

void NetworkSession::take_messages(std::size_t machine) {
  Stream& stream = peers_[machine].stream;
  for (const Life life = life_; const auto message = stream.peek(); stream.pop()) {
    if (!take_message(machine, *message) || life != life_) return;
  }
  inquiry_.answer_when_due(scope(), machine, stream);
  if (!must_ask_ || !referee_.verdict || referee_.verdict->player != machine) return;
  must_ask_ = false;
  if (inquiry_.may_ask()) inquiry_.ask(scope(), *referee_.verdict, peers_[machine].steps, stream);
}

bool NetworkSession::take_message(std::size_t machine, const Stream::Message& message) {
  constexpr std::uint64_t most_in_hand = 16;
  Archive archive = Archive::reading(message.bytes);
  switch (message.kind) {
    case Stream::Kind::Description:
      take_description(machine, archive);
      break;
    case Stream::Kind::Welcome:
      if (status == Status::Connecting && trusts(machine)) take_welcome(machine, archive);
      break;
    case Stream::Kind::Turns:
      if (status != Status::Watching || machine != watched_) break;
      if (roster_.known_steps() >= timeline_.steps + most_in_hand) return false;
      roster_.read_step(archive);
      if (has_bit(roster_.playing(), local) && roster_[local].life == life_) start_playing();
      break;
    case Stream::Kind::Question:
      if (plays_with(machine) || has_bit(watchers_, machine))
        inquiry_.hear_question(scope(), machine, archive, peers_[machine].stream);
      break;
    case Stream::Kind::Answer:
      if (!desync || !referee_.verdict || referee_.verdict->player != machine ||
          inquiry_.answer_size() == 0)
        break;
      if (!inquiry_.is_ready_for(message, timeline_)) return false;
      must_ask_ = !inquiry_.hear_answer(archive, *referee_.verdict, *desync);
      break;
  }
  return true;
}

}  // namespace takt::detail
