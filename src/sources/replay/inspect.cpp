// Reading recordings without a game.

#include "sources/replay/reader.hpp"

namespace takt::replay {

Inspection inspect(const std::filesystem::path& file,
                   const std::function<void(std::uint64_t, const StepInput&)>& visit) {
  Reader reader(file);
  for (reader.skip_to_step(); !reader.is_over(); reader.next(), reader.skip_to_step()) {
    if (visit) visit(reader.at().steps, reader.at().input);
  }
  return {reader.summary, reader.error};
}

Comparison compare(const std::filesystem::path& first, const std::filesystem::path& second) {
  for (const std::filesystem::path* file : {&first, &second}) {
    if (Error error = inspect(*file).error) return {std::nullopt, std::move(error), false};
  }
  Reader a(first);
  Reader b(second);
  Comparison result{std::nullopt, std::nullopt, a.summary.version == b.summary.version};
  for (std::uint64_t done = 0; !result.mismatch; ++done, a.next(), b.next()) {
    a.skip_to_step();
    b.skip_to_step();
    const Reader::Place& x = a.at();
    const Reader::Place& y = b.at();
    const bool have_hashes = result.has_compared_hashes && x.has_hashes && y.has_hashes &&
                             x.record != Reader::Record::Stop && y.record != Reader::Record::Stop;
    if (auto what = have_hashes ? x.hashes.difference(y.hashes) : std::nullopt) {
      // Version 1 has two sums over all parts, which cannot tell for sure which one differs.
      result.mismatch = {done, a.summary.version == 1 ? "the state" : std::move(*what)};
    } else if (a.is_over() && b.is_over()) {
      break;
    } else if (a.is_over() || b.is_over()) {
      result.mismatch = {done + 1, "the length"};
    } else if (x.input != y.input) {
      result.mismatch = {done + 1, "the input"};
    }
  }
  return result;
}

}  // namespace takt::replay
