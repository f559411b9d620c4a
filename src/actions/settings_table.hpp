#pragma once

#include <vector>

#include "actions/catalog.hpp"

namespace takt::detail {

/// The game's settings of each action, and each player's overrides of them. The frontend has the
/// true table, and the simulation has a copy that commands keep up to date.
class SettingsTable {
 public:
  struct Choice {
    ActionSettings settings;       ///< Those in force.
    std::uint32_t overridden = 0;  ///< A bit for each of `setting_fields()`.
  };
  struct Player {
    std::vector<Choice> actions;
    double timing_scale = 1;
  };

  /// Grows to at least so many of each.
  void fit(std::size_t actions, std::size_t players);
  [[nodiscard]] bool fits(std::size_t actions, std::size_t players) const {
    return actions <= games_.size() && players <= players_.size();
  }

  /// A sequence is followed only once it is defined here, so that one which a later build adds
  /// changes no replay.
  void define(Action action) { games_[action.id].is_defined = true; }
  // For these two, the value is not negative, and is clamped to the field's range.
  void set(Action action, const SettingField& field, double value);
  void set_override(std::size_t player, Action action, const SettingField& field,
                    std::optional<double> value);
  void set_timing_scale(std::size_t player, double scale);
  void clear_overrides();

  [[nodiscard]] bool is_defined(Action action) const { return games_[action.id].is_defined; }
  [[nodiscard]] const ActionSettings& games(Action action) const {
    return games_[action.id].settings;
  }
  [[nodiscard]] const Player& player(std::size_t index) const { return players_[index]; }
  [[nodiscard]] std::size_t player_count() const { return players_.size(); }
  /// These two also take a player who is not in the table.
  [[nodiscard]] const ActionSettings& of(std::size_t player, Action action) const {
    return player < players_.size() ? players_[player].actions[action.id].settings : games(action);
  }
  [[nodiscard]] double timing_scale(std::size_t player) const {
    return player < players_.size() ? players_[player].timing_scale : 1;
  }
  [[nodiscard]] bool has_override(std::size_t player, Action action) const {
    return player < players_.size() && players_[player].actions[action.id].overridden != 0;
  }
  /// Nothing unless the player has overridden it.
  [[nodiscard]] std::optional<double> override_of(std::size_t player, Action action,
                                                  const SettingField& field) const;
  /// Whether any action is a toggle, or has been.
  [[nodiscard]] bool has_toggles() const { return has_toggles_; }

 private:
  struct Games {
    ActionSettings settings;
    bool is_defined = false;
  };

  void derive(Action action);

  std::vector<Games> games_{1};
  std::vector<Player> players_{{std::vector<Choice>(1)}};
  bool has_toggles_ = false;
};

/// Null if there is no setting of that name.
[[nodiscard]] const SettingField* find_setting(std::string_view name);
/// Why a setting cannot have that value, or nothing. One that is only out of range is clamped.
[[nodiscard]] Refusal misfit(const SettingField& field, double value);

}  // namespace takt::detail
