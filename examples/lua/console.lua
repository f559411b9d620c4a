-- A cheat console for `takt run`. Press ` to open it, then type: slow, in 2 hello, loops.

local GRAVE = 0xC0

---@type table<string, fun(rest: string)>
local commands = {}

function commands.slow()
  Ess.Easy.Time.slowmo(0.3, 2)
  Ess.Log("30% speed for two seconds")
end

commands["in"] = function(rest)
  local seconds, message = rest:match("^([%d.]+)%s*(.*)")
  Ess.Easy.Triggers.after(tonumber(seconds) or 1, function() Ess.Log(message or "time is up") end)
end

function commands.loops()
  for _, loop in ipairs(Ess.Loop.list()) do
    Ess.Log(("%-16s every %.2f s, %d ticks"):format(loop.id, loop.interval, loop.ticks))
  end
end

---@param line string
local function submit(line)
  local name, rest = line:match("^%s*(%S*)%s*(.*)")
  Ess.Log("> " .. line)
  if commands[name] then
    commands[name](rest)
  elseif name ~= "" then
    Ess.Log("The commands are slow, in and loops.")
  end
end

---@param start string
---@return string[]
local function complete(start)
  local choices = {}
  for name in pairs(commands) do
    choices[#choices + 1] = name:sub(1, #start) == start and name or nil
  end
  table.sort(choices)
  return choices
end

Ess.Loop.start("console key", 0.02, function()
  for _, key in ipairs(Ess.Input.poll().pressed) do
    if key == GRAVE then
      Ess.TextConsole.open({ onSubmit = submit, complete = complete })
    end
  end
  return true
end)

Ess.Log("Press ` to open the console, and Escape to close it.")
