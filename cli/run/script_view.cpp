#include "run/script_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <takt/time/format.hpp>

namespace takt::cli {
namespace {

constexpr std::size_t columns = 92;
constexpr std::size_t rows = 23;
constexpr float row_height = 21;
constexpr TextStyle mono{15, palette::white, TextStyle::Mono};

bool continues_code_point(char byte) { return (byte & 0xC0) == 0x80; }

// The bytes of the first `count` code points.
std::size_t bytes_of(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  while (size < text.size() && (continues_code_point(text[size]) || count-- > 0)) ++size;
  return size;
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    const bool is_control =
        (byte >= 0 && byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
    is_control ? result += fmt::format("\\x{:02x}", byte) : result += byte;
  }
  return result;
}

void draw_console(Canvas& canvas, const TextConsole& console) {
  constexpr float y = 603;
  canvas.box({19, y - 20}, {922, 40}, 9, palette::cyan.faded(0.6F));
  canvas.box({20, y - 19}, {920, 38}, 8, palette::floor);
  const std::string_view prompt = console.prompt().substr(0, bytes_of(console.prompt(), 30));
  float x = 34 + canvas.text({34, y}, prompt, {15, palette::cyan, TextStyle::Mono});

  // A long line scrolls, to keep the cursor in sight.
  std::string_view before = console.text().substr(0, console.cursor());
  const auto length = static_cast<std::size_t>(
      std::count_if(before.begin(), before.end(), std::not_fn(continues_code_point)));
  before.remove_prefix(bytes_of(before, length - std::min<std::size_t>(length, 64)));
  x += canvas.text({x, y}, before, mono);
  x += canvas.text({x, y}, console.composition(), {15, palette::amber, TextStyle::Mono});
  if (console.cursor_visible()) canvas.box({x, y - 9}, {1, 18}, 0, palette::cyan);
  const std::string_view after = console.text().substr(console.cursor());
  const auto room = static_cast<std::size_t>(std::max((926 - x) / 9, 0.0F));
  canvas.text({x, y}, after.substr(0, bytes_of(after, room)), mono);

  std::string choices;
  for (const std::string& choice : console.completions()) choices.append(choice).append("   ");
  canvas.text({34, y - 33}, choices.substr(0, bytes_of(choices, columns)),
              {15, palette::amber, TextStyle::Mono});
}

}  // namespace

void ScriptView::add(std::string_view text, Tone tone, double time) {
  const std::string safe = escaped(text);
  if (tone != Tone::Output) std::fflush(stdout);
  fmt::print(tone == Tone::Output ? stdout : stderr, "{}{}\n",
             tone == Tone::Output ? "" : "takt: ", safe);
  std::string_view rest = std::string_view(safe).substr(0, bytes_of(safe, columns * rows));
  do {
    const std::size_t size = std::min(rest.find('\n'), bytes_of(rest, columns));
    lines_.push_front({std::string(rest.substr(0, size)), tone, std::exchange(time, -1)});
    std::replace(lines_.front().text.begin(), lines_.front().text.end(), '\t', ' ');
    rest.remove_prefix(size + (rest.substr(size).starts_with('\n') ? 1 : 0));
  } while (!rest.empty());
  if (lines_.size() > rows) lines_.resize(rows);
}

void ScriptView::mark_error(std::string_view error) {
  for (Line& line : lines_) {
    if (error.find(line.text) != std::string_view::npos) line.tone = Tone::Error;
    if (line.time >= 0) break;
  }
}

void ScriptView::draw(Canvas& canvas, std::string_view title, const Context& ctx,
                      const TextConsole& console, std::string_view hint) const {
  canvas.text({24, 30}, title, {18, palette::white, TextStyle::Bold});
  const double speed = ctx.time.scale() * ctx.time.slow_motion_scale() * ctx.time.fast_forward();
  canvas.text({936, 31},
              fmt::format("{} timers and loops  ·  {}  ·  {}", ctx.time.timer_count(),
                          ctx.time.is_paused() ? "paused" : fmt::format("×{:.2g}", speed),
                          format_time(ctx.time.elapsed(), true)),
              {14, palette::dim, TextStyle::Regular, 1});
  canvas.box({20, 54}, {920, rows * row_height + 20}, 10, palette::floor);
  float y = 54 + row_height * static_cast<float>(lines_.size());
  for (const Line& line : lines_) {
    constexpr std::array colors{palette::white, palette::dim, palette::pink};
    if (line.time >= 0)
      canvas.text({88, y}, format_time(line.time, true), {12, palette::dim, TextStyle::Mono, 1});
    canvas.text({100, y}, line.text,
                {15, colors[static_cast<std::size_t>(line.tone)], TextStyle::Mono});
    y -= row_height;
  }
  if (console.is_open()) return draw_console(canvas, console);
  canvas.text({24, 603}, hint, {14, palette::dim});
}

}  // namespace takt::cli
