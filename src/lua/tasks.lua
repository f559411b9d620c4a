-- takt.tasks: waits for coroutines, built on the timers.

---@class takt.Internal
---@field report fun(message: string)
---@field is_callback fun(): boolean
---@field waits_for_key fun(timer: takt.TimerId)

---@type takt, takt.Internal
local takt, internal = ...
local after, cancel = takt.time.after, takt.time.cancel
local pressed, name = takt.input.pressed, takt.name
local create, resume, running, status, yield =
  coroutine.create, coroutine.resume, coroutine.running, coroutine.status, coroutine.yield
local error, pcall, setmetatable, tostring, type = error, pcall, setmetatable, tostring, type

local tasks = {}
takt.tasks = tasks

---The timer that each waiting coroutine waits for, or false once it has been cancelled.
---@type table<thread, integer|false>
local waits = setmetatable({}, { __mode = "k" })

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
---@param seconds number
---@param clock takt.Clock?
local function wait_for(call, seconds, clock)
  local task, is_main = running()
  if not task or is_main or internal.is_callback() then
    error("takt.tasks." .. call .. ": only a coroutine can wait; see takt.tasks.start", 3)
  end
  local function on_firing(_, id)
    -- A yield that failed, as across pcall in Lua 5.1, leaves a timer that nobody waits for.
    if waits[task] == id and status(task) == "suspended" then
      continue(task)
    end
  end
  if waits[task] ~= false then
    waits[task] = after(seconds, on_firing, clock)
    if call == "wait_press" then
      internal.waits_for_key(waits[task])
    end
  end
  yield()
  if waits[task] then
    cancel(waits[task])
    waits[task] = nil
  end
end

---@param body function
---@param ... any
---@return thread
function tasks.start(body, ...)
  check(type(body) == "function", "start", "#1 (body)", "a function", body)
  -- Lua 5.1 cannot start a coroutine on a C function.
  local task = create(function(...)
    body(...)
  end)
  continue(task, ...)
  return task
end

---@param task thread
function tasks.cancel(task)
  check(type(task) == "thread", "cancel", "#1 (task)", "a coroutine", task)
  cancel(waits[task] or nil)
  waits[task] = false
end

---@param seconds number
---@param clock takt.Clock?
function tasks.wait(seconds, clock)
  local is_length = type(seconds) == "number" and seconds >= 0 and seconds < 1 / 0
  check(is_length, "wait", "#1 (seconds)", "a finite number that is not negative", seconds)
  wait_for("wait", seconds, clock)
end

---@param count integer?
function tasks.wait_steps(count)
  local left = count or 1
  check(type(left) == "number" and left >= 1, "wait_steps", "#1 (count)", "1 or more", count)
  for _ = 1, left do
    wait_for("wait_steps", 0, "step")
  end
end

---@param condition fun(): any
function tasks.wait_until(condition)
  check(type(condition) == "function", "wait_until", "#1 (condition)", "a function", condition)
  while not condition() do
    wait_for("wait_until", 0, "step")
  end
end

---@param key takt.Button
function tasks.wait_press(key)
  check(pcall(name, key), "wait_press", "#1 (key)", "the name of a key", key)
  repeat
    wait_for("wait_press", 0, "step")
  until pressed(key)
end
