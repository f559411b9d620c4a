#include <set>

#include "support/game.hpp"

namespace takt::test {
namespace {

// So many that buckets move down bit by bit, and stale cells are swept, with delays for every ring.
TEST(Wheel, FiresInOrderThroughCrowdsChurnAndJumpsOfAnySize) {
  for (const Clock clock : {Clock::Game, Clock::Real}) {
    Context ctx({.step_rate = 100});
    Dice dice(1);
    using Entry = std::tuple<std::int64_t, std::uint64_t, std::uint64_t>;  // ms, order, id
    std::set<Entry> model;
    std::vector<Entry> made;
    std::int64_t now = 0;
    std::uint64_t order = 0;
    const auto length = [&](double most) {
      return static_cast<std::int64_t>(std::pow(most, dice.between(0, 1))) - 1;
    };
    const auto seconds = [](std::int64_t ms) { return static_cast<double>(ms) / 1000; };
    const double longest = clock == Clock::Real ? 3e11 : 3e7;

    std::size_t firings = 0;
    for (int round = 0; round < 4000; ++round) {
      for (int i = round == 0 ? 50'000 : 10; i > 0; --i) {
        const std::int64_t delay = length(longest);
        model.insert(made.emplace_back(now + delay, ++order,
                                       ctx.time.after(seconds(delay), 0, clock).value));
      }
      for (int i = round % 1000 == 500 ? 200'000 : 4; i > 0; --i) {
        Entry& entry = made[static_cast<std::size_t>(dice.below(static_cast<int>(made.size())))];
        const TimerId id{std::get<2>(entry)};
        const bool was_there = model.erase(entry) > 0;
        const std::int64_t delay = length(longest);
        if (dice.one_in(40)) {
          ASSERT_EQ(ctx.time.cancel(id), was_there);
        } else if (ctx.time.reschedule(id, seconds(delay))) {
          model.insert(entry = {now + delay, ++order, id.value});
        }
      }

      const std::int64_t scale = 1 + length(clock == Clock::Real && dice.one_in(50) ? 1e9 : 1000);
      now += 10 * scale;
      if (clock == Clock::Game) ctx.time.set_scale(static_cast<double>(scale));
      clock == Clock::Game ? ctx.tick() : ctx.advance(seconds(10 * scale));
      for (const Firing& firing : ctx.time.firings()) {
        ASSERT_TRUE(!model.empty() && std::get<0>(*model.begin()) <= now) << round;
        ASSERT_EQ(firing.id.value, std::get<2>(*model.begin())) << round;
        model.erase(model.begin());
        ++firings;
      }
      ASSERT_TRUE(model.empty() || std::get<0>(*model.begin()) > now) << round;
      ASSERT_EQ(ctx.time.timers_waiting_for(clock), model.size());
    }
    EXPECT_GT(firings, 50'000U);
  }
}

TEST(Wheel, ACancelledTimersCellNeverFiresAnotherEarly) {
  Context ctx;
  int fired = 0;
  TimerId second;
  ctx.time.after(0.1, [&] {
    ctx.time.cancel(second);
    ctx.time.after(0, [&] { ++fired; });  // in the same slot, with the same deadline
  });
  second = ctx.time.after(0.1, [] { FAIL(); });
  ctx.time.cancel(ctx.time.after(0.1, 0));
  ctx.time.after(
      0.1, [&] { fired += 10; }, Clock::Step);
  for (int i = 0; i < 6; ++i) ctx.tick();
  EXPECT_EQ(fired, 10);
  ctx.tick();
  EXPECT_EQ(fired, 11);
}

}  // namespace
}  // namespace takt::test
