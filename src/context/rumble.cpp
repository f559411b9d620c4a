// Rumble. One that a step asks for is a cue on a board of its own, so it starts once however often
// its step runs.

#include <algorithm>

#include "context/player_access.hpp"
#include "support/mix.hpp"

namespace takt {
namespace {

constexpr std::string_view stop_cue = "stop rumble";

}  // namespace

void PlayerActions::rumble(const Rumble& rumble) {
  for (const double value :
       {double{rumble.low}, double{rumble.high}, rumble.length.seconds, rumble.fade_out.seconds}) {
    if (!core_.log.accepts("rumble", value)) return;
  }
  const detail::PlayerAccess player(core_, index_);
  const std::size_t person = player.acting_person();
  const detail::Seats& seats = player.people.seats();
  if (player.people.bindings().is_elsewhere(person) || (core_.in_step && seats.count() == 0))
    return;
  if (!core_.in_step || core_.in_mods_callback) {
    if (!core_.is_seeking)
      core_.frontend.rumble.start(person, rumble, core_.time.real_elapsed(), 0);
    if (!core_.is_running()) core_.frontend.drive_motors();
    return;
  }
  // Only the same rumble for the same person is the same cue.
  Cue cue{"rumble", person};
  std::memcpy(cue.bytes.data(), &rumble, sizeof rumble);
  for (const auto word : std::bit_cast<std::array<std::uint64_t, 3>>(rumble))
    cue.key = detail::mixed(cue.key, word) * max_players + person;
  core_.emit_cue(core_.rumble_board, cue);
}

void PlayerActions::stop_rumble() {
  const std::size_t person = detail::PlayerAccess(core_, index_).acting_person();
  if (core_.in_step && !core_.in_mods_callback)
    return core_.emit_cue(core_.rumble_board, {stop_cue, person});
  if (!core_.is_seeking) core_.frontend.rumble.stop_for(person);
  if (!core_.is_running()) core_.frontend.drive_motors();
}

std::optional<int> PlayerActions::pad() const {
  const detail::PlayerAccess player(core_, index_);
  return player.people.pad_in_hand(player.acting_person());
}

void detail::Core::play_rumbles() {
  for (const Cue& cue : rumble_board.started.cues) {
    const auto person = static_cast<std::size_t>(cue.key % max_players);
    if (cue.name == stop_cue) {
      frontend.rumble.stop_for(person);
    } else if (!frontend.driver.is_paused()) {  // as the step that has asked for it may have done
      frontend.rumble.start(person, cue.value<Rumble>(), time.real_elapsed(), cue.id);
    }
  }
  for (const Cue& cue : rumble_board.retracted.cues) frontend.rumble.stop(cue.id);
}

}  // namespace takt
