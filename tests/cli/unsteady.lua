-- Prints all that differs from run to run, unless it is replayed.
local takt = require("takt")
local stamp, ready, clock = Ess.Time.stamp(), Ess.Time.cooldown(0.13), Ess.Time.clock()
math.randomseed(os.time() + os.clock())

local bag = {}
Ess.Loop.start("noise", 0.05, function()
  bag["key " .. math.random(100)] = true
  local order = {}
  for key in pairs(bag) do
    order[#order + 1] = key
  end
  print(Ess.Time.elapsed(stamp), ready(), clock:delta(), os.clock(), order[1], order, os.date())
  print(Ess.Loop.stats("noise").avgDuration, takt.time.fps(), #Ess.Input.poll().pressed)
  return true
end)
takt.time.every(0.4, function()
  Ess.Easy.Time.slowmo(math.random(), 0.2)
end, "real")
