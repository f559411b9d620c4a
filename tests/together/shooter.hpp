#pragma once

#include <deque>
#include <takt/network/lockstep.hpp>

#include "support/game.hpp"

namespace takt::test {

/// A game for two that counts what its steps see, with the pause menu of docs/recipes.md.
struct Shooter {
  explicit Shooter(Context& context) : ctx(context) {
    ctx.actions.bind(fire, "Space");
    ctx.actions.bind(fire, "Pad South");
    ctx.actions.bind(jump, "J");
    ctx.actions.bind(move, "WASD");
    ctx.actions.bind(move, "Pad Left Stick");
    ctx.actions.bind(look, "Mouse Motion");
    ctx.actions.bind(open, "Escape");
    ctx.actions.bind(close, "Escape");
    ctx.actions.configure_context("menu",
                                  {.priority = 1, .consume = Consume::Everything, .ui = true});
    ctx.state.add("shots", shots);
    ctx.state.add("jumps", jumps);
    ctx.state.add("places", places);
  }

  void step() {
    for (std::size_t i = 0; i < shots.size(); ++i) {
      const PlayerActions& player = ctx.actions.player(static_cast<int>(i));
      shots[i] += player.press_count(fire);
      jumps[i] += player.press_count(jump);
      places[i] += player.vector(move) + player.vector(look);
    }
    if (also) also();
  }

  void frame(double seconds = test::step) {
    ctx.advance(seconds, [this] { step(); });
    if (ctx.actions.pressed(open)) ctx.time.pause("menu"), ctx.actions.push("menu");
    if (ctx.actions.pressed(close)) ctx.time.resume("menu"), ctx.actions.pop("menu");
  }

  void tap(Key key) {
    ctx.events.key_down(key);
    ctx.events.key_up(key);
  }

  Context& ctx;
  Action fire = ctx.actions.button("fire");
  Action jump = ctx.actions.button("jump");
  Action move = ctx.actions.stick("move");
  Action look = ctx.actions.stick("look");
  Action open = ctx.actions.button("pause");
  Action close = ctx.actions.button("menu.close");
  std::array<int, 2> shots{};
  std::array<int, 2> jumps{};
  std::array<Vec2, 2> places{};
  std::function<void()> also;  ///< In each step.
};

/// A network game between two of them. `mine` is player 1.
class Match {
 public:
  Match(Shooter& mine, Shooter& theirs, double ping = 0, int delay = 2)
      : games_{&theirs, &mine},
        locksteps_{Lockstep(theirs.ctx, {2, 0, delay}), Lockstep(mine.ctx, {2, 1, delay})},
        ping_(ping) {}

  Lockstep& lockstep(std::size_t player) { return locksteps_[player]; }

  void exchange(double seconds) {
    for (std::size_t from = 0; from < 2; ++from) {
      const auto packet = locksteps_[from].packet_for(static_cast<int>(1 - from));
      in_flight_.push_back({now_ + ping_ / 2, 1 - from, {packet.begin(), packet.end()}});
    }
    for (now_ += seconds; !in_flight_.empty() && in_flight_[0].arrival <= now_;
         in_flight_.pop_front())
      EXPECT_EQ(locksteps_[in_flight_[0].to].receive(in_flight_[0].bytes), std::nullopt);
    for (const Lockstep& each : locksteps_) EXPECT_FALSE(each.desync()) << each.desync()->what;
  }

  void frames(int count, double seconds = step) {
    for (int i = 0; i < count; ++i) {
      exchange(seconds);
      for (Shooter* game : games_) game->frame(seconds);
    }
  }

 private:
  struct Packet {
    double arrival;
    std::size_t to;
    Bytes bytes;
  };

  std::array<Shooter*, 2> games_;
  std::array<Lockstep, 2> locksteps_;
  std::deque<Packet> in_flight_;
  double ping_;
  double now_ = 0;
};

}  // namespace takt::test
