#pragma once

#include <array>
#include <string>

#include "takt/input/key.hpp"

namespace takt {

/// What is printed on each key of the player's keyboard. It starts as the US layout.
class KeyboardLayout {
 public:
  /// `character` is what the key at `position` types without Shift, or 0 if that is not known.
  void set(Key position, char32_t character);

  /// The `Key` that a key at `position` which types `character` counts as.
  [[nodiscard]] Key label(Key position, char32_t character) const;
  [[nodiscard]] Key label(Key position) const { return label(position, character_at(position)); }
  /// For prompts: "Z" for the key at W on AZERTY, "Ö", or a name such as "Page Up".
  [[nodiscard]] std::string prompt(Key position) const;

  /// Whether what the key types depends on the layout.
  [[nodiscard]] static constexpr bool varies(Key position) {
    return (position >= Key::A && position <= Key::Digit9) ||
           (position >= Key::Minus && position <= Key::IntlYen);
  }

 private:
  [[nodiscard]] char32_t character_at(Key position) const;

  std::array<char32_t, key_count> characters_{};
  int foreign_letters_ = 0;  // letter keys that type something other than Latin
};

}  // namespace takt
