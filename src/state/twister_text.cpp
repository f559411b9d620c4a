// Lets a saved `std::mt19937` load under another standard library.

#include <charconv>

#include "takt/state/archive.hpp"

namespace takt::detail {
namespace {

std::vector<std::uint64_t> numbers_in(std::string_view text, std::size_t most) {
  std::vector<std::uint64_t> numbers;
  for (const char* next = text.data(); next < text.data() + text.size() && numbers.size() <= most;)
    next = std::from_chars(next, text.data() + text.size(), numbers.emplace_back()).ptr + 1;
  return numbers;
}

/// Turns a block of words into the block that it was made from.
void rewind(std::vector<std::uint64_t>& words, const Twister& twister) {
  const std::size_t size = twister.size;
  const std::uint64_t top = std::uint64_t{1} << (twister.word_bits - 1);
  const std::uint64_t lower = (std::uint64_t{1} << twister.mask_bits) - 1;
  // Word i was made from the upper bits of the old word i, and the lower ones of word i + 1.
  const auto sources_of = [&](std::size_t i) {
    const std::uint64_t twisted = words[i] ^ words[(i + twister.shift) % size];
    return (twisted & top) != 0 ? (twisted ^ twister.xor_mask) << 1 | 1 : twisted << 1;
  };
  for (std::size_t i = size; i-- > 0;) {
    words[i] = sources_of(i) & ~lower;
    words[i] |= sources_of((i + size - 1) % size) & lower;
  }
}

}  // namespace

void fit_twister_text(std::string& text, std::string_view own, const Twister& twister,
                      std::uint64_t& to_discard) {
  const std::size_t size = twister.size;
  const bool wants_place = numbers_in(own, size + 1).size() > size;
  std::vector<std::uint64_t> words = numbers_in(text, size + 1);
  if (wants_place && words.size() == size) text.append(" ").append(std::to_string(size));
  if (words.size() != size + 1) return;
  if (words.back() > size) return text.clear();
  if (wants_place) return;

  const std::uint64_t place = words.back();
  words.pop_back();
  if (place < size) rewind(words, twister);
  to_discard = place % size;
  text.clear();
  for (const std::uint64_t word : words) text.append(std::to_string(word)).append(" ");
}

}  // namespace takt::detail
