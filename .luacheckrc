std = "max"
max_line_length = 100
read_globals = { "Ess" }

files["examples/love"] = { std = "max+love" }
files["tests/adapters/love"] = { globals = { "love", "window" } }
files["src/lua/love.lua"] = { globals = { "love" } }
files["src/lua/sandbox.lua"] = {
  globals = { "coroutine", "load", "loadstring", "os", "print", "require", "setmetatable", "string", "xpcall" },
}
files["src/lua/repeatable.lua"] = { globals = { "collectgarbage", "math", "os", "tostring" } }
-- Annotations declare functions and have no bodies.
files["lua"] = { globals = { "Ess" }, ignore = { "212", "241" } }
files["tests/lua"] = {
  globals = { "Ess" },
  read_globals = { "equal", "fails", "host", "near", "seconds", "takt", "tap", "test" },
}
