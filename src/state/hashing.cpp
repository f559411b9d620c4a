#include "state/hashing.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

constexpr std::size_t stripe_size = 128;
constexpr std::uint64_t key = 0xD1B54A32D192ED03;

/// The two halves of the 128-bit product, XORed.
std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
#if defined(__SIZEOF_INT128__)
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
#else
  constexpr std::uint64_t low = 0xFFFFFFFF;
  const std::uint64_t first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const std::uint64_t second = (a & low) * (b >> 32) + (first & low);
  return a * b ^ ((a >> 32) * (b >> 32) + (first >> 32) + (second >> 32));
#endif
}

std::uint64_t with_block(std::uint64_t state, const std::uint8_t* block) {
  return folded_product(get_little<std::uint64_t>(block) ^ key,
                        get_little<std::uint64_t>(block + 8) ^ state);
}

}  // namespace

std::span<const std::uint8_t> Hasher::take_stripes(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < stripe_size) return bytes;
  for (std::size_t i = 0; taken_ == 0 && i < lanes_.size(); ++i) lanes_[i] = mixed(0, i + 1);
  // No lane waits for another, and a local copy stays in registers.
  auto lanes = lanes_;
  const std::size_t size = bytes.size() / stripe_size * stripe_size;
  for (const std::uint8_t* stripe = bytes.data(); stripe != bytes.data() + size;
       stripe += stripe_size) {
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = with_block(lanes[i], stripe + 16 * i);
  }
  lanes_ = lanes;
  taken_ += size;
  return bytes.subspan(size);
}

std::uint8_t* Hasher::drain(std::uint8_t* next) {
  const auto rest = take_stripes({begin(), next});
  return rest.data() == begin() ? next : std::copy(rest.begin(), rest.end(), begin());
}

std::uint8_t* Hasher::add(std::uint8_t* next, std::span<const std::uint8_t> bytes) {
  const std::size_t to_fill = (0 - static_cast<std::size_t>(next - begin())) % stripe_size;
  const auto first = bytes.first(std::min(to_fill, bytes.size()));
  next = drain(std::copy(first.begin(), first.end(), next));
  const auto rest = take_stripes(bytes.subspan(first.size()));
  return std::copy(rest.begin(), rest.end(), next);
}

std::uint64_t Hasher::finish(std::uint8_t* next) {
  next = drain(next);
  std::uint64_t hash = mixed(0, 0);
  for (std::size_t i = 0; taken_ > 0 && i < lanes_.size(); ++i) hash = mixed(hash, lanes_[i]);
  std::fill_n(next, 16, 0);
  for (const std::uint8_t* block = begin(); block < next; block += 16)
    hash = with_block(hash, block);
  return mixed(hash, taken_ + static_cast<std::size_t>(next - begin()));
}

std::uint64_t hash_of(std::span<const std::uint8_t> bytes) {
  Hasher hasher;
  return hasher.finish(hasher.add(hasher.begin(), bytes));
}

void append_checksum(Bytes& bytes, std::size_t size) {
  const std::uint64_t hash = hash_of(bytes);
  for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(hash >> 8 * i));
}

bool ends_with_checksum(std::span<const std::uint8_t> bytes, std::size_t size) {
  if (bytes.size() < size) return false;
  std::uint64_t hash = hash_of(bytes.first(bytes.size() - size));
  return std::ranges::all_of(bytes.last(size), [&](std::uint8_t stored) {
    return stored == static_cast<std::uint8_t>(std::exchange(hash, hash >> 8));
  });
}

}  // namespace takt::detail
