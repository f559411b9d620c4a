#pragma once

#include <limits>
#include <string_view>
#include <utility>

#include "takt/log.hpp"

namespace takt::detail {

class Log {
 public:
  Log() = default;
  explicit Log(LogCallback callback) : callback_(std::move(callback)) {}

  void write(std::string_view message) const;
  /// Writes "call(value) refused: reason".
  void refuse(std::string_view call, double value, std::string_view reason) const;
  void refuse(std::string_view call, std::string_view reason) const;

  /// Whether `value` is finite and not negative. If not, it says so.
  [[nodiscard]] bool accepts(const char* call, double value) const {
    if (value >= 0 && value <= std::numeric_limits<double>::max()) return true;
    refuse(call, value, "the value must be finite and not negative");
    return false;
  }

 private:
  LogCallback callback_;
};

}  // namespace takt::detail
