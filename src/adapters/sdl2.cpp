#include "takt/adapters/sdl2.hpp"

#include <SDL.h>

#include <algorithm>
#include <set>
#include <utility>

#include "adapters/sdl_feeder.hpp"

namespace takt::sdl2 {
namespace {

// The difference is right also when the 32-bit clock wraps, after 49 days.
double age_of(const SDL_Event& event) {
  const auto milliseconds = static_cast<std::int32_t>(SDL_GetTicks() - event.common.timestamp);
  return std::max(milliseconds, 0) / 1000.0;
}

Vec2 point(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

std::string identity_of(SDL_Joystick* joystick) {
  const SDL_JoystickGUID guid = SDL_JoystickGetGUID(joystick);
  const char* serial = SDL_JoystickGetSerial(joystick);
  return std::string(std::begin(guid.data), std::end(guid.data)) + (serial ? serial : "");
}

PadStyle style_of(SDL_GameController* pad) {
  const SDL_GameControllerType type = SDL_GameControllerGetType(pad);
  if (type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
      type == SDL_CONTROLLER_TYPE_PS5)
    return PadStyle::PlayStation;
  if (type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO) return PadStyle::Nintendo;
  const char* name = SDL_GameControllerName(pad);
  return detail::guess_pad_style(SDL_GameControllerGetVendor(pad), name ? name : "");
}

// SDL2 can number a Nintendo pad's face buttons by their labels, and takt goes by position. SDL's
// own drivers follow a hint for that as it changes. Mappings follow it as it was when they were
// loaded.
bool goes_by_labels(SDL_GameController* pad) {
  const std::unique_ptr<char, decltype(&SDL_free)> mapping(SDL_GameControllerMapping(pad),
                                                           SDL_free);
  if (mapping && SDL_strstr(mapping.get(), "hint:" SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS))
    return true;
  const bool has_own_driver =
      SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)).data[14] == 'h';
  return has_own_driver && style_of(pad) == PadStyle::Nintendo &&
         SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE) == SDL_TRUE;
}

}  // namespace

class Adapter::State final : public PadDriver {
 public:
  explicit State(EventQueue& events) : feeder_(events, 2) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    while (!opened_.empty()) close(*opened_.begin());
  }

  [[nodiscard]] SDL_GameController* pad(std::optional<int> number) const {
    const auto id =
        SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0 ? feeder_.pad_id(number) : std::nullopt;
    return id ? SDL_GameControllerFromInstanceID(static_cast<SDL_JoystickID>(*id)) : nullptr;
  }

  void run_motors(int number, Motors motors, double seconds) override {
    if (SDL_GameController* own = pad(number)) {
      SDL_GameControllerRumble(own, detail::sdl_motor(motors.low), detail::sdl_motor(motors.high),
                               static_cast<Uint32>(1000 * seconds));
    }
  }

  void start_gyros() override {
    wants_gyros_ = true;
    for (int number = 0; number < max_pads; ++number) {
      if (SDL_GameController* own = pad(number))
        SDL_GameControllerSetSensorEnabled(own, SDL_SENSOR_GYRO, SDL_TRUE);
    }
  }

  void handle(const SDL_Event& event) {
    feeder_.stamp(age_of(event));
    if (!std::exchange(has_started_, true)) {
      read_layout();
      // Devices may have been announced before the adapter was there.
      const int devices = SDL_WasInit(SDL_INIT_JOYSTICK) != 0 ? SDL_NumJoysticks() : 0;
      for (int index = 0; index < devices; ++index) open(index);
    }
    if (SDL_IsTextInputActive() == SDL_FALSE) feeder_.end_composition();
    handle_keyboard(event);
    handle_pointing(event);
    handle_controllers(event);
  }

 private:
  void read_layout() {
    feeder_.read_layout(
        [](int code) { return SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)); });
  }

  void open(int index) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    const bool is_pad = SDL_IsGameController(index) == SDL_TRUE;
    if (feeder_.pad_of(id) || (feeder_.joystick_of(id) && !is_pad)) return;
    if (feeder_.removed(id)) close(id);  // a mapping has made a pad of it
    SDL_GameController* own = is_pad ? SDL_GameControllerOpen(index) : nullptr;
    SDL_Joystick* joystick = is_pad ? SDL_GameControllerGetJoystick(own) : SDL_JoystickOpen(index);
    if (!joystick) return;
    opened_.insert(id);
    if (is_pad && goes_by_labels(own)) labelled_.insert(id);
    if (!(is_pad ? feeder_.pad_added(id, identity_of(joystick), style_of(own))
                 : feeder_.joystick_added(id, identity_of(joystick))))
      close(id);
    if (wants_gyros_) start_gyros();
  }

  void close(SDL_JoystickID id) {
    opened_.erase(id);
    labelled_.erase(id);
    if (SDL_WasInit(SDL_INIT_JOYSTICK) == 0) return;
    if (SDL_GameController* own = SDL_GameControllerFromInstanceID(id)) {
      SDL_GameControllerRumble(own, 0, 0, 0);
      SDL_GameControllerClose(own);
    } else if (SDL_Joystick* joystick = SDL_JoystickFromInstanceID(id)) {
      SDL_JoystickClose(joystick);
    }
  }

  void handle_keyboard(const SDL_Event& event) {
    EventQueue& events = feeder_.events;
    switch (event.type) {
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        return feeder_.sdl_key(event.type == SDL_KEYDOWN, event.key.repeat != 0,
                               event.key.keysym.scancode,
                               static_cast<Uint32>(event.key.keysym.sym));
      case SDL_KEYMAPCHANGED:
        return read_layout();
      case SDL_TEXTINPUT:
        return events.text(event.text.text, feeder_.time);
      case SDL_TEXTEDITING:
        return events.composition(event.edit.text, feeder_.time);
#if SDL_VERSION_ATLEAST(2, 0, 22)
      case SDL_TEXTEDITING_EXT:
        return events.composition(event.editExt.text, feeder_.time);
#endif
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) feeder_.focus_lost();
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) events.focus_gained(feeder_.time);
        return;
      default:
        return;
    }
  }

  void handle_pointing(const SDL_Event& event) {
    using Touching = detail::SdlFeeder::Touching;
    switch (event.type) {
      case SDL_MOUSEMOTION:
        if (event.motion.which == SDL_TOUCH_MOUSEID) return;
        return feeder_.events.mouse_move(point(event.motion.x, event.motion.y),
                                         point(event.motion.xrel, event.motion.yrel), feeder_.time);
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        if (event.button.which == SDL_TOUCH_MOUSEID) return;
        return feeder_.sdl_mouse_button(event.button.button, event.type == SDL_MOUSEBUTTONDOWN);
      case SDL_MOUSEWHEEL:
        return feeder_.events.wheel({event.wheel.preciseX, event.wheel.preciseY}, feeder_.time);
      case SDL_FINGERDOWN:
        return touch(Touching::Down, event.tfinger);
      case SDL_FINGERMOTION:
        return touch(Touching::Move, event.tfinger);
      case SDL_FINGERUP:
        return touch(Touching::Up, event.tfinger);
      default:
        return;
    }
  }

  // A laptop's touchpad reports fingers too, and so can the mouse.
  void touch(detail::SdlFeeder::Touching change, const SDL_TouchFingerEvent& event) {
    SDL_Window* window = SDL_GetWindowFromID(event.windowID);
    if (!window || event.touchId == SDL_MOUSE_TOUCHID ||
        SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT)
      return;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    feeder_.sdl_finger(change, event.touchId, event.fingerId, {event.x, event.y},
                       point(width, height));
  }

  void handle_controllers(const SDL_Event& event) {
    switch (event.type) {
      case SDL_JOYDEVICEADDED:
      case SDL_CONTROLLERDEVICEADDED:
        return open(event.jdevice.which);
      case SDL_JOYDEVICEREMOVED:
      case SDL_CONTROLLERDEVICEREMOVED:
        if (feeder_.removed(event.jdevice.which)) close(event.jdevice.which);
        return;
      case SDL_CONTROLLERBUTTONDOWN:
      case SDL_CONTROLLERBUTTONUP: {
        const bool is_swapped = event.cbutton.button <= SDL_CONTROLLER_BUTTON_Y &&
                                labelled_.contains(event.cbutton.which);
        return feeder_.pad_button(event.cbutton.which, event.cbutton.button ^ (is_swapped ? 1 : 0),
                                  event.type == SDL_CONTROLLERBUTTONDOWN);
      }
      case SDL_CONTROLLERAXISMOTION:
        return feeder_.sdl_pad_axis(event.caxis.which, event.caxis.axis, event.caxis.value);
      case SDL_CONTROLLERSENSORUPDATE:
        return turn(event.csensor);
      case SDL_JOYBUTTONDOWN:
      case SDL_JOYBUTTONUP:
        return feeder_.joystick_button(event.jbutton.which, event.jbutton.button,
                                       event.type == SDL_JOYBUTTONDOWN);
      case SDL_JOYHATMOTION:
        return feeder_.joystick_hat(event.jhat.which, event.jhat.hat, event.jhat.value);
      case SDL_JOYAXISMOTION:
        return feeder_.sdl_joystick_axis(event.jaxis.which, event.jaxis.axis, event.jaxis.value);
      default:
        return;
    }
  }

  void turn(const SDL_ControllerSensorEvent& event) {
    SDL_GameController* own = pad(feeder_.pad_of(event.which));
    if (!own || event.sensor != SDL_SENSOR_GYRO) return;
#if SDL_VERSION_ATLEAST(2, 26, 0)
    const double stamp = static_cast<double>(event.timestamp_us) / 1e6;
#else
    const double stamp = 0;
#endif
    feeder_.sdl_gyro(event.which, {event.data[0], event.data[1]}, stamp,
                     SDL_GameControllerGetSensorDataRate(own, SDL_SENSOR_GYRO));
  }

  detail::SdlFeeder feeder_;
  std::set<SDL_JoystickID> opened_;
  std::set<SDL_JoystickID> labelled_;
  bool has_started_ = false;
  bool wants_gyros_ = false;
};

Adapter::Adapter(EventQueue& events) : state_(std::make_shared<State>(events)) {
  SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
#ifndef _WIN32
  events.set_altgr_filter(false);
#endif
  events.set_pad_driver(state_);
}

Adapter::~Adapter() = default;
void Adapter::handle(const SDL_Event& event) { state_->handle(event); }
SDL_GameController* Adapter::pad(std::optional<int> number) const { return state_->pad(number); }

}  // namespace takt::sdl2
