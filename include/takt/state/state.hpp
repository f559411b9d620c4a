#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/detail/forward.hpp"
#include "takt/schedule/loops.hpp"
#include "takt/state/archive.hpp"
#include "takt/state/tree.hpp"

namespace takt {

/// A simulation in memory: clocks, effects, timers, loops, what steps know of input, and the game's
/// parts. It keeps callbacks alive, and belongs to its context's thread. Saving into one that has
/// been used allocates nothing, and copies share their memory until one is saved into.
class Snapshot {
 public:
  [[nodiscard]] bool empty() const { return data_ == nullptr; }

 private:
  friend class detail::Core;

  std::shared_ptr<detail::SnapshotData> data_;
};

struct PartHash {
  std::string name;
  std::uint64_t hash;

  friend bool operator==(const PartHash&, const PartHash&) = default;
};

/// What came of a `load`.
struct LoadReport {
  bool is_waiting = false;  ///< It was called in this step, and happens at the step's end.
  std::optional<std::string> error = std::nullopt;
  std::vector<std::string> unknown_parts = {};  ///< That the game lacks. They were passed over.
  std::vector<std::string> missing_parts =
      {};  ///< That the saved game lacks. They were left alone.
};

/// `ctx.state`: the game's own parts of the state, and saved games.
class State {
 public:
  /// Nothing, or the cause and the part.
  using Error = std::optional<std::string>;
  static constexpr std::size_t max_saved_size = std::size_t{1} << 30;

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  /// @name Parts
  /// Adding a name again replaces it. Names that start with "takt." are takt's own.
  /// @{

  /// Puts `object` into snapshots, the hash and saved games. It must stay where it is until it is
  /// removed.
  template <class T>
  void add(std::string_view name, T& object) {
    add_part(name, &detail::type_key<T>, [&object](Archive& archive) { archive(object); });
  }
  /// A part that is a function like `serialize`, for state that is no one object of the game's.
  void add_function(std::string_view name, std::function<void(Archive&)> serialize);
  /// A part that is kept as bytes, as a physics engine or another language gives them. `save`
  /// appends to an empty vector, and must give the same bytes for the same state. If a load fails,
  /// `load` is called again with what `save` gave just before.
  void add_bytes(std::string_view name, std::function<void(Bytes&)> save,
                 std::function<Error(std::span<const std::uint8_t>)> load);
  /// The owner's end removes the part. False if there is no such part.
  bool set_owner(std::string_view name, Owner& owner);
  void remove(std::string_view name);
  [[nodiscard]] bool has_game_parts() const;
  /// @}

  /// @name Looking at the state
  /// @{

  /// takt's own parts, then the game's by name. A mismatch of `ctx.hash()` is in one of them.
  [[nodiscard]] std::vector<PartHash> hashes() const;
  /// The same, as calls of `visit(name, hash)`, which allocates nothing.
  template <class Visit>
  void for_each_hash(Visit visit) const {
    visit_hashes(std::ref(visit));
  }
  /// A copy of all its values by name, also of a state that cannot be saved.
  [[nodiscard]] StateTree tree() const;
  /// @}

  /// @name Saved games
  /// takt/state/files.hpp has the same for files.
  /// @{

  /// Replaces the content of `bytes` with a saved game, which any later version loads. It leaves
  /// out the frontend, settings, and what mods own. A running task is an error, and so is a timer
  /// with a callback and no name.
  [[nodiscard]] Error save(Bytes& bytes) const;
  /// The same into the start of `buffer`. `size` is the bytes that it takes, also if that is more.
  [[nodiscard]] Error save(std::span<std::uint8_t> buffer, std::size_t& size) const;
  /// After an error, all is as it was; otherwise running tasks are cancelled. Each callback comes
  /// from `attach_timer` or `attach_loop`, or else from what has its name now. Inside a step it
  /// happens at the step's end, and `last_load()` then has any error in a part.
  [[nodiscard]] Error load(std::span<const std::uint8_t> bytes);

  [[nodiscard]] const LoadReport& last_load() const { return last_load_; }
  /// From a load that has worked to the end of the next step. That step starts what an older save
  /// lacks.
  [[nodiscard]] bool just_loaded() const { return just_loaded_; }

  /// The game's own version, which its saves carry; 0 by default. Once it is set, a save of a
  /// higher one is refused.
  void set_version(int version) { version_ = version; }
  [[nodiscard]] int version() const { return version_.value_or(0); }
  /// That of the last save that was loaded, and `version()` before any. Inside `serialize` it is
  /// the version of the values at hand: the save's in a load, and else `version()`.
  [[nodiscard]] int loaded_version() const;

  /// A saved game that lacks the part `name` may have it as `old_name`.
  void set_old_name(std::string_view name, std::string_view old_name) {
    new_names_[std::string(old_name)] = name;
  }

  template <TimerCallback F>
  void attach_timer(std::string_view name, F&& callback) {
    timer_callbacks_[std::string(name)] = {loops_.pool_, std::forward<F>(callback)};
  }
  template <std::invocable Tick>
  void attach_loop(std::string_view id, Tick tick) {
    loop_callbacks_[std::string(id)] = loops_.callback_for(std::move(tick));
  }
  /// @}

 private:
  friend class detail::Core;
  friend class detail::Loader;

  using Callbacks = std::map<std::string, detail::Callback, std::less<>>;

  State(detail::Core& core, Loops& loops) : core_(core), loops_(loops) {}
  ~State() = default;

  void add_part(std::string_view name, const void* type, std::function<void(Archive&)> transfer);
  void visit_hashes(const std::function<void(std::string_view, std::uint64_t)>& visit) const;

  detail::Core& core_;
  Loops& loops_;
  Callbacks timer_callbacks_;
  Callbacks loop_callbacks_;
  std::map<std::string, std::string, std::less<>> new_names_;  // of parts, by their old ones
  std::optional<int> version_;
  std::optional<int> loaded_version_;
  LoadReport last_load_;
  bool just_loaded_ = false;
};

}  // namespace takt
