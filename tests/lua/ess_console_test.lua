local function type_text(text, ...)
  takt.events.text(text)
  tap(...)
  takt.tick()
end

test("it has its defaults, and is listed as a loop", function()
  Ess.TextConsole.close()
  equal(Ess.TextConsole.isOpen(), false)
  Ess.TextConsole.open()
  equal({ Ess.TextConsole.isOpen(), takt.console.prompt(), takt.console.text() },
    { true, "> ", "" })
  equal({ takt.input.is_blocked(), Ess.Loop.stats("Ess.TextConsole").interval }, { true, 0.01 })
  type_text(("é"):rep(300))
  equal(takt.console.text(), ("é"):rep(200))
  Ess.TextConsole.close()
  equal({ takt.input.is_blocked(), Ess.Loop.isRunning("Ess.TextConsole") }, { false, false })
end)

test("Enter submits and stays open, Backspace trims, Escape cancels and closes", function()
  local calls = {}
  local function noting(what)
    return function(text) calls[#calls + 1] = what .. ":" .. (text or "") end
  end
  Ess.TextConsole.open({ prompt = "$ ", text = "a", max = 3, onSubmit = noting("submit"),
    onCancel = noting("cancel"), onChange = noting("change") })
  takt.time.pause()
  type_text("bcd", "Backspace", "Enter", "Backspace")
  equal({ Ess.TextConsole.isOpen(), takt.console.prompt() }, { true, "$ " })
  type_text("x", "Escape")
  equal(calls, { "change:abc", "change:ab", "submit:ab", "change:", "change:x", "cancel:" })
  equal({ Ess.TextConsole.isOpen(), takt.input.is_blocked() }, { false, false })
end)

test("without lockPlayer the game runs on, and poll lists no presses", function()
  tap("T")
  takt.events.text("t")
  takt.tick()
  Ess.TextConsole.open({ lockPlayer = false, onSubmit = Ess.TextConsole.close })
  takt.events.key_down("W")
  type_text("w")
  equal({ takt.console.text(), takt.held("W"), Ess.Input.poll().down(0x57) }, { "w", true, true })
  type_text("", "Enter")
  equal({ Ess.TextConsole.isOpen(), takt.pressed("Enter"), Ess.Input.poll().pressed },
    { false, false, {} })
end)

test("a failing callback is logged and the console stays usable", function()
  Ess.TextConsole.open({ onSubmit = error,
    complete = function(start) return { start .. "awn" } end })
  type_text("oops", "Enter")
  equal(host.printed():match("oops\n$"), "oops\n")
  type_text("sp", "Tab")
  equal(takt.console.text(), "spawn")
end)

test("a script sees which keys are down while the player is locked", function()
  local with_shift
  Ess.TextConsole.open({ onSubmit = function() with_shift = Ess.Input.held(0x10) end })
  takt.events.key_down("Left Shift")
  type_text("", "Enter")
  equal({ with_shift, Ess.Input.poll().down(0x10), takt.held("Shift") }, { true, true, false })
end)

test("it is closed by the time of onCancel, which may open it again", function()
  local was_open
  Ess.TextConsole.open({ onCancel = function()
    was_open = Ess.TextConsole.isOpen()
    Ess.TextConsole.open({ prompt = "sure? " })
  end })
  type_text("", "Escape")
  equal({ was_open, Ess.TextConsole.isOpen(), takt.console.prompt() }, { false, true, "sure? " })
end)

test("options take any value, as they do in Ess", function()
  local submitted
  Ess.TextConsole.open({ prompt = true, text = false, max = 2.5, onChange = 5, onCancel = false,
    onSubmit = setmetatable({}, { __call = function(_, text) submitted = text end }) })
  type_text("abcd", "Enter")
  equal({ takt.console.prompt(), submitted }, { "true", "abc" })
  for limit, typed in pairs({ [-1] = "", [math.huge] = "ab", [false] = "ab" }) do
    Ess.TextConsole.open({ max = limit })
    type_text("ab")
    equal(takt.console.text(), typed)
  end
  Ess.TextConsole.open({ text = "héllo", max = 2 })
  type_text("x")
  equal(takt.console.text(), "héllo")
  for _, nothing in ipairs({ false, "$ " }) do
    Ess.TextConsole.close()
    Ess.TextConsole.open(nothing)
    equal({ Ess.TextConsole.isOpen(), takt.console.prompt() }, { true, "> " })
  end
end)

test("wrong options open nothing", function()
  fails("#1 (options) to 'Ess.TextConsole.open'", Ess.TextConsole.open, 5)
  fails("#1 (on_submit) to 'takt.console.open': expected a function, got 5",
    takt.console.open, { on_submit = 5 })
  fails("#1 (max)", takt.console.open, { max = "many" })
  equal(Ess.TextConsole.isOpen(), false)
end)
