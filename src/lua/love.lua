-- takt.attach_love: feeds takt.events from LÖVE 11. The game's own callbacks still get every event.

---@type takt
local takt = ...
local events = takt.events

---LÖVE's names that takt spells in another way.
---@type table<string, string>
local renamed = {
  ["kp+"] = "NumpadAdd", ["kp-"] = "NumpadSubtract", ["kp*"] = "NumpadMultiply",
  ["kp/"] = "NumpadDivide", ["kp."] = "NumpadDecimal", ["kp="] = "NumpadEquals",
  lgui = "LeftSuper", rgui = "RightSuper", application = "Menu", mode = "RightAlt",
  nonusbackslash = "IntlBackslash", ["nonus#"] = "Backslash",
}
local mouse_buttons = { "Mouse Left", "Mouse Right", "Mouse Middle", "Mouse Back", "Mouse Forward" }
local pad_controls = {
  leftstick = "Left Stick Click", rightstick = "Right Stick Click",
  dpup = "Up", dpdown = "Down", dpleft = "Left", dpright = "Right",
  triggerleft = "Left Trigger", triggerright = "Right Trigger",
}

---@param spelling string
---@return string? name nil for a key that takt does not have
local function name_of(spelling)
  local known, name = pcall(takt.name, renamed[spelling] or spelling:gsub("^kp", "Numpad"))
  return known and name or nil
end

---@param key string
---@return integer code 0 unless it is one character
local function character_of(key)
  local utf8 = require("utf8")
  return utf8.len(key) == 1 and utf8.codepoint(key) or 0
end

function takt.attach_love()
  local pads = {} ---@type table<userdata, integer>
  -- SDL releases everything, unmarked, just before it reports a loss of focus or of a pad.
  local releases, releases_frame = 0, 0

  ---@param event string
  ---@param feed fun(...): boolean? true for a release
  local function on(event, feed)
    local handler = love.handlers[event]
    love.handlers[event] = function(...)
      if releases_frame ~= takt.time.frames() then
        releases, releases_frame = 0, takt.time.frames()
      end
      local before = events.size()
      releases = feed(...) and releases + events.size() - before or 0
      return handler(...)
    end
  end

  ---@param joystick userdata
  ---@return integer? pad
  local function pad_of(joystick)
    local taken = {}
    for _, pad in pairs(pads) do
      taken[pad] = true
    end
    for pad = 0, 15 do
      if not pads[joystick] and not taken[pad] then
        pads[joystick] = pad
        events.pad_connected(pad)
      end
    end
    return pads[joystick]
  end

  local function read_layout()
    for scancode in ("abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;'`,./"):gmatch(".") do
      events.set_layout(scancode, character_of(love.keyboard.getKeyFromScancode(scancode)))
    end
  end

  ---@param send function
  ---@param is_release boolean
  ---@return fun(joystick: userdata, button: string): boolean
  local function pad_button(send, is_release)
    return function(joystick, button)
      local pad, name = pad_of(joystick), name_of("Pad " .. (pad_controls[button] or button))
      if pad and name then
        send(pad, name)
      end
      return is_release
    end
  end

  love.keyboard.setKeyRepeat(true)
  read_layout()
  on("keypressed", function(key, scancode, is_repeat)
    local position = name_of(scancode)
    if position and is_repeat then
      events.key_repeat(position, position)
    elseif position then
      read_layout() -- LÖVE has no event for a change of layout
      events.key_down(events.set_layout(position, character_of(key)), position)
    end
  end)
  on("keyreleased", function(_, scancode)
    local position = name_of(scancode)
    if position then
      events.key_up(position, position)
    end
    return true
  end)
  on("textinput", function(text) events.text(text) end)
  on("textedited", function(text) events.composition(text) end)
  on("focus", function(has_focus)
    events.cancel_last_releases(has_focus and 0 or releases)
    events[has_focus and "focus_gained" or "focus_lost"]()
  end)
  on("mousemoved", function(x, y, dx, dy) events.mouse_move(x, y, dx, dy) end)
  on("wheelmoved", function(dx, dy) events.wheel(dx, dy) end)
  on("mousepressed", function(_, _, button)
    if mouse_buttons[button] then
      events.mouse_down(mouse_buttons[button])
    end
  end)
  on("mousereleased", function(_, _, button)
    if mouse_buttons[button] then
      events.mouse_up(mouse_buttons[button])
    end
    return true
  end)
  on("joystickadded", function(joystick)
    if joystick:isGamepad() then
      pad_of(joystick)
    end
  end)
  on("joystickremoved", function(joystick)
    if pads[joystick] then
      events.cancel_last_releases(releases)
      events.pad_disconnected(pads[joystick])
      pads[joystick] = nil
    end
  end)
  on("gamepadpressed", pad_button(events.pad_down, false))
  on("gamepadreleased", pad_button(events.pad_up, true))
  on("gamepadaxis", function(joystick, axis, value)
    local pad = pad_of(joystick)
    if pad then
      local name = "Pad " .. (pad_controls[axis] or axis)
      events.pad_axis(pad, name, axis:find("y$") and -value or value)
    end
    return value == 0
  end)
end
