// Random calls, from outside and from inside every kind of callback.

#include <limits>
#include <stdexcept>
#include <takt/network/lockstep.hpp>

#include "fuzz.hpp"

namespace takt::fuzz {
namespace {

constexpr std::array bindings{"A",
                              "Shift+A",
                              "WASD",
                              "Pad Left Stick",
                              "Wheel Up",
                              "Pad LB+Pad Left Stick",
                              "Pad LB+Pad South",
                              "Pad Gyro",
                              "Touch Motion",
                              "Touch Long Press",
                              "Joystick Axis 1 Pedal",
                              "Joystick Button 1"};

class Monkey {
 public:
  explicit Monkey(Data data) : data_(data) {}
  Monkey(const Monkey&) = delete;
  Monkey& operator=(const Monkey&) = delete;
  ~Monkey() { data_ = {}; }

  void play() {
    while (!data_.empty()) {
      try {
        act();
      } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): one of its own
      }
      require(!ctx_.in_step(), "a step ends");
    }
    require(ctx_.time.soonest_timers(max_timers).size() == ctx_.time.timer_count(),
            "timers are counted");
    Bytes bytes;
    Context loaded(silent());
    if (!ctx_.state.save(bytes) && !loaded.state.load(bytes)) {
      for (const std::size_t part : {0U, 1U})
        require(loaded.state.hashes()[part] == ctx_.state.hashes()[part], "kept hashes are right");
    }
  }

 private:
  /// What a callback captures, which acts as it goes.
  struct Capture {
    explicit Capture(Monkey* own) : monkey(own) {}
    Capture(Capture&& other) noexcept : monkey(std::exchange(other.monkey, nullptr)) {}
    ~Capture() {
      if (monkey && monkey->below(8) == 0) monkey->use_timers();
    }
    Monkey* monkey;
  };

  std::size_t below(std::size_t limit) {
    if (data_.empty()) return limit - 1;
    return std::exchange(data_, data_.subspan(1))[0] % limit;
  }
  template <class List>
  auto& pick(List& list) {
    return list[below(std::size(list))];
  }
  double number() {
    static constexpr std::array numbers{0.0,
                                        1.0 / 60,
                                        0.1,
                                        0.05,
                                        0.5,
                                        2.0,
                                        3.0,
                                        0.004,
                                        1e-9,
                                        700.0,
                                        1e300,
                                        -1.0,
                                        std::numeric_limits<double>::quiet_NaN()};
    return pick(numbers);
  }
  const char* name() { return std::array{"a", "b", "menu", "gameplay"}[below(4)]; }
  Clock clock() { return below(2) == 0 ? pick(clocks_) : static_cast<Clock>(below(3)); }
  Key key() { return std::array{Key::A, Key::B, Key::LeftShift, Key::RightShift}[below(4)]; }

  void act_inside() {
    if (depth_ >= 6) return;
    ++depth_;
    const std::shared_ptr<void> leave(nullptr, [this](void*) { --depth_; });
    for (std::size_t i = below(3); i > 0 && !data_.empty(); --i) act();
  }
  auto callback() {
    return [this, capture = Capture(this)] { act_inside(); };
  }

  void act() {
    const std::size_t choice = below(32);
    if (choice == 0) throw std::runtime_error("thrown");
    constexpr std::array kinds{&Monkey::run_frames,  &Monkey::use_timers, &Monkey::use_timers,
                               &Monkey::use_clocks,  &Monkey::use_tasks,  &Monkey::use_input,
                               &Monkey::use_actions, &Monkey::use_state};
    (this->*kinds[choice % kinds.size()])();
  }

  void run_frames() {
    const auto step = [this] { act_inside(); };
    // What a frame costs grows with its firings, so all these stay small.
    if (ctx_.time.scale() > 10) ctx_.time.set_scale(1);
    for (LocalClock& each : clocks_) each.speed() > 30 ? each.pause() : void();
    switch (below(8)) {
      case 0:
        return ctx_.advance(number(), step);
      case 1:
        return void(ctx_.step({}, step));
      case 2:
        return below(2) == 0 ? ctx_.time.pause(name()) : ctx_.time.resume_all();
      case 3:
        return void(ctx_ = Context(std::move(ctx_)));
      default:
        return ctx_.tick(step);
    }
  }

  void use_timers() {
    Time& time = ctx_.time;
    TimerId& id = pick(timers_);
    const auto period = [this] { return std::max(number(), 0.004); };
    switch (below(14)) {
      case 0:
        return void(id = time.after(number(), callback(), clock()));
      case 1:
        return void(id = time.every(period(), callback(), clock()));
      case 2:
        return void(id = time.at(name(), number(), callback(), clock()));
      case 3:
        return void(id = time.every(name(), period(), clock()));
      case 4:
        return void(id = time.after(number(), 1, clock()));
      case 5:
        return void(id = ctx_.loops.start(name(), number(), callback(), clock()));
      case 6:
        return void(time.reschedule(id, number()));
      case 7:
        return void(below(2) == 0 ? time.pause_timer(id) : time.resume_timer(id));
      case 8:
        return void(time.set_group(id, name()));
      case 9:
        return void(time.cancel_group(name()));
      case 10:
        return void(time.set_owner(id, pick(owners_)));
      case 11:
        return pick(owners_).release();
      case 12:
        return void(ctx_.loops.stop(name()));
      default:
        return void(time.cancel(id));
    }
  }

  void use_clocks() {
    LocalClock& own = pick(clocks_);
    switch (below(10)) {
      case 0:
        return own.set_scale(std::min(number(), 3.0));
      case 1:
        return own.hit_stop(number());
      case 2:
        return own.set_parent(clock());
      case 3:
        return own.is_paused() ? own.resume() : own.pause();
      case 4:
        return own.destroy();
      case 5:
        return ctx_.time.set_scale(std::min(number(), 3.0));
      case 6:
        return void(below(2) == 0
                        ? ctx_.time.hit_stop(number())
                        : ctx_.time.slow_motion(std::min(number(), 3.0), number(), number()));
      case 7:
        return ctx_.time.set_step_rate(static_cast<int>(below(256)));
      default:
        return void(own = ctx_.time.local_clock(clock()));
    }
  }

  Task task(int depth) {
    const Capture capture(this);
    Tasks& tasks = ctx_.tasks;
    for (int i = 0; i < 4 && !data_.empty(); ++i) {
      act_inside();
      const std::size_t choice = below(depth < 3 ? 7 : 4);
      if (choice == 0) co_await tasks.wait(number(), clock());
      if (choice == 1) co_await tasks.wait_steps(2);
      if (choice == 2) co_await tasks.wait_until([this] { return act_inside(), below(2) == 0; });
      if (choice == 3) co_await tasks.wait_for(pick(tasks_));
      if (choice == 4) co_await task(depth + 1);
      if (choice == 5) co_await first_of(task(depth + 1), task(depth + 1), tasks.wait_press(key()));
      if (choice == 6) co_await all_of(task(depth + 1), task(depth + 1));
    }
  }

  void use_tasks() {
    TaskId& id = pick(tasks_);
    switch (below(6)) {
      case 0:
        return void(ctx_.tasks.cancel(id));
      case 1:
        return void(ctx_.tasks.set_owner(id, pick(owners_)));
      case 2:
        return ctx_.tasks.clear();
      default:
        return void(id = ctx_.tasks.start(task(0)));
    }
  }

  void use_devices() {
    EventQueue& events = ctx_.events;
    const int unit = static_cast<int>(below(3));
    const auto any = [&] { return static_cast<float>(number()) * (below(2) == 0 ? 1 : 100); };
    const Vec2 pair{any(), any()};
    switch (below(13)) {
      case 0:
        return events.finger_down(unit, pair);
      case 1:
        return events.finger_move(unit, pair);
      case 2:
        return below(2) == 0 ? events.finger_up(unit) : events.finger_cancelled(unit);
      case 3:
        return events.set_touch_regions(std::array{
            TouchRegion{{}, pair, PadButton::South, static_cast<TouchRegion::Stick>(unit), any()}});
      case 4:
        return events.pad_gyro(unit, pair, number());
      case 5:
        return events.joystick_axis(unit, 0, pair.x);
      case 6:
        return below(2) == 0 ? events.joystick_down(unit, joystick_button(0))
                             : events.joystick_up(unit, joystick_button(0));
      case 7:
        return below(2) == 0 ? events.joystick_connected(unit) : events.joystick_disconnected(unit);
      case 8:
        return below(2) == 0 ? events.pad_down(unit, PadButton::LeftShoulder)
                             : events.pad_up(unit, PadButton::LeftShoulder);
      case 9:
        return ctx_.actions.player(unit).rumble({pair.x, pair.y, number(), number()});
      case 10:
        return ctx_.actions.player(unit).stop_rumble();
      case 11:
        return events.set_captured(unit == 1, unit == 2);
      default:
        return events.focus_gained();
    }
  }

  void use_input() {
    EventQueue& events = ctx_.events;
    if (below(3) == 0) return use_devices();
    switch (below(11)) {
      case 0:
        return events.key_up(key());
      case 1:
        return events.focus_lost();
      case 2:
        return events.pad_axis(0, PadAxis::LeftX, static_cast<float>(below(5)) / 2 - 1);
      case 3:
        return below(2) == 0 ? events.pad_connected(0) : events.pad_disconnected(0);
      case 4:
        return events.wheel({0, 1});
      case 5:
        return ctx_.input.is_blocked() ? ctx_.input.unblock() : ctx_.input.block();
      case 6:
        return ctx_.input.set_private(below(2) == 0);
      case 7:
        return void(pick(listeners_) = ctx_.input.listen([this](const Event&) {
          return act_inside(), static_cast<Verdict>(below(3));
        }));
      case 8:
        return void(std::tuple{ctx_.input.repeating(key(), 0, number()), ctx_.input.events(),
                               ctx_.input.press_count(key())});
      default:
        return events.key_down(key(), key());
    }
  }

  void use_actions() {
    Actions& all = ctx_.actions;
    PlayerActions& player = all.player(static_cast<int>(below(2)));
    const Action action{static_cast<std::uint16_t>(below(6))};
    switch (below(13)) {
      case 0:
        return void(all.button(std::array{"a", "menu.a"}[below(2)]));
      case 1:
        return void(below(2) == 0 ? all.stick("b") : all.sequence("c", "b forward, a"));
      case 2:
        return void(player.bind(action, pick(bindings)));
      case 3:
        return player.unbind(action);
      case 4:
        return player.push(name());
      case 5:
        return player.pop(name());
      case 6:
        return player.inject(action, number());
      case 7:
        return player.override_settings(action, {.trigger = static_cast<Trigger>(below(5)),
                                                 .buffer = number(),
                                                 .toggle = below(2) == 0});
      case 8:
        return all.configure_context(
            name(), {static_cast<int>(below(2)), static_cast<Consume>(below(3)), below(2) == 0});
      case 9:
        return player.assign({below(2) == 0, 0});
      case 10:
        return player.listen();
      case 11:
        return void(player.consume(action));
      default:
        return void(player.explain(action).text + player.prompt(action));
    }
  }

  void use_state() {
    switch (below(7)) {
      case 0:
        return void(ctx_.save(pick(snapshots_)));
      case 1:
        return void(ctx_.restore(pick(snapshots_)));
      case 2:
        return void(ctx_.state.save(saved_));
      case 3:
        return void(ctx_.state.load(Bytes(saved_)));
      case 4:
        return lockstep_ ? lockstep_.reset()
                         : void(lockstep_.emplace(ctx_, LockstepOptions{1, 0, 1}));
      default:
        return void(ctx_.hash());
    }
  }

  Data data_;
  int depth_ = 0;
  std::array<TimerId, 4> timers_{};
  std::array<TaskId, 3> tasks_{};
  std::array<LocalClock, 3> clocks_;
  std::array<Owner, 2> owners_;
  std::array<Snapshot, 2> snapshots_;
  std::array<Subscription, 2> listeners_;
  Bytes saved_;
  Context ctx_{silent()};
  std::optional<Lockstep> lockstep_;
};

}  // namespace

void run(Data data) { Monkey(data).play(); }

}  // namespace takt::fuzz
