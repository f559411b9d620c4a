#pragma once

#include <array>
#include <cstdint>

#include "lua/api.hpp"
#include "takt/lua/lua.hpp"

namespace takt::lua {

/// Holds a state's scripts to limits of time and memory.
class Guard {
 public:
  /// `threads` get the hook, and coroutines inherit it.
  Guard(const Limits& limits, ContextRef context, std::array<lua_State*, 2> threads);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  /// Around each outermost call into Lua. With `fresh`, the time limit starts anew.
  void enter(bool fresh);
  void leave();
  /// Raises an error if the context has too many timers.
  void check_timers(lua_State* state, const Context& ctx);

  /// Null while the scripts may run.
  [[nodiscard]] const char* stop_reason() const {
    return reason_[0] != 0 ? reason_.data() : nullptr;
  }

 private:
  static void* allocate(void* guard, void* block, std::size_t old_size, std::size_t new_size);
  static void hook(lua_State* state, lua_Debug* frame);

  void count_time();
  void stop_if_overdue(lua_State* state);
  void stop(lua_State* state, const char* cause, double limit, const char* unit);

  Limits limits_;
  ContextRef context_;
  lua_State* state_;
  lua_Alloc allocator_ = nullptr;
  void* allocator_data_ = nullptr;
  std::size_t bytes_;
  Stamp last_count_;
  std::uint64_t frame_ = 0;
  double spent_ = 0;
  bool entered_ = false;
  std::array<char, 256> reason_{};  // written where nothing may allocate
};

}  // namespace takt::lua
