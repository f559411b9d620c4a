-- takt.tasks: waits for coroutines.

---Each kind of wait takes the function to call at its end, and gives its id.
---@alias takt.Wait fun(on_end: function, ...: any): integer

---@class takt.Internal
---@field report fun(message: string)
---@field is_callback fun(): boolean
---@field cancel fun(wait: integer)
---@field is_waiting fun(wait: integer): boolean
---@field wait takt.Wait
---@field wait_steps takt.Wait
---@field wait_press takt.Wait
---@field wait_action takt.Wait
---@field wait_end takt.Wait until another wait has ended, in any way

---@type takt, takt.Internal
local takt, internal = ...
local create, resume, running, status, yield =
  coroutine.create, coroutine.resume, coroutine.running, coroutine.status, coroutine.yield
local error, ipairs, pcall, setmetatable, tostring, type =
  error, ipairs, pcall, setmetatable, tostring, type

local tasks = {}
takt.tasks = tasks

---The wait of each waiting coroutine, or false once it has been cancelled.
---@type table<thread, integer|false>
local waits = setmetatable({}, { __mode = "k" })
---@class takt.Join
---@field task thread that waits for the branches
---@field branches thread[]
---@field left integer how many more must end
---@field last thread? the one that ended last
---@field problem any what that raised

---The first_of or all_of that each coroutine waits in, and the one that each is a branch of.
---The values are weak too: a join reaches its own keys, and Lua 5.1 never collects such an entry.
---Its task and the watches on its branches keep a join alive.
---@type table<thread, takt.Join>, table<thread, takt.Join>
local joins, parents = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "kv" })

---@param join takt.Join
local function cancel_branches(join)
  for _, branch in ipairs(join.branches) do
    parents[branch] = nil
    tasks.cancel(branch)
  end
end

---@param task thread
---@param ... any
local function continue(task, ...)
  local ok, problem = resume(task, ...)
  local join = status(task) == "dead" and parents[task]
  if join then
    parents[task] = nil
    join.last, join.left = task, ok and join.left - 1 or 0
    if not ok then
      join.problem = problem or "an error"
    end
    if join.left == 0 then
      cancel_branches(join)
    end
  elseif not ok then
    internal.report(tostring(problem))
  end
end

---@param ok boolean
---@param call string
---@param argument string
---@param expected string
---@param got any
local function check(ok, call, argument, expected, got)
  if not ok then
    local message = "bad argument %s to 'takt.tasks.%s': expected %s, got %s"
    error(message:format(argument, call, expected, tostring(got)), 3)
  end
end

---@param call string
---@return thread
local function own_task(call)
  local task, is_main = running()
  if not task or is_main or internal.is_callback() then
    error("takt.tasks." .. call .. ": only a coroutine can wait; see takt.tasks.start", 3)
  elseif waits[task] == false then
    yield()
  end
  return task
end

---@param task thread
---@param start takt.Wait
---@param ... any
local function suspend(task, start, ...)
  local wait
  local function on_end()
    -- A yield that failed, as across pcall in Lua 5.1, leaves a wait that nobody waits for.
    if waits[task] == wait and status(task) == "suspended" then
      waits[task] = nil
      continue(task)
    end
  end
  if waits[task] ~= false then
    wait = start(on_end, ...)
    waits[task] = wait
  end
  yield()
  -- The game has resumed it by hand.
  if waits[task] then
    waits[task] = nil
    internal.cancel(wait)
  end
end

---@param body function
---@return thread
local function prepare(body)
  -- Lua 5.1 cannot start a coroutine on a C function.
  return create(function(...)
    body(...)
  end)
end

---@param body function
---@param ... any
---@return thread
function tasks.start(body, ...)
  check(type(body) == "function", "start", "#1 (body)", "a function", body)
  local task = prepare(body)
  continue(task, ...)
  return task
end

---@param task thread
---@return boolean
function tasks.is_running(task)
  check(type(task) == "thread", "is_running", "#1 (task)", "a coroutine", task)
  local wait = waits[task]
  return status(task) ~= "dead" and wait ~= false and (wait == nil or internal.is_waiting(wait))
end

---@param task thread
function tasks.cancel(task)
  check(type(task) == "thread", "cancel", "#1 (task)", "a coroutine", task)
  local wait = waits[task]
  waits[task] = false
  if joins[task] then
    cancel_branches(joins[task])
  end
  if wait then
    internal.cancel(wait)
  end
end

---@param seconds number
---@param clock takt.Clock?
function tasks.wait(seconds, clock)
  local is_length = type(seconds) == "number" and seconds >= 0 and seconds < 1 / 0
  check(is_length, "wait", "#1 (seconds)", "a finite number that is not negative", seconds)
  check(clock == nil or pcall(takt.time.timer, clock), "wait", "#2 (clock)", "a clock", clock)
  suspend(own_task("wait"), internal.wait, seconds, clock)
end

---@param count integer?
function tasks.wait_steps(count)
  local steps = count or 1
  check(type(steps) == "number" and steps >= 1, "wait_steps", "#1 (count)", "1 or more", count)
  suspend(own_task("wait_steps"), internal.wait_steps, steps)
end

---@param condition fun(): any
function tasks.wait_until(condition)
  check(type(condition) == "function", "wait_until", "#1 (condition)", "a function", condition)
  local task = own_task("wait_until")
  while not condition() do
    suspend(task, internal.wait_steps, 1)
  end
end

---@param key takt.Button
function tasks.wait_press(key)
  check(pcall(takt.name, key), "wait_press", "#1 (key)", "the name of a key", key)
  suspend(own_task("wait_press"), internal.wait_press, key)
end

---@param action takt.Action
---@param player integer?
function tasks.wait_action(action, player)
  check(pcall(takt.actions.pressed, action), "wait_action", "#1 (action)", "an action", action)
  local is_player = player == nil or pcall(takt.actions.player, player)
  check(is_player, "wait_action", "#2 (player)", "a player from 0 to 7", player)
  suspend(own_task("wait_action"), internal.wait_action, action, player)
end

---How to wait until a running coroutine may have ended. One that is in no wait of ours can only be
---looked at in each step.
---@param other thread
---@return takt.Wait start
---@return integer argument
local function next_change(other)
  if waits[other] then
    return internal.wait_end, waits[other]
  end
  return internal.wait_steps, 1
end

---@param task thread
---@param other thread
local function wait_for_end(task, other)
  while tasks.is_running(other) do
    suspend(task, next_change(other))
  end
end

---@param other thread
function tasks.wait_for(other)
  local task = own_task("wait_for")
  check(type(other) == "thread" and other ~= task, "wait_for", "#1 (task)", "another task", other)
  wait_for_end(task, other)
end

---A branch that stops with no end has lost its clock or its script, and then so has its task.
---@param join takt.Join
---@param branch thread
local function watch(join, branch)
  local function look()
    if not parents[branch] then
      return
    elseif tasks.is_running(branch) then
      local start, argument = next_change(branch)
      start(look, argument)
    else
      tasks.cancel(join.task)
    end
  end
  look()
end

---Runs them side by side until so many have ended, or one fails. Gives the number of the last.
---@param call string
---@param bodies function[]
---@param needed integer
---@return integer?
local function run_branches(call, bodies, needed)
  local task = own_task(call)
  local join = { task = task, branches = {}, left = needed }
  for number, body in ipairs(bodies) do
    check(type(body) == "function", call, "#" .. number, "a function", body)
    join.branches[number] = prepare(body)
    parents[join.branches[number]] = join
  end
  joins[task] = join
  for _, branch in ipairs(join.branches) do
    if tasks.is_running(branch) then
      continue(branch)
    end
  end
  for _, branch in ipairs(join.branches) do
    watch(join, branch)
  end
  -- The branch that decides the join cancels the rest, so waiting for each in turn misses nothing.
  for _, branch in ipairs(join.branches) do
    wait_for_end(task, branch)
    if parents[branch] then
      break
    end
  end
  if join.left > 0 then
    tasks.cancel(task)
    yield()
  end
  joins[task] = nil
  if join.problem then
    error(join.problem, 0)
  end
  for number, branch in ipairs(join.branches) do
    if branch == join.last then
      return number
    end
  end
end

---@param ... function
---@return integer
function tasks.first_of(...)
  check(... ~= nil, "first_of", "#1", "a function", nil)
  return (run_branches("first_of", { ... }, 1))
end

---@param ... function
function tasks.all_of(...)
  run_branches("all_of", { ... }, select("#", ...))
end
