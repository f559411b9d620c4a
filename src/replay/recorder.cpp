#include <xxhash.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "replay/format.hpp"
#include "takt/replay/replay.hpp"

namespace takt::replay {

class Recorder::State final : public StepObserver {
 public:
  State(Context& ctx, const std::filesystem::path& path, const Values& values)
      : context_(ctx), name_(path.string()) {
    if (ctx.time.steps() != 0) {
      fail("a recording starts before the first step");
      return;
    }
    if (!ctx.set_step_observer(this)) {
      fail("the context is being recorded or replayed already");
      return;
    }
    observes_ = true;
    file_ = std::fopen(name_.c_str(), "wbx");
    if (!file_) {
      fail(std::strerror(errno));
      return;
    }
    std::setvbuf(file_, nullptr, _IONBF, 0);
    pending_.assign(magic.begin(), magic.end());
    pending_.push_back(format_version);
    add_item(Tag::Values, [&](Archive& archive) {
      archive.count(values.size());
      for (std::pair<std::string, std::string> value : values) archive(value.first, value.second);
    });
    add_checksum();
    write();
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    // Without a digest, the step that it ends in is like one that crashed.
    if (!in_step_) {
      add_item(Tag::End, [&](Archive& archive) { archive(digest_.sum, digest_.weighted); });
      add_checksum();
      write();
    }
    stop();
  }

  void before_step(const StepInput& input) override {
    if (input != StepInput{})
      add_item(Tag::Input, [&](Archive& archive) { write_input(archive, input); });
    pending_.insert(pending_.end(), {digest_.sum, digest_.weighted});
    if (++steps_ % steps_a_checksum == 0) add_checksum();
    write();
    in_step_ = true;
  }

  void after_step() override {
    in_step_ = false;
    const Context* ctx = context_.get();
    if (ctx && digest_.take(ctx->state, parts_))
      add_item(Tag::Parts, [&](Archive& archive) { archive(parts_); });
  }

  void state_replaced() override {
    fail("the state was restored or loaded between steps, which a replay cannot follow");
  }

  Error error;

 private:
  template <class Fill>
  void add_item(Tag tag, Fill fill) {
    item_.clear();
    Archive content(item_, {});
    fill(content);
    if (item_.size() > max_item_size)
      return fail("a step's input, or the values, are larger than 16 MB");
    pending_.push_back(static_cast<std::uint8_t>(tag));
    Archive(pending_, {}).count(item_.size());
    pending_.insert(pending_.end(), item_.begin(), item_.end());
  }

  // Of all since the last checksum.
  void add_checksum() {
    unchecked_.insert(unchecked_.end(), pending_.begin() + static_cast<std::ptrdiff_t>(checked_),
                      pending_.end());
    std::uint64_t checksum = XXH3_64bits(unchecked_.data(), unchecked_.size());
    add_item(Tag::Checksum, [&](Archive& archive) { archive(checksum); });
    unchecked_.clear();
    checked_ = pending_.size();
  }

  void write() {
    if (file_ && std::fwrite(pending_.data(), 1, pending_.size(), file_) != pending_.size())
      fail(std::strerror(errno));
    unchecked_.insert(unchecked_.end(), pending_.begin() + static_cast<std::ptrdiff_t>(checked_),
                      pending_.end());
    pending_.clear();
    checked_ = 0;
  }

  void fail(const std::string& cause) {
    if (error) return;
    error = name_ + ": " + cause;
    stop();
    if (const Context* ctx = context_.get()) ctx->log("not recording to " + *error);
  }

  void stop() {
    if (file_) std::fclose(std::exchange(file_, nullptr));
    Context* ctx = context_.get();
    if (std::exchange(observes_, false) && ctx) ctx->set_step_observer(nullptr);
  }

  ContextRef context_;
  std::string name_;
  std::FILE* file_ = nullptr;
  bool observes_ = false;
  bool in_step_ = false;
  std::uint64_t steps_ = 0;
  Digest digest_;  // of the last step
  std::vector<std::string> parts_;
  Bytes item_;
  Bytes pending_;
  std::size_t checked_ = 0;  // of `pending_`
  Bytes unchecked_;
};

Recorder::Recorder(Context& ctx, const std::filesystem::path& file, const Values& values)
    : state_(std::make_unique<State>(ctx, file, values)) {}

Recorder::~Recorder() = default;

const Error& Recorder::error() const { return state_->error; }

}  // namespace takt::replay
