#include "input_file.hpp"

#include "app.hpp"
#include "support/game.hpp"

namespace takt::test {
namespace {

// What the steps see, as "30 +Space".
std::string played(std::string_view file, double fps = 60) {
  Context ctx;
  cli::InputPlayer player(cli::parse_input(file, "keys.txt"));
  std::string seen;
  while (!player.is_done()) {
    player.play_frame(ctx, 1 / fps, [&] {
      for (const Event& event : ctx.input.events()) {
        seen += std::to_string(ctx.time.steps()) + " ";
        if (event.type <= EventType::Repeat) {
          seen += "+-*"[static_cast<int>(event.type)];
          seen += event.key == Key::Unknown ? name(event.button) : std::string(name(event.key));
          if (event.key != event.position) seen.append("@").append(name(event.position));
        }
        if (event.pad != 0) seen += " of " + std::to_string(event.pad);
        for (const float part : {event.value.x, event.value.y, event.motion.x, event.motion.y}) {
          if (part != 0) seen += (testing::Message() << ' ' << part).GetString();
        }
        seen.append(event.type == EventType::FocusLost ? "lost" : event.text()).append(";");
      }
    });
  }
  return seen;
}

std::string error_of(std::string_view file) {
  try {
    return played(file);
  } catch (const cli::UsageError& error) {
    return error.what();
  }
}

constexpr std::string_view clean =
    "# jump, then say hello\n0.50 down Space\n0.55 up Space\n1.00 tap Page Up\n"
    "1.201 text hé # llo\n2.00 focus lost\n";

TEST(InputFile, ReachesTheSameStepsAtAnyFrameRate) {
  for (const double fps : {24.0, 59.94, 60.0, 144.0}) {
    EXPECT_EQ(played(clean, fps),
              "30 +Space;33 -Space;60 +Page Up;60 -Page Up;73 hé # llo;120 lost;");
  }
}

TEST(InputFile, AsPeopleTypeItMeansTheSame) {
  EXPECT_EQ(played("\r\n  2\tFOCUS  Lost \r\n0,5  Down space # jump\r.55 UP SPACE\n\n1 tap pgup\n"
                   "1.201 Text hé # llo\t "),
            played(clean));
}

TEST(InputFile, HasPositionsRepeatsAndQuotedText) {
  EXPECT_EQ(played("0 down Z at W\n0 repeat Z\n0 up Z\n0 text \" a \""),
            "1 +Z@W;1 *Z@W;1 -Z@W;1  a ;");
  EXPECT_EQ(played("0 down Z at W\n0 down Z at Y\n0 repeat Z at W\n0 repeat Z at Y"),
            "1 +Z@W;1 +Z@Y;1 *Z@W;1 *Z@Y;");
}

TEST(InputFile, HasTheMouseAndPads) {
  EXPECT_EQ(played("0 move 5 6\n0 move 7 7\n0 down mouse left\n0 wheel 0 -1\n0 move 7 7 1 2"),
            "1  7 7 7 7;1 +Mouse Left 7 7;1  -1;1  7 7 1 2;");
  EXPECT_EQ(played("0 down Pad 2 South\n0 axis pad left x -0,5\n0 unplug Pad 2"),
            "1  of 1;1 +Pad South of 1;1 ;1  -0.5;1 -Pad South of 1;1  of 1;");
  EXPECT_THAT(error_of("0 tap Pad 17 South"), HasSubstr("from 1 to 16"));
  EXPECT_THAT(error_of("0 axis Pad Left X"), HasSubstr("an axis and a value"));
}

TEST(InputFile, ErrorsNameTheLineAndTheCause) {
  EXPECT_THAT(error_of("\r\n\ndown Space"),
              HasSubstr("keys.txt:3: expected a time in seconds, not"));
  EXPECT_THAT(error_of("nan tap A"), HasSubstr("expected a time"));
  EXPECT_THAT(error_of("-1 tap A"), HasSubstr("before the start"));
  EXPECT_THAT(error_of("1,500 tap A"), HasSubstr("decimal comma"));
  EXPECT_THAT(error_of("1 press A"), HasSubstr("not \"press\""));
  EXPECT_THAT(error_of("1 tap"), HasSubstr("\"\" is not a key"));
  EXPECT_THAT(error_of("1 text"), HasSubstr("expected the text"));
  EXPECT_THAT(error_of("1 text h\xE9llo"), HasSubstr("keys.txt:1: this line is not UTF-8"));
  EXPECT_THAT(error_of("1 focus away"), HasSubstr("focus lost"));
}

}  // namespace
}  // namespace takt::test
