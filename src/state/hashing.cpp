#include "state/hashing.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

// Little-endian. Compilers make one load of eight bytes.
std::uint64_t word_at(const std::uint8_t* bytes, std::size_t size) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < size; ++i) word |= std::uint64_t{bytes[i]} << 8 * i;
  return word;
}

}  // namespace

std::uint64_t hash_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = bytes.size();
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) hash = mixed(hash, word_at(bytes.data(), 8));
  return bytes.empty() ? hash : mixed(hash, word_at(bytes.data(), bytes.size()));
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
