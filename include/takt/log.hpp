#pragma once

#include <functional>
#include <string_view>

namespace takt {

/// Receives one message a call, without a line end. The text lives until the call returns.
using LogCallback = std::function<void(std::string_view)>;

}  // namespace takt
