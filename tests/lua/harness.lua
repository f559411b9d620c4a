_G.takt = package.loaded.takt
_G.names, _G.tests = {}, {}

function _G.test(name, body)
  name = name:gsub("%W+", "_")
  _G.names[#_G.names + 1] = name
  _G.tests[name] = body
end

local function shown(value)
  if type(value) ~= "table" then
    return type(value) == "number" and ("%.9g"):format(value) or tostring(value)
  end
  local parts = {}
  for i, item in ipairs(value) do
    parts[i] = shown(item)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

function _G.equal(actual, expected)
  if type(actual) ~= type(expected) or shown(actual) ~= shown(expected) then
    error(("expected %s, got %s"):format(shown(expected), shown(actual)), 2)
  end
end

function _G.near(actual, expected)
  if math.abs(actual - expected) > 1e-6 then
    error(("expected about %s, got %s"):format(expected, actual), 2)
  end
end

function _G.fails(text, body, ...)
  local ok, problem = pcall(body, ...)
  if ok or not tostring(problem):find(text, 1, true) then
    error(("expected an error with %q, got %s"):format(text, tostring(problem)), 2)
  end
end

function _G.seconds(length)
  for _ = 1, math.floor(length * 60 + 0.5) do
    takt.advance(1 / 60)
  end
end

function _G.tap(...)
  for _, key in ipairs({ ... }) do
    takt.events.key_down(key)
    takt.events.key_up(key)
  end
end
