#include <list>
#include <map>
#include <takt/network/lockstep.hpp>

#include "support/game.hpp"

namespace takt::test {
namespace {

// One machine of a game that counts what each player does.
struct Machine {
  Machine(int players, int local, int delay, const Options& options) : ctx(options) {
    ctx.actions.bind(jump, "Space");
    ctx.actions.bind(charge, "C");
    ctx.actions.bind(move, "WASD");
    ctx.actions.bind(move, "Pad Left Stick");
    ctx.actions.bind(look, "Mouse Motion");
    ctx.actions.bind(confirm, "Space");
    ctx.actions.configure_context("menu", {.priority = 1, .consume = Consume::Everything});
    ctx.state.add("jumps", jumps);
    ctx.state.add("places", places);
    lockstep.emplace(ctx, LockstepOptions{players, local, delay});
  }

  void step() {
    for (std::size_t i = 0; i < jumps.size(); ++i) {
      const PlayerActions& player = ctx.actions.player(static_cast<int>(i));
      jumps[i] += player.press_count(jump) + 1000 * player.press_count(charge);
      places[i] += (player.vector(move) + player.vector(look)) * ctx.time.delta();
    }
    if (also) also();
    hashes.push_back(ctx.hash());
  }

  Context ctx;
  Action jump = ctx.actions.button("jump");
  Action charge = ctx.actions.button("charge", {.trigger = Trigger::Hold, .hold_time = 0.1});
  Action move = ctx.actions.stick("move");
  Action look = ctx.actions.stick("look");
  Action confirm = ctx.actions.button("menu.confirm");
  std::array<int, 3> jumps{};
  std::array<Vec2, 3> places{};
  std::function<void()> also;
  std::vector<std::uint64_t> hashes;
  std::optional<Lockstep> lockstep;
};

class Network : public Game {
 protected:
  void start(int players, int delay = 2) {
    for (int i = 0; i < players; ++i) machines.emplace_back(players, i, delay, options());
  }
  Machine& at(int index) { return *std::next(machines.begin(), index); }

  void exchange() {
    const auto count = static_cast<int>(machines.size());
    for (int from = 0; from < count; ++from) {
      for (int to = 0; to < count; ++to) {
        if (from == to) continue;
        EXPECT_EQ(at(to).lockstep->receive(at(from).lockstep->packet_for(to)), std::nullopt);
      }
    }
  }
  void frames(int count) {
    for (int i = 0; i < count; ++i) {
      exchange();
      for (Machine& machine : machines) machine.ctx.advance(step, [&] { machine.step(); });
    }
  }
  void expect_agreement() {
    for (Machine& machine : machines) {
      EXPECT_FALSE(machine.lockstep->desync()) << machine.lockstep->desync()->what;
      const auto [own, first] = std::mismatch(machine.hashes.begin(), machine.hashes.end(),
                                              at(0).hashes.begin(), at(0).hashes.end());
      EXPECT_TRUE(own == machine.hashes.end() || first == at(0).hashes.end());
    }
  }
  static void tap_on(Machine& machine, Key key) {
    machine.ctx.events.key_down(key);
    machine.ctx.events.key_up(key);
  }

  std::list<Machine> machines;
};

TEST_F(Network, APressReachesEveryMachineOnceAfterTheDelayInAFewBytes) {
  start(2, 3);
  tap_on(at(1), Key::Space);  // which tells the action's name, once
  frames(10);
  const std::size_t idle = at(1).lockstep->packet_for(0).size();
  tap_on(at(1), Key::Space);
  frames(1);
  EXPECT_TRUE(at(1).ctx.actions.player(1).pressed(at(1).jump)) << "its own frame sees it at once";
  EXPECT_LE(at(1).lockstep->packet_for(0).size(), idle + 11 + 6);  // some packets have a hash
  frames(2);
  EXPECT_THAT(at(0).jumps, ElementsAre(0, 1, 0));
  frames(1);
  for (Machine& machine : machines) EXPECT_THAT(machine.jumps, ElementsAre(0, 2, 0));
}

TEST_F(Network, StepsWaitForEveryoneAndAPauseStallsAll) {
  start(3);
  at(0).ctx.advance(0.1);
  EXPECT_TRUE(at(0).ctx.time.steps() == 0 && at(0).lockstep->waiting_for());
  frames(10);
  at(2).ctx.time.pause();
  tap_on(at(2), Key::Space);
  frames(50);
  EXPECT_LE(at(0).ctx.time.steps(), at(2).ctx.time.steps() + 3);
  EXPECT_EQ(at(0).lockstep->waiting_for(), 2);
  at(2).ctx.time.resume();
  frames(20);
  EXPECT_TRUE(at(0).ctx.time.steps() > 25 && at(0).jumps[2] == 0);
}

TEST_F(Network, BlockingAndMenusBlankOnlyTheirOwnPlayer) {
  start(3);
  for (Machine& machine : machines) machine.ctx.events.key_down(Key::D);
  frames(10);
  at(0).ctx.input.block();
  at(1).ctx.actions.player(1).push("menu");
  for (Machine& machine : machines) tap_on(machine, Key::Space);
  frames(1);
  EXPECT_TRUE(at(1).ctx.actions.player(1).pressed(at(1).confirm));
  frames(5);
  const auto before = at(2).places;
  frames(5);
  EXPECT_THAT(at(2).jumps, ElementsAre(0, 0, 1));
  EXPECT_TRUE(at(2).places[0] == before[0] && at(2).places[1] == before[1]);
  EXPECT_GT(at(2).places[2].x, before[2].x);
  at(0).ctx.input.unblock();
  frames(5);
  EXPECT_GT(at(2).places[0].x, before[0].x);
  expect_agreement();
}

TEST_F(Network, FastForwardDoesNothingAndEffectsWorkOnlyInSteps) {
  start(2);
  at(0).ctx.time.set_fast_forward(4);
  for (Machine& machine : machines) {
    machine.also = [&time = machine.ctx.time] {
      if (time.steps() == 10) time.hit_stop(0.1), time.slow_motion(0.5, 0.2);
    };
  }
  frames(60);
  at(0).ctx.time.set_scale(2);
  expect_logged("call it in a step");
  EXPECT_TRUE(at(0).ctx.time.steps() == 60 && at(0).ctx.time.fast_forward() == 1);
  EXPECT_DOUBLE_EQ(at(1).ctx.time.elapsed(), 0.85);
  expect_agreement();
}

TEST_F(Network, BindingsStayLocalAndSettingsTravel) {
  start(2);
  frames(3);
  PlayerActions& own = at(1).ctx.actions.player(1);
  own.rebind({at(1).jump, 0}, Key::J);
  own.override_settings(at(1).look, {.sensitivity = 3});
  frames(5);
  tap_on(at(1), Key::J);
  at(1).ctx.events.mouse_move({}, {20, 0});
  frames(5);
  EXPECT_EQ(at(0).jumps[1], 1);
  EXPECT_FLOAT_EQ(at(0).places[1].x, 1);
  expect_agreement();
}

TEST_F(Network, ADesyncIsNamedByStepAndPartOnBothMachines) {
  start(2);
  at(1).also = [&] { at(1).places[2].y += at(1).ctx.time.steps() == 33 ? 1.0F : 0.0F; };
  frames(40);
  for (const int index : {0, 1}) {
    const Desync desync = at(index).lockstep->desync().value();
    EXPECT_TRUE(desync.step == 33 && desync.player == 1 - index);
    EXPECT_EQ(desync.what, "the part places");
  }
}

TEST_F(Network, TheFieldsOfADesyncAreThoseOfALaterStep) {
  start(2);
  at(1).also = [&] { at(1).places[2].y += at(1).ctx.time.steps() == 33 ? 1.0F : 0.0F; };
  frames(90);
  const Desync desync = at(0).lockstep->desync().value();
  EXPECT_TRUE(desync.step == 33 && desync.shown_step > 33);
  EXPECT_THAT(desync.fields, ElementsAre("places[2].y: 0, 1"));
}

TEST_F(Network, MessagesArriveInOrderInOneStep) {
  start(2);
  std::array<std::vector<std::pair<std::uint64_t, std::string>>, 2> heard;
  for (const int index : {0, 1}) {
    at(index).also = [&, index] {
      for (const PlacedCommand& placed : at(index).ctx.step_input().commands) {
        if (const auto* message = std::get_if<command::Message>(&placed.command))
          heard[static_cast<std::size_t>(index)].emplace_back(at(index).ctx.time.steps(),
                                                              message->text);
      }
    };
  }
  for (const char letter : {'a', 'b', 'b'}) at(1).lockstep->post(std::string(900, letter));
  EXPECT_FALSE(at(1).lockstep->post(std::string(901, 'c')));
  expect_logged("at most 900 bytes");
  frames(20);
  EXPECT_TRUE(heard[0].size() == 3 && heard[0] == heard[1] && heard[0][0].second[0] == 'a');
}

TEST_F(Network, AMachineThatIsAheadIsHeldBackWithTheSameDelta) {
  start(2, 20);
  exchange();
  for (int i = 0; i < 15; ++i) at(0).ctx.tick([&] { at(0).step(); });
  at(0).also = [&] { ASSERT_EQ(at(0).ctx.time.delta(), 1.0F / 60); };
  frames(30);
  EXPECT_TRUE(at(0).lockstep->pace() < 1 && at(1).lockstep->pace() > 1);
  frames(600);
  EXPECT_NEAR(static_cast<double>(at(0).ctx.time.steps()),
              static_cast<double>(at(1).ctx.time.steps()), 2);
}

TEST_F(Network, TheGameGoesOnWithoutAPlayerWhoLeftAndThenAlone) {
  start(2);
  at(1).ctx.events.key_down(Key::D);
  frames(10);
  Machine& left = at(0);
  EXPECT_FALSE(left.lockstep->drop(1, 100));
  ASSERT_TRUE(left.lockstep->drop(1, left.lockstep->received(1)));
  for (int i = 0; i < 10; ++i) left.ctx.tick();
  EXPECT_TRUE(left.ctx.time.steps() == 20 && !left.ctx.actions.player(1).held(left.move));

  left.ctx.input.block();
  left.lockstep.reset();
  left.ctx.input.unblock();
  tap_on(left, Key::Space);
  left.ctx.tick([&] { left.step(); });
  EXPECT_EQ(left.jumps[0], 1);
}

TEST_F(Network, WhatALobbyOrASavedGameLeavesBehindDoesNotCount) {
  Machine first(1, 0, 0, options());
  first.lockstep.reset();
  first.ctx.events.key_down(Key::Space);
  first.ctx.tick();
  Bytes saved;
  ASSERT_FALSE(first.ctx.state.save(saved));
  start(2);
  for (const int index : {0, 1}) {
    Machine& own = at(index);
    own.lockstep.reset();
    own.ctx.actions.configure_context("lobby", {.consume = Consume::Everything, .ui = true});
    own.ctx.events.pad_axis(0, PadAxis::LeftX, 1);
    own.ctx.tick();
    if (index == 0) own.ctx.input.block(), own.ctx.actions.push("lobby");
    ASSERT_FALSE(own.ctx.state.load(saved));
    own.lockstep.emplace(own.ctx, LockstepOptions{2, index});
    own.also = [&own] { own.ctx.actions.player(1).push("gameplay"); };
  }
  frames(5);
  EXPECT_FALSE(at(1).ctx.actions.held(at(1).jump));
  at(0).ctx.input.unblock();
  at(0).ctx.actions.pop("lobby");
  tap_on(at(0), Key::Space);
  frames(10);
  EXPECT_TRUE(at(1).jumps[0] == 1 && at(1).places[0].x > 0 && at(1).places[1].x > 0);
  expect_agreement();
}

// Each gives what the steps of a machine see of its own player, with and without a network.
TEST_F(Network, TriggersTogglesPausesAndPrivacyWorkAsTheyDoAlone) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const ActionSettings settings{
        .trigger = static_cast<Trigger>(seed % 4), .hold_time = 0.1, .toggle = seed % 8 == 0};
    const auto play = [&](bool is_networked) {
      machines.clear();
      start(is_networked ? 2 : 1, 0);
      if (!is_networked) at(0).lockstep.reset();
      for (Machine& machine : machines) machine.ctx.actions.configure(machine.jump, settings);
      Context& own = at(0).ctx;
      if (is_networked) exchange();  // the handshake
      std::string seen;
      at(0).also = [&] {
        for (const auto query :
             {&PlayerActions::pressed, &PlayerActions::released, &PlayerActions::held})
          seen += (own.actions.*query)(at(0).jump) ? '1' : '0';
      };
      Dice dice(seed);
      for (int i = 0; i < 200; ++i) {
        if (dice.one_in(9)) own.input.set_private(dice.one_in(4));
        if (dice.one_in(3))
          dice.one_in(2) ? own.events.key_down(Key::Space) : own.events.key_up(Key::Space);
        // Taps are timed by the frame in a network game, so they get no pauses here.
        if (dice.one_in(5) && seed % 4 != 1) dice.one_in(3) ? own.time.pause() : own.time.resume();
        if (is_networked) at(1).ctx.tick([&] { at(1).step(); }), exchange();
        own.tick([&] { at(0).step(); });
        if (is_networked) exchange(), at(1).ctx.tick([&] { at(1).step(); });
      }
      return seen;
    };
    EXPECT_EQ(play(true), play(false)) << seed;
  }
}

TEST_F(Network, AToggleStaysOnWhateverEachMachineHasBound) {
  start(2);
  for (Machine& machine : machines) {
    machine.ctx.actions.configure(machine.jump, {.toggle = true});
    machine.also = [&own = machine.ctx] {
      own.time.steps() % 2 == 0 ? own.actions.push("menu") : own.actions.pop("menu");
    };
  }
  at(0).ctx.actions.unbind(at(0).jump);
  tap_on(at(1), Key::Space);
  frames(20);
  EXPECT_TRUE(at(0).ctx.actions.player(1).held(at(0).jump));
  expect_agreement();
}

TEST_F(Network, ASettingCanBeTakenBackWhileItTravels) {
  start(2, 5);
  at(0).ctx.actions.override_settings(at(0).jump, {.toggle = true});
  frames(1);
  EXPECT_TRUE(at(0).ctx.actions.settings(at(0).jump).toggle);
  at(0).ctx.actions.reset_all();
  frames(10);
  EXPECT_FALSE(at(1).ctx.actions.settings(at(1).jump).toggle);
}

TEST_F(Network, ThoseWhoStayShareTheInputOfOneWhoLeft) {
  start(3);
  frames(10);
  tap_on(at(2), Key::Space);
  at(2).ctx.advance(step);
  ASSERT_FALSE(at(0).lockstep->receive(at(2).lockstep->packet_for(0)));
  Lockstep& behind = *at(1).lockstep;
  ASSERT_FALSE(behind.receive(at(0).lockstep->forward(2, 1, behind.received(2))));
  machines.pop_back();
  for (Machine& machine : machines) ASSERT_TRUE(machine.lockstep->drop(2, behind.received(2)));
  frames(20);
  EXPECT_TRUE(at(1).ctx.time.steps() == 30 && at(1).jumps[2] == 1);
  expect_agreement();
}

TEST_F(Network, BadPacketsAndBadOptionsAreRefusedWithTheirCause) {
  start(2);
  tap_on(at(1), Key::Space);
  frames(1);
  Lockstep& own = *at(0).lockstep;
  const Bytes good = to_vector(at(1).lockstep->packet_for(0));
  const std::uint64_t before = own.received(1);
  for (std::size_t place = 0; place < good.size(); ++place) {
    Bytes bad = good;
    bad[place] ^= 4;
    EXPECT_TRUE(own.receive(bad) && own.receive(std::span(good).first(place)));
  }
  Bytes newer = good;
  ++newer[2];
  EXPECT_THAT(*own.receive(newer), HasSubstr("another version"));
  EXPECT_THAT(*own.receive(Bytes(1201)), HasSubstr("larger"));
  EXPECT_THAT(*own.receive(own.packet_for(1)), HasSubstr("to this one"));
  EXPECT_THAT(*own.receive(Machine(3, 1, 2, {}).lockstep->packet_for(0)),
              HasSubstr("other players"));
  EXPECT_THAT(*own.receive(Machine(2, 1, 9, {}).lockstep->packet_for(0)),
              HasSubstr("another game"));
  EXPECT_EQ(own.received(1), before);

  EXPECT_TRUE(Lockstep(ctx, {.players = 2, .local = 2}).error());
  expect_logged("not one of the players");
  EXPECT_EQ(frame(step), 1);
}

TEST_F(Network, ItsStepsRunTheSameInAContextWithNoNetwork) {
  start(2);

  Context plain(options());
  plain.state.add("jumps", at(0).jumps);
  plain.state.add("places", at(0).places);
  at(0).also = [&] {
    plain.step(at(0).ctx.step_input());
    ASSERT_EQ(plain.hash(), at(0).ctx.hash());
  };
  for (Machine& machine : machines) machine.ctx.events.key_down(Key::C);
  frames(30);
  EXPECT_THAT(at(0).jumps, ElementsAre(1000, 1000, 0));
  at(0).ctx.actions.rebind({at(0).jump, 0}, Key::J);
  at(0).lockstep.reset();
  tap_on(at(0), Key::J);
  for (int i = 0; i < 3; ++i) at(0).ctx.tick([&] { at(0).step(); });
  EXPECT_EQ(at(0).jumps[0] % 1000, 1);
}

TEST_F(Network, LossJitterAndUnevenFramesLoseNoPress) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Dice dice(seed);
    machines.clear();
    for (int i = 0; i < 3; ++i)
      machines.emplace_back(3, i, dice.pick(std::array{0, 1, 5, 60}), options());
    std::multimap<int, std::pair<int, Bytes>> on_the_way;
    std::array<int, 3> taps{};
    for (int now = 0; now < 2500; ++now) {
      const int index = now % 3;
      Machine& machine = at(index);
      if (now < 1000 && dice.one_in(8))
        tap_on(machine, Key::Space), ++taps[static_cast<std::size_t>(index)];
      machine.ctx.events.pad_axis(0, PadAxis::LeftX, static_cast<float>(dice.between(-1, 1)));
      machine.ctx.events.mouse_move({}, {1, static_cast<float>(dice.below(9))});
      machine.ctx.advance(dice.between(0, 0.04), [&] { machine.step(); });
      for (const int to : {(index + 1) % 3, (index + 2) % 3}) {
        for (int copies = dice.below(3); copies > 0; --copies)
          on_the_way.insert(
              {now + dice.below(12), {to, to_vector(machine.lockstep->packet_for(to))}});
      }
      for (auto next = on_the_way.begin(); next != on_the_way.end() && next->first <= now;
           next = on_the_way.erase(next))
        ASSERT_EQ(at(next->second.first).lockstep->receive(next->second.second), std::nullopt);
    }
    expect_agreement();
    for (Machine& machine : machines) EXPECT_EQ(machine.jumps, taps) << seed;
  }
}

}  // namespace
}  // namespace takt::test
