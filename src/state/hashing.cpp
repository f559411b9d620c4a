#include "state/hashing.hpp"

#include <bit>
#include <cstring>

namespace takt::detail {
namespace {

/// Sets apart equal words in different places.
constexpr std::uint64_t place_step = 0xD1B54A32D192ED03;

// Little-endian.
std::uint64_t word_at(const std::uint8_t* bytes, std::size_t size) {
  std::uint64_t word = 0;
  if (std::endian::native == std::endian::little && size == 8)
    return std::memcpy(&word, bytes, 8), word;
  for (std::size_t i = 0; i < size; ++i) word |= std::uint64_t{bytes[i]} << 8 * i;
  return word;
}

}  // namespace

std::uint64_t hash_of(std::span<const std::uint8_t> bytes) {
  // A sum, so that no word waits for the one before.
  std::uint64_t sum = bytes.size();
  std::uint64_t place = 0;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8))
    sum += mixed(place += place_step, word_at(bytes.data(), 8));
  if (!bytes.empty()) sum += mixed(place + place_step, word_at(bytes.data(), bytes.size()));
  return sum;
}

void append_checksum(Bytes& bytes, std::size_t size) {
  const std::uint64_t hash = hash_of(bytes);
  for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(hash >> 8 * i));
}

bool ends_with_checksum(std::span<const std::uint8_t> bytes, std::size_t size) {
  if (bytes.size() < size) return false;
  const std::uint64_t hash = hash_of(bytes.first(bytes.size() - size));
  return (hash ^ word_at(bytes.last(size).data(), size)) << (64 - 8 * size) == 0;
}

}  // namespace takt::detail
