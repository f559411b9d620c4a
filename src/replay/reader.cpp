#include "replay/reader.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace takt::replay {

Reader::Reader(const std::filesystem::path& file)
    : name_(file.string()), file_(file, std::ios::binary) {
  std::error_code ignored;
  if (!file_ || std::filesystem::is_directory(file, ignored)) {
    error = name_ + ": " + std::strerror(file_ ? EISDIR : errno);
    return;
  }
  const auto start = take(magic.size() + 1);
  if (start.empty() || !std::equal(magic.begin(), magic.end(), start.begin())) {
    error = name_ + ": this is not a recording";
  } else if (start.back() > format_version) {
    error = name_ + ": it was made by a newer version of takt";
  } else {
    place_.record = read_record();
  }
}

void Reader::fail(std::string_view cause) {
  if (error) return;
  error =
      (name_ + ": it is damaged by step " + std::to_string(place_.steps + 1) + ": ").append(cause);
}

std::span<const std::uint8_t> Reader::take(std::size_t size) {
  if (buffer_.size() - next_ < size) {
    if (!checks_) unchecked_ = next_;
    if (next_ - unchecked_ > 4 * max_item_size) {
      fail("a checksum is missing");
      return {};
    }
    buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(unchecked_));
    next_ -= std::exchange(unchecked_, 0);
    const std::size_t kept = buffer_.size();
    buffer_.resize(next_ + std::max<std::size_t>(size, 1 << 16));
    file_.read(reinterpret_cast<char*>(buffer_.data() + kept),
               static_cast<std::streamsize>(buffer_.size() - kept));
    buffer_.resize(kept + static_cast<std::size_t>(file_.gcount()));
    if (buffer_.size() - next_ < size) return {};
  }
  next_ += size;
  place_.offset += size;
  return {buffer_.data() + next_ - size, size};
}

std::optional<std::span<const std::uint8_t>> Reader::take_item() {
  std::size_t size = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = take(1);
    if (byte.empty()) return std::nullopt;
    size |= std::size_t{byte[0] & 0x7FU} << shift;
    if (size > max_item_size || (shift == 21 && byte[0] >= 0x80))
      return fail("an item is larger than 16 MB"), std::nullopt;
    if (byte[0] < 0x80) break;
  }
  const auto item = take(size);
  return item.size() == size ? std::optional(item) : std::nullopt;
}

void Reader::next() {
  if (!is_over()) place_.record = read_record();
}

Reader::Record Reader::read_record() {
  if (place_.second_frame) return start_frame(*std::exchange(place_.second_frame, std::nullopt));
  if (std::exchange(place_.step_follows, false)) return start_step();

  while (!error) {
    item_start_ = next_ - unchecked_;
    const auto start = take(1);
    if (start.empty()) break;
    const int first = start[0];
    const auto tag = static_cast<Tag>(first);
    if (has_ended_ && tag != Tag::Checksum) {
      fail("there is more after the end");
    } else if (first >= first_single) {
      return start_frame(first - first_single - single_reach);
    } else if (first >= first_pair) {
      place_.second_frame = (first - first_pair) % pair_base - pair_reach;
      return start_frame((first - first_pair) / pair_base - pair_reach);
    } else if (tag == Tag::EventsAgain) {
      place_.has_events = true;
    } else if (tag >= Tag::Input) {
      const auto item = take_item();
      if (!item) break;
      if (const auto record = use_item(tag, *item); record && !error) return *record;
    } else {
      const auto second = take(1);
      if (second.empty()) break;
      place_.digest = {static_cast<std::uint16_t>(first),
                       static_cast<std::uint16_t>(second[0] % step_with_frame)};
      place_.step_follows = second[0] >= step_with_frame;
      return place_.step_follows ? start_frame(0) : start_step();
    }
  }
  return has_ended_ && !error ? Record::End : Record::Stop;
}

Reader::Record Reader::start_frame(int change) {
  FrameInput& frame = place_.frame;
  if (change != 0) {
    const auto units = units_of(frame.seconds);
    if (!units || *units + change < 0) return fail("a frame is not valid"), Record::Stop;
    frame.seconds = seconds_of(*units + change);
  }
  frame.events.clear();
  if (std::exchange(place_.has_events, false)) {
    frame.events = place_.events;
    place_.expected.add(frame.events);
  }
  ++summary.frames;
  summary.seconds += frame.seconds;
  return Record::Frame;
}

Reader::Record Reader::start_step() {
  if (!std::exchange(place_.has_input, false)) {
    place_.input.events.swap(place_.expected.input.events);
    place_.input.controls.clear();
  }
  place_.expected.input.events.clear();
  summary.steps = std::max(summary.steps, ++place_.steps);
  return Record::Step;
}

std::optional<Reader::Record> Reader::use_item(Tag tag, std::span<const std::uint8_t> item) {
  Archive archive = Archive::reading(item);
  std::optional<Record> record;
  if (tag == Tag::Input) {
    place_.input.events.clear();
    place_.input.controls.clear();
    read_input(archive, place_.input);
    place_.has_input = true;
  } else if (tag == Tag::Events) {
    place_.events.clear();
    read_events(archive, place_.events);
    place_.has_events = true;
  } else if (tag == Tag::Frame) {
    std::optional<std::int64_t> units;
    archive(place_.frame.kind, units);
    units ? void(place_.frame.seconds = seconds_of(*units)) : archive(place_.frame.seconds);
    archive.require(place_.frame.kind <= FrameInput::Kind::Tick && place_.frame.seconds >= 0 &&
                        place_.frame.seconds <= std::numeric_limits<double>::max(),
                    "a frame is not valid");
    record = start_frame(0);
  } else if (tag == Tag::Clock || tag == Tag::Kept) {
    place_.value.assign(item.begin(), item.end());
    record = tag == Tag::Clock ? Record::Clock : Record::Kept;
  } else if (tag == Tag::Values) {
    archive.require(summary.values.empty(), "there are two lists of values");
    for (std::string name; !archive.unread().empty(); archive(summary.values[name])) archive(name);
  } else if (tag == Tag::Parts) {
    if (archive.require(item.size() < 1'000'000, "there are too many parts")) archive(place_.parts);
  } else if (tag == Tag::Checksum) {
    std::uint64_t stored = 0;
    archive(stored);
    archive.require(!checks_ || stored == XXH3_64bits(&buffer_[unchecked_], item_start_),
                    "a checksum does not match");
    unchecked_ = next_;
    summary.is_whole = has_ended_;
  } else if (archive.require(tag == Tag::End, "an item is unknown")) {
    archive(place_.digest.sum, place_.digest.weighted);
    has_ended_ = true;
  }
  if (archive.error()) fail(*archive.error());
  return record;
}

void Reader::go_to(const Place& place) {
  place_ = place;
  checks_ = has_ended_ = false;
  buffer_.clear();
  next_ = unchecked_ = 0;
  file_.clear();
  file_.seekg(static_cast<std::streamoff>(place.offset));
}

}  // namespace takt::replay
