// A source that puts recorded frames in the place of live ones. The frontend makes the steps' input
// from them again, and that is checked against the recording.

#include "sources/replay/playback.hpp"

namespace takt::replay {
namespace {

class FramePlayback final : public Playback {
 public:
  FramePlayback(Context& ctx, const std::filesystem::path& file)
      : Playback(ctx, file, Mode::Frames) {
    if (!error) core()->set_source(this);
  }
  ~FramePlayback() override { detach(); }

  [[nodiscard]] Calls calls() const override { return Calls::Carried; }

  void supply_frame(FrameInput& frame) override {
    skip_to_frame();
    has_stopped_ = is_finished();
    if (has_stopped_) {
      frame = {};
      return;
    }
    frame = reader_.at().frame;
    const double start = reader_.at().times_are_offsets ? core()->time.real_elapsed() : 0;
    for (Event& event : frame.events) event.time += start;
    ++frames_;
    read_on();
  }

  std::optional<detail::StepKind> take_step(double until, StepInput& input) override {
    while (reader_.at().record == Record::Clock || reader_.at().record == Record::Kept) read_on();
    if (has_stopped_ || reader_.at().record == Record::Stop) return std::nullopt;
    core()->frontend.input.take(core()->simulation.input, until, input);
    return detail::StepKind::Live;
  }

  void before_step(const StepInput& input) override {
    has_hashes_ = false;
    ++steps_;
    if (reader_.at().record != Record::Step) return differ(steps_, "the frames");
    // An old recording's input was made by today's rules from less than this frontend knows.
    if (!summary.why_unchecked && input != reader_.at().input) differ(steps_, "the input");
    read_on();
  }

  // The last step's hashes come after whatever the last frame goes on to read.
  void after_frame() override {
    if (!is_finished() || !has_hashes_) return;
    const Reader::Place place = reader_.at();
    skip_to_frame();
    reader_.go_to(place);
  }

  void supply_reading(Reading reading, Bytes& value) override {
    while (reading == Reading::Kept && reader_.at().record == Record::Clock) read_on();
    if (reader_.at().record != (reading == Reading::Clock ? Record::Clock : Record::Kept)) return;
    value = reader_.at().value;
    read_on();
  }

 private:
  [[nodiscard]] bool is_at_end() const override { return frames_ == summary.frames; }

  void skip_to_frame() {
    for (; reader_.at().record != Record::Frame && !reader_.is_over(); read_on()) {
      if (reader_.at().record == Record::Step) differ(steps_ + 1, "the frames");
    }
  }

  std::uint64_t frames_ = 0;
  bool has_stopped_ = false;  // this frame is past the recording's last
};

}  // namespace

std::unique_ptr<Playback> play_frames(Context& ctx, const std::filesystem::path& file) {
  return std::make_unique<FramePlayback>(ctx, file);
}

}  // namespace takt::replay
