-- Runs the adapters' suite inside LÖVE. Each test attaches a new takt to a new window.

local unwrapped = { love.event.pump, love.keyboard.setKeyRepeat, love.keyboard.hasKeyRepeat }

window = { presses = 0 }

function window.open(title)
  love.createhandlers()
  love.window.setMode(400, 300, { x = 0, y = 0 })
  love.window.setTitle(title)
  require("takt").attach_love()
end

function window.pump()
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    love.handlers[name](a, b, c, d, e, f)
  end
end

function window.close()
  love.event.pump, love.keyboard.setKeyRepeat, love.keyboard.hasKeyRepeat = unpack(unwrapped)
  love.keyboard.setKeyRepeat(false)
  love.window.close()
  love.event.pump()
  love.event.clear()
end

function love.keypressed() window.presses = window.presses + 1 end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.load()
  window.close()
  os.exit(require("love_conformance"))
end
