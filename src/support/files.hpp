#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail {

/// The path in UTF-8, for a message. On Windows `path::string()` uses the ANSI code page, and
/// throws for a name outside it.
[[nodiscard]] std::string name_of(const std::filesystem::path& file);

/// The path that UTF-8 text names. Other text is read as the standard library reads `char`.
[[nodiscard]] std::filesystem::path path_of(std::string_view name);

/// Makes a file and opens it for writing bytes. Null, with the cause in `errno`, if that fails or
/// the file exists.
[[nodiscard]] std::FILE* create_file(const std::filesystem::path& file);

/// Gives `file` this content, wholly or not at all, and makes its folders. Gives nothing, or why
/// it is as it was.
[[nodiscard]] std::optional<std::string> replace_file(const std::filesystem::path& file,
                                                      std::string_view content);

}  // namespace takt::detail
