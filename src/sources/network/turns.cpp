#include "sources/network/turns.hpp"

#include <limits>

#include "step/command_fields.hpp"
#include "step/input.hpp"

namespace takt::detail {
namespace {

// The most bytes that the codec takes for each, beside a command's text.
constexpr std::size_t edge_size = 4;
constexpr std::size_t action_size = 25;
constexpr std::size_t command_size = 48;
constexpr std::size_t message_size = 5;
constexpr std::size_t most_actions = (max_turn_size - edge_size) / action_size;

// A player speaks only for their own actions, and never for the game's clocks or definitions.
bool may_send(const Command& any, Bits players) {
  using namespace command;  // NOLINT(google-build-using-namespace)
  return is_one_of<OverrideSetting, SetTimingScale, UseDevice, CutOff, PopContext, Message, Point>(
             any) &&
         has_bit(players, *player_of(any));
}

constexpr std::size_t notice_size = 7;

}  // namespace

// No item of the codec starts with a 0.
std::optional<Notice> Notice::in(std::span<const std::uint8_t> turn) {
  if (turn.size() != notice_size || turn[0] != 0 || turn[1] > 2) return std::nullopt;
  return Notice{static_cast<Kind>(turn[1]), turn[2], get_little<Life>(&turn[3])};
}

void Notice::write(Bytes& turn) const {
  turn.assign({0, static_cast<std::uint8_t>(kind), static_cast<std::uint8_t>(players), 0, 0, 0, 0});
  put_little(&turn[3], life);
}

Refusal TurnWriter::post(std::string_view message) {
  if (message.size() > NetworkGame::max_message_size) return "a message has at most 900 bytes";
  if (messages_.size() - next_message_ >= max_waiting_messages)
    return "1024 messages are waiting for a step";
  messages_.emplace_back(message);
  return std::nullopt;
}

void TurnWriter::send_again_from(std::uint64_t turn) {
  for (; !sent_.empty() && sent_.back().first >= turn; sent_.pop_back()) {
    messages_.insert(messages_.begin() + static_cast<std::ptrdiff_t>(next_message_),
                     std::move(sent_.back().second));
  }
}

bool TurnWriter::try_write(std::size_t most_bytes, Bytes& turn) {
  const bool fits = turn.size() + most_bytes <= max_turn_size;
  // The frontend's input is well formed, and has no more names than a catalog can.
  if (fits) static_cast<void>(codec_.write(item_, turn));
  item_.clear();
  return fits;
}

void TurnWriter::write(PlayerInput& people, const SimulatedInput& simulated, std::uint64_t number,
                       Bytes& turn) {
  turn.clear();
  const std::uint8_t player = people.seats().player_of(0);
  // While there is a backlog, the frontend keeps the rest, and condenses it.
  if (waiting_.empty()) people.take(simulated, std::numeric_limits<double>::infinity(), waiting_);
  write_waiting(bits_from(player, people.seats().count()), turn);

  for (; next_message_ < messages_.size(); ++next_message_) {
    std::string& text = messages_[next_message_];
    const std::size_t size = message_size + text.size();
    if (turn.size() + size > max_turn_size) break;
    item_.add(command::Message{player, text});
    if (sent_.size() == max_waiting_messages) sent_.pop_front();
    sent_.emplace_back(number, std::move(text));
    try_write(size, turn);
  }
  if (2 * next_message_ < messages_.size()) return;
  messages_.erase(messages_.begin(),
                  messages_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_message_, 0)));
}

void TurnWriter::write_waiting(Bits players, Bytes& turn) {
  waiting_.events.clear();
  for (PlacedCommand& each : waiting_.commands) each.events_before = 0;
  std::size_t actions = 0;
  std::size_t commands = 0;
  for (;;) {
    if (commands < waiting_.commands.size() &&
        waiting_.commands[commands].actions_before == actions) {
      const Command& command = waiting_.commands[commands].command;
      if (may_send(command, players)) item_.add(command);
      if (!try_write(command_size, turn)) break;
      ++commands;
    } else if (actions < waiting_.actions.size()) {
      const std::span<const ActionInput> edge = edge_at(waiting_.actions, actions);
      const auto sent =
          edge.first(has_bit(players, edge[0].player) ? std::min(edge.size(), most_actions) : 0);
      item_.actions.assign(sent.begin(), sent.end());
      if (!try_write(edge_size + action_size * sent.size(), turn)) break;
      actions += edge.size();
    } else {
      break;
    }
  }
  erase_front(waiting_, 0, actions, commands);
}

Refusal TurnReader::read(std::span<const std::uint8_t> turn, StepInput& input) {
  input.clear();
  if (turn.empty()) return std::nullopt;
  if (const auto notice = Notice::in(turn)) {
    if (notice->kind == Notice::Kind::Admits) return std::nullopt;
    const bool joins = notice->kind == Notice::Kind::Joined;
    if (joins) *this = {notice->players, {}};
    for (const std::size_t player : EachBit{notice->players}) {
      if (!joins) input.add(command::CutOff{static_cast<std::uint8_t>(player)});
      input.add(command::Presence{static_cast<std::uint8_t>(player), joins});
    }
    return std::nullopt;
  }
  if (Refusal error = codec.read(turn, input)) return error;
  const auto is_own = [&](const ActionInput& action) { return has_bit(players, action.player); };
  const auto is_allowed = [&](const PlacedCommand& each) {
    return may_send(each.command, players);
  };
  if (!input.events.empty() || !std::all_of(input.actions.begin(), input.actions.end(), is_own) ||
      !std::all_of(input.commands.begin(), input.commands.end(), is_allowed))
    return input.clear(), "it has what a player may not send";
  return std::nullopt;
}

}  // namespace takt::detail
