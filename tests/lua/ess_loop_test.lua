local function forever() return true end

test("a heartbeat ticks three times and stops itself", function()
  local ticks = 0
  Ess.Loop.start("beat", 0.3, function()
    ticks = ticks + 1
    if ticks >= 3 then
      Ess.Log(Ess.Loop.stats("beat").ticks .. " have ended by step " .. takt.time.steps())
      return false
    end
    return true
  end)
  seconds(2)
  equal(host.printed(), "2 have ended by step 54\n")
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
  equal(select("#", Ess.Loop.stop("a")), 0)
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
  equal(before.lastDuration or before.avgDuration, nil)
  near(stats.lastDuration, 0.005)
  near(stats.avgDuration, 0.009)
end)

test("the list is sorted by id", function()
  for _, id in ipairs({ "b", "c", "a" }) do
    Ess.Loop.start(id, 2, forever)
  end
  local list = Ess.Loop.list()
  equal({ list[1].id, list[2].id, list[3].id, list[3].interval }, { "a", "b", "c", 2 })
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
  equal(Ess.Loop.stats("bad").lastError, nil)
  assert(takt.loops.last_error("bad"):find("table value"))
end)

test("any value is an id of its own, and is listed as it was given", function()
  local ids = { {}, {}, 1, "1", 1.5, false, forever, ("a"):rep(300), "<table 1>" }
  for number, id in ipairs(ids) do
    Ess.Loop.start(id, 9, error)
    Ess.Loop.start(id, 1 / number, forever)
  end
  seconds(1)
  local listed, previous = {}, ""
  for _, loop in ipairs(Ess.Loop.list()) do
    assert(previous <= tostring(loop.id))
    listed[loop.id], previous = loop.ticks, tostring(loop.id)
  end
  for number, id in ipairs(ids) do
    equal({ listed[id], Ess.Loop.stats(id).ticks }, { number, number })
    equal(Ess.Loop.isRunning(id), true)
    Ess.Loop.stop(id)
    equal({ Ess.Loop.isRunning(id), #Ess.Loop.list() }, { false, #ids - number })
  end
end)

test("nil is the id of no loop", function()
  equal({ Ess.Loop.isRunning(nil), Ess.Loop.isRunning({}), Ess.Loop.stats(nil) }, { false, false })
  fails("#1 (id) to 'Ess.Loop.start'", Ess.Loop.start, nil, 1, forever)
  fails("#1 (id) to 'Ess.Loop.start'", Ess.Loop.start, 0 / 0, 1, forever)
  equal(Ess.Loop.list(), {})
end)

test("the ids of loops that have ended are let go", function()
  local kept, running = setmetatable({}, { __mode = "k" }), {}
  Ess.Loop.start(running, 0, forever)
  for _ = 1, 1000 do
    local id = {}
    kept[id] = true
    Ess.Loop.start(id, 0, function() end)
    takt.tick()
  end
  collectgarbage()
  local count = 0
  for _ in pairs(kept) do
    count = count + 1
  end
  assert(count < 50, count)
  equal(Ess.Loop.stats(running).ticks, 1000)
end)

test("an interval is given back as it came, and a fourth argument need be no clock", function()
  for interval, ticks in pairs({ [0] = 60, [-1] = 60, ["0.5"] = 2, [math.huge] = 0 }) do
    Ess.Loop.start("a", interval, forever, true)
    seconds(1)
    equal({ Ess.Loop.stats("a").interval, Ess.Loop.stats("a").ticks }, { interval, ticks })
  end
  takt.loops.start("a", 2, forever)
  equal(Ess.Loop:stats("a").interval, 2)
end)

test("a tick is whatever can be called, and all else fails at its turn", function()
  Ess.Loop.start("object", 0.5, setmetatable({}, { __call = forever }))
  Ess.Loop.start("nothing", 0.5)
  equal({ Ess.Loop.isRunning("nothing"), host.printed() }, { true, "" })
  seconds(1)
  equal({ Ess.Loop.isRunning("nothing"), Ess.Loop.stats("object").ticks }, { false, 2 })
  assert(host.printed():find("#3 (tickFn) to 'Ess.Loop.start': expected a function", 1, true))
end)
