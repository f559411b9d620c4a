// A source that gives steps their recorded input, at whatever pace the viewer's frames set.

#include <algorithm>

#include "sources/replay/keyframes.hpp"
#include "sources/replay/playback.hpp"
#include "support/scope_exit.hpp"

namespace takt::replay {
namespace {

using detail::StepKind;

class StepPlayback final : public Playback {
 public:
  StepPlayback(Context& ctx, const std::filesystem::path& file) : Playback(ctx, file, Mode::Steps) {
    if (error) return;
    core()->waiting_calls.clear();  // the recording has the game's setup
    core()->set_source(this);
  }
  ~StepPlayback() override { detach(); }

  [[nodiscard]] Calls calls() const override { return Calls::Ignored; }

  std::optional<StepKind> take_step(double /*until*/, StepInput& input) override {
    if (takes_over_ && steps_ > 0) detach();  // the first step threw
    if (!find_step()) return std::nullopt;
    input = reader_.at().input;
    return StepKind::Supplied;
  }

  void before_step(const StepInput& /*input*/) override {
    has_given_state_ = false;
    furthest_ = std::max(furthest_, ++steps_);
    read_on();
  }

  void after_step() override {
    reader_.skip_to_step();
    Playback::after_step();
    if (takes_over_) detach();
  }

  // Steps alone are played with the values that were kept before the first, and inside them.
  void supply_reading(Reading reading, Bytes& value) override {
    if (reading != Reading::Kept || (steps_ > 0 && !core()->in_step)) return;
    while (reader_.at().record == Record::Clock ||
           (steps_ == 0 && reader_.at().record == Record::Frame))
      read_on();
    if (reader_.at().record != Record::Kept) return;
    value = reader_.at().value;
    read_on();
  }

  // The game may jump where it once did, since the recording's state then replaces its own.
  void state_replaced() override {
    if (is_jumping_) return;
    has_given_state_ = false;
    const bool holds_state =
        steps_ == 0 ? summary.starts_after.has_value() : !reader_.is_over() && reader_.at().state;
    if (!holds_state && !error)
      error =
          "the state was restored, loaded or reset between steps, where the recorded game's was "
          "not; call take_over first";
  }

  bool seek(std::uint64_t number, StepFunction step) override {
    if (!core() || core()->is_running()) return false;
    detail::Core& own = *core();
    own.is_seeking = true;
    const detail::ScopeExit end([this] {
      if (core()) core()->is_seeking = false;
    });
    number = std::min(number, summary.steps);
    if (steps_ == 0) find_step();  // which gives the state that it starts from
    const Keyframes::Keyframe* keyframe = keyframes_.last_up_to(number);
    if (keyframe && (number < steps_ || keyframe->steps > steps_)) go_to(*keyframe);
    while (steps_ < number && find_step()) {
      const StepKind kind = steps_ < furthest_ ? StepKind::Rerun : StepKind::Skipped;
      if (!core()->step_alone(reader_.at().input, kind, step)) break;
    }
    return steps_ == number && !error;
  }

  // The first step's input has the game's setup, so that is always played.
  void take_over() override {
    takes_over_ = steps_ == 0 && !is_finished();
    if (!takes_over_) detach();
  }

 private:
  [[nodiscard]] bool is_at_end() const override { return steps_ == summary.steps; }

  // Leaves the reader at the next step. False if there is none.
  bool find_step() {
    if (!core() || is_finished()) return false;
    reader_.skip_to_step();
    if (reader_.is_over()) {
      error = reader_.error.value_or("the recording has changed while it played");
      return false;
    }
    detail::Core& own = *core();
    if (steps_ == 0 && !give_state()) return false;
    if (keyframes_.wants(steps_) && own.state.has_game_parts() && own.task_runner.count() == 0) {
      Snapshot snapshot;
      if (!own.save(snapshot).error()) keyframes_.add({steps_, std::move(snapshot), reader_.at()});
    }
    return give_state();
  }

  // That of the next step, if the recording has one. False if it does not load.
  bool give_state() {
    const std::shared_ptr<const detail::WholeState> state = reader_.at().state;
    if (!state || std::exchange(has_given_state_, true)) return true;
    is_jumping_ = true;
    const detail::ScopeExit end([this] { is_jumping_ = false; });
    if (const Error cause = state->give_to(*core()))
      error = "the state before step " + std::to_string(steps_ + 1) + " does not load: " + *cause;
    return !error;
  }

  void go_to(const Keyframes::Keyframe& keyframe) {
    is_jumping_ = true;
    const detail::ScopeExit end([this] { is_jumping_ = false; });
    if (const Error flaw = core()->restore(keyframe.snapshot, true).error()) {
      error = "it cannot seek from step " + std::to_string(keyframe.steps) + ": " + *flaw;
      return;
    }
    reader_.go_to(keyframe.place);
    steps_ = keyframe.steps;
    has_hashes_ = has_given_state_ = false;
  }

  Keyframes keyframes_;
  std::uint64_t furthest_ = 0;  // step that has run
  bool is_jumping_ = false;
  bool has_given_state_ = false;  // for the next step
  bool takes_over_ = false;       // after the first step
};

}  // namespace

std::unique_ptr<Playback> play_steps(Context& ctx, const std::filesystem::path& file) {
  return std::make_unique<StepPlayback>(ctx, file);
}

}  // namespace takt::replay
