#include "context/cue_board.hpp"

#include <algorithm>

#include "context/core.hpp"

namespace takt {
namespace detail {
namespace {

/// How far back a game's own rollback may go and still start no cue twice.
constexpr std::uint64_t remembered_steps = 256;
/// A game that takes steps and no frames never reads its cues.
constexpr std::size_t most_unshown = 100'000;

// Equal names are one string, so their addresses stand for them.
std::pair<const void*, std::uint64_t> identity_of(const Cue& cue) {
  return {cue.name.data(), cue.key};
}

void append(CueBoard::List& list, const Cue& cue) {
  if (list.cues.size() >= most_unshown) list.cues.clear(), list.shown = 0;
  list.cues.push_back(cue);
}

}  // namespace

void CueBoard::Entries::index_doubts() {
  doubts.clear();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_in_doubt) doubts.push_back(i);
  }
  std::ranges::sort(doubts, {},
                    [&](std::size_t i) { return std::pair(identity_of(all[i].cue), i); });
}

CueBoard::Entry* CueBoard::Entries::find_twin(const Cue& cue) {
  Entry* nearest = nullptr;
  std::uint64_t least = Cues::reach + 1;
  const auto identity_at = [&](std::size_t i) { return identity_of(all[i].cue); };
  for (auto i = std::ranges::lower_bound(doubts, identity_of(cue), {}, identity_at);
       i != doubts.end() && identity_at(*i) == identity_of(cue); ++i) {
    Entry& entry = all[*i];
    const std::uint64_t distance =
        std::max(entry.cue.step, cue.step) - std::min(entry.cue.step, cue.step);
    if (entry.is_in_doubt && distance < least) nearest = &entry, least = distance;
    if (least == 0) break;
  }
  return nearest;
}

const char* CueBoard::emit(Cue cue, std::uint64_t moment, Run run) {
  if (std::exchange(last_moment_, moment) != moment) in_last_moment_ = 0;
  if (++in_last_moment_ > max_cues_a_step) return "this step has max_cues_a_step already";
  auto name = names_.find(cue.name);
  if (name == names_.end()) {
    if (names_.size() >= max_cue_names)
      return "there are max_cue_names already; tell cues apart by key";
    name = names_.emplace(cue.name).first;
  }
  cue.name = *name;
  is_idle_ = false;

  if (Entry* twin =
          run == Run::Final ? nullptr : (run == Run::Predicted ? open_ : past_).find_twin(cue)) {
    cue.id = twin->cue.id;
    *twin = {cue, moment};
    return nullptr;
  }
  cue.id = ++last_id_;
  append(started, cue);
  if (run == Run::Predicted) return open_.all.push_back({cue, moment}), nullptr;
  append(confirmed, cue);
  remember({cue, moment});
  return nullptr;
}

// Old ones are dropped in batches, so that each takes constant time.
void CueBoard::remember(const Entry& entry) {
  if (past_.all.size() >= 2 * past_after_sweep_ + 64) {
    std::erase_if(past_.all,
                  [&](const Entry& old) { return old.moment + remembered_steps < entry.moment; });
    past_after_sweep_ = past_.all.size();
    past_.index_doubts();
  }
  past_.all.push_back(entry);
}

void CueBoard::take_back(std::uint64_t moment) {
  for (Entry& entry : open_.all) entry.is_in_doubt = entry.is_in_doubt || entry.moment > moment;
  open_.index_doubts();
  in_last_moment_ = 0;
}

void CueBoard::note_jump(std::uint64_t step) {
  for (Entry& entry : past_.all) entry.is_in_doubt = entry.is_in_doubt || entry.cue.step > step;
  past_.index_doubts();
}

void CueBoard::drop_shown() {
  is_idle_ = open_.all.empty();
  for (List* list : {&started, &confirmed, &retracted}) {
    list->cues.erase(list->cues.begin(), list->cues.begin() + static_cast<std::ptrdiff_t>(
                                                                  std::exchange(list->shown, 0)));
    is_idle_ = is_idle_ && list->cues.empty();
  }
}

// One in doubt waits until the steps that could still emit it have run.
void CueBoard::settle(std::uint64_t moment, std::uint64_t confirmed_moment) {
  const auto ends = [&](const Entry& entry) {
    const bool is_over =
        entry.is_in_doubt ? entry.moment + Cues::reach <= moment : entry.moment <= confirmed_moment;
    if (is_over) append(entry.is_in_doubt ? retracted : confirmed, entry.cue);
    return is_over;
  };
  if (std::erase_if(open_.all, ends) > 0) open_.index_doubts();
  for (List* list : {&started, &confirmed, &retracted}) list->shown = list->cues.size();
}

}  // namespace detail

void Cues::add(const Cue& cue) {
  if (!core_.in_step)
    return core_.log.refuse("cues.emit", "it is for steps; a frame plays its own sounds");
  core_.emit_cue(core_.cue_board, cue);
}

void detail::Core::emit_cue(CueBoard& board, Cue cue) {
  if (is_seeking) return;
  const CueBoard::Run run = prediction.is_on               ? CueBoard::Run::Predicted
                            : step_kind == StepKind::Rerun ? CueBoard::Run::Repeated
                                                           : CueBoard::Run::Final;
  cue.step = simulation.clock.steps();
  if (const char* refusal = board.emit(cue, prediction.moment, run))
    log.refuse("cues.emit", refusal);
}

std::span<const Cue> Cues::started() const { return core_.cue_board.started.cues; }
std::span<const Cue> Cues::confirmed() const { return core_.cue_board.confirmed.cues; }
std::span<const Cue> Cues::retracted() const { return core_.cue_board.retracted.cues; }

}  // namespace takt
