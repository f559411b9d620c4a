// Saved games that are loaded by a later version of the game.

#include <map>
#include <queue>
#include <set>

#include "state/saving.hpp"

namespace takt::test {
namespace {

class Versions : public Saving {
 protected:
  /// Nothing if it is refused.
  template <class New, class Old>
  std::optional<New> as(Old old) {
    New fresh{};
    return carry(std::move(old), fresh).empty() ? std::optional(std::move(fresh)) : std::nullopt;
  }
};

template <class T>
struct Purse {
  T gold{};
  void serialize(Archive& archive) { archive(gold); }
};

TEST_F(Versions, ANumberIsConvertedByValueOrRefused) {
  EXPECT_EQ(as<Purse<unsigned>>(Purse<int>{500})->gold, 500U);
  EXPECT_EQ(as<Purse<int>>(Purse<unsigned>{1001})->gold, 1001);
  EXPECT_EQ(as<double>(-7), -7);
  EXPECT_EQ(as<std::int8_t>(-128.F), -128);
  EXPECT_EQ(as<float>(0.1), 0.1F);
  EXPECT_EQ(as<int>(true), 1);
  EXPECT_EQ(as<std::int64_t>(INT64_MIN), INT64_MIN);
  EXPECT_EQ(as<std::uint64_t>(UINT64_MAX), UINT64_MAX);
  EXPECT_EQ(as<std::chrono::milliseconds>(3s), 3000ms);
  EXPECT_FALSE(as<unsigned>(-1) || as<int>(2.5) || as<bool>(2) || as<float>(16'777'217) ||
               as<float>(1e300) || as<std::int64_t>(UINT64_MAX) || as<double>(UINT64_MAX) ||
               as<int>(std::nan("")) || as<std::string>(1) || as<std::chrono::seconds>(1500ms));
}

TEST_F(Versions, ContainersStandInForEachOther) {
  EXPECT_EQ(as<std::set<long>>(std::vector{2, 1}), (std::set<long>{1, 2}));
  EXPECT_EQ(as<std::vector<int>>(Bytes{1, 200}), (std::vector{1, 200}));
  EXPECT_EQ(as<Bytes>(std::array{1, 200}), (Bytes{1, 200}));
  EXPECT_EQ(as<std::optional<int>>(4), std::optional(std::optional(4)));
  EXPECT_EQ(as<Vec3>(Vec2{1, 2}), (Vec3{1, 2, 0}));
  std::array longer{9, 9, 9};
  EXPECT_EQ(carry(std::array{1, 2}, longer), "");
  EXPECT_THAT(longer, ElementsAre(1, 2, 0));
  EXPECT_THAT(carry(std::array{1, 2, 3, 4}, longer), HasSubstr("more items"));
  EXPECT_FALSE(as<std::vector<std::int8_t>>(Bytes{200}));
}

struct OldHero {
  int hp = 0;
  int gold = 0;
  std::vector<std::string> gone;
  int level = 0;
  TAKT_FIELDS(hp, gold, gone, level)
};
class NewHero {
 public:
  int level = 0;
  std::vector<int> spells{1, 2};
  Cooldown dash;
  int health = 0;
  int hp = 50;  // now hit-stop power
  [[nodiscard]] long gold() const { return gold_; }

 private:
  long gold_ = 0;
  TAKT_FIELDS(level, spells, dash, health, hp, gold_)
  TAKT_RENAMED(hp->health)
};

TEST_F(Versions, FieldsMayBeAddedRemovedMovedAndRenamed) {
  std::vector<NewHero> heroes(1);
  heroes[0].spells = {7};
  heroes[0].hp = 1;
  heroes[0].dash = other.time.cooldown(2);
  ASSERT_EQ(carry(std::vector<OldHero>(2, {3, 500, {"axe"}, 9}), heroes), "");
  for (const NewHero& hero : heroes) {
    EXPECT_TRUE(hero.level == 9 && hero.health == 3 && hero.hp == 50 && hero.gold() == 500);
    EXPECT_THAT(hero.spells, ElementsAre(1, 2));
  }
  EXPECT_EQ(heroes[0].dash.length(), 2) << "a helper keeps the clock that the game gave it";

  heroes[1].hp = 8;
  EXPECT_TRUE(as<NewHero>(heroes[1])->hp == 8 && as<NewHero>(heroes[1])->health == 3);
}

TEST_F(Versions, ANewFieldOrItemGetsTheDefaultThatItsStructGivesIt) {
  struct OldHealth {
    int now = 7;
    TAKT_FIELDS(now)
  };
  struct Old {
    OldHealth health;
    int slots[1] = {5};
    TAKT_FIELDS(health, slots)
  };
  struct Health {
    int now = 0, most = 1;
    TAKT_FIELDS(now, most)
  };
  struct New {
    Health health{100, 100};
    int slots[2] = {-1, -1};
    TAKT_FIELDS(health, slots)
  };
  const New loaded = as<std::vector<New>>(std::vector<Old>(2))->back();
  EXPECT_TRUE(loaded.health.now == 7 && loaded.health.most == 100);
  EXPECT_THAT(loaded.slots, ElementsAre(5, -1));
}

TEST_F(Versions, NoValueIsLostUnnoticed) {
  Interpolated<Vec2> place;
  EXPECT_THAT(carry(Vec2{3, 4}, place), HasSubstr("none of its fields"));
  std::map<float, int> keyed;
  EXPECT_THAT(carry(std::map<double, int>{{1, 1}, {1 + 1e-12, 2}}, keyed),
              HasSubstr("now the same"));
  EXPECT_EQ(as<std::priority_queue<int>>(std::vector{1, 5, 3})->top(), 5);
  int old = 5;
  int fresh = 0;
  ctx.state.add("coins", old);
  other.state.add("wealth", fresh);
  other.state.set_old_name("wealth", "coins");
  EXPECT_TRUE(error_of(other, save()).empty() && fresh == 5);
}

TEST_F(Versions, ATypeCanGoFromSerializeToFieldsAndBack) {
  struct InOrder {
    int a = 1, b = 2;
    void serialize(Archive& archive) { archive(a, b); }
  };
  struct WithLogic {
    int b = 0, a = 0;
    void serialize(Archive& archive) { TAKT_NAMED(archive, b, a); }
  };
  struct Listed {
    int a = 0, b = 0;
    TAKT_FIELDS(a, b)
  };
  EXPECT_EQ(as<Listed>(InOrder{})->b, 2);
  EXPECT_EQ(as<Listed>(WithLogic{2, 1})->b, 2);
  EXPECT_EQ(as<std::vector<WithLogic>>(std::vector<Listed>(2, {1, 2}))->back().b, 2);
  InOrder in_order;
  Purse<int> purse;
  EXPECT_EQ(carry(purse, in_order), "the part it: it has less than the game reads");
  EXPECT_EQ(carry(in_order, purse), "the part it: it has more than the game reads");
  EXPECT_FALSE(as<std::vector<InOrder>>(std::vector{1, 2})) << "one item must not read the next";
}

TEST_F(Versions, ARefusalNamesTheField) {
  struct Old {
    std::map<std::string, int> loot;
    TAKT_FIELDS(loot)
  };
  struct New {
    std::map<std::string, unsigned> loot;
    TAKT_FIELDS(loot)
  };
  std::vector<New> fresh;
  EXPECT_EQ(carry(std::vector<Old>{{}, {{{"axe", -1}}}}, fresh),
            R"(the part it: a number is out of range, at it[1].loot["axe"])");
}

TEST_F(Versions, TheGameCanTellAnOlderSaveAndStartWhatItLacks) {
  int gone = 1;
  Purse<int> old{5};
  ctx.state.set_version(1);
  ctx.state.add("gone", gone);
  ctx.state.add("purse", old);
  const Bytes first = save();

  int gold = 0;
  int gems = 0;
  int added = 3;
  other.state.set_version(2);
  other.state.add("added", added);
  other.state.add_function("purse", [&](Archive& archive) {
    archive(gold);
    EXPECT_EQ(archive.version(), other.state.loaded_version());
    other.state.loaded_version() < 2 ? void(gold *= 100) : archive(gems);
  });
  const auto step_of_2 = [&] {
    if (other.state.just_loaded() && other.state.loaded_version() < 2)
      other.time.every("rain", 1), ++gems;
  };
  EXPECT_EQ(other.state.loaded_version(), 2);
  ASSERT_EQ(error_of(other, first), "");
  EXPECT_THAT(other.state.last_load().unknown_parts, ElementsAre("gone"));
  EXPECT_THAT(other.state.last_load().missing_parts, ElementsAre("added"));
  Snapshot snapshot;
  other.save(snapshot);
  other.tick(step_of_2);
  other.restore(snapshot);  // which converts nothing again, and repeats the step after the load
  other.tick(step_of_2), other.tick(step_of_2);
  EXPECT_TRUE(gold == 500 && gems == 1 && other.time.is_scheduled("rain"));

  Bytes second;
  ASSERT_FALSE(other.state.save(second) || other.state.load(second));
  EXPECT_TRUE(gold == 500 && gems == 1 && other.state.loaded_version() == 2);
  EXPECT_EQ(error_of(ctx, second), "it was saved by version 2 of the game, and this is version 1");
}

// A struct whose fields are chosen at run time.
struct Layout {
  using Value = std::variant<bool, std::int8_t, unsigned, std::int64_t, float, double, std::string,
                             std::vector<int>>;
  struct Field {
    void serialize(Archive& archive) {
      std::visit([&](auto& each) { archive(each); }, value);
    }
    Value value;
  };

  explicit Layout(Random& random) {
    std::string letters = "abcdef";
    random.shuffle(letters);
    for (const char letter : letters.substr(0, random.between(1U, 4U))) {
      names.append(names.empty() ? "" : ", ").push_back(letter);
      const int n = random.pick(std::array{0, 1, 1, 7, 100, -3, 300, 20'000'001});
      const std::array<Value, 9> values{
          n == 1,          static_cast<std::int8_t>(n), static_cast<unsigned>(n),
          std::int64_t{n}, static_cast<float>(n),       n * 1.0,
          n / 4.0,         std::to_string(n),           std::vector(2, n)};
      fields.push_back({random.pick(values)});
    }
  }
  void serialize(Archive& archive) {
    Field* f = fields.data();
    if (fields.size() == 1) archive.named(names.c_str(), f[0]);
    if (fields.size() == 2) archive.named(names.c_str(), f[0], f[1]);
    if (fields.size() == 3) archive.named(names.c_str(), f[0], f[1], f[2]);
    if (fields.size() == 4) archive.named(names.c_str(), f[0], f[1], f[2], f[3]);
  }
  /// Numbers of any type compare by value.
  [[nodiscard]] std::optional<Value> find(char name) const {
    if (names.find(name) == std::string::npos) return std::nullopt;
    const auto as_value = []<class T>(const T& each) -> Value {
      if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(each);
      return each;
    };
    return std::visit(as_value, fields[names.find(name) / 3].value);
  }

  std::string names;
  std::vector<Field> fields;
};

TEST_F(Versions, InAnyPairOfLayoutsASharedFieldKeepsItsValueOrIsRefusedByName) {
  Random random(1);
  int loads = 0;
  for (int round = 0; round < 1500; ++round) {
    const Layout old(random);
    const Layout before(random);
    Layout fresh = before;
    const std::string error = carry(old, fresh);
    loads += error.empty() ? 1 : 0;
    const bool shares_none =
        std::ranges::none_of(old.names, [&](char name) { return name > ',' && before.find(name); });
    ASSERT_TRUE(error.empty() || shares_none ||
                (old.find(error.back()) && old.find(error.back()) != before.find(error.back())))
        << error;
    for (const char name : std::string("abcdef")) {
      auto expected =
          error.empty() && old.find(name) && before.find(name) ? old.find(name) : before.find(name);
      const auto found = fresh.find(name);
      if (found != expected &&
          std::holds_alternative<float>(fresh.fields[fresh.names.find(name) / 3].value))
        expected = double{static_cast<float>(std::get<double>(*expected))};
      ASSERT_EQ(found, expected) << old.names << " into " << fresh.names << ": " << error;
    }
  }
  EXPECT_THAT(loads, testing::AllOf(testing::Gt(100), testing::Lt(1200)));
}

}  // namespace
}  // namespace takt::test
