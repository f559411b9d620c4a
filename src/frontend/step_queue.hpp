#pragma once

#include <limits>
#include <vector>

#include "frontend/seats.hpp"
#include "takt/input/event_queue.hpp"
#include "takt/step/input.hpp"

namespace takt::detail {

/// The input that frames have seen and steps have not. It shares a frame's input out among that
/// frame's steps by its stamps, and condenses the rest, so waiting takes no memory for motion.
class StepQueue {
 public:
  /// What is waiting now goes to the next step, whatever its stamps.
  void begin_frame();
  /// What is added from here on happened at `time`. Stamps can run backwards; the order stands.
  void stamp(double time) {
    if (!marks_.empty() && time <= marks_.back().time) return;
    marks_.push_back({time, waiting_.events.size(), waiting_.actions.size()});
  }

  void add(const Event& event) {
    Event& added = waiting_.events.emplace_back(event);
    added.time = 0;
    added.in_menu = false;
    has_movement_ = has_movement_ || event.type > EventType::Repeat;
  }
  void add(const ActionInput& action) {
    waiting_.actions.push_back(action);
    has_movement_ = has_movement_ || action.form != ActionInput::Form::Key;
  }
  /// For the next step, after all that is waiting.
  void add(const Command& command);
  /// The next step takes all that is waiting, since what follows is for that step.
  void hurry() { marks_.clear(); }

  /// Moves what is stamped up to `until` into `input`, which is empty.
  void take(double until, StepInput& input);
  void clear();
  /// What waits becomes that of the same people in other seats.
  void renumber(const Seats& before, const Seats& now);
  /// Drops the commands that changed a state which has since been replaced.
  void forget_state_changes();

  [[nodiscard]] const StepInput& waiting() const { return waiting_; }
  /// So much waits that only releases should be added.
  [[nodiscard]] bool is_full() const { return is_full_; }
  /// A command was dropped since the queue was full. Reading this resets it.
  [[nodiscard]] bool take_loss() { return std::exchange(has_lost_, false); }

 private:
  struct Mark {
    double time;
    std::size_t events;  // before it
    std::size_t actions;
  };

  void condense(StepInput& input);

  StepInput waiting_;
  std::vector<Mark> marks_;  // of this frame, by time; every command comes before the first
  // Nothing before these can be condensed any further.
  std::size_t settled_events_ = 0;
  std::size_t settled_actions_ = 0;
  bool has_movement_ = false;
  bool is_full_ = false;
  bool has_lost_ = false;
};

}  // namespace takt::detail
