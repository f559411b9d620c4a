// Each limit of docs/limits.md that takes size to reach: at it, and just past it. Each test has
// capped memory and processor time, so work that grows faster than its job fails.

#include <sys/resource.h>

#include <takt/bindings/bindings.hpp>
#include <takt/console/text_console.hpp>
#include <takt/network/lockstep.hpp>

#include "replay/recording.hpp"

namespace takt::test {
namespace {

class Limits : public Recording {
 protected:
  Limits() {
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    cap(RLIMIT_CPU, static_cast<rlim_t>(used.ru_utime.tv_sec + used.ru_stime.tv_sec + 60));
    cap_megabytes(1000);
  }
  static void cap_megabytes(rlim_t megabytes) { cap(RLIMIT_AS, megabytes << 20); }

  /// `add(number)` succeeds so many times, and then is refused by name.
  template <class Add>
  void fill(std::size_t limit, const char* name, Add add) {
    for (std::size_t i = 0; i < limit; ++i) ASSERT_TRUE(add(i)) << i;
    EXPECT_THAT(logged, IsEmpty());
    EXPECT_FALSE(add(limit));
    expect_logged(name);
  }

 private:
  static void cap(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    setrlimit(resource, &limit);
  }
};

TEST_F(Limits, Ranges) {
  Time& time = ctx.time;
  for (const int past : {0, 1}) {
    time.set_step_rate(min_step_rate - past);
    EXPECT_EQ(time.step_rate(), min_step_rate);
    time.set_step_rate(max_step_rate + past);
    time.set_scale(max_scale + past);
    time.set_fast_forward(max_fast_forward + past);
    EXPECT_TRUE(time.step_rate() == max_step_rate && time.scale() == max_scale &&
                time.fast_forward() == max_fast_forward);
    EXPECT_EQ(frame(max_delta + past), 24 * 64);
    EXPECT_EQ(time.remaining(time.after(max_duration + past, 0)), max_duration);
    EXPECT_EQ(time.remaining(time.every(min_period / (1 + past), 0, Clock::Real)), min_period);
    EXPECT_EQ(Pacer(Pacer::max_rate + past).rate(), Pacer::max_rate);
    EXPECT_EQ(ctx.actions.player(max_players - 1 + past).index(), max_players - 1);
  }
  ctx.events.pad_connected(max_pads - 1);
  ctx.events.pad_connected(max_pads);
  expect_logged("pads are numbered");
  for (int i = 0; i < 30; ++i) ctx.time.pause(), ctx.advance(max_duration);
  EXPECT_NEAR(time.real_elapsed(), 28 * max_duration, 2);
}

TEST_F(Limits, Timers) {
  cap_megabytes(2500);
  fill(max_timers, "max_timers", [&](std::size_t i) {
    return static_cast<bool>(ctx.time.after(static_cast<double>(i % 1000 + 1), i));
  });
  EXPECT_EQ(steps_until([&] { return ctx.time.firings().size() == max_timers / 1000; }), 60);
}

TEST_F(Limits, LocalClocks) {
  cap_megabytes(1500);
  LocalClock zone = ctx.time.local_clock();
  fill(max_local_clocks - 1, "max_local_clocks",
       [&](std::size_t) { return ctx.time.local_clock(zone).is_alive(); });
  ticks(100'000);
  zone.destroy();
  zone = ctx.time.local_clock();
  fill(max_clock_depth - 1, "max_clock_depth",
       [&](std::size_t) { return (zone = ctx.time.local_clock(zone)).is_alive(); });
}

TEST_F(Limits, Tasks) {
  const auto nap = [&]() -> Task { co_await ctx.tasks.wait(1); };
  fill(max_tasks, "max_tasks",
       [&](std::size_t) { return static_cast<bool>(ctx.tasks.start("nap", nap())); });
  EXPECT_EQ(steps_until([&] { return ctx.tasks.count() == 0; }), 60);
}

TEST_F(Limits, Events) {
  fill(max_queued_events, "max_queued_events", [&](std::size_t i) {
    i % 2 == 0 ? ctx.events.key_down(Key::A) : ctx.events.key_up(Key::A);
    return ctx.events.size() == i + 1;
  });
  in_both_views([&] { EXPECT_EQ(ctx.input.press_count(Key::A), 500'000); });
}

TEST_F(Limits, EffectsAndCommands) {
  fill(max_effects, "max_effects",
       [&](std::size_t) { return static_cast<bool>(ctx.time.slow_motion(0.5, 1)); });
  ctx.tick();
  fill(max_commands, "max_commands", [&](std::size_t i) {
    const double scale = 2 + static_cast<double>(i % 2);
    return ctx.time.set_scale(scale), ctx.time.scale() == scale;
  });
  ctx.tick([&] { EXPECT_EQ(ctx.step_input().commands.size(), max_commands); });
}

TEST_F(Limits, LoopErrors) {
  for (std::size_t i = 0; i <= Loops::max_errors; ++i)
    ctx.loops.start(std::to_string(i), 0, [] { return TickResult::failure("no", false); });
  ctx.tick();
  EXPECT_TRUE(!ctx.loops.last_error("0") && ctx.loops.errors().size() == Loops::max_errors);
}

TEST_F(Limits, Actions) {
  Actions& all = ctx.actions;
  fill(max_action_contexts - 1, "max_action_contexts",
       [&](std::size_t i) { return static_cast<bool>(all.button(std::to_string(i) + ".a")); });
  const auto steps = [](int count) {
    std::string text = "0.a";
    while (--count > 0) text += ", 0.a";
    return text;
  };
  EXPECT_TRUE(all.sequence("eight", steps(8)) && !all.sequence("nine", steps(9)));
  expect_logged("at most 8 steps");
  EXPECT_TRUE(all.button(std::string(100, 'a')) && !all.button(std::string(101, 'a')));
  expect_logged("1 to 100 bytes");
  fill(max_actions - all.count(), "max_actions", [&](std::size_t i) {
    const Action action = all.button(std::to_string(i));
    return action && all.bind(action, Key::Space);
  });
  const Action one = all.find("0.a");
  fill(max_bindings, "max_bindings",
       [&](std::size_t i) { return all.bind(one, key_after(Key::A, static_cast<int>(i))); });
  tap(Key::Space);
  in_both_views([&] { EXPECT_TRUE(all.pressed(all.find("3000"))); });
}

TEST_F(Limits, BindingFiles) {
  const auto error_for = [&](const std::string& text) {
    return set_content(text), bindings::check(file).error.value_or("");
  };
  const std::string line = "#" + std::string(bindings::max_line_size - 1, ' ');
  EXPECT_EQ(error_for(line), "");
  EXPECT_THAT(error_for(line + " "), HasSubstr("4000 bytes"));
  std::string text = "[gameplay]\n";
  for (std::size_t i = 0; i < max_actions; ++i) text += "a" + std::to_string(i) + " = \"Space\"\n";
  text.resize(bindings::max_file_size, '\n');
  EXPECT_EQ(error_for(text), "");
  EXPECT_THAT(error_for(text + "\n"), HasSubstr("4 MB"));
}

TEST_F(Limits, TheConsole) {
  TextConsole console(ctx);
  console.open({.max = 2 * TextConsole::max_length});
  ctx.events.text(std::string(TextConsole::max_length + 1, 'a'));
  ctx.tick();
  EXPECT_EQ(console.text().size(), TextConsole::max_length);
  for (std::size_t i = 0; i <= TextConsole::max_history; ++i) {
    tap(Key::Enter);
    ctx.events.text(std::to_string(i));
  }
  for (std::size_t i = 0; i <= TextConsole::max_history; ++i) tap(Key::Up);
  ctx.tick();
  EXPECT_EQ(console.text(), "0");
}

TEST_F(Limits, SavedGames) {
  cap_megabytes(6000);
  Bytes world(State::max_saved_size - 1000);
  ctx.state.add("world", world);
  std::size_t size = 0;
  EXPECT_THAT(*ctx.state.save({}, size), HasSubstr("buffer is too small"));
  EXPECT_GT(size, world.size());
  world = Bytes(State::max_saved_size + 1);
  EXPECT_THAT(*ctx.state.save({}, size), HasSubstr("larger than 1 GB"));
  EXPECT_THAT(*ctx.state.load(world), HasSubstr("larger than 1 GB"));
}

TEST_F(Limits, Recordings) {
  {
    const replay::Recorder recorder(ctx, file);
    for (const std::size_t size : {replay::max_item_size - 4, replay::max_item_size - 3})
      ctx.tick([&] { (void)ctx.keep(Bytes(size)); });
    expect_logged("larger than 16 MB");
  }
  Context own;
  const replay::Player player(own, file);
  own.tick([&] { EXPECT_EQ(own.keep(Bytes()).size(), replay::max_item_size - 4); });
  EXPECT_EQ(player.summary().steps, 2U);
}

TEST_F(Limits, NetworkGames) {
  EXPECT_TRUE(Lockstep(ctx, {.players = max_players + 1}).error());
  expect_logged("1 to 8 players");
  Lockstep lockstep(ctx, {.players = max_players, .delay = Lockstep::max_delay + 1});
  EXPECT_EQ(lockstep.stats().delay, 60);
  fill(1024, "1024 messages",
       [&](std::size_t) { return lockstep.post(std::string(Lockstep::max_message_size, 'a')); });
  ctx.tick();
  EXPECT_LE(lockstep.packet_for(1).size(), Lockstep::max_packet_size);
}

}  // namespace
}  // namespace takt::test
