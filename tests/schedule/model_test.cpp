// Timers against a list that is searched for its earliest entry, in exact integers.

#include <algorithm>
#include <map>

#include "support/game.hpp"

namespace takt::test {
namespace {

// A second in units that hold a millisecond, and a step at every rate and scale used below.
constexpr std::int64_t second = 1000LL * 4 * 9 * 7 * 61 * 239 * 4;
constexpr std::array rates{10, 30, 60, 61, 144, 239, 240};
constexpr std::array quarter_scales{0, 1, 2, 4, 4, 4, 4, 10, 40};

class ListModel {
 public:
  void add(int tag, std::int64_t delay, bool repeats) {
    entries_[tag] = {now_ + delay, next_order_++, repeats ? delay : 0, steps_, false};
  }
  void cancel(int tag) { entries_.erase(tag); }
  void reschedule(int tag, std::int64_t delay) {
    if (!entries_.contains(tag)) return;
    Entry& entry = entries_[tag];
    entry = {(entry.paused ? 0 : now_) + delay, next_order_++, entry.period, steps_, entry.paused};
  }
  void set_paused(int tag, bool paused) {
    if (!entries_.contains(tag) || entries_[tag].paused == paused) return;
    Entry& entry = entries_[tag];
    entry.deadline =
        paused ? std::max<std::int64_t>(entry.deadline - now_, 0) : entry.deadline + now_;
    entry.paused = paused;
    entry.placed_in = steps_;
  }

  void begin_step(std::int64_t length) {
    now_ += length;
    moved_ = length > 0;
    ++steps_;
  }
  /// The next tag to fire in this step, or -1.
  int fire() {
    auto first = entries_.end();
    for (auto it = entries_.begin(); moved_ && it != entries_.end(); ++it) {
      const Entry& entry = it->second;
      if (entry.paused || entry.deadline > now_ || entry.placed_in == steps_) continue;
      if (first == entries_.end() || std::pair(entry.deadline, entry.order) <
                                         std::pair(first->second.deadline, first->second.order)) {
        first = it;
      }
    }
    if (first == entries_.end()) return -1;
    const int tag = first->first;
    first->second.deadline += first->second.period;
    if (first->second.period == 0) entries_.erase(first);
    return tag;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::int64_t deadline;
    int order;
    std::int64_t period;
    int placed_in;
    bool paused;
  };

  std::map<int, Entry> entries_;
  std::int64_t now_ = 0;
  int steps_ = 0;
  int next_order_ = 0;
  bool moved_ = false;
};

class Trial {
 public:
  explicit Trial(std::uint64_t seed) : dice_(seed) {}

  int run() {
    for (int i = 0; i < 400 && !testing::Test::HasFailure(); ++i) {
      for (int n = dice_.one_in(50) ? 60 : dice_.below(4); n > 0; --n) act(-1);
      if (dice_.one_in(20)) ctx_.time.set_step_rate(dice_.pick(rates));
      if (dice_.one_in(10) || quarters_ > 10) quarters_ = dice_.pick(quarter_scales);
      if (i % 200 == 199) quarters_ = 4000;
      ctx_.time.set_scale(quarters_ / 4.0);
      model_.begin_step(second / ctx_.time.step_rate() / 4 * quarters_);
      ctx_.tick();
      EXPECT_EQ(model_.fire(), -1) << "did not fire in step " << ctx_.time.steps();
      EXPECT_EQ(ctx_.time.timer_count(), model_.size());
    }
    return firings_;
  }

 private:
  void act(int running) {
    const std::int64_t delay = random_delay();
    const double seconds = static_cast<double>(delay) / second;
    const int action = model_.size() > 150 ? 4 + dice_.below(5) : dice_.below(9);
    if (action < 4 || ids_.empty()) {
      const int tag = static_cast<int>(ids_.size());
      const auto callback = [this, tag] { on_firing(tag); };
      const bool repeats = action == 0 && running < 0 && seconds > 0.005;
      ids_.push_back(repeats ? ctx_.time.every(seconds, callback)
                             : ctx_.time.after(seconds, callback));
      return model_.add(tag, delay, repeats);
    }
    const int count = static_cast<int>(ids_.size());
    const int tag = count - 1 - dice_.below(std::min(count, dice_.one_in(2) ? 20 : count));
    const TimerId id = ids_[static_cast<std::size_t>(tag)];
    if (action < 6) {
      ctx_.time.cancel(id);
      model_.cancel(tag);
    } else if (action == 6 && tag != running) {
      ctx_.time.reschedule(id, seconds);
      model_.reschedule(tag, delay);
    } else {
      action == 7 ? ctx_.time.pause_timer(id) : ctx_.time.resume_timer(id);
      model_.set_paused(tag, action == 7);
    }
  }

  std::int64_t random_delay() {
    if (dice_.one_in(2)) return second / ctx_.time.step_rate() * dice_.below(12);
    return second / 1000 * dice_.below(1 << dice_.below(21));
  }

  void on_firing(int tag) {
    ++firings_;
    ASSERT_EQ(tag, model_.fire()) << "in step " << ctx_.time.steps();
    if (dice_.one_in(3)) act(tag);
  }

  Dice dice_;
  Context ctx_;
  ListModel model_;
  std::vector<TimerId> ids_;
  int quarters_ = 4;
  int firings_ = 0;
};

TEST(TimerModel, AgreesUnderRandomSchedulingCancellingScalingAndRateChanges) {
  int firings = 0;
  for (std::uint64_t seed = 1; seed <= 8 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    firings += Trial(seed).run();
  }
  EXPECT_GT(firings, 10'000);
}

TEST(TimerModel, ThousandsDueInOneStepComeInOrder) {
  Context ctx;
  Dice dice(3);
  std::vector<std::pair<int, std::uint64_t>> expected;
  for (std::uint64_t i = 0; i < 20'000; ++i) {
    const int microseconds = dice.one_in(2) ? 5000 : dice.below(16'000);
    // Cancelled ones shuffle the slots, so that these say nothing of the order.
    const TimerId spare = ctx.time.after(1, 0);
    ctx.time.after(std::chrono::microseconds(microseconds) + 0.5ns, i);
    ctx.time.cancel(spare);
    expected.emplace_back(microseconds, i);
  }
  std::sort(expected.begin(), expected.end());
  ctx.tick();
  ASSERT_EQ(ctx.time.firings().size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_EQ(ctx.time.firings()[i].payload, expected[i].second) << i;
  }
}

}  // namespace
}  // namespace takt::test
