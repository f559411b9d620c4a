// In a browser there is no loop of your own, and no pacer: the host calls each frame.

#include <cstdio>
#include <takt/takt.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

namespace {

void frame(void* context) {
  takt::Context& ctx = *static_cast<takt::Context*>(context);
  // A hidden tab gets no frames. That is a stall like any other, and is not owed.
  ctx.advance([&] {
    if (!ctx.time.fired("bell")) return;
    std::printf("rang in step %d\n", static_cast<int>(ctx.time.steps()));
    emscripten_cancel_main_loop();
  });
}

}  // namespace

int main() {
  static takt::Context ctx;  // it outlives main
  ctx.time.after("bell", 0.5);
  emscripten_set_main_loop_arg(frame, &ctx, 0, false);  // 0 is requestAnimationFrame
}
#endif
