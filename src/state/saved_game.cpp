#include "state/saved_game.hpp"

#include "state/hashing.hpp"

namespace takt::detail {
namespace {

constexpr std::uint8_t format_version = 2;
constexpr std::size_t checksum_size = 8;

std::string_view take_name(Archive& archive) {
  const std::span<const std::uint8_t> name = ReadPass{{archive}}.bytes();
  return {reinterpret_cast<const char*>(name.data()), name.size()};
}

}  // namespace

// A sum with a term for each 8 bytes.
std::uint64_t checksum_of_version_1(std::span<const std::uint8_t> bytes) {
  std::uint64_t sum = bytes.size();
  for (std::size_t start = 0; start < bytes.size(); start += 8) {
    std::array<std::uint8_t, 8> word{};
    std::copy_n(&bytes[start], std::min<std::size_t>(8, bytes.size() - start), word.begin());
    sum += mixed((start / 8 + 1) * 0xD1B54A32D192ED03, get_little<std::uint64_t>(word.data()));
  }
  return sum;
}

std::optional<std::string> in_part(std::string_view name, const Archive& archive) {
  if (!archive.error()) return std::nullopt;
  const std::string& path = archive.medium.path;
  std::string message = std::string("the part ").append(name).append(": ").append(*archive.error());
  if (!path.empty()) message.append(", at ").append(name).append(path, 0, 300);
  return path.size() > 300 ? message + "..." : message;
}

std::optional<std::string> SavedGame::open(std::span<const std::uint8_t> bytes) {
  const std::size_t start = saved_game_magic.size() + 1;
  if (bytes.size() > max_saved_game_size) return "it is larger than 1 GB";
  if (bytes.size() < start || !std::ranges::equal(bytes.first(start - 1), saved_game_magic) ||
      bytes[start - 1] == 0)
    return "it is not a saved game";
  format = bytes[start - 1];
  if (format > format_version) return "it was saved by a newer version of takt";
  if (bytes.size() < start + checksum_size) return "it is damaged or cut off";
  const auto content = bytes.first(bytes.size() - checksum_size);
  if ((format == 1 ? checksum_of_version_1 : hash_of)(content) !=
      get_little<std::uint64_t>(&bytes[content.size()]))
    return "it is damaged or cut off";

  Archive archive = Archive::reading(content.subspan(start));
  Medium& medium = archive.medium;
  if (format > 1) archive(version);
  const std::size_t count = format > 1 ? archive.count(0) : 0;
  while (format > 1 ? parts.size() < count : medium.left() > 0) {
    if (!archive.require(parts.size() < Shapes::max_names, "it has too many parts")) break;
    const std::string_view name = take_name(archive);
    const std::uint8_t* length = format > 1 ? medium.take(4) : nullptr;
    const std::size_t size = length ? get_little<std::uint32_t>(length) : medium.take_count();
    if (const std::uint8_t* value = medium.take(size)) parts.push_back({name, {value, size}});
  }
  if (format > 1) shapes.read(archive);
  if (archive.require(medium.left() == 0, "there is more after its end")) return std::nullopt;
  return "it is damaged: " + *archive.error();
}

void SavedGameWriter::begin(int version, std::size_t part_count) {
  shapes_.clear();
  Archive bare(Pass::Write, bytes_, 0, nullptr);
  bare.medium.put(saved_game_magic.data(), saved_game_magic.size());
  bare.medium.put(&format_version, 1);
  bare(version, part_count);
  size_ = bare.medium.written();
}

std::size_t SavedGameWriter::begin_part(std::string_view name) {
  Archive bare(Pass::Write, bytes_, size_, nullptr);
  bare.text(name);
  return bare.medium.written() + 4;  // for the value's length
}

std::optional<std::string> SavedGameWriter::end_part(std::string_view name, std::size_t start,
                                                     Archive& archive) {
  std::optional<std::string> error = in_part(name, archive);
  if (error) {
    archive.medium.next = bytes_.data() + start;
    archive.text(*error);
  }
  size_ = archive.medium.written();
  put_little(&bytes_[start - 4], static_cast<std::uint32_t>(size_ - start));
  return error;
}

std::span<const std::uint8_t> SavedGameWriter::finish() {
  Archive bare(Pass::Write, bytes_, size_, nullptr);
  shapes_.write(bare);
  size_ = bare.medium.written();
  const std::uint64_t checksum = hash_of(std::span(bytes_).first(size_));
  put_little(bare.medium.room_for(checksum_size), checksum);
  return std::span(bytes_).first(size_ + checksum_size);
}

}  // namespace takt::detail
