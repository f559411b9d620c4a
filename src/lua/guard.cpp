#include "lua/guard.hpp"

#include <cstdio>

#include "lua/binding.hpp"

namespace takt::lua {

Guard::Guard(const Limits& limits, ContextRef context, std::array<lua_State*, 2> threads)
    : limits_(limits),
      context_(std::move(context)),
      state_(threads[0]),
      bytes_(static_cast<std::size_t>(lua_gc(state_, LUA_GCCOUNT, 0) + 1) * 1024) {
  allocator_ = lua_getallocf(state_, &allocator_data_);
  lua_setallocf(state_, allocate, this);
  for (lua_State* thread : threads) lua_sethook(thread, hook, LUA_MASKCOUNT, 1000);
}

Guard::~Guard() { lua_setallocf(state_, allocator_, allocator_data_); }

void* Guard::allocate(void* guard, void* block, std::size_t old_size, std::size_t new_size) {
  Guard& self = *static_cast<Guard*>(guard);
  const std::size_t others = self.bytes_ - (block ? old_size : 0);
  const bool grows = new_size > (block ? old_size : 0);
  if (grows && (new_size > self.limits_.bytes || others > self.limits_.bytes - new_size)) {
    self.stop(nullptr, "memory grew past", static_cast<double>(self.limits_.bytes) / (1 << 20),
              "MB");
    return nullptr;
  }
  void* result = self.allocator_(self.allocator_data_, block, old_size, new_size);
  if (result || new_size == 0) self.bytes_ = others + new_size;
  return result;
}

void Guard::hook(lua_State* state, lua_Debug* /*frame*/) {
  void* data = nullptr;
  if (lua_getallocf(state, &data) != allocate) return;
  Guard& self = *static_cast<Guard*>(data);
  self.count_time();
  self.stop_if_overdue(state);
  if (!self.stop_reason()) return;
  // From here on every instruction fails, so no pcall can carry on.
  lua_sethook(state, hook, LUA_MASKCOUNT, 1);
  lua_pushstring(state, self.stop_reason());
  raise(state);
}

void Guard::enter(bool fresh) {
  count_time();
  if (fresh) spent_ = 0;
  entered_ = true;
}

void Guard::leave() {
  count_time();
  entered_ = false;
  stop_if_overdue(nullptr);
}

void Guard::stop_if_overdue(lua_State* state) {
  if (spent_ > limits_.time.seconds)
    stop(state, "it ran without a break for", limits_.time.seconds, "s");
}

void Guard::count_time() {
  const double passed = last_count_.elapsed();
  last_count_.mark();
  // The host may call Lua itself. Then only hooks in quick succession show that a script is
  // running.
  if (entered_ || passed < 0.01) spent_ += passed;
  const Context* ctx = context_.get();
  if (ctx && std::exchange(frame_, ctx->time.frames()) != ctx->time.frames()) spent_ = 0;
}

void Guard::check_timers(lua_State* state, const Context& ctx) {
  const std::size_t timers = ctx.time.timer_count() + ctx.time.local_clock_count();
  if (timers < limits_.timers && ctx.tasks.count() < std::min(limits_.timers, max_tasks)) return;
  stop(state, "its timers grew past", static_cast<double>(limits_.timers), "in number");
  lua_pushstring(state, stop_reason());
  raise(state);
}

void Guard::stop(lua_State* state, const char* cause, double limit, const char* unit) {
  if (stop_reason()) return;
  std::snprintf(reason_.data(), reason_.size(), "%sthe script was stopped: %s %.10g %s",
                state ? Place(state).text.data() : "", cause, limit, unit);
}

}  // namespace takt::lua
