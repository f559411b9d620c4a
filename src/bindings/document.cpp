#include "bindings/document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

#include "support/files.hpp"
#include "support/names.hpp"

namespace takt::bindings {
namespace {

using detail::fold_name;
using Type = SettingField::Type;

std::string shortest(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

toml::table parse_file(const std::filesystem::path& file) {
  const std::string name = detail::name_of(file);
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw FileError(name + ": " + error.message());
  if (size > max_file_size) throw FileError(name + ": the file is larger than 4 MB");
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary)
           .read(text.data(), static_cast<std::streamsize>(size))) {
    throw FileError(name + ": the file cannot be read");
  }
  if (text.find('\0') != std::string::npos)
    throw FileError(name + ": this is UTF-16, or not text; save it as UTF-8");
  // Dotted keys nest without a limit of their own.
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    if (line.size() > max_line_size)
      throw FileError(name + ":" + std::to_string(number) + ": the line is longer than 4000 bytes");
  }
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& problem) {
    throw FileError(problem.source(), std::string(problem.description()) +
                                          " (TOML takes text and names with accents in straight "
                                          "\"quotes\", and decimals with a point)");
  }
}

void read_bindings(const toml::node& node, Entry& entry) {
  if (entry.bindings) throw FileError(node.source(), "the bindings are given twice");
  entry.bindings.emplace();
  const auto add = [&](const toml::node& item) {
    if (!item.is_string())
      throw FileError(item.source(), "expected a binding in quotes, such as \"Space\"");
    const auto [binding, error] = parse_binding(item.as_string()->get());
    if (!binding) throw FileError(item.source(), error);
    if (entry.bindings->size() == max_bindings)
      throw FileError(item.source(), "an action has at most 64 bindings");
    entry.bindings->push_back(*binding);
    entry.binding_places.push_back(item.source());
  };
  node.is_array() ? void(std::for_each(node.as_array()->begin(), node.as_array()->end(), add))
                  : add(node);
}

double read_number(const toml::node& node, std::string_view name, double min, double max,
                   bool whole) {
  const double value = node.is_number() ? node.value_or(min - 1) : min - 1;
  if (value >= min && value <= max && (!whole || value == std::floor(value))) return value;
  throw FileError(node.source(), std::string(name) + " must be a " + (whole ? "whole " : "") +
                                     "number from " + shortest(min) + " to " + shortest(max));
}

double read_value(const toml::node& node, const SettingField& field) {
  if (field.type == Type::Switch) {
    if (!node.is_boolean())
      throw FileError(node.source(), std::string(field.name) + " must be true or false");
    return node.as_boolean()->get() ? 1 : 0;
  }
  if (field.type != Type::Choice)
    return read_number(node, field.name, field.min, field.max, field.type == Type::Whole);
  const std::string text = node.value_or(std::string());
  for (std::size_t i = 0; i < field.choices.size(); ++i) {
    if (fold_name(field.choices[i]) == fold_name(text)) return static_cast<double>(i);
  }
  const std::vector<std::string> names(field.choices.begin(), field.choices.end());
  throw FileError(node.source(),
                  detail::unknown_name(text, "a choice for " + std::string(field.name), names));
}

void read_setting(const toml::key& key, const toml::node& node, Entry& entry) {
  if (fold_name(key) == "bindings") return read_bindings(node, entry);
  std::vector<std::string> names{"bindings"};
  for (const SettingField& field : setting_fields()) {
    names.emplace_back(field.name);
    if (fold_name(field.name) != fold_name(key)) continue;
    if (entry.settings.emplace(&field, read_value(node, field)).second) return;
    throw FileError(key.source(), names.back() + " is given twice");
  }
  throw FileError(key.source(), detail::unknown_name(key, "a setting", names));
}

std::string quoted_key(std::string_view key) {
  const auto is_bare = [](unsigned char c) {
    return (c < 0x80 && std::isalnum(c) != 0) || c == '_' || c == '-';
  };
  if (!key.empty() && std::all_of(key.begin(), key.end(), is_bare)) return std::string(key);
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(key),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string list_of(const std::vector<Binding>& bindings) {
  std::string text = "[";
  // One a line once they are many, to stay under the limit on a line.
  const char* separator = bindings.size() > 8 ? ",\n  " : ", ";
  for (const Binding& binding : bindings) {
    text.append(text.size() > 1 ? separator : "")
        .append("\"")
        .append(to_string(binding))
        .append("\"");
  }
  return text + "]";
}

std::string text_of(const SettingField& field, double value) {
  if (field.type == Type::Switch) return value != 0 ? "true" : "false";
  if (field.type != Type::Choice) return shortest(value);
  return std::string("\"").append(field.choices[static_cast<std::size_t>(value)]).append("\"");
}

// As one line, whatever it is.
std::string inline_text(const toml::node& node) {
  toml::array wrapper;
  wrapper.push_back(node);
  std::ostringstream out;
  if (toml::table* table = wrapper[0].as_table()) table->is_inline(true);
  out << toml::toml_formatter(wrapper[0], toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace

FileError::FileError(const toml::source_region& place, std::string_view cause)
    : std::runtime_error((place.path ? *place.path : "") + ":" + std::to_string(place.begin.line) +
                         ": " + std::string(cause)) {}

Document Document::read(const std::filesystem::path& file, const Wants& wants) {
  Document document;
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& [context, table] : parse_file(file)) {
    if (!table.is_table()) {
      if (fold_name(context) != "timingscale")
        throw FileError(context.source(), "an action belongs under a context, such as [gameplay]");
      document.timing_scale = read_number(table, "timing_scale", 1, 10, false);
      continue;
    }
    for (const auto& [action, node] : *table.as_table()) {
      if (!wants(context, action)) {
        document.unread.emplace<toml::table>(context).first->second.as_table()->insert(action,
                                                                                       node);
        continue;
      }
      if (!seen.emplace(fold_name(context), fold_name(action)).second) {
        throw FileError(action.source(),
                        std::string(action) + " is given twice; names ignore case and spacing");
      }
      Entry& entry = document.entries.emplace_back();
      entry.context = context.str();
      entry.action = action.str();
      entry.place = action.source();
      if (const toml::table* settings = node.as_table()) {
        for (const auto& [key, value] : *settings) read_setting(key, value, entry);
      } else {
        read_bindings(node, entry);
      }
    }
  }
  return document;
}

std::string Document::to_text() const {
  // Each context has its plain actions, then those that are tables. All are sorted by folded name.
  struct Section {
    std::string name;
    std::map<std::string, std::string> lines;
    std::map<std::string, std::string> tables;
  };
  std::map<std::string, Section> sections;
  const auto section_of = [&](std::string_view context) -> Section& {
    return sections.try_emplace(fold_name(context), Section{quoted_key(context), {}, {}})
        .first->second;
  };
  for (const Entry& entry : entries) {
    Section& section = section_of(entry.context);
    const std::string key = quoted_key(entry.action);
    if (entry.settings.empty()) {
      if (entry.bindings)
        section.lines[fold_name(entry.action)] = key + " = " + list_of(*entry.bindings) + "\n";
      continue;
    }
    std::string& text = section.tables[fold_name(entry.action)];
    text.append("\n[").append(section.name).append(".").append(key).append("]\n");
    if (entry.bindings) text.append("bindings = ").append(list_of(*entry.bindings)).append("\n");
    for (const auto& [field, value] : entry.settings)
      text.append(field->name).append(" = ").append(text_of(*field, value)).append("\n");
  }
  for (const auto& [context, table] : unread) {
    for (const auto& [action, node] : *table.as_table()) {
      section_of(context).lines[fold_name(action) + " " + std::string(action)] =
          quoted_key(action) + " = " + inline_text(node) + "\n";
    }
  }

  std::string text = timing_scale ? "\ntiming_scale = " + shortest(*timing_scale) + "\n" : "";
  for (const auto& [folded, section] : sections) {
    if (!section.lines.empty()) text.append("\n[").append(section.name).append("]\n");
    for (const auto& [name, line] : section.lines) text += line;
    for (const auto& [name, table] : section.tables) text += table;
  }
  return text.empty() ? text : text.substr(1);
}

}  // namespace takt::bindings
