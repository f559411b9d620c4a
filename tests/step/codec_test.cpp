#include <takt/step/codec.hpp>

#include "state/busy_game.hpp"
#include "together/shooter.hpp"

namespace takt::test {
namespace {

using Codec = Game;

StepInput every_command() {
  using namespace command;  // NOLINT(google-build-using-namespace)
  const ActionName jump("jump");
  const ContextName car("car");
  const auto clock = static_cast<Clock>(5);
  StepInput input;
  // clang-format off
  for (const Command& each : std::initializer_list<Command>{
           SetScale{0.5}, SetStepRate{120}, HitStop{0.25, 1}, SlowMotion{0.5, 2, 1, 2}, EndEffect{2},
           SetClockScale{clock, 2}, PauseClock{clock}, HitStopClock{clock, 1}, SetClockParent{clock},
           DefineAction{"jump"}, SetSetting{jump, "buffer", 0.5}, ConfigureContext{"car", {2}},
           PushContext{1, car}, PopContext{1, car}, SetMirrored{1, true}, SetBlocked{}, ClearInput{},
           OverrideSetting{1, jump, "toggle", 1}, SetTimingScale{1, 2}, UseDevice{1, Device::Pad},
           CutOff{1, car, jump}, SetMenuBlocks{2}, Message{1, "hi"}, Point{1, jump, {300, 0.5}}, Presence{1, false}})
    input.add(each);
  // clang-format on
  return input;
}

std::string in_hex(const Bytes& bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes)
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return text;
}

TEST_F(Codec, HasBytesForEveryCommandThatNeverChange) {
  StepInput input = every_command();
  ASSERT_EQ(input.commands.size(), std::variant_size_v<Command>);
  input.set(1, "jump", 1);
  Bytes bytes;
  ASSERT_EQ(StepCodec().write(input, bytes), std::nullopt);
  EXPECT_EQ(in_hex(bytes),
            "80000000000000e03f81f00182000000000000d03f0183000000000000e03f0000000000000040000000"
            "000000f03f028402880500000000000000408905018a05000000000000f03f8b050090046a756d700000"
            "9102f93d9cd33393da6006627566666572000000000000e03f9203636172040100930102c19fe40c1905"
            "e3f5940106950101960197a0010406746f67676c6501000000000000f03fa1010000000000000040a201"
            "02a3010604a402a501026869a60104b0098108a7010041000410");
  StepInput again;
  EXPECT_EQ(StepCodec().read(bytes, again), std::nullopt);
  EXPECT_TRUE(again == input);
}

TEST_F(Codec, CarriesARunToAnotherContext) {
  BusyGame game(ctx);
  Context other(options());
  BusyGame same(other);
  StepCodec writer;
  StepCodec reader;
  Dice dice(1);
  for (int i = 0; i < 1000; ++i) {
    BusyGame::play(ctx, dice);
    const auto far = static_cast<float>(dice.between(-1e6, 1e6));
    if (dice.one_in(3)) ctx.events.mouse_move({far, 0.1F}, {1.5F, far});
    if (dice.one_in(9)) ctx.events.mouse_down(MouseButton::Left), ctx.events.wheel({0, 0.3F});
    Bytes bytes;
    ctx.tick([&] {
      EXPECT_EQ(writer.write(ctx.step_input(), bytes), std::nullopt);
      game.step();
    });
    StepInput input;
    ASSERT_EQ(reader.read(bytes, input), std::nullopt);
    ASSERT_TRUE(other.step(input, [&] { same.step(); }));
    ASSERT_EQ(other.state.hashes(), ctx.state.hashes()) << i;
  }
}

TEST_F(Codec, ChangedBytesAreRefusedOrGiveInputThatAStepTakes) {
  StepInput input = every_command();
  input.set(1, "jump", 1);
  Bytes good;
  ASSERT_EQ(StepCodec().write(input, good), std::nullopt);
  Dice dice(1);
  int refused = 0;
  for (int i = 0; i < 1000; ++i) {
    Bytes bytes = good;
    bytes[static_cast<std::size_t>(dice.below(static_cast<int>(bytes.size())))] =
        static_cast<std::uint8_t>(dice.below(256));
    if (StepCodec().read(bytes, input)) {
      ++refused;
      ASSERT_TRUE(input.empty());
    } else {
      ASSERT_TRUE(Context(options()).step(input));
    }
  }
  EXPECT_TRUE(refused > 100 && refused < 900) << refused;
}

TEST_F(Codec, RefusesInputThatIsNotWellFormedAndWritesNothing) {
  StepInput input;
  input.set(0, "jump", 1);
  input.actions[0].player = max_players;
  Bytes bytes{1};
  EXPECT_TRUE(StepCodec().write(input, bytes));
  EXPECT_THAT(bytes, ElementsAre(1));
}

TEST_F(Codec, InputThatAGameBuildsWorksASecondPlayer) {
  Shooter game(ctx);
  StepInput input;
  input.set(1, "Fire", 1);
  input.set(1, "move", Vec2{0, 1});
  ctx.step(input, [&] { game.step(); });
  ctx.step({}, [&] { game.step(); });
  EXPECT_THAT(game.shots, ElementsAre(0, 1));
  EXPECT_EQ(game.places[1], (Vec2{0, 2}));
}

}  // namespace
}  // namespace takt::test
