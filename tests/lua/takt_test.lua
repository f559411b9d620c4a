local time = takt and takt.time

test("the clock has its C++ names, with a dot or a colon", function()
  time:set_step_rate(120)
  time.set_scale(0.5)
  time.set_fast_forward(2)
  time.set_smoothing(false)
  takt:advance(0.05, function()
    near(time.delta(), 0.5 / 120)
    equal(takt.in_step(), true)
  end)
  equal({ time.steps(), time.frames(), time.elapsed(), time.scale() }, { 12, 1, 0.05, 0.5 })
  local stop = time.hit_stop(1)
  equal(time.is_frozen(), true)
  time.end_effect(stop)
  time.pause("menu")
  equal({ time.is_frozen(), time.is_paused(), time.is_paused("focus") }, { false, true, false })
end)

test("timers come by name, with a callback or with a payload", function()
  local order = {}
  time.every("beat", 0.05, function() order[#order + 1] = "beat" end, takt.Clock.Step)
  time.after("quiet", 0.1, "real")
  local id = time.at(0.095, function(late, own) order[#order + 1] = late > 0 and own end)
  time.after(0.1, 2 ^ 53)
  time.set_group(time.after(0.01, error), "level")
  equal({ time.cancel_group("level"), time.remaining("beat"), time.cancel(nil) },
    { 1, 0.05, false })
  takt.advance(0.1)
  equal(order, { "beat", id, "beat" })
  equal({ time.fired_count("beat"), time.fired("quiet"), time.firings()[1].payload },
    { 2, true, 2 ^ 53 })
  equal({ time.reschedule("beat", 1), time.pause_timer("beat"), time.is_scheduled(id) },
    { true, true, false })
end)

test("helpers follow the clock that they are given", function()
  local timer, cooldown, interval = time.timer(), time.cooldown(1), time.interval(1, "step")
  time.set_scale(0.5)
  equal({ cooldown:try_use(), cooldown:try_use() }, { true, false })
  seconds(1)
  equal({ timer:elapsed_ms(), timer:has_elapsed(0.5), cooldown:remaining(), interval:tick() },
    { 500, true, 0.5, true })
end)

test("keys are names, in any spelling", function()
  takt.events.key_down("Z", "W")
  takt.events.key_down(takt.Key.PageUp)
  takt.events.text("z")
  takt.tick()
  equal({ takt.pressed("z"), takt.held("pgup"), takt.held(takt.position("W")) },
    { true, true, true })
  equal({ takt.input.movement_3d() }, { 0, 1, 1 })
  equal({ takt.input.keys_pressed(), takt.input.text(), takt.input.held_for("Z") },
    { { "Z", "Page Up" }, "z", 0 })
  equal({ takt.input.events()[1].position, takt.input.events()[3].text, takt.Key.Digit1 },
    { "W", "z", "1" })
  takt.input.block()
  equal({ takt.held("Z"), takt.input.raw().held("Z") }, { false, true })
  takt.input.unblock()
  fails("has not blocked", takt.input.unblock)
  fails([[#1 (key) to 'takt.pressed': expected a name such as "Space" or "Page Up", got "Spcae"]],
    takt.pressed, "Spcae")
end)

test("the mouse and each pad can be read", function()
  local input = takt.input
  takt.events.mouse_move(10, 20, 3, 4)
  takt.events.wheel(0, 2)
  takt.events.pad_down(2, "Pad South")
  takt.events.pad_axis(2, "Pad Left Y", 0.5)
  takt.tick()
  equal({ { input.mouse_position() }, { input.mouse_motion() }, { input.wheel() } },
    { { 10, 20 }, { 3, 4 }, { 0, 2 } })
  equal({ input.pad_pressed(2, "Pad South"), input.pad_held(1, "Pad South") }, { true, false })
  equal({ input.pad_axis(2, "Pad Left Y"), input.last_device() }, { 0.5, "pad" })
end)

test("a loop goes on until it gives false", function()
  takt.loops.start("a", 0.1, function() end)
  takt.loops.start("b", 0.1, function() return false end)
  takt.loops.start("c", 0.1, function() error("oops") end)
  seconds(1)
  equal({ #takt.loops.list(), takt.loops.stats("a").ticks }, { 1, 10 })
  assert(host.logged():find('^loop "c" stopped: .*takt_test.lua:%d+: oops$'))
  assert(takt.loops.last_error("c"):find("oops"))
end)

test("a failing callback is logged with its place and the rest run on", function()
  time.after(0, function() error("bare", 0) end)
  time.after(0, function() time.after("next", 0) end)
  takt.tick()
  assert(host.logged():find("takt_test.lua:%d+: bare$"))
  equal(time.is_scheduled("next"), true)
end)

test("an error in the step is raised after the frame", function()
  fails("oops", takt.advance, 0.05, function() error("oops") end)
  equal({ takt.in_step(), time.steps() }, { false, 3 })
end)

test("a callback outlives the coroutine that made it", function()
  coroutine.wrap(function() time.after(0, function() Ess.Log("fired") end) end)()
  collectgarbage()
  coroutine.wrap(function() takt.tick() end)()
  equal(host.printed(), "fired\n")
end)

test("coroutines wait for seconds, steps, conditions and keys", function()
  local steps = {}
  takt.tasks.start(function(length)
    local function note() steps[#steps + 1] = time.steps() end
    note(takt.tasks.wait(length))
    note(takt.tasks.wait_steps(2))
    note(takt.tasks.wait_until(function() return time.steps() >= 20 end))
    note(takt.tasks.wait_press("Space"))
  end, 0.1)
  seconds(0.5)
  tap("Space")
  seconds(0.5)
  equal({ steps, time.timer_count() }, { { 6, 8, 20, 31 }, 0 })
end)

test("a task that is cancelled or fails harms no other", function()
  local function later(action) return function() action(takt.tasks.wait(0.1)) end end
  takt.tasks.cancel(takt.tasks.start(later(error)))
  takt.tasks.start(later(function() error("oops") end))
  coroutine.wrap(later(function() Ess.Log("done") end))()
  seconds(1)
  assert(host.logged():find("takt_test.lua:%d+: oops$"))
  equal(host.printed(), "done\n")
  fails("only a coroutine can wait", takt.tasks.wait, 1)
  fails("#1 (seconds) to 'takt.tasks.wait'", takt.tasks.wait, -1)
end)

local function each_function(visit, object, path)
  for name, value in pairs(object) do
    if type(value) == "function" then
      visit(name, value, path .. "." .. name)
    elseif type(value) == "table" then
      each_function(visit, value, path .. "." .. name)
    end
  end
end

test("every function is annotated", function()
  for root, object in pairs({ takt = takt, ess = Ess }) do
    local file = assert(io.open(host.source_dir .. "/lua/" .. root .. ".lua"))
    local annotations = file:read("*a")
    file:close()
    each_function(function(name, _, path)
      assert(annotations:find("[ {]" .. name .. ":? [ft]"), path)
    end, object, root)
  end
end)

test("any arguments give a result or an error that names the function", function()
  local values = { false, -1, 0.5, 3, 1e300, 0 / 0, "", "A", "Pad South", {}, os.clock,
    time.timer() }
  local count = #values
  local function try(name, body)
    if name:find("^save_") then
      return -- it would write files with these names
    end
    local named = ({ since = "elapsed", attach_love = "love" })[name] or name
    for i = 0, count * count do
      local ok, problem = pcall(body, values[i % (count + 1)], values[math.floor(i / count)],
        values[i % 7])
      assert(ok or problem:find(named, 1, true), problem)
    end
  end

  each_function(try, { takt = takt, Ess = Ess }, "")
  takt.tick()
  host.printed()
  repeat until not host.logged()
end)
