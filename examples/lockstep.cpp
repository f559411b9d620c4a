// The demo for two, between two processes over ENet:
//
//     example_lockstep --host 127.0.0.1:7777
//     example_lockstep --join 127.0.0.1:7777

#include <enet/enet.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>
#include <random>
#include <takt/network/rollback.hpp>

#include "app.hpp"
#include "demo/hud.hpp"
#include "demo/scene.hpp"

namespace {

using takt::Bytes;

// A bad network, made on the sending side.
struct Weather {
  double lag = 0;
  double jitter = 0;
  double loss = 0;
};

// Datagrams to and from one other process.
class Link {
 public:
  Link(const std::string& place, bool hosts, Weather weather) : weather_(weather) {
    const std::size_t colon = place.rfind(':');
    ENetAddress address{};
    if (colon == std::string::npos || enet_initialize() != 0 ||
        enet_address_set_host(&address, place.substr(0, colon).c_str()) != 0 ||
        !CLI::detail::lexical_cast(place.substr(colon + 1), address.port)) {
      throw std::runtime_error(place + " is not an address and a port, as 127.0.0.1:7777 is");
    }
    host_.reset(enet_host_create(hosts ? &address : nullptr, 1, 1, 0, 0));
    if (!host_) throw std::runtime_error("cannot listen on " + place);
    if (!hosts) enet_host_connect(host_.get(), &address, 1, 0);
    if (hosts) fmt::print("waiting on port {}\n", host_->address.port);
    std::fflush(stdout);
  }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() {
    if (peer_) enet_peer_disconnect_now(peer_, 0);
  }

  // Lockstep repeats what is lost and sorts what is late, so nothing need be reliable.
  void send(std::span<const std::uint8_t> packet, double now) {
    std::uniform_real_distribution<double> chance;
    if (chance(random_) >= weather_.loss) {
      const double due = now + weather_.lag + weather_.jitter * chance(random_);
      on_the_way_.emplace(due, Bytes(packet.begin(), packet.end()));
    }
    for (auto next = on_the_way_.begin(); next != on_the_way_.end() && next->first <= now;
         next = on_the_way_.erase(next)) {
      if (!peer_) continue;
      const Bytes& bytes = next->second;
      enet_peer_send(peer_, 0,
                     enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED));
    }
  }

  template <class Take>
  void receive(unsigned wait_ms, Take take) {
    for (ENetEvent event; enet_host_service(host_.get(), &event, std::exchange(wait_ms, 0)) > 0;) {
      peer_ = event.type == ENET_EVENT_TYPE_DISCONNECT ? nullptr : event.peer;
      has_left = !peer_;
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      take(std::span(event.packet->data, event.packet->dataLength));
      enet_packet_destroy(event.packet);
    }
  }

  bool has_left = false;

 private:
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{nullptr, enet_host_destroy};
  ENetPeer* peer_ = nullptr;
  Weather weather_;
  std::minstd_rand random_;
  std::multimap<double, Bytes> on_the_way_;
};

class NetworkDemo final : public takt::cli::App {
 public:
  NetworkDemo(Link& link, const takt::LockstepOptions& options, std::uint64_t last_step,
              bool is_headless)
      : link_(link),
        local_(options.local),
        last_step_(last_step),
        is_headless_(is_headless),
        game_(ctx, options) {}

  void step() override {
    arena_.step();
    scene_.note_step();
    if (ctx.time.steps() != last_step_) return;
    ctx.time.pause("the end");
    outcome_ = fmt::format("step {}: wave {}, score {}, hash {:016x}\n", last_step_, arena_.wave,
                           arena_.score, ctx.hash());
  }

  bool frame() override {
    const int other = 1 - local_;
    link_.send(game_.packet_for(other), ctx.time.real_elapsed());
    // With no window to pace it, it would send packets as fast as it can while it waits.
    const bool waits = is_headless_ && (game_.waiting_for() || ctx.time.is_paused());
    link_.receive(waits ? 1 : 0, [&](std::span<const std::uint8_t> packet) {
      if (const auto error = game_.receive(packet)) ctx.log(*error);
    });
    if (link_.has_left) game_.drop(other, game_.received(other));
    if (ctx.pressed(takt::Key::P)) ctx.time.is_paused("") ? ctx.time.resume() : ctx.time.pause();

    if (const auto& desync = game_.desync())
      throw std::runtime_error(fmt::format("desync in step {}, in {}", desync->step, desync->what));
    // It stays until the other machine has all that it needs from this one.
    const bool is_over =
        ctx.time.is_paused("the end") && (link_.has_left || game_.confirmed(other) >= last_step_);
    if (is_over) fmt::print("{}", outcome_);
    return !is_over && !ctx.pressed(takt::Key::Escape);
  }

  void draw(takt::cli::Canvas& canvas) override {
    using takt::demo::Entry;
    scene_.draw(canvas);
    draw_hud(canvas, ctx, arena_, local_);
    takt::demo::draw_hints(canvas, std::array{Entry{"Move", "WASD"}, Entry{"Dash", "Space"},
                                              Entry{"Pause both", "P"}, Entry{"Quit", "Escape"}});
    const char* status = link_.has_left        ? "The other player has left"
                         : game_.waiting_for() ? "Waiting for the other player"
                                               : "";
    canvas.text({936, 615}, status, {.color = takt::cli::palette::amber, .align = 1});
  }

  [[nodiscard]] bool is_idle() const override { return false; }

 private:
  Link& link_;
  int local_;
  std::uint64_t last_step_;
  bool is_headless_;
  takt::demo::Arena arena_{ctx, 2};
  takt::demo::Scene scene_{ctx, arena_, local_};
  std::string outcome_;  // of the last step, as it ran last
  takt::Rollback game_;  // which with a window of 0 is lockstep
};

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("The demo for two, over a network");
  std::string host;
  std::string join;
  takt::LockstepOptions network{.window = 0};
  std::uint64_t steps = 0;
  Weather weather;
  takt::cli::RunOptions options;
  CLI::Option_group* role = app.add_option_group("Role");
  role->require_option(1);
  role->add_option("--host", host, "Wait at this ADDRESS:PORT; port 0 is any");
  role->add_option("--join", join, "Join the game at this ADDRESS:PORT");
  app.add_option("--delay", network.delay, "Steps of input delay; by default, rollback picks it");
  app.add_option("--window", network.window, "Predict up to this many steps, and roll back");
  app.add_option("--steps", steps, "Stop after this many steps, and print the hash");
  app.add_option("--lag", weather.lag, "Hold each packet back for this many seconds");
  app.add_option("--jitter", weather.jitter, "And for up to this many more");
  app.add_option("--loss", weather.loss, "Lose this share of the packets");
  app.add_option("--fps", options.fps, "Frames a second")->check(CLI::Range(1, 10'000));
  app.add_option("--input", options.input_file, "Play the events in this file");
  app.add_flag("--headless", options.headless, "Run without a window, in simulated time");
  CLI11_PARSE(app, argc, argv);

  Link link(host + join, !host.empty(), weather);
  network.local = host.empty() ? 1 : 0;
  NetworkDemo demo(link, network, steps, options.headless);
  run(demo, options, host.empty() ? "takt: player 2" : "takt: player 1");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
