#pragma once

#include <array>
#include <bit>
#include <string_view>
#include <utility>
#include <vector>

#include "schedule/name_map.hpp"

namespace takt::detail {

/// Owners are groups whose name is the bytes of their id.
struct OwnerName {
  explicit OwnerName(std::uint64_t id) : bytes(std::bit_cast<std::array<char, 8>>(id)) {}
  [[nodiscard]] std::string_view text() const { return {bytes.data(), bytes.size()}; }
  std::array<char, 8> bytes;
};

/// The ids that `Owner` objects have.
///
/// A restore hands ids from one object to another, so on the way an id may have two, or none. Only
/// one that has none at the jump's end has ended.
class Owners {
 public:
  /// How an id has fared since a snapshot.
  enum class Fate : std::uint8_t { Kept, Released, Ended };

  [[nodiscard]] std::uint64_t add() { return hold(++last_id_), last_id_; }
  /// An object takes the id, as it was in a snapshot.
  void hold(std::uint64_t id) {
    Record& record = records_[records_.find_or_add(OwnerName(id).text())];
    ++record.holders;
    record.released_at = 0;
  }
  /// An object gives it up. True if what it owns ends now.
  [[nodiscard]] bool let_go(std::uint64_t id) {
    const auto index = records_.find(OwnerName(id).text());
    if (--records_[index].holders > 0) return false;
    records_.erase(index);
    if (jumps_ > 0) orphans_.push_back(id);
    return jumps_ == 0;
  }
  void note_release(std::uint64_t id) {
    records_[records_.find(OwnerName(id).text())].released_at = ++moment_;
  }

  /// An owner's id is this run's own. The id of its first timer is the same in a replay.
  void note_timer(std::string_view name, std::uint64_t timer) {
    std::uint64_t& first = records_[records_.find(name)].first_timer;
    if (first == 0) first = timer;
  }
  /// Calls `visit(name, first_timer)` for each that has had a timer.
  template <class Visit>
  void for_each_first_timer(Visit visit) const {
    records_.for_each([&](auto index) {
      if (records_[index].first_timer != 0)
        visit(records_.name(index), records_[index].first_timer);
    });
  }

  /// For a snapshot to keep.
  [[nodiscard]] std::uint64_t moment() const { return moment_; }
  [[nodiscard]] Fate fate_since(std::uint64_t moment, std::string_view name) const {
    const auto index = records_.find(name);
    if (index == NameMap<Record>::none) return Fate::Ended;
    return records_[index].released_at > moment ? Fate::Released : Fate::Kept;
  }

  void begin_jump() { ++jumps_; }
  /// Calls `end(name)` for each id that the jump has left with no object.
  template <class End>
  void end_jump(End end) {
    --jumps_;
    while (jumps_ == 0 && !orphans_.empty()) {
      const OwnerName name(orphans_.back());
      orphans_.pop_back();
      if (records_.find(name.text()) == NameMap<Record>::none) end(name.text());
    }
  }

 private:
  struct Record {
    int holders = 0;
    std::uint64_t released_at = 0;
    std::uint64_t first_timer = 0;
  };

  NameMap<Record> records_;
  std::vector<std::uint64_t> orphans_;
  std::uint64_t last_id_ = 0;
  std::uint64_t moment_ = 0;  // counts releases
  int jumps_ = 0;
};

}  // namespace takt::detail
