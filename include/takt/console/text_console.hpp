#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/context.hpp"

namespace takt {

struct ConsoleOptions {
  std::string prompt = "> ";
  std::string text = {};
  /// Characters as a reader counts them, up to `TextConsole::max_length`.
  std::size_t max = 200;
  /// Blocks `ctx.input` while it is open. Without, the game goes on seeing the keys.
  bool lock_player = true;
  /// Enter. The line is emptied, and the console stays open.
  std::function<void(std::string_view)> on_submit = nullptr;
  /// Escape. The console closes afterwards.
  std::function<void()> on_cancel = nullptr;
  std::function<void(std::string_view)> on_change = nullptr;
  /// Tab. Takes the text before the cursor, and gives what could stand in its place.
  std::function<std::vector<std::string>(std::string_view)> complete = nullptr;
};

/// A line of typed text with editing and history, which the host draws. Link `takt::console`.
///
/// It takes events at the start of each frame, also while paused. The key that opened it is not
/// typed, and the key that closes it does not reach the game. While open it is listed as the loop
/// `loop_id`; stopping that, or opening another console, closes it. Callbacks may close it or open
/// it anew, but not destroy it. It may outlive its context.
class TextConsole {
 public:
  static constexpr std::string_view loop_id = "Ess.TextConsole";
  static constexpr std::size_t max_length = 10'000;
  static constexpr std::size_t max_history = 100;

  explicit TextConsole(Context& ctx);
  TextConsole(const TextConsole&) = delete;
  TextConsole& operator=(const TextConsole&) = delete;
  ~TextConsole();

  /// If it is open already, it starts afresh.
  void open(ConsoleOptions options = {});
  void close();
  [[nodiscard]] bool is_open() const;

  /// Inserts at the cursor as much as fits. Line ends and tabs become spaces.
  void paste(std::string_view utf8);
  /// Where Ctrl+V, Cmd+V and Shift+Insert get their text.
  void set_clipboard(std::function<std::string()> read);

  /// @name What to draw
  /// Valid until the next frame or call.
  /// @{
  [[nodiscard]] std::string_view prompt() const;
  [[nodiscard]] std::string_view text() const;
  /// In bytes from the start of `text()`.
  [[nodiscard]] std::size_t cursor() const;
  /// It blinks, and is on after each key.
  [[nodiscard]] bool cursor_visible() const;
  /// An input method's unfinished text, which goes at the cursor.
  [[nodiscard]] std::string_view composition() const;
  /// What the last Tab offered, if there was more than one.
  [[nodiscard]] std::span<const std::string> completions() const;
  /// @}

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace takt
