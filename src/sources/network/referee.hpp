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
    std::optional<std::string> part;  ///< If it is one alone.
    std::string what;
  };

  /// It starts after a confirmed step, which has that `chain()` on another machine.
  explicit Referee(std::uint64_t start = 0, std::uint64_t chain = 0);

  /// The state after `step`, which may run again.
  void note_step(std::uint64_t step, const State& state);
  void note_confirmed(std::uint64_t steps);

  /// A hash of all steps that are confirmed.
  [[nodiscard]] std::uint64_t chain() const { return steps_[confirmed_ % ring_size].chain; }

  /// That machine is compared from after `step` on. Until then, it only gets answers.
  void open_case(std::size_t player, std::uint64_t step);
  /// For a packet to that player.
  [[nodiscard]] Evidence evidence_for(std::size_t player);
  void hear(std::size_t player, const Evidence& evidence);

  std::optional<std::uint64_t> doubt;  ///< The last step that was agreed when one first was not.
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
  void compare_chains(Case& one);

  std::array<Step, ring_size> steps_{};
  std::uint64_t start_;
  std::uint64_t confirmed_;
  std::vector<std::string> parts_;
  std::array<Case, max_machines> cases_{};
  Bits open_cases_ = 0;
};

}  // namespace takt::detail
