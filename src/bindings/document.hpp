#pragma once

// A bindings file as values. Errors are thrown here, and are values again in the public functions.

#include <toml++/toml.h>

#include <functional>
#include <map>
#include <stdexcept>
#include <vector>

#include "takt/bindings/bindings.hpp"

namespace takt::bindings {

struct FileError : std::runtime_error {
  FileError(const toml::source_region& place, std::string_view cause);
  using std::runtime_error::runtime_error;
};

struct Entry {
  std::string context;
  std::string action;
  toml::source_region place;
  std::optional<std::vector<Binding>> bindings;
  std::vector<toml::source_region> binding_places;
  std::map<const SettingField*, double> settings;
};

struct Document {
  /// Whether to read an entry. Others stay as they are, in `unread`.
  using Wants = std::function<bool(std::string_view context, std::string_view action)>;

  static Document read(const std::filesystem::path& file, const Wants& wants);
  [[nodiscard]] std::string to_text() const;

  std::vector<Entry> entries;
  std::optional<double> timing_scale;
  toml::table unread;
};

}  // namespace takt::bindings
