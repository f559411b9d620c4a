#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "actions/action_system.hpp"
#include "context/observers.hpp"
#include "frame/frame_driver.hpp"
#include "input/input_view.hpp"
#include "input/privacy.hpp"
#include "input/step_feed.hpp"
#include "schedule/task_runner.hpp"
#include "schedule/timers.hpp"
#include "takt/context.hpp"

namespace takt::detail {

/// Where the steps of a network game get their input.
class Network {
 public:
  /// Appends every player's for the next step. False if one has not come yet.
  virtual bool take_step(std::vector<Control>& controls) = 0;
  /// Whether steps have had all that the local player has done.
  [[nodiscard]] virtual bool is_settled() const = 0;

 protected:
  ~Network() = default;
};

/// The parts of a context, and the order in which they run.
class Engine final : public ControlSink {
 public:
  explicit Engine(Options options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// No callback or task runs any more. If it is in the middle of one, or of a frame, it keeps its
  /// own `share` until that is over.
  void outlive_context(std::shared_ptr<Engine>&& share);

  void advance(StepFunction step);
  void advance(double seconds, StepFunction step);
  /// Without `given` it takes the queued events.
  void tick(const StepInput* given, StepFunction step);
  /// A step that is no frame.
  bool step_alone(const StepInput& given, StepFunction step);
  bool submit(const Control& control) override;
  bool save(Snapshot& snapshot);
  bool restore(const Snapshot& snapshot);
  /// In place of any restore or load that the step has asked for.
  void load_after_step(std::span<const std::uint8_t> saved_game);
  /// The parts of the state have been read from bytes.
  void follow_load();
  [[nodiscard]] std::uint64_t hash() const { return state.hash(); }
  [[nodiscard]] std::optional<std::string> why_not_save() const;
  [[nodiscard]] std::optional<std::string> why_not_restore() const;
  /// Nothing, and a log line, if the local clock `index` cannot go under `parent`.
  [[nodiscard]] std::optional<LocalClocks::Index> parent_for(const char* call,
                                                             LocalClocks::Index index,
                                                             Clock parent) const;
  void note_pause() { events.blank_.paused = driver.is_paused(); }

  /// Shows observers the value that `transfer` writes, and reads back what they make of it.
  void pass_reading(Reading reading, const std::function<void(Archive&)>& transfer);
  void return_to_devices();

  /// `outbox` gets what the local player does.
  void join_network(Network& joined, ControlSink& outbox, std::size_t players, std::size_t local);
  void leave_network();
  /// Appends what ends all that a player of a network game holds.
  void append_cut_offs(std::size_t player, std::vector<Control>& controls) const;

  Log log;

  // State.
  GameClock clock;
  InputView step_view;

  // Local to this run.
  RealClock real;
  FrameDriver driver{clock, real};
  InputView frame_view;

  Clocks clocks{clock, real, log};
  std::shared_ptr<Timers> timers = std::make_shared<Timers>(clocks);
  TaskRunner task_runner{*timers};
  /// Grows until its step runs.
  StepInput step_input;
  bool in_step = false;
  bool is_rerun = false;
  StepSource step_source;
  Network* network = nullptr;
  Observers observers;

  Time time{*this};
  EventQueue events{real, log};
  Input input{*this, log, events.private_};
  Loops loops{*timers, real};
  ActionSystem actions{{*this,
                        input,
                        events,
                        log,
                        step_view,
                        frame_view,
                        {&clock.game_clock, &clock.steps_clock, &real.state}}};
  Tasks tasks{task_runner, input, actions.first};
  State state{*this, loops};
  /// Wherever it has been moved to. Null once it has ended, which may be in a step.
  Context* context = nullptr;

 private:
  void end_callbacks();
  bool may_begin_frame(const char* call) const;
  void run_frame(FrameInput::Kind kind, double seconds, const StepInput* given, StepFunction step);
  void begin_frame();
  void take_events();
  TAKT_COLD void admit(std::span<Event> batch);
  void offer_events();
  void end_frame();
  bool run_next_step(const StepInput* given, double until, StepFunction step);
  void take_events_after_jump();
  bool take_given_input(const StepInput* given);
  void run_step(StepFunction step, bool is_given);
  void jump_after_step();
  void follow_jump();
  void follow_step_rate() { real.state.fixed = real.state.current = clock.steps_clock.fixed; }
  void update_frame_view();
  void apply_step_input();
  void apply_events(std::size_t end);
  TAKT_COLD void apply_waiting_events(std::size_t end);
  /// To that view of the input, and then of the actions.
  TAKT_HOT void apply_to_view(bool is_step, Event& event) {
    InputView& view = is_step ? step_view : frame_view;
    if (view.try_plain_key(event)) [[likely]]
      return actions.apply_plain_key(is_step, event);
    view.apply(event);
    actions.apply(is_step, event);
  }
  bool adopt(const StepInput& given);
  /// Nothing if it is to go the usual way.
  std::optional<bool> submit_in_network(const Control& control);
  bool apply(const Control& control);
  bool apply_to_network(const Control& control);
  bool apply_to_local_clock(const Control& control);
  TAKT_HOT void show_input() {
    actions.show(in_step);
    const ShownInput& shown = in_step ? shown_step_ : shown_frame_;
    const InputView& view = in_step ? step_view : frame_view;
    input.show(shown, view.buttons.flags(), view.is_blocked());
  }

  std::shared_ptr<Engine> own_share_;
  StepFeed feed_;
  Privacy privacy_;
  FrameInput frame_;
  Bytes reading_;
  ControlSink* outbox_ = nullptr;
  std::uint64_t network_joined_in_ = 0;  // a frame
  int local_blocks_ = 0;                 // of a network game, which steps know nothing of
  std::vector<Event> unheard_;           // by listeners; newest first
  Snapshot restore_after_step_;
  Bytes load_after_step_;
  std::uint64_t furthest_step_ = 0;
  bool devices_differ_ = false;   // steps may hold other keys than the player does
  bool frame_is_behind_ = false;  // it has not followed the blocking and the setup of actions
  // Controls act when they are called, and so do the events before them. A step applies the rest.
  std::size_t events_applied_ = 0;
  std::size_t controls_applied_ = 0;
  ShownInput shown_step_{step_view, step_input.events, true};
  ShownInput shown_frame_{frame_view, frame_.events, false};
  bool in_frame_ = false;
};

}  // namespace takt::detail
