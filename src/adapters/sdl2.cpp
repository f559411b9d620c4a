#include "takt/adapters/sdl2.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

#include "adapters/sdl_common.hpp"

namespace takt::sdl2 {
namespace {

using detail::Feeder;

void read_layout(Feeder& feeder) {
  detail::read_sdl_layout(
      feeder, [](int usage) { return SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(usage)); });
}

void open_pad(Feeder& feeder, int device_index) {
  SDL_GameController* pad = SDL_GameControllerOpen(device_index);
  if (!pad) return;
  SDL_Joystick* joystick = SDL_GameControllerGetJoystick(pad);
  const SDL_JoystickGUID guid = SDL_JoystickGetGUID(joystick);
  std::string identity(std::begin(guid.data), std::end(guid.data));
  if (const char* serial = SDL_JoystickGetSerial(joystick)) identity += serial;
  if (!feeder.pad_added(SDL_JoystickInstanceID(joystick), identity,
                        SDL_JoystickGetVendor(joystick))) {
    SDL_GameControllerClose(pad);
  }
}

void close_pad(std::int64_t id) {
  if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) return;
  SDL_GameControllerClose(SDL_GameControllerFromInstanceID(static_cast<SDL_JoystickID>(id)));
}

// The difference is right also when the 32-bit clock wraps, after 49 days.
double age_of(const SDL_Event& event) {
  const auto milliseconds = static_cast<std::int32_t>(SDL_GetTicks() - event.common.timestamp);
  return std::max(milliseconds, 0) / 1000.0;
}

Vec2 point(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

Adapter::Adapter(EventQueue& events) : feeder_(std::make_unique<Feeder>(events)) {
  // By default SDL2 numbers a Nintendo pad's buttons by their labels, and takt goes by position.
  SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
#ifndef _WIN32
  events.set_altgr_filter(false);
#endif
}

Adapter::~Adapter() { detail::close_sdl_pads(*feeder_, close_pad); }

void Adapter::handle(const SDL_Event& event) {
  Feeder& feeder = *feeder_;
  EventQueue& events = feeder.events;
  feeder.stamp(age_of(event));
  if (!std::exchange(started_, true)) {
    read_layout(feeder);
    // Pads may have been announced before the adapter was there.
    const int devices = SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0 ? SDL_NumJoysticks() : 0;
    for (int index = 0; index < devices; ++index) open_pad(feeder, index);
  }

  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return feed_sdl_key(feeder, event.type == SDL_KEYDOWN, event.key.repeat != 0,
                          event.key.keysym.scancode, static_cast<Uint32>(event.key.keysym.sym));
    case SDL_KEYMAPCHANGED:
      return read_layout(feeder);
    case SDL_TEXTINPUT:
      return events.text(event.text.text, feeder.time);
    case SDL_TEXTEDITING:
      return events.composition(event.edit.text, feeder.time);
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
      return events.composition(event.editExt.text, feeder.time);
#endif
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) feeder.focus_lost();
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) events.focus_gained(feeder.time);
      return;
    case SDL_MOUSEMOTION:
      return events.mouse_move(point(event.motion.x, event.motion.y),
                               point(event.motion.xrel, event.motion.yrel), feeder.time);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return feed_sdl_mouse_button(feeder, event.button.button, event.type == SDL_MOUSEBUTTONDOWN);
    case SDL_MOUSEWHEEL:
      return events.wheel({event.wheel.preciseX, event.wheel.preciseY}, feeder.time);
    case SDL_CONTROLLERDEVICEADDED:
      return open_pad(feeder, event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED:
      if (feeder.pad_removed(event.cdevice.which)) close_pad(event.cdevice.which);
      return;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return feeder.pad_button(event.cbutton.which, event.cbutton.button,
                               event.type == SDL_CONTROLLERBUTTONDOWN);
    case SDL_CONTROLLERAXISMOTION:
      return feed_sdl_axis(feeder, event.caxis.which, event.caxis.axis, event.caxis.value);
    default:
      return;
  }
}

}  // namespace takt::sdl2
