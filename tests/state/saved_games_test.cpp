#include <fstream>

#include "state/busy_game.hpp"
#include "state/saving.hpp"

namespace takt::test {
namespace {

using SavedGames = Saving;

TEST_F(SavedGames, OneSavedFromAMenuLoadsPlayableWithTheBindingsOfWhoLoadsIt) {
  ctx.actions.bind(ctx.actions.button("jump"), "Space");
  ctx.actions.button("car.horn");
  ctx.actions.configure_context("menu", {.consume = Consume::Everything, .ui = true});
  for (const char* context : {"car", "menu"}) ctx.actions.push(context);
  ctx.input.block();
  ctx.time.pause();

  other.actions.button("car.new in this version");
  other.actions.configure_context("menu", {.consume = Consume::Everything, .ui = true});
  const Action jump = other.actions.button("jump");
  other.actions.bind(jump, "J");
  ASSERT_EQ(error_of(other, save()), "");
  other.events.key_down(Key::J);
  other.tick([&] { EXPECT_TRUE(other.actions.pressed(jump) && other.actions.is_active("car")); });
  EXPECT_EQ(other.time.steps(), 1U);
}

TEST_F(SavedGames, WhatCannotBeSavedOrLoadedIsNamed) {
  const TimerId id = ctx.time.after(1, [] {});
  EXPECT_THAT(error_of_save(), HasSubstr(std::to_string(id.value) + " has a callback and no name"));
  ctx.time.cancel(id);
  Timer wall_timer;
  ctx.state.add("stopwatch", wall_timer);
  EXPECT_THAT(error_of_save(),
              HasSubstr("the part stopwatch: a helper follows the real or the wall clock"));
  ctx.state.remove("stopwatch");

  int rung = 0;
  std::int64_t score = 1LL << 40;
  ctx.state.add("score", score);
  ctx.time.after("bell", step, [] {});
  ctx.time.set_scale(2);
  const Bytes bytes = save();
  EXPECT_EQ(error_of(other, bytes),
            "the part takt.timers: no callback is attached for the timer bell");
  other.time.after("bell", 100, [&] { ++rung; });
  other.state.add("score", rung);
  EXPECT_EQ(error_of(other, bytes), "the part score: a number is out of range");
  other.state.add("score", score);
  EXPECT_EQ(error_of(other, bytes), "");
  other.tick();
  EXPECT_EQ(rung, 1);
}

TEST_F(SavedGames, DamagedForeignAndNewerBytesAreRefused) {
  Bytes bytes = save();
  for (auto end = bytes.begin(); end != bytes.end(); ++end)
    EXPECT_NE(error_of(other, {bytes.begin(), end}), "");
  bytes[20] ^= 1;
  EXPECT_EQ(error_of(other, bytes), "it is damaged or cut off");
  bytes[8] = 3;
  EXPECT_EQ(error_of(other, bytes), "it was saved by a newer version of takt");
  EXPECT_EQ(error_of(other, Bytes(100, 'x')), "it is not a saved game");
}

// That of version 1, as docs/old-formats.md gives it.
void write_checksum(Bytes& bytes) {
  const std::size_t size = bytes.size() - 8;
  std::uint64_t hash = size;
  for (std::size_t start = 0; start < size; start += 8) {
    std::uint64_t term = (start / 8 + 1) * 0xD1B54A32D192ED03;
    for (std::size_t i = start; i < std::min(start + 8, size); ++i)
      term ^= std::uint64_t{bytes[i]} << 8 * (i - start);
    term += 0x9E3779B97F4A7C15;
    term = (term ^ term >> 30) * 0xBF58476D1CE4E5B9;
    term = (term ^ term >> 27) * 0x94D049BB133111EB;
    hash += term ^ term >> 31;
  }
  for (std::size_t i = 0; i < 8; ++i) bytes[size + i] = static_cast<std::uint8_t>(hash >> 8 * i);
}

TEST_F(SavedGames, ACallbackFromALiveTimerStillEndsWithItsOwner) {
  Owner owner;
  ctx.time.set_owner(ctx.time.after("bite", 1, [] {}), owner);
  std::array<std::uint8_t, 1000> buffer{};
  std::size_t size = 0;
  EXPECT_THAT(*ctx.state.save(std::span(buffer).first(10), size), HasSubstr("too small"));
  ASSERT_FALSE(ctx.state.save(buffer, size));
  ASSERT_FALSE(ctx.state.load(std::span(buffer).first(size)));
  owner.release();
  EXPECT_FALSE(ctx.time.is_scheduled("bite"));
}

Bytes saved_by_version(int version) {
  std::ifstream file(TAKT_SOURCE_DIR "/tests/state/version_" + std::to_string(version) + ".saved",
                     std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_F(SavedGames, TheFirstVersionLoads) {
  BusyGame game(ctx);
  ASSERT_EQ(error_of(ctx, saved_by_version(1)), "");
  EXPECT_EQ(ctx.time.steps(), 200U);
  for (int i = 0; i < 100; ++i) ctx.step({}, [&] { game.step(); });
  EXPECT_EQ(game.seen, 18259989927605880980U);  // what the run that saved it went on to
}

TEST_F(SavedGames, TheSecondVersionLoads) {
  BusyGame game(ctx);
  ASSERT_EQ(error_of(ctx, saved_by_version(2)), "");
  EXPECT_EQ(ctx.state.loaded_version(), 3);
  for (int i = 0; i < 100; ++i) ctx.step({}, [&] { game.step(); });
  EXPECT_EQ(game.seen, 13102355311711544727U);
}

TEST_F(SavedGames, ChangedBytesWithAGoodChecksumAreRefusedOrPlayOn) {
  const Bytes good = saved_by_version(1);
  ASSERT_FALSE(good.empty());
  Dice dice(1);
  int refused = 0;
  for (int i = 0; i < 1500; ++i) {
    Bytes bytes = good;
    bytes[static_cast<std::size_t>(dice.below(static_cast<int>(bytes.size())))] =
        static_cast<std::uint8_t>(dice.below(dice.one_in(2) ? 4 : 256));
    write_checksum(bytes);
    Context target({.log = [](std::string_view /*line*/) {}});
    BusyGame game(target);
    refused += error_of(target, bytes).empty() ? 0 : 1;
    for (int n = 0; n < 3; ++n) target.tick([&] { game.step(); });
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(1400)));
}

}  // namespace
}  // namespace takt::test
