#include "demo/online.hpp"

#include <fmt/core.h>

#include "app.hpp"
#include "demo/scene.hpp"

namespace takt::demo {
namespace {

namespace palette = cli::palette;
using cli::Canvas;
using cli::TextStyle;
using Status = NetworkGame::Status;

}  // namespace

Online::Online(Context& ctx, const OnlineOptions& options)
    : ctx_(ctx), start_(ctx.actions.button("system.start")) {
  for (const char* binding : {"Enter", "Pad North"}) ctx.actions.bind(start_, binding);
  ctx.actions.configure_context("system", {.consume = Consume::Nothing, .ui = true});
  if (options.host.empty()) {
    guest_.emplace(ctx, enet::GuestOptions{.address = options.join,
                                           .key = options.key,
                                           .name = options.name,
                                           .watches = options.watches,
                                           .game = options.game,
                                           .weather = options.weather});
  } else {
    host_.emplace(ctx, enet::HostOptions{.address = options.host,
                                         .key = options.key,
                                         .game = options.game,
                                         .weather = options.weather});
  }
  if (game().error()) throw cli::Logged{cli::BadUsage};
  if (!host_) return;
  invitation_ =
      fmt::format("takt demo --join {}:{} --key {}",
                  options.host.substr(0, options.host.rfind(':')), host_->port(), host_->key());
  fmt::print("to join: {}\n", invitation_);
  std::fflush(stdout);
}

void Online::frame() {
  if (game().error()) throw cli::Logged{cli::Failed};
  if (host_ && ctx_.actions.pressed(start_)) host_->start();
  print_news();
  const std::optional<Desync>& desync = game().desync();
  if (!desync || desync->there.empty() || std::exchange(has_reported_desync_, true)) return;
  ctx_.log(fmt::format("desync in step {}, in {}", desync->step, desync->what));
}

void Online::print_news() {
  if (game().status() == Status::Connecting) return;
  std::string news =
      game().status() == Status::Watching ? "watching; players:" : "playing; players:";
  for (int player = 0; player < max_players; ++player) {
    if (game().is_present(player)) news += fmt::format(" {}", player + 1);
  }
  if (news == news_) return;
  news_ = news;
  fmt::print("{}\n", news_);
  std::fflush(stdout);
}

void Online::draw_lobby(Canvas& canvas) const {
  const auto line = [&](float y, std::string_view text, TextStyle style) {
    style.align = 0.5F;
    canvas.text({Canvas::size.x / 2, y}, text, style);
  };
  canvas.box({0, 60}, {Canvas::size.x, 536}, 0, palette::night.faded(0.9F));
  const bool has_seat = host_ || (guest_ && guest_->is_seated());
  line(250, has_seat ? "Waiting for players" : "Looking for the host",
       {32, palette::white, TextStyle::Bold});
  if (!host_) return;
  line(305, invitation_, {16, palette::cyan, TextStyle::Mono});
  line(345,
       fmt::format("{} starts without the rest, who can join late", ctx_.actions.prompt(start_)),
       {15, palette::dim});
}

void Online::draw(Canvas& canvas) const {
  if (game().status() == Status::Connecting) draw_lobby(canvas);
  const NetworkStats stats = game().stats();
  for (int player = 0; player < stats.players; ++player) {
    const auto index = static_cast<std::size_t>(player);
    const LinkStats& link = stats.links[index];
    const std::string state =
        game().is_local(player)          ? fmt::format("you, delay {}", stats.delay)
        : !game().is_present(player)     ? "away"
        : game().waiting_for() == player ? "waiting"
        : game().status() != Status::Playing
            ? "here"
            : fmt::format("{:.0f} ms, {:.0f}% lost", 1000 * link.ping, 100 * link.loss);
    const float y = 88 + 20 * static_cast<float>(player);
    canvas.disc({40, y}, 5, player_color(index).faded(game().is_present(player) ? 1 : 0.3F));
    canvas.text({52, y}, fmt::format("{}  {}", player + 1, state), {13, palette::dim});
  }
  const char* note = game().desync()                       ? "The machines disagree"
                     : game().status() != Status::Watching ? ""
                     : game().local() >= first_spectator   ? "Watching"
                                                           : "Catching up";
  canvas.text({936, 615}, note, {.color = palette::amber, .align = 1});
}

}  // namespace takt::demo
