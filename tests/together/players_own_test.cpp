// Nothing but the player changes their bindings, settings and menus, or learns what they type
// there.

#include <takt/bindings/bindings.hpp>

#include "replay/recording.hpp"
#include "together/shooter.hpp"

namespace takt::test {
namespace {

class PlayersOwn : public Recording {
 protected:
  /// Records a friend who fires with F, once in every ten of 300 steps.
  void record_a_friend(const std::function<void(Context&, int)>& between = nullptr) {
    Context friends(options());
    const replay::Recorder recorder(friends, file);
    Shooter game(friends);
    friends.actions.rebind({game.fire}, Key::F);
    for (int i = 0; i < 300; ++i) {
      if (between) between(friends, i);
      if (i % 10 == 0) game.tap(Key::F);
      game.frame();
    }
  }

  /// Writes the player's file, with X to fire and two settings.
  std::string write_overrides() {
    Context earlier;
    const Shooter game(earlier);
    earlier.actions.rebind({game.fire}, Key::X);
    earlier.actions.override_settings(game.look, {.invert_y = true});
    earlier.actions.set_timing_scale(1.5);
    EXPECT_EQ(bindings::save_overrides(earlier.actions, keys), std::nullopt);
    return overrides();
  }
  [[nodiscard]] std::string overrides() const {
    std::ifstream in(keys);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  [[nodiscard]] std::vector<Event> recorded_events() const {
    std::vector<Event> events;
    replay::inspect(file, [&](std::uint64_t /*number*/, const StepInput& input) {
      events.insert(events.end(), input.events.begin(), input.events.end());
    });
    return events;
  }

  fs::path keys = folder / "keys.toml";
  Context other{options()};
};

TEST_F(PlayersOwn, ARestoreLeavesARebind) {
  Shooter game(ctx);
  game.frame();
  Snapshot snapshot;
  ctx.save(snapshot);
  ctx.actions.rebind({game.fire}, Key::X);
  ctx.restore(snapshot);
  EXPECT_EQ(ctx.actions.prompt(game.fire), "X");
  game.tap(Key::X);
  game.tap(Key::X);
  game.tap(Key::Space);
  game.frame();
  EXPECT_EQ(game.shots[0], 2);
}

TEST_F(PlayersOwn, TheSecondPlayerOfANetworkGameKeepsTheirKeysAndTheirMenu) {
  Shooter mine(ctx);
  Shooter theirs(other);
  ctx.actions.rebind({mine.fire}, Key::X);
  Match match(mine, theirs);
  mine.tap(Key::X);
  mine.tap(Key::X);
  mine.tap(Key::Space);
  match.frames(10);
  EXPECT_THAT(theirs.shots, ElementsAre(0, 2));
  for (const bool opens : {true, false}) {
    mine.tap(Key::Escape);
    match.frames(10);
    EXPECT_EQ(ctx.actions.is_active("menu"), opens);
    EXPECT_FALSE(other.actions.is_active("menu"));
  }
}

TEST_F(PlayersOwn, ANetworkGameUsesTheirSettingsAndLeavesTheirFile) {
  const std::string before = write_overrides();
  Shooter mine(ctx);
  Shooter theirs(other);
  ASSERT_EQ(bindings::load_overrides(ctx.actions, keys), std::nullopt);
  {
    Match match(mine, theirs);
    ctx.events.mouse_move({}, {0, 8});
    other.events.mouse_move({}, {0, 8});
    match.frames(10);
    EXPECT_THAT(theirs.places, ElementsAre(Vec2{0, -8}, Vec2{0, 8}));
  }
  mine.frame();
  ASSERT_EQ(bindings::save_overrides(ctx.actions, keys), std::nullopt);
  EXPECT_EQ(overrides(), before);
}

TEST_F(PlayersOwn, TakingOverAFriendsRecordingKeepsMyKeysAndMyFile) {
  const std::string before = write_overrides();
  record_a_friend();
  replay::Player player(ctx, file);
  Shooter game(ctx);
  ASSERT_EQ(bindings::load_overrides(ctx.actions, keys), std::nullopt);
  for (int i = 0; i < 100; ++i) game.frame();
  EXPECT_TRUE(game.shots[0] == 10 && !player.mismatch());
  player.take_over();
  game.tap(Key::F);
  game.tap(Key::X);
  game.tap(Key::X);
  ctx.events.mouse_move({}, {0, 8});
  game.frame();
  EXPECT_TRUE(game.shots[0] == 12 && game.places[0] == (Vec2{0, 8}));
  ASSERT_EQ(bindings::save_overrides(ctx.actions, keys), std::nullopt);
  EXPECT_EQ(overrides(), before);
}

TEST_F(PlayersOwn, ThePauseMenuOpensAndClosesDuringAReplay) {
  record_a_friend();
  const replay::Player player(ctx, file);
  Shooter game(ctx);
  for (const bool opens : {true, false, true, false}) {
    game.frame();
    game.tap(Key::Escape);
    game.frame();
    EXPECT_TRUE(ctx.actions.is_active("menu") == opens && ctx.time.is_paused() == opens);
  }
  for (int i = 0; i < 300; ++i) game.frame();
  EXPECT_TRUE(player.is_finished() && !player.mismatch() && game.shots[0] == 30);
}

TEST_F(PlayersOwn, InputWorksAfterTakingOverInAStretchThatWasBlocked) {
  record_a_friend([](Context& friends, int frame) {
    if (frame == 100) friends.input.block();
    if (frame == 200) friends.input.unblock();
  });
  for (const std::uint64_t number : {120U, 150U}) {  // on a keyframe, and after it
    Context own(options());
    replay::Player player(own, file);
    Shooter game(own);
    ASSERT_TRUE(player.seek(300, [&] { game.step(); }) &&
                player.seek(number, [&] { game.step(); }));
    player.take_over();
    game.tap(Key::Space);
    game.also = [&] { EXPECT_TRUE(own.pressed(Key::Space)); };
    game.frame();
    EXPECT_TRUE(game.shots[0] == 11 && !own.input.is_blocked());
  }
}

TEST_F(PlayersOwn, AKeyThatIsLetGoBeforeARestoreInANetworkGameEndsItsAction) {
  Shooter mine(ctx);
  Shooter theirs(other);
  std::array<Snapshot, 2> snapshots;
  std::array<int, 2> steps{};
  for (Shooter* game : {&mine, &theirs}) {
    game->also = [&, game, i = game == &mine ? 0U : 1U] {
      if (++steps[i] == 10) game->ctx.save(snapshots[i]);
      if (steps[i] == 30) game->ctx.restore(snapshots[i]);
    };
  }
  Match match(mine, theirs);
  ctx.events.key_down(Key::D);
  match.frames(15);
  ctx.events.key_up(Key::D);
  match.frames(25);
  const Vec2 place = theirs.places[1];
  match.frames(10);
  EXPECT_TRUE(place.x > 0 && theirs.places[1] == place && mine.places[1] == place);
}

TEST_F(PlayersOwn, AKeyPressedInPrivateStaysOutOfStepsThroughARestore) {
  {
    const replay::Recorder recorder(ctx, file);
    Shooter game(ctx);
    Snapshot snapshot;
    ctx.tick([&] { ctx.save(snapshot); });
    ctx.input.set_private(true);
    ctx.events.key_down(Key::D);
    game.frame();
    ctx.tick([&] { ctx.restore(snapshot); });
    game.frame();
    ctx.input.set_private(false);
    game.frame();
    ctx.events.key_up(Key::D);
    game.frame();
    in_both_views([&] { EXPECT_FALSE(ctx.held(Key::D) || ctx.actions.held(game.move)); });
    EXPECT_EQ(game.places[0], Vec2{});
  }
  EXPECT_THAT(recorded_events(), IsEmpty());
}

TEST_F(PlayersOwn, WhatIsTypedUnderABlockAPauseOrAMenuIsInNoFile) {
  const std::array<std::function<void(Context&, bool)>, 3> covers{
      [](Context& own, bool is_on) { is_on ? own.input.block() : own.input.unblock(); },
      [](Context& own, bool is_on) { is_on ? own.time.pause() : own.time.resume(); },
      [](Context& own, bool is_on) { is_on ? own.actions.push("menu") : own.actions.pop("menu"); }};
  for (const auto& cover : covers) {
    fs::remove(file);
    Context own(options());
    {
      const replay::Recorder recorder(own, file);
      Shooter game(own);
      game.frame();
      cover(own, true);
      for (const char letter : std::string("hunter2")) {
        const Key key = letter == '2' ? Key::Digit2 : key_after(Key::A, letter - 'a');
        own.events.key_down(key);
        own.events.text({&letter, 1});
        game.frame();
        own.events.key_up(key);
        game.frame();
      }
      cover(own, false);
      game.frame();
    }
    EXPECT_THAT(recorded_events(), IsEmpty());
    EXPECT_THAT(content(), testing::Not(HasSubstr("hunter")));
  }
}

TEST_F(PlayersOwn, AStepReadsAPressUnderABlockInRawAndThenItsReleaseFromAPause) {
  ctx.input.block();
  ctx.events.key_down(Key::A);
  ctx.advance(0);
  ctx.time.pause();
  ctx.events.key_up(Key::A);
  ctx.advance(0);
  ctx.time.resume();
  ctx.tick([&] {
    EXPECT_TRUE(ctx.input.raw().pressed(Key::A) && !ctx.input.raw().held(Key::A));
    EXPECT_THAT(ctx.step_input().events, IsEmpty());
  });
}

TEST_F(PlayersOwn, TheFirstPressCountsAfterAJumpOutOfAStepsBlock) {
  Shooter game(ctx);
  Snapshot snapshot;
  Bytes saved;
  ASSERT_FALSE(ctx.save(snapshot).error() || ctx.state.save(saved));
  const std::array<std::function<void()>, 4> jumps{
      [&] { ctx.restore(snapshot); }, [&] { ctx.tick([&] { ctx.restore(snapshot); }); },
      [&] { EXPECT_FALSE(ctx.state.load(saved)); }, [&] { ctx.reset(); }};
  for (const auto& jump : jumps) {
    ctx.tick([&] { ctx.input.block(); });
    jump();
    EXPECT_FALSE(ctx.input.is_blocked());
    game.tap(Key::Space);
    in_both_views([&] { EXPECT_TRUE(ctx.pressed(Key::Space) && ctx.actions.pressed(game.fire)); });
  }
}

TEST_F(PlayersOwn, AToggleThatTheyChoseIsStillOnWhenANewRunContinues) {
  Shooter before(other);
  const Shooter game(ctx);
  for (Context* each : {&ctx, &other})
    each->actions.override_settings(game.fire, {.buffer = 0.01, .toggle = true});
  before.tap(Key::Space);
  for (int i = 0; i < 3; ++i) before.frame();
  Bytes saved;
  ASSERT_FALSE(other.state.save(saved) || ctx.state.load(saved));
  EXPECT_EQ(ctx.hash(), other.hash());
  in_both_views([&] { EXPECT_TRUE(ctx.actions.held(game.fire)); });
}

TEST_F(PlayersOwn, FramesAndStepsAgreeOnWhoseContextANetworkGamesSetupPushes) {
  for (const bool is_before_joining : {true, false}) {
    Context own(options());
    Context others(options());
    Shooter mine(own);
    Shooter theirs(others);
    const auto set_up = [&] {
      for (Context* each : {&own, &others}) {
        each->actions.bind(each->actions.button("car.go"), "Space");
        each->actions.push("car");
      }
    };
    if (is_before_joining) set_up();
    Match match(mine, theirs);
    if (!is_before_joining) set_up();
    match.frames(5);
    mine.tap(Key::Space);
    theirs.tap(Key::Space);
    match.frames(1);
    EXPECT_TRUE(own.actions.pressed(mine.fire) && !own.actions.is_active("car"));
    EXPECT_TRUE(!others.actions.pressed(theirs.fire) && others.actions.is_active("car"));
    match.frames(5);
    EXPECT_THAT(theirs.shots, ElementsAre(0, 1));
  }
}

TEST_F(PlayersOwn, ARecordingPlaysInABuildThatDefinesOtherActionsFirst) {
  record_a_friend();
  for (const bool has_one_more : {true, false}) {
    Context own(options());
    const replay::Player player(own, file);
    own.actions.button(has_one_more ? "dance" : "jump");
    Shooter game(own);
    while (!player.is_finished()) game.frame();
    EXPECT_TRUE(game.shots[0] == 30 && game.jumps[0] == 0);
    EXPECT_FALSE(player.mismatch() || player.error());
  }
}

TEST_F(PlayersOwn, APressIsSeenOnceThoughATimerThrowsInItsStep) {
  Shooter game(ctx);
  int key_presses = 0;
  game.also = [&] { key_presses += ctx.input.press_count(Key::Space); };
  ctx.time.after(0, [] { throw std::runtime_error("timer"); });
  game.tap(Key::Space);
  EXPECT_THROW(game.frame(), std::runtime_error);
  for (int i = 0; i < 3; ++i) game.frame();
  EXPECT_TRUE(game.shots[0] == 1 && key_presses == 1);
}

TEST_F(PlayersOwn, ARecordingOfAStepThatThrewPlays) {
  const auto play = [](Context& own, bool is_live) {
    Shooter game(own);
    game.also = [&] {
      if (own.time.steps() == 5) throw std::runtime_error("step");
    };
    int thrown = 0;
    for (int i = 0; i < 10; ++i) {
      if (is_live) game.tap(Key::Space);
      try {
        game.frame();
      } catch (const std::runtime_error&) {
        ++thrown;
      }
    }
    EXPECT_TRUE(thrown == 1 && game.shots[0] == 10);
  };
  {
    const replay::Recorder recorder(other, file);
    play(other, true);
  }
  const replay::Player player(ctx, file);
  play(ctx, false);
  EXPECT_TRUE(player.is_finished() && !player.error() && !player.mismatch());
}

}  // namespace
}  // namespace takt::test
