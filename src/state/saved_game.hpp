#pragma once

// The frame of a saved game: its start, its parts by name, and its checksum. docs/saved-games.md
// has the format.

#include <optional>
#include <string>
#include <vector>

#include "state/shapes.hpp"

namespace takt::detail {

inline constexpr std::string_view saved_game_magic = "TAKTSAVE";
inline constexpr std::size_t max_saved_game_size = std::size_t{1} << 30;

/// Later versions have `hash_of`.
[[nodiscard]] std::uint64_t checksum_of_version_1(std::span<const std::uint8_t> bytes);

/// The archive's error, if it has one, with the name of the part and the path in it.
[[nodiscard]] std::optional<std::string> in_part(std::string_view name, const Archive& archive);

/// Finds the parts in a saved game of any version. It points into those bytes.
struct SavedGame {
  struct Part {
    std::string_view name;
    std::span<const std::uint8_t> bytes;
  };

  /// Gives nothing, or why the bytes are no whole saved game.
  [[nodiscard]] std::optional<std::string> open(std::span<const std::uint8_t> bytes);
  /// Null in version 1, whose values are bare.
  [[nodiscard]] Shapes* names() { return format == 1 ? nullptr : &shapes; }

  int format = 0;
  int version = 0;  ///< The game's.
  std::vector<Part> parts;
  Shapes shapes;
};

/// Writes saved games, in memory that it keeps from one to the next.
class SavedGameWriter {
 public:
  void begin(int version, std::size_t part_count);
  /// `write(archive)` passes one value. If it is refused, the part holds the cause as a text.
  template <class Write>
  std::optional<std::string> add(std::string_view name, Scene& scene, const Write& write) {
    const std::size_t start = begin_part(name);
    Archive archive(Pass::Write, bytes_, start, &scene);
    archive.medium.shapes = &shapes_;
    write(archive);
    return end_part(name, start, archive);
  }
  /// Valid until the next `begin`.
  [[nodiscard]] std::span<const std::uint8_t> finish();

 private:
  /// Gives where the value starts.
  std::size_t begin_part(std::string_view name);
  std::optional<std::string> end_part(std::string_view name, std::size_t start, Archive& archive);

  Bytes bytes_;
  std::size_t size_ = 0;  // of those
  Shapes shapes_;
};

}  // namespace takt::detail
