#include <cstdio>
#include <takt/takt.hpp>

int main() {
  takt::Context ctx;
  ctx.time.after("done", 0.1);
  while (!ctx.time.fired("done")) ctx.tick();
  std::printf("fired after %d steps\n", static_cast<int>(ctx.time.steps()));
}
