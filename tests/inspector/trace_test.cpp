#include <nlohmann/json.hpp>
#include <sstream>
#include <takt/inspector/trace.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

using TraceTest = Game;

TEST_F(TraceTest, HasFramesStepsLoopTicksAndInputButNothingPrivate) {
  std::ostringstream out;
  {
    const inspector::Trace trace(ctx, out);
    ctx.loops.start("a \"b\"\n\xFF", 0, [&] { wall += 1; });
    tap(Key::PageUp);
    ctx.events.text("hello");
    ctx.input.set_private(true);
    tap(Key::S);
    ctx.input.set_private(false);
    ctx.advance(2 * step);
  }
  std::vector<std::string> names;
  std::vector<std::pair<double, double>> slices;
  std::vector<double> marks;
  for (const auto& event : nlohmann::json::parse(out.str())) {
    if (event["ph"] == "X" || event["ph"] == "i") names.push_back(event["name"]);
    if (event["ph"] == "i") marks.push_back(event["ts"]);
    if (event["ph"] == "X")
      slices.emplace_back(event["ts"], event["ts"].get<double>() + event["dur"].get<double>());
  }
  const std::string loop = "loop a \"b\"\n\xEF\xBF\xBD";
  EXPECT_THAT(names, ElementsAre("down Page Up", "up Page Up", "text", loop, "step", loop, "step",
                                 "frame"));
  for (const auto& [inner, outer] : {std::pair(0U, 1U), {2, 3}, {1, 4}, {3, 4}})
    EXPECT_TRUE(slices[inner].first >= slices[outer].first &&
                slices[inner].second <= slices[outer].second);
  EXPECT_TRUE(marks.at(0) < marks.at(1) && marks.at(1) < marks.at(2));
  EXPECT_THAT(out.str(), testing::Not(HasSubstr("hello")));
}

}  // namespace
}  // namespace takt::test
