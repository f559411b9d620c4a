#include "sources/replay/playback.hpp"
#include "support/files.hpp"

namespace takt::replay {

Playback::Playback(Context& ctx, const std::filesystem::path& file, Mode mode)
    : reader_(file), context_(ctx) {
  Inspection inspection = inspect(file);
  summary = std::move(inspection.summary);
  error = std::move(inspection.error);
  detail::Core& own = detail::Core::of(ctx);
  const auto refuse_if = [&](bool condition, const char* cause) {
    if (condition && !error) error = detail::name_of(file) + ": " + cause;
  };
  refuse_if(mode == Mode::Frames && summary.mode != Mode::Frames,
            "it has steps only; to play frames, give the Recorder Mode::Frames too");
  refuse_if(mode == Mode::Frames && summary.has_supplied_steps,
            "its steps came from a network game, a replay or a step source; play it with "
            "Mode::Steps");
  refuse_if(ctx.time.steps() != 0 && (!summary.starts_after || mode == Mode::Frames),
            "a replay starts before the first step");
  refuse_if(!own.is_live(), "the context's steps come from elsewhere already");
  if (error) return;
  is_attached_ = true;
  own.observers.add(*this);
}

void Playback::detach() {
  detail::Core* own = core();
  is_attached_ = false;
  if (!own) return;
  own->observers.remove(*this);
  own->is_seeking = false;
  own->set_source(nullptr);
  own->context->return_to_devices();
  // Version 1 does not tell a menu's blocks from the game's, and no menu here would lift them.
  for (int blocks = own->simulation.input.gates().blocks(); summary.version == 1 && blocks > 0;
       --blocks)
    own->call(command::SetBlocked{false});
}

void Playback::after_step() {
  const detail::Core* own = core();
  has_hashes_ = own && !mismatch && !summary.why_unchecked;
  if (has_hashes_) hashes_.take(own->state);
  check_hashes();
}

void Playback::read_on() {
  reader_.next();
  check_hashes();
  if (reader_.error && !error) error = reader_.error;
}

void Playback::check_hashes() {
  const Reader::Place& at = reader_.at();
  if (!has_hashes_ || (at.record != Record::Step && at.record != Record::End)) return;
  has_hashes_ = false;
  if (auto what = at.has_hashes ? hashes_.difference(at.hashes) : std::nullopt)
    differ(steps_, std::move(*what));
}

Player::Player(Context& ctx, const std::filesystem::path& file, Mode mode)
    : playback_(mode == Mode::Frames ? play_frames(ctx, file) : play_steps(ctx, file)) {}
Player::~Player() = default;
const Error& Player::error() const { return playback_->error; }
const Summary& Player::summary() const { return playback_->summary; }
std::uint64_t Player::steps() const { return playback_->steps(); }
bool Player::is_finished() const { return playback_->is_finished(); }
const std::optional<Mismatch>& Player::mismatch() const { return playback_->mismatch; }
bool Player::seek(std::uint64_t number, StepFunction step) { return playback_->seek(number, step); }
void Player::take_over() { playback_->take_over(); }

}  // namespace takt::replay
