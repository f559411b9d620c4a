#pragma once

#include <bitset>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <queue>
#include <random>
#include <set>
#include <stack>
#include <takt/takt.hpp>
#include <unordered_map>
#include <unordered_set>

namespace other_library {
struct Point {
  double x = 0;
  float y = 0;
};
}  // namespace other_library
TAKT_DESCRIBE(other_library::Point, x, y)

namespace takt::test {

struct Branch {
  std::string name;
  std::vector<Branch> twigs;
  std::unique_ptr<Branch> graft;
  TAKT_FIELDS(name, twigs, graft)
};

/// A part with every kind of type that state can have.
struct Everything {
  enum class Mood : std::int8_t { Calm, Angry = -3 };

  /// Other values, and other sizes, for each seed.
  void fill(Context& ctx, std::uint64_t seed) {
    *this = {};
    random = Random(seed);
    const auto number = [&] { return random.between(-100'000, 100'000); };
    const auto word = [&] {
      return std::string(random.below(30U), 'k') + std::to_string(seed % 3);
    };
    for (int rest = random.between(1, 5); rest > 0; --rest) {
      const int key = random.below(6);
      loot[word()].push_back(key);
      by_id[key] = std::make_unique<int>(number());
      twins.emplace(key % 2, number());
      tags.insert(word());
      seen.insert(key);
      flags.push_back(key > 2);
      bytes.push_back(static_cast<std::uint8_t>(number()));
      line.push_back(static_cast<short>(key));
      chain.push_back(word());
      trail.push_front(key);
      pile.push(key);
      urgent.push(key);
      bits.flip(random.below(bits.size()));
      tree.twigs.push_back({word(), {}, key > 2 ? std::make_unique<Branch>() : nullptr});
      points.push_back({random.fraction(), random.between(-1.F, 1.F)});
      cooldowns.push_back(ctx.time.cooldown(key));
      beats.push_back(ctx.time.interval(key + 1, Clock::Step));
    }
    grid[1][2] = number();
    mood = random.chance(0.5) ? Mood::Angry : Mood::Calm;
    std::get<0>(mixed) = static_cast<char>(number());
    std::get<1>(mixed) = {random.next(), -static_cast<long>(seed)};
    if (seed % 2 == 0) maybe.emplace(seed % 4 == 0 ? std::optional(number()) : std::nullopt);
    if (seed % 3 == 1) either = word();
    if (seed % 3 == 2) either = Vec3{1, 2, random.between(0.F, 9.F)};
    wait = std::chrono::milliseconds(number());
    twister.discard(seed * 301);
    small_engine.discard(seed);
    place.set({random.between(0.F, 9.F), 1});
    action = ctx.actions.button(seed % 2 == 0 ? "jump" : "car.horn");
    button = on_pad(random.below(4), PadButton::North);
    binding = *parse_binding(seed % 2 == 0 ? "Ctrl+S" : "WASD").binding;
    settings.buffer = random.fraction();
    stamp = ctx.time.stamp();
    input.set(1, "jump", 1);
    event.secret = seed % 2 == 0;
  }

  Random random;
  std::map<std::string, std::vector<int>> loot;
  std::unordered_map<int, std::unique_ptr<int>> by_id;
  std::multimap<int, int> twins;
  std::set<std::string> tags;
  std::unordered_set<int> seen;
  std::vector<bool> flags;
  Bytes bytes;
  std::deque<short> line;
  std::list<std::string> chain;
  std::forward_list<int> trail;
  std::stack<int> pile;
  std::priority_queue<int> urgent;
  std::bitset<70> bits;
  Branch tree;
  std::vector<other_library::Point> points;
  std::vector<Cooldown> cooldowns;
  std::vector<Interval> beats;
  int grid[2][3] = {};
  Mood mood = Mood::Calm;
  std::tuple<char, std::pair<std::uint64_t, long>> mixed;
  std::optional<std::optional<int>> maybe;
  std::variant<std::monostate, std::string, Vec3> either;
  std::chrono::milliseconds wait{};
  std::mt19937 twister;
  std::minstd_rand small_engine;
  Interpolated<Vec2> place;
  Action action;
  Button button;
  Binding binding;
  ActionSettings settings;
  std::optional<Stamp> stamp;
  StepInput input;
  Event event;
  Owner owner;
  TAKT_FIELDS(random, loot, by_id, twins, tags, seen, flags, bytes, line, chain, trail, pile,
              urgent, bits, tree, points, cooldowns, beats, grid, mood, mixed, maybe, either, wait,
              twister, small_engine, place, action, button, binding, settings, stamp, input, event,
              owner)
};

}  // namespace takt::test
