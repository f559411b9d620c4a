#pragma once

#include <functional>

#include "sources/source.hpp"
#include "step/input.hpp"
#include "support/log.hpp"

namespace takt::detail {

/// Copies a step's input that the game has given. False, and logged, if it is not well formed.
inline bool take_given(const StepInput& given, StepInput& input, const Log& log) {
  if (const char* cause = why_malformed(given)) {
    log.refuse("a step", std::string("its input is not well formed: ").append(cause));
    return false;
  }
  input = given;
  return true;
}

/// Steps take what the function of `Context::set_step_source` gives.
class GivenSource : public InputSource {
 public:
  explicit GivenSource(const Log& log) : log_(log) {}
  virtual ~GivenSource() = default;

  [[nodiscard]] Calls calls() const override { return Calls::Ignored; }
  std::optional<StepKind> take_step(double /*until*/, StepInput& input) override {
    const StepInput* given = next();
    if (!given || !take_given(*given, input, log_)) return std::nullopt;
    return StepKind::Supplied;
  }

  std::function<const StepInput*()> next;

 private:
  const Log& log_;
};

}  // namespace takt::detail
