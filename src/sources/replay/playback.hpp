#pragma once

#include "context/core.hpp"
#include "sources/replay/reader.hpp"

namespace takt::replay {

/// What a replay of steps and one of frames share: the file, and the check of each step's hashes.
class Playback : public detail::InputSource, public Observer {
 public:
  /// After an `error`, the context is as it was.
  Playback(Context& ctx, const std::filesystem::path& file, Mode mode);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  virtual ~Playback() { detach(); }

  [[nodiscard]] bool is_finished() const { return !is_attached_ || error || is_at_end(); }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  virtual bool seek(std::uint64_t /*number*/, StepFunction /*step*/) { return false; }
  virtual void take_over() { detach(); }

  [[nodiscard]] bool is_replay() const override { return true; }
  void after_step() override;

  Error error;
  Summary summary;
  std::optional<Mismatch> mismatch;

 protected:
  using Record = Reader::Record;

  [[nodiscard]] virtual bool is_at_end() const = 0;
  /// Null once the context has ended, or the replay has let go of it.
  [[nodiscard]] detail::Core* core() const {
    return is_attached_ && context_.get() ? &detail::Core::of(*context_.get()) : nullptr;
  }
  void detach();
  /// To the next record.
  void read_on();
  /// A step's hashes come with the start of the next, or with the end.
  void check_hashes();
  void differ(std::uint64_t step, std::string what) {
    if (!mismatch) mismatch = {step, std::move(what)};
  }

  Reader reader_;
  std::uint64_t steps_ = 0;  ///< That have begun.
  bool has_hashes_ = false;  ///< Of the last step, and they are not checked yet.

 private:
  ContextRef context_;
  StepHashes hashes_;
  bool is_attached_ = false;
};

std::unique_ptr<Playback> play_steps(Context& ctx, const std::filesystem::path& file);
std::unique_ptr<Playback> play_frames(Context& ctx, const std::filesystem::path& file);

}  // namespace takt::replay
