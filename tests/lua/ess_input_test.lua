local events = takt and takt.events

test("poll drains the presses since the last, and takes nothing from other queries", function()
  tap("A", "F5", "A")
  events.key_down("Right Shift")
  events.key_repeat("Right Shift")
  takt.tick()
  seconds(1)
  tap("Space")
  takt.tick(function()
    equal(Ess.Input.poll().pressed, { 0x41, 0x74, 0x41, 0x10, 0x20 })
    equal(takt.pressed("Space"), true)
  end)
  equal(Ess.Input.poll().pressed, {})
end)

test("the buffer keeps the latest presses", function()
  for _ = 1, 300 do
    tap("A")
  end
  tap("B")
  takt.tick()
  local pressed = Ess.Input.poll().pressed
  equal({ #pressed, pressed[256] }, { 256, 0x42 })
end)

test("down is a snapshot, and held leaves the buffer alone", function()
  events.key_down("Left Shift")
  events.mouse_down("Mouse Right")
  takt.tick()
  equal({ Ess.Input.held(0x10), Ess.Input.held(0xA0), Ess.Input.held(0xA1), Ess.Input.held(2) },
    { true, true, false, true })
  local keys = Ess.Input.poll()
  events.focus_lost()
  takt.tick()
  equal({ keys.pressed, keys.down(0x10), keys.down(2), keys.down(0x41), keys.down(1e9) },
    { { 0x10 }, true, true, false, false })
  equal(Ess.Input.held(0x10), false)
end)

test("a code may be a string or have a fraction, but not for VkToChar", function()
  events.key_down("A")
  takt.tick()
  for _, is_down in ipairs({ Ess.Input.held, Ess.Input.poll().down }) do
    equal({ is_down("65"), is_down(65.5), is_down(math.huge) }, { true, true, false })
    fails("#1 (vk)", is_down)
  end
  equal(Ess.Input.VkToChar("65") or Ess.Input.VkToChar(65.5), nil)
end)

test("clear discards the key that started a script", function()
  tap("F5")
  takt.tick()
  Ess.Input.clear()
  equal(Ess.Input.poll().pressed, {})
end)

test("VkToChar is the US layout", function()
  local typed = { [false] = "", [true] = "" }
  for code = -1, 300 do
    for shift, text in pairs(typed) do
      typed[shift] = text .. (Ess.Input.VkToChar(code, shift) or "")
    end
  end
  equal(typed[false], " 0123456789abcdefghijklmnopqrstuvwxyz;=,-./`[\\]'")
  equal(typed[true], ' )!@#$%^&*(ABCDEFGHIJKLMNOPQRSTUVWXYZ:+<_>?~{|}"')
  equal(Ess.Input.VkToChar(nil), nil)
end)

test("usingController follows the last device and ignores drift", function()
  local function after(send, ...)
    send(...)
    takt.tick()
    return Ess.Input.usingController()
  end
  equal(after(events.pad_axis, 0, "Pad Left X", 0.15), false)
  equal(after(events.pad_down, 0, "Pad South"), true)
  equal(after(tap, "E"), false)
  Ess.Input.hijackController(function() end)
  equal(after(events.pad_down, 0, "Pad East"), true)
end)

test("a hijack takes pad events, also while paused, and ends with a zero", function()
  local seen = {}
  local release = Ess.Input.hijackController(function(event)
    seen[#seen + 1] = { event.pad, event.control, event.value }
  end)
  takt.time.pause()
  events.pad_down(1, "Pad South")
  events.pad_axis(1, "Pad Left X", -0.5)
  tap("Enter")
  takt.tick()
  equal({ takt.held("Pad South"), takt.input.pad_axis(1, "Pad Left X"), takt.pressed("Enter") },
    { false, 0, true })
  events.pad_axis(1, "Pad Left X", 0.03)
  events.pad_axis(1, "Pad Left X", 0.02)
  events.pad_up(1, "Pad South")
  takt.tick()
  release()
  release()
  events.pad_down(1, "Pad East")
  takt.tick()
  equal(takt.pressed("Pad East"), true)
  equal(seen, { { 1, "Pad South", 1 }, { 1, "Pad Left X", -0.5 }, { 1, "Pad Left X", 0 },
    { 1, "Pad South", 0 } })
end)

test("a handler's second argument has the sticks and buttons under the names of Ess", function()
  local seen = {}
  Ess.Input.hijackController(function(_, input)
    local fields = {}
    for name, value in pairs(input) do
      fields[#fields + 1] = ("%s %g"):format(name, value)
    end
    table.sort(fields)
    seen[#seen + 1] = table.concat(fields, ", ")
  end)
  events.pad_axis(1, "Pad Right Y", 0.5)
  events.pad_down(1, "Pad Up")
  events.pad_axis(1, "Pad Right Y", 0)
  events.pad_up(1, "Pad Up")
  events.pad_down(1, "Pad South")
  takt.tick()
  equal(seen, { "RightAnalogY 0.5", "ButtonPress 1, RightAnalogY 0.5", "RightAnalogY 0",
    "ButtonReleased 1", "ButtonPress 6" })
end)

test("a hijack with no handler takes nothing", function()
  local release = Ess.Input.hijackController()
  events.pad_down(0, "Pad South")
  takt.tick()
  equal(takt.pressed("Pad South"), true)
  release()
end)

test("a script has at most 1000 hijacks", function()
  local release
  for _ = 1, 1000 do
    release = Ess.Input.hijackController(print)
  end
  fails("1000 hijacks", Ess.Input.hijackController, print)
  release()
  equal(type(Ess.Input.hijackController(print)), "function")
end)
