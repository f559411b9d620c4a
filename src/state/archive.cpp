#include "takt/state/archive.hpp"

#include <algorithm>

#include "context/engine.hpp"

namespace takt {

bool Archive::require(bool condition, std::string_view cause) {
  if (!condition && !error_) {
    error_ = cause;
    input_ = {};
  }
  return !error_;
}

// Little-endian.
std::uint64_t Archive::fixed(std::uint64_t value, int size) {
  if (output_) {
    for (int i = 0; i < size; ++i) output_->push_back(static_cast<std::uint8_t>(value >> 8 * i));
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
std::uint64_t Archive::whole(std::uint64_t value) {
  if (output_) {
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7) output_->push_back(static_cast<std::uint8_t>(rest | 0x80));
    output_->push_back(static_cast<std::uint8_t>(rest));
    return value;
  }
  value = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t byte = fixed(0, 1);
    if (!require(shift < 63 || byte <= 1, "a number is too long")) break;
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) break;
  }
  return error_ ? 0 : value;
}

std::size_t Archive::count(std::size_t written) {
  const std::uint64_t value = whole(written);
  const bool fits = output_ || require(value <= input_.size(), "a list is longer than its data");
  return fits ? static_cast<std::size_t>(value) : 0;
}

void Archive::visit(Bytes& value) {
  const std::size_t size = count(value.size());
  if (output_) return void(output_->insert(output_->end(), value.begin(), value.end()));
  value.assign(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(size));
  input_ = input_.subspan(size);
}

void Archive::visit(detail::Ticks& value) {
  constexpr auto latest =
      detail::ClockState::end.ns + static_cast<std::int64_t>(1.1e9 * max_duration);
  (*this)(value.ns, value.fraction);
  if (!output_ && !require(value.ns >= -1 && value.ns <= latest, "a time is out of range"))
    value = {};
}

void Archive::clock(ClockRef& clock, bool idle) {
  // The wall clock stands where the real one would, which is never saved.
  Clock which = clock.which().value_or(Clock::Real);
  const bool is_wall = !clock.which();
  const bool is_own =
      is_wall || (engine_ && which != Clock::Real && clock == engine_->time.clock(which));
  (*this)(which);
  const bool is_state = which == Clock::Real ? idle : engine_ != nullptr;
  if (require(is_state && (is_own || !output_),
              "a helper follows the real or the wall clock, which are no state")) {
    clock = which == Clock::Real ? ClockRef() : engine_->time.clock(which);
  }
}

}  // namespace takt
