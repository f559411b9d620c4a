#include "takt/adapters/sdl3.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <utility>

#include "adapters/sdl_common.hpp"

namespace takt::sdl3 {
namespace {

using detail::Feeder;

// What the key really types. An event's own keycode has been made Latin.
SDL_Keycode keycode_at(int scancode) {
  return SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode), SDL_KMOD_NONE, false);
}

void open_pad(Feeder& feeder, SDL_JoystickID id) {
  SDL_Gamepad* pad = SDL_OpenGamepad(id);
  if (!pad) return;
  const SDL_GUID guid = SDL_GetGamepadGUIDForID(id);
  std::string identity(std::begin(guid.data), std::end(guid.data));
  if (const char* serial = SDL_GetGamepadSerial(pad)) identity += serial;
  if (!feeder.pad_added(id, identity, SDL_GetGamepadVendor(pad))) SDL_CloseGamepad(pad);
}

void close_pad(std::int64_t id) {
  if (SDL_WasInit(SDL_INIT_GAMEPAD) != 0)
    SDL_CloseGamepad(SDL_GetGamepadFromID(static_cast<SDL_JoystickID>(id)));
}

void start(Feeder& feeder) {
  detail::read_sdl_layout(feeder, keycode_at);
  // Pads may have been announced before the adapter was there.
  int count = 0;
  SDL_JoystickID* ids = SDL_WasInit(SDL_INIT_GAMEPAD) != 0 ? SDL_GetGamepads(&count) : nullptr;
  for (int i = 0; i < count; ++i) open_pad(feeder, ids[i]);
  SDL_free(ids);
}

}  // namespace

Adapter::Adapter(EventQueue& events) : feeder_(std::make_unique<Feeder>(events)) {
  events.set_altgr_filter(false);  // SDL does that
}

Adapter::~Adapter() { detail::close_sdl_pads(*feeder_, close_pad); }

void Adapter::handle(const SDL_Event& event) {
  Feeder& feeder = *feeder_;
  EventQueue& events = feeder.events;
  const Uint64 now = SDL_GetTicksNS();
  feeder.stamp(static_cast<double>(now - std::min(event.common.timestamp, now)) / 1e9);
  if (!std::exchange(started_, true)) start(feeder);

  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      return feed_sdl_key(feeder, event.key.down, event.key.repeat, event.key.scancode,
                          event.key.key);
    case SDL_EVENT_KEYMAP_CHANGED:
      return detail::read_sdl_layout(feeder, keycode_at);
    case SDL_EVENT_TEXT_INPUT:
      return events.text(event.text.text, feeder.time);
    case SDL_EVENT_TEXT_EDITING:
      return events.composition(event.edit.text ? event.edit.text : "", feeder.time);
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      return feeder.focus_lost();
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
      return events.focus_gained(feeder.time);
    case SDL_EVENT_MOUSE_MOTION:
      return events.mouse_move({event.motion.x, event.motion.y},
                               {event.motion.xrel, event.motion.yrel}, feeder.time);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      return feed_sdl_mouse_button(feeder, event.button.button, event.button.down);
    case SDL_EVENT_MOUSE_WHEEL:
      return events.wheel({event.wheel.x, event.wheel.y}, feeder.time);
    case SDL_EVENT_GAMEPAD_ADDED:
      return open_pad(feeder, event.gdevice.which);
    case SDL_EVENT_GAMEPAD_REMOVED:
      if (feeder.pad_removed(event.gdevice.which)) close_pad(event.gdevice.which);
      return;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      return feeder.pad_button(event.gbutton.which, event.gbutton.button, event.gbutton.down);
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      return feed_sdl_axis(feeder, event.gaxis.which, event.gaxis.axis, event.gaxis.value);
    default:
      return;
  }
}

}  // namespace takt::sdl3
