#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "context/whole_state.hpp"
#include "frontend/privacy.hpp"
#include "sources/replay/predicted_steps.hpp"
#include "support/files.hpp"

namespace takt::replay {
namespace {

Writer::Sink sink_into(std::FILE* opened) {
  std::setvbuf(opened, nullptr, _IONBF, 0);
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* open) { std::fclose(open); });
  return [file](std::span<const std::uint8_t> bytes) {
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    return is_written ? std::nullopt : Error(std::strerror(errno));
  };
}

}  // namespace

class Recorder::State final : public Observer {
 public:
  State(Context& ctx, const std::filesystem::path& path, const Values& values, Mode mode)
      : context_(ctx), name_(detail::name_of(path)), keeps_frames_(mode == Mode::Frames) {
    std::FILE* file = nullptr;
    if (const Error obstacle = plan_start(ctx)) {
      fail(*obstacle);
    } else if ((file = detail::create_file(path)) == nullptr) {
      fail(std::strerror(errno));
    } else {
      writer_.emplace(sink_into(file), values, mode);
      ctx.add_observer(*this);
      check();
    }
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    // A step that it ends in is like one that crashed.
    const Context* ctx = context_.get();
    if (writer_) ctx && ctx->in_step() && has_stepped_ ? writer_->flush() : writer_->end();
    check();
    stop();
  }

  void before_frame(const FrameInput& frame) override {
    has_frame_ = keeps_frames_;
    if (has_frame_) frame_ = frame;
  }

  // The frame waits until now, since a listener may make the rest of it private.
  void after_events(std::size_t first_private) override {
    if (!std::exchange(has_frame_, false)) return;
    std::vector<Event>& events = frame_.events;
    for (std::size_t i = first_private; i < events.size(); ++i) detail::keep_secret(events[i]);
    std::erase_if(events, [this](const Event& event) { return privacy_.withholds(event); });
    writer_->frame(frame_);
    for (const auto& [reading, value] : readings_) writer_->reading(reading, value);
    readings_.clear();
    check();
  }

  // Only now, since a game sets its parts and starts its timers after a jump.
  void between_steps() override {
    const Holding holding = std::exchange(holding_, Holding::Nothing);
    Context* ctx = context_.get();
    if (holding == Holding::Nothing || !ctx) return;
    detail::WholeState state;
    if (const Error obstacle = state.take_from(detail::Core::of(*ctx))) {
      if (holding == Holding::IfPossible) return;
      writer_->end(false);
      return fail(cannot_hold + *obstacle);
    }
    Bytes bytes;
    Archive::writing(bytes)(state);
    writer_->state(bytes);
    check();
  }

  void before_step(const StepInput& input) override {
    has_stepped_ = true;
    if (keeps_frames_ && is_supplied() && !std::exchange(has_supplied_steps_, true))
      writer_->supplied_steps();
    if (is_predicted()) return predicted_.begin(input);
    writer_->step(input);
    check();
  }

  void after_step() override {
    const Context* ctx = context_.get();
    if (!ctx || !has_stepped_) return;
    if (predicted_.size() > 0) return predicted_.end(ctx->state);
    const bool has_new_parts = hashes_.take(ctx->state);
    writer_->hashes(hashes_, has_new_parts);
  }

  void steps_taken_back(std::size_t count) override { predicted_.take_back(count); }
  void steps_confirmed(std::size_t count) override {
    predicted_.write(count, *writer_, hashes_);
    check();
  }

  void on_reading(Reading reading, const Bytes& value) override {
    // What a frame keeps, such as text that is pasted into a menu, is no part of the steps.
    const Context* ctx = context_.get();
    const bool is_for_steps = reading == Reading::Kept && has_stepped_ == (ctx && ctx->in_step());
    if (predicted_.size() > 0 && ctx && ctx->in_step()) {
      if (is_for_steps) predicted_.keep(value);
    } else if (has_frame_) {
      readings_.emplace_back(reading, value);
    } else if (keeps_frames_ || is_for_steps) {
      writer_->reading(reading, value);
    }
    check();
  }

  void state_replaced() override { holding_ = Holding::State; }

  Error error;

 private:
  /// What it writes before the next step.
  enum class Holding : std::uint8_t { Nothing, IfPossible, State };

  static constexpr const char* cannot_hold = "it must hold the state from here, and cannot: ";

  [[nodiscard]] bool is_predicted() const {
    return context_.get() && detail::Core::of(*context_.get()).prediction.is_on;
  }

  [[nodiscard]] bool is_supplied() const {
    return context_.get() &&
           detail::Core::of(*context_.get()).calls() != detail::InputSource::Calls::Carried;
  }

  // From step 0, a replay can do without the state, since the game sets itself up again.
  Error plan_start(Context& ctx) {
    detail::Core& core = detail::Core::of(ctx);
    if (core.prediction.unconfirmed > 0)
      return "a rollback game is recorded from before its first step";
    if (ctx.time.steps() == 0) {
      if (core.has_jumped() && !keeps_frames_) holding_ = Holding::IfPossible;
      return std::nullopt;
    }
    if (keeps_frames_) return "a recording with frames starts before the first step";
    holding_ = Holding::State;
    const Error obstacle = ctx.in_step() ? std::nullopt : detail::WholeState().take_from(core);
    return obstacle ? Error(cannot_hold + *obstacle) : std::nullopt;
  }

  void check() {
    if (writer_ && writer_->error) fail(*writer_->error);
  }

  void fail(const std::string& cause) {
    error = name_ + ": " + cause;
    stop();
    if (const Context* ctx = context_.get()) ctx->log("not recording to " + *error);
  }

  void stop() {
    writer_.reset();
    if (Context* ctx = context_.get()) ctx->remove_observer(*this);
  }

  ContextRef context_;
  std::string name_;
  std::optional<Writer> writer_;
  bool keeps_frames_;
  bool has_stepped_ = false;
  bool has_supplied_steps_ = false;
  Holding holding_ = Holding::Nothing;
  detail::Privacy privacy_;
  FrameInput frame_;
  bool has_frame_ = false;                           // that is not written yet
  std::vector<std::pair<Reading, Bytes>> readings_;  // since that
  StepHashes hashes_;
  PredictedSteps predicted_;
};

Recorder::Recorder(Context& ctx, const std::filesystem::path& file, const Values& values, Mode mode)
    : state_(std::make_unique<State>(ctx, file, values, mode)) {}
Recorder::~Recorder() = default;
const Error& Recorder::error() const { return state_->error; }

}  // namespace takt::replay
