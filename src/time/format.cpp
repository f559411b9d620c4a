#include "takt/time/format.hpp"

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

std::string two_digits(long long value) { return std::to_string(100 + value).substr(1); }

}  // namespace

std::string format_time(Duration time, bool tenths) {
  if (!std::isfinite(time.seconds)) return "-:--";
  const double size = std::min(std::abs(time.seconds), 1e15);
  // 0.7f lies just under seven tenths, as does a sum of doubles, and both mean seven.
  const double nearest = std::round(size * 10);
  const bool meant = static_cast<float>(nearest / 10) == size || nearest - size * 10 < 1e-8;
  const auto all_tenths = static_cast<long long>(meant ? nearest : size * 10);
  const long long seconds = all_tenths / 10;

  std::string text = time.seconds < 0 && (tenths ? all_tenths : seconds) != 0 ? "-" : "";
  if (seconds >= 3600) {
    text.append(std::to_string(seconds / 3600)).append(":").append(two_digits(seconds / 60 % 60));
  } else {
    text.append(std::to_string(seconds / 60));
  }
  text.append(":").append(two_digits(seconds % 60));
  if (tenths) text.append(".").append(std::to_string(all_tenths % 10));
  return text;
}

}  // namespace takt
