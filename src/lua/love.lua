-- takt.attach_love: hands LÖVE 11's events to the SDL adapter's rules. The game's own callbacks
-- still get every event that they would.

---@type takt, table
local takt, internal = ...
local events, feeder = takt.events, internal.love

---LÖVE's names that takt spells in another way.
---@type table<string, string>
local renamed = {
  ["kp+"] = "NumpadAdd", ["kp-"] = "NumpadSubtract", ["kp*"] = "NumpadMultiply",
  ["kp/"] = "NumpadDivide", ["kp."] = "NumpadDecimal", ["kp="] = "NumpadEquals",
  lgui = "LeftSuper", rgui = "RightSuper", application = "Menu", mode = "RightAlt",
  nonusbackslash = "IntlBackslash", ["nonus#"] = "Backslash",
  international1 = "IntlRo", international2 = "KanaMode", international3 = "IntlYen",
  international4 = "Convert", international5 = "NonConvert", lang1 = "Kana", lang2 = "Eisu",
  audiomute = "Mute", audioplay = "MediaPlay", audiostop = "MediaStop", stop = "MediaStop",
  audionext = "MediaNext", audioprev = "MediaPrevious",
  leftstick = "Left Stick Click", rightstick = "Right Stick Click",
  dpup = "Up", dpdown = "Down", dpleft = "Left", dpright = "Right", misc1 = "Misc",
  paddle1 = "Right Paddle 1", paddle2 = "Left Paddle 1", paddle3 = "Right Paddle 2",
  paddle4 = "Left Paddle 2", triggerleft = "Left Trigger", triggerright = "Right Trigger",
}
local hat_bits = { c = 0, u = 1, r = 2, d = 4, l = 8, ru = 3, rd = 6, lu = 9, ld = 12 }

---@param spelling string
---@param device string "" for a key, or "Pad "
---@return string? name nil for what takt does not have
local function name_of(spelling, device)
  local own = renamed[spelling] or spelling:gsub("^kp", "Numpad")
  local known, name = pcall(takt.name, device .. own)
  return known and name or nil
end

---@param event string
---@param feed fun(...): boolean? true to keep the event from the game
local function on(event, feed)
  local handler = love.handlers[event]
  love.handlers[event] = function(...)
    if not feed(...) then
      return handler(...)
    end
  end
end

---LÖVE has no name for most keys beyond ASCII, so the layout comes from SDL itself.
---@return fun(scancode: integer): integer
local function keycode_reader()
  local ffi = require("ffi")
  ffi.cdef("int32_t takt_keycode_at(int) __asm__(\"SDL_GetKeyFromScancode\");")
  return (ffi.os == "Windows" and ffi.load("SDL2") or ffi.C).takt_keycode_at
end

local function attach_keyboard()
  local keycode_at = keycode_reader()
  local scancodes = {} ---@type table<string, integer>
  for scancode = 262, 1, -1 do
    scancodes[feeder.key_at(scancode)] = scancode
  end
  local function read_layout()
    for _, scancode in pairs(scancodes) do
      feeder.set_layout(scancode, keycode_at(scancode))
    end
  end
  ---@param place string
  ---@param is_down boolean
  ---@param is_repeat boolean?
  local function feed_key(place, is_down, is_repeat)
    local scancode = scancodes[name_of(place, "")]
    if not love.keyboard.hasTextInput() then
      feeder.end_composition()
    end
    if scancode then
      feeder.key(is_down, is_repeat, scancode, keycode_at(scancode))
    end
  end

  -- takt needs the system's repeats, and the game gets them only if it asks.
  local game_repeats = love.keyboard.hasKeyRepeat()
  love.keyboard.setKeyRepeat(true)
  love.keyboard.setKeyRepeat = function(repeats) game_repeats = repeats end
  love.keyboard.hasKeyRepeat = function() return game_repeats end

  read_layout()
  on("keypressed", function(_, place, is_repeat)
    if not is_repeat then
      read_layout() -- LÖVE has no event for a change of layout
    end
    feed_key(place, true, is_repeat)
    return is_repeat and not game_repeats
  end)
  on("keyreleased", function(_, place) feed_key(place, false) end)
  on("textinput", function(text) events.text(text, events.now()) end)
  on("textedited", function(text) events.composition(text, events.now()) end)
  on("focus", function(has_focus)
    if has_focus then
      events.focus_gained(events.now())
    else
      feeder.focus_lost()
    end
  end)
end

local function attach_pointing()
  on("mousemoved", function(x, y, dx, dy, is_touch)
    if not is_touch then
      events.mouse_move(x, y, dx, dy, events.now())
    end
  end)
  on("wheelmoved", function(dx, dy) events.wheel(dx, dy, events.now()) end)
  for event, is_down in pairs({ mousepressed = true, mousereleased = false }) do
    on(event, function(_, _, button, is_touch)
      if not is_touch then
        feeder.mouse_button(button, is_down)
      end
    end)
  end

  local fingers, last_finger = {}, 0 ---@type table<lightuserdata, integer>, integer
  on("touchpressed", function(id, x, y)
    last_finger = last_finger + 1
    fingers[id] = last_finger
    events.finger_down(last_finger, x, y, events.now())
  end)
  on("touchmoved", function(id, x, y) events.finger_move(fingers[id] or 0, x, y, events.now()) end)
  on("touchreleased", function(id, x, y)
    events.finger_move(fingers[id] or 0, x, y, events.now())
    events.finger_up(fingers[id] or 0, events.now())
    fingers[id] = nil
  end)
end

local joysticks = {} ---@type table<integer, love.Joystick> by LÖVE's id

---@param joystick love.Joystick
---@return integer id
local function id_of(joystick) return (joystick:getID()) end

local function attach_controllers()
  ---@param joystick love.Joystick
  local function add(joystick)
    joysticks[id_of(joystick)] = joystick
    feeder.add_controller(id_of(joystick), joystick:getGUID() .. id_of(joystick),
      joystick:getName() or "", (joystick:getDeviceInfo()), joystick:isGamepad())
  end
  for _, joystick in ipairs(love.joystick and love.joystick.getJoysticks() or {}) do
    add(joystick)
  end
  on("joystickadded", add)
  on("joystickremoved", function(joystick) feeder.remove_controller(id_of(joystick)) end)
  for change, is_down in pairs({ pressed = true, released = false }) do
    on("gamepad" .. change, function(joystick, button)
      local name = name_of(button, "Pad ")
      if name then
        feeder.pad_button(id_of(joystick), name, is_down)
      end
    end)
    on("joystick" .. change, function(joystick, button)
      feeder.joystick_button(id_of(joystick), button, is_down)
    end)
  end
  on("gamepadaxis", function(joystick, axis, value)
    feeder.pad_axis(id_of(joystick), "Pad " .. (renamed[axis] or axis), value)
  end)
  on("joystickaxis", function(joystick, axis, value)
    feeder.joystick_axis(id_of(joystick), axis, value)
  end)
  on("joystickhat", function(joystick, hat, direction)
    feeder.joystick_hat(id_of(joystick), hat, hat_bits[direction])
  end)

  local pump = love.event.pump
  love.event.pump = function(...)
    for id, low, high, seconds in feeder.take_rumble do
      joysticks[id]:setVibration(low, high, seconds)
    end
    return pump(...)
  end
end

function takt.attach_love()
  feeder.attach(love._os == "Windows")
  attach_keyboard()
  attach_pointing()
  attach_controllers()
end

---@param pad integer?
---@return love.Joystick?
function takt.love_pad(pad)
  local is_pad = next(joysticks) and type(pad) == "number" and pad >= 0 and pad < 16
  return is_pad and joysticks[feeder.pad_id(pad) or 0] or nil
end
