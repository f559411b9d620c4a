#include "actions/settings_table.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail {
namespace {

std::uint32_t bit_of(const SettingField& field) { return 1U << (&field - setting_fields().data()); }

}  // namespace

const SettingField* find_setting(std::string_view name) {
  for (const SettingField& field : setting_fields()) {
    if (field.name == name) return &field;
  }
  return nullptr;
}

Refusal misfit(const SettingField& field, double value) {
  const bool is_choice = field.type == SettingField::Type::Choice;
  const char* cause = !std::isfinite(value)            ? " must be finite"
                      : value < 0                      ? " must not be negative"
                      : is_choice && value > field.max ? " is not one of its choices"
                                                       : nullptr;
  return cause ? Refusal(std::string(field.name) + cause) : std::nullopt;
}

void SettingsTable::fit(std::size_t actions, std::size_t players) {
  games_.resize(std::max(games_.size(), actions));
  players_.resize(std::max(players_.size(), players));
  for (Player& player : players_) {
    while (player.actions.size() < games_.size())
      player.actions.push_back({games_[player.actions.size()].settings});
  }
}

void SettingsTable::set(Action action, const SettingField& field, double value) {
  field.set(games_[action.id].settings, std::clamp(value, field.min, field.max));
  derive(action);
}

void SettingsTable::set_override(std::size_t player, Action action, const SettingField& field,
                                 std::optional<double> value) {
  Choice& choice = players_[player].actions[action.id];
  choice.overridden &= ~bit_of(field);
  if (value) {
    choice.overridden |= bit_of(field);
    field.set(choice.settings, std::clamp(*value, field.min, field.max));
  }
  derive(action);
}

void SettingsTable::set_timing_scale(std::size_t player, double scale) {
  players_[player].timing_scale = std::clamp(scale, 1.0, 10.0);
}

void SettingsTable::clear_overrides() {
  for (Player& player : players_) player = {};
  fit(0, 0);
}

std::optional<double> SettingsTable::override_of(std::size_t player, Action action,
                                                 const SettingField& field) const {
  if (player >= players_.size()) return std::nullopt;
  const Choice& choice = players_[player].actions[action.id];
  if ((choice.overridden & bit_of(field)) == 0) return std::nullopt;
  return field.get(choice.settings);
}

void SettingsTable::derive(Action action) {
  for (Player& player : players_) {
    Choice& choice = player.actions[action.id];
    for (const SettingField& field : setting_fields()) {
      if ((choice.overridden & bit_of(field)) == 0)
        field.set(choice.settings, field.get(games(action)));
    }
    has_toggles_ = has_toggles_ || choice.settings.toggle;
  }
}

}  // namespace takt::detail
