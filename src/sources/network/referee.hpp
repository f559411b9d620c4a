#pragma once

#include <array>

#include "sources/network/packet.hpp"

namespace takt::detail {

/// Compares this machine's confirmed steps with those of the others.
///
/// Now and then a packet has a hash of all steps so far. Only when two of those differ do the
/// machines ask each other for each step's digest, to find the first step and its part.
class Referee {
 public:
  struct Verdict {
    std::uint64_t step;
    std::size_t player;
    std::string what;
  };

  /// The state after `step`, which may run again.
  void note_step(std::uint64_t step, const State& state);
  void note_confirmed(std::uint64_t steps);

  /// For a packet to that player.
  [[nodiscard]] Evidence evidence_for(std::size_t player);
  void hear(std::size_t player, const Evidence& evidence);

  std::optional<Verdict> verdict;

 private:
  struct Step {
    Digest digest;
    std::uint64_t chain = 0;
  };
  struct Case {
    std::uint64_t agreed = 0;               // steps
    std::optional<Evidence::Chain> theirs;  // of a step that is not confirmed here yet
    bool differs = false;                   // after those that are agreed
    std::optional<std::uint64_t> asked_after;
    unsigned packets = 0;
  };

  /// Null unless it is confirmed, and still kept.
  [[nodiscard]] const Step* find(std::uint64_t step) const;
  void compare_chains(Case& one) const;

  std::array<Step, ring_size> steps_{};
  std::uint64_t confirmed_ = 0;
  std::vector<std::string> parts_;
  std::array<Case, max_players> cases_{};
};

}  // namespace takt::detail
