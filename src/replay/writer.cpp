#include "replay/writer.hpp"

#include <xxhash.h>

#include <cerrno>
#include <cstring>

namespace takt::replay {
namespace {

constexpr std::size_t bytes_a_checksum = 1024;

std::FILE* create(const std::filesystem::path& file) {
#ifdef _WIN32
  return _wfopen(file.c_str(), L"wbx");
#else
  return std::fopen(file.c_str(), "wbx");
#endif
}

}  // namespace

template <class Fill>
void Writer::add_item(Tag tag, Fill fill) {
  item_.clear();
  {
    Archive content = Archive::writing(item_);
    fill(content);
  }
  if (item_.size() > max_item_size) error = "an input or a value is larger than 16 MB";
  bytes_.push_back(static_cast<std::uint8_t>(tag));
  Archive::writing(bytes_)(item_);
}

Writer::Writer(const std::filesystem::path& file, const Values& values)
    : file_(create(file), [](std::FILE* open) { return std::fclose(open); }) {
  if (!file_) {
    error = std::strerror(errno);
    return;
  }
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  bytes_.assign(magic.begin(), magic.end());
  bytes_.push_back(format_version);
  add_item(Tag::Values, [&](Archive& archive) {
    for (std::pair<std::string, std::string> value : values) archive(value.first, value.second);
  });
  add_checksum();
}

void Writer::frame(FrameInput::Kind kind, double seconds, const std::vector<Event>& events) {
  std::int64_t change = single_reach;
  if (kind == last_kind_ && seconds == last_seconds_) {
    change = 0;
  } else if (const auto now = units_of(seconds), last = units_of(last_seconds_);
             kind == last_kind_ && now && last) {
    change = *now - *last;
  }
  last_kind_ = kind;
  last_seconds_ = seconds;
  if (!events.empty()) add_events(events);

  if (change < -single_reach || change >= single_reach) {
    add_waiting_frame();
    add_item(Tag::Frame, [&](Archive& archive) {
      std::optional<std::int64_t> units = units_of(seconds);
      archive(kind, units);
      if (!units) archive(seconds);
    });
  } else if (waiting_frame_ && std::abs(*waiting_frame_) <= pair_reach &&
             std::abs(change) <= pair_reach) {
    const int first = *std::exchange(waiting_frame_, std::nullopt);
    bytes_.push_back(static_cast<std::uint8_t>(first_pair + (first + pair_reach) * pair_base +
                                               change + pair_reach));
  } else {
    add_waiting_frame();
    waiting_frame_ = static_cast<int>(change);
    if (!events.empty()) add_waiting_frame();
  }
  write();
}

// A key that is held sends the same events again and again.
void Writer::add_events(const std::vector<Event>& events) {
  add_waiting_frame();
  expected_.add(events);
  const std::size_t before = bytes_.size();
  add_item(Tag::Events, [&](Archive& archive) { write_events(archive, events); });
  if (item_ == last_events_) {
    bytes_.resize(before);
    bytes_.push_back(static_cast<std::uint8_t>(Tag::EventsAgain));
  }
  last_events_.swap(item_);
}

void Writer::add_waiting_frame() {
  if (!waiting_frame_) return;
  bytes_.push_back(static_cast<std::uint8_t>(first_single + single_reach + *waiting_frame_));
  waiting_frame_.reset();
}

void Writer::step(const StepInput& input, Digest of_last_step) {
  const bool has_frame = waiting_frame_ == 0;
  has_frame ? waiting_frame_.reset() : add_waiting_frame();
  if (input != expected_.input)
    add_item(Tag::Input, [&](Archive& archive) { write_input(archive, input); });
  expected_.input.events.clear();
  bytes_.push_back(static_cast<std::uint8_t>(of_last_step.sum));
  bytes_.push_back(
      static_cast<std::uint8_t>(of_last_step.weighted | (has_frame ? step_with_frame : 0)));
  write();
}

void Writer::reading(Reading kind, const Bytes& value) {
  add_waiting_frame();
  add_item(kind == Reading::Clock ? Tag::Clock : Tag::Kept, [&](Archive&) { item_ = value; });
  write();
}

void Writer::parts(std::vector<std::string>& names) {
  add_item(Tag::Parts, [&](Archive& archive) { archive(names); });
}

void Writer::end(Digest of_last_step) {
  add_waiting_frame();
  add_item(Tag::End, [&](Archive& archive) { archive(of_last_step.sum, of_last_step.weighted); });
  add_checksum();
}

void Writer::add_checksum() {
  std::uint64_t checksum = XXH3_64bits(bytes_.data(), bytes_.size());
  add_item(Tag::Checksum, [&](Archive& archive) { archive(checksum); });
  flush();
  bytes_.clear();
  written_ = 0;
}

void Writer::write() { bytes_.size() >= bytes_a_checksum ? add_checksum() : flush(); }

void Writer::flush() {
  const std::size_t size = bytes_.size() - written_;
  if (!error && size > 0 && std::fwrite(&bytes_[written_], 1, size, file_.get()) != size)
    error = std::strerror(errno);
  written_ = bytes_.size();
}

}  // namespace takt::replay
