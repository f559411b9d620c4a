#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <type_traits>

#include "lua/binding.hpp"

namespace takt::lua {

class Call;

/// A function that Lua can call. It gives the number of its results.
struct Entry {
  const char* name;
  int (*function)(Call&);
};

/// Names of timers, loops, groups and pause reasons are at most this many bytes.
inline constexpr std::size_t max_name_size = 256;

/// One call from Lua. The readers raise an error that names the function and the argument. Like all
/// that is alive in such a call, it has no destructor.
class Call {
 public:
  Call(lua_State* running, Binding& bound, Context& context, const char* function)
      : state(running),
        binding(bound),
        ctx(context),
        time(bound.own.time),
        loops(bound.own.loops),
        tasks(bound.own.tasks),
        function_(function) {}

  [[noreturn]] void fail(const char* message) const;
  [[noreturn]] void reject(int index, const char* argument, const char* expected) const;

  [[nodiscard]] bool has(int index) const { return !lua_isnoneornil(state, index); }
  [[nodiscard]] bool is(int index, int type) const { return lua_type(state, index) == type; }
  [[nodiscard]] bool flag(int index) const { return lua_toboolean(state, index) != 0; }
  /// Finite.
  double number(int index, const char* argument) const;
  /// Finite and not negative.
  double amount(int index, const char* argument) const;
  double amount_or(int index, const char* argument, double fallback) const {
    return has(index) ? amount(index, argument) : fallback;
  }
  /// From 0 to `max`.
  std::uint64_t whole(int index, const char* argument, double max = 0x1p53) const;
  int pad(int index) const { return static_cast<int>(whole(index, "pad", max_pads - 1)); }
  int joystick(int index) const {
    return static_cast<int>(whole(index, "joystick", max_joysticks - 1));
  }
  /// The argument and the next.
  Vec2 pair(int index, const char* first, const char* second) const;
  /// A string, or a number as one.
  std::string_view text(int index, const char* argument) const;
  std::string_view name(int index, const char* argument) const;
  [[nodiscard]] bool is_clock(int index) const;
  /// The game's if it is absent.
  [[nodiscard]] Clock clock(int index) const;
  /// Which of `names` it is, in any letter case; `fallback` if it is absent.
  std::size_t choice(int index, const char* argument, std::span<const std::string_view> names,
                     std::size_t fallback) const;
  Button button(int index, const char* argument = "key") const;
  Key key(int index, const char* argument = "key") const;
  [[nodiscard]] Action action(int index) const;
  [[nodiscard]] MouseButton mouse_button(int index) const;
  [[nodiscard]] PadButton pad_button(int index) const;
  [[nodiscard]] PadAxis pad_axis(int index) const;
  void expect(int index, const char* argument, int type) const;
  /// Pushes a field of the table at `index`, and gives where it is. Errors name the field.
  int field(int index, const char* name);
  /// The last thing to read: nothing may raise until a `Function` has taken over the result.
  int reference(int index, const char* argument) const;
  /// A function, or a value with `__call`.
  [[nodiscard]] bool is_callable(int index) const;
  /// As `reference`, but as lenient as Ess: what cannot be called fails only when its turn comes.
  int ess_reference(int index, const char* argument) const;
  /// As lenient as Ess: a number or a string that reads as one, brought into the range from 0 to
  /// `max_duration`. Nothing for NaN and all else.
  [[nodiscard]] std::optional<double> ess_amount(int index) const;
  /// Before a timer, a loop, a local clock or a wait is made.
  void check_timer_limit() const;
  /// Gives a timer to the running script.
  TimerId own(TimerId id) const;

  /// Pushes each value, and gives their number.
  template <class... Values>
  int give(const Values&... values) const {
    static_assert((std::is_trivially_destructible_v<Values> && ...));
    (push(state, values), ...);
    return sizeof...(values);
  }
  /// Calls `function`, and pushes what it gives: nothing, a value, or the parts of a vector.
  template <class F>
  int give_result_of(F function) const {
    using Result = decltype(function());
    if constexpr (std::is_void_v<Result>) {
      return function(), 0;
    } else if constexpr (std::is_same_v<Result, Vec3>) {
      const Vec3 result = function();
      return give(result.x, result.y, result.z);
    } else if constexpr (std::is_same_v<Result, Vec2>) {
      const Vec2 result = function();
      return give(result.x, result.y);
    } else {
      return give(function());
    }
  }
  /// Pushes `binding.text`.
  [[nodiscard]] int give_text() const { return give(std::string_view(binding.text)); }
  /// Pushes a function that finds the value now on top of the stack at `closure_value`.
  int give_closure(const Entry& entry) const;
  /// If the value at `index` is such a function, of `entry`, pushes its value and gives true.
  [[nodiscard]] bool push_closure_value(int index, const Entry& entry) const;
  static constexpr int closure_value = lua_upvalueindex(3);

  static void push(lua_State* state, std::string_view text) {
    lua_pushlstring(state, text.data(), text.size());
  }
  template <class T>
  requires std::is_arithmetic_v<T>
  static void push(lua_State* state, T value) {
    if constexpr (std::is_same_v<T, bool>) {
      lua_pushboolean(state, value ? 1 : 0);
    } else if constexpr (std::is_integral_v<T>) {
      push_whole(state, static_cast<long long>(value));
    } else {
      lua_pushnumber(state, static_cast<lua_Number>(value));
    }
  }
  static void push(lua_State* state, Device device) {
    push(state, std::array{"keyboard", "mouse", "pad", "joystick",
                           "touch"}[static_cast<std::size_t>(device)]);
  }
  template <class Id>
  requires std::same_as<Id, TimerId> || std::same_as<Id, EffectId>
  static void push(lua_State* state, Id id) { id ? push(state, id.value) : lua_pushnil(state); }
  template <class T>
  static void push(lua_State* state, const std::optional<T>& value) {
    value ? push(state, *value) : lua_pushnil(state);
  }

  lua_State* const state;
  Binding& binding;
  Context& ctx;
  // The mods' or the game's, as `Binding::own`.
  Time& time;
  Loops& loops;
  Tasks& tasks;

 private:
  const char* function_;
  int table_argument_ = 0;  // that `field` reads from
  int first_field_ = 0;
};

/// Sets a field of the table on top of the stack.
template <class T>
void set_field(lua_State* state, const char* name, const T& value) {
  Call::push(state, value);
  lua_setfield(state, -2, name);
}

/// Pushes a list that `push_item` pushes each item of.
template <class Items, class PushItem>
int push_list(lua_State* state, const Items& items, PushItem push_item) {
  lua_createtable(state, static_cast<int>(std::size(items)), 0);
  int count = 0;
  for (const auto& item : items) {
    push_item(item);
    lua_rawseti(state, -2, ++count);
  }
  return 1;
}

/// Fills the tables of the API. It keeps the binding's userdata and the root table on the stack.
class Tables {
 public:
  /// The binding's userdata is on top of the stack.
  explicit Tables(lua_State* opening);

  /// Adds functions to the table at a path such as "Ess.Easy.Time", and makes what is missing.
  /// Called with a colon, they skip the table.
  void add(std::string_view path, std::span<const Entry> entries) const;
  /// Pushes the table at `path`.
  void push(std::string_view path) const;
  /// Adds functions to the table on top of the stack. `prefix` starts their names in errors.
  void fill(std::string_view prefix, std::span<const Entry> entries) const;

  lua_State* const state;
  Binding& binding;

 private:
  int userdata_;
};

void add_time(const Tables& tables);
void add_timers(const Tables& tables);
void add_helpers(const Tables& tables);
void add_local_clocks(const Tables& tables);
void add_tasks(const Tables& tables);
void add_keep(const Tables& tables);
void add_random(const Tables& tables);
void add_loops(const Tables& tables);
void add_input(const Tables& tables);
void add_events(const Tables& tables);
void add_love(const Tables& tables);
void add_actions(const Tables& tables);
void add_console(const Tables& tables);
void add_ess_time(const Tables& tables);
void add_ess_input(const Tables& tables);

/// The timer of a function that `Ess.Easy.Triggers.after` gave. Nothing for any other value.
std::optional<TimerId> trigger_at(const Call& c, int index);

/// Pushes the `takt` table, and sets `Ess`. It may raise.
void open_api(lua_State* state, Binding& binding);

}  // namespace takt::lua
