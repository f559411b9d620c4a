#pragma once

#include <deque>
#include <map>
#include <takt/network/rollback.hpp>
#include <takt/network/test_link.hpp>

#include "replay/recording.hpp"

namespace takt::test {

// A game with timers, hit-stop, local clocks, buffers, sequences and cues.
struct Brawl {
  struct Fighter {
    int presses = 0;
    int combos = 0;
    int arrivals = 0;
    bool is_present = true;
    Vec2 aim;
    Interpolated<Vec2> place;
    LocalClock clock;
    Owner owner;
    TAKT_FIELDS(presses, combos, arrivals, is_present, aim, place, clock, owner)
  };

  Brawl(Context& context, int players) : ctx(context), fighters(static_cast<std::size_t>(players)) {
    ctx.actions.bind(punch, "Space");
    ctx.actions.bind(move, "WASD");
    ctx.actions.bind(move, "Pad Left Stick");
    ctx.actions.configure_context("menu",
                                  {.priority = 1, .consume = Consume::Everything, .ui = true});
    ctx.state.add("fighters", fighters);
    ctx.state.add("random", random);
    ctx.state.add("messages", messages);
  }

  void step() {
    for (const Firing& firing : ctx.time.firings()) ctx.cues.emit("echo", firing.payload);
    for (const PlacedCommand& each : ctx.step_input().commands) {
      messages += std::holds_alternative<command::Message>(each.command) ? 1 : 0;
      const auto* news = std::get_if<command::Presence>(&each.command);
      if (!news) continue;
      Fighter& own = fighters[news->player];
      EXPECT_NE(std::exchange(own.is_present, news->is_present), news->is_present);
      own.arrivals += news->is_present ? 1 : 0;
    }
    for (std::size_t i = 0; i < fighters.size(); ++i) {
      Fighter& own = fighters[i];
      PlayerActions& actions = ctx.actions.player(static_cast<int>(i));
      if (!own.clock.is_alive()) own.clock = ctx.time.local_clock();
      own.presses += actions.press_count(punch);
      own.aim = actions.vector(aim);
      own.combos += actions.press_count(combo);
      own.place.set(own.place.current() + actions.vector(move) * own.clock.delta());
      if (ctx.time.is_frozen() || !actions.consume(punch)) continue;
      ctx.cues.emit("punch", i);
      random.chance(0.3) ? void(ctx.time.hit_stop(0.05)) : own.clock.hit_stop(0.05);
      random.pick(fighters).owner.release();
      ctx.time.set_owner(ctx.time.after(random.between(0.0, 0.2), i, own.clock), own.owner);
    }
  }

  Context& ctx;
  Action punch = ctx.actions.button("punch", {.buffer = 0.1});
  Action move = ctx.actions.stick("move");
  Action combo = ctx.actions.sequence("combo", "move forward, punch");
  Action aim = ctx.actions.pointer("aim");
  std::vector<Fighter> fighters;
  Random random;
  int messages = 0;
};

using CueList = std::multiset<std::tuple<std::uint64_t, std::string, std::uint64_t>>;

struct Machine {
  Machine(const Options& options, const LockstepOptions& network)
      : ctx(options), game(ctx, network.players), rollback(std::in_place, ctx, network) {}

  void frame(double seconds, const std::function<void()>& also = nullptr) {
    ctx.advance(seconds, [&] { game.step(), also ? also() : void(); });
    for (const Cue& cue : ctx.cues.started()) EXPECT_TRUE(open.insert(cue.id).second);
    for (const Cue& cue : ctx.cues.retracted()) EXPECT_EQ(open.erase(cue.id), 1U);
    for (const Cue& cue : ctx.cues.confirmed()) {
      EXPECT_EQ(open.erase(cue.id), 1U);
      confirmed.emplace(cue.step, cue.name, cue.key);
    }
    retractions += ctx.cues.retracted().size();
  }
  void tap(Key key) { ctx.events.key_down(key), ctx.events.key_up(key); }

  Context ctx;
  Brawl game;
  std::optional<Rollback> rollback;
  std::set<std::uint64_t> open;
  CueList confirmed;
  std::size_t retractions = 0;
};

}  // namespace takt::test
