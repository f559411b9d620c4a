#include "sources/network/referee.hpp"

#include "support/mix.hpp"

namespace takt::detail {

Referee::Referee(std::uint64_t start, std::uint64_t chain) : start_(start), confirmed_(start) {
  steps_[start % ring_size].chain = chain;
}

void Referee::open_case(std::size_t player, std::uint64_t step) {
  cases_[player] = {};
  cases_[player].agreed = std::max(step, start_);
  open_cases_ |= bit(player);
}

void Referee::note_step(std::uint64_t step, const State& state) {
  Step& own = steps_[step % ring_size];
  own.digest.take(state, parts_);
  own.chain = mixed(steps_[(step - 1) % ring_size].chain,
                    std::uint64_t{own.digest.sum} << 16 | own.digest.weighted);
}

// Predicted steps have taken the places of the oldest.
const Referee::Step* Referee::find(std::uint64_t step) const {
  const bool is_kept = step >= start_ && step <= confirmed_ &&
                       confirmed_ - step < ring_size - NetworkGame::max_window - 1;
  return is_kept ? &steps_[step % ring_size] : nullptr;
}

void Referee::note_confirmed(std::uint64_t steps) {
  confirmed_ = steps;
  for (const std::size_t player : EachBit{open_cases_}) compare_chains(cases_[player]);
}

void Referee::compare_chains(Case& one) {
  if (!one.theirs || one.theirs->step > confirmed_) return;
  const Evidence::Chain theirs = *std::exchange(one.theirs, std::nullopt);
  const Step* own = find(theirs.step);
  if (!own || theirs.step <= one.agreed || one.differs) return;
  one.differs = static_cast<std::uint32_t>(own->chain) != theirs.hash;
  if (!one.differs) one.agreed = theirs.step;
  if (one.differs && !doubt) doubt = one.agreed;
}

Evidence Referee::evidence_for(std::size_t player) {
  Case& one = cases_[player];
  Evidence evidence;
  if (++one.packets % 4 == 0)
    evidence.chain = {confirmed_, static_cast<std::uint32_t>(find(confirmed_)->chain)};
  if (one.differs && !verdict) evidence.asks_after = one.agreed;
  if (const auto after = std::exchange(one.asked_after, std::nullopt)) {
    evidence.digests_after = *after;
    for (const Step* step = find(*after + 1);
         step && evidence.digest_count < Evidence::most_digests;
         step = find(*after + 1 + evidence.digest_count))
      evidence.digests[evidence.digest_count++] = step->digest;
  }
  return evidence;
}

void Referee::hear(std::size_t player, const Evidence& evidence) {
  Case& one = cases_[player];
  if (evidence.asks_after) one.asked_after = evidence.asks_after;
  if (!has_bit(open_cases_, player)) return;
  if (!one.theirs || one.theirs->step > confirmed_ + ring_size) one.theirs = evidence.chain;
  compare_chains(one);
  if (!one.differs || verdict) return;

  for (std::size_t i = 0; i < evidence.digest_count && !verdict; ++i) {
    const Step* own = evidence.digests_after + i == one.agreed ? find(one.agreed + 1) : nullptr;
    if (!own) continue;
    if (own->digest != evidence.digests[i]) {
      const std::optional<std::string> part = own->digest.blame(evidence.digests[i], parts_);
      verdict = {one.agreed + 1, player, part, part ? "the part " + *part : "several parts"};
    }
    ++one.agreed;
  }
  if (!verdict && one.agreed < confirmed_ && !find(one.agreed + 1))
    verdict = {one.agreed + 1, player, std::nullopt,
               "this step or a later one, too long ago to tell the part"};
}

}  // namespace takt::detail
