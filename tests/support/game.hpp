#pragma once

#include <gmock/gmock.h>

#include <string>
#include <takt/takt.hpp>
#include <vector>

#include "support/dice.hpp"

namespace takt::test {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr double step = 1.0 / 60;

/// A context whose log is kept, and whose wall clock the test sets.
class Game : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(logged, IsEmpty()) << "the test did not expect these"; }

  Options options() {
    return {.log = [this](std::string_view line) { logged.emplace_back(line); },
            .wall_clock = [this] { return wall; }};
  }

  void expect_logged(const std::string& part) {
    ASSERT_FALSE(logged.empty()) << "nothing was logged; expected " << part;
    EXPECT_THAT(logged.front(), HasSubstr(part));
    logged.erase(logged.begin());
  }

  void ticks(int count, StepFunction function = {}) {
    for (int i = 0; i < count; ++i) ctx.tick(function);
  }

  /// The steps that one frame takes.
  int frame(double seconds) {
    int steps = 0;
    ctx.advance(seconds, [&] { ++steps; });
    return steps;
  }

  /// The steps up to the first in which `condition` holds, or -1 if none does within `limit`.
  template <class Condition>
  int steps_until(Condition condition, int limit = 100'000) {
    bool met = false;
    for (int steps = 1; steps <= limit; ++steps) {
      ctx.tick([&] { met = condition(); });
      if (met) return steps;
    }
    return -1;
  }

  int steps_until_fired(std::string_view name, int limit = 100'000) {
    return steps_until([&] { return ctx.time.fired(name); }, limit);
  }

  /// Takes a step and runs `check` in it, then again for the frame.
  template <class Check>
  void in_both_views(Check check) {
    ctx.tick([&] {
      SCOPED_TRACE("in the step");
      check();
    });
    SCOPED_TRACE("in the frame");
    check();
  }

  void tap(Key key) {
    ctx.events.key_down(key);
    ctx.events.key_up(key);
  }

  std::vector<std::string> logged;
  double wall = 1000;
  Context ctx{options()};
};

template <class T>
std::vector<T> to_vector(std::span<const T> span) {
  return {span.begin(), span.end()};
}

}  // namespace takt::test
