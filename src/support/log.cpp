#include "support/log.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <string>

namespace takt::detail {

void Log::write(std::string_view message) const {
  if (callback_) {
    callback_(message);
  } else {
    std::fprintf(stderr, "takt: %.*s\n", static_cast<int>(message.size()), message.data());
  }
}

void Log::refuse(std::string_view call, double value, std::string_view reason) const {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  refuse(std::string(call).append("(").append(digits.data(), end).append(")"), reason);
}

void Log::refuse(std::string_view call, std::string_view reason) const {
  write(std::string(call).append(" refused: ").append(reason));
}

}  // namespace takt::detail
