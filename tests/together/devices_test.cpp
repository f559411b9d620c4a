// Touch, gyros, joysticks and rumble, in recordings and network games.

#include <takt/network/rollback.hpp>

#include "replay/recording.hpp"
#include "support/motors.hpp"

namespace takt::test {
namespace {

/// Sums up every new device's actions, for two players.
class Sums {
 public:
  explicit Sums(Context& ctx) : ctx_(ctx) {
    for (const char* name : {"Pad Gyro", "Touch Motion", "Pad Left Stick"})
      ctx.actions.bind(ctx.actions.stick(name), name);
    for (const char* name : {"Touch Pinch", "Joystick Axis 2 Pedal"})
      ctx.actions.bind(ctx.actions.axis(name), name);
    for (const char* name : {"Touch Tap", "Joystick Button 100", "Pad Touchpad", "Media Play"})
      ctx.actions.bind(ctx.actions.button(name), name);
    ctx.events.set_touch_regions(
        std::array{TouchRegion{.corner = {}, .size = {50, 50}, .stick = TouchRegion::Stick::Left}});
    ctx.state.add("sums", of_actions);
  }

  void on_step() {
    std::size_t slot = 0;
    for (const int player : {0, 1}) {
      for (const Action action : ctx_.actions.all())
        of_actions.at(slot++) += std::abs(ctx_.actions.player(player).vector(action).x);
    }
  }

  std::array<float, 18> of_actions{};

 private:
  Context& ctx_;
};

void use_devices(EventQueue& events, Dice& dice) {
  const auto any = [&] { return static_cast<float>(dice.between(-1, 1)); };
  const Vec2 place{60 + 60 * any(), 60 + 60 * any()};
  events.pad_turn(0, {any(), any()});
  events.joystick_axis(3, 1, any());
  const int finger = dice.below(2);
  if (dice.one_in(3)) events.finger_down(finger, place);
  dice.one_in(2) ? events.finger_up(finger) : events.finger_move(finger, place + Vec2{9, 0});
  if (!dice.one_in(9)) return;
  events.joystick_down(3, joystick_button(99)), events.joystick_up(3, joystick_button(99));
  events.pad_down(0, PadButton::Touchpad), events.pad_up(0, PadButton::Touchpad);
  events.key_down(Key::MediaPlay), events.key_up(Key::MediaPlay);
}

using Devices = Recording;

TEST_F(Devices, AReplayHasTheirActionsAndTheirQueries) {
  const auto queries = [](const Input& input) {
    std::string text = std::to_string(input.gyro_motion(0).y + input.pinch()) +
                       std::to_string(input.joystick_axis(3, 1) + input.touch_position().x);
    for (const Finger& each : input.fingers())
      text +=
          std::to_string(each.id + each.released) + std::to_string(each.position.x + each.motion.y);
    return text + std::to_string(input.pressed(joystick_button(99, 3)));
  };
  Sums live(ctx);
  std::vector<std::string> seen;
  {
    const replay::Recorder recorder(ctx, file);
    Dice dice(1);
    for (int i = 0; i < 600; ++i) {
      use_devices(ctx.events, dice);
      ctx.advance(dice.between(0, 0.03),
                  [&] { live.on_step(), seen.push_back(queries(ctx.input)); });
    }
  }
  EXPECT_THAT(std::span(live.of_actions).first(9), testing::Each(testing::Gt(0)));
  Context other(options());
  const replay::Player player(other, file);
  Sums again(other);
  for (const std::string& expected : seen)
    other.tick([&] {
      again.on_step();
      EXPECT_EQ(queries(other.input), expected);
    });
  EXPECT_EQ(again.of_actions, live.of_actions);
}

TEST_F(Devices, ARollbackGameAgreesOnThemAndRumblesOnce) {
  Context other(options());
  Sums mine(ctx);
  Sums theirs(other);
  const auto pads = std::make_shared<Pads>();
  ctx.events.set_pad_driver(pads);
  ctx.events.pad_down(1, PadButton::North);
  Rollback first(ctx, {.local = 0, .delay = 0});
  Rollback second(other, {.local = 1, .delay = 0});
  Dice dice(2);
  int runs_of_the_hit = 0;
  for (int frame = 0; frame < 700; ++frame) {
    if (frame < 600) use_devices(other.events, dice);
    other.advance(step, [&] { theirs.on_step(); });
    ctx.advance(step, [&] {
      mine.on_step();
      if (ctx.time.steps() % 50 == 0)
        ctx.actions.player(0).rumble({.low = 0.25}), ++runs_of_the_hit;
    });
    ASSERT_FALSE(second.receive(first.packet_for(1)));
    ASSERT_FALSE(frame % 5 == 0 && first.receive(second.packet_for(0)));
  }
  const auto hits = static_cast<int>(ctx.time.steps() / 50);
  EXPECT_GT(runs_of_the_hit, hits);
  EXPECT_EQ(pads->starts, hits);
  EXPECT_FALSE(first.desync() || second.desync());
  EXPECT_THAT(std::span(mine.of_actions).last(9), testing::Each(testing::Gt(0)));
}

}  // namespace
}  // namespace takt::test
