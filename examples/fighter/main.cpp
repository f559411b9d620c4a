// A fighting game with motion inputs, hit-stop and sounds, at one keyboard or under rollback:
//
//     example_fighter                             WASD, F and G against the arrows, K and L
//     example_fighter host 127.0.0.1:7777         prints the key
//     example_fighter join 127.0.0.1:7777 KEY

#include <SDL.h>

#include <cstdio>
#include <takt/adapters/sdl2.hpp>
#include <takt/network/enet.hpp>
#include <vector>

#include "fight.hpp"

namespace {

// One voice, which a retracted cue can silence.
class Speaker {
 public:
  void follow(const takt::Cues& cues) {
    for (const takt::Cue& cue : cues.retracted()) {
      if (cue.id == playing_) SDL_ClearQueuedAudio(device_);
    }
    for (const takt::Cue& cue : cues.started()) {
      if (cue.name != "knockout")
        play(cue, cue.name == "hit" ? 110 : cue.name == "block" ? 880 : 330, 0.1F);
    }
    // A fanfare for a win that is then taken back would be cruel.
    for (const takt::Cue& cue : cues.confirmed()) {
      if (cue.name == "knockout") play(cue, 220, 0.8F);
    }
  }

 private:
  static constexpr int rate = 48'000;

  static SDL_AudioDeviceID open() {
    SDL_AudioSpec wanted{};
    wanted.freq = rate, wanted.format = AUDIO_F32SYS, wanted.channels = 1, wanted.samples = 512;
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    SDL_PauseAudioDevice(device, 0);
    return device;
  }

  void play(const takt::Cue& cue, float pitch, float seconds) {
    std::vector<float> samples(static_cast<std::size_t>(seconds * rate));
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const float time = static_cast<float>(i) / rate;
      samples[i] = 0.3F * (1 - time / seconds) * std::sin(6.2831853F * pitch * time);
    }
    SDL_ClearQueuedAudio(device_);
    SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(float)));
    playing_ = cue.id;
  }

  SDL_AudioDeviceID device_ = open();
  std::uint64_t playing_ = 0;
};

void draw(SDL_Renderer* renderer, const takt::Context& ctx, const Fight& fight) {
  // `width` is negative for a box to the left of `x`.
  const auto box = [&](float x, float y, float width, float height, SDL_Color color) {
    const SDL_FRect rect{std::min(x, x + width), y, std::abs(width), height};
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, 255);
    SDL_RenderFillRectF(renderer, &rect);
  };
  constexpr SDL_Color white{242, 245, 255, 255};
  constexpr SDL_Color grey{43, 51, 97, 255};
  box(0, 0, Fight::stage_width, 450, {13, 16, 33, 255});
  box(0, 380, Fight::stage_width, 70, grey);
  for (const std::size_t side : {0U, 1U}) {
    const Fighter& own = fight.fighters[side];
    const SDL_Color color = side == 0 ? SDL_Color{77, 227, 255, 255} : SDL_Color{255, 92, 138, 255};
    const float facing = Fight::facing(side);
    const float middle = Fight::stage_width / 2 - 20 * facing;
    box(middle, 30, -350 * facing, 20, grey);
    box(middle, 30, -3.5F * static_cast<float>(own.health) * facing, 20, color);
    for (int win = 0; win < std::min(own.wins, 15); ++win)
      box(middle - 22 * static_cast<float>(win) * facing, 60, -14 * facing, 14, white);

    const float x = own.x.at(ctx.time.blend());
    const float height = own.health == 0 ? 40 : own.recovery.ready() ? 150 : 135;
    box(x - Fight::body_width / 2, 380 - height, Fight::body_width, height, color);
    if (own.move)
      box(x, 270, (moves[*own.move].reach - Fight::body_width / 2 + 1) * facing, 18, white);
    if (own.ball) box(own.ball->at(ctx.time.blend()) - 16, 265, 32, 32, color);
  }
  SDL_RenderPresent(renderer);
}

void bind(takt::PlayerActions& actions, const Fight& fight, const char* stick, const char* punch,
          const char* kick) {
  for (const char* binding : {stick, "D-Pad", "Pad Left Stick"}) actions.bind(fight.stick, binding);
  for (const char* binding : {punch, "Pad West"}) actions.bind(fight.punch, binding);
  for (const char* binding : {kick, "Pad South"}) actions.bind(fight.kick, binding);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  takt::Context ctx;
  Fight fight(ctx);
  bind(ctx.actions, fight, "WASD", "Position F", "Position G");

  std::optional<takt::enet::Host> host;
  std::optional<takt::enet::Guest> guest;
  if (words.size() == 2 && words[0] == "host") {
    host.emplace(ctx, takt::enet::HostOptions{words[1]});
    if (!host->error()) std::printf("port %d, key %s\n", host->port(), host->key().c_str());
  } else if (words.size() == 3 && words[0] == "join") {
    guest.emplace(ctx, takt::enet::GuestOptions{words[1], words[2]});
  } else if (words.empty()) {
    ctx.actions.player(1).assign({.keyboard = true, .pad = 1});
    bind(ctx.actions.player(1), fight, "Arrows", "Position K", "Position L");
  } else {
    std::fprintf(stderr, "usage: %s [host ADDRESS:PORT | join ADDRESS:PORT KEY]\n", argv[0]);
    return 2;
  }

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
      SDL_CreateWindowAndRenderer(800, 450, 0, &window, &renderer) != 0)
    return 1;
  const auto has_failed = [&] { return ctx.network_game() && ctx.network_game()->error(); };
  {
    takt::sdl2::Adapter adapter{ctx.events};
    takt::Pacer pacer{144};
    Speaker speaker;
    while (!ctx.pressed(takt::Key::Escape) && !SDL_QuitRequested() && !has_failed()) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) adapter.handle(event);
      ctx.advance([&] { fight.step(); });
      speaker.follow(ctx.cues);
      for (const takt::Cue& cue : ctx.cues.confirmed())
        std::printf("fighter %d: %s\n", static_cast<int>(cue.key) + 1,
                    std::string(cue.name).c_str());
      std::fflush(stdout);
      draw(renderer, ctx, fight);
      pacer.wait();
    }
  }
  SDL_Quit();
  return has_failed() ? 1 : 0;
}
