// Machines that meet, leave, come back and watch.

#include "state/hashing.hpp"
#include "together/brawl.hpp"

namespace takt::test {
namespace {

using Status = NetworkGame::Status;

class Joining : public Recording {
 protected:
  Machine& add(const LockstepOptions& network) {
    return *(machines[network.local] = std::make_unique<Machine>(options(), network));
  }
  Machine& at(int machine) { return *machines.at(machine); }
  Rollback& game(int machine) { return *at(machine).rollback; }

  void frames(int count) {
    for (int i = 0; i < count; ++i, now += step) {
      for (const auto& [number, machine] : machines) {
        if (auto error = link.deliver(*machine->rollback, now)) errors.insert(*error);
        machine->frame(step);
        link.send(*machine->rollback, now);
      }
    }
  }
  void expect_presses(int player, int count) {
    for (const auto& [number, machine] : machines) {
      EXPECT_EQ(machine->game.fighters[static_cast<std::size_t>(player)].presses, count) << number;
      EXPECT_FALSE(machine->rollback->desync()) << machine->rollback->desync()->what;
    }
  }

  std::map<int, std::unique_ptr<Machine>> machines;
  TestLink link{{0.04, 0.02, 0.05, 1}};
  std::set<std::string> errors;
  double now = 0;
};

TEST_F(Joining, PressesMadeWhileConnectingWaitForTheFirstStep) {
  add({2, 1}).tap(Key::Space);
  frames(400);
  EXPECT_TRUE(game(1).status() == Status::Connecting && game(1).waiting_for() == 0);
  EXPECT_EQ(at(1).ctx.time.steps(), 0U);
  add({2, 0});
  frames(30);
  expect_presses(1, 1);
}

TEST_F(Joining, AMachineWithAnotherStateTakesPlayerZeros) {
  for (const int local : {0, 1}) {
    Machine& own = add({2, local});
    own.rollback.reset();
    for (int i = 0; i < 5 + 20 * local; ++i) own.tap(Key::Space), own.frame(step);
    own.ctx.actions.rebind({own.game.punch, 0}, Key::X);
    own.rollback.emplace(own.ctx, LockstepOptions{2, local});
  }
  at(0).ctx.actions.configure(at(0).game.punch, {.buffer = 0.2});
  at(0).ctx.time.set_scale(0.5);
  at(1).tap(Key::X);
  frames(90);
  expect_presses(0, 5), expect_presses(1, 1);
  EXPECT_EQ(at(1).ctx.time.scale(), 0.5);
  EXPECT_THAT(errors, testing::IsEmpty());
}

TEST_F(Joining, AnotherGameIsRefusedByWhatDiffers) {
  int extra = 0;
  const auto refusal = [&](const char* version, const std::function<void(Context&)>& change) {
    link = TestLink(link.options);
    add({2, 0});
    change(add({.players = 2, .local = 1, .version = version}).ctx);
    frames(60);
    EXPECT_TRUE(game(0).status() == Status::Connecting && game(1).status() == Status::Failed);
    logged.clear();
    return game(1).error().value_or("");
  };
  EXPECT_EQ(refusal("1.1", [](Context& /*own*/) {}),
            "player 0's machine has another game: its version is \"\", and this one's is \"1.1\"");
  EXPECT_THAT(errors, testing::Contains(HasSubstr("player 1's machine has another game")));
  EXPECT_THAT(refusal("", [](Context& own) { own.state.set_version(3); }), HasSubstr("is 3"));
  EXPECT_THAT(refusal("", [](Context& own) { own.actions.axis("car.steer"); }),
              HasSubstr("it lacks the action \"car.steer\""));
  EXPECT_THAT(refusal("", [&](Context& own) { own.state.add("extra", extra); }),
              HasSubstr("it lacks the part \"extra\""));

  add({2, 1}).ctx.actions.button("menu.back");
  frames(60);
  EXPECT_EQ(game(0).status(), Status::Playing) << "menus are each machine's own";
}

TEST_F(Joining, ACallbackWithNoNameIsRefusedOnlyWhenTheStateMustTravel) {
  for (const int local : {0, 1}) add({2, local}).ctx.time.after(100, [] {});
  frames(30);
  ASSERT_EQ(game(0).status(), Status::Playing);
  add({2, first_spectator});
  frames(60);
  EXPECT_THAT(game(first_spectator).error().value_or(""), HasSubstr("its state cannot travel"));
  EXPECT_THAT(logged,
              testing::Contains(testing::AllOf(HasSubstr("to a spectator"), HasSubstr("name"))));
  EXPECT_GT(game(0).confirmed_steps(), 70U);
  logged.clear();
}

TEST_F(Joining, SeveralPlayersShareAMachine) {
  add({3, 0});
  Machine& couch = add({.players = 3, .local = 1, .local_players = 2});
  couch.ctx.actions.player(2).assign({.pad = 0});
  frames(20);
  couch.tap(Key::Space);
  couch.ctx.events.mouse_move({30, 40}, {1, 1});
  couch.ctx.events.pad_axis(0, PadAxis::LeftX, 1);
  frames(1);
  EXPECT_TRUE(couch.ctx.actions.player(1).pressed(couch.game.punch) &&
              couch.ctx.actions.player(2).held(couch.game.move));
  frames(30);
  const auto& fighters = at(0).game.fighters;
  expect_presses(1, 1), expect_presses(2, 0);
  EXPECT_TRUE(fighters[1].place.current().x == 0 && fighters[2].place.current().x > 0);
  EXPECT_TRUE(fighters[1].aim == (Vec2{30, 40}) && fighters[2].aim == Vec2());
  EXPECT_TRUE(game(0).packet_for(2).empty());
  machines.erase(1);
  game(0).drop(2);
  frames(3);
  EXPECT_FALSE(fighters[1].is_present || fighters[2].is_present);
}

TEST_F(Joining, ALargeStateTravelsWhileTheOthersPlayOn) {
  std::array<std::vector<std::uint64_t>, 3> worlds;
  const auto add_with_world = [&](int local) {
    add({3, local, 2}).ctx.state.add("world", worlds[static_cast<std::size_t>(local)]);
  };
  Random random;
  for (int i = 0; i < 20'000; ++i) worlds[0].push_back(random.next());
  worlds[1] = worlds[0];
  add_with_world(0), add_with_world(1);
  at(1).ctx.events.key_down(Key::D);
  frames(20);
  EXPECT_TRUE(game(0).is_present(1) && !game(0).is_present(2));
  game(0).start();
  frames(60);
  EXPECT_FALSE(at(1).game.fighters[2].is_present);

  const std::uint64_t waits = game(1).stats().frames_waited;
  add_with_world(2);
  at(2).tap(Key::Space);
  frames(200);
  EXPECT_TRUE(game(2).status() == Status::Playing && worlds[2] == worlds[0]);
  EXPECT_TRUE(at(1).game.fighters[2].is_present &&
              at(2).ctx.actions.player(1).held(at(2).game.move));
  EXPECT_EQ(game(1).stats().frames_waited, waits);
  expect_presses(2, 1);
}

TEST_F(Joining, ASpectatorSeesOnlyConfirmedStepsAndOutlastsPlayerZero) {
  for (const int local : {0, 1, first_spectator + 3}) add({2, local});
  Machine& watcher = at(first_spectator + 3);
  for (int i = 0; i < 10; ++i) watcher.tap(Key::Space), at(1).tap(Key::Space), frames(10);
  frames(40);
  expect_presses(0, 0), expect_presses(1, 10);
  EXPECT_TRUE(watcher.rollback->status() == Status::Watching && watcher.retractions == 0);
  EXPECT_EQ(watcher.rollback->stats().steps_run_again, 0U);
  machines.erase(0);
  at(1).tap(Key::Space);
  frames(500);
  expect_presses(1, 11);
  EXPECT_LT(at(1).ctx.time.steps() - watcher.ctx.time.steps(), 20U);
}

TEST_F(Joining, AMachineThatStallsTakesTheGameThatHasGoneOn) {
  for (const int local : {0, 1}) add({2, local});
  frames(30);
  auto stalled = machines.extract(0);
  frames(290);
  EXPECT_EQ(game(1).waiting_for(), 0);
  frames(100);
  at(1).tap(Key::Space);
  frames(10);
  EXPECT_FALSE(game(1).is_present(0) || game(1).waiting_for());
  machines.insert(std::move(stalled));
  frames(120);
  EXPECT_TRUE(game(0).status() == Status::Playing && at(1).game.fighters[0].arrivals == 1);
  expect_presses(1, 1);
}

TEST_F(Joining, WhatAGameThatIsGivenUpHasStartedEndsWithIt) {
  for (const int local : {0, 1, 2}) add({.players = 3, .local = local, .timeout = 1});
  frames(30);
  TestLink nowhere({.loss = 1});
  auto cut_off = machines.extract(2);
  Machine& alone = *cut_off.mapped();
  EXPECT_TRUE(alone.rollback->post("hello"));
  for (int i = 0; i < 100; ++i) {
    frames(1), nowhere.send(*alone.rollback, now);
    alone.frame(step, [&] {
      if (!alone.game.fighters[0].is_present)
        alone.ctx.time.pause("won"), alone.ctx.actions.player(2).push("menu");
    });
  }
  ASSERT_TRUE(alone.ctx.time.is_paused() && alone.ctx.actions.is_active("menu"));
  machines.insert(std::move(cut_off));
  frames(150);
  EXPECT_FALSE(alone.ctx.time.is_paused() || alone.ctx.actions.is_active("menu"));
  EXPECT_TRUE(game(2).status() == Status::Playing && at(0).game.messages == 1);

  add({3, 2}).ctx.time.pause();
  frames(200);
  EXPECT_TRUE(game(2).status() == Status::Watching && !game(0).waiting_for());
}

TEST_F(Joining, AGuestWhoseHostIsStartedAgainTakesItsNewGame) {
  const LockstepOptions host{.players = 2, .local = 0, .timeout = 1, .is_hosted = true};
  add(host), add({.players = 2, .local = 1, .timeout = 1, .is_hosted = true}).tap(Key::Space);
  frames(60);
  add(host);
  frames(150);
  EXPECT_GT(game(1).confirmed_steps(), 30U);
  expect_presses(1, 0);
}

TEST_F(Joining, OneWhoseStateIsOnItsWayAtTheStartJoinsLate) {
  std::array worlds{Bytes(100'000, 1), Bytes()};
  for (const int local : {0, 1})
    add({2, local}).ctx.state.add("world", worlds[static_cast<std::size_t>(local)]);
  frames(12);
  game(0).start();
  frames(300);
  EXPECT_TRUE(game(1).status() == Status::Playing && at(0).game.fighters[1].arrivals == 1);
}

TEST_F(Joining, AGuestThatKeepsItsTurnsFromAnotherStallsNobody) {
  for (const int local : {0, 1, 2}) add({.players = 3, .local = local, .is_hosted = true});
  for (int frame = 0; frame < 200; ++frame) {
    for (int from = 0; from < 3; ++from) {
      at(from).frame(step);
      for (int to = 0; to < 3; ++to) {
        const Bytes packet = to_vector(game(from).packet_for(to));
        if (packet.empty() || (frame > 20 && from == 1 && to == 2)) continue;
        if (from == 0 || game(0).receive_from(from, packet))
          static_cast<void>(game(to).receive(packet));
      }
    }
  }
  EXPECT_GT(game(2).confirmed_steps(), 100U);
}

TEST_F(Joining, AHostPassesOnOnlyWhatAGuestSaysForItselfAndSaysToAll) {
  const auto hosted = [](int local) {
    return LockstepOptions{.players = 3, .local = local, .delay = 2, .is_hosted = true};
  };
  for (const int local : {0, 1, 2}) add(hosted(local));
  frames(30);
  at(1).tap(Key::Space), at(1).frame(step);
  const Bytes honest = to_vector(game(1).packet_for(2));
  EXPECT_EQ(game(0).receive_from(2, honest), std::nullopt) << "from another's connection";
  EXPECT_EQ(game(0).receive_from(1, honest), 2);
  // The same packet, with another end to its last turn.
  Bytes other(honest.begin(), honest.end() - 4);
  other.back() ^= 0x10;
  detail::append_checksum(other, 4);
  EXPECT_EQ(game(0).receive_from(1, other), std::nullopt);
  const Bytes forwarded = to_vector(game(1).forward(2, 0, game(1).received(2) - 1));
  EXPECT_THAT(game(0).receive(forwarded), testing::Optional(HasSubstr("another game")));
  game(1).drop(2);
  frames(60);
  EXPECT_TRUE(game(0).is_present(2) && game(1).is_present(2)) << "only the host drops a player";
  expect_presses(1, 1);
}

// Unequal frame rates, delays and windows, with loss, bursts, reordering, stalls and menus; and
// machines that come late, watch, are cut off, or are killed and started again.
TEST_F(Joining, TheConfirmedGameIsOneMachinesRunWhoeverComesAndGoes) {
  const char* more_seeds = std::getenv("TAKT_SEEDS");
  for (std::uint64_t seed = 1; seed <= (more_seeds ? std::stoul(more_seeds) : 7); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int players = 2 + static_cast<int>(seed % 7);
    const int steady = players == 2 ? 0 : random.below(players);
    const int late = players > 2 ? (steady + 1 + random.below(players - 1)) % players : 0;
    machines.clear();
    fs::remove(file);
    link = TestLink({0.02, 0.06, 0.05, seed});
    TestLink nowhere({.loss = 1});

    struct Plan {
      double period;
      double away_from = 99;
      double away_until = 99;
      bool is_killed = false;
      int taps = 0;
      std::map<std::uint64_t, std::uint64_t> hashes = {};  // since it last took a state
    };
    std::map<int, Plan> plans;
    std::multimap<double, int> due;
    const auto boot = [&](int local) {
      add({.players = players,
           .local = local,
           .delay = random.between(-1, 3),
           .window = random.pick(std::array{8, 8, 3, 20, 0}),
           .timeout = 1});
    };
    // More than half stay, so the steady machine's game is the one that stands.
    int leavers = std::max((players - 1) / 2, 1);
    for (int local = 0; local <= players; ++local) {
      const int machine = local < players ? local : first_spectator;
      Plan& plan = plans[machine] = {1 / random.pick(std::array{30.0, 60.0, 75.0, 144.0})};
      const bool is_late = late != 0 && local == late;
      if (local < players && local != steady && !is_late && leavers > (late != 0 ? 1 : 0)) {
        --leavers;
        plan.away_from = random.between(3.0, 3.5);
        plan.away_until = plan.away_from + random.pick(std::array{0.1, 0.9, 1.1, 2.0});
        plan.is_killed = random.chance(0.5) || players == 2;
      }
      boot(machine);
      due.emplace(is_late || local == players ? random.between(1.0, 4.5) : random.fraction() / 10,
                  machine);
    }
    std::optional<replay::Recorder> recorder(std::in_place, at(steady).ctx, file);

    while (due.begin()->first < 14 ||
           (game(steady).confirmed_steps() < 500 && due.begin()->first < 60)) {
      const auto [time, number] = *due.begin();
      due.erase(due.begin());
      Plan& plan = plans[number];
      const bool is_away = time >= plan.away_from && time < plan.away_until;
      if (number == 0 && time > 0.8 && time < 1) game(0).start();
      if (is_away && plan.is_killed) {
        boot(number);
        due.emplace(plan.away_until, number);
        continue;
      }
      Machine& machine = at(number);
      // Its last presses before it is cut off may not have left it.
      const bool plays = time < 10 && (time < plan.away_from - 1.5 || time > plan.away_until + 2);
      Actions& actions = machine.ctx.actions;
      if (!plays || random.chance(0.05))
        plays&& random.chance(0.3) ? actions.push("menu") : actions.pop("menu");
      if (plays && random.chance(0.08) && !actions.is_active("menu"))
        machine.tap(Key::Space), ++plan.taps;
      if (time < 10 && random.chance(0.2)) {
        machine.ctx.events.pad_axis(0, PadAxis::LeftX, random.between(-1.F, 1.F));
        machine.ctx.events.mouse_move({random.between(0.F, 900.F), 5}, {1, 0});
      }
      const double length = plays && random.chance(0.003) ? 0.3 : plan.period;
      link.options.loss = time > 7 && time < 7.3 ? 1 : 0.05;
      if (is_away) {
        Context spare(options());
        Rollback drain(spare, {.players = players, .local = number});
        link.deliver(drain, time);
      } else if (const auto error = link.deliver(*machine.rollback, time)) {
        EXPECT_THAT(*error, testing::AnyOf(HasSubstr("still here"), HasSubstr("another game")));
      }
      if (machine.rollback->status() == Status::Connecting) plan.hashes.clear();
      machine.frame(length, [&] { plan.hashes[machine.ctx.time.steps()] = machine.ctx.hash(); });
      (is_away ? nowhere : link).send(*machine.rollback, time);
      due.emplace(time + length, number);
    }
    recorder.reset();

    Context alone(options());
    const replay::Player player(alone, file);
    Brawl run(alone, players);
    std::map<std::uint64_t, std::uint64_t> hashes;
    CueList cues;
    while (!player.is_finished()) {
      alone.tick([&] { run.step(), hashes[alone.time.steps()] = alone.hash(); });
      for (const Cue& cue : alone.cues.started()) cues.emplace(cue.step, cue.name, cue.key);
    }
    ASSERT_FALSE(player.error() || player.mismatch());
    EXPECT_TRUE(at(steady).confirmed == cues);
    for (const auto& [number, plan] : plans) {
      SCOPED_TRACE(number);
      ASSERT_EQ(game(number).status(), number < players ? Status::Playing : Status::Watching);
      EXPECT_TRUE(!game(number).desync() && at(number).open.empty());
      EXPECT_GT(game(number).confirmed_steps() + 40, game(steady).confirmed_steps());
      const auto differs = [&, confirmed = game(number).confirmed_steps()](const auto& each) {
        return each.first <= confirmed && hashes.contains(each.first) &&
               hashes[each.first] != each.second;
      };
      EXPECT_TRUE(plan.hashes.size() > 60 && std::ranges::none_of(plan.hashes, differs));
      if (number >= players) continue;
      EXPECT_EQ(run.fighters[static_cast<std::size_t>(number)].presses, plan.taps);
    }
  }
}

}  // namespace
}  // namespace takt::test
