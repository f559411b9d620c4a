// What love.lua calls. LÖVE runs on SDL2, so it shares that adapter's rules, in SDL's numbers.

#include "adapters/key_codes.hpp"
#include "adapters/sdl_feeder.hpp"
#include "lua/call.hpp"

namespace takt::lua {

struct LoveAdapter final : PadDriver {
  struct Order {
    std::int64_t id;
    Motors motors;
    double seconds;
  };

  explicit LoveAdapter(EventQueue& events) : feeder(events, 2) {}

  void run_motors(int pad, Motors motors, double seconds) override {
    if (const auto id = feeder.pad_id(pad))
      orders[static_cast<std::size_t>(pad)] = Order{*id, motors, seconds};
  }

  detail::SdlFeeder feeder;
  std::array<std::optional<Order>, max_pads> orders;  ///< That love.lua has yet to take.
};

namespace {

int attach(Call& c) {
  c.binding.love = std::make_shared<LoveAdapter>(c.ctx.events);
  c.ctx.events.set_pad_driver(c.binding.love);
  c.ctx.events.set_altgr_filter(c.flag(1));
  return 0;
}

LoveAdapter& adapter_of(Call& c) {
  if (!c.binding.love) c.fail("LÖVE is not attached");
  return *c.binding.love;
}

// LÖVE's events have no times but that of the poll.
detail::SdlFeeder& feeder_of(Call& c) {
  detail::SdlFeeder& feeder = adapter_of(c).feeder;
  feeder.stamp(0);
  return feeder;
}

int number_at(Call& c, int index) { return static_cast<int>(c.whole(index, "number", 1 << 20)); }
std::int64_t id_of(Call& c) { return static_cast<std::int64_t>(c.whole(1, "id")); }
std::uint32_t keycode_at(Call& c, int index) {
  return static_cast<std::uint32_t>(c.whole(index, "keycode", 0x7FFFFFFF));
}
float axis_at(Call& c, int index) {
  return static_cast<float>(std::clamp(c.number(index, "value"), -1.0, 1.0));
}

// (id, identity, name, USB vendor, whether it is a pad)
int add_controller(Call& c) {
  const std::int64_t id = id_of(c);
  const std::string_view identity = c.text(2, "identity");
  const std::string_view name = c.text(3, "name");
  const auto vendor = static_cast<std::uint16_t>(c.whole(4, "vendor", 0xFFFF));
  detail::SdlFeeder& feeder = feeder_of(c);
  c.flag(5) ? feeder.pad_added(id, identity, detail::guess_pad_style(vendor, name))
            : feeder.joystick_added(id, identity);
  return 0;
}

int take_rumble(Call& c) {
  for (auto& waiting : adapter_of(c).orders) {
    if (const auto order = std::exchange(waiting, std::nullopt))
      return c.give(static_cast<double>(order->id), order->motors.low, order->motors.high,
                    order->seconds);
  }
  return 0;
}

constexpr Entry love_entries[] = {
    {"attach", attach},
    {"add_controller", add_controller},
    {"take_rumble", take_rumble},
    {"key_at",
     [](Call& c) { return c.give(name(detail::key_of_sdl_scancode(number_at(c, 1), 2))); }},
    {"set_layout",
     [](Call& c) { return adapter_of(c).feeder.set_layout(number_at(c, 1), keycode_at(c, 2)), 0; }},
    {"key",
     [](Call& c) {
       return feeder_of(c).sdl_key(c.flag(1), c.flag(2), number_at(c, 3), keycode_at(c, 4)), 0;
     }},
    {"end_composition", [](Call& c) { return feeder_of(c).end_composition(), 0; }},
    {"focus_lost", [](Call& c) { return feeder_of(c).focus_lost(), 0; }},
    {"mouse_button",
     [](Call& c) { return feeder_of(c).mouse_button(number_at(c, 1) - 1, c.flag(2)), 0; }},
    {"remove_controller", [](Call& c) { return feeder_of(c).removed(id_of(c)), 0; }},
    {"pad_button",
     [](Call& c) {
       return feeder_of(c).pad_button(id_of(c), static_cast<int>(c.pad_button(2)), c.flag(3)), 0;
     }},
    {"pad_axis",
     [](Call& c) {
       return feeder_of(c).pad_axis(id_of(c), static_cast<int>(c.pad_axis(2)), axis_at(c, 3)), 0;
     }},
    {"joystick_button",
     [](Call& c) {
       return feeder_of(c).joystick_button(id_of(c), number_at(c, 2) - 1, c.flag(3)), 0;
     }},
    {"joystick_hat",
     [](Call& c) {
       return feeder_of(c).joystick_hat(id_of(c), number_at(c, 2) - 1,
                                        static_cast<unsigned>(number_at(c, 3))),
              0;
     }},
    {"joystick_axis",
     [](Call& c) {
       return feeder_of(c).joystick_axis(id_of(c), number_at(c, 2) - 1, axis_at(c, 3)), 0;
     }},
    {"pad_id", [](Call& c) {
       const std::optional<std::int64_t> id = adapter_of(c).feeder.pad_id(c.pad(1));
       return id ? c.give(static_cast<double>(*id)) : 0;
     }}};

}  // namespace

void add_love(const Tables& tables) { tables.add("internal.love", love_entries); }

}  // namespace takt::lua
