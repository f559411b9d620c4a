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

test("without lockPlayer the game runs on, and poll still hears nothing", function()
  tap("T")
  takt.events.text("t")
  takt.tick()
  Ess.TextConsole.open({ lockPlayer = false, onSubmit = Ess.TextConsole.close })
  takt.events.key_down("W")
  type_text("w")
  equal({ takt.console.text(), takt.held("W"), Ess.Input.poll().down(0x57) }, { "w", true, false })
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

test("wrong options open nothing", function()
  fails("#1 (onSubmit) to 'Ess.TextConsole.open': expected a function, got 5",
    Ess.TextConsole.open, { onSubmit = 5 })
  fails("#1 (max)", Ess.TextConsole.open, { max = "many" })
  fails("#1 (options)", Ess.TextConsole.open, "> ")
  equal(Ess.TextConsole.isOpen(), false)
end)
