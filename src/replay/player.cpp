#include <algorithm>
#include <set>

#include "replay/keyframes.hpp"
#include "replay/reader.hpp"

namespace takt::replay {

using Record = Reader::Record;

class Player::State final : public Observer {
 public:
  State(Context& ctx, const std::filesystem::path& file, Mode mode)
      : context_(ctx), reader_(file), plays_frames_(mode == Mode::Frames) {
    Inspection inspection = inspect(file);
    summary = std::move(inspection.summary);
    error = std::move(inspection.error);
    if (!error && ctx.time.steps() != 0)
      error = file.string() + ": a replay starts before the first step";
    if (!error && ctx.has_step_source())
      error = file.string() + ": the context's steps come from elsewhere already";
    if (error) return;
    attached_ = true;
    ctx.add_observer(*this);
    if (!plays_frames_) ctx.set_step_source([this] { return next_input(); });
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { detach(); }

  void before_frame(FrameInput& frame) override {
    if (!plays_frames_) return;
    skip_to_frame();
    if (is_finished()) {
      frame = {};
      return stop_steps();
    }
    frame = reader_.at().frame;
    for (Event& event : frame.events) event.time += context_.get()->time.real_elapsed();
    ++frames_;
    read_on();
    stop_if_cut_off();
  }

  // The last step's digest comes after whatever the last frame goes on to read.
  void after_frame() override {
    if (!plays_frames_ || !is_finished() || !digest_) return;
    const Reader::Place place = reader_.at();
    skip_to_frame();
    reader_.go_to(place);
  }

  void before_step(const StepInput& input) override {
    is_offered_ = false;
    if (plays_frames_) {
      while (reader_.at().record == Record::Clock || reader_.at().record == Record::Kept) read_on();
      if (reader_.at().record == Record::Stop) return;
      if (reader_.at().record != Record::Step) return differ(done_ + 1, "the frames");
      if (input != reader_.at().input) differ(done_ + 1, "the input");
    }
    for (const Control& control : input.controls) {
      blocks_ +=
          int{control.kind == Control::Kind::Block} - int{control.kind == Control::Kind::Unblock};
      if (control.kind == Control::Kind::ConfigureContext && control.second_value != 0)
        ui_contexts_.insert(control.text);
    }
    read_on();
  }

  void after_step() override {
    const Context* ctx = context_.get();
    if (!ctx) return;
    ++done_;
    if (takes_over_) return detach();
    if (!mismatch) digest_.emplace().take(ctx->state, parts_);
    if (!plays_frames_) reader_.skip_to_step();
    check_digest();
    stop_if_cut_off();
  }

  void on_reading(Reading reading, Bytes& value) override {
    if (reading == Reading::Clock && !plays_frames_) return;
    // Steps alone are played with the values from before the first, and from inside them.
    const bool skips_frames = !plays_frames_ && reader_.at().steps == 0;
    while (reading == Reading::Kept && (reader_.at().record == Record::Clock ||
                                        (skips_frames && reader_.at().record == Record::Frame)))
      read_on();
    if (reader_.at().record != (reading == Reading::Clock ? Record::Clock : Record::Kept)) return;
    value = reader_.at().value;
    read_on();
    stop_if_cut_off();
  }

  void state_replaced() override {
    if (!is_seeking_ && !error) error = state_was_replaced;
  }

  bool seek(std::uint64_t number, StepFunction step) {
    Context* ctx = context_.get();
    if (!ctx || !attached_ || plays_frames_ || ctx->in_step()) return false;
    number = std::min(number, summary.steps);
    const Keyframes::Keyframe* keyframe = keyframes_.last_up_to(number);
    is_seeking_ = true;
    if (keyframe && (number < done_ || keyframe->steps > done_) &&
        ctx->restore(keyframe->snapshot)) {
      reader_.go_to(keyframe->place);
      done_ = keyframe->steps;
      digest_.reset();
      blocks_ = keyframe->blocks;
    }
    is_seeking_ = false;
    while (done_ < number) {
      const StepInput* input = next_input();
      if (!input || !ctx->step(*input, step)) break;
    }
    return done_ == number;
  }

  // The first step's input has the game's setup, so that is always played.
  void take_over() {
    takes_over_ = done_ == 0 && !plays_frames_ && !is_finished();
    if (!takes_over_) detach();
  }

  [[nodiscard]] bool is_finished() const {
    return !attached_ || error ||
           (plays_frames_ ? frames_ == summary.frames : done_ == summary.steps);
  }

  Error error;
  Summary summary;
  std::optional<Mismatch> mismatch;

 private:
  void detach() {
    Context* ctx = context_.get();
    if (!std::exchange(attached_, false) || !ctx) return;
    ctx->set_step_source(nullptr);
    ctx->remove_observer(*this);
    ctx->return_to_devices();
    if (plays_frames_) return;
    // A menu that was open in the recording is not there to close.
    for (; blocks_ > 0 && ctx->input.is_blocked(); --blocks_) ctx->input.unblock();
    for (int player = 0; player < max_players && done_ > 1; ++player) {
      for (const std::string& name : ui_contexts_) ctx->actions.player(player).pop(name);
    }
  }

  void stop_steps() {
    if (Context* ctx = context_.get()) ctx->set_step_source([] { return nullptr; });
  }

  void stop_if_cut_off() {
    if (plays_frames_ && reader_.at().record == Record::Stop) stop_steps();
  }

  void read_on() {
    reader_.next();
    check_digest();
    if (reader_.error && !error) error = reader_.error;
  }

  void skip_to_frame() {
    for (; reader_.at().record != Record::Frame && !reader_.is_over(); read_on()) {
      if (reader_.at().record == Record::Step) differ(done_ + 1, "the frames");
    }
  }

  // A step's digest comes with the start of the next, or with the end.
  void check_digest() {
    const Reader::Place& at = reader_.at();
    if (!digest_ || (at.record != Record::Step && at.record != Record::End)) return;
    if (*digest_ != at.digest)
      differ(done_, parts_ == at.parts ? digest_->blame(at.digest, parts_) : "the list of parts");
    digest_.reset();
  }

  void differ(std::uint64_t step, std::string what) {
    if (!mismatch) mismatch = {step, std::move(what)};
  }

  const StepInput* next_input() {
    if (is_offered_ && !error)
      error = "the context refused step " + std::to_string(done_ + 1) +
              "; make the player before setting up the game";
    if (is_finished()) return nullptr;
    reader_.skip_to_step();
    if (reader_.is_over()) {
      error = reader_.error.value_or("the recording has changed while it played");
      return nullptr;
    }
    keep_keyframe();
    is_offered_ = true;
    return &reader_.at().input;
  }

  void keep_keyframe() {
    Context& ctx = *context_.get();
    if (!keyframes_.wants(done_) || !ctx.state.has_game_parts() || ctx.tasks.count() > 0) return;
    Snapshot snapshot;
    if (ctx.save(snapshot)) keyframes_.add({done_, std::move(snapshot), reader_.at(), blocks_});
  }

  ContextRef context_;
  Reader reader_;
  Keyframes keyframes_;
  std::optional<Digest> digest_;  // of the last step, until it is checked
  std::vector<std::string> parts_;
  std::uint64_t done_ = 0;
  std::uint64_t frames_ = 0;
  int blocks_ = 0;  // that were called between the recorded steps
  std::set<std::string> ui_contexts_;
  bool plays_frames_;
  bool attached_ = false;
  bool is_seeking_ = false;
  bool takes_over_ = false;
  bool is_offered_ = false;  // and has not begun
};

Player::Player(Context& ctx, const std::filesystem::path& file, Mode mode)
    : state_(std::make_unique<State>(ctx, file, mode)) {}
Player::~Player() = default;
const Error& Player::error() const { return state_->error; }
const Summary& Player::summary() const { return state_->summary; }
bool Player::is_finished() const { return state_->is_finished(); }
const std::optional<Mismatch>& Player::mismatch() const { return state_->mismatch; }
bool Player::seek(std::uint64_t number, StepFunction step) { return state_->seek(number, step); }
void Player::take_over() { state_->take_over(); }

}  // namespace takt::replay
