#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail {

/// Gives `file` this content, wholly or not at all, and makes its folders. Gives nothing, or why
/// it is as it was.
[[nodiscard]] std::optional<std::string> replace_file(const std::filesystem::path& file,
                                                      std::string_view content);

}  // namespace takt::detail
