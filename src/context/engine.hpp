#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "actions/action_system.hpp"
#include "frame/frame_driver.hpp"
#include "input/input_view.hpp"
#include "input/step_feed.hpp"
#include "schedule/timers.hpp"
#include "takt/context.hpp"

namespace takt::detail {

/// The parts of a context, and the order in which they run.
class Engine final : public ControlSink {
 public:
  explicit Engine(Options options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Without `seconds` it reads the wall clock.
  void advance(std::optional<double> seconds, StepFunction step);
  /// Without `given` it takes the queued events.
  void tick(const StepInput* given, StepFunction step);
  /// A step that is no frame.
  bool step_alone(const StepInput& given, StepFunction step);
  bool submit(const Control& control) override;
  bool save(Snapshot& snapshot);
  bool restore(const Snapshot& snapshot);
  /// The parts of the state have been read from bytes.
  void follow_load();
  [[nodiscard]] std::uint64_t hash() const { return state.hash(); }
  [[nodiscard]] Archive::Clocks archive_clocks() const;
  void note_pause() { events.paused_ = driver.is_paused(); }

  Log log;

  // State.
  GameClock clock;
  InputView step_view;

  // Local to this run.
  RealClock real;
  FrameDriver driver{clock, real};
  InputView frame_view;

  std::shared_ptr<Timers> timers =
      std::make_shared<Timers>(clock.game_clock, clock.steps_clock, real, log);
  /// Grows until its step runs.
  StepInput step_input;
  bool in_step = false;
  bool is_rerun = false;
  StepSource step_source;
  StepObserver* observer = nullptr;

  Time time{*this};
  Input input{*this, log};
  EventQueue events{real, log};
  Loops loops{*timers, real};
  ActionSystem actions{{*this,
                        input,
                        events,
                        log,
                        step_view,
                        frame_view,
                        {&clock.game_clock, &clock.steps_clock, &real.state}}};
  State state{*this, loops};
  /// Wherever it has been moved to. Null once it has ended, which may be in a step.
  Context* context = nullptr;

 private:
  bool may_begin_frame(const char* call) const;
  void begin_frame(bool by_hand);
  void take_events();
  void end_frame();
  bool run_next_step(const StepInput* given, double until, StepFunction step);
  void take_live_events(double until);
  void run_step(StepFunction step, bool is_given);
  void follow_jump();
  void update_frame_view();
  void apply_step_input();
  void apply_events(std::size_t end);
  bool adopt(const StepInput& given);
  bool apply(const Control& control);
  void show_input();

  StepFeed feed_;
  std::vector<Event> frame_events_;
  std::vector<Event> unheard_;  // by listeners; newest first
  Snapshot restore_after_step_;
  std::uint64_t furthest_step_ = 0;
  bool devices_differ_ = false;   // steps may hold other keys than the player does
  bool frame_is_behind_ = false;  // it has not followed the blocking and the setup of actions
  // Controls act when they are called, and so do the events before them. A step applies the rest.
  std::size_t events_applied_ = 0;
  std::size_t controls_applied_ = 0;
  std::uint64_t step_serial_ = 0;
  std::uint64_t frame_serial_ = 0;
  bool in_frame_ = false;
};

}  // namespace takt::detail
