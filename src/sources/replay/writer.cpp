#include "sources/replay/writer.hpp"

#include <cmath>

namespace takt::replay {
namespace {

constexpr std::size_t bytes_a_checksum = 1024;

// Nothing unless it is a whole number of them, as a frame's time from the wall clock is.
std::optional<std::int64_t> nanoseconds_of(double seconds) {
  if (!(seconds <= 1e6)) return std::nullopt;
  const std::int64_t whole = std::llround(seconds * 1e9);
  return static_cast<double>(whole) / 1e9 == seconds ? std::optional(whole) : std::nullopt;
}

}  // namespace

void Writer::add(Kind kind) {
  if (content_.size() > max_item_size + 1) error = "an input or a value is larger than 16 MB";
  std::size_t head = content_.size() * 4 + static_cast<std::size_t>(kind);
  Archive::writing(bytes_)(head);
  bytes_.insert(bytes_.end(), content_.begin(), content_.end());
  content_.clear();
}

template <class Fill>
void Writer::add_other(Tag tag, Fill fill) {
  content_.push_back(static_cast<std::uint8_t>(tag));
  {
    Archive content = Archive::writing(content_);
    fill(content);
  }
  add(Kind::Other);
}

Writer::Writer(Sink sink, const Values& values, Mode mode) : sink_(std::move(sink)) {
  bytes_.assign(magic.begin(), magic.end());
  bytes_.push_back(format_version);
  add_other(Tag::Values, [&](Archive& archive) {
    for (std::pair<std::string, std::string> value : values) archive(value.first, value.second);
  });
  if (mode == Mode::Frames) add_other(Tag::HasFrames, [](Archive& /*nothing*/) {});
  add_checksum();
}

void Writer::frame(const FrameInput& frame, bool has_offsets) {
  unsigned kind = static_cast<unsigned>(frame.kind) + (has_offsets ? times_are_offsets : 0);
  double seconds = frame.seconds;
  const bool is_same_kind = std::exchange(last_frame_kind_, kind) == kind;
  const double last_seconds = std::exchange(last_frame_seconds_, seconds);
  if (!is_same_kind || seconds != last_seconds || !frame.events.empty()) {
    Archive archive = Archive::writing(content_);
    const auto now = nanoseconds_of(seconds);
    const auto last = nanoseconds_of(last_seconds);
    std::uint64_t code = frame_is_new;
    if (is_same_kind && seconds == last_seconds) {
      code = 0;
    } else if (is_same_kind && now && last) {
      code = 2 * static_cast<std::uint64_t>(*now >= *last ? 2 * (*now - *last)
                                                          : 2 * (*last - *now) - 1);
    }
    archive(code);
    if (code == frame_is_new) archive(kind, seconds);
    if (!frame.events.empty()) archive.count(frame.events.size());
    for (std::size_t i = 0; i < frame.events.size(); ++i) {
      std::optional<double> time = frame.events[i].time;
      if (time == (i == 0 ? 0 : frame.events[i - 1].time)) time.reset();
      archive(time);
    }
  }
  frame_events_.events = frame.events;
  if (Error refusal = frame_codec_.write(frame_events_, content_)) error = std::move(refusal);
  add(Kind::Frame);
  if (!frame.events.empty() || bytes_.size() >= bytes_a_checksum) write();
}

void Writer::hashes(const StepHashes& hashes, bool has_new_parts) {
  hashes_ = hashes.bytes;
  has_hashes_ = true;
  if (!has_new_parts) return;
  std::vector<std::string> names = hashes.parts;
  add_other(Tag::Parts, [&](Archive& archive) { archive(names); });
  written_hashes_.assign(names.size(), 0);
  changing_.assign((names.size() + 7) / 8, 0);
}

// Most parts change in every step or hardly ever, so the set of those that do is seldom written.
void Writer::begin_with_hashes(std::optional<Tag> tag) {
  const bool has_hashes = std::exchange(has_hashes_, false);
  if (!has_hashes && !written_hashes_.empty())
    add_other(Tag::NoHashes, [](Archive& /*nothing*/) {});
  const std::size_t count = has_hashes ? hashes_.size() : 0;
  const auto is_listed = [&](std::size_t i) { return (changing_[i / 8] >> i % 8 & 1) != 0; };
  bool lists_all = true;
  for (std::size_t i = 0; i < count; ++i) {
    const bool changes = hashes_[i] != written_hashes_[i];
    lists_all = lists_all && (is_listed(i) || !changes);
    wasted_bytes_ += is_listed(i) && !changes ? 1 : 0;
  }
  if (count > 0 && (!lists_all || wasted_bytes_ > 4)) {
    wasted_bytes_ = 0;
    std::fill(changing_.begin(), changing_.end(), 0);
    for (std::size_t i = 0; i < count; ++i) {
      if (hashes_[i] != written_hashes_[i])
        changing_[i / 8] |= static_cast<std::uint8_t>(1U << i % 8);
    }
    content_ = changing_;
    add(Kind::ChangingParts);
  }
  if (tag) content_.push_back(static_cast<std::uint8_t>(*tag));
  for (std::size_t i = 0; i < count; ++i) {
    if (is_listed(i)) content_.push_back(written_hashes_[i] = hashes_[i]);
  }
}

void Writer::step(const StepInput& input) {
  begin_with_hashes(std::nullopt);
  if (Error refusal = step_codec_.write(input, content_)) error = std::move(refusal);
  add(Kind::Step);
  write();
}

void Writer::supplied_steps() {
  add_other(Tag::SuppliedSteps, [](Archive& /*nothing*/) {});
}

void Writer::reading(Reading kind, const Bytes& value) {
  content_.push_back(static_cast<std::uint8_t>(kind == Reading::Clock ? Tag::Clock : Tag::Kept));
  content_.insert(content_.end(), value.begin(), value.end());
  add(Kind::Other);
  write();
}

void Writer::state(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const auto piece = bytes.first(std::min<std::size_t>(bytes.size(), 1 << 20));
    add_other(Tag::State,
              [&](Archive& archive) { archive.medium.put(piece.data(), piece.size()); });
    write();
    bytes = bytes.subspan(piece.size());
  }
}

void Writer::end(bool with_checksum) {
  begin_with_hashes(Tag::End);
  add(Kind::Other);
  with_checksum ? add_checksum() : flush();
}

void Writer::add_checksum() {
  std::uint64_t checksum = detail::hash_of(bytes_);
  add_other(Tag::Checksum, [&](Archive& archive) { archive(checksum); });
  flush();
  bytes_.clear();
  written_ = 0;
}

void Writer::write() { bytes_.size() >= bytes_a_checksum ? add_checksum() : flush(); }

void Writer::flush() {
  if (!error && written_ < bytes_.size()) error = sink_(std::span(bytes_).subspan(written_));
  written_ = bytes_.size();
}

}  // namespace takt::replay
