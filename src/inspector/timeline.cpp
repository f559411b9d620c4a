#include "inspector/timeline.hpp"

#include <algorithm>

#include "input/physical.hpp"
#include "inspector/widgets.hpp"

namespace takt::inspector {
namespace {

constexpr double span_seconds = 5;
constexpr std::size_t most_presses = 200;

}  // namespace

void Timeline::begin(Presses& presses, double now) {
  end(presses, now, false);
  if (presses.size() == most_presses) presses.pop_front();
  presses.push_back({now});
}

void Timeline::end(Presses& presses, double now, bool cancelled) {
  if (presses.empty() || presses.back().end) return;
  presses.back().end = now;
  presses.back().cancelled = cancelled;
}

void Timeline::note(Context& ctx) {
  const double now = ctx.time.real_elapsed();
  for (const Event& event : ctx.input.raw().events()) {
    const unsigned index = detail::labelled_button(event).index();
    if (event.type == EventType::Down && !event.secret) begin(buttons_[index], now);
    if (const auto found = buttons_.find(index);
        found != buttons_.end() && event.type == EventType::Up)
      end(found->second, now, event.cancelled);
  }
  // A seek lets go of buttons without an event.
  for (auto& [index, presses] : buttons_) {
    if (!ctx.input.raw().held(Button::from_index(index))) end(presses, now, true);
  }

  const PlayerActions& player = ctx.actions.player(player_);
  actions_.resize(ctx.actions.count() + 1);
  for (Action action{1}; action.id < actions_.size(); ++action.id) {
    if (player.pressed(action) && !ctx.input.is_private()) begin(actions_[action.id], now);
    if (!player.held(action)) end(actions_[action.id], now, !player.released(action));
  }
}

void Timeline::draw_presses(const Presses& presses, double now) {
  ImGui::TableNextColumn();
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()};
  const auto x_of = [&](double time) {
    return low.x +
           (size.x - 2) * static_cast<float>(std::max(1 - (now - time) / span_seconds, 0.0));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int second = 0; second <= span_seconds; ++second) {
    const float x = x_of(now - second);
    list.AddLine({x, low.y}, {x, low.y + size.y}, IM_COL32(255, 255, 255, 25));
  }
  for (const Press& press : presses) {
    if (press.end.value_or(now) < now - span_seconds) continue;
    list.AddRectFilled({x_of(press.start), low.y + 2},
                       {x_of(press.end.value_or(now)) + 2, low.y + size.y - 2},
                       press.cancelled ? bad
                       : press.end     ? calm
                                       : good);
  }
  ImGui::Dummy(size);
}

void Timeline::draw(Context& ctx) {
  const double now = ctx.time.real_elapsed();
  std::erase_if(buttons_, [&](const auto& each) {
    return each.second.back().end.value_or(now) < now - span_seconds;
  });
  ImGui::AlignTextToFramePadding();
  colored(good, "held");
  ImGui::SameLine();
  colored(calm, "released");
  ImGui::SameLine();
  colored(bad, "cancelled");
  ImGui::SameLine(0, 4 * ImGui::GetFontSize());
  ImGui::SetNextItemWidth(7 * ImGui::GetFontSize());
  if (ImGui::InputInt("Player", &player_)) actions_.clear();
  player_ = std::clamp(player_, 0, max_players - 1);
  actions_.resize(ctx.actions.count() + 1);

  if (!begin_table("input", {{"Input", 1.1F}, {"The last 5 s", 1.4F}, {"What came of it", 2.1F}},
                   true))
    return;
  for (const auto& [index, presses] : buttons_) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    colored(wary, name(Button::from_index(index)));
    draw_presses(presses, now);
  }
  rows(ctx.actions.all(), [&](Action action) {
    const std::string_view context = ctx.actions.context(action);
    cell((context == Actions::default_context ? std::string() : std::string(context).append("."))
             .append(ctx.actions.name(action)));
    draw_presses(actions_[action.id], now);
    const std::string why = ctx.actions.player(player_).explain(action).text;
    cell(why);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", why.c_str());
  });
  ImGui::EndTable();
}

}  // namespace takt::inspector
