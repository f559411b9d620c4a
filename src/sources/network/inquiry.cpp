#include "sources/network/inquiry.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

struct Question {
  std::uint64_t first_wrong = 0;  ///< 0 if the asker no longer has that state.
  std::uint64_t later = 0;
  TAKT_FIELDS(first_wrong, later)
};

Bytes present_state(Core& core) {
  std::span<const std::uint8_t> bytes;
  core.write_saved_game(Core::Purpose::Looking, bytes);  // a part shows its own error
  return {bytes.begin(), bytes.end()};
}

void post_answer(Stream& stream, std::uint64_t step, Bytes& state) {
  stream.post(Stream::Kind::Answer, [&](Archive& archive) { archive(step, state); });
}

}  // namespace

Bytes Inquiry::past_state(const Scope& scope, std::uint64_t step) {
  Bytes state;
  if (const Snapshot* past = scope.timeline.state_after(step))
    scope.core.look_at(past, [&] { return state = present_state(scope.core), Refusal(); });
  return state;
}

void Inquiry::ask(const Scope& scope, const Referee::Verdict& verdict, std::uint64_t their_steps,
                  Stream& stream) {
  Bytes state = past_state(scope, verdict.step);
  const std::uint64_t lead = std::uint64_t{30} << asked_++;
  Question question{state.empty() ? 0 : verdict.step,
                    std::max(scope.timeline.steps, their_steps) + lead};
  answer_size_ = 2 * present_state(scope.core).size();
  own_steps_ = {question.first_wrong, question.later};
  if (!state.empty()) states_[verdict.step] = std::move(state);
  states_[question.later];
  stream.post(Stream::Kind::Question, [&](Archive& archive) { archive(question); });
}

void Inquiry::hear_question(const Scope& scope, std::size_t machine, Archive& archive,
                            Stream& stream) {
  if (questions_heard_[machine] == most_questions) return;
  ++questions_heard_[machine];
  Question question;
  archive(question);
  Bytes state = question.first_wrong > 0 ? past_state(scope, question.first_wrong) : Bytes();
  if (!state.empty() || question.later <= scope.timeline.steps)
    return post_answer(stream, question.first_wrong, state);
  owed_[machine] = question.later;
  states_[question.later];
}

void Inquiry::keep_if_wanted(const Scope& scope) {
  if (const auto wanted = states_.find(scope.timeline.steps); wanted != states_.end())
    wanted->second = present_state(scope.core);
}

void Inquiry::answer_when_due(const Scope& scope, std::size_t machine, Stream& stream) {
  if (owed_[machine] == 0 || owed_[machine] > scope.timeline.confirmed) return;
  const std::uint64_t step = std::exchange(owed_[machine], 0);
  post_answer(stream, step, states_[step]);
  forget_unwanted();
}

bool Inquiry::is_ready_for(const Stream::Message& answer, const Timeline& timeline) const {
  std::uint64_t step = 0;
  Archive::reading(answer.bytes)(step);
  return step != own_steps_[1] || step <= timeline.confirmed;
}

bool Inquiry::hear_answer(Archive& archive, const Referee::Verdict& verdict, Desync& desync) {
  constexpr std::size_t most_fields = 20;
  std::uint64_t step = 0;
  Bytes there;
  archive(step, there);
  const bool is_asked_for = step != 0 && std::ranges::count(own_steps_, step) > 0;
  Bytes here = is_asked_for ? states_[step] : Bytes();
  own_steps_ = {};
  answer_size_ = 0;
  forget_unwanted();
  const StateTree own(here);
  const StateTree theirs(there);
  if (own.error() || theirs.error()) return false;

  desync.shown_step = desync.step + (step - verdict.step);
  desync.fields = own.differences(theirs, most_fields, verdict.part);
  if (desync.fields.empty()) desync.fields = own.differences(theirs, most_fields);
  desync.here = std::move(here);
  desync.there = std::move(there);
  if (desync.fields.empty()) return true;
  desync.what.append("; here and there after step ")
      .append(std::to_string(desync.shown_step))
      .append(", ")
      .append(desync.fields[0]);
  return true;
}

void Inquiry::forget_unwanted() {
  std::erase_if(states_, [&](const auto& each) {
    return std::ranges::count(owed_, each.first) + std::ranges::count(own_steps_, each.first) == 0;
  });
}

}  // namespace takt::detail
