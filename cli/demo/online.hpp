#pragma once

#include <memory>
#include <takt/network/enet.hpp>

#include "canvas.hpp"

namespace takt::demo {

struct OnlineOptions {
  [[nodiscard]] bool is_on() const { return !host.empty() || !join.empty(); }

  std::string host;  ///< An address and a port, as `join` is.
  std::string join;
  std::string key;
  std::string name;
  bool watches = false;
  LockstepOptions game;
  LinkOptions weather;
};

/// The demo's network game: its host or its guest, and what the screen says of it.
class Online {
 public:
  Online(Context& ctx, const OnlineOptions& options);

  /// It throws if the game cannot go on.
  void frame();
  void draw(cli::Canvas& canvas) const;
  [[nodiscard]] const NetworkGame& game() const { return *ctx_.network_game(); }

 private:
  void draw_lobby(cli::Canvas& canvas) const;
  /// Prints who has come or gone.
  void print_news();

  Context& ctx_;
  Action start_;
  std::optional<enet::Host> host_;
  std::optional<enet::Guest> guest_;
  std::string invitation_;
  std::string news_;
  bool has_reported_desync_ = false;
};

}  // namespace takt::demo
