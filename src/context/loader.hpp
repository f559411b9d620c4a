#pragma once

#include "context/core.hpp"
#include "state/saved_game.hpp"

namespace takt::detail {

/// The scene of a context's archives, which is also `Core::scene` while it lives.
class SceneScope : public Scene {
 public:
  explicit SceneScope(Core& core);
  SceneScope(const SceneScope&) = delete;
  SceneScope& operator=(const SceneScope&) = delete;
  ~SceneScope();

 private:
  Core& core_;
  const Scene* outer_;
};

/// Loads one saved game into a context, wholly or not at all.
class Loader {
 public:
  /// The bytes must outlive it.
  Loader(Core& core, std::span<const std::uint8_t> bytes) : core_(core), bytes_(bytes) {}

  /// Checks what it can without touching the game.
  [[nodiscard]] Refusal open();
  /// After `open`, and outside a step. It also fills `last_load()`.
  [[nodiscard]] Refusal load();

 private:
  /// Unless it `keeps` what it has read, the game is put back even if all was well.
  Refusal attempt(bool keeps);
  Refusal read_parts(Undo& undo);
  void read_own_part(Archive& archive, std::size_t index);
  void read_timers(Archive& archive);

  Core& core_;
  std::span<const std::uint8_t> bytes_;
  SavedGame game_;
  LoadReport report_;
};

}  // namespace takt::detail
