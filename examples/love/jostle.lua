-- Loads Jostle's C interface through LuaJIT's FFI, by reading its header.
--
-- `jostle.world_step(world, dt)` calls `jostle_world_step`, and raises an error if that fails.
-- `jostle.C` has the constants, and the functions as they are.
local ffi = require("ffi")

-- The engine refuses this answer from a filter, and gives up the move.
local NO_RESPONSE = -1

--- The FFI has no preprocessor, and the header needs none once these lines are gone.
---@param header string
---@return string
local function declarations(header)
  local text = header:gsub("\r", ""):gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")
  return (text:gsub("JOSTLE_API", ""))
end

---@param header string The text of jostle.h.
---@param library string The name or the path of the shared library.
---@return table
return function(header, library)
  ffi.cdef(declarations(header))
  local C = ffi.load(library)
  local jostle = { C = C }

  local function check(status)
    if status ~= C.JOSTLE_OK then
      error(ffi.string(C.jostle_last_error()), 3)
    end
  end

  for name in header:gmatch("JOSTLE_API jostle_status%s+jostle_([%w_]+)") do
    local call = C["jostle_" .. name]
    jostle[name] = function(...)
      check(call(...))
    end
  end

  -- An error must not unwind through the engine, so a filter's is kept here until its move has given up.
  local filter_error

  --- Makes a move's filter of `choose`, which takes a hit and returns a response. If it raises an error, the
  --- move raises the same, and has changed nothing. LuaJIT has room for few callbacks, so make each one once.
  ---@param choose fun(hit: ffi.cdata*): integer
  ---@return ffi.cdata*
  function jostle.move_filter(choose)
    local function respond(hit)
      local response = choose(hit)
      assert(type(response) == "number", "a filter must return a response, such as JOSTLE_SLIDE")
      return response
    end
    return ffi.cast("jostle_move_filter", function(hit)
      local ok, result = pcall(respond, hit)
      if ok then
        return result
      end
      filter_error = { result }
      return NO_RESPONSE
    end)
  end

  for _, name in ipairs({ "body_move_and_slide", "body_preview_move" }) do
    local call = C["jostle_" .. name]
    jostle[name] = function(...)
      local status, raised = call(...), filter_error
      filter_error = nil
      if raised then
        error(raised[1], 0)
      end
      check(status)
    end
    -- LuaJIT aborts the program if C calls back into Lua from compiled code.
    jit.off(jostle[name])
  end

  --- A struct with its defaults and then `fields`, as in `jostle.new("body_def", { radius = 2 })`.
  --- Further arguments go to its `_init` function.
  ---@param name string
  ---@param fields table?
  ---@return ffi.cdata*
  function jostle.new(name, fields, ...)
    local struct = ffi.new("jostle_" .. name)
    jostle[name .. "_init"](struct, ffi.sizeof(struct), ...)
    for field, value in pairs(fields or {}) do
      struct[field] = value
    end
    return struct
  end

  --- A world or a navigator, which is destroyed when it is collected.
  ---@param name "world"|"navigator"
  ---@return ffi.cdata*
  function jostle.create(name, ...)
    local arguments = { n = select("#", ...) + 1, ... }
    local handle = ffi.new("jostle_" .. name .. "*[1]")
    arguments[arguments.n] = handle
    jostle[name .. "_create"](unpack(arguments, 1, arguments.n))
    return ffi.gc(handle[0], C["jostle_" .. name .. "_destroy"])
  end

  --- Makes a reader for lists of one struct. The reader takes a function that fills a list, given the array,
  --- the size of an item, the capacity and the count. It returns the array, which starts at 0, and the count.
  ---@param name string
  ---@return fun(fill: function): ffi.cdata*, integer
  function jostle.list_reader(name)
    local kind, count = "jostle_" .. name, ffi.new("size_t[1]")
    local capacity, items = 0, ffi.new(kind .. "[1]")
    return function(fill)
      local status = fill(items, ffi.sizeof(kind), capacity, count)
      if status == C.JOSTLE_TOO_SMALL then
        capacity = 2 * tonumber(count[0])
        items = ffi.new(kind .. "[?]", capacity)
        status = fill(items, ffi.sizeof(kind), capacity, count)
      end
      check(status)
      return items, tonumber(count[0])
    end
  end

  return jostle
end
