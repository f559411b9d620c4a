#include <imgui.h>
#include <imgui_internal.h>

#include <takt/inspector/inspector.hpp>
#include <takt/network/rollback.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

// Dear ImGui with no window. It reads the panel as text, and finds what to click by hovering.
class InspectorTest : public Game {
 protected:
  InspectorTest() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    unsigned char* pixels = nullptr;
    int size = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size, &size);

    for (int i = 0; i < 3; ++i) draw();
  }
  ~InspectorTest() override { ImGui::DestroyContext(gui); }

  std::string draw() {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::Begin("takt");
    ImGui::LogToClipboard();
    inspector.draw([&] { ++steps; }, scrubber ? &*scrubber : nullptr);

    ImGui::End();
    ImGui::SetWindowSize("takt", {600, 700});
    ImGui::Render();
    return ImGui::GetClipboardText();
  }

  void click(std::initializer_list<const char*> path) {
    ImGuiID id = ImGui::FindWindowByName("takt")->ID;
    for (const char* part : path) id = ImHashStr(part, 0, id);
    ImGuiIO& io = ImGui::GetIO();
    for (int y = 25; y < 300 && gui->HoveredId != id; y += 12) {
      for (int x = 20; x < 600 && gui->HoveredId != id; x += 40) {
        io.MousePos = {static_cast<float>(x), static_cast<float>(y)};
        draw();
      }
    }
    ASSERT_EQ(gui->HoveredId, id) << *path.begin();
    for (const bool down : {true, false, false}) io.MouseDown[0] = down, draw();
  }

  ImGuiContext* gui = ImGui::CreateContext();
  inspector::Inspector inspector{ctx};
  std::optional<inspector::Scrubber> scrubber;
  int steps = 0;
};

TEST_F(InspectorTest, ShowsEachPartAndTheGamesTextAsText) {
  LocalClock own = ctx.time.local_clock();
  own.hit_stop(5);
  ctx.time.slow_motion(0.25, 9);
  ctx.time.every("%s%n##name", 2, own);
  ctx.loops.start("patrol", 0, [] { return TickResult::failure("no %s path", false); });
  ctx.tasks.start("cutscene", [&]() -> Task { co_await ctx.tasks.wait_press(Key::X); });
  ctx.actions.bind(ctx.actions.button("save"), "Ctrl+S");
  std::map<std::string, Vec2> places{{"%s##home", {1, 2}}};
  ctx.state.add("places", places);
  ctx.time.after(9, [] {});  // which keeps it from being saved
  tap(Key::S);
  ctx.advance(0.3);
  EXPECT_THAT(draw(),
              testing::AllOf(HasSubstr("200 ms"), HasSubstr("0.25"), HasSubstr("hit-stop")));
  for (const auto& [tab, expected] : {std::pair("Timers", "%s%n##name"),
                                      {"Loops", "patrol: no %s path"},
                                      {"Tasks", "cutscene"},
                                      {"Input", "a modifier of its chord"},
                                      {"State", "%s##home"}}) {
    click({"tabs", tab});
    EXPECT_THAT(draw(), HasSubstr(expected));
  }
}

TEST_F(InspectorTest, ShowsANetworkGame) {
  Context other;
  Rollback game(ctx, {.delay = 2});
  Rollback theirs(other, {.local = 1, .delay = 2});
  for (int i = 0; i < 5; ++i) {
    ctx.tick(), other.tick();
    ASSERT_FALSE(theirs.receive(game.packet_for(1)) || game.receive(theirs.packet_for(0)));
  }
  ticks(20);
  draw();
  click({"tabs", "Network"});
  EXPECT_THAT(draw(), HasSubstr("Delay 2    predicted 8    run again 0    frames that waited 1"));
}

TEST_F(InspectorTest, HoldsStepsAndTakesOneAtATime) {
  click({"###hold"});
  EXPECT_EQ(frame(0.1), 0);
  click({"Step"});
  EXPECT_EQ(steps, 1);
  click({"###hold"});
  click({"##scale"});
  EXPECT_TRUE(frame(0.1) == 6 && ctx.time.scale() != 1);
}

TEST_F(InspectorTest, ScrubsAReplay) {
  std::optional<std::uint64_t> wanted;
  scrubber = {1000, 77, [&](std::uint64_t number) { wanted = number; }};
  click({"##replay"});
  EXPECT_GT(wanted.value_or(0), 0U);
  EXPECT_THAT(draw(), HasSubstr("differs in step 77"));
}

TEST_F(InspectorTest, TypingInItDoesNotReachTheGameAndNothingSticks) {
  ctx.events.key_down(Key::W);
  click({"tabs", "Input"});
  click({"tabs", "Input", "Player"});
  tap(Key::Digit1);
  ctx.events.text("1");
  ctx.events.mouse_down(MouseButton::Left);
  ctx.events.key_up(Key::W);
  ctx.tick();
  EXPECT_TRUE(ctx.input.events().size() == 2 && ctx.input.released(Key::W));

  inspector.is_open = false;
  draw();
  tap(Key::Digit1);
  ctx.tick();
  EXPECT_TRUE(ctx.pressed(Key::Digit1));
}

}  // namespace
}  // namespace takt::test
