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

/// `ctx.state`: the game's own parts of the state, and saved games.
class State {
 public:
  /// Nothing, or the cause and the part.
  using Error = std::optional<std::string>;
  static constexpr std::size_t max_saved_size = std::size_t{1} << 30;

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  /// Puts `object`, which `Archive` must take, into snapshots, the hash and saved games. It must
  /// stay where it is until it is removed. Adding a name again replaces it. Names that start with
  /// "takt." are takt's own.
  template <class T>
  void add(std::string_view name, T& object) {
    add_part(name, [&object](Archive& archive) { archive(object); });
  }
  void remove(std::string_view name);

  /// takt's own parts, then the game's by name. A mismatch of `ctx.hash()` is in one of them.
  [[nodiscard]] std::vector<PartHash> hashes() const;
  /// The same, as calls of `visit(name, hash)`, which allocates nothing.
  template <class Visit>
  void for_each_hash(Visit visit) const {
    visit_hashes(std::ref(visit));
  }
  [[nodiscard]] bool has_game_parts() const { return !parts_.empty(); }

  /// Replaces the content of `bytes` with a saved game, which any later version loads. It leaves
  /// out the frontend, settings, and ties to owners. A timer
  /// with a callback and no name is an error.
  [[nodiscard]] Error save(Bytes& bytes) const;
  /// The same into the start of `buffer`. `size` is the bytes that it takes, also if that is more.
  [[nodiscard]] Error save(std::span<std::uint8_t> buffer, std::size_t& size) const;
  /// After an error, all is as it was. A part that the bytes do not have is left alone. Each
  /// callback comes from `attach_timer` or `attach_loop`, or else from what has its name now.
  /// Inside a step it happens at the step's end, and an error in a part is logged then.
  [[nodiscard]] Error load(std::span<const std::uint8_t> bytes);

  template <TimerCallback F>
  void attach_timer(std::string_view name, F&& callback) {
    timer_callbacks_[std::string(name)] = {loops_.pool_, std::forward<F>(callback)};
  }
  template <std::invocable Tick>
  void attach_loop(std::string_view id, Tick tick) {
    loop_callbacks_[std::string(id)] = loops_.callback_for(std::move(tick));
  }

 private:
  friend class detail::Core;

  using Callbacks = std::map<std::string, detail::Callback, std::less<>>;

  State(detail::Core& core, Loops& loops) : core_(core), loops_(loops) {}
  ~State() = default;

  void add_part(std::string_view name, std::function<void(Archive&)> part);
  /// Calls `visit(name, write)` for each part, where `write` takes an archive.
  template <class Visit>
  void for_each_part(Visit visit) const;
  void visit_hashes(const std::function<void(std::string_view, std::uint64_t)>& visit) const;
  /// Into `saved_`.
  Error write_saved_game() const;
  /// `bytes` have the right start, version and checksum.
  Error read_saved_game(std::span<const std::uint8_t> bytes);
  Error read_part(const std::string& name, std::span<const std::uint8_t> bytes, int version);
  [[nodiscard]] std::uint64_t hash() const;

  detail::Core& core_;
  Loops& loops_;
  std::map<std::string, std::function<void(Archive&)>, std::less<>> parts_;
  Callbacks timer_callbacks_;
  Callbacks loop_callbacks_;
  mutable Bytes part_;  // these two are kept for their memory
  mutable Bytes saved_;
};

}  // namespace takt
