-- Makes what the standard library reads from outside repeat in a replay.

---@type takt, {random: (fun(): number), seed: fun(seed: number)}
local takt, internal = ...
local keep, floor, type, error, pairs = takt.keep, math.floor, type, error, pairs
local plain_random, plain_tostring, plain_collect = math.random, tostring, collectgarbage

-- The C library's generator differs between systems, and other code draws from it too. Lua 5.4
-- starts from a new seed in each run, and 5.1 from the same.
local is_seeded = _VERSION == "Lua 5.1"

---@param low integer?
---@param high integer?
---@return number
function math.random(low, high)
  if not is_seeded then
    math.randomseed()
  end
  local share = internal.random()
  if not low then
    return share
  elseif not high then
    low, high = 1, low
  end
  low, high = floor(low), floor(high)
  if low > high then
    error("bad argument to 'random' (interval is empty)", 2)
  end
  return low + floor(share * (high - low + 1.0))
end

---@param seed number?
function math.randomseed(seed)
  is_seeded = true
  internal.seed(seed and seed + 0 or keep(plain_random()))
end

if os then
  local clock, date, time = os.clock, os.date, os.time

  ---@return number
  function os.clock()
    return keep(clock())
  end

  ---@param fields osdateparam?
  ---@return integer?
  function os.time(fields)
    return keep(time(fields))
  end

  ---@param format string?
  ---@param when integer?
  ---@return string|osdate
  function os.date(format, when)
    local result = date(format, when)
    if type(result) ~= "table" then
      return keep(result)
    end
    local fields = { "year", "month", "day", "hour", "min", "sec", "wday", "yday", "isdst" }
    for _, field in pairs(fields) do
      result[field] = keep(result[field])
    end
    return result
  end
end

---@param option string?
---@param ... any
---@return any
function collectgarbage(option, ...)
  local result = plain_collect(option or "collect", ...)
  return option == "count" and keep(result) or result
end

-- Addresses change from run to run, so objects are numbered as they are first written.
---@type table<any, string>
local names = setmetatable({}, { __mode = "k" })
local last_number = 0

---@param value any
---@return string
function tostring(value)
  local text, kind = plain_tostring(value), type(value)
  local has_address = type(text) == "string" and text:find(": 0x%x+$")
  if kind == "string" or kind == "number" or not has_address then
    return text
  elseif not names[value] then
    last_number = last_number + 1
    names[value] = text:gsub("0x%x+$", ("0x%08x"):format(last_number))
  end
  return names[value]
end
