#include "takt/input/layout.hpp"

#include <string_view>

#include "support/utf8.hpp"

namespace takt {
namespace {

constexpr char32_t end_of_latin = 0x250;

bool is_letter(Key key) { return key >= Key::A && key <= Key::Z; }
bool is_digit(Key key) { return key >= Key::Digit0 && key <= Key::Digit9; }

Key key_that_types(char32_t character) {
  const int code = static_cast<int>(character);
  if (character >= 'a' && character <= 'z') return key_after(Key::A, code - 'a');
  if (character >= 'A' && character <= 'Z') return key_after(Key::A, code - 'A');
  if (character >= '0' && character <= '9') return key_after(Key::Digit0, code - '0');
  const std::size_t index = std::u32string_view(U"-=[]\\;'`,./").find(character);
  return index == std::u32string_view::npos ? Key::Unknown
                                            : key_after(Key::Minus, static_cast<int>(index));
}

}  // namespace

char32_t KeyboardLayout::character_at(Key position) const {
  return varies(position) ? characters_[static_cast<std::size_t>(position)] : 0;
}

void KeyboardLayout::set(Key position, char32_t character) {
  if (!varies(position)) return;
  if (character <= ' ' || character > 0xFFFF || (character >= 0xD800 && character < 0xE000)) {
    character = 0;
  }
  char32_t& stored = characters_[static_cast<std::size_t>(position)];
  if (is_letter(position)) {
    foreign_letters_ += int{character >= end_of_latin} - int{stored >= end_of_latin};
  }
  stored = character;
}

Key KeyboardLayout::label(Key position, char32_t character) const {
  const Key typed = key_that_types(character);
  if (!varies(position) || typed == Key::Unknown || foreign_letters_ > 13) return position;
  // AZERTY's top row types punctuation, and is the digits all the same.
  return is_digit(position) && !is_digit(typed) && !is_letter(typed) ? position : typed;
}

std::string KeyboardLayout::prompt(Key position) const {
  char32_t character = character_at(position);
  const Key key = label(position);
  if (character == 0 || is_letter(key) || is_digit(key) || foreign_letters_ > 13) {
    return std::string(name(key));
  }
  if (character >= U'à' && character <= U'þ' && character != U'÷') character -= U'à' - U'À';
  return detail::to_utf8(character);
}

}  // namespace takt
