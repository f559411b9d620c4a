#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "takt/actions/actions.hpp"
#include "takt/input/step_input.hpp"

namespace takt::detail {

/// Clockwise from up, for a player who faces right.
enum class Direction : std::uint8_t {
  // clang-format off
  Up, UpForward, Forward, DownForward, Down, DownBack, Back, UpBack,
  Centre,  // of a button: its press
  // clang-format on
};

struct SequenceStep {
  Action action;
  Direction direction;

  friend bool operator==(SequenceStep, SequenceStep) = default;
};
inline constexpr std::size_t max_sequence_steps = 8;

struct ActionDefinition {
  std::string name;
  std::size_t context = 0;
  ActionKind kind = ActionKind::Button;
  ActionSettings settings;
  std::vector<SequenceStep> steps;
  std::vector<Action> sequences;  ///< That it is a step of.
  bool was_ever_bound = false;    ///< If not, it is a sequence or is worked by `inject`.
};

struct ContextDefinition {
  std::string name;
  ActionContextSettings settings;
};

struct PlayerSetup {
  /// For one action.
  struct Choices {
    std::optional<std::vector<Binding>> defaults;
    std::optional<std::vector<Binding>> overrides;
    std::uint32_t overridden_settings = 0;  ///< A bit for each of `setting_fields()`.
    ActionSettings settings;                ///< Those in force.
    /// It is a button with the default trigger, no toggle and no buffer, and in no sequence.
    bool is_simple = false;
  };

  std::vector<Choices> actions;
  std::vector<std::size_t> stack{0};  ///< Active contexts, from the bottom, by priority.
  /// In a network game: the same, with the changes that only this machine's frames have made.
  std::vector<std::size_t> local_stack{0};
  std::optional<Devices> devices = std::nullopt;
  double timing_scale = 1;
  bool mirrored = false;
};

/// All that the game and its players have chosen about actions, as a value. Action 0 is none.
class ActionSetup {
 public:
  /// Gives why it was refused, or nothing. With `is_local`, a push or a pop is of `local_stack`
  /// alone.
  std::optional<std::string> apply(const Control& control, bool is_local);

  /// Until there are at least `count`.
  void add_players(std::size_t count);
  /// Leaves only what is the same on every machine: the game's settings, and no UI.
  void begin_network_game(std::size_t count, std::size_t local);
  /// By priority. Equals keep their order.
  void sort_stacks();

  [[nodiscard]] Action find(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_context(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> misfit(Action action, const Binding& binding) const;
  [[nodiscard]] std::span<const Binding> default_bindings(std::size_t player, Action action) const;
  [[nodiscard]] std::span<const Binding> bindings(std::size_t player, Action action) const;
  [[nodiscard]] bool is_simple(std::size_t player, Action action) const {
    return players[player].actions[action.id].is_simple;
  }
  [[nodiscard]] bool owns(std::size_t player, Device device, int pad) const;

  /// Within one context, each is equal only for setups that are equal: wholly, or in their routes.
  std::uint64_t version = 0;
  std::uint64_t routes_version = 0;
  /// Has the devices that nobody was assigned: the first, or the local one of a network game.
  std::size_t device_player = 0;
  /// Steps get every player's actions from the network, and must not depend on bindings.
  bool is_networked = false;
  bool has_toggles = false;  ///< Or has had.
  std::vector<ActionDefinition> actions{1};
  std::vector<ContextDefinition> contexts{{std::string(Actions::default_context), {}}};
  /// As far as they have been named.
  std::vector<PlayerSetup> players{PlayerSetup{.actions = std::vector<PlayerSetup::Choices>(1)}};

 private:
  using Refusal = std::optional<std::string>;

  Refusal define(const Control& control);
  Refusal parse_steps(std::string_view text, std::vector<SequenceStep>& steps) const;
  Refusal set_bindings(const Control& control, std::optional<std::vector<Binding>>& target);
  Refusal set_setting(const Control& control);
  Refusal change_context(const Control& control, bool is_local);
  Refusal assign(const Control& control);
  std::optional<std::size_t> find_or_add_context(std::string_view name);
  void derive_settings(Action action);

  std::map<std::string, Action, std::less<>> by_folded_name_;
};

/// The lines of a control's text.
[[nodiscard]] std::string to_lines(std::span<const Binding> bindings);

}  // namespace takt::detail
