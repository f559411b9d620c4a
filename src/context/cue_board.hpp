#pragma once

#include <set>
#include <string>
#include <vector>

#include "takt/context/cues.hpp"

namespace takt::detail {

/// Follows each cue from its start to its end, and keeps the lists that a frame shows.
///
/// A *moment* counts the steps that stand, whatever the game's own jumps do to its step number.
class CueBoard {
 public:
  struct List {
    std::vector<Cue> cues;
    std::size_t shown = 0;  ///< The first of those, which a frame has had.
  };
  enum class Run : std::uint8_t {
    Final,      ///< The step has not run before, and will not again.
    Predicted,  ///< It is one of a rollback game's.
    Repeated,   ///< The game's own rollback runs it again.
  };

  /// Gives null, or why it is refused. The cue's name need not last.
  [[nodiscard]] const char* emit(Cue cue, std::uint64_t moment, Run run);
  /// Predicted steps after `moment` will run again.
  void take_back(std::uint64_t moment);
  /// The game has jumped to that step, and may itself run those after it again.
  void note_jump(std::uint64_t step);

  [[nodiscard]] bool is_idle() const { return is_idle_; }
  void begin_frame() {
    if (!is_idle_) drop_shown();
  }
  /// Steps up to `confirmed_moment` can no longer change.
  void end_frame(std::uint64_t moment, std::uint64_t confirmed_moment) {
    if (!is_idle_) settle(moment, confirmed_moment);
  }

  List started;
  List confirmed;
  List retracted;

 private:
  struct Entry {
    Cue cue;
    std::uint64_t moment;
    bool is_in_doubt = false;  // its step is to run again, and has not emitted it so far
  };
  /// Entries, of which those in doubt can be found by name and key.
  struct Entries {
    void index_doubts();
    /// The one in doubt that is nearest to `cue`, within reach.
    Entry* find_twin(const Cue& cue);

    std::vector<Entry> all;
    std::vector<std::size_t> doubts;  // sorted by name and key
  };

  void drop_shown();
  void settle(std::uint64_t moment, std::uint64_t confirmed_moment);
  void remember(const Entry& entry);

  std::set<std::string, std::less<>> names_;
  Entries open_;  // of predicted steps
  Entries past_;  // of the latest final steps
  std::size_t past_after_sweep_ = 0;
  std::uint64_t last_id_ = 0;
  std::uint64_t last_moment_ = 0;
  std::size_t in_last_moment_ = 0;
  bool is_idle_ = true;  // the lists are empty, and no cue is open
};

}  // namespace takt::detail
