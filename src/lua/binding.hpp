#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lua/api.hpp"
#include "lua/guard.hpp"
#include "takt/lua/lua.hpp"

namespace takt::lua {

struct LoveAdapter;

/// "script.lua:12: " for the innermost function of a script, or nothing.
struct Place {
  explicit Place(lua_State* state);

  std::array<char, LUA_IDSIZE + 16> text{};
};

/// What one script owns.
struct Script {
  struct Effect {
    EffectId id;
    Cooldown running;  ///< Ready once the effect is over.
  };

  Owner timers;
  std::vector<Effect> effects;
  std::vector<LocalClock> clocks;
  std::map<int, Subscription> hijacks;
  int blocks = 0;
};

/// takt in one Lua state, which owns it.
class Binding : public std::enable_shared_from_this<Binding> {
 public:
  static constexpr std::size_t max_polled = 256;

  /// Without `ctx` it makes a context of its own.
  Binding(Context* ctx, Options host_options);

  /// Gives it to the state, and pushes the userdata that holds it. It may raise.
  void attach(lua_State* state);
  /// Null if there is none.
  static Binding* of(lua_State* state);
  /// What the userdata at `index` holds. Null once the state is closing.
  static Binding* at(lua_State* state, int index) {
    return static_cast<std::shared_ptr<Binding>*>(lua_touserdata(state, index))->get();
  }

  /// Runs `body(state)` as the script `running`, where it may raise. Gives what it raised.
  template <class Body>
  Error protect(Script& running, Body body) {
    const auto invoke = [](void* target, lua_State* state) {
      (*static_cast<Body*>(target))(state);
    };
    return protect(running, invoke, &body);
  }
  /// The same for the function at `reference`, with one call into Lua and not two. `push(state)`
  /// gives the number of arguments that it pushed, and `take(state)` finds one result. Neither may
  /// raise.
  template <class Push, class Take>
  Error call(Script& running, int reference, Push push, Take take) {
    if (!thread || stop_reason()) return refusal();
    const Entered entered = enter(running);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, reference);
    const bool failed = lua_pcall(thread, push(thread), 1, entered.top + 1) != 0;
    if (!failed) take(thread);
    return leave(entered, failed);
  }
  /// Logs a script's failure: through `Ess.Log`, as that API has it, or to the context.
  void report(const std::string& error, bool through_ess);
  void print(std::string_view line) const;
  void release(Script& ended);
  /// A mod's block is the frontend's even in a step, so that no saved game has it.
  void set_blocked(Script& blocking, bool is_blocked);
  void add_effect(EffectId id, Duration length);
  void end_slowmo();
  /// Pops a value into the registry. It may raise.
  int make_reference(lua_State* state);
  /// Unlike `luaL_unref` it never allocates in Lua, so destructors can call it.
  void drop_reference(int reference);
  [[nodiscard]] const char* stop_reason() const { return guard ? guard->stop_reason() : nullptr; }

  Options options;
  std::unique_ptr<Context> own_context;
  ContextRef context;
  bool is_mod;
  Mods own;  ///< What scripts schedule on: the mods' side or the game's. It ends with the context.
  /// Callbacks run on a thread of their own, since the one that made them may be dead by then.
  lua_State* thread = nullptr;
  std::unique_ptr<Guard> guard;
  bool fresh_run = false;

  std::map<std::string, Script, std::less<>> scripts;  ///< Never erased. "" is the host's own code.
  Script* script = &scripts[""];                       ///< The one that is running.

  std::deque<int> polled;  ///< Virtual keys, for `Ess.Input.poll`.

  /// Ess has one speed, so only the latest `Ess.Easy.Time.slowmo` has an effect.
  EffectId slowmo;
  Script* slowmo_owner = nullptr;
  const std::string* ticking_loop = nullptr;  ///< The id of the loop whose tick is running.

  bool hijacked_pad_was_last = false;
  int last_hijack = 0;
  Subscription polling;
  std::shared_ptr<LoveAdapter> love;  ///< Null until `attach_love`.
  std::unique_ptr<TextConsole> console;
  Script* console_owner = nullptr;

  // References into the registry.
  int api = LUA_NOREF;  ///< The table that holds `takt` and `Ess`.
  int button_cache = LUA_NOREF;
  std::array<int, 6> metatables{};

  std::uint64_t random = 0;  ///< The state of the guard's `math.random`.
  std::string text;          ///< A result, kept here while it is pushed.

 private:
  using Invoke = void (*)(void* body, lua_State*);

  struct Entered {
    Script* outer;
    int top;
  };

  Error protect(Script& running, Invoke invoke, void* body);
  [[nodiscard]] Error refusal() const;
  /// Pushes the handler of errors.
  Entered enter(Script& running);
  Error leave(Entered entered, bool failed);
  void close();

  std::vector<int> free_references_;
  int trampoline_ = LUA_NOREF;
  int describe_error_ = LUA_NOREF;
  Invoke invoke_ = nullptr;
  void* body_ = nullptr;
  int depth_ = 0;
};

/// A Lua function that C++ holds, and the script that gave it.
class Function {
 public:
  /// Takes over a reference in the registry.
  Function(Binding& binding, int reference)
      : binding_(binding.shared_from_this()), script_(binding.script), reference_(reference) {}
  Function(Function&&) = default;
  Function& operator=(Function&&) = delete;
  ~Function() {
    if (binding_) binding_->drop_reference(reference_);
  }

  /// `body(state)` finds the function on top of the stack, and may raise.
  template <class Body>
  Error use(Body body) const {
    return binding_->protect(*script_, [&](lua_State* state) {
      lua_rawgeti(state, LUA_REGISTRYINDEX, reference_);
      body(state);
    });
  }
  /// As `Binding::call`.
  template <class Push, class Take>
  Error call(Push push, Take take) const {
    return binding_->call(*script_, reference_, push, take);
  }
  /// With numbers for arguments, and a failure reported.
  template <class Push>
  void call_and_report(bool through_ess, Push push) const {
    if (const Error error = call(push, [](lua_State* /*state*/) {}))
      binding_->report(*error, through_ess);
  }
  /// As `use`, with a failure reported.
  template <class Body>
  void use_and_report(bool through_ess, Body body) const {
    if (const Error error = use(body)) binding_->report(*error, through_ess);
  }

  [[nodiscard]] Binding& binding() const { return *binding_; }

 private:
  std::shared_ptr<Binding> binding_;
  Script* script_;
  int reference_;
};

}  // namespace takt::lua
