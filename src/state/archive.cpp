#include "takt/state/archive.hpp"

#include <algorithm>

#include "state/hashing.hpp"
#include "time/clocks.hpp"

namespace takt {

void Archive::refuse(std::string_view cause) {
  if (!error_) error_ = cause;
  input_ = {};
}

void Archive::make_room(std::size_t size) {
  const std::size_t used =
      next_ ? static_cast<std::size_t>(next_ - output_->data()) : output_->size();
  output_->resize(used + size + (next_ ? 512 : 32));
  next_ = output_->data() + used;
  end_ = output_->data() + output_->size();
}

// Little-endian.
std::uint64_t Archive::transfer_fixed(std::uint64_t value, int size) {
  if (output_) {
    if (end_ - next_ < 8) make_room(8);
    std::uint8_t* const bytes = std::exchange(next_, next_ + size);
    for (int i = 0; i < 8; ++i) bytes[i] = static_cast<std::uint8_t>(value >> 8 * i);
    return value;
  }
  const auto length = static_cast<std::size_t>(size);
  if (!require(input_.size() >= length, "it ends too soon")) return 0;
  value = 0;
  for (std::size_t i = 0; i < length; ++i) value |= std::uint64_t{input_[i]} << 8 * i;
  input_ = input_.subspan(length);
  return value;
}

// Seven bits a byte, lowest first. The top bit says that more follow.
std::uint64_t Archive::transfer_whole(std::uint64_t value) {
  constexpr std::size_t longest = 10;
  if (output_) {
    if (static_cast<std::size_t>(end_ - next_) < longest) make_room(longest);
    std::uint8_t* byte = next_;
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7) *byte++ = static_cast<std::uint8_t>(rest | 0x80);
    *byte = static_cast<std::uint8_t>(rest);
    next_ = byte + 1;
    return value;
  }
  value = 0;
  for (std::size_t i = 0; i < input_.size(); ++i) {
    const std::uint64_t byte = input_[i];
    if (i + 1 == longest && byte > 1) return refuse("a number is too long"), 0;
    value |= (byte & 0x7F) << 7 * i;
    if (byte >= 0x80) continue;
    input_ = input_.subspan(i + 1);
    return value;
  }
  return refuse("it ends too soon"), 0;
}

std::size_t Archive::transfer_count(std::size_t written) {
  const std::uint64_t value = transfer_whole(written);
  const bool fits =
      !is_loading() || require(value <= input_.size(), "a list is longer than its data");
  return fits ? static_cast<std::size_t>(value) : 0;
}

void Archive::put(std::span<const std::uint8_t> bytes) {
  if (is_hashing()) return add_to_hash(detail::hash_of(bytes));
  count(bytes.size());
  if (static_cast<std::size_t>(end_ - next_) < bytes.size()) make_room(bytes.size());
  next_ = std::copy(bytes.begin(), bytes.end(), next_);
}

std::span<const std::uint8_t> Archive::take_bytes() {
  const std::size_t size = count(0);
  return std::exchange(input_, input_.subspan(size)).first(size);
}

void Archive::text(std::string_view value) {
  put({reinterpret_cast<const std::uint8_t*>(value.data()), value.size()});
}

void Archive::visit(Bytes& value) {
  if (!is_loading()) return put(value);
  const auto bytes = take_bytes();
  value.assign(bytes.begin(), bytes.end());
}

void Archive::visit(std::string& value) {
  if (!is_loading()) return text(value);
  const auto bytes = take_bytes();
  value.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

void Archive::transfer(detail::Ticks& value) {
  constexpr auto latest =
      detail::ClockState::end.ns + static_cast<std::int64_t>(1.1e9 * max_duration);
  (*this)(value.ns, value.fraction);
  if (is_loading() && !require(value.ns >= -1 && value.ns <= latest, "a time is out of range"))
    value = {};
}

void Archive::clock(ClockRef& clock, bool idle) {
  // The wall clock stands where the real one would, which is never saved.
  Clock which = clock.which().value_or(Clock::Real);
  const bool is_wall = !clock.which();
  const bool is_own =
      is_wall || (clocks_ && which != Clock::Real && clock == ClockRef(*clocks_, which));
  (*this)(which);
  const bool is_state = which == Clock::Real ? idle : clocks_ != nullptr;
  if (require(is_state && (is_own || is_loading()),
              "a helper follows the real or the wall clock, which are no state")) {
    clock = which == Clock::Real ? ClockRef() : ClockRef(*clocks_, which);
  }
}

}  // namespace takt
