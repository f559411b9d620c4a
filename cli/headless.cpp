#include <algorithm>

#include "app.hpp"
#include "input_file.hpp"

namespace takt::cli {

void run_headless(App& app, const RunOptions& options) {
  InputPlayer input(read_input_file(options.input_file));
  const double frame = 1 / options.fps.value_or(60);
  Pacer pacer{1 / frame};

  for (;;) {
    const double now = app.ctx.time.real_elapsed();
    if (options.seconds ? now + 1e-9 >= *options.seconds : input.is_done() && app.is_idle()) return;
    const double length = options.seconds ? std::min(frame, *options.seconds - now) : frame;
    input.play_frame(app.ctx, length, [&] { app.step(); });
    if (!app.frame()) return;
    if (app.needs_real_time()) pacer.wait();
  }
}

}  // namespace takt::cli
