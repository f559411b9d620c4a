#include "replay/reader.hpp"

#include <cerrno>
#include <cstring>

namespace takt::replay {

Reader::Reader(const std::filesystem::path& file)
    : name_(file.string()), file_(file, std::ios::binary) {
  XXH3_64bits_reset(checksum_.get());
  std::error_code ignored;
  if (!file_ || std::filesystem::is_directory(file, ignored)) {
    error = name_ + ": " + std::strerror(file_ ? EISDIR : errno);
    return;
  }
  for (const char letter : magic) {
    if (read_byte() != letter && !error) error = name_ + ": this is not a recording";
  }
  if (read_byte().value_or(0) > format_version && !error)
    error = name_ + ": it was made by a newer version of takt";
  if (!error) read_ahead();
}

void Reader::fail(std::string_view cause) {
  if (!error)
    error = (name_ + ": it is damaged by step " + std::to_string(place_.steps + 1) + ": ")
                .append(cause);
}

std::optional<std::uint8_t> Reader::read_byte() {
  const int read = file_.get();
  if (!file_) return std::nullopt;
  const auto byte = static_cast<std::uint8_t>(read);
  XXH3_64bits_update(checksum_.get(), &byte, 1);
  return byte;
}

bool Reader::read_item() {
  std::size_t size = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = read_byte();
    if (!byte) return false;
    size |= std::size_t{*byte & 0x7FU} << shift;
    if (size > max_item_size || (shift == 21 && *byte >= 0x80))
      return fail("an item is larger than 16 MB"), false;
    if (*byte < 0x80) break;
  }
  item_.resize(size);
  file_.read(reinterpret_cast<char*>(item_.data()), static_cast<std::streamsize>(size));
  XXH3_64bits_update(checksum_.get(), item_.data(), size);
  return static_cast<bool>(file_);
}

void Reader::use_item(Tag tag, std::uint64_t checksum, StepInput& input,
                      std::optional<Digest>& last) {
  Archive archive(std::span<const std::uint8_t>{item_}, {});
  if (tag == Tag::Input) {
    input = {};
    read_input(archive, input);
  } else if (tag == Tag::Values) {
    archive.require(summary.values.empty(), "there are two lists of values");
    for (std::size_t left = archive.count(0); left > 0 && !archive.error(); --left) {
      std::string name;
      archive(name);
      archive(summary.values[name]);
    }
  } else if (tag == Tag::Parts) {
    if (archive.require(item_.size() < 1'000'000, "there are too many parts"))
      archive(place_.parts);
  } else if (tag == Tag::Checksum) {
    std::uint64_t stored = 0;
    archive(stored);
    archive.require(stored == checksum || !checks_, "a checksum does not match");
    XXH3_64bits_reset(checksum_.get());
    summary.is_whole = summary.is_whole || last;
  } else if (archive.require(tag == Tag::End, "an item is unknown")) {
    last.emplace();
    archive(last->sum, last->weighted);
  }
  if (archive.error()) fail(*archive.error());
}

std::optional<Digest> Reader::read_ahead() {
  StepInput input;
  std::optional<Digest> last;
  place_.next_input.reset();
  while (!error) {
    // It is only asked for where an item may start, which keeps the usual step cheap.
    const bool is_checksum = file_.peek() == static_cast<int>(Tag::Checksum);
    const std::uint64_t checksum = is_checksum ? XXH3_64bits_digest(checksum_.get()) : 0;
    const auto first = read_byte();
    if (first >= static_cast<std::uint8_t>(Tag::Input)) {
      if (!read_item()) break;
      use_item(static_cast<Tag>(*first), checksum, input, last);
      continue;
    }
    const auto second = read_byte();
    if (!second) break;
    if (last) fail("there is a step after the end");
    place_.next_input = std::move(input);
    return Digest{*first, *second};
  }
  return last;
}

const Reader::Step* Reader::next() {
  if (error || !place_.next_input) return nullptr;
  step_.input = std::move(*place_.next_input);
  step_.digest = read_ahead();
  summary.steps = std::max(summary.steps, ++place_.steps);
  return error ? nullptr : &step_;
}

const Reader::Place& Reader::place() {
  file_.clear();
  place_.offset = file_.tellg();
  return place_;
}

void Reader::go_to(const Place& place) {
  place_ = place;
  checks_ = false;
  file_.clear();
  file_.seekg(place.offset);
}

Inspection inspect(const std::filesystem::path& file,
                   const std::function<void(std::uint64_t, const StepInput&)>& visit) {
  Reader reader(file);
  while (const Reader::Step* step = reader.next()) {
    if (visit) visit(reader.summary.steps, step->input);
  }
  return {reader.summary, reader.error};
}

Comparison compare(const std::filesystem::path& first, const std::filesystem::path& second) {
  for (const std::filesystem::path* file : {&first, &second}) {
    if (Error error = inspect(*file).error) return {std::nullopt, std::move(error)};
  }
  Reader a(first);
  Reader b(second);
  for (std::uint64_t number = 1;; ++number) {
    const Reader::Step* x = a.next();
    const Reader::Step* y = b.next();
    if (!x && !y) return {};
    std::string what = !x || !y ? "the length" : x->input != y->input ? "the input" : "";
    if (what.empty() && x->digest && y->digest && x->digest != y->digest)
      what = x->digest->blame(*y->digest, a.parts());
    if (!what.empty()) return {Mismatch{number, std::move(what)}, std::nullopt};
  }
}

}  // namespace takt::replay
