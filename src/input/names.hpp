#pragma once

#include <string>
#include <string_view>

namespace takt::detail {

/// `text` in lower case and without spaces. Hyphens and underscores inside it go too.
[[nodiscard]] std::string fold_name(std::string_view text);

}  // namespace takt::detail
