#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "context/cue_board.hpp"
#include "context/observers.hpp"
#include "context/parts.hpp"
#include "context/prediction.hpp"
#include "context/step_effects.hpp"
#include "context/waiting_calls.hpp"
#include "frontend/frontend.hpp"
#include "schedule/task_runner.hpp"
#include "schedule/timers.hpp"
#include "simulation/simulation.hpp"
#include "sources/given/given_source.hpp"
#include "sources/live/live_source.hpp"
#include "state/saved_game.hpp"
#include "takt/context.hpp"

namespace takt::detail {

/// A context's clocks, from which a `LocalClock` that is loaded finds its context again.
struct CoreClocks : Clocks {
  Core& core;
};

/// What is behind a `Context`: the two halves, the source between them, and the order in which they
/// run. core.cpp runs frames and steps, calls.cpp routes the game's calls, and jumps.cpp saves,
/// restores and resets.
class Core {
 public:
  static std::shared_ptr<Core> make(Options options);
  static Core& of(const Context& context) { return *context.core_; }

  explicit Core(Options options);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core();

  /// No callback or task runs any more. If it is in the middle of one, or of a frame, it keeps its
  /// own `share` until that is over.
  void outlive_context(std::shared_ptr<Core>&& share);

  /// @name Frames and steps
  /// @{
  void advance(StepFunction step);
  void advance(double seconds, StepFunction step);
  /// Without `given`, the source has the step's input.
  void tick(const StepInput* given, StepFunction step);
  /// A step that is no frame. False, and logged, if it is refused.
  bool step_alone(const StepInput& given, StepKind kind, StepFunction step);
  /// The same for the game's own loop, which runs a step again by restoring an earlier one.
  bool step_alone(const StepInput& given, StepFunction step);
  [[nodiscard]] bool is_running() const { return in_frame_ || in_step; }
  /// @}

  /// @name The source
  /// @{
  /// Null goes back to live play. Any other must be taken back before it ends.
  void set_source(InputSource* source);
  void set_step_source(StepSource next);
  [[nodiscard]] bool is_live() const { return source_ == &live_; }
  [[nodiscard]] InputSource::Calls calls() const { return source_->calls(); }
  /// Whether the game's code is doing again what it once did, as in a replay or a rollback.
  [[nodiscard]] bool repeats_the_past() const;
  /// Has the source and the observers see the value that `transfer` writes, and reads it back.
  void pass_reading(Reading reading, const std::function<void(Archive&)>& transfer);
  /// @}

  /// @name Calls
  /// @{
  /// Gives a call, whose values are checked, to the simulation. False if it did not act.
  bool call(const Command& command);
  /// A mod does not run in a step that is run again, so what it asks of the simulation in a step
  /// must be in an input. It waits for the step's end, and is then a call between steps. A network
  /// game has no such calls, so lockstep lets it act at once.
  [[nodiscard]] bool holds_mods_calls() const {
    return in_step && (calls() != InputSource::Calls::Refused || prediction.is_on);
  }
  template <class Function>
  void call_after_step(Function function) {
    if (step_kind != StepKind::Rerun) mods_calls_.emplace_back(*timers.pool, std::move(function));
  }
  /// Whether a network game refuses calls now; if so, that is logged.
  [[nodiscard]] bool refuses_calls() const;
  /// Whether `push` and `pop` reach the simulation now. If not, they stay this machine's.
  [[nodiscard]] bool shares_contexts() const {
    return in_step || is_setting_up || calls() == InputSource::Calls::Carried;
  }
  /// Makes the contexts that were pushed or popped on this machine alone the simulation's.
  void share_contexts();
  /// Whether a pause or a menu that is called now reaches the frontend.
  [[nodiscard]] bool reaches_frontend() const {
    return !in_step || step_kind <= StepKind::Supplied;
  }
  /// Whether a call may change a player's own bindings, settings or devices now.
  [[nodiscard]] bool reaches_choices() const { return !in_step || step_kind == StepKind::Live; }
  void set_menu_blocks(int count);
  /// In a step.
  void emit_cue(CueBoard& board, Cue cue);

  /// Brings the frontend up to what the simulation shows, unless that is on its way somewhere else.
  void follow_simulation();
  /// Points the game's queries at the step or the frame. Call it when either may have grown.
  void show();
  PlayerActions& player(int index);
  /// @}

  /// @name Predicted steps
  /// @{
  /// Turning it off confirms those that have run.
  void set_predicting(bool predicts);
  /// The latest so many, which `before` is from before.
  void take_back(std::size_t steps, const Snapshot& before);
  /// The oldest so many. The snapshot must last until the next call.
  void confirm_steps(std::size_t steps, const Snapshot* before_the_rest);
  /// In a predicted step, keeps a call on the frontend until the step is confirmed, and gives true.
  template <class MakeCall>
  bool waits_for_confirmation(MakeCall make_call) {
    if (!in_step || !prediction.is_on) return false;
    prediction.calls.push_back({prediction.moment, {*timers.pool, make_call()}});
    return true;
  }
  /// Calls `look()` while the state is `past`, or the present one if that is null.
  Refusal look_at(const Snapshot* past, const std::function<Refusal()>& look);
  /// A saved game of the last step that is confirmed.
  Refusal write_confirmed_game(std::span<const std::uint8_t>& bytes);
  /// @}

  /// @name Jumps
  /// @{
  Result save(Snapshot& snapshot);
  /// In a seek, all that timers refer to is restored with them, so those of an owner that has only
  /// been released can come back.
  Result restore(const Snapshot& snapshot, bool is_seek = false);
  Result reset();
  [[nodiscard]] Refusal why_not_save() const;
  [[nodiscard]] Refusal why_not_jump() const;
  /// With `is_for_undo`, it also takes what is no state, such as a helper on the wall clock.
  Refusal copy_into(Snapshot& snapshot, bool is_for_undo);
  /// Roughly, in bytes.
  [[nodiscard]] static std::size_t size_of(const Snapshot& snapshot);
  /// Gives why it is not exact. With `undo`, it undoes a load that has failed part way.
  Refusal put_back(const Snapshot& snapshot, Undo* undo);

  enum class Purpose : std::uint8_t { Saving, Recording, Looking };
  /// `bytes` are valid until the next call.
  Refusal write_saved_game(Purpose purpose, std::span<const std::uint8_t>& bytes);
  /// In place of any jump that the step has asked for.
  void load_after_step(std::span<const std::uint8_t> saved_game);
  /// Before a load between steps.
  void prepare_load();
  /// The parts of the state have been read from bytes.
  void follow_load();
  /// Sets what `just_loaded()` and `loaded_version()` give.
  void note_load(bool is_new, std::optional<int> version) {
    state.just_loaded_ = is_new;
    state.loaded_version_ = version;
  }
  [[nodiscard]] bool has_jumped() const { return has_jumped_; }
  [[nodiscard]] std::uint64_t hash() const;
  /// @}

  Log log;
  std::shared_ptr<Catalog> catalog = std::make_shared<Catalog>();
  Simulation simulation{*catalog};
  Frontend frontend;

  bool in_step = false;
  StepKind step_kind = StepKind::Live;  ///< Inside a step.
  StepInput step_input;                 ///< The same.
  bool in_mods_callback = false;
  std::optional<double> held_scale;  ///< That a mod has set in this step.
  bool is_seeking = false;
  const NetworkGame* network_game = nullptr;
  StepEffects step_effects;
  Prediction prediction;
  CueBoard cue_board;
  CueBoard rumble_board;
  WaitingCalls waiting_calls;
  /// Neither a frame nor a step has run since the source was set, so calls are the game's setup.
  bool is_setting_up = false;
  /// The frontend has not yet followed a jump, or steps that were run again.
  bool frontend_is_behind = false;

  CoreClocks clocks{{simulation.clock, frontend.real, log}, *this};
  Timers timers{clocks, simulation.timers, frontend.timers, in_step};
  TaskRunner task_runner{timers};
  Observers observers;
  Parts parts;
  const Scene* scene = nullptr;  ///< While parts are saved, loaded or hashed.
  std::string spare_text;        ///< For that scene.

  // What the game talks to.
  Time time{*this, timers};
  Input input{*this, log};
  Loops loops{timers, frontend.real};
  Actions actions{*this};
  Tasks tasks{task_runner, input, actions};
  State state{*this, loops};
  Cues cues{*this};
  std::unique_ptr<ModSide> mods;  ///< Null until someone asks for it.
  /// Wherever it has been moved to. Null once it has ended, which may be in a step.
  Context* context = nullptr;

 private:
  struct Reset {};

  void end_callbacks();
  bool may_begin_frame(const char* call) const;
  void run_frame(FrameInput::Kind kind, double seconds, const StepInput* given, StepFunction step);
  void begin_frame(bool feeds_steps);
  void end_frame(bool feeds_steps);
  bool run_next_step(const StepInput* given, double until, StepFunction step);
  void run_step(StepKind kind, StepFunction step);
  void end_step(bool has_run);
  void play_rumbles();
  void show(PlayerActions& player);
  [[nodiscard]] ShownInput of_step(const InputView& keys, const std::vector<Event>& events) const {
    return {&keys, &keys.buttons.flags(), &events, &step_serial_, true};
  }

  Refusal adopt_catalog(const Catalog& other);
  void jump_after_step();
  Refusal restore_now(const Snapshot& snapshot, bool is_seek);
  Refusal put_back_with_owners(const Snapshot& snapshot, bool revives_released);
  void go_to(const Snapshot& snapshot);
  void run_steps_again(StepFunction step);
  void reset_now();
  void follow_jump();
  void send_mods_effects();
  void make_mods_calls();

  LiveSource live_{frontend.input, simulation.input};
  GivenSource given_{log};
  InputSource* source_ = &live_;
  std::shared_ptr<Core> own_share_;
  std::vector<std::unique_ptr<PlayerActions>> other_players_;
  std::variant<std::monostate, Snapshot, Bytes, Reset> jump_after_step_;
  /// Of the steps that a throwing timer has kept from the game's step, and then of this one.
  std::vector<Event> unseen_events_;
  std::vector<Callback> mods_calls_;
  Bytes reading_;
  SavedGameWriter saved_game_writer_;
  std::uint64_t step_serial_ = 0;
  std::uint64_t furthest_step_ = 0;
  // What `ctx.input` can be pointed at.
  const ShownInput frame_keys_{&frontend.input.keys, &frontend.input.keys.buttons.flags(),
                               &frontend.frame.events, &frontend.frame_serial, false};
  const ShownInput step_keys_ = of_step(simulation.input.keys, step_input.events);
  const ShownInput step_keys_with_unseen_ = of_step(simulation.input.keys, unseen_events_);
  const ShownInput aside_keys_ = of_step(frontend.input.aside.keys, frontend.input.aside.events);
  int first_step_rate_;
  bool in_frame_ = false;
  bool has_jumped_ = false;
  bool mods_are_behind_ = false;  // a jump may have changed the copies of their effects
};

}  // namespace takt::detail
