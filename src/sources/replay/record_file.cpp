#include "sources/replay/record_file.hpp"

#include <algorithm>

namespace takt::replay {

std::optional<RecordFile::Span> RecordFile::take(std::size_t size) {
  if (buffer_.size() - next_ < size) {
    if (!checks_) unchecked_ = next_;
    if (next_ - unchecked_ > 4 * max_item_size) return fail("a checksum is missing"), std::nullopt;
    buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(unchecked_));
    next_ -= std::exchange(unchecked_, 0);
    const std::size_t kept = buffer_.size();
    buffer_.resize(next_ + std::max<std::size_t>(size, 1 << 16));
    stream_->read(reinterpret_cast<char*>(buffer_.data() + kept),
                  static_cast<std::streamsize>(buffer_.size() - kept));
    buffer_.resize(kept + static_cast<std::size_t>(stream_->gcount()));
    if (buffer_.size() - next_ < size) return std::nullopt;
  }
  next_ += size;
  offset_ += size;
  return Span(buffer_.data() + next_ - size, size);
}

std::optional<std::size_t> RecordFile::take_number() {
  std::size_t number = 0;
  for (int shift = 0; shift < 28; shift += 7) {
    const auto byte = take(1);
    if (!byte) return std::nullopt;
    number |= std::size_t{byte->front() & 0x7FU} << shift;
    if (byte->front() < 0x80) return number;
  }
  return fail("an item is larger than 16 MB"), std::nullopt;
}

std::optional<RecordFile::Span> RecordFile::take_content(std::size_t size) {
  // One more for the tag of a record.
  if (size > max_item_size + 1) return fail("an item is larger than 16 MB"), std::nullopt;
  return take(size);
}

void RecordFile::check(std::uint64_t checksum, std::uint64_t (*hash)(Span)) {
  if (checks_ && checksum != hash({&buffer_[unchecked_], record_start_}))
    fail("a checksum does not match");
  unchecked_ = next_;
}

void RecordFile::go_to(std::uint64_t offset) {
  checks_ = false;
  buffer_.clear();
  next_ = unchecked_ = 0;
  offset_ = offset;
  stream_->clear();
  stream_->seekg(static_cast<std::streamoff>(offset));
}

}  // namespace takt::replay
