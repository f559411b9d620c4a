#include "actions/action_game.hpp"

namespace takt::test {
namespace {

class Rebinding : public ActionGame {
 protected:
  template <class Send>
  std::string heard_of(Send send) {
    actions.listen();
    send();
    ctx.tick();
    const auto chord = actions.heard();
    EXPECT_FALSE(ctx.input.raw().any_pressed() || actions.pressed(jump) || actions.pressed(fire));
    events.focus_lost();
    ctx.tick();
    EXPECT_FALSE(actions.heard());
    return chord ? to_string(*chord) : actions.is_listening() ? "still listening" : "cancelled";
  }
  std::string text_of(Action action) {
    std::string text;
    for (const Binding& binding : actions.bindings(action)) text += to_string(binding) + ";";
    return text;
  }

  Action move = bound(actions.stick("move"), {"WASD", "Pad Left Stick"});
  Action jump = bound(actions.button("jump"), {"Space", "Pad South"});
  Action fire = bound(actions.button("fire"), {"Ctrl+F", "Pad Right Trigger"});
};

TEST_F(Rebinding, ListeningCatchesTheNextInputAndKeepsItFromTheGame) {
  EXPECT_EQ(heard_of([&] { tap(Key::Space); }), "Space");
  EXPECT_EQ(heard_of([&] { events.key_down(Key::Z, Key::W); }), "Position W");
  EXPECT_EQ(heard_of([&] { tap(Key::LeftShift); }), "Left Shift");
  EXPECT_EQ(heard_of([&] {
              for (const Key key : {Key::LeftShift, Key::RightControl, Key::F5})
                events.key_down(key);
            }),
            "Control+Shift+F5");
  EXPECT_EQ(heard_of([&] { events.wheel({0, -1}); }), "Wheel Down");
  EXPECT_EQ(heard_of([&] { events.pad_axis(0, PadAxis::RightTrigger, 0.8F); }),
            "Pad Right Trigger");
  EXPECT_EQ(heard_of([&] {
              events.pad_axis(0, PadAxis::RightTrigger, 1);
              events.pad_axis(0, PadAxis::LeftX, 0.3F);
              events.mouse_move({5, 5}, {5, 5});
            }),
            "still listening");
  EXPECT_EQ(heard_of([&] { tap(Key::Escape); }), "cancelled");
}

TEST_F(Rebinding, AResetHandlesItsConflicts) {
  ASSERT_TRUE(actions.rebind({jump}, Key::J));
  ASSERT_TRUE(actions.rebind({fire}, Key::Space));
  actions.reset(jump);
  EXPECT_EQ(text_of(jump), "Space;Pad South;");
  EXPECT_EQ(text_of(fire), "J;Pad Right Trigger;");
}

TEST_F(Rebinding, PlayersWhoShareAKeyboardConflict) {
  PlayerActions& second = actions.player(1);
  actions.assign({.keyboard = true}), second.assign({.keyboard = true});
  ASSERT_TRUE(second.rebind({jump}, Key::Enter));
  EXPECT_THAT(actions.conflicts({fire}, Key::Enter), ElementsAre(BindingSlot{jump, 0, 0, 1}));
  EXPECT_FALSE(actions.rebind({fire}, Key::Enter, OnConflict::Refuse));
  second.assign({.pad = 0});
  EXPECT_THAT(actions.conflicts({fire}, Key::Enter), IsEmpty());
}

TEST_F(Rebinding, ConflictsAreFoundThroughTheLayoutAndSwappedKeptOrRefused) {
  bound(actions.button("menu.back"), {"Z"});
  events.layout().set(Key::W, 'z');
  EXPECT_THAT(actions.conflicts({jump}, Key::Z), ElementsAre(BindingSlot{move, 0, 0}));
  EXPECT_THAT(actions.conflicts({jump}, Key::F), IsEmpty());
  EXPECT_THAT(actions.conflicts({jump}, {{Key::LeftControl}, Key::F}),
              ElementsAre(BindingSlot{fire}));
  EXPECT_FALSE(actions.rebind({jump}, Key::Z, OnConflict::Refuse));
  EXPECT_TRUE(actions.rebind({jump}, Key::Z));
  EXPECT_EQ(text_of(jump) + text_of(move),
            "Z;Pad South;Space / Position A / Position S / Position D;Pad Left Stick;");
  EXPECT_TRUE(actions.rebind({fire, 2}, PadButton::South));
  EXPECT_EQ(text_of(jump) + text_of(fire), "Z;Control+F;Pad Right Trigger;Pad South;");
  EXPECT_TRUE(actions.rebind({fire}, Key::Z, OnConflict::Keep));
  tap(Key::Z);
  EXPECT_EQ(next(jump, fire), "PR,PR");

  EXPECT_FALSE(actions.rebind({move, 0, 1}, Analog::WheelUp));
  actions.reset_all();
  EXPECT_EQ(text_of(jump) + text_of(move), "Space;Pad South;WASD;Pad Left Stick;");
  EXPECT_FALSE(actions.has_overridden_bindings(jump));
}

TEST_F(Rebinding, PromptsFollowTheLayoutAndTheLastDevice) {
  const auto prompts = [&] {
    return actions.prompt(move) + "|" + actions.prompt(jump) + "|" + actions.prompt(fire);
  };
  events.layout().set(Key::W, 'z');
  events.layout().set(Key::A, 'q');
  EXPECT_EQ(prompts(), "ZQSD|Space|Ctrl+F");
  events.set_pad_style(1, PadStyle::PlayStation);
  events.pad_down(1, PadButton::North);
  ctx.tick();
  EXPECT_EQ(prompts(), "Left Stick|Cross|R2");
}

}  // namespace
}  // namespace takt::test
