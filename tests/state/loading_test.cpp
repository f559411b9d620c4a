// A load is all or nothing, and a restore is exact or says why not.

#include <fstream>
#include <takt/state/files.hpp>

#include "state/everything.hpp"
#include "state/hashing.hpp"
#include "state/saving.hpp"

namespace takt::test {
namespace {

struct Enemy {
  int id = 0;
  std::vector<Enemy> minions = {};
  const int* sprite = nullptr;
  Owner owner = {};
  TAKT_FIELDS(id, minions)
};

struct Crowd {
  /// Each enemy gets a sprite and a timer.
  void fill(Context& ctx, Random& random) {
    const auto arm = [&](Enemy& enemy) {
      enemy.id = random.below(1000);
      enemy.sprite = &sprite;
      ctx.time.set_owner(ctx.time.after(9, 0), enemy.owner);
    };
    const auto make = [&](Enemy& enemy) {
      arm(enemy);
      for (int rest = random.below(4); rest > 0; --rest) arm(enemy.minions.emplace_back());
    };
    for (int rest = random.below(5); rest > 0; --rest) make(row.emplace_back());
    for (int rest = random.below(3); rest > 0; --rest) make(chain.emplace_back());
    for (int rest = random.below(3); rest > 0; --rest) make(trail.emplace_front());
    for (int rest = random.below(4); rest > 0; --rest) make(by_id[random.below(5)]);
    for (int rest = random.below(4); rest > 0; --rest) make(unordered[random.below(5)]);
    if (random.chance(0.5)) make(*(boss = std::make_unique<Enemy>()));
    if (random.chance(0.5)) make(maybe.emplace());
    if (random.chance(0.5)) make(either.emplace<Enemy>());
  }
  /// Where each enemy is, with its id and its sprite.
  [[nodiscard]] std::set<std::tuple<const Enemy*, int, const int*>> census() const {
    std::set<std::tuple<const Enemy*, int, const int*>> all;
    const auto add = [&](const Enemy& enemy) {
      all.emplace(&enemy, enemy.id, enemy.sprite);
      for (const Enemy& minion : enemy.minions) all.emplace(&minion, minion.id, minion.sprite);
    };
    std::ranges::for_each(row, add), std::ranges::for_each(chain, add),
        std::ranges::for_each(trail, add);
    for (const auto& [id, enemy] : by_id) add(enemy);
    for (const auto& [id, enemy] : unordered) add(enemy);
    for (const Enemy* one : {static_cast<const Enemy*>(boss.get()), maybe ? &*maybe : nullptr,
                             std::get_if<Enemy>(&either)})
      one ? add(*one) : void();
    return all;
  }

  int sprite = 0;
  std::vector<Enemy> row;
  std::list<Enemy> chain;
  std::forward_list<Enemy> trail;
  std::map<int, Enemy> by_id;
  std::unordered_map<int, Enemy> unordered;
  std::unique_ptr<Enemy> boss;
  std::optional<Enemy> maybe;
  std::variant<int, Enemy> either;
  TAKT_FIELDS(row, chain, trail, by_id, unordered, boss, maybe, either)
};

using Loading = Saving;

TEST_F(Loading, AFailureInALaterPartLeavesEveryObjectWhereAndAsItWas) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Crowd saved;
    Crowd live;
    saved.fill(ctx, random);
    live.fill(other, random);
    int too_large = 1000;
    std::uint8_t last = 0;
    ctx.state.add("a", saved), ctx.state.add("z", too_large);
    other.state.add("a", live), other.state.add("z", last);
    const auto census = live.census();
    const std::size_t timers = other.time.timer_count();
    ASSERT_EQ(error_of(other, save()), "the part z: a number is out of range");
    ASSERT_EQ(live.census(), census) << round;
    ASSERT_EQ(other.time.timer_count(), timers);
    live = {};
    ASSERT_EQ(other.time.timer_count(), 0U) << "each timer still has its owner";
  }
}

TEST_F(Loading, ASerializeThatThrowsChangesNothing) {
  std::vector<int> first{1};
  bool throws = false;
  ctx.state.add("a", first);
  ctx.state.add_function("z", [&](Archive& archive) {
    if (archive.is_loading() && std::exchange(throws, false)) throw std::runtime_error("no");
  });
  const Bytes bytes = save();
  first = {2, 3};
  ctx.tick();
  throws = true;
  EXPECT_THROW((void)ctx.state.load(bytes), std::runtime_error);
  EXPECT_TRUE(first.size() == 2 && ctx.time.steps() == 1);
}

TEST_F(Loading, TheGameLearnsWhatCameOfALoadInAStep) {
  int wide = 1000;
  std::uint8_t narrow = 0;
  ctx.state.add("score", wide);
  other.state.add("score", narrow);
  const auto load_in_a_step = [&] {
    other.tick(
        [&] { EXPECT_TRUE(!other.state.load(save()) && other.state.last_load().is_waiting); });
    return other.state.last_load();
  };
  EXPECT_EQ(load_in_a_step().error, "the part score: a number is out of range");
  expect_logged("out of range");
  EXPECT_FALSE(other.state.just_loaded());
  wide = 7;
  EXPECT_FALSE(load_in_a_step().error);
  EXPECT_TRUE(narrow == 7 && other.state.just_loaded());
  other.tick([&] { (void)other.state.load(save()), other.reset(); });
  EXPECT_THAT(*other.state.last_load().error, HasSubstr("taken its place"));
}

TEST_F(Loading, ARestoreOrALoadCancelsTasksUnlessItFails) {
  int score = 1000;
  ctx.state.add("score", score);
  Snapshot snapshot;
  ctx.save(snapshot);
  const Bytes bytes = save();
  const std::uint64_t hash = ctx.hash();
  const auto start = [&] {
    ctx.tasks.start([&]() -> Task {
      const std::shared_ptr<int> spoil(&score, [](int* spoilt) { *spoilt = -1; });
      co_await ctx.tasks.wait(1);
    });
  };
  start();
  EXPECT_EQ(ctx.restore(snapshot).error(), std::nullopt);
  EXPECT_TRUE(ctx.tasks.count() == 0 && ctx.hash() == hash);
  ctx.tick([&] { ctx.restore(snapshot), start(); });
  EXPECT_TRUE(ctx.tasks.count() == 0 && ctx.hash() == hash);
  start();
  std::uint8_t narrow = 0;
  ctx.state.add("score", narrow);
  EXPECT_NE(error_of(ctx, bytes), "");
  EXPECT_EQ(ctx.tasks.count(Waiting::Time), 1U);
  ctx.state.add("score", score);
  EXPECT_EQ(error_of(ctx, bytes), "");
  EXPECT_TRUE(ctx.tasks.count() == 0 && ctx.hash() == hash);
}

struct Armed {
  int id = 0;
  Owner owner = {};
  TAKT_FIELDS(id, owner)
};

TEST_F(Loading, AnOwnerThatIsAFieldGetsItsTimersBack) {
  std::vector<Armed> all(3);
  ctx.state.add("all", all);
  std::array<TimerId, 3> ids;
  for (std::size_t i = 0; i < 3; ++i)
    ctx.time.set_owner(ids[i] = ctx.time.after(1, i), all[i].owner);
  Snapshot snapshot;
  ctx.save(snapshot);
  const Bytes bytes = save();
  const std::uint64_t hash = ctx.hash();
  for (const bool loads : {false, true, false}) {
    all.erase(all.begin());
    all[0].owner.release();
    const TimerId real = ctx.time.after(1, 9, Clock::Real);
    if (!loads) ctx.time.set_owner(real, all.emplace_back().owner);
    ASSERT_EQ(loads ? ctx.state.load(bytes) : ctx.restore(snapshot).error(), std::nullopt);
    EXPECT_EQ(ctx.hash(), hash);
    EXPECT_EQ(ctx.time.cancel(real), loads) << "an owner that a restore undoes has ended";
    all[1].owner.release();
    EXPECT_TRUE(ctx.time.is_scheduled(ids[0]) && !ctx.time.is_scheduled(ids[1]) &&
                ctx.time.is_scheduled(ids[2]));
  }
}

TEST_F(Loading, ACallbackFromALiveTimerEndsWithWhatItCapturedWhoeverOwnedTheSavedOne) {
  std::map<int, Armed> bosses;
  ctx.state.add("bosses", bosses);
  ctx.time.set_owner(ctx.time.after("attack", 1, [] {}), bosses[1].owner);
  ASSERT_TRUE(ctx.mods().time.set_owner(ctx.mods().time.after("glow", 1), bosses[1].owner));
  const Bytes bytes = save();
  bosses.clear();
  EXPECT_FALSE(ctx.time.is_scheduled("glow"));
  ctx.time.set_owner(ctx.time.after("attack", 1, [] {}), bosses[2].owner);
  EXPECT_TRUE(error_of(ctx, bytes).empty() && !ctx.time.is_scheduled("attack"));
}

TEST_F(Loading, AStateThatCouldNotBeSavedCanBeLoadedOver) {
  int width = 4;
  Timer stopwatch = ctx.time.timer();
  ctx.state.add_function("level", [&](Archive& archive) {
    archive(width, stopwatch);
    archive.require(width > 0, "a level has no width");
  });
  const Bytes bytes = save();
  width = 0, stopwatch = Timer();
  EXPECT_TRUE(!ctx.state.load(bytes) && width == 4);
}

TEST_F(Loading, APartEndsWithItsOwnerAndARestoreSaysSo) {
  auto armed = std::make_unique<Armed>();
  ctx.state.add("armed", *armed);
  ASSERT_TRUE(ctx.state.set_owner("armed", armed->owner));
  Snapshot snapshot;
  ctx.save(snapshot);
  ctx.tick();
  EXPECT_EQ(ctx.restore(snapshot).error(), std::nullopt);
  armed.reset();
  EXPECT_FALSE(ctx.state.has_game_parts());
  std::string of_another_type = "kept";
  for (const char* name : {"armed", "later"}) {
    ctx.state.add(name, of_another_type);
    ctx.tick();
    const Result result = ctx.restore(snapshot);
    EXPECT_TRUE(result.error() && result.has_acted() && ctx.time.steps() == 0 &&
                of_another_type == "kept");
    expect_logged("it is not exact: the part armed: it has been removed since");
  }
}

std::ptrdiff_t place_of(std::string_view text, const Bytes& bytes) {
  return std::search(bytes.begin(), bytes.end(), text.begin(), text.end()) - bytes.begin();
}

// One part "it", whose value and names are given, after the parts of an empty context.
Bytes crafted(const Bytes& value) {
  Context empty;
  Bytes filler(value.size() + 2000);
  empty.state.add("it", filler);
  Bytes bytes;
  EXPECT_FALSE(empty.state.save(bytes));
  const auto start = bytes.begin() + place_of("\2it", bytes) + 3;
  const auto old_size = static_cast<std::ptrdiff_t>(detail::get_little<std::uint32_t>(&*start));
  detail::put_little(&*start, static_cast<std::uint32_t>(value.size()));
  bytes.insert(bytes.erase(start + 4, start + 4 + old_size), value.begin(), value.end());
  bytes.resize(bytes.size() - 8);
  detail::append_checksum(bytes, 8);
  return bytes;
}

TEST_F(Loading, ACraftedSaveIsRefusedInBoundedMemoryAndDepth) {
  std::vector<std::array<int, 1'000'000>> huge;
  ctx.state.add("it", huge);
  Bytes empty_lists{8, 100};
  for (int i = 0; i < 100; ++i) empty_lists.insert(empty_lists.end(), {8, 0});
  EXPECT_THAT(error_of(ctx, crafted(empty_lists)), HasSubstr("far more memory"));
  EXPECT_THAT(error_of(ctx, crafted({8, 0xFF, 0xFF, 0xFF, 0x7F})),
              HasSubstr("longer than its data"));

  const Bytes deep = crafted(Bytes(100'000, 13));
  EXPECT_THAT(StateTree(deep).error().value_or(""), HasSubstr("max_nesting"));
}

TEST_F(Loading, WhatNestsTooDeepToLoadIsNotSaved) {
  Branch root;
  ctx.state.add("root", root);
  Branch* tip = &root;
  for (int depth = 2; depth < max_nesting; ++depth)
    tip = (tip->graft = std::make_unique<Branch>()).get();
  EXPECT_EQ(error_of(ctx, save()), "");
  EXPECT_FALSE(ctx.state.tree().error());
  tip->graft = std::make_unique<Branch>();
  EXPECT_THAT(error_of_save(), HasSubstr("max_nesting deep, at root.graft.graft"));
}

TEST_F(Loading, ChangedBytesWithAGoodChecksumAreRefusedOrLoad) {
  Everything all;
  ctx.state.add("all", all);
  all.fill(ctx, 4);
  all.twister = {};
  const Bytes good = save();
  const auto twister = place_of("5489 ", good);
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    Bytes bytes(good.begin(), good.end() - 8);
    const auto place = random.below(twister + 1500);  // most of the file is the twister's text
    bytes[static_cast<std::size_t>(place < twister ? place
                                                   : std::ssize(bytes) - 1 - (place - twister))] =
        random.below<std::uint8_t>(0x29);
    detail::append_checksum(bytes, 8);
    all.fill(ctx, random.below(9U));
    refused += error_of(ctx, bytes).empty() ? 0 : 1;
    EXPECT_LE(StateTree(bytes).differences(ctx.state.tree(), 9).size(), 9U);
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(40), testing::Lt(360)));
}

TEST_F(Loading, AFileIsReplacedWholeOrNotAtAll) {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::temp_directory_path() / ("takt-" + std::to_string(std::random_device()()));
  const fs::path file = folder / "saves" / "one.saved";
  int score = 7;
  ctx.state.add("score", score);
  EXPECT_THAT(load_game(ctx, file).value_or(""), HasSubstr("one.saved: "));
  ASSERT_EQ(save_game(ctx, file), std::nullopt);
  score = 8;
  const TimerId unnamed = ctx.time.after(1, [] {});
  EXPECT_THAT(save_game(ctx, file).value_or(""), HasSubstr("no name"));
  ctx.time.cancel(unnamed);
  EXPECT_TRUE(save_game(ctx, file.parent_path()) && load_game(ctx, file.parent_path()));
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder), {}), 2) << "no draft is left";
  EXPECT_TRUE(!load_game(ctx, file) && score == 7);
  fs::remove_all(folder);
}

}  // namespace
}  // namespace takt::test
