#include "support/game.hpp"

namespace takt::test {
namespace {

TEST(Names, EveryNameParsesBack) {
  EXPECT_EQ(name(Key::PageUp), "Page Up");
  EXPECT_EQ(name(Key::IntlBackslash), "Intl Backslash");
  std::vector<Button> buttons;
  for (int i = 1; i < key_count; ++i) {
    const auto key = static_cast<Key>(i);
    EXPECT_EQ(parse_key(name(key)), key);
    buttons.insert(buttons.end(), {key, position(key)});
  }
  for (int i = 0; i < mouse_button_count; ++i) buttons.emplace_back(static_cast<MouseButton>(i));
  for (int i = 0; i < pad_button_count; ++i) buttons.emplace_back(static_cast<PadButton>(i));
  for (const Button button : buttons) EXPECT_EQ(parse_button(name(button)), button) << name(button);
}

TEST(Names, IgnoreCaseAndSpacingAndTakeAliases) {
  for (const char* text : {"PageUp", " page  up ", "PAGE_UP", "page-up", "PgUp"}) {
    EXPECT_EQ(parse_key(text), Key::PageUp) << text;
  }
  EXPECT_EQ(parse_key("ctrl"), Key::Control);
  EXPECT_EQ(parse_key("Esc"), Key::Escape);
  EXPECT_EQ(parse_key("Return"), Key::Enter);
  EXPECT_EQ(parse_key("Digit1"), Key::Digit1);
  EXPECT_EQ(parse_key(" - "), Key::Minus);
  for (const char* text : {"", " ", "Unknown", "Spcae", "Mouse Left", "DigitA", "é"}) {
    EXPECT_EQ(parse_key(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace takt::test
