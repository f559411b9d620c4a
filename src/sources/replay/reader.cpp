#include "sources/replay/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>

#include "sources/replay/version_1.hpp"
#include "support/files.hpp"

namespace takt::replay {
namespace {

std::string damaged_by(std::uint64_t step, const std::string& cause) {
  return "it is damaged by step " + std::to_string(step) + ": " + cause;
}

}  // namespace

Reader::Reader(const std::filesystem::path& file) : name_(detail::name_of(file)) {
  if (const Error cause = open(file)) {
    error = name_ + ": " + *cause;
  } else {
    place_.record = read_record();
  }
}

Error Reader::open(const std::filesystem::path& file) {
  auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
  std::error_code ignored;
  if (!*stream) return std::strerror(errno);
  if (std::filesystem::is_directory(file, ignored)) return std::strerror(EISDIR);
  const auto start = file_.emplace(std::move(stream)).take(magic.size() + 1);
  if (!start || !std::equal(magic.begin(), magic.end(), start->begin()) || start->back() == 0)
    return "this is not a recording";
  summary.version = start->back();
  if (summary.version > format_version) return "it was made by a newer version of takt";
  if (summary.version == format_version) return std::nullopt;

  summary.why_unchecked =
      "its hashes are of format version 1, which this version of takt cannot check; record its "
      "replay to get a recording that can be";
  Converted converted = convert_version_1(*file_);
  if (file_->damage) return damaged_by(converted.steps + 1, *file_->damage);
  file_.emplace(std::make_unique<std::istringstream>(std::move(converted.bytes)))
      .take(magic.size() + 1);
  return std::nullopt;
}

void Reader::next() {
  if (!is_over()) place_.record = read_record();
}

Reader::Record Reader::read_record() {
  std::optional<Record> record;
  while (!record && !file_->damage) {
    file_->begin_record();
    const auto head = file_->take_number();
    const auto content = head ? file_->take_content(*head / 4) : std::nullopt;
    if (!content) break;
    const auto kind = static_cast<Kind>(*head % 4);
    const bool is_checksum = kind == Kind::Other && !content->empty() &&
                             content->front() == static_cast<std::uint8_t>(Tag::Checksum);
    if (has_ended_ && !is_checksum) {
      file_->fail("there is more after the end");
    } else if (kind == Kind::Step) {
      read_state();
      const Error cause = place_.step_codec.read(read_hashes(*content), place_.input);
      cause ? file_->fail(*cause) : void(record = Record::Step);
    } else if (kind == Kind::Frame) {
      read_frame(*content);
      record = Record::Frame;
    } else if (kind == Kind::ChangingParts) {
      if (content->size() != place_.changing_parts.size()) file_->fail("the parts are not valid");
      place_.changing_parts.assign(content->begin(), content->end());
    } else {
      record = read_other(*content);
    }
  }
  place_.offset = file_->offset();
  if (file_->damage) {
    error = name_ + ": " + damaged_by(place_.steps + 1, *file_->damage);
    return Record::Stop;
  }
  if (record == Record::Step) summary.steps = std::max(summary.steps, ++place_.steps);
  return record.value_or(has_ended_ ? Record::End : Record::Stop);
}

RecordFile::Span Reader::read_hashes(RecordFile::Span content) {
  Bytes& bytes = place_.hashes.bytes;
  place_.has_hashes = !std::exchange(lacks_hashes_, false) && !bytes.empty();
  for (std::size_t i = 0; place_.has_hashes && i < bytes.size(); ++i) {
    if ((place_.changing_parts[i / 8] >> i % 8 & 1) == 0) continue;
    if (content.empty()) return file_->fail("a hash is missing"), content;
    bytes[i] = content.front();
    content = content.subspan(1);
  }
  return content;
}

void Reader::read_state() {
  place_.state = nullptr;
  if (state_.empty()) return;
  const Bytes bytes = std::exchange(state_, {});
  const auto state = std::make_shared<detail::WholeState>();
  Archive archive = Archive::reading(bytes);
  archive(*state);
  if (archive.error()) return file_->fail(*archive.error());
  if (place_.steps == 0) summary.starts_after = state->steps;
  place_.state = state;
}

void Reader::read_frame(RecordFile::Span content) {
  FrameInput& frame = place_.frame;
  Archive archive = Archive::reading(content);
  std::uint64_t code = 0;
  if (!content.empty()) archive(code);
  if (code == frame_is_new) {
    unsigned kind = 0;
    archive(kind, frame.seconds);
    frame.kind = static_cast<FrameInput::Kind>(kind % times_are_offsets);
    place_.times_are_offsets = kind >= times_are_offsets;
  } else if (code != 0) {
    const std::uint64_t size = code / 4 + code / 2 % 2;
    const double change = static_cast<double>(size) * (code / 2 % 2 != 0 ? -1 : 1);
    frame.seconds = (std::round(frame.seconds * 1e9) + change) / 1e9;
  }
  archive.require(
      frame.kind <= FrameInput::Kind::Tick && frame.seconds >= 0 && std::isfinite(frame.seconds),
      "a frame is not valid");

  frame.events.resize(archive.unread().empty() ? 0 : archive.count(0));
  double time = 0;
  for (Event& event : frame.events) {
    std::optional<double> changed;
    archive(changed);
    event.time = time = changed.value_or(time);
    archive.require(std::isfinite(time), "a time is not valid");
  }
  const Error cause = place_.frame_codec.read(archive.unread(), frame_events_);
  std::vector<Event>& events = frame_events_.events;
  if (archive.require(!cause, cause.value_or("")) &&
      archive.require(events.size() == frame.events.size(), "a frame is not valid")) {
    for (std::size_t i = 0; i < events.size(); ++i) events[i].time = frame.events[i].time;
    frame.events.swap(events);
  }
  if (archive.error()) file_->fail(*archive.error());
  ++summary.frames;
  summary.seconds += frame.seconds;
}

std::optional<Reader::Record> Reader::read_other(RecordFile::Span content) {
  Archive archive = Archive::reading(content);
  std::optional<Record> record;
  Tag tag{};
  archive(tag);
  if (tag == Tag::Clock || tag == Tag::Kept) {
    place_.value.assign(archive.unread().begin(), archive.unread().end());
    record = tag == Tag::Clock ? Record::Clock : Record::Kept;
  } else if (tag == Tag::Values) {
    archive.require(summary.values.empty(), "there are two lists of values");
    for (std::string name; !archive.unread().empty(); archive(summary.values[name])) archive(name);
  } else if (tag == Tag::HasFrames) {
    summary.mode = Mode::Frames;
  } else if (tag == Tag::SuppliedSteps) {
    summary.has_supplied_steps = true;
  } else if (tag == Tag::Parts) {
    std::vector<std::string>& parts = place_.hashes.parts;
    if (archive.require(content.size() < 1'000'000, "there are too many parts")) archive(parts);
    place_.hashes.bytes.assign(parts.size(), 0);
    place_.changing_parts.assign((parts.size() + 7) / 8, 0);
  } else if (tag == Tag::State) {
    if (archive.require(state_.size() < State::max_saved_size + max_item_size,
                        "a state is too large"))
      state_.insert(state_.end(), archive.unread().begin(), archive.unread().end());
  } else if (tag == Tag::NoHashes) {
    lacks_hashes_ = true;
  } else if (tag == Tag::Checksum) {
    std::uint64_t stored = 0;
    archive(stored);
    file_->check(stored);
    summary.is_whole = has_ended_;
  } else if (archive.require(tag == Tag::End, "a record is unknown")) {
    read_hashes(archive.unread());
    has_ended_ = true;
  }
  if (archive.error()) file_->fail(*archive.error());
  return record;
}

void Reader::go_to(const Place& place) {
  place_ = place;
  has_ended_ = lacks_hashes_ = false;
  state_.clear();
  file_->go_to(place.offset);
}

}  // namespace takt::replay
