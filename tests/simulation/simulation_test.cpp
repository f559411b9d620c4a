// The simulation alone. This program is linked with no frontend, context or source.

#include "simulation/simulation.hpp"

#include <gmock/gmock.h>

#include "simulation/own_parts.hpp"
#include "support/dice.hpp"

namespace takt::detail {
namespace {

class Alone : public testing::Test {
 protected:
  Alone() {
    StepInput setup;
    for (const char* name : {"jump", "dash", "car.horn"}) setup.add(command::DefineAction{name});
    simulation.begin_step(setup);
  }

  /// One key that is bound to all three actions, to "dash" with Shift.
  static StepInput press(bool has_shift) {
    StepInput input;
    for (const std::string_view name : {"jump", "dash", "car.horn"}) {
      if (name == "dash" && !has_shift) continue;
      input.actions.push_back({.action = ActionName(name),
                               .value = {1, 0},
                               .input = 7,
                               .modifiers = name == "dash",
                               .form = ActionInput::Form::Key,
                               .continues = name != "jump"});
    }
    return input;
  }
  static StepInput release() { return {.actions = {{.action = {}, .value = {}, .input = 7}}}; }

  /// The actions that have `flag` after that step.
  std::string step(StepInput input, unsigned flag = ActionFlag::Pressed) {
    simulation.begin_step(input);
    std::string names;
    for (const char* name : {"jump", "dash", "car.horn"}) {
      if (simulation.input.actions.players[0].triggers.has(catalog.find(name), flag)) names += name;
    }
    return names;
  }

  static std::uint64_t hash(const Simulation& of) {
    detail::Hasher hasher;
    Archive archive(hasher, nullptr);
    write_actions(archive, of.input);
    Ticks now = of.clock.game_clock.now;
    archive(now);
    return archive.medium.hash();
  }

  Catalog catalog;
  Simulation simulation{catalog};
};

TEST_F(Alone, ChoosesAmongAnEdgesActionsByItsOwnContextsAndThenByChord) {
  EXPECT_EQ(step(press(false)), "jump");
  EXPECT_EQ(step(release(), ActionFlag::Released), "jump");
  EXPECT_EQ(step(press(true)), "dash");
  step(release());
  simulation.apply(command::PushContext{0, ContextName("car")});
  EXPECT_EQ(step(press(true)), "car.horn");
}

TEST_F(Alone, ObeysACommandFromItsPlaceAmongTheEdges) {
  StepInput input = press(false);
  input.add(command::PushContext{0, ContextName("car")});
  EXPECT_EQ(step(input, ActionFlag::Cancelled), "jump");
}

TEST_F(Alone, IsAValueWhoseCopyRunsOnByItselfToTheSameState) {
  test::Dice dice(1);
  const auto roll = [&] {
    StepInput input = dice.one_in(2) ? press(dice.one_in(2)) : release();
    if (dice.one_in(5)) input.add(command::PushContext{0, ContextName("car")});
    if (dice.one_in(5)) input.add(command::PopContext{0, ContextName("car")});
    if (dice.one_in(5)) input.add(command::SlowMotion{0.5, 0.1});
    if (dice.one_in(5))
      input.add(command::SetSetting{ActionName("jump"), "toggle", 1.0 * dice.below(2)});
    return input;
  };
  for (int round = 0; round < 50; ++round) {
    Simulation copy = simulation;
    const std::uint64_t before = hash(copy);
    std::array inputs{roll(), roll(), roll(), roll()};
    for (const StepInput& input : inputs) step(input);
    ASSERT_EQ(hash(copy), before);
    for (StepInput& input : inputs) copy.begin_step(input);
    ASSERT_EQ(hash(copy), hash(simulation));
  }
}

}  // namespace
}  // namespace takt::detail
