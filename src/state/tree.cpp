// A node is a piece of the file's bytes, so a tree takes no memory beside those.

#include "takt/state/tree.hpp"

#include "state/hashing.hpp"
#include "state/tree_data.hpp"
#include "state/typed_values.hpp"

namespace takt {
namespace {

using detail::ValueTag;
using Span = std::span<const std::uint8_t>;

constexpr std::size_t longest_line = 100;

struct Cursor : Archive {
  Cursor(Span bytes, detail::Shapes* shapes) : Archive(detail::Pass::Read, bytes, nullptr) {
    medium.shapes = shapes;
  }
  Span take_value() {
    const Span start = unread();
    medium.skip();
    return start.first(start.size() - unread().size());
  }
};

ValueTag tag_of(Span value) { return static_cast<ValueTag>(value.front()); }

// Without what only wraps it: an optional that is set, or a `serialize` of one value.
Span unwrapped(Span value, detail::Shapes* shapes) {
  for (;;) {
    while (tag_of(value) == ValueTag::Something) value = value.subspan(1);
    if (tag_of(value) != ValueTag::Sequence || value.size() == 2) return value;
    const Span first = Cursor(value.subspan(1), shapes).take_value();
    if (first.size() != value.size() - 2) return value;
    value = first;
  }
}

StateNode::Kind kind_of(ValueTag tag) {
  using enum StateNode::Kind;
  // By tag.
  constexpr std::array kinds{Nothing, Nothing, Bool, Bool,   Number, Number, Text, Blob,
                             List,    Set,     Map,  Record, Record, List,   List, Record};
  return tag < ValueTag::Unsigned ? kinds[static_cast<std::size_t>(tag)] : Number;
}

// A variant's index as a value, which a node can point at.
Span small_number(std::size_t number) {
  static constexpr auto all = [] {
    std::array<std::array<std::uint8_t, 9>, 256> values{};  // with room, as a file has
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = {0x11, static_cast<std::uint8_t>(i)};
    return values;
  }();
  return Span(all[std::min(number, all.size() - 1)]).first(2);
}

}  // namespace

StateNode::StateNode(Span bytes, detail::Shapes* shapes) : bytes_(bytes), shapes_(shapes) {
  if (!shapes) return;
  bytes_ = unwrapped(bytes, shapes);
  kind_ = kind_of(tag_of(bytes_));
}

Span StateNode::content() const {
  if (!shapes_) return bytes_;
  if (kind_ != Kind::Text && kind_ != Kind::Blob) return {};
  Cursor cursor(bytes_.subspan(1), shapes_);
  return detail::ReadPass{{cursor}}.bytes();
}

std::string StateNode::text() const {
  std::string line;
  add_text(line);
  return line;
}

void StateNode::add_text(std::string& line) const {
  if (kind_ == Kind::Nothing) {
    line += "nothing";
  } else if (kind_ == Kind::Bool) {
    line += tag_of(bytes_) == ValueTag::Yes ? "true" : "false";
  } else if (kind_ == Kind::Number) {
    Cursor cursor(bytes_, shapes_);
    line += detail::take_number(cursor.medium)->text();
  } else if (kind_ == Kind::Text) {
    line +=
        detail::quoted_briefly({reinterpret_cast<const char*>(content().data()), content().size()});
  } else if (kind_ == Kind::Blob) {
    line.append(std::to_string(content().size())).append(" bytes");
  } else {
    const bool has_names = kind_ == Kind::Map || kind_ == Kind::Record;
    line += has_names ? '{' : '[';
    Children each = children();
    for (const char* comma = ""; const auto child = each.next(); comma = ", ") {
      line += comma;
      if (line.size() > longest_line) {
        line += "...";
        break;
      }
      if (has_names) line.append(child->name).append(": ");
      child->value.add_text(line);
    }
    line += has_names ? '}' : ']';
  }
}

StateNode::Children StateNode::children() const { return Children(*this); }

StateNode::Children::Children(const StateNode& parent) : parent_(parent) {
  if (parent.kind_ < Kind::List) return;
  Cursor cursor(parent.bytes_.subspan(1), parent.shapes_);
  const bool is_sequence = tag_of(parent.bytes_) == ValueTag::Sequence;
  if (!is_sequence) shape_ = static_cast<std::size_t>(cursor.medium.take_whole());
  rest_ = cursor.unread().first(cursor.unread().size() - (is_sequence ? 1 : 0));
}

StateNode StateNode::Children::take() {
  const Span value = Cursor(rest_, parent_.shapes_).take_value();
  rest_ = rest_.subspan(value.size());
  return {value, parent_.shapes_};
}

std::optional<StateNode::Child> StateNode::Children::next() {
  if (rest_.empty()) return std::nullopt;
  const std::size_t index = index_++;
  if (tag_of(parent_.bytes_) == ValueTag::Choice) {
    return index == 0 ? Child{"kind", {}, {small_number(shape_), parent_.shapes_}}
                      : Child{"value", {}, take()};
  }
  if (parent_.kind_ == Kind::Record)
    return Child{std::string(parent_.shapes_->names(shape_)[index]), {}, take()};
  if (parent_.kind_ != Kind::Map) return Child{std::to_string(index), {}, take()};
  const StateNode key = take();
  return Child{key.text(), key, take()};
}

StateTree::StateTree(std::vector<std::uint8_t> saved_game) : data_(std::make_unique<Data>()) {
  Data& data = *data_;
  data.bytes = std::move(saved_game);
  data.error = data.game.open(data.bytes);
  detail::Shapes* shapes = data.game.names();
  // Nodes trust their bytes, so all are checked here.
  for (auto part = data.game.parts.begin(); !data.error && part != data.game.parts.end(); ++part) {
    Cursor cursor(part->bytes, shapes);
    if (shapes) cursor.require(cursor.take_value().size() == part->bytes.size(), "it is damaged");
    data.error = detail::in_part(part->name.substr(0, longest_line), cursor);
    if (!data.error) data.parts.push_back({std::string(part->name), {}, {part->bytes, shapes}});
  }
  if (data.error) data.parts.clear();
}

StateTree::StateTree(StateTree&& other) noexcept = default;
StateTree& StateTree::operator=(StateTree&& other) noexcept = default;
StateTree::~StateTree() = default;

const std::optional<std::string>& StateTree::error() const { return data_->error; }
int StateTree::format() const { return data_->game.format; }
int StateTree::version() const { return data_->game.version; }
std::span<const StateNode::Child> StateTree::parts() const { return data_->parts; }

}  // namespace takt
