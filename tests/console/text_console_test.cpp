#include <takt/console/text_console.hpp>

#include "support/dice.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

class Console : public Game {
 protected:
  void open(ConsoleOptions options = {}) {
    options.on_submit = [this](std::string_view line) { submitted.emplace_back(line); };
    console.open(std::move(options));
  }
  /// The line after these keys, with a bar at the cursor.
  std::string after(std::initializer_list<Key> keys) {
    for (const Key key : keys) tap(key);
    ctx.tick();
    return std::string(console.text()).insert(console.cursor(), "|");
  }

  TextConsole console{ctx};
  std::vector<std::string> submitted;
};

TEST_F(Console, TextAndKeysOfOneFrameActInOrderAlsoWhilePaused) {
  open();
  ctx.time.pause();
  ctx.events.text("a");
  tap(Key::Backspace);
  ctx.events.text("b");
  EXPECT_EQ(after({}), "b|");
}

TEST_F(Console, TakesWhatIsTypedInTheFrameThatOpensIt) {
  tap(Key::Enter), ctx.events.key_down(Key::H), ctx.events.text("h");
  ctx.tick();
  open();
  ctx.events.key_down(Key::I), ctx.events.text("i");
  EXPECT_EQ(after({}), "hi|");
  EXPECT_THAT(submitted, IsEmpty());
}

TEST_F(Console, ADeadKeyThatOpensItLeavesNoAccent) {
  tap(Key::Grave), ctx.tick();
  open();
  for (const auto& [key, text] : {std::pair(Key::A, "â"), {Key::D, "d"}, {Key::E, "ê"}})
    ctx.events.key_down(key), ctx.events.text(text), ctx.events.key_up(key);
  EXPECT_EQ(after({}), "adê|");
}

TEST_F(Console, EditsByWordsUnderControl) {
  open({.text = "give  größe 12"});
  ctx.events.key_down(Key::LeftControl);
  EXPECT_EQ(after({Key::Left, Key::Left}), "give  |größe 12");
  EXPECT_EQ(after({Key::Backspace}), "|größe 12");
  EXPECT_EQ(after({Key::Right}), "größe| 12");
  EXPECT_EQ(after({Key::Delete}), "größe|");
}

TEST_F(Console, EditsByWholeCharacters) {
  open({.text = "ae\u0301👩‍👩‍👧🇩🇪🇫🇷한"});
  EXPECT_EQ(after({Key::Backspace, Key::Backspace}), "ae\u0301👩‍👩‍👧🇩🇪|");
  EXPECT_EQ(after({Key::Left, Key::Backspace}), "ae\u0301|🇩🇪");
  EXPECT_EQ(after({Key::Home, Key::Left, Key::Backspace, Key::Right, Key::Delete}), "a|🇩🇪");
  ctx.events.text("й");
  EXPECT_EQ(after({Key::End, Key::Right, Key::Delete}), "aй🇩🇪|");
}

TEST_F(Console, AfterAnyEditsItsCharactersAreThoseOfTheSameLineOpenedAfresh) {
  const auto stops = [&] {
    std::vector<std::string> lines{after({Key::Home})};
    for (int i = 0; i < 8; ++i) lines.push_back(after({Key::Right}));
    return lines;
  };
  constexpr std::array pieces{"a",      "\u0301", "🇩",      "👩",  "\u200D",
                              "\u1112", "\u1161", "\u0600", "🇪🇫b"};
  constexpr std::array keys{Key::Left, Key::Left, Key::Right, Key::Backspace, Key::Delete};
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    Dice dice(seed);
    open({.max = 8});
    for (int i = 0; i < 30; ++i)
      dice.one_in(2) ? ctx.events.text(dice.pick(pieces)) : tap(dice.pick(keys));
    const std::vector<std::string> edited = stops();
    open({.text = std::string(console.text()), .max = 8});
    ASSERT_EQ(edited, stops()) << "seed " << seed;
  }
}

TEST_F(Console, CountsItsLimitInCharacters) {
  open({.max = 3});
  ctx.events.text("é😀e");
  ctx.events.text("\u0301xyz");
  EXPECT_EQ(after({}), "é😀e\u0301|");
  std::string marks;
  for (int i = 0; i < 1000; ++i) marks += "\u0301";
  console.paste(marks);
  EXPECT_LE(console.text().size(), 3U * 64);
  open({.text = std::string(100'000, 'x'), .max = 1'000'000});
  EXPECT_EQ(console.text().size(), TextConsole::max_length);
}

TEST_F(Console, EditingKeysRepeatAndEnterDoesNot) {
  open({.text = "abcd"});
  for (const Key key : {Key::Backspace, Key::Backspace, Key::Enter, Key::Enter})
    ctx.events.key_down(key);
  ctx.tick();
  EXPECT_THAT(submitted, ElementsAre("ab"));
}

TEST_F(Console, HistoryComesBackToTheLineBeingTyped) {
  open();
  for (const char* line : {"one", "two", "two", ""}) {
    ctx.events.text(line);
    tap(Key::Enter);
  }
  ctx.events.text("thr");
  EXPECT_EQ(after({Key::Up}), "two|");
  EXPECT_EQ(after({Key::Up, Key::Up}), "one|");
  EXPECT_EQ(after({Key::Down, Key::Down, Key::Down}), "thr|");
  open();
  EXPECT_EQ(after({Key::Up}), "two|");
}

TEST_F(Console, PastesAsOneLineOfText) {
  console.set_clipboard([] { return "a\r\nb\t\x1b\xFF"; });
  open();
  EXPECT_EQ(after({Key::V}), "|");
  ctx.events.key_down(Key::Control);
  EXPECT_EQ(after({Key::V}), "a b |");
  EXPECT_THAT(submitted, IsEmpty());
}

TEST_F(Console, CompletesAsFarAsTheChoicesAgree) {
  std::vector<std::string> choices{"spawn é", "spawn è"};
  open({.text = "sp!", .complete = [&](std::string_view /*start*/) { return choices; }});
  EXPECT_EQ(after({Key::Left, Key::Tab}), "spawn |!");
  EXPECT_EQ(console.completions().size(), 2U);
  choices.pop_back();
  EXPECT_EQ(after({Key::Tab}), "spawn é|!");
  EXPECT_THAT(console.completions(), IsEmpty());
}

TEST_F(Console, EnterThatCommitsACompositionSubmitsNothing) {
  open();
  ctx.events.composition("にほんごにゅうりょく");
  ctx.tick();
  EXPECT_EQ(console.composition(), "にほんごにゅうりょく");
  ctx.events.text("日本語");
  EXPECT_EQ(after({Key::Enter}), "日本語|");
  EXPECT_EQ(console.composition(), "");
  EXPECT_THAT(submitted, IsEmpty());
}

TEST_F(Console, TheKeyThatOpensItIsNotTyped) {
  ctx.events.key_down(Key::Grave);
  ctx.tick([&] { open(); });
  ctx.events.text("`");  // late, as through an input method
  ctx.events.key_repeat(Key::Grave);
  ctx.events.text("`");
  ctx.events.key_up(Key::Grave);
  EXPECT_EQ(after({}), "|");
  ctx.events.key_down(Key::Grave);
  ctx.events.text("`");
  EXPECT_EQ(after({}), "`|");

  tap(Key::Enter);  // queued when a host opens it from its own event loop
  open();
  ctx.tick();
  EXPECT_THAT(submitted, IsEmpty());
}

TEST_F(Console, TheKeyThatClosesItDoesNotReachTheGame) {
  for (const bool locks : {true, false}) {
    console.open({.lock_player = locks});
    EXPECT_EQ(ctx.input.is_blocked(), locks);
    ctx.events.key_down(Key::Escape);
    in_both_views([&] { EXPECT_FALSE(ctx.input.raw().held(Key::Escape) || console.is_open()); });
    ctx.events.key_up(Key::Escape);
    in_both_views([&] { EXPECT_FALSE(ctx.input.released(Key::Escape) || ctx.input.is_blocked()); });
  }
}

TEST_F(Console, EndsWithItsLoopAndMayOutliveItsContext) {
  open();
  frame(0.7);
  EXPECT_FALSE(console.cursor_visible());
  ctx.loops.clear();
  EXPECT_FALSE(console.is_open() || ctx.input.is_blocked());
  open();
  {
    TextConsole other(ctx);
    other.open();
    EXPECT_FALSE(console.is_open());
    EXPECT_TRUE(ctx.loops.is_running(TextConsole::loop_id));
  }
  EXPECT_FALSE(ctx.input.is_blocked());
  open();
  ctx = Context();
  open();
  EXPECT_FALSE(console.is_open());
}

}  // namespace
}  // namespace takt::test
