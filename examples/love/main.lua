-- Catch the stars: arrows or A and D move, Space dashes, P pauses and Escape quits.
-- Run it with the module on Lua's path:
--   LUA_CPATH="build/release/lua/luajit/?.so" love examples/love

local takt = require("takt")
local time = takt.time

---@class Body
---@field x number
---@field y number
---@field last_x number as of the step before, to draw between the two
---@field last_y number

local WIDTH, HEIGHT = 800, 600
---@type Body
local basket = { x = WIDTH / 2, y = HEIGHT - 40, last_x = WIDTH / 2, last_y = HEIGHT - 40 }
local stars = {} ---@type Body[]
local dash = time.cooldown(0.8)
local score = 0

---@param body Body
---@param speed_x number
---@param speed_y number
local function move(body, speed_x, speed_y)
  body.last_x, body.last_y = body.x, body.y
  body.x = math.max(20, math.min(WIDTH - 20, body.x + speed_x * time.delta()))
  body.y = body.y + speed_y * time.delta()
end

---@param body Body
---@return number x
---@return number y
local function drawn(body)
  local blend = time.blend()
  return body.last_x + (body.x - body.last_x) * blend, body.last_y + (body.y - body.last_y) * blend
end

local function step()
  if time.fired("star") then
    local x = love.math.random(40, WIDTH - 40)
    stars[#stars + 1] = { x = x, y = -10, last_x = x, last_y = -10 }
  end
  if takt.pressed("Space") and dash:try_use() then
    print("dash")
    time.after("dashing", 0.15)
  end
  move(basket, takt.input.movement() * (time.is_scheduled("dashing") and 1400 or 360), 0)
  for i = #stars, 1, -1 do
    local star = stars[i]
    move(star, 0, 220)
    local is_caught = math.abs(star.x - basket.x) < 50 and math.abs(star.y - basket.y) < 16
    if is_caught then
      score = score + 1
      time.hit_stop(0.05)
    end
    if is_caught or star.y > HEIGHT + 10 then
      table.remove(stars, i)
    end
  end
end

function love.load()
  love.window.setTitle("Catch the stars")
  io.stdout:setvbuf("line")
  takt.attach_love()
  time.every("star", 0.9)
end

function love.update()
  takt.advance(step)
  if takt.pressed("P") then
    (time.is_paused() and time.resume or time.pause)()
  end
  if takt.pressed("Escape") then
    local side = basket.x < WIDTH / 2 and "left" or "right"
    local state = time.is_paused() and "paused" or "playing"
    print(("score %d, %s of the middle, %s"):format(score, side, state))
    love.event.quit()
  end
end

function love.draw()
  love.graphics.clear(0.05, 0.06, 0.13)
  love.graphics.setColor(1, 0.76, 0.3)
  for _, star in ipairs(stars) do
    local x, y = drawn(star)
    love.graphics.circle("fill", x, y, 10, 5)
  end
  local x, y = drawn(basket)
  love.graphics.setColor(0.3, 0.89, 1, dash:ready() and 1 or 0.5)
  love.graphics.rectangle("fill", x - 45, y - 8, 90, 16, 8)
  love.graphics.setColor(1, 1, 1)
  local clock = time.is_paused() and "paused" or takt.format_time(time.elapsed())
  love.graphics.print(("Score %d    %s"):format(score, clock), 20, 16)
end
