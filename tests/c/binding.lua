-- Tries the filters and finalisers of jostle.lua in LuaJIT. The arguments are that file, the header and the library.
local ffi = require("ffi")
local jostle = dofile(arg[1])(assert(io.open(arg[2])):read("*a"), arg[3])

local world, hero = jostle.create("world", nil), ffi.new("jostle_body[1]")
jostle.body_add(world, jostle.new("body_def", { type = jostle.C.JOSTLE_STATIC, position = { 5, 0 } }), nil)
jostle.body_add(world, jostle.new("body_def", { type = jostle.C.JOSTLE_KINEMATIC }), hero)

---@param choose function
---@param distance number
---@param times integer
---@return number x Where the hero ends.
local function walk(choose, distance, times)
  local options = jostle.new("move_options", { filter = jostle.move_filter(choose) })
  local result = ffi.new("jostle_move_result")
  for _ = 1, times do
    jostle.body_move_and_slide(world, hero[0], distance, 0, options, result, ffi.sizeof(result), nil, 0, 0)
  end
  return result.position.x
end

---@param choose function
---@param wanted string
local function expect_refusal(choose, wanted)
  local ok, message = pcall(walk, choose, 9, 1)
  assert(not ok and message:find(wanted), message)
  local position = ffi.new("jostle_vec2")
  jostle.body_position(world, hero[0], position)
  assert(position.x == 0, "a move that failed has moved the hero")
end

expect_refusal(function()
  error("mine")
end, "mine")
expect_refusal(function() end, "must return a response")
expect_refusal(function(hit)
  jostle.body_remove(world, hit.body)
end, "cannot be changed")

-- The loop runs long enough to be compiled before the filter is first asked.
local x = walk(function(hit)
  return hit.response
end, 0.001, 6000)
assert(math.abs(x - 4) < 0.02, x)

-- LuaJIT closes the library when the binding is collected. Its code must stay, for its threads and for this world.
jostle = nil
collectgarbage()
collectgarbage()
world = nil
collectgarbage()
