#include <algorithm>
#include <cmath>

#include "input/privacy.hpp"
#include "replay/writer.hpp"

namespace takt::replay {

class Recorder::State final : public Observer {
 public:
  State(Context& ctx, const std::filesystem::path& path, const Values& values)
      : context_(ctx), name_(path.string()) {
    if (ctx.time.steps() != 0) {
      fail("a recording starts before the first step");
      return;
    }
    writer_.emplace(path, values);
    ctx.add_observer(*this);
    check();
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    // Without a digest, the step that it ends in is like one that crashed.
    if (writer_ && !in_step_) writer_->end(digest_);
    check();
    stop();
  }

  void before_frame(FrameInput& frame) override {
    const Context* ctx = context_.get();
    if (!ctx) return;
    if (frame.kind == FrameInput::Kind::Wall) {
      const double exact = frame.seconds + unrecorded_seconds_;
      frame.seconds = seconds_of(std::max(std::llround(exact * units_a_second), 0LL));
      unrecorded_seconds_ = exact - frame.seconds;
    }
    // The system's repeats are many, and it hardly matters which of a frame's steps has them.
    const bool only_repeats =
        std::all_of(frame.events.begin(), frame.events.end(),
                    [](auto& each) {
                      return each.type == EventType::Repeat || each.type == EventType::Text;
                    }) &&
        !frame.events.empty() && frame.events[0].type == EventType::Repeat;
    const double start = ctx->time.real_elapsed();
    frame_.kind = frame.kind;
    frame_.seconds = frame.seconds;
    frame_.events.clear();
    has_frame_ = true;
    for (Event& event : frame.events) {
      // Rounding down leaves an event at the very end of a step in that step.
      const double after = std::clamp(event.time - start, -max_duration, max_duration);
      const double offset =
          only_repeats ? 0 : std::floor(after * units_a_second + 1e-5) / units_a_second;
      event.time = start + offset;
      frame_.events.emplace_back(event).time = offset;
    }
  }

  // The frame waits until now, since a listener may make the rest of it private.
  void after_events(std::size_t first_private) override {
    if (!std::exchange(has_frame_, false)) return;
    std::vector<Event>& events = frame_.events;
    for (std::size_t i = first_private; i < events.size(); ++i) detail::keep_secret(events[i]);
    std::erase_if(events, [this](const Event& event) { return privacy_.withholds(event); });
    writer_->frame(frame_.kind, frame_.seconds, events);
    for (const auto& [reading, value] : readings_) writer_->reading(reading, value);
    readings_.clear();
    check();
  }

  void before_step(const StepInput& input) override {
    in_step_ = true;
    writer_->step(input, digest_);
    check();
  }

  void after_step() override {
    in_step_ = false;
    const Context* ctx = context_.get();
    if (ctx && digest_.take(ctx->state, parts_)) writer_->parts(parts_);
  }

  void on_reading(Reading reading, Bytes& value) override {
    has_frame_ ? void(readings_.emplace_back(reading, value)) : writer_->reading(reading, value);
    check();
  }

  void state_replaced() override { fail(state_was_replaced); }

  Error error;

 private:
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
  bool in_step_ = false;
  double unrecorded_seconds_ = 0;
  detail::Privacy privacy_;
  FrameInput frame_;
  bool has_frame_ = false;                           // that is not written yet
  std::vector<std::pair<Reading, Bytes>> readings_;  // since that
  Digest digest_;                                    // of the last step
  std::vector<std::string> parts_;
};

Recorder::Recorder(Context& ctx, const std::filesystem::path& file, const Values& values)
    : state_(std::make_unique<State>(ctx, file, values)) {}
Recorder::~Recorder() = default;
const Error& Recorder::error() const { return state_->error; }

}  // namespace takt::replay
