local function forever() return true end

test("a heartbeat ticks three times and stops itself", function()
  local ticks = 0
  Ess.Loop.start("beat", 0.3, function()
    ticks = ticks + 1
    if ticks >= 3 then
      Ess.Log("ran " .. Ess.Loop.stats("beat").ticks .. " times by step " .. takt.time.steps())
      return false
    end
    return true
  end)
  seconds(2)
  equal(host.printed(), "ran 3 times by step 54\n")
  equal(Ess.Loop.isRunning("beat"), false)
end)

test("the interval is a second by default, truthy goes on and nil stops", function()
  local results = { 0, "" }
  Ess.Loop.start("a", nil, function() return table.remove(results) end)
  seconds(2.9)
  equal({ Ess.Loop.stats("a").interval, Ess.Loop.stats("a").ticks }, { 1, 2 })
  seconds(0.1)
  equal(Ess.Loop.stats("a"), nil)
end)

test("stopping is quiet, also of what is not running", function()
  Ess.Loop.start("a", 0.1, error)
  equal(Ess.Loop.isRunning("a"), true)
  Ess.Loop.stop("a")
  Ess.Loop.stop("a")
  seconds(1)
  equal(Ess.Loop.isRunning("a"), false)
end)

test("starting again supersedes, also from the loop's own tick", function()
  Ess.Loop.start("a", 0.1, error)
  Ess.Loop.start("a", 0.1, function() Ess.Loop.start("a", 0.5, forever) end)
  seconds(1.1)
  equal({ #Ess.Loop.list(), Ess.Loop.stats("a").ticks }, { 1, 2 })
end)

test("loops freeze under pause unless they are given the real clock", function()
  Ess.Loop.start("game", 0.1, forever)
  Ess.Loop.start("real", 0.1, forever, "Real")
  takt.time.pause()
  seconds(1)
  equal({ Ess.Loop.stats("game").ticks, Ess.Loop.stats("real").ticks }, { 0, 10 })
end)

test("stats are a snapshot, with wall costs weighted by a fifth", function()
  local costs = { 0.005, 0.010 }
  Ess.Loop.start("a", 0.1, function() return true, host.spend(table.remove(costs)) end)
  local before = Ess.Loop.stats("a")
  seconds(0.2)
  local stats = Ess.Loop.stats("a")
  equal({ before.ticks, stats.ticks, stats.lastError }, { 0, 2 })
  near(stats.lastDuration, 0.005)
  near(stats.avgDuration, 0.009)
end)

test("the list is sorted by id", function()
  for _, id in ipairs({ "b", "c", "a" }) do
    Ess.Loop.start(id, 2, forever)
  end
  local list = Ess.Loop.list()
  equal({ list[1].id, list[2].id, list[3].id, list[3].interval, list[3].avgDuration },
    { "a", "b", "c", 2, 0 })
end)

test("a failing tick is logged once through Ess.Log, with its place, and stops alone", function()
  local lines = {}
  Ess.Log = function(line) lines[#lines + 1] = line end
  Ess.Loop.start("bad", 0.1, function() error({}) end)
  Ess.Loop.start("good", 0.1, forever)
  seconds(1)
  equal(#lines, 1)
  assert(lines[1]:find('^loop "bad" stopped: .*ess_loop_test.lua:%d+: an error that is a table'))
  equal({ Ess.Loop.isRunning("bad"), Ess.Loop.stats("good").ticks }, { false, 10 })
  Ess.Loop.start("bad", 1, forever)
  assert(Ess.Loop.stats("bad").lastError:find("table value"))
end)

test("wrong arguments start nothing", function()
  fails("#3 (tickFn) to 'Ess.Loop.start': expected a function, got nil", Ess.Loop.start, "a", 1)
  fails("#4 (clock)", Ess.Loop.start, "a", 1, forever, "wall")
  fails("at most 256 bytes", Ess.Loop.start, ("a"):rep(257), 1, forever)
  equal(Ess.Loop.list(), {})
  Ess.Loop.start(("a"):rep(256), 1, forever)
  equal(#Ess.Loop.list(), 1)
end)
