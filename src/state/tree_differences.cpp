// Names what differs between two trees of state.

#include <map>

#include "state/hashing.hpp"
#include "state/tree_data.hpp"

namespace takt {

class StateTree::Comparison {
 public:
  using Kind = StateNode::Kind;
  using Node = std::optional<StateNode>;  // nothing on the side that lacks it

  Comparison(std::size_t most, bool has_same_shapes)
      : most_(most), has_same_shapes_(has_same_shapes) {}

  void compare(std::string_view step, const Node& a, const Node& b) {
    if (lines.size() >= most_) return;
    if (a && b && has_same_shapes_ && std::ranges::equal(a->bytes_, b->bytes_)) return;
    const std::size_t length = path_.size();
    path_ += step;
    const bool is_alike = a && b && a->kind() == b->kind();
    if (is_alike && a->kind() == Kind::List) {
      compare_in_order(*a, *b);
    } else if (is_alike && a->kind() > Kind::List) {
      compare_by_key(*a, *b);
    } else if (is_alike && (a->kind() == Kind::Text || a->kind() == Kind::Blob)) {
      compare_contents(*a, *b);
    } else if (!is_alike || a->text() != b->text()) {
      note(a ? a->text() : "absent", b ? b->text() : "absent");
    }
    path_.resize(length);
  }

  std::vector<std::string> lines;

 private:
  struct Entry {
    std::string step;
    Node a;
    Node b;
  };

  static std::string in_brackets(const std::string& text) { return "[" + text + "]"; }

  void note(const std::string& a, const std::string& b) {
    lines.push_back(std::string(path_).append(": ").append(a).append(", ").append(b));
  }

  void compare_contents(const StateNode& a, const StateNode& b) {
    const auto x = a.content();
    const auto y = b.content();
    const auto [at_x, at_y] = std::ranges::mismatch(x, y);
    if (at_x == x.end() && at_y == y.end()) return;
    if (a.text() != b.text()) return note(a.text(), b.text());
    path_ += in_brackets(std::to_string(at_x - x.begin()));
    note(at_x == x.end() ? "absent" : std::to_string(*at_x),
         at_y == y.end() ? "absent" : std::to_string(*at_y));
  }

  void compare_in_order(const StateNode& a, const StateNode& b) {
    for (auto of_a = a.children(), of_b = b.children(); lines.size() < most_;) {
      const auto x = of_a.next();
      const auto y = of_b.next();
      if (!x && !y) return;
      compare(in_brackets((x ? x : y)->name), x ? Node(x->value) : Node(),
              y ? Node(y->value) : Node());
    }
  }

  // The same for equal values of two files, whose shapes may have other numbers.
  static std::uint64_t identity_of(const StateNode& node) {
    if (node.kind() == Kind::Text || node.kind() == Kind::Blob)
      return detail::hash_of(node.content());
    return detail::hash_by([&](Archive& archive) {
      if (node.kind() < Kind::List) archive.text(node.text());
      for (auto each = node.children(); const auto child = each.next();) {
        std::uint64_t hash =
            identity_of(child->value) + (child->key ? identity_of(*child->key) : 0);
        archive(hash);
      }
    });
  }

  // Fields go by name, a map's values by key, and a set's items by value.
  void compare_by_key(const StateNode& a, const StateNode& b) {
    std::vector<Entry> entries;
    std::multimap<std::uint64_t, std::size_t> unmatched;
    for (const StateNode* side : {&a, &b}) {
      for (auto each = side->children(); const auto child = each.next();) {
        const bool is_field = a.kind() == Kind::Record;
        const StateNode key = child->key.value_or(child->value);
        const std::uint64_t identity =
            is_field ? detail::hash_by([&](Archive& archive) { archive.text(child->name); })
                     : identity_of(key);
        const auto twin = side == &b ? unmatched.lower_bound(identity) : unmatched.end();
        if (twin != unmatched.end() && twin->first == identity) {
          entries[unmatched.extract(twin).mapped()].b = child->value;
          continue;
        }
        if (side == &a) unmatched.emplace(identity, entries.size());
        entries.push_back({is_field ? "." + child->name : in_brackets(key.text()), {}, {}});
        (side == &a ? entries.back().a : entries.back().b) = child->value;
      }
    }
    for (const Entry& entry : entries) compare(entry.step, entry.a, entry.b);
  }

  std::size_t most_;
  bool has_same_shapes_;
  std::string path_;
};

std::vector<std::string> StateTree::differences(const StateTree& other, std::size_t most,
                                                const std::optional<std::string>& part) const {
  std::map<std::pair<bool, std::string_view>, std::array<Comparison::Node, 2>> all;
  for (const StateTree* side : {this, &other}) {
    for (const StateNode::Child& each : side->parts()) {
      auto& nodes = all[{each.name.starts_with("takt."), each.name}];
      if (side == this) nodes[0] = each.value;
      if (side == &other) nodes[1] = each.value;
    }
  }
  Comparison comparison(
      most, format() == other.format() && data_->game.shapes == other.data_->game.shapes);
  for (const auto& [key, nodes] : all) {
    if (!part || key.second == *part) comparison.compare(key.second, nodes[0], nodes[1]);
  }
  return std::move(comparison.lines);
}

}  // namespace takt
