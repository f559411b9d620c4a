// Reading recordings without a game.

#include "replay/reader.hpp"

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
    if (Error error = inspect(*file).error) return {std::nullopt, std::move(error)};
  }
  Reader a(first);
  Reader b(second);
  for (std::uint64_t done = 0;; ++done, a.next(), b.next()) {
    a.skip_to_step();
    b.skip_to_step();
    const Reader::Place& x = a.at();
    const Reader::Place& y = b.at();
    if (x.record != Reader::Record::Stop && y.record != Reader::Record::Stop &&
        x.digest != y.digest)
      return {Mismatch{done, x.digest.blame(y.digest, x.parts)}, std::nullopt};
    if (a.is_over() && b.is_over()) return {};
    if (a.is_over() || b.is_over()) return {Mismatch{done + 1, "the length"}, std::nullopt};
    if (x.input != y.input) return {Mismatch{done + 1, "the input"}, std::nullopt};
  }
}

}  // namespace takt::replay
