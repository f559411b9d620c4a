#include "saved_games.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "recordings.hpp"

namespace takt::cli {
namespace {

using Kind = StateNode::Kind;

StateTree read_tree(const std::string& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path_of(file), error);
  if (error) throw UsageError(file + ": " + error.message());
  if (size > State::max_saved_size) throw UsageError(file + ": it is larger than 1 GB");
  Bytes bytes(size);
  std::ifstream(path_of(file), std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  StateTree tree(std::move(bytes));
  if (tree.error()) throw UsageError(file + ": " + on_one_line(*tree.error()));
  return tree;
}

std::string json_string(std::string text) {
  return nlohmann::json(std::move(text))
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string text_in(const StateNode& node) {
  return {node.content().begin(), node.content().end()};
}

// JSON has no bytes, and no numbers that are not finite.
std::string json_scalar(const StateNode& node) {
  if (node.kind() == Kind::Nothing) return "null";
  if (node.kind() == Kind::Text) return json_string(text_in(node));
  if (node.kind() == Kind::Blob) return fmt::format("\"{:02x}\"", fmt::join(node.content(), ""));
  const std::string text = node.text();
  return text.ends_with("nan") || text.ends_with("inf") ? json_string(text) : text;
}

bool fits_on_a_line(const StateNode& node) {
  int count = 0;
  for (auto each = node.children(); const auto child = each.next();) {
    if (++count > 8 || child->value.kind() >= Kind::List) return false;
  }
  return true;
}

// A map is an object unless a key is no single value. It is then a list of pairs.
bool has_names(const StateNode& node) {
  for (auto each = node.children(); const auto child = each.next();) {
    if (!child->key) break;
    if (child->key->kind() >= Kind::List) return false;
  }
  return node.kind() >= Kind::Map;
}

// It is printed as it is read, since a document in memory would be many times the file's size.
void print_json(const StateNode& node, std::size_t indent) {
  if (node.kind() < Kind::List) return fmt::print("{}", json_scalar(node));
  const bool is_object = has_names(node);
  const bool is_short = fits_on_a_line(node);
  fmt::print("{}", is_object ? '{' : '[');
  bool is_first = true;
  for (auto each = node.children(); const auto child = each.next(); is_first = false) {
    is_short ? fmt::print("{}", is_first ? "" : ", ")
             : fmt::print("{}\n{:{}}", is_first ? "" : ",", "", indent + 2);
    const bool is_pair = child->key && !is_object;
    if (is_pair) {
      fmt::print("[");
      print_json(*child->key, indent + 2);
      fmt::print(", ");
    } else if (is_object) {
      const bool is_text = child->key && child->key->kind() == Kind::Text;
      fmt::print("{}: ", json_string(is_text ? text_in(*child->key) : child->name));
    }
    print_json(child->value, indent + 2);
    if (is_pair) fmt::print("]");
  }
  if (!is_short) fmt::print("\n{:{}}", "", indent);
  fmt::print("{}", is_object ? '}' : ']');
}

}  // namespace

bool is_saved_game(const std::string& file) {
  std::string start(8, ' ');
  std::ifstream(path_of(file), std::ios::binary).read(start.data(), std::ssize(start));
  return start == "TAKTSAVE";
}

int inspect_saved_game(const std::string& file) {
  const StateTree tree = read_tree(file);
  fmt::print("{{\n  \"format\": {},\n  \"version\": {},\n  \"parts\": {{", tree.format(),
             tree.version());
  const char* comma = "";
  for (const bool of_takt : {false, true}) {
    for (const StateNode::Child& part : tree.parts()) {
      if (part.name.starts_with("takt.") != of_takt) continue;
      fmt::print("{}\n    {}: ", std::exchange(comma, ","), json_string(part.name));
      print_json(part.value, 4);
    }
  }
  fmt::print("\n  }}\n}}\n");
  return Done;
}

int diff_saved_games(const std::string& first, const std::string& second) {
  constexpr std::size_t most = 1000;
  const StateTree a = read_tree(first);
  const StateTree b = read_tree(second);
  if (a.format() != b.format()) {
    throw UsageError(
        "one is of format version 1, which has no names to compare; load it in its game, and save "
        "it again");
  }
  std::vector<std::string> lines = a.differences(b, most + 1);
  if (lines.size() > most) lines.back() = "and more";
  if (a.version() != b.version())
    lines.insert(lines.begin(),
                 fmt::format("the game's version: {}, {}", a.version(), b.version()));
  for (const std::string& line : lines) fmt::print("{}\n", on_one_line(line));
  if (lines.empty()) fmt::print("they are the same\n");
  return lines.empty() ? Done : Failed;
}

}  // namespace takt::cli
