// What a real X server cannot be made to send.

#include <SDL.h>

#include <cstring>
#include <takt/adapters/sdl2.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

class Sdl2 : public Game {
 protected:
  void key(Uint32 type, SDL_Scancode scancode, SDL_Keycode keycode, bool repeat = false) {
    SDL_Event event{};
    event.key.type = type;
    event.key.timestamp = SDL_GetTicks() - age_ms;
    event.key.repeat = repeat ? 1 : 0;
    event.key.keysym.scancode = scancode;
    event.key.keysym.sym = keycode;
    adapter.handle(event);
  }
  void text(Uint32 type, const char* utf8) {
    SDL_Event event{};
    event.type = type;
    event.common.timestamp = SDL_GetTicks();
    std::strncpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, utf8, 31);
    adapter.handle(event);
  }

  sdl2::Adapter adapter{ctx.events};
  Uint32 age_ms = 0;
};

TEST_F(Sdl2, EveryKeyHasAScancodeOfTheSameName) {
  std::vector<Key> seen;
  for (int code = 0; code < SDL_NUM_SCANCODES; ++code) {
    const auto scancode = static_cast<SDL_Scancode>(code);
    key(SDL_KEYDOWN, scancode, 0);
    key(SDL_KEYUP, scancode, 0);
    ctx.tick();
    if (!ctx.input.any_pressed()) continue;
    seen.push_back(ctx.input.keys_pressed()[0]);
    std::string sdl_name = SDL_GetScancodeName(scancode);
    if (sdl_name.starts_with("Keypad")) sdl_name.replace(0, 6, "Numpad");
    EXPECT_EQ(parse_key(sdl_name).value_or(seen.back()), seen.back()) << sdl_name;
  }
  for (Key each = Key::A; each <= Key::MediaPrevious; each = key_after(each, 1)) {
    if (each >= Key::Shift && each <= Key::Super) continue;
    EXPECT_THAT(seen, testing::Contains(each)) << name(each);
  }
}

TEST_F(Sdl2, AnEventsTimeIsNowLessItsAgeAlsoAcrossTheClocksWrap) {
  frame(1e6);
  age_ms = 500'000'000;  // from before SDL's clock was last 0
  key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a);
  ctx.tick();
  EXPECT_NEAR(ctx.input.events()[0].time, 500'000, 100);
}

TEST_F(Sdl2, AfterASwallowedReleaseTheNextPressCounts) {
  const auto expect_fresh_press = [&] {
    in_both_views([&] { EXPECT_TRUE(ctx.input.cancelled(Key::A) && ctx.pressed(Key::A)); });
  };
  key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a);
  ctx.tick();
  key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a);
  expect_fresh_press();
  ticks(600);
  key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, true);  // SDL missed the release too
  expect_fresh_press();
  frame(10);
  key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, true);  // a true repeat, after a stall
  in_both_views([&] { EXPECT_FALSE(ctx.pressed(Key::A)); });
}

TEST_F(Sdl2, EnterThatCommitsACompositionIsNoPress) {
  text(SDL_TEXTEDITING, "にほ");
  ctx.tick();
  key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, SDLK_RETURN);
  text(SDL_TEXTINPUT, "日本");
  ctx.tick();
  EXPECT_EQ(ctx.input.text(), "日本");
  EXPECT_FALSE(ctx.pressed(Key::Enter));
}

TEST_F(Sdl2, ACompositionEndsWithTextInput) {
  text(SDL_TEXTEDITING, "にほ");
  ctx.tick();
  SDL_EventState(SDL_TEXTINPUT, SDL_DISABLE);
  key(SDL_KEYDOWN, SDL_SCANCODE_SPACE, SDLK_SPACE);
  SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
  ctx.tick();
  EXPECT_TRUE(ctx.pressed(Key::Space));
}

TEST_F(Sdl2, TheFalseShiftAroundANumpadKeyIsNoSecondPress) {
  key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, SDLK_LSHIFT);
  ctx.events.key_up(Key::LeftShift), ctx.events.key_down(Key::Numpad4),
      ctx.events.key_up(Key::Numpad4);
  key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, SDLK_LSHIFT);
  ctx.tick();
  EXPECT_TRUE(ctx.input.press_count(Key::Shift) == 1 && !ctx.input.released(Key::Shift));
}

// As SDL's mappings for a Switch pad are when it has started before the adapter.
TEST_F(Sdl2, APadWhoseMappingGoesByLabelsIsReadByPosition) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "1");
  ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
  SDL_VirtualJoystickDesc licensed{};
  licensed.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
  licensed.nbuttons = 4;
  licensed.vendor_id = 0x0F0D;  // HORIPAD for Nintendo Switch
  licensed.product_id = 0x00C1;
  const int index = SDL_JoystickAttachVirtualEx(&licensed);
  std::array<char, 33> guid{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid.data(), guid.size());
  SDL_GameControllerAddMapping(
      (guid.data() +
       std::string(",Pad,a:b1,b:b0,x:b3,y:b2,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"))
          .c_str());
  SDL_Joystick* joystick = SDL_JoystickOpen(index);
  for (const bool is_down : {false, true}) {
    SDL_JoystickSetVirtualButton(joystick, 0, is_down ? 1 : 0);  // the lower one
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) adapter.handle(event);
  }
  ctx.tick();
  EXPECT_TRUE(ctx.pressed(PadButton::South));
  EXPECT_EQ(ctx.events.pad_style(0), PadStyle::Nintendo);
  SDL_Quit();
}

TEST_F(Sdl2, CapsLockRemappedToEscapeIsEscape) {
  key(SDL_KEYDOWN, SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE);
  ctx.tick();
  EXPECT_TRUE(ctx.pressed(Key::Escape) && ctx.pressed(position(Key::CapsLock)));
}

}  // namespace
}  // namespace takt::test
