#include "inspector/state_view.hpp"

#include "inspector/widgets.hpp"

namespace takt::inspector {
namespace {

constexpr int items_a_page = 100;

void draw_node(const StateNode::Child& item);

// A long list shows one page, and the next under a node of its own.
void draw_children(StateNode::Children& children) {
  for (int shown = 0; const auto child = children.next(); ++shown) {
    if (shown == items_a_page) {
      if (!ImGui::TreeNodeEx("more", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
      ImGui::PushID("more");
      draw_node(*child);
      draw_children(children);
      return ImGui::PopID();
    }
    draw_node(*child);
  }
}

void draw_node(const StateNode::Child& item) {
  const bool is_leaf = item.value.kind() < StateNode::Kind::List;
  ImGui::PushID(static_cast<int>(std::hash<std::string>{}(item.name)));
  const bool is_open =
      ImGui::TreeNodeEx("node", is_leaf ? ImGuiTreeNodeFlags_Leaf : 0, "%s", item.name.c_str());
  if (is_leaf || !is_open) {
    ImGui::SameLine();
    colored(is_leaf ? calm : ImGui::GetColorU32(ImGuiCol_TextDisabled), item.value.text());
  }
  if (is_open) {
    StateNode::Children children = item.value.children();
    draw_children(children);
    ImGui::TreePop();
  }
  ImGui::PopID();
}

}  // namespace

void StateView::draw(const Context& ctx) {
  // A large state is read seldom enough to take a tenth of the time at most.
  const auto now = [] {
    return Duration(std::chrono::steady_clock::now().time_since_epoch()).seconds;
  };
  if (const double start = now(); !tree_ || start >= next_reading_) {
    tree_ = ctx.state.tree();
    const double spent = now() - start;
    next_reading_ = spent < 0.002 ? 0 : start + 10 * spent;
  }
  if (tree_->error()) colored(bad, *tree_->error());
  if (!ctx.state.has_game_parts()) text("The game has added no parts to ctx.state.");
  ImGui::BeginChild("state");
  for (const bool of_takt : {false, true}) {
    for (const StateNode::Child& part : tree_->parts()) {
      if (part.name.starts_with("takt.") == of_takt) draw_node(part);
    }
  }
  ImGui::EndChild();
}

}  // namespace takt::inspector
