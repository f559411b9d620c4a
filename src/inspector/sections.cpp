#include "inspector/sections.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "inspector/widgets.hpp"
#include "takt/network/network_game.hpp"
#include "takt/time/format.hpp"

namespace takt::inspector {
namespace {

constexpr std::size_t most_rows = 1000;

// One bar a frame, the newest on the right. `bar` gives its share of the height, and its colour.
template <class Bar>
void draw_bars(const char* id, std::span<const FrameSample> frames, float height, float mark,
               const std::string& caption, Bar bar) {
  constexpr float pitch = 2;
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, pitch), height};
  const ImVec2 high{low.x + size.x, low.y + size.y};
  ImGui::InvisibleButton(id, size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg));

  frames = frames.last(std::min(frames.size(), static_cast<std::size_t>(size.x / pitch)));
  float x = high.x - pitch * static_cast<float>(frames.size());
  for (const FrameSample& frame : frames) {
    const auto [share, color] = bar(frame);
    list.AddRectFilled({x, high.y - std::round(height * std::min(share, 1.0F))},
                       {x + pitch, high.y}, color);
    const float mouse = ImGui::GetIO().MousePos.x;
    if (ImGui::IsItemHovered() && mouse >= x && mouse < x + pitch) {
      ImGui::SetTooltip("%s, %d steps, %s dropped", duration(frame.seconds).c_str(), frame.steps,
                        duration(frame.dropped).c_str());
    }
    x += pitch;
  }
  const float y = high.y - std::round(height * mark) - 1;
  list.AddLine({low.x, y}, {high.x, y}, IM_COL32(255, 255, 255, 70));
  list.AddText({low.x + 5, low.y + 2}, ImGui::GetColorU32(ImGuiCol_Text), caption.c_str());
}

void cell_of_speed(double speed) {
  ImGui::TableNextColumn();
  ImGui::Text("%.3g", speed);
}

void note_rows_shown(std::size_t shown, std::size_t count, const char* what, const char* which) {
  std::string line = std::to_string(count).append(" ").append(what);
  if (shown < count) line.append(which).append(std::to_string(shown));
  heading(line);
}

void draw_effects(const Time& time) {
  const std::vector<EffectInfo> effects = time.effects();
  heading(effects.empty() ? "No hit-stop or slow motion" : "Effects");
  if (effects.empty() || !begin_table("effects", {{"Effect", 1.3F}, {"Scale"}, {"Left", 2}}, false))
    return;
  for (const EffectInfo& effect :
       std::span(effects).first(std::min<std::size_t>(effects.size(), 6))) {
    ImGui::TableNextRow();
    cell(effect.is_hit_stop ? "hit-stop" : "slow motion");
    cell_of_speed(effect.scale);
    cell(effect.remaining > max_duration / 2 ? "until it is ended" : duration(effect.remaining));
  }
  ImGui::EndTable();
}

}  // namespace

void draw_frames(const Time& time) {
  const FrameStats stats = time.frame_stats();
  ImGui::Text("%.1f fps    1%% low %.1f    worst %s    dropped", stats.average_fps,
              stats.one_percent_low_fps, duration(stats.worst_seconds).c_str());
  ImGui::SameLine();
  colored(stats.dropped_seconds > 0 ? wary : good, duration(stats.dropped_seconds));

  const std::vector<FrameSample> frames = time.frame_history();
  const auto usual = static_cast<float>(std::max(stats.average_seconds, 1e-6));
  const float line = ImGui::GetTextLineHeight();
  draw_bars("times", frames, 5 * line, 1.0F / 3, "Frame time; the line is " + duration(usual),
            [&](const FrameSample& frame) {
              return std::pair(frame.seconds / usual / 3, frame.dropped > 0              ? bad
                                                          : frame.seconds > 1.5F * usual ? wary
                                                                                         : calm);
            });
  int most = 3;
  for (const FrameSample& frame : frames) most = std::max(most, 2 * frame.steps);
  draw_bars("steps", frames, 3 * line, 1 / static_cast<float>(most), "Steps a frame; the line is 1",
            [&](const FrameSample& frame) {
              return std::pair(static_cast<float>(frame.steps) / static_cast<float>(most), good);
            });
}

void draw_clocks(const Time& time) {
  const std::initializer_list<Column> columns{{"Clock", 1.3F}, {"Speed"}, {"Reads"}, {"State", 2}};
  if (begin_table("clocks", columns, false)) {
    std::string held = time.manual_stepping() ? "stepped by hand" : "";
    if (time.is_paused()) held = "paused";
    for (const std::string& reason : time.pause_reasons())
      held.append(reason.empty() ? "" : ": ").append(reason);
    const double stepping = held.empty() ? time.fast_forward() : 0;
    const auto row = [&](Clock clock, double speed, double reading, std::string_view state) {
      ImGui::TableNextRow();
      cell(clock_name(clock));
      cell_of_speed(speed);
      cell(format_time(reading, true));
      cell(state);
    };
    row(Clock::Real, 1, time.real_elapsed(),
        std::string("frame ").append(std::to_string(time.frames())));
    row(Clock::Step, stepping, time.clock(Clock::Step).now().seconds(),
        held.empty() ? std::to_string(time.step_rate()).append(" steps a second") : held);
    row(Clock::Game, time.is_frozen() ? 0 : stepping * time.scale() * time.slow_motion_scale(),
        time.elapsed(),
        time.is_frozen()                ? "hit-stop"
        : time.slow_motion_scale() != 1 ? "slow motion"
                                        : "");
    ImGui::EndTable();
  }
  draw_effects(time);

  const std::vector<LocalClock> locals = time.local_clocks(most_rows);
  note_rows_shown(locals.size(), time.local_clock_count(), "local clocks, against game time",
                  "; the first ");
  if (locals.empty() || !begin_table("locals", columns, true)) return;
  rows(locals, [](const LocalClock& clock) {
    cell(clock_name(clock));
    cell_of_speed(clock.speed());
    cell(format_time(clock.elapsed(), true));
    cell(clock.is_frozen()               ? "hit-stop"
         : clock.is_paused()             ? "paused"
         : clock.parent() == Clock::Game ? ""
                                         : "under " + clock_name(clock.parent()));
  });
  ImGui::EndTable();
}

void draw_timers(const Time& time, Listing<TimerInfo>& listing) {
  const std::vector<TimerInfo>& timers =
      listing.items(time, [&] { return time.soonest_timers(most_rows); });
  note_rows_shown(timers.size(), std::max(time.timer_count(), timers.size()), "pending",
                  "; the soonest ");
  if (!begin_table("timers", {{"Timer", 2.2F}, {"Clock"}, {"Due in"}, {"Every"}}, true)) return;
  rows(timers, [](const TimerInfo& timer) {
    cell(timer.payload        ? std::string("payload ").append(std::to_string(*timer.payload))
         : timer.is_loop      ? "loop " + timer.name
         : timer.name.empty() ? "a callback"
                              : timer.name);
    cell(clock_name(timer.clock));
    cell(timer.is_paused ? "paused" : duration(timer.remaining));
    cell(timer.period > 0 ? duration(timer.period) : "");
  });
  ImGui::EndTable();
}

void draw_loops(const Context& ctx, Listing<LoopStats>& listing) {
  const auto errors = ctx.loops.errors();
  if (!errors.empty()) heading("Last errors");
  ImGui::PushTextWrapPos();
  for (const auto& [id, error] : std::span(errors).first(std::min<std::size_t>(errors.size(), 5)))
    colored(bad, std::string(id).append(": ").append(error, 0, 300));
  ImGui::PopTextWrapPos();

  const std::vector<LoopStats>& loops = listing.items(ctx.time, [&] { return ctx.loops.list(); });
  note_rows_shown(loops.size(), loops.size(), "running", "");
  if (!begin_table("loops",
                   {{"Loop", 1.8F}, {"Ticks", 0.8F}, {"Every"}, {"Cost"}, {"Of interval", 1.4F}},
                   true))
    return;
  rows(loops, [](const LoopStats& loop) {
    cell(loop.id);
    cell(std::to_string(loop.ticks));
    cell(duration(loop.interval));
    cell(duration(loop.average_duration));
    ImGui::TableNextColumn();
    const auto share = static_cast<float>(loop.average_duration / loop.interval);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, share > 0.5F ? bad : share > 0.1F ? wary : good);
    ImGui::ProgressBar(share, {-1, ImGui::GetTextLineHeight()});
    ImGui::PopStyleColor();
  });
  ImGui::EndTable();
}

void draw_network(const NetworkGame& game) {
  const NetworkStats stats = game.stats();
  const auto count = [](std::uint64_t number) { return std::to_string(number); };
  text("Delay " + std::to_string(stats.delay) + "    predicted " + count(stats.predicted_steps) +
       "    run again " + count(stats.steps_run_again) + "    frames that waited " +
       count(stats.frames_waited));
  if (const auto& desync = game.desync())
    colored(bad, "Step " + count(desync->step) + " differs from player " +
                     std::to_string(desync->player) + "'s, in " + desync->what);
  if (!begin_table("links", {{"Player"}, {"Ping"}, {"Loss"}, {"Sent"}, {"Received"}}, false))
    return;
  for (int player = 0; player < stats.players; ++player) {
    if (player == game.local()) continue;
    const LinkStats& link = stats.links[static_cast<std::size_t>(player)];
    ImGui::TableNextRow();
    cell(std::to_string(player));
    cell(duration(link.ping));
    cell(std::to_string(std::lround(100 * link.loss)) + "%");
    cell(count(link.bytes_sent / 1000) + " kB");
    cell(count(link.bytes_received / 1000) + " kB");
  }
  ImGui::EndTable();
}

void draw_tasks(const Tasks& tasks) {
  const std::vector<TaskInfo> running = tasks.list(most_rows);
  note_rows_shown(running.size(), tasks.count(), "running", "; the first ");
  if (!begin_table("tasks", {{"Task", 2}, {"Waits for"}}, true)) return;
  rows(running, [](const TaskInfo& task) {
    cell(task.name);
    cell(std::array{"time", "steps", "a press", "a condition",
                    "a task"}[static_cast<std::size_t>(task.waiting)]);
  });
  ImGui::EndTable();
}

}  // namespace takt::inspector
