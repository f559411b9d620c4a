#include <cstring>
#include <valarray>

#include "state/everything.hpp"
#include "state/hashing.hpp"
#include "state/saving.hpp"

namespace takt::test {
namespace {

using Types = Saving;

TEST_F(Types, EachComesBackFromASnapshotAndASavedGameOverAnyOtherValue) {
  Everything all;
  Everything loaded;
  ctx.state.add("all", all);
  other.state.add("all", loaded);
  for (const char* name : {"car.horn", "jump"}) other.actions.button(name);  // in another order
  std::set<std::uint64_t> hashes;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    all.fill(ctx, seed);
    Snapshot snapshot;
    ASSERT_EQ(ctx.save(snapshot).error(), std::nullopt);
    const StateTree expected = ctx.state.tree();
    const std::uint64_t hash = ctx.hash();
    ASSERT_TRUE(hashes.insert(hash).second);
    ASSERT_EQ(error_of(other, save()), "");
    all.fill(ctx, seed * 7 + 100);
    ASSERT_EQ(ctx.restore(snapshot).error(), std::nullopt);
    for (const Context* each : {&ctx, &other}) {
      EXPECT_THAT(each->state.tree().differences(expected, 5), IsEmpty());
      EXPECT_EQ(each->hash(), hash);
    }
    EXPECT_TRUE(loaded.twister == all.twister && loaded.loot == all.loot &&
                loaded.bits == all.bits);
    EXPECT_EQ(other.actions.name(loaded.action), ctx.actions.name(all.action));
  }
}

TEST_F(Types, AnUnorderedContainerHashesTheSameInAnyOrder) {
  std::unordered_map<int, std::string> map;
  ctx.state.add("map", map);
  for (int i = 0; i < 50; ++i) map[i * 31] = std::to_string(i);
  const std::uint64_t hash = ctx.hash();
  map = {};
  map.reserve(1000);
  for (int i = 49; i >= 0; --i) map[i * 31] = std::to_string(i);
  EXPECT_EQ(ctx.hash(), hash);
  std::swap(map[0], map[31]);
  EXPECT_NE(ctx.hash(), hash);
}

TEST_F(Types, PaddingAndTheOrderOfMembersReachNoHashOrFile) {
  struct Padded {
    bool on;
    double time;
    std::int16_t kind;
    TAKT_FIELDS(on, time, kind)
  };
  struct Swapped {
    float y;
    float x;
    TAKT_FIELDS(x, y)
  };
  static_assert(detail::is_plain<Padded>());
  std::vector<Padded> padded(300);
  ctx.state.add("padded", padded);
  const auto with_padding = [&](int byte) {
    std::memset(padded.data(), byte, padded.size() * sizeof(Padded));
    for (Padded& each : padded) each.on = true, each.time = 1.5, each.kind = -2;
    return std::pair(ctx.hash(), save());
  };
  EXPECT_EQ(with_padding(0), with_padding(0xAB));

  std::vector<Swapped> swapped(300, {2, 1});
  std::vector<Vec2> straight(300, {1, 2});
  ctx.state.add("padded", swapped);
  other.state.add("padded", straight);
  EXPECT_EQ(ctx.hash(), other.hash());
}

TEST_F(Types, AMemberThatIsNoFieldIsLeftAlone) {
  struct InPadding {
    double time = 0;
    bool on = false;
    bool is_selected = false;
    TAKT_FIELDS(time, on)
  };
  struct Base {
    double time = 0;
    bool is_selected = false;
  };
  struct Derived : Base {
    bool on = false;
    TAKT_FIELDS(time, on)
  };
  std::vector<InPadding> first(2);
  Derived second;
  ctx.state.add("first", first);
  ctx.state.add("second", second);
  Snapshot snapshot;
  ctx.save(snapshot);
  first[1].on = first[1].is_selected = second.on = second.is_selected = true;
  ctx.restore(snapshot);
  EXPECT_TRUE(!first[1].on && first[1].is_selected && !second.on && second.is_selected);
}

class Unit {
 public:
  int& health() { return health_; }

 private:
  int health_ = 0;
  TAKT_FIELDS(health_)
};
struct Orc : Unit {
  struct Appointment {
    bool operator<(const Appointment& other) const { return time < other.time; }
    int time = 0, with = 0;
    TAKT_FIELDS(time, with)
  };
  struct Tag {
    TAKT_FIELDS()
  };
  struct Purse {
    double& gold;
    TAKT_FIELDS(gold)
  };
  double gold = 0;
  Purse purse{gold};
  std::multiset<Appointment> diary;
  std::optional<Appointment> next;
  std::vector<Tag> tags;
  std::valarray<int> scars;
  TAKT_FIELDS(takt::base<Unit>(*this), purse, diary, next, tags, scars)
};

TEST_F(Types, BasesReferencesTagsAndKeysThatOnlyTieComeBackToo) {
  Orc orc;
  ctx.state.add("orc", orc);
  orc.health() = 3, orc.gold = 9, orc.diary = {{1, 1}, {1, 2}}, orc.next = Orc::Appointment{4, 4};
  orc.tags.resize(99), orc.scars = {1, 2, 3};
  Snapshot snapshot;
  ctx.save(snapshot);
  const Bytes bytes = save();
  for (const bool loads : {false, true}) {
    orc.health() = 0, orc.gold = 0, orc.diary = {{1, 2}}, orc.next.reset(), orc.tags.clear(),
    orc.scars = {7, 7};
    EXPECT_THAT(StateTree(bytes).differences(ctx.state.tree(), 1),
                ElementsAre("orc.Unit.health: 3, 0"));
    ASSERT_EQ(loads ? ctx.state.load(bytes) : ctx.restore(snapshot).error(), std::nullopt);
    EXPECT_EQ(save(), bytes);
  }
}

TEST_F(Types, APartCanBeAFunctionOrBytes) {
  std::string engine = "before";
  int count = 1;
  ctx.state.add_function("count", [&](Archive& archive) { TAKT_NAMED(archive, count); });
  ctx.state.add_bytes(
      "engine", [&](Bytes& bytes) { bytes.assign(engine.begin(), engine.end()); },
      [&](std::span<const std::uint8_t> bytes) {
        engine.assign(bytes.begin(), bytes.end());
        return engine == "bad" ? State::Error("it is bad") : std::nullopt;
      });
  Snapshot snapshot;
  ctx.save(snapshot);
  engine = "bad";
  const Bytes bad = save();
  engine = "after", count = 2;
  EXPECT_EQ(error_of(ctx, bad), "the part engine: it is bad");
  EXPECT_TRUE(engine == "after" && count == 2);
  ctx.restore(snapshot);
  EXPECT_TRUE(engine == "before" && count == 1);
}

TEST_F(Types, ACooldownOnTheWallClockGivesTheSameAnswerBeforeAndAfterItsFirstUse) {
  Cooldown cooldown{1.5};
  ctx.state.add("dash", cooldown);
  const std::string before = error_of_save();
  EXPECT_THAT(before, HasSubstr("the real or the wall clock"));
  cooldown.trigger();
  EXPECT_EQ(error_of_save(), before);
  cooldown = {};
  const Bytes blank = save();
  cooldown.trigger();
  EXPECT_EQ(save(), blank);
}

TEST_F(Types, ATwisterLoadsFromTheTextOfAnyStandardLibrary) {
  for (const unsigned draws : {0U, 1U, 400U, 624U, 1000U}) {
    // The words of the standard's own definition, which are seeded and then twisted.
    std::vector<std::uint32_t> x{5489};
    for (std::uint32_t i = 1; i < 624; ++i)
      x.push_back(1812433253 * (x.back() ^ x.back() >> 30) + i);
    for (std::size_t i = 0; i < 2000; ++i) {
      const std::uint32_t y = (x[i] & 0x80000000) | (x[i + 1] & 0x7FFFFFFF);
      x.push_back(x[i + 397] ^ y >> 1 ^ (y % 2 != 0 ? 0x9908B0DF : 0));
    }
    const auto text_from = [&](std::size_t first) {
      std::string text = std::to_string(x[first]);
      for (std::size_t i = 1; i < 624; ++i) text.append(" ").append(std::to_string(x[first + i]));
      return text;
    };
    const std::size_t block = (draws + 623) / 624 * 624;
    std::string with_place = text_from(block) + " " + std::to_string(draws + 624 - block);
    for (const std::string& text : {text_from(draws), with_place}) {
      std::mt19937 loaded(1);
      std::mt19937 expected;
      expected.discard(draws);
      ASSERT_EQ(carry(text, loaded), "");
      for (int i = 0; i < 1300; ++i) ASSERT_EQ(loaded(), expected()) << draws;
    }
    // What a library without the place is given.
    std::uint64_t to_discard = 0;
    detail::fit_twister_text(with_place, text_from(0), {624, 397, 32, 31, 0x9908B0DF}, to_discard);
    const std::string rest = text_from(draws - to_discard);
    EXPECT_THAT(with_place, HasSubstr(rest.substr(rest.find(' '))));
  }
}

TEST(Hash, DoesNotDependOnHowTheBytesComeAndSeesEveryBit) {
  Random random(1);
  Bytes bytes(5000);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  for (int round = 0; round < 200; ++round) {
    const auto all = std::span(bytes).first(random.below(bytes.size()));
    const std::uint64_t in_pieces = detail::hash_by([&](Archive& archive) {
      for (auto rest = all; !rest.empty();) {
        const std::size_t size =
            std::min(rest.size(), random.below<std::size_t>(round % 2 ? 9 : 3000));
        archive.medium.put(rest.data(), size);
        rest = rest.subspan(size);
      }
    });
    ASSERT_EQ(in_pieces, detail::hash_of(all));
  }
  std::set<std::uint64_t> hashes;
  Bytes zeros(300);
  for (std::size_t size = 0; size <= zeros.size(); ++size)
    hashes.insert(detail::hash_of(std::span(zeros).first(size)));
  for (std::size_t bit = 0; bit < 8 * zeros.size(); ++bit) {
    zeros[bit / 8] = static_cast<std::uint8_t>(1U << bit % 8);
    hashes.insert(detail::hash_of(zeros));
    zeros[bit / 8] = 0;
  }
  EXPECT_EQ(hashes.size(), 301U + 2400U);
}

TEST_F(Types, DifferencesAreNamedByField) {
  struct Enemy {
    int health = 5;
    std::map<std::string, float> loot;
    std::set<int> seen;
    Bytes map{1, 2, 3};
    TAKT_FIELDS(health, loot, seen, map)
  };
  std::vector<Enemy> enemies(4);
  enemies[0].loot = {{"axe", 0.1F}, {"b\"\n", 2}};
  ctx.state.add("enemies", enemies);
  const StateTree before(save());
  enemies[0].loot = {{"axe", 0.25F}};
  enemies[1].seen = {7};
  enemies[2].map[1] = 9;
  enemies[3].health = 4;
  enemies.emplace_back();
  ctx.time.set_scale(2);
  EXPECT_THAT(
      before.differences(ctx.state.tree(), 99),
      ElementsAre(R"(enemies[0].loot["axe"]: 0.1, 0.25)",
                  R"(enemies[0].loot["b\"\x0a"]: 2, absent)", "enemies[1].seen[7]: absent, 7",
                  "enemies[2].map[1]: 2, 9", "enemies[3].health: 5, 4",
                  "enemies[4]: absent, {health: 5, loot: {}, seen: [], map: 3 bytes}",
                  "takt.time[0].scale: 1, 2"));
  EXPECT_EQ(before.differences(ctx.state.tree(), 2).size(), 2U);
}

}  // namespace
}  // namespace takt::test
