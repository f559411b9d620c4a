#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "takt/actions/actions.hpp"
#include "takt/context/cues.hpp"
#include "takt/context/mods.hpp"
#include "takt/context/observer.hpp"
#include "takt/context/tasks.hpp"
#include "takt/context/time.hpp"
#include "takt/input/event_queue.hpp"
#include "takt/input/input.hpp"
#include "takt/log.hpp"
#include "takt/schedule/loops.hpp"
#include "takt/state/state.hpp"
#include "takt/step/input.hpp"

namespace takt {

struct Options {
  int step_rate = default_step_rate;
  /// Takes timestamp noise out of frame times. Noiseless ones pass unchanged.
  bool smoothing = true;
  /// Wall time in a frame after which `advance(step)` takes no more fast-forward steps. The default
  /// leaves time to draw at 60 Hz.
  Duration fast_forward_budget = 0.012;
  /// Hears of refused values and failed callbacks. The default writes to stderr.
  LogCallback log = nullptr;
  /// Seconds from any start, in place of the steady clock.
  std::function<double()> wall_clock = nullptr;
};

/// The game's step: any callable that takes nothing. It is borrowed for one call, and not copied.
class StepFunction {
 public:
  StepFunction() = default;

  template <class F>
  requires(std::invocable<F&> && !std::same_as<std::remove_cvref_t<F>, StepFunction>)
      StepFunction(F&& function) {  // NOLINT(bugprone-forwarding-reference-overload): constrained
    using Target = std::remove_reference_t<F>;
    if constexpr (std::is_function_v<Target>) {
      target_.function = reinterpret_cast<void (*)()>(&function);
      call_ = [](Pointer target) { reinterpret_cast<Target*>(target.function)(); };
    } else {
      target_.object = const_cast<std::remove_const_t<Target>*>(std::addressof(function));
      call_ = [](Pointer target) { (*static_cast<Target*>(target.object))(); };
    }
  }

  void operator()() const {
    if (call_) call_(target_);
  }

 private:
  union Pointer {
    void* object;
    void (*function)();
  };

  Pointer target_{};
  void (*call_)(Pointer) = nullptr;
};

/// Gives the next step's input, valid until it is called again, or null if that has not come yet.
using StepSource = std::function<const StepInput*()>;

/// What came of `ctx.save`, `ctx.restore` or `ctx.reset`. It does not convert to `bool`: ask it.
class Result {
 public:
  Result() = default;
  explicit Result(std::optional<std::string> error, bool has_acted = false)
      : error_(std::move(error)), has_acted_(has_acted || !error_) {}

  /// Why the call was refused, or why a restore is not exact; or nothing. It is also logged.
  [[nodiscard]] const std::optional<std::string>& error() const& { return error_; }
  [[nodiscard]] std::optional<std::string> error() && { return std::move(error_); }
  /// False if it was refused, and nothing has changed. A restore that is not exact has acted.
  [[nodiscard]] bool has_acted() const { return has_acted_; }

 private:
  std::optional<std::string> error_;
  bool has_acted_ = true;
};

class Context;

/// Finds a context wherever it has been moved to, for code that may outlive it.
class ContextRef {
 public:
  ContextRef() = default;
  ContextRef(Context& context);

  /// Null once the context has ended.
  [[nodiscard]] Context* get() const;

 private:
  std::weak_ptr<detail::Core> share_;
  detail::Core* core_ = nullptr;  // which spares locking that
};

/// One game's time and input. Contexts share nothing, and each belongs to one thread at a time.
///
/// Its parts stay where they are when it is moved, so references to them remain valid. A context
/// that was moved from can only be assigned to or destroyed.
class Context final {
  friend class ContextRef;
  friend class detail::Core;
  std::shared_ptr<detail::Core> core_;

 public:
  Context() : Context(Options{}) {}
  explicit Context(Options options);
  Context(Context&& other) noexcept;
  Context& operator=(Context&& other) noexcept;
  ~Context();

  /// @name Frames
  /// Each call is one frame: it updates the frame view and fires real-clock timers, even if no step
  /// runs. A call from inside another is refused. If `step` throws, or ends the context, the frame
  /// ends there.
  /// @{
  /// Reads the wall clock and runs the steps that are due. The first frame covers no time.
  void advance(StepFunction step = {});
  /// The same for a frame of this much real time. It reads no clock.
  void advance(Duration real_time, StepFunction step = {});
  /// Takes exactly one step, unless paused, in one fixed delta of real time.
  void tick(StepFunction step = {});
  /// The same from `step_input`, which another run's `step_input()` gave. Queued events reach only
  /// the frame view.
  void tick(const StepInput& step_input, StepFunction step = {});
  /// @}

  /// @name Steps from elsewhere
  /// @{
  /// One step from `step_input`, which is no frame, reads no clock and ignores pause. False if the
  /// input is refused.
  bool step(const StepInput& step_input, StepFunction step = {});
  /// While there is one, `advance` and `tick` take each step's input from it, and queued events
  /// reach only the frame view. A step without input does not run, and is not owed. Calls on the
  /// simulation between steps are ignored, since the source has them. Menus work as ever.
  void set_step_source(StepSource source);
  /// Whether there is a step source, or a network game.
  [[nodiscard]] bool has_step_source() const;
  /// Inside a step: whether its number has been reached before, as after a rollback.
  [[nodiscard]] bool is_rerun() const;
  /// @}

  /// @name Watching
  /// @{

  /// Remove the observer before it ends. It may remove itself inside one of its own calls.
  void add_observer(Observer& observer);
  void remove_observer(Observer& observer);
  /// For a value from outside, such as a seed or the date. It gives `value`, which a recording
  /// keeps; in a replay it gives what was kept at this point. `Archive` must take a `T`.
  template <class T>
  [[nodiscard]] T keep(T value) {
    keep_in_place([&value](Archive& archive) { archive(value); });
    return value;
  }
  /// Ends the presses that no device holds, as after steps or frames from elsewhere. A `Player` and
  /// a `Lockstep` do so by themselves.
  void return_to_devices();
  /// @}

  /// @name State
  /// @{
  /// Copies the simulation. Inside a step it saves as if that step ended here. It is refused in a
  /// timer's callback, while a task is running, or if a part refuses.
  Result save(Snapshot& snapshot);
  /// Puts the simulation back, and leaves bindings, settings, menus, their blocks and pauses as
  /// they are: a Restart item in a pause menu must call `resume()` itself. Inside a step it happens
  /// at the step's end. It cancels running tasks, and the next live step brings held keys in line
  /// with the devices. Another context's snapshot is refused if it has callbacks or owners.
  ///
  /// It is not exact, and says so, if a part has come or gone since, or an `Owner` that is no field
  /// has ended timers.
  Result restore(const Snapshot& snapshot);
  /// Starts the simulation afresh at step 0, for a new match: no timers, loops, tasks, effects or
  /// local clocks, the step rate of `Options`, and only the context "gameplay". Actions, parts and
  /// the whole frontend stay, and the game resets its parts' values itself. Ids from before must
  /// not be used again. Inside a step it happens at the step's end.
  Result reset();
  /// A hash of the simulation's state. Two machines in the same state give the same hash.
  [[nodiscard]] std::uint64_t hash() const;
  /// @}

  [[nodiscard]] bool in_step() const;
  /// Inside a step: all that reached it from outside.
  [[nodiscard]] const StepInput& step_input() const;

  [[nodiscard]] bool pressed(Button button) const { return input.pressed(button); }
  [[nodiscard]] bool held(Button button) const { return input.held(button); }

  [[nodiscard]] Mods mods();
  /// Null unless one is running on this context.
  [[nodiscard]] const NetworkGame* network_game() const;

  /// Sends a message to the log callback.
  void log(std::string_view message) const;

  Time& time;
  Input& input;
  EventQueue& events;
  Loops& loops;
  Tasks& tasks;
  Actions& actions;
  State& state;
  Cues& cues;

 private:
  void keep_in_place(const std::function<void(Archive&)>& transfer);
};

}  // namespace takt
