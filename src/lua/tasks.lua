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
---@field wait_waits takt.Wait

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
---What each runs in first_of or all_of.
---@type table<thread, thread[]>
local branches = setmetatable({}, { __mode = "k" })

---@param task thread
---@param ... any
local function continue(task, ...)
  local ok, problem = resume(task, ...)
  if not ok then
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
  if waits[task] then
    internal.cancel(waits[task])
    waits[task] = nil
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
  for _, branch in ipairs(branches[task] or {}) do
    tasks.cancel(branch)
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
  while not condition() do
    suspend(own_task("wait_until"), internal.wait_steps, 1)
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
  suspend(own_task("wait_action"), internal.wait_action, action, player)
end

---Gives the number of the first that has ended.
---@param task thread
---@param others thread[]
---@return integer
local function wait_for_one(task, others)
  while true do
    local their_waits = {}
    for number, other in ipairs(others) do
      if not tasks.is_running(other) then
        return number
      end
      their_waits[#their_waits + 1] = waits[other]
    end
    -- One that is in no wait of ours can only be watched.
    if #their_waits == #others then
      suspend(task, internal.wait_waits, their_waits)
    else
      suspend(task, internal.wait_steps, 1)
    end
  end
end

---@param other thread
function tasks.wait_for(other)
  local task = own_task("wait_for")
  check(type(other) == "thread" and other ~= task, "wait_for", "#1 (task)", "another task", other)
  wait_for_one(task, { other })
end

---@param call string
---@param bodies function[]
---@return thread[]
local function prepare_branches(call, bodies)
  local list = {}
  for number = 1, math.max(#bodies, 1) do
    local body = bodies[number]
    check(type(body) == "function", call, "#" .. number, "a function", body)
    list[number] = prepare(body)
  end
  return list
end

---@param ... function
---@return integer
function tasks.first_of(...)
  local task, list = own_task("first_of"), prepare_branches("first_of", { ... })
  local first
  branches[task] = list
  for number, branch in ipairs(list) do
    if not first and tasks.is_running(branch) then
      continue(branch)
      first = not tasks.is_running(branch) and number or nil
    end
  end
  first = first or wait_for_one(task, list)
  branches[task] = nil
  for _, branch in ipairs(list) do
    tasks.cancel(branch)
  end
  return first
end

---@param ... function
function tasks.all_of(...)
  local task, list = own_task("all_of"), prepare_branches("all_of", { ... })
  branches[task] = list
  for _, branch in ipairs(list) do
    if tasks.is_running(branch) then
      continue(branch)
    end
  end
  for _, branch in ipairs(list) do
    wait_for_one(task, { branch })
  end
  branches[task] = nil
end
