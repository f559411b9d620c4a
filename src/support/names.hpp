#pragma once

#include <span>
#include <string>
#include <string_view>

namespace takt::detail {

/// `text` in lower case and without spaces. Hyphens and underscores inside it go too.
[[nodiscard]] std::string fold_name(std::string_view text);

/// "\"Spcae\" is not an input; the nearest is \"Space\"", given "an input" for `kind`.
[[nodiscard]] std::string unknown_name(std::string_view text, std::string_view kind,
                                       std::span<const std::string> names);

}  // namespace takt::detail
