#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "app.hpp"

namespace takt::cli {

inline constexpr std::size_t max_file_megabytes = 64;

/// The file's bytes, without a UTF-8 byte-order mark.
inline std::string read_text_file(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  std::string text;
  std::array<char, 1 << 16> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (text.size() > max_file_megabytes << 20) {
      throw UsageError(fmt::format("{}: the file is larger than {} MB", path, max_file_megabytes));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw UsageError(fmt::format("{}: {}", path, std::strerror(errno)));
  }
  if (text.find('\0') != std::string::npos) {
    throw UsageError(fmt::format("{}: this is UTF-16, or not text; save it as UTF-8", path));
  }
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace takt::cli
