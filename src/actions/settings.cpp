#include "takt/actions/settings.hpp"

#include <array>
#include <type_traits>

namespace takt {
namespace {

using Type = SettingField::Type;
using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 5> triggers{"press", "tap", "hold", "multi_tap", "repeat"};

constexpr std::array<std::string_view, 3> opposites{"neutral", "first", "last"};
constexpr double hour = 3600;

template <auto Member>
constexpr SettingField field(std::string_view name, double min, double max, Names choices = {}) {
  using T = std::remove_reference_t<decltype(std::declval<ActionSettings&>().*Member)>;
  constexpr Type type = std::is_enum_v<T>         ? Type::Choice
                        : std::is_same_v<T, bool> ? Type::Switch
                        : std::is_integral_v<T>   ? Type::Whole
                                                  : Type::Number;
  const auto get = [](const ActionSettings& settings) {
    if constexpr (std::is_same_v<T, Duration>) {
      return (settings.*Member).seconds;
    } else {
      return static_cast<double>(settings.*Member);
    }
  };
  const auto set = [](ActionSettings& settings, double value) {
    settings.*Member = static_cast<T>(value);
  };
  return {name, type, min, max, choices, get, set};
}

constexpr std::array fields{
    field<&ActionSettings::trigger>("trigger", 0, triggers.size() - 1, triggers),
    field<&ActionSettings::tap_time>("tap_time", 0, hour),
    field<&ActionSettings::hold_time>("hold_time", 0, hour),
    field<&ActionSettings::taps>("taps", 1, 100),
    field<&ActionSettings::gap>("gap", 0, hour),
    field<&ActionSettings::repeat_delay>("repeat_delay", 0, hour),
    field<&ActionSettings::repeat_every>("repeat_every", min_period, hour),
    field<&ActionSettings::buffer>("buffer", 0, hour),
    field<&ActionSettings::buffer_clock>("buffer_clock", 0, clock_names.size() - 1, clock_names),
    field<&ActionSettings::toggle>("toggle", 0, 1),
    field<&ActionSettings::dead_zone>("dead_zone", 0, 0.95),
    field<&ActionSettings::press_at>("press_at", 0.01, 1),
    field<&ActionSettings::release_at>("release_at", 0, 1),
    field<&ActionSettings::sensitivity>("sensitivity", 0, 10'000),
    field<&ActionSettings::invert_x>("invert_x", 0, 1),
    field<&ActionSettings::invert_y>("invert_y", 0, 1),
    field<&ActionSettings::opposite>("opposite", 0, opposites.size() - 1, opposites),
    field<&ActionSettings::outer_dead_zone>("outer_dead_zone", 0, 0.5),
    field<&ActionSettings::curve>("curve", 0.1, 10)};

}  // namespace

std::span<const SettingField> setting_fields() { return fields; }

}  // namespace takt
