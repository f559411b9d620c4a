-- The parts of Ess that take any Lua value where takt takes a name, a text or a function. They
-- stand in front of the functions of the same names, which are in C++.

---@type takt, table, table
local takt, _, ess = ...
local error, ipairs, pairs, rawequal, select, tonumber, type =
  error, ipairs, pairs, rawequal, select, tonumber, type
local ceil, max, min, sort = math.ceil, math.max, math.min, table.sort
local is_scheduled = takt.time.is_scheduled

---Puts `body` in place of a function, which may still be called with a colon.
---@param object table
---@param name string
---@param body function
---@return function replaced
local function replace(object, name, body)
  local replaced = object[name]
  object[name] = function(first, ...)
    if rawequal(first, object) then
      return body(...)
    end
    return body(first, ...)
  end
  return replaced
end

---@class Ess.StartedLoop
---@field id any as the script gave it
---@field interval any the same
---@field timer takt.TimerId? which tells whether this start is still the running one

---By the loop's name in takt.
---@type table<string, Ess.StartedLoop>
local started = {}
---The names that are made up for ids that cannot be names.
---@type table<any, string>
local aliases = {}
local last_alias, starts_until_sweep = 0, 0

---@param id any
---@return string? name nil if it needs an alias and has none
local function name_of(id)
  local is_name = type(id) == "string" and #id <= 256 and not id:find("^<%a+ %d+>$")
  return is_name and id or aliases[id]
end

---Loops end without notice, so those that have ended are forgotten from time to time.
local function sweep()
  starts_until_sweep = 16
  for name, loop in pairs(started) do
    if is_scheduled(loop.timer) then
      starts_until_sweep = starts_until_sweep + 1
    else
      started[name], aliases[loop.id] = nil, nil
    end
  end
end

---@param stats Ess.LoopStats?
---@return Ess.LoopStats?
local function as_started(stats)
  local loop = stats and started[stats.id]
  if loop and is_scheduled(loop.timer) then
    stats.id, stats.interval = loop.id, loop.interval
  end
  return stats
end

local start, stop, is_running, stats_of, list

start = replace(ess.Loop, "start", function(id, interval, tick, clock)
  if id == nil or id ~= id then
    error("bad argument #1 (id) to 'Ess.Loop.start': expected any value but nil or NaN", 0)
  end
  if starts_until_sweep == 0 then
    sweep()
  end
  starts_until_sweep = starts_until_sweep - 1
  local name = name_of(id)
  if not name then
    last_alias = last_alias + 1
    name = ("<%s %d>"):format(type(id), last_alias)
    aliases[id] = name
  end
  started[name] = { id = id, interval = interval or 1, timer = start(name, interval, tick, clock) }
end)

stop = replace(ess.Loop, "stop", function(id)
  local name = name_of(id)
  if name then
    stop(name)
  end
end)

is_running = replace(ess.Loop, "isRunning", function(id)
  local name = name_of(id)
  return name ~= nil and is_running(name)
end)

stats_of = replace(ess.Loop, "stats", function(id)
  local name = name_of(id)
  return name and as_started(stats_of(name))
end)

list = replace(ess.Loop, "list", function()
  local all, texts, places = list(), {}, {}
  for place, stats in ipairs(all) do
    texts[stats], places[stats] = tostring(as_started(stats).id), place
  end
  sort(all, function(a, b)
    return texts[a] < texts[b] or (texts[a] == texts[b] and places[a] < places[b])
  end)
  return all
end)

---@param value any
---@return function? callback nil if the value cannot be called
local function callback(value)
  if type(value) == "function" then
    return value
  end
  local metatable = getmetatable(value)
  if type(metatable) == "table" and metatable.__call then
    return function(...) return value(...) end
  end
end

local open
local close = ess.TextConsole.close

open = replace(ess.TextConsole, "open", function(options)
  if not options or type(options) == "string" then
    options = {}
  elseif type(options) ~= "table" then
    return open(options) -- which names the mistake
  end
  local text, on_cancel = tostring(options.text or ""), callback(options.onCancel)
  local limit = tonumber(options.max)
  -- The limit is on typing, so a longer text to begin with stays whole.
  local characters = select(2, text:gsub("[^\128-\191]", ""))
  open({
    prompt = tostring(options.prompt or "> "),
    text = text,
    max = max(characters, limit and limit == limit and ceil(max(0, min(limit, 1e9))) or 200),
    lockPlayer = options.lockPlayer,
    onSubmit = callback(options.onSubmit),
    onChange = callback(options.onChange),
    complete = callback(options.complete),
    onCancel = on_cancel and function()
      close()
      on_cancel()
    end,
  })
end)
