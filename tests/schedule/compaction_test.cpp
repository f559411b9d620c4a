#include <map>
#include <set>

#include "state/saving.hpp"

namespace takt::test {
namespace {

using Compaction = Saving;

TEST_F(Compaction, ASaveIsSmallAgainAfterACrowdWhoeverOutlivesIt) {
  const std::size_t empty = save().size();
  std::vector<TimerId> crowd;
  for (std::uint64_t i = 0; i < 100'000; ++i) crowd.push_back(ctx.time.after(0.1, i));
  const TimerId last = ctx.time.every("last", 1);
  ticks(7);
  EXPECT_LT(save().size(), empty + 200);
  EXPECT_TRUE(ctx.time.find("last") == last && ctx.time.is_scheduled(last));

  std::set<std::uint64_t> ids{last.value};
  for (const TimerId id : crowd) ids.insert(id.value);
  for (TimerId& id : crowd) {
    ASSERT_FALSE(ctx.time.is_scheduled(id));
    ASSERT_TRUE(ids.insert((id = ctx.time.after(1, 0)).value).second) << "no id is given twice";
  }
  for (const TimerId id : crowd) ctx.time.cancel(id);
  EXPECT_LT(save().size(), empty + 15'000);
}

// What the survivors do, with crowds coming and going among them or without.
std::vector<std::string> story(bool has_crowds, bool reloads) {
  Context ctx;
  std::vector<std::string> told;
  Random random(3);
  std::vector<LocalClock> clocks(has_crowds ? 9000 : 0);
  for (LocalClock& each : clocks) each = ctx.time.local_clock();
  LocalClock slow = ctx.time.local_clock(ctx.time.local_clock());
  slow.set_scale(0.5);
  std::array<Owner, 2> owners;
  ctx.state.add("owners", owners);
  std::vector<TimerId> ids;
  for (int round = 0; round < 120; ++round) {
    if (has_crowds && round % 20 == 0) {
      for (int i = 0; i < 9000; ++i)
        ctx.time.set_group(ctx.time.after(round % 40 == 0 ? 0.05 : 9, 0), "crowd");
    }
    if (round == 2) slow.hit_stop(0.1);
    for (std::size_t i = 0; round == 3 && i < clocks.size(); ++i) clocks[i].destroy();
    const std::string name = std::to_string(round);
    const Clock clock = random.pick(std::array<Clock, 3>{Clock::Game, Clock::Step, slow});
    const double time = random.between(0.01, 0.6);
    const auto tell = [&told, name] { told.push_back(name); };
    const int kind = random.below(4);
    ids.push_back(kind == 0   ? ctx.time.every(time, ids.size() + 1, clock)
                  : kind == 1 ? ctx.time.after(name, time, tell, clock)
                  : kind == 2 ? ctx.loops.start(name, time, tell, clock)
                              : ctx.time.after(name, time, clock));
    if (random.chance(0.3)) ctx.time.set_owner(ids.back(), random.pick(owners));
    if (random.chance(0.3)) ctx.time.set_group(ids.back(), "few");
    if (random.chance(0.2)) ctx.time.pause_timer(random.pick(ids));
    if (random.chance(0.3)) ctx.time.resume_timer(random.pick(ids));
    if (random.chance(0.05)) random.pick(owners).release();
    ctx.tick([&] {
      if (round % 20 == 5) ctx.time.cancel_group("crowd");
      for (const Firing& firing : ctx.time.firings()) {
        if (firing.payload > 0)
          told.emplace_back(firing.id == ids[firing.payload - 1] ? "fired" : "wrong id");
      }
      for (std::size_t i = 0; i < ids.size(); ++i) {
        told.push_back(std::to_string(ctx.time.remaining(ids[i]).value_or(-1)) +
                       std::to_string(ctx.time.fired_count(std::to_string(i))));
      }
    });
    if (round % 50 == 49) told.push_back(std::to_string(ctx.time.cancel_group("few")));
    if (!reloads || round % 20 < 5) continue;
    Bytes bytes;
    const std::uint64_t hash = ctx.hash();
    EXPECT_TRUE(!ctx.state.save(bytes) && !ctx.state.load(bytes) && ctx.hash() == hash);
    EXPECT_LT(bytes.size(), 40'000U);
  }
  return told;
}

TEST_F(Compaction, TimersThatMoveKeepTheirIdsNamesGroupsOwnersAndFirings) {
  const std::vector<std::string> expected = story(false, false);
  EXPECT_TRUE(story(true, false) == expected);
  EXPECT_TRUE(story(true, true) == expected);
}

}  // namespace
}  // namespace takt::test
