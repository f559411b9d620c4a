#pragma once

#include <string>

#include "takt/time/duration.hpp"

namespace takt {

/// `1:30`, `1:30.5`, `1:02:03` or `-0:05`, truncated towards zero. NaN and infinity give `-:--`.
[[nodiscard]] std::string format_time(Duration time, bool tenths = false);

}  // namespace takt
