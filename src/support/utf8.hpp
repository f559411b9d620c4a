#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace takt::detail {

// The core links nothing but the standard library, which has no UTF-8 decoder.

struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;  ///< In bytes; 0 if they are not UTF-8.
};

/// `text` is not empty.
[[nodiscard]] constexpr CodePoint first_code_point(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  unsigned value = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return {};
    value = value << 6 | (byte(i) & 0x3FU);
  }
  const bool overlong = value < (size == 2 ? 0x80U : size == 3 ? 0x800U : 0x10000U);
  const bool surrogate = value >= 0xD800 && value < 0xE000;
  return overlong || surrogate || value > 0x10FFFF ? CodePoint{} : CodePoint{value, size};
}

[[nodiscard]] inline std::string to_utf8(char32_t value) {
  const auto byte = [&](unsigned lead, int shift) {
    return static_cast<char>(lead | (value >> shift & 0x3F));
  };
  if (value < 0x80) return {static_cast<char>(value)};
  if (value < 0x800) return {byte(0xC0, 6), byte(0x80, 0)};
  if (value < 0x10000) return {byte(0xE0, 12), byte(0x80, 6), byte(0x80, 0)};
  return {byte(0xF0, 18), byte(0x80, 12), byte(0x80, 6), byte(0x80, 0)};
}

}  // namespace takt::detail
