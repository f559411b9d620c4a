// takt_bench_state [TEXT]: snapshots, the hash and saved games, beside memcpy, XXH3 and cereal.

#include <fmt/core.h>
#include <xxhash.h>

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <takt/takt.hpp>

#include "table.hpp"

namespace takt::bench {
namespace {

// takt goes by a list of fields if there is one, so in the first two `serialize` is cereal's.

struct Named {
  static constexpr const char* title = "named structs";
  void fill(Random& random) {
    *this = {random.between(0.F, 999.F), 1, random.below(99), random.below(99'999)};
  }
  void serialize(auto& archive) { archive(x, y, health, id); }

  float x = 0;
  float y = 0;
  int health = 0;
  int id = 0;
  TAKT_FIELDS(x, y, health, id)
};

struct Padded {
  static constexpr const char* title = "padded structs";
  void fill(Random& random) { *this = {random.chance(0.5), 3, random.fraction()}; }
  void serialize(auto& archive) { archive(is_alive, kind, time); }

  bool is_alive = false;
  std::int16_t kind = 0;
  double time = 0;
  TAKT_FIELDS(is_alive, kind, time)
};

struct Serialized {
  static constexpr const char* title = "structs with serialize";
  void fill(Random& random) {
    *this = {random.between(0.F, 999.F), 1, random.below(99), random.below(99'999)};
  }
  void serialize(auto& archive) { archive(x, y, health, id); }

  float x = 0;
  float y = 0;
  int health = 0;
  int id = 0;
};

struct Rich {
  static constexpr const char* title = "strings and maps";
  void fill(Random& random) {
    x = random.between(0.F, 999.F);
    name = fmt::format("{} {}", random.chance(0.5) ? "orc" : "captain of the guard",
                       random.below(999));
    for (int i = random.below(4); i > 0; --i)
      loot[random.pick(std::array{"gold", "sword", "potion", "key"})] = random.below(500);
  }
  void serialize(auto& archive) { archive(x, health, name, loot); }

  float x = 0;
  int health = 3;
  std::string name;
  std::map<std::string, int> loot;
  TAKT_FIELDS(x, health, name, loot)
};

template <class T>
struct World {
  explicit World(std::size_t bytes) : items(bytes / sizeof(T)) {
    Random random(1);
    for (T& item : items) item.fill(random);
    ctx.state.add("items", items);
  }

  std::vector<T> items;
  Context ctx;
};

// Gives what makes a world, and a work that does `round(world, spare)` on it.
template <class T, class Spare, class Round>
std::function<Work()> on_world(std::size_t bytes, Round round) {
  return [=]() -> Work {
    return [=, world = std::make_shared<World<T>>(bytes), spare = std::make_shared<Spare>()] {
      const std::size_t rounds = 1 + (1 << 20) / bytes;
      for (std::size_t i = 0; i < rounds; ++i) round(*world, *spare);
      return static_cast<double>(rounds);
    };
  };
}

template <class T>
void add_rows(const Table& table, std::size_t bytes) {
  const std::string what = fmt::format("{} KB of {}", bytes >> 10, T::title);
  // A vector of plain structs is assigned by memcpy.
  table.race(
      "Save and restore " + what,
      on_world<T, Snapshot>(bytes,
                            [](auto& world, auto& copy) {
                              keep(world.ctx.save(copy).error() || world.ctx.restore(copy).error());
                            }),
      {{"assigning there and back", on_world<T, std::vector<T>>(bytes, [](auto& world, auto& copy) {
          keep((copy = world.items).data());
          keep((world.items = copy).data());
        })}});
  table.race("Hash " + what,
             on_world<T, int>(bytes, [](auto& world, int /*none*/) { keep(world.ctx.hash()); }),
             {{"XXH3 of as many bytes", on_world<T, int>(bytes, [=](auto& world, int /*none*/) {
                 keep(XXH3_64bits(world.items.data(), world.items.size() * sizeof(T)));
               })}});
  table.race("Write and read " + what,
             on_world<T, Bytes>(bytes,
                                [](auto& world, Bytes& saved) {
                                  keep(world.ctx.state.save(saved) || world.ctx.state.load(saved));
                                }),
             {{"cereal's portable archive",
               on_world<T, std::stringstream>(bytes, [](auto& world, std::stringstream& stream) {
                 stream.seekp(0).flush();
                 stream.seekg(0);
                 cereal::PortableBinaryOutputArchive{stream}(world.items);
                 cereal::PortableBinaryInputArchive{stream}(world.items);
               })}});
}

}  // namespace
}  // namespace takt::bench

int main(int argc, char** argv) {
  using namespace takt::bench;
  const Table table(argc > 1 ? argv[1] : "");
  for (const auto add : {add_rows<Named>, add_rows<Padded>, add_rows<Serialized>, add_rows<Rich>}) {
    for (const std::size_t kilobytes : {4U, 256U, 16'384U}) add(table, kilobytes << 10);
  }
}
