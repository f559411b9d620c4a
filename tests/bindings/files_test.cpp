#include <fstream>
#include <sstream>
#include <takt/bindings/bindings.hpp>

#include "actions/action_game.hpp"

namespace takt::test {
namespace {

namespace fs = std::filesystem;

class Files : public ActionGame {
 protected:
  ~Files() override { fs::remove_all(folder); }

  const fs::path& with(std::string_view text) {
    fs::create_directories(folder);
    std::ofstream(file, std::ios::binary) << text;
    return file;
  }
  [[nodiscard]] std::string saved() const {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
  }
  std::string error_of(std::string_view text) {
    return bindings::load_defaults(actions, with(text)).value_or("");
  }
  std::string first_of(Action action) { return to_string(actions.bindings(action).front()); }

  fs::path folder = fs::temp_directory_path() / ("takt-" + std::to_string(std::random_device()()));
  fs::path file = folder / "keys.toml";
  Action jump = bound(actions.button("jump"), {"Space"});
  Action look = bound(actions.stick("vehicle.look around"), {"Pad Right Stick"});
};

TEST_F(Files, AMissingFileKeepsTheGamesTimingScale) {
  actions.set_default_timing_scale(1.5);
  ASSERT_EQ(bindings::load_overrides(actions, file), std::nullopt);
  EXPECT_EQ(actions.timing_scale(), 1.5);
}

TEST_F(Files, ABindingThatNoLongerFitsIsNamedAndTheRestLoad) {
  {
    Context old;
    const Action fly = old.actions.stick("jump");
    const Action around = old.actions.stick("vehicle.look around");
    old.actions.bind(fly, "Pad Left Stick"), old.actions.bind(around, "Pad Right Stick");
    old.actions.rebind({fly}, Analog::RightStick), old.actions.rebind({around}, Analog::Gyro);
    ASSERT_EQ(bindings::save_overrides(old.actions, file), std::nullopt);
  }
  ASSERT_EQ(bindings::load_overrides(actions, file), std::nullopt);
  expect_logged("jump");
  EXPECT_EQ(first_of(jump) + ", " + first_of(look), "Space, Pad Gyro");
  EXPECT_EQ(bindings::save_overrides(actions, file), std::nullopt);
}

TEST_F(Files, TheFirstVersionLoads) {
  const Action move = actions.stick("move");
  const Action steer = actions.axis("car.steer");
  ASSERT_EQ(bindings::load_overrides(actions, TAKT_SOURCE_DIR "/tests/bindings/version_1.toml"),
            std::nullopt);
  EXPECT_TRUE(first_of(jump) == "Control+X" && first_of(steer) == "Left / Right");
  EXPECT_TRUE(actions.settings(move).invert_y && actions.timing_scale() == 1.5);
}

TEST_F(Files, AsPeopleTypeThemHaveOneCanonicalForm) {
  const std::string canonical =
      "timing_scale = 1.5\n\n[gameplay]\njump = [\"Space\", \"Pad South\"]\nsave = "
      "[\"Control+S\"]\n\n"
      "[vehicle.\"look around\"]\nbindings = [\"Arrows\"]\ntrigger = \"multi_tap\"\ndead_zone = "
      "0.1\ninvert_y = true\n";
  EXPECT_EQ(
      bindings::check(
          with("\xEF\xBB\xBF# mine\r\nTimingScale = 1.5\r\n[Vehicle]\r\n\r\n'Look Around' = { "
               "Invert-Y = true, "
               "'dead zone' = 0.1, trigger = 'Multi Tap', bindings = 'up/left/down/right' }\r\n"
               "[GAMEPLAY]\r\n\tsave = 'ctrl + s'\r\nJump = ['spacebar', 'pad a',]"))
          .canonical,
      canonical);
  EXPECT_EQ(bindings::check(with(canonical)).canonical, canonical);
}

TEST_F(Files, ABadOneChangesNothingAndNamesTheLineAndTheNearestName) {
  const std::string good = "[gameplay]\njump = 'J'\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"jmup = 'A'",
       "keys.toml:3: \"gameplay.jmup\" is not an action; the nearest is \"gameplay.jump\""},
      {"Jump = 'A'", "given twice"},
      {"[vehicle]\nlook_around = [\n'WASD',\n'Pad Rihgt Stick']",
       ":6: \"Pad Rihgt Stick\" is not an input; the nearest is \"Pad Right Stick\""},
      {"[vehicle]\nlook_around = 'A'", ":4: A does not fit"},
      {"[vehicle]\nlook_around = 1", ":4: expected a binding in quotes"},
      {"[vehicle.look_around]\ndeadzoen = 0.1", "the nearest is \"dead_zone\""},
      {"[vehicle.look_around]\ndead_zone = nan", ":4: dead_zone must be a number from 0 to 0.95"},
      {"[vehicle.look_around]\ndead_zone = 0,1", "keys.toml:4:"},
      {"[vehicle.look_around]\ndead_zone = 0,1", "decimals with a point"},
      {"move = “WASD”", "straight \"quotes\""},
      {"[vehicle.look_around]\ntrigger = 'hlod'", "the nearest is \"hold\""},
      {std::string(5000, '#'), ":3: the line is longer"},
      {std::string(bindings::max_file_size, '\n'), "larger than 4 MB"},
      {std::string(1, '\0'), "UTF-16"}};
  for (const auto& [bad, message] : cases) EXPECT_THAT(error_of(good + bad), HasSubstr(message));
  EXPECT_THAT(error_of("jump = 'J'"), HasSubstr(":1: an action belongs under a context"));
  EXPECT_THAT(bindings::load_defaults(actions, folder / "absent").value_or(""),
              HasSubstr("absent: No such file"));
  EXPECT_EQ(first_of(jump), "Space");
}

TEST_F(Files, DefaultsAndOverridesStayApartInEitherOrder) {
  EXPECT_EQ(bindings::load_overrides(actions, folder / "absent"), std::nullopt);
  EXPECT_EQ(
      bindings::load_overrides(actions, with("[gameplay.jump]\nbindings = 'K'\ntoggle = true")),
      std::nullopt);
  EXPECT_EQ(error_of("[gameplay.jump]\nbindings = 'J'\nbuffer = 0.1"), "");
  EXPECT_EQ(first_of(jump), "K");
  EXPECT_TRUE(actions.settings(jump).toggle && actions.settings(jump).buffer.seconds == 0.1);
  EXPECT_EQ(to_string(actions.player(1).bindings(jump).front()), "J");
  actions.reset_all();
  EXPECT_EQ(first_of(jump), "J");
}

TEST_F(Files, SavingWritesOnlyChangesAndKeepsWhatThisVersionDoesNotKnow) {
  with(
      "[gameplay]\njump = 'K'\nglide = ['Pad Paddle 1']\n[boat.steer]\nbindings = 'A / D'\ncurve = "
      "{ power = 2 }\n");
  ASSERT_EQ(bindings::load_overrides(actions, file), std::nullopt);
  actions.reset(jump);
  actions.rebind({look, 0}, Analog::LeftStick);
  actions.override_settings(look, {.invert_y = true});
  actions.set_timing_scale(2);
  fs::create_symlink(file, folder / "link");
  ASSERT_EQ(bindings::save_overrides(actions, folder / "link"), std::nullopt);
  const std::string text = saved();
  EXPECT_THAT(text, testing::AllOf(HasSubstr("glide = [ \"Pad Paddle 1\" ]"),
                                   HasSubstr("power = 2"), testing::Not(HasSubstr("jump"))));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);

  actions.reset_all();
  ASSERT_EQ(bindings::load_overrides(actions, file), std::nullopt);
  EXPECT_EQ(first_of(look), "Pad Left Stick");
  EXPECT_TRUE(actions.settings(look).invert_y && actions.timing_scale() == 2);
  ASSERT_EQ(bindings::save_overrides(actions, file), std::nullopt);
  EXPECT_EQ(saved(), text);
}

TEST_F(Files, SavingLeavesAFileThatWouldNotLoad) {
  with("[gameplay]\njump = 'Spcae'\n");
  EXPECT_THAT(bindings::save_overrides(actions, file).value_or(""), HasSubstr(":2:"));
  EXPECT_EQ(saved(), "[gameplay]\njump = 'Spcae'\n");
  EXPECT_TRUE(bindings::save_overrides(actions, file / "under a file"));
  EXPECT_EQ(bindings::save_overrides(actions, folder / "new" / "keys.toml"), std::nullopt);
}

}  // namespace
}  // namespace takt::test
