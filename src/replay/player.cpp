#include <algorithm>

#include "replay/reader.hpp"

namespace takt::replay {

class Player::State final : public StepObserver {
 public:
  State(Context& ctx, const std::filesystem::path& file) : context_(ctx), reader_(file) {
    Inspection inspection = inspect(file);
    summary = std::move(inspection.summary);
    error = std::move(inspection.error);
    if (!error && ctx.time.steps() != 0)
      error = file.string() + ": a replay starts before the first step";
    if (!error && !ctx.set_step_observer(this))
      error = file.string() + ": the context is being recorded or replayed already";
    if (error) return;
    attached_ = true;
    ctx.set_step_source([this] { return next_input(); });
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { detach(); }

  void before_step(const StepInput& input) override {
    is_offered_ = false;
    for (const Control& control : input.controls) {
      blocks_ +=
          int{control.kind == Control::Kind::Block} - int{control.kind == Control::Kind::Unblock};
    }
  }
  void state_replaced() override {
    if (!is_seeking_ && !error)
      error = "the state was restored or loaded between steps, which a replay cannot follow";
  }
  void after_step() override {
    const Context* ctx = context_.get();
    if (!ctx || !step_) return;
    ++done_;
    if (takes_over_) return detach();
    if (mismatch || !step_->digest) return;
    Digest digest;
    digest.take(ctx->state, parts_);
    if (digest != step_->digest)
      mismatch = {done_, parts_ == reader_.parts() ? digest.blame(*step_->digest, parts_)
                                                   : "the list of parts"};
  }

  bool seek(std::uint64_t number, StepFunction step) {
    Context* ctx = context_.get();
    if (!ctx || !attached_ || ctx->in_step()) return false;
    number = std::min(number, summary.steps);
    const auto is_before = [&](const Keyframe& keyframe) { return keyframe.place.steps <= number; };
    const auto keyframe = std::find_if(keyframes_.rbegin(), keyframes_.rend(), is_before);
    is_seeking_ = true;
    if (keyframe != keyframes_.rend() && (number < done_ || keyframe->place.steps > done_) &&
        ctx->restore(keyframe->snapshot)) {
      reader_.go_to(keyframe->place);
      done_ = keyframe->place.steps;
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
    takes_over_ = done_ == 0 && !is_finished();
    if (!takes_over_) detach();
  }

  void detach() {
    Context* ctx = context_.get();
    if (!std::exchange(attached_, false) || !ctx) return;
    ctx->set_step_source(nullptr);
    ctx->set_step_observer(nullptr);
    // A menu that was open in the recording is not there to close.
    for (; blocks_ > 0 && ctx->input.is_blocked(); --blocks_) ctx->input.unblock();
  }

  [[nodiscard]] bool is_finished() const { return !attached_ || error || done_ == summary.steps; }

  Error error;
  Summary summary;
  std::optional<Mismatch> mismatch;

 private:
  struct Keyframe {
    Snapshot snapshot;
    Reader::Place place;
    int blocks;
  };
  static constexpr std::size_t max_keyframes = 64;

  const StepInput* next_input() {
    if (is_offered_ && !error)
      error = "the context refused step " + std::to_string(done_ + 1) +
              "; make the player before setting up the game";
    if (is_finished()) return nullptr;
    keep_keyframe();
    step_ = reader_.next();
    if (!step_) error = reader_.error.value_or("the recording has changed while it played");
    is_offered_ = step_ != nullptr;
    return step_ ? &step_->input : nullptr;
  }

  // Past their limit, every other one goes, and they come half as often.
  void keep_keyframe() {
    Context& ctx = *context_.get();
    if (done_ != keyframes_.size() * spacing_ || !ctx.state.has_game_parts()) return;
    Snapshot snapshot;
    if (!ctx.save(snapshot)) return;
    keyframes_.push_back({std::move(snapshot), reader_.place(), blocks_});
    if (keyframes_.size() < max_keyframes) return;
    spacing_ *= 2;
    std::erase_if(keyframes_,
                  [&](const Keyframe& each) { return each.place.steps % spacing_ != 0; });
  }

  ContextRef context_;
  Reader reader_;
  const Reader::Step* step_ = nullptr;
  std::vector<std::string> parts_;
  std::uint64_t done_ = 0;
  int blocks_ = 0;  // that were called between the recorded steps
  bool attached_ = false;
  bool is_seeking_ = false;
  bool takes_over_ = false;
  bool is_offered_ = false;  // and has not begun
  std::vector<Keyframe> keyframes_;
  std::uint64_t spacing_ = 120;
};

Player::Player(Context& ctx, const std::filesystem::path& file)
    : state_(std::make_unique<State>(ctx, file)) {}

Player::~Player() = default;

const Error& Player::error() const { return state_->error; }

const Summary& Player::summary() const { return state_->summary; }

bool Player::is_finished() const { return state_->is_finished(); }

const std::optional<Mismatch>& Player::mismatch() const { return state_->mismatch; }

bool Player::seek(std::uint64_t number, StepFunction step) { return state_->seek(number, step); }

void Player::take_over() { state_->take_over(); }

}  // namespace takt::replay
