#pragma once

#include <map>

#include "sources/network/referee.hpp"
#include "sources/network/timeline.hpp"

namespace takt::detail {

/// Finds the fields of a desync: it asks the other machine for its state after one step, and
/// compares that with this machine's. The step is the first that differs if both still have it, and
/// else one that is yet to come.
class Inquiry {
 public:
  /// What it works with. Steps count from the start of the network game.
  struct Scope {
    Core& core;
    const Timeline& timeline;
  };

  /// Between steps. The other machine has run about `their_steps`.
  void ask(const Scope& scope, const Referee::Verdict& verdict, std::uint64_t their_steps,
           Stream& stream);
  void hear_question(const Scope& scope, std::size_t machine, Archive& archive, Stream& stream);
  /// Fills in `desync`, and gives true; or gives false if it must ask again.
  bool hear_answer(Archive& archive, const Referee::Verdict& verdict, Desync& desync);

  /// At the end of each step, which may run again.
  void after_step(const Scope& scope) {
    if (!states_.empty()) keep_if_wanted(scope);
  }
  /// Answers that machine, once the step that it has asked for is confirmed.
  void answer_when_due(const Scope& scope, std::size_t machine, Stream& stream);
  [[nodiscard]] bool may_ask() const { return asked_ < most_questions; }
  /// Whether an answer can be compared yet.
  [[nodiscard]] bool is_ready_for(const Stream::Message& answer, const Timeline& timeline) const;
  /// The bytes that an answer may have; 0 if it awaits none.
  [[nodiscard]] std::size_t answer_size() const { return answer_size_; }

 private:
  static constexpr int most_questions = 3;

  void keep_if_wanted(const Scope& scope);
  /// Empty if that state is gone.
  static Bytes past_state(const Scope& scope, std::uint64_t step);
  void forget_unwanted();

  std::map<std::uint64_t, Bytes> states_;           // by step; empty until that has run
  std::array<std::uint64_t, max_machines> owed_{};  // the step that each has asked for, or 0
  std::array<int, max_machines> questions_heard_{};
  std::array<std::uint64_t, 2> own_steps_{};  // that this machine has asked for
  std::size_t answer_size_ = 0;
  int asked_ = 0;
};

}  // namespace takt::detail
