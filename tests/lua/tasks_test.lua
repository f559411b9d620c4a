local time, tasks = takt and takt.time, takt and takt.tasks

local function ticks(count)
  for _ = 1, count do
    takt.tick()
  end
end

test("a local clock runs timers, loops, helpers and waits", function()
  local zone = time.local_clock()
  local own = time.local_clock(zone)
  local start, notes = time.steps(), {}
  local function note()
    notes[#notes + 1] = time.steps() - start
  end
  zone:set_scale(0.5)
  own:hit_stop(0.05)
  time.after(0.1, note, own)
  takt.loops.start("slow", 0.2, note, zone)
  tasks.start(function()
    tasks.wait(0.15, own)
    note()
  end)
  local watch = time.timer(own)
  ticks(24)
  equal(table.concat(notes, " "), "15 21 24")
  near(watch:elapsed_secs(), own:elapsed())
  zone:destroy()
  equal(own:is_alive() or takt.loops.is_running("slow"), false)
end)

test("a named timer takes a local clock, with a callback or without", function()
  local own, calls = time.local_clock(), 0
  own:set_scale(0.5)
  for _, kind in ipairs({ "after", "every", "at" }) do
    time[kind](kind, 0.1, own)
    time[kind]("calling " .. kind, 0.1, function() calls = calls + 1 end, own)
  end
  ticks(11)
  equal({ time.fired("after"), calls }, { false, 0 })
  ticks(1)
  equal({ time.fired("after"), time.fired("every"), time.fired("at"), calls },
    { true, true, true, 3 })
end)

test("first_of gives a time-out, and all_of waits for all", function()
  local start, notes = time.steps(), {}
  local function nap(seconds)
    return function()
      tasks.wait(seconds)
      notes[#notes + 1] = seconds
    end
  end
  tasks.start(function()
    local first = tasks.first_of(function() tasks.wait_press("A") end, nap(0.2), nap(0.1))
    tasks.all_of(nap(0.05), function() end, nap(0.15))
    notes[#notes + 1] = first .. " at " .. time.steps() - start
  end)
  ticks(30)
  equal(table.concat(notes, ", "), "0.1, 0.05, 0.15, 3 at 15")
end)

test("a task waits for an action, and for another task however that ends", function()
  takt.actions.bind(takt.actions.button("wave"), "V")
  local own, ended = time.local_clock(), 0
  local others = {
    tasks.start(tasks.wait_action, "wave"),
    tasks.start(tasks.first_of, function() tasks.wait(1) ended = 100 end),
    tasks.start(tasks.wait, 1, own),
  }
  for _, other in ipairs(others) do
    tasks.start(function()
      tasks.wait_for(other)
      ended = ended + 1
    end)
  end
  tasks.cancel(others[2])
  own:destroy()
  equal(ended, 2)
  equal(tasks.is_running(others[1]), true)
  tap("V")
  ticks(100)
  equal(ended, 3)
end)

test("a branch that ends stops the others at once, and its error or loss is the task's", function()
  local own, notes = time.local_clock(), {}
  local bell = tasks.start(tasks.wait, 0.1)
  local function note(text)
    return function()
      tasks.wait_for(bell)
      notes[#notes + 1] = text
    end
  end
  tasks.start(tasks.first_of, note("first"), note("second"))
  local lost = tasks.start(function()
    while own:is_alive() do
      tasks.first_of(function() tasks.wait(5, own) end, note("beside"))
      note("after")()
    end
  end)
  tasks.start(tasks.all_of, note("never"), function() tasks.wait_steps() error("oops") end)
  own:destroy()
  ticks(10)
  equal(notes, { "first" })
  equal(tasks.is_running(lost), false)
  assert(host.logged():find("oops"))
end)

test("a join ends when any branch is lost, and outlasts a collection", function()
  local own, notes = time.local_clock(), {}
  local function long() tasks.wait(1) notes[#notes + 1] = "long" end
  local lost = tasks.start(tasks.all_of, long, function()
    tasks.wait(0.05)
    tasks.first_of(long, function() tasks.wait(5, own) end)
  end)
  tasks.start(function()
    local first = tasks.first_of(long, coroutine.yield, function() tasks.wait(0.2) end)
    notes[#notes + 1] = first
  end)
  ticks(6)
  collectgarbage()
  equal(tasks.is_running(lost), true)
  own:destroy()
  equal(tasks.is_running(lost), false)
  ticks(100)
  equal(notes, { 3 })
end)

test("tasks that are cancelled or lost in a join are collected", function()
  local alive = setmetatable({}, { __mode = "k" })
  for _, join in ipairs({ tasks.first_of, tasks.all_of }) do
    for number = 1, 100 do
      local own, task = time.local_clock(), nil
      local function branch()
        tasks.wait(1, own)
        return task
      end
      task = tasks.start(join, branch, branch)
      alive[task] = true
      if number % 2 == 0 then
        tasks.cancel(task)
      end
      own:destroy()
    end
  end
  collectgarbage()
  collectgarbage()
  equal(next(alive), nil)
end)

test("the work of all_of grows in step with its branches", function()
  -- Memory that is asked for stands in for time.
  local function cost(count)
    local branches, is_done = {}, false
    for number = 1, count do
      branches[number] = function() tasks.wait_steps(count + 1 - number) end
    end
    collectgarbage()
    collectgarbage("stop")
    local before = collectgarbage("count")
    tasks.start(function()
      tasks.all_of((table.unpack or unpack)(branches))
      is_done = true
    end)
    ticks(count - 1)
    equal(is_done, false)
    ticks(1)
    equal(is_done, true)
    local used = collectgarbage("count") - before
    collectgarbage("restart")
    return used
  end
  assert(cost(4000) < 6 * cost(1000))
end)

test("frame statistics", function()
  takt.advance(0.5)
  near(time.frame_stats().worst_seconds, 0.5)
  assert(time.frame_stats().dropped_seconds >= 0.4)
end)

test("a wait's mistakes have the number of their argument", function()
  fails("#2 (clock)", tasks.wait, 1, "bad")
  fails("#2 (player)", tasks.wait_action, takt.actions.button("jump"), 8)
end)
