#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "demo/hud.hpp"

namespace takt::demo {

/// The pause menu and its rebinding screen. They live in the frame, which goes on while paused.
class Menu {
 public:
  /// Defines its actions, then loads the player's bindings from `file`, unless that is empty.
  Menu(Context& ctx, const Controls& controls, Action fast_forward, std::filesystem::path file);

  /// False once the player has chosen to quit.
  bool frame();
  void draw(cli::Canvas& canvas) const;

  Action pause;

 private:
  enum class Screen : std::uint8_t { Closed, Pause, Controls };

  /// One thing to do, with the slots of its key and of its pad button.
  struct Row {
    std::string label;
    BindingSlot key;
    BindingSlot pad;
  };

  void show(Screen screen);
  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] std::string prompt(BindingSlot slot) const;
  void choose_on_controls_screen();
  void rebind(const Chord& chord);
  void save();

  Context& ctx_;
  std::filesystem::path file_;
  Action up_;
  Action down_;
  Action confirm_;
  Action back_;
  std::vector<Row> rows_;
  Screen screen_ = Screen::Closed;
  std::size_t chosen_ = 0;
  std::string note_;
};

}  // namespace takt::demo
