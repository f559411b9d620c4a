#include <memory>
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

void keyboard_frame(Context& ctx, int number) {
  for (int i = 0; i < 8; ++i) {
    const Key key = key_after(Key::A, i);
    (number + i) % 2 == 0 ? ctx.events.key_down(key) : ctx.events.key_up(key);
  }
  ctx.advance(1.0 / 60, [&] {
    for (int i = 0; i < 32; ++i) keep(ctx.pressed(key_after(Key::A, i)));
  });
}

double play_demo() {
  Context ctx;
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
  table.race("A frame of the demo's rules", [] { return play_demo; });
}

}  // namespace takt::bench
