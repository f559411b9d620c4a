#include <map>

#include "support/game.hpp"

namespace takt::test {
namespace {

TEST(Random, DrawsStayInTheirRangesAndReachBothEnds) {
  Random random(1);
  std::map<int, int> counts;
  for (int i = 0; i < 6000; ++i) {
    ++counts[random.between(3, -2)];
    ASSERT_LT(random.below(7U), 7U);
    const float value = random.between(1.F, std::nextafter(1.F, 2.F));
    ASSERT_EQ(value, 1.F);
    ASSERT_TRUE(std::isfinite(random.between(-1e308, 1e308)));
    ASSERT_TRUE(random.chance(1) && !random.chance(0));
  }
  EXPECT_TRUE(counts.size() == 6 && counts.begin()->first == -2);
  for (const auto& [number, count] : counts) EXPECT_NEAR(count, 1000, 120) << number;
  EXPECT_TRUE(random.below(0) == 0 && random.below(-5) == 0 && random.between(2.0, 2.0) == 2);
  EXPECT_NE(random.between(INT64_MIN, INT64_MAX), random.between(INT64_MIN, INT64_MAX));
}

TEST(Random, EachOrderOfAShuffleAndEachPickIsAsLikely) {
  Random random(2);
  std::map<std::string, int> counts;
  for (int i = 0; i < 18'000; ++i) {
    std::string order = "abc";
    random.shuffle(order);
    ++counts[order + random.pick(std::array{'x', 'y', 'z'})];
  }
  EXPECT_EQ(counts.size(), 18U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 120) << order;
}

// The first results of xoshiro256** from the words 1, 2, 3 and 4, as its definition gives them.
TEST(Random, IsXoshiro256StarStar) {
  const Bytes words{1, 2, 3, 4};
  Random random;
  Archive::reading(words)(random);
  for (const std::uint64_t expected : {11520ULL, 0ULL, 1509978240ULL, 1215971899390074240ULL})
    EXPECT_EQ(random.next(), expected);
}

}  // namespace
}  // namespace takt::test
