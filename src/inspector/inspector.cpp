#include "takt/inspector/inspector.hpp"

#include <algorithm>

#include "inspector/sections.hpp"
#include "inspector/state_view.hpp"
#include "inspector/timeline.hpp"
#include "inspector/widgets.hpp"

namespace takt::inspector {
namespace {

// Holding is manual stepping, not a pause, so that keys pressed meanwhile reach the next step.
void draw_controls(Context& ctx, StepFunction step) {
  Time& time = ctx.time;
  const float em = ImGui::GetFontSize();
  if (ImGui::Button(time.manual_stepping() ? "Run###hold" : "Pause###hold", {4 * em, 0}))
    time.set_manual_stepping(!time.manual_stepping());
  ImGui::SameLine();
  ImGui::BeginDisabled(time.is_paused());
  if (ImGui::Button("Step", {3.5F * em, 0})) {
    time.set_manual_stepping(true);
    ctx.tick(step);
  }
  ImGui::EndDisabled();

  const auto slider = [&](const char* id, double value, float low, float high, const char* format) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::max((ImGui::GetWindowWidth() - 11 * em) / 2, em));
    auto shown = static_cast<float>(value);
    const bool changed =
        ImGui::SliderFloat(id, &shown, low, high, format, ImGuiSliderFlags_Logarithmic);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("Ctrl+click to type, right-click for 1");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) return std::optional(1.0);
    return changed ? std::optional<double>(std::max(shown, 0.0F)) : std::nullopt;
  };
  // Steps from elsewhere bring their own scale.
  ImGui::BeginDisabled(ctx.has_step_source());
  if (const auto scale = slider("##scale", time.scale(), 0.05F, 20, "Scale %.2f"))
    time.set_scale(*scale);
  ImGui::EndDisabled();
  if (const auto speed =
          slider("##speed", time.fast_forward(), 1, max_fast_forward, "Fast-forward %.1f"))
    time.set_fast_forward(*speed);
}

void draw_scrubber(const Context& ctx, const Scrubber& scrubber) {
  const ImU64 first = 0;
  const ImU64 last = scrubber.steps;
  ImU64 step = scrubber.played.value_or(ctx.time.steps());
  const std::string format = std::string("Replay: step %llu of ").append(std::to_string(last));
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##replay", ImGuiDataType_U64, &step, &first, &last, format.c_str()) &&
      scrubber.seek)
    scrubber.seek(step);
  if (scrubber.first_mismatch)
    colored(
        bad,
        std::string("It first differs in step ").append(std::to_string(*scrubber.first_mismatch)));
}

}  // namespace

class Inspector::Panel final : public Observer {
 public:
  explicit Panel(Context& ctx) : context(ctx) { ctx.add_observer(*this); }
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() {
    capture(false, false);
    if (Context* ctx = context.get()) ctx->remove_observer(*this);
  }

  // In a replay, the input that matters is that of the steps.
  void after_step() override { note_input(true); }
  void after_frame() override { note_input(false); }

  void capture(bool keyboard, bool mouse) {
    Context* ctx = context.get();
    if (ctx && (std::exchange(captures_, keyboard || mouse) || captures_))
      ctx->events.set_captured(keyboard, mouse);
  }

  void draw_tabs(Context& ctx) {
    if (!ImGui::BeginTabBar("tabs")) return;
    const auto tab = [](const char* title, auto draw_tab) {
      if (!ImGui::BeginTabItem(title)) return;
      draw_tab();
      ImGui::EndTabItem();
    };
    tab("Clocks", [&] { draw_clocks(ctx.time); });
    tab("Timers", [&] { draw_timers(ctx.time, timers_); });
    tab("Loops", [&] { draw_loops(ctx, loops_); });
    tab("Tasks", [&] { draw_tasks(ctx.tasks); });
    tab("Input", [&] { timeline_.draw(ctx); });
    tab("State", [&] { state_.draw(ctx); });
    if (const NetworkGame* game = ctx.network_game()) tab("Network", [&] { draw_network(*game); });
    ImGui::EndTabBar();
  }

  ContextRef context;

 private:
  void note_input(bool of_step) {
    Context* ctx = context.get();
    if (ctx && ctx->has_step_source() == of_step) timeline_.note(*ctx);
  }

  Timeline timeline_;
  StateView state_;
  Listing<TimerInfo> timers_;
  Listing<LoopStats> loops_;
  bool captures_ = false;
};

Inspector::Inspector(Context& ctx) : panel_(std::make_unique<Panel>(ctx)) {}
Inspector::~Inspector() = default;

void Inspector::draw(StepFunction step, const Scrubber* scrubber) {
  Context* ctx = panel_->context.get();
  if (!ctx || !is_open) return panel_->capture(false, false);

  const float em = ImGui::GetFontSize();
  ImGui::SetNextWindowSize({40 * em, 44 * em}, ImGuiCond_FirstUseEver);
  if (ImGui::Begin("takt", &is_open)) {
    ImGui::BeginDisabled(!has_controls);
    draw_controls(*ctx, step);
    ImGui::EndDisabled();
    if (scrubber) draw_scrubber(*ctx, *scrubber);
    ImGui::Spacing();
    draw_frames(ctx->time);
    ImGui::Spacing();
    panel_->draw_tabs(*ctx);
  }
  ImGui::End();
  const ImGuiIO& io = ImGui::GetIO();
  panel_->capture(io.WantCaptureKeyboard || io.WantTextInput, io.WantCaptureMouse);
}

}  // namespace takt::inspector
