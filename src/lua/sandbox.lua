-- Takes from a state what other people's scripts must not have.

---@type takt, {is_stopped: (fun(): boolean), print: fun(...: any)}
local takt, internal = ...
local error, rawget, select, type = error, rawget, select, type
local plain_load, plain_loadstring = load, loadstring
local plain_setmetatable, plain_xpcall, concat = setmetatable, xpcall, table.concat

-- Hooks do not fire in compiled code.
if jit then
  jit.off()
  jit.flush()
end

for _, name in ipairs({
  "debug", "dofile", "ffi", "io", "jit", "loadfile", "module", "newproxy", "package", "warn",
}) do
  _G[name] = nil
end
string.dump = nil
os = os and { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time }
print = internal.print

---@param name string
---@return takt
function require(name)
  if name ~= "takt" then
    error("module '" .. tostring(name) .. "' is not available: scripts can require only takt", 2)
  end
  return takt
end

---@param chunk string|fun(): string?
---@param name string?
---@param _ string? the mode, which is always text
---@param ... table the environment
---@return function?
---@return string? problem
function load(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces = {}
    for piece in chunk do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    chunk = concat(pieces)
  end
  if type(chunk) == "string" and chunk:byte() == 27 then
    return nil, "bytecode is not allowed"
  end
  -- Only Lua 5.1 needs loadstring, and it ignores the mode.
  return (plain_loadstring or plain_load)(chunk, name, "t", ...)
end
loadstring = plain_loadstring and load

-- Finalizers, and the handler of an error that the guard raises, would run with hooks off.

---@generic T: table
---@param object T
---@param metatable table?
---@return T
function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil and not plain_loadstring then
    error("scripts cannot have finalizers", 2)
  end
  return plain_setmetatable(object, metatable)
end

---@param body function
---@param handler fun(problem: any): any
---@param ... any
---@return boolean ok
---@return any ...
function xpcall(body, handler, ...)
  return plain_xpcall(body, function(problem)
    if internal.is_stopped() then
      return problem
    end
    return handler(problem)
  end, ...)
end

-- In Lua 5.4, closing a coroutine that the guard has ended runs its __close with hooks off.
local create, resume, close = coroutine.create, coroutine.resume, coroutine.close
if close then
  ---@param ok boolean
  ---@param ... any
  ---@return any ...
  local function unwrap(ok, ...)
    if not ok then
      error((select(1, ...)), 0)
    end
    return ...
  end

  ---@param body function
  ---@return function
  function coroutine.wrap(body)
    local task = create(body)
    return function(...)
      return unwrap(resume(task, ...))
    end
  end

  ---@param task thread
  ---@return boolean ok
  ---@return any problem
  function coroutine.close(task)
    if internal.is_stopped() then
      return false, "the script was stopped"
    end
    return close(task)
  end
end
