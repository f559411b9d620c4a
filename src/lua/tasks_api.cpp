// What tasks.lua builds on. Each wait of a Lua coroutine is a C++ task that resumes it.

#include "lua/call.hpp"

namespace takt::lua {
namespace {

template <class Wait>
Task resume_after(Wait wait, Function function) {
  co_await std::move(wait);
  function.call_and_report(false, [](lua_State* /*state*/) { return 0; });
}

// The function that resumes the coroutine is the first argument. `make_wait` may not raise.
template <class MakeWait>
int start_wait(Call& c, MakeWait make_wait) {
  c.check_timer_limit();
  const Place place(c.state);
  const std::string_view name = place.text.data();
  const int resume = c.reference(1, "resume");
  const TaskId id = c.tasks.start(name.substr(0, name.rfind(':')),
                                  resume_after(make_wait(), Function(c.binding, resume)));
  c.tasks.set_owner(id, c.binding.script->timers);
  return c.give(id.value);
}

int wait_time(Call& c) {
  const double seconds = c.amount(2, "seconds");
  const Clock clock = c.clock(3);
  return start_wait(c, [&] { return c.tasks.wait(seconds, clock); });
}

int wait_steps(Call& c) {
  const auto steps = static_cast<std::int64_t>(std::min(c.amount(2, "count"), 0x1p53));
  return start_wait(c, [&] { return c.tasks.wait_steps(steps); });
}

int wait_key(Call& c) {
  const Button button = c.button(2);
  return start_wait(c, [&] { return c.tasks.wait_press(button); });
}

int wait_action(Call& c) {
  const Action action = c.action(2);
  const int player = c.has(3) ? static_cast<int>(c.whole(3, "player", max_players - 1)) : 0;
  return start_wait(c, [&] { return c.tasks.wait_press(action, player); });
}

int wait_end(Call& c) {
  const TaskId other{c.whole(2, "wait")};
  return start_wait(c, [&] { return c.tasks.wait_for(other); });
}

constexpr Entry wait_entries[] = {
    {"wait", wait_time},
    {"wait_steps", wait_steps},
    {"wait_press", wait_key},
    {"wait_action", wait_action},
    {"wait_end", wait_end},
    {"cancel", [](Call& c) { return c.tasks.cancel({c.whole(1, "wait")}), 0; }},
    {"is_waiting", [](Call& c) { return c.give(c.tasks.is_running({c.whole(1, "wait")})); }}};

}  // namespace

void add_tasks(const Tables& tables) {
  tables.push("internal");
  tables.fill("takt.tasks", wait_entries);
  lua_pop(tables.state, 1);
}

}  // namespace takt::lua
