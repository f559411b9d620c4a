#include "state/shapes.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::size_t none = std::string_view::npos;

std::string_view bare_name(std::string_view name) {
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ')) name.remove_suffix(1);
  if (name.starts_with("this->")) name.remove_prefix(6);
  if (const std::size_t start = name.find("base<"); start != none) {  // which goes by its class
    name.remove_prefix(start + 5);
    name = name.substr(0, name.find_first_of("<>"));
  }
  if (const std::size_t scope = name.rfind("::"); scope != none) name.remove_prefix(scope + 2);
  if (name.size() > 1 && name.ends_with('_')) name.remove_suffix(1);
  return name;
}

// Makes a plan. Each saved field goes to at most one of the type's, and the other way round.
class Matching {
 public:
  Matching(Names saved, Names wanted) : saved_(saved), wanted_(wanted), is_found_(wanted.size()) {
    plan_.targets.assign(saved.size(), FieldPlan::gone);
  }

  // An old name counts only in a record that lacks the new one, since it may be in use again.
  bool rename(std::string_view old_name, std::size_t field) {
    return unused(wanted_[field]) == saved_.size() && match(old_name, field);
  }

  FieldPlan finish() {
    for (std::size_t field = 0; field < wanted_.size(); ++field) {
      if (!is_found_[field] && !match(wanted_[field], field)) plan_.missing.push_back(field);
    }
    return std::move(plan_);
  }

 private:
  [[nodiscard]] std::size_t unused(std::string_view name) const {
    std::size_t i = 0;
    while (i < saved_.size() && (saved_[i] != name || plan_.targets[i] != FieldPlan::gone)) ++i;
    return i;
  }
  bool match(std::string_view name, std::size_t field) {
    const std::size_t saved = unused(name);
    if (saved == saved_.size() || is_found_[field]) return false;
    plan_.targets[saved] = field;
    return is_found_[field] = true;
  }

  Names saved_;
  Names wanted_;
  std::vector<bool> is_found_;
  FieldPlan plan_;
};

FieldPlan make_plan(Names saved, Names wanted, const char* renames, Medium& medium) {
  Matching matching(saved, wanted);
  std::vector<std::string_view> pairs;
  if (renames) split_names(renames, pairs);
  // One rename can free the name that another needs.
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const std::string_view pair : pairs) {
      const std::size_t arrow = pair.find("->");
      const auto field = arrow == none
                             ? wanted.end()
                             : std::ranges::find(wanted, bare_name(pair.substr(arrow + 2)));
      if (field == wanted.end()) {
        medium.refuse(std::string("in TAKT_RENAMED, ")
                          .append(pair)
                          .append(" does not end in -> and a present field"));
        return {};
      }
      has_changed |= matching.rename(bare_name(pair.substr(0, arrow)),
                                     static_cast<std::size_t>(field - wanted.begin()));
    }
  }
  FieldPlan plan = matching.finish();
  // It is then another type, and defaults in its place would lose the value unnoticed.
  if (!saved.empty() && !wanted.empty() && plan.missing.size() == wanted.size()) {
    medium.refuse(std::string("none of its fields, such as ")
                      .append(quoted_briefly(saved[0]))
                      .append(", is one of the game's"));
  }
  return plan;
}

}  // namespace

void split_names(std::string_view list, std::vector<std::string_view>& names) {
  int brackets = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] == '(' || list[i] == '<') ++brackets;
    if (list[i] == ')' || (list[i] == '>' && brackets > 0 && list[i - 1] != '-')) --brackets;
    if (list[i] != ',' || brackets > 0) continue;
    names.push_back(bare_name(list.substr(start, i - start)));
    start = i + 1;
  }
  if (!list.empty()) names.push_back(bare_name(list.substr(start)));
}

std::string quoted_briefly(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 100);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // whole characters
  std::string quoted = "\"";
  for (const char byte : text.substr(0, size)) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ' || code == 0x7F) {
      quoted.append({'\\', 'x', "01234567"[code / 16], "0123456789abcdef"[code % 16]});
    } else {
      quoted.append(byte == '"' || byte == '\\' ? "\\" : "").push_back(byte);
    }
  }
  return quoted.append(size < text.size() ? "\"..." : "\"");
}

void Shapes::clear() {
  names_.clear();
  shapes_.clear();
  lists.clear();
}

std::size_t Shapes::find_or_add(const char* list) {
  auto number = static_cast<std::size_t>(std::ranges::find(lists, list) - lists.begin());
  if (number == size()) {
    // By the names, so that the bytes do not depend on which equal lists the linker has merged.
    spare_.clear();
    split_names(list, spare_);
    number = 0;
    while (number < size() && !std::ranges::equal(names(number), spare_)) ++number;
    if (number == size()) {
      shapes_.push_back({names_.size(), spare_.size()});
      names_.insert(names_.end(), spare_.begin(), spare_.end());
    }
    lists.resize(size());
    lists[number] = list;
  }
  hint_for(list) = static_cast<std::uint16_t>(number);
  return number;
}

const FieldPlan* Shapes::plan(std::size_t number, FieldNames fields, Medium& medium) {
  Shape& shape = shapes_[number];
  for (const Match& match : shape.matches) {
    if (match.fields.list == fields.list && match.fields.renames == fields.renames)
      return &match.plan;
  }
  spare_.clear();
  split_names(fields.list, spare_);
  if (std::ranges::equal(names(number), spare_)) return lists[number] = fields.list, nullptr;
  shape.matches.push_front({fields, make_plan(names(number), spare_, fields.renames, medium)});
  return &shape.matches.front().plan;
}

void Shapes::write(Archive& bare) const {
  bare.count(size());
  for (std::size_t number = 0; number < size(); ++number) {
    bare.count(shapes_[number].count);
    for (const std::string_view name : names(number)) bare.text(name);
  }
}

void Shapes::read(Archive& bare) {
  clear();
  for (std::size_t rest = bare.count(0); rest > 0; --rest) {
    const std::size_t count = bare.count(0);
    if (!bare.require(size() + names_.size() + count < max_names, "it has too many names")) return;
    shapes_.push_back({names_.size(), count});
    lists.push_back(nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const std::uint8_t> name = ReadPass{{bare}}.bytes();
      names_.emplace_back(reinterpret_cast<const char*>(name.data()), name.size());
      bare.require(name.size() <= 1000, "a name is longer than 1,000 bytes");
    }
  }
}

bool operator==(const Shapes& a, const Shapes& b) {
  return a.names_ == b.names_ &&
         std::ranges::equal(a.shapes_, b.shapes_, {}, &Shapes::Shape::count, &Shapes::Shape::count);
}

}  // namespace takt::detail
