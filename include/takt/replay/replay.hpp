#pragma once

// Recordings: each step's input, and enough of each step's hash to find where a replay differs.
// Link `takt::replay`. docs/replay.md has the format.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "takt/context.hpp"

namespace takt::replay {

/// Nothing, or the file and the cause.
using Error = std::optional<std::string>;
/// What the game asked to keep: its seed, its version, its level.
using Values = std::map<std::string, std::string, std::less<>>;

/// The most bytes of one frame's or step's input, of one kept value, or of the values.
inline constexpr std::size_t max_item_size = std::size_t{16} << 20;

/// What a recording keeps, and what a replay plays.
enum class Mode : std::uint8_t {
  /// The steps' input and nothing else, so nothing that is typed in a menu or the console. A replay
  /// runs at whatever pace `advance` and `tick` set. Live events reach the frame view, and the
  /// calls that the game makes on the simulation between steps are ignored.
  Steps,
  /// Also each frame's time, events and readings of the clock, with all that is not typed in
  /// private. In a replay each `advance` or `tick` is the next recorded frame, and the game does
  /// all else again itself. For rules that run in frames or on real time.
  Frames,
};

/// Records a context from its next step until either ends. Each step is on its way to the disk
/// before it runs, so a recording outlasts a crash in that step.
///
/// Where it starts in mid-game, and after a restore, a load or a reset between steps, it holds the
/// state as a saved game does. If it cannot go on, as on a full disk or with a state that cannot be
/// saved, that is logged, what was recorded stays, and the game runs on.
class Recorder {
 public:
  /// A file that exists is an error. With `Mode::Frames`, make it before the first step.
  Recorder(Context& ctx, const std::filesystem::path& file, const Values& values = {},
           Mode mode = Mode::Steps);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  [[nodiscard]] const Error& error() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

struct Summary {
  Values values;
  std::uint64_t steps = 0;
  std::uint64_t frames = 0;
  double seconds = 0;  ///< Of real time, without ticks.
  /// False if it was cut off. Its last step then has no hash.
  bool is_whole = false;
  Mode mode = Mode::Steps;  ///< `frames` and `seconds` are 0 unless it has frames.
  /// It has frames, but some steps' input came from other machines, a replay or a step source. So
  /// it plays with `Mode::Steps` only.
  bool has_supplied_steps = false;
  /// If it holds the state that it starts from: `ctx.time.steps()` there. A recording's own steps
  /// always count from 1.
  std::optional<std::uint64_t> starts_after;
  int version = 0;  ///< Of the file's format.
  /// Set for a recording whose hashes are of an older kind. It plays, but no difference in the
  /// state can be found, so an empty `mismatch()` does not say that the game came out the same.
  std::optional<std::string> why_unchecked;
};

struct Mismatch {
  std::uint64_t step;  ///< From 1.
  std::string what;    ///< Such as "the part arena", "several parts", "the input" or "the frames".
};

class Playback;

/// Feeds a recording to a context.
class Player {
 public:
  /// Make it before setting up the game, whose calls the recording has. One that holds its first
  /// state also plays on a context that is in use. It reads the whole file
  /// once; after an error the context is as it was.
  Player(Context& ctx, const std::filesystem::path& file, Mode mode = Mode::Steps);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  [[nodiscard]] const Error& error() const;
  [[nodiscard]] const Summary& summary() const;
  /// How many of its steps have been played. After a jump, that is not `ctx.time.steps()`.
  [[nodiscard]] std::uint64_t steps() const;
  /// No step runs then, until `take_over`.
  [[nodiscard]] bool is_finished() const;
  /// The first, if the game has come out differently. The replay goes on all the same.
  [[nodiscard]] const std::optional<Mismatch>& mismatch() const;

  /// Between frames: runs `step` as often as needed to end up after step `number`, or at the end.
  /// Going back needs the game's state in `ctx.state`. False if it cannot get there, or plays
  /// frames.
  bool seek(std::uint64_t number, StepFunction step);
  /// Between frames: the next step is live. When playing steps, the first is always played, since
  /// it has the game's setup. The viewer's own bindings, settings and menus stay.
  void take_over();

 private:
  std::unique_ptr<Playback> playback_;
};

struct Inspection {
  Summary summary;
  Error error;
};
/// Calls `visit` with each step's number and input.
Inspection inspect(const std::filesystem::path& file,
                   const std::function<void(std::uint64_t, const StepInput&)>& visit = nullptr);

struct Comparison {
  std::optional<Mismatch> mismatch;  ///< "the length" if one goes on after the other's end.
  Error error;
  /// False for recordings of two format versions, of which only the input can be compared.
  bool has_compared_hashes = false;
};
Comparison compare(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace takt::replay
