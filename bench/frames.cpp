#include <memory>
#include <takt/replay/replay.hpp>
#include <takt/takt.hpp>

#include "demo/arena.hpp"
#include "table.hpp"

namespace takt::bench {
namespace {

// `frame` takes the context and the frame's number.
template <class Frame>
Work frames_of(Frame frame) {
  return [ctx = std::make_shared<Context>(), frame] {
    for (int i = 0; i < 1000; ++i) frame(*ctx, i);
    return 1000;
  };
}

void empty_frame(Context& ctx, int /*number*/) { ctx.advance(1.0 / 60); }

void send_eight_events(Context& ctx, int number) {
  for (int i = 0; i < 8; ++i) {
    const Key key = key_after(Key::A, i);
    (number + i) % 2 == 0 ? ctx.events.key_down(key) : ctx.events.key_up(key);
  }
}

void keyboard_frame(Context& ctx, int number) {
  send_eight_events(ctx, number);
  ctx.advance(1.0 / 60, [&] {
    for (int i = 0; i < 32; ++i) keep(ctx.pressed(key_after(Key::A, i)));
  });
}

// 8 key events and 32 queries, with the actions spread over 64 keys and their chords.
Work action_frames(int count) {
  const auto ctx = std::make_shared<Context>();
  for (int i = 0; i < count; ++i) {
    Chord chord = key_after(Key::A, i % 64);
    if (i >= 64) chord.add_modifier(key_after(Key::Shift, i / 64 - 1));
    ctx->actions.bind(ctx->actions.button(std::to_string(i)), chord);
  }
  return [ctx, actions = ctx->actions.all()] {
    for (int number = 0; number < 1000; ++number) {
      send_eight_events(*ctx, number);
      ctx->advance(1.0 / 60, [&] {
        for (std::size_t i = 0; i < 32; ++i) keep(ctx->actions.pressed(actions[i]));
      });
    }
    return 1000;
  };
}

// At 60 Hz: 133 reports of a mouse, 17 of a gyro, and a move of each of ten fingers.
Work fast_device_frames(bool mouse, bool gyro, bool fingers) {
  const auto ctx = std::make_shared<Context>();
  for (const char* name : {"Mouse Motion", "Pad Gyro", "Touch Motion"})
    ctx->actions.bind(ctx->actions.stick(name), name);
  for (int finger = 0; fingers && finger < 10; ++finger) ctx->events.finger_down(finger, {});
  return [=, actions = ctx->actions.all()] {
    for (int number = 0; number < 1000; ++number) {
      const auto x = static_cast<float>(number);
      for (int i = 0; mouse && i < 133; ++i) ctx->events.mouse_move({x, 0}, {1, 0});
      for (int i = 0; gyro && i < 17; ++i) ctx->events.pad_gyro(0, {40, x}, 0.001);
      for (int i = 0; fingers && i < 10; ++i) ctx->events.finger_move(i, {x, 9});
      ctx->advance(1.0 / 60, [&] {
        for (const Action action : actions) keep(ctx->actions.vector(action).x);
        keep(ctx->input.fingers().size());
      });
    }
    return 1000;
  };
}

// What a game does with SDL_GetKeyboardState. It loses taps, and has one view and no bindings.
Work key_array_frames() {
  return
      [now = std::array<std::uint8_t, 512>(), before = std::array<std::uint8_t, 512>()]() mutable {
        for (std::size_t number = 0; number < 1000; ++number) {
          before = now;
          keep(before.data());
          for (std::size_t i = 0; i < 8; ++i) now[4 + i] = (number + i) % 2 == 0 ? 1 : 0;
          for (std::size_t i = 4; i < 36; ++i) keep(now[i] != 0 && before[i] == 0);
        }
        return 1000;
      };
}

const std::filesystem::path recording = std::filesystem::temp_directory_path() / "takt_bench.takt";

double replay_demo() {
  Context ctx;
  const replay::Player player(ctx, recording);
  demo::Arena arena(ctx);
  while (!player.is_finished()) ctx.advance(1.0 / 60, [&] { arena.step(); });
  return static_cast<double>(ctx.time.steps());
}

template <bool Records>
double play_demo() {
  Context ctx;
  std::optional<replay::Recorder> recorder;
  if (Records) {
    std::filesystem::remove(recording);
    recorder.emplace(ctx, recording);
  }
  demo::Arena arena(ctx);
  for (int i = 0; i < 3600; ++i) {
    const Key key = key_after(Key::Left, i / 40 % 4);
    i % 40 == 39 ? ctx.events.key_up(key) : ctx.events.key_down(key);
    for (const Key tapped : {Key::Space, Key::Enter}) {
      i % 20 == 0 ? ctx.events.key_down(tapped) : ctx.events.key_up(tapped);
    }
    ctx.advance(1.0 / 60, [&] { arena.step(); });
  }
  return 3600;
}

}  // namespace

void add_frame_rows(const Table& table) {
  table.race("A frame with one step and nothing to do", [] { return frames_of(empty_frame); });
  table.race("A frame with 8 key events and 32 key queries",
             [] { return frames_of(keyboard_frame); });
  for (const int count : {32, 256}) {
    table.race("A frame with 8 key events and 32 queries of " + std::to_string(count) + " actions",
               [=] { return action_frames(count); }, {{"a copied key array", key_array_frames}});
  }
  table.race("A frame with an 8 kHz mouse", [] { return fast_device_frames(true, false, false); });
  table.race("A frame with a 1 kHz gyro", [] { return fast_device_frames(false, true, false); });
  table.race("A frame with ten fingers", [] { return fast_device_frames(false, false, true); });
  table.race("A frame with all three", [] { return fast_device_frames(true, true, true); });
  const std::vector<Contender> bare{{"the rules alone", [] { return play_demo<false>; }}};
  table.race(
      "A frame of the demo, recorded", [] { return play_demo<true>; }, bare);
  table.race(
      "A frame of the demo, replayed and checked", [] { return play_demo<true>(), replay_demo; },
      bare);
  std::filesystem::remove(recording);
}

}  // namespace takt::bench
