#include "takt/adapters/sdl3.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <map>
#include <utility>

#include "adapters/sdl_feeder.hpp"

namespace takt::sdl3 {
namespace {

using Touching = detail::SdlFeeder::Touching;

// SDL's macros for these have casts of the old style.
constexpr auto mouse_of_touch = static_cast<SDL_MouseID>(-1);
constexpr auto touch_of_mouse = static_cast<SDL_TouchID>(-1);
constexpr auto touch_of_pen = static_cast<SDL_TouchID>(-2);

PadStyle style_of(SDL_Gamepad* pad) {
  const SDL_GamepadButtonLabel south = SDL_GetGamepadButtonLabel(pad, SDL_GAMEPAD_BUTTON_SOUTH);
  if (south == SDL_GAMEPAD_BUTTON_LABEL_CROSS) return PadStyle::PlayStation;
  return south == SDL_GAMEPAD_BUTTON_LABEL_B ? PadStyle::Nintendo : PadStyle::Xbox;
}

}  // namespace

class Adapter::State final : public PadDriver {
 public:
  explicit State(EventQueue& events) : feeder_(events, 3) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    for (const auto& [id, is_pad] : opened_) close(id, is_pad);
  }

  [[nodiscard]] SDL_Gamepad* pad(std::optional<int> number) const {
    const auto id = SDL_WasInit(SDL_INIT_GAMEPAD) != 0 ? feeder_.pad_id(number) : std::nullopt;
    return id ? SDL_GetGamepadFromID(static_cast<SDL_JoystickID>(*id)) : nullptr;
  }

  void run_motors(int number, Motors motors, double seconds) override {
    SDL_RumbleGamepad(pad(number), detail::sdl_motor(motors.low), detail::sdl_motor(motors.high),
                      static_cast<Uint32>(1000 * seconds));
  }

  void start_gyros() override {
    wants_gyros_ = true;
    for (const auto& [id, is_pad] : opened_) {
      if (is_pad) SDL_SetGamepadSensorEnabled(SDL_GetGamepadFromID(id), SDL_SENSOR_GYRO, true);
    }
  }

  void handle(const SDL_Event& event) {
    const Uint64 now = SDL_GetTicksNS();
    feeder_.stamp(static_cast<double>(now - std::min(event.common.timestamp, now)) / 1e9);
    if (!std::exchange(has_started_, true)) start();
    EventQueue& events = feeder_.events;
    switch (event.type) {
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP:
        if (SDL_Window* window = SDL_GetWindowFromEvent(&event);
            window && !SDL_TextInputActive(window))
          feeder_.end_composition();
        return feeder_.sdl_key(event.key.down, event.key.repeat, event.key.scancode, event.key.key);
      case SDL_EVENT_KEYMAP_CHANGED:
        return read_layout();
      case SDL_EVENT_TEXT_INPUT:
        return events.text(event.text.text, feeder_.time);
      case SDL_EVENT_TEXT_EDITING:
        return events.composition(event.edit.text ? event.edit.text : "", feeder_.time);
      case SDL_EVENT_WINDOW_FOCUS_LOST:
        return feeder_.focus_lost();
      case SDL_EVENT_WINDOW_FOCUS_GAINED:
        return events.focus_gained(feeder_.time);
      case SDL_EVENT_MOUSE_MOTION:
        if (event.motion.which == mouse_of_touch) return;
        return events.mouse_move({event.motion.x, event.motion.y},
                                 {event.motion.xrel, event.motion.yrel}, feeder_.time);
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event.button.which == mouse_of_touch) return;
        return feeder_.sdl_mouse_button(event.button.button, event.button.down);
      case SDL_EVENT_MOUSE_WHEEL:
        return events.wheel({event.wheel.x, event.wheel.y}, feeder_.time);
      case SDL_EVENT_FINGER_DOWN:
        return touch(Touching::Down, event.tfinger);
      case SDL_EVENT_FINGER_MOTION:
        return touch(Touching::Move, event.tfinger);
      case SDL_EVENT_FINGER_UP:
        return touch(Touching::Up, event.tfinger);
      case SDL_EVENT_FINGER_CANCELED:
        return touch(Touching::Cancel, event.tfinger);
      default:
        return handle_controllers(event);
    }
  }

 private:
  // What each key really types. An event's own keycode has been made Latin.
  void read_layout() {
    feeder_.read_layout([](int code) {
      return SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code), SDL_KMOD_NONE, false);
    });
  }

  // Devices may have been announced before the adapter was there.
  void start() {
    read_layout();
    int count = 0;
    SDL_JoystickID* ids = SDL_WasInit(SDL_INIT_JOYSTICK) != 0 ? SDL_GetJoysticks(&count) : nullptr;
    std::for_each(ids, ids + count, [this](SDL_JoystickID id) { open(id); });
    SDL_free(ids);
  }

  void open(SDL_JoystickID id) {
    const bool is_pad = SDL_IsGamepad(id);
    if (const auto known = opened_.find(id); known != opened_.end() && known->second == is_pad)
      return;
    remove(id);  // a mapping may have made a pad of it
    SDL_Gamepad* own = is_pad ? SDL_OpenGamepad(id) : nullptr;
    SDL_Joystick* joystick = is_pad ? SDL_GetGamepadJoystick(own) : SDL_OpenJoystick(id);
    if (!joystick) return;
    const SDL_GUID guid = SDL_GetJoystickGUID(joystick);
    std::string identity(std::begin(guid.data), std::end(guid.data));
    if (const char* serial = SDL_GetJoystickSerial(joystick)) identity += serial;
    opened_[id] = is_pad;
    is_pad ? feeder_.pad_added(id, identity, style_of(own)) : feeder_.joystick_added(id, identity);
    if (wants_gyros_) start_gyros();
  }

  void remove(SDL_JoystickID id) {
    feeder_.removed(id);
    if (const auto known = opened_.extract(id)) close(id, known.mapped());
  }

  static void close(SDL_JoystickID id, bool is_pad) {
    if (SDL_WasInit(SDL_INIT_JOYSTICK) == 0) return;
    if (!is_pad) return SDL_CloseJoystick(SDL_GetJoystickFromID(id));
    SDL_RumbleGamepad(SDL_GetGamepadFromID(id), 0, 0, 0);
    SDL_CloseGamepad(SDL_GetGamepadFromID(id));
  }

  // A laptop's touchpad reports fingers too, and so can the mouse and a pen.
  void touch(Touching change, const SDL_TouchFingerEvent& event) {
    int width = 0;
    int height = 0;
    if (event.touchID == touch_of_mouse || event.touchID == touch_of_pen ||
        SDL_GetTouchDeviceType(event.touchID) > SDL_TOUCH_DEVICE_DIRECT ||
        !SDL_GetWindowSize(SDL_GetWindowFromID(event.windowID), &width, &height))
      return;
    feeder_.sdl_finger(change, static_cast<std::int64_t>(event.touchID),
                       static_cast<std::int64_t>(event.fingerID), {event.x, event.y},
                       {static_cast<float>(width), static_cast<float>(height)});
  }

  void handle_controllers(const SDL_Event& event) {
    switch (event.type) {
      case SDL_EVENT_JOYSTICK_ADDED:
      case SDL_EVENT_GAMEPAD_ADDED:
        return open(event.jdevice.which);
      case SDL_EVENT_JOYSTICK_REMOVED:
      case SDL_EVENT_GAMEPAD_REMOVED:
        return remove(event.jdevice.which);
      case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
      case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return feeder_.pad_button(event.gbutton.which, event.gbutton.button, event.gbutton.down);
      case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        return feeder_.sdl_pad_axis(event.gaxis.which, event.gaxis.axis, event.gaxis.value);
      case SDL_EVENT_GAMEPAD_SENSOR_UPDATE:
        if (event.gsensor.sensor != SDL_SENSOR_GYRO) return;
        return feeder_.sdl_gyro(event.gsensor.which, {event.gsensor.data[0], event.gsensor.data[1]},
                                static_cast<double>(event.gsensor.sensor_timestamp) / 1e9,
                                SDL_GetGamepadSensorDataRate(
                                    SDL_GetGamepadFromID(event.gsensor.which), SDL_SENSOR_GYRO));
      case SDL_EVENT_JOYSTICK_BUTTON_DOWN:
      case SDL_EVENT_JOYSTICK_BUTTON_UP:
        return feeder_.joystick_button(event.jbutton.which, event.jbutton.button,
                                       event.jbutton.down);
      case SDL_EVENT_JOYSTICK_HAT_MOTION:
        return feeder_.joystick_hat(event.jhat.which, event.jhat.hat, event.jhat.value);
      case SDL_EVENT_JOYSTICK_AXIS_MOTION:
        return feeder_.sdl_joystick_axis(event.jaxis.which, event.jaxis.axis, event.jaxis.value);
      default:
        return;
    }
  }

  detail::SdlFeeder feeder_;
  std::map<SDL_JoystickID, bool> opened_;  // whether as a pad
  bool has_started_ = false;
  bool wants_gyros_ = false;
};

Adapter::Adapter(EventQueue& events) : state_(std::make_shared<State>(events)) {
  events.set_altgr_filter(false);  // SDL does that
  events.set_pad_driver(state_);
}

Adapter::~Adapter() = default;
void Adapter::handle(const SDL_Event& event) { state_->handle(event); }
SDL_Gamepad* Adapter::pad(std::optional<int> number) const { return state_->pad(number); }

}  // namespace takt::sdl3
