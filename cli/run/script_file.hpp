#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <takt/input/button.hpp>

#include "text_file.hpp"

namespace takt::cli {

/// A script on disk, which may be saved again while it runs.
class ScriptFile {
 public:
  ScriptFile(std::string file, std::optional<Button> trigger)
      : path(std::move(file)),
        key(trigger),
        read_(look()),
        seen_(read_),
        source(read_text_file(path)) {}

  /// The new text, once it has been saved and has stayed the same since the last call. An editor
  /// may empty or remove a file on its way to saving it.
  std::optional<std::string> saved_text() {
    const Version now = look();
    if (std::exchange(seen_, now) != now || now == read_ || !now) return std::nullopt;
    read_ = now;
    return read_text_file(path);
  }

  std::string path;
  std::optional<Button> key;  ///< What runs it. Without one, it runs at the start.

 private:
  using Version = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Version look() const {
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(path_of(path), missing);
    const auto size = std::filesystem::file_size(path_of(path), missing);
    return missing ? Version() : Version({time, size});
  }

  Version read_;
  Version seen_;

 public:
  std::string source;    ///< The latest that compiles.
  std::string found_at;  ///< The path as it was typed, or as the recording has it.
};

}  // namespace takt::cli
