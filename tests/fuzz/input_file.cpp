#include "input_file.hpp"

#include "app.hpp"
#include "fuzz.hpp"

void takt::fuzz::run(Data data) {
  try {
    const std::vector<cli::InputLine> lines = cli::parse_input(text_of(data), "file");
    Context ctx(silent());
    Context copy(silent());
    for (const cli::InputLine& line : lines) line.send(ctx.events, line.time);
    ctx.tick([&] { require(copy.step(ctx.step_input()), "its events are well formed"); });
  } catch (const cli::UsageError& error) {
    require(std::string_view(error.what()).starts_with("file:"), "an error names the place");
  }
}
