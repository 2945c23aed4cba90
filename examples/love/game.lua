-- The rules: a horde hunts the player through a town, and the player shoots the nearest zombie in sight.
local ffi = require("ffi")

local ZOMBIES, PLAYER, BULLETS = 0, 1, 2 -- Layers.
local COLUMNS, ROWS, TILE = 40, 25, 4
local PLAYER_SPEED, ZOMBIE_SPEED, BULLET_SPEED = 14, 5, 150
local RANGE = 30
local RELOAD = 6 -- Frames between shots.
local FULL_HEALTH, BITE = 100, 5 -- Each zombie that touches the player takes so much health in a second.
local WAVE, MOST_ZOMBIES = 20, 6000 -- So many come in each frame, until there are the most.

---@class Game
local Game = { DT = 1 / 60, WIDTH = COLUMNS * TILE, HEIGHT = ROWS * TILE, TILE = TILE }
Game.ZOMBIES, Game.PLAYER, Game.BULLETS = ZOMBIES, PLAYER, BULLETS
Game.__index = Game

--- Blocks of houses, round an open square.
---@return boolean
local function is_house(column, row)
  local in_square = math.abs(column - COLUMNS / 2) < 6 and math.abs(row - ROWS / 2) < 5
  return column % 6 > 1 and column % 6 < 5 and row % 5 > 1 and row % 5 < 4 and not in_square
end

function Game:build_town()
  local solid = ffi.new("uint8_t[?]", COLUMNS * ROWS)
  for row = 0, ROWS - 1 do
    for column = 0, COLUMNS - 1 do
      if is_house(column, row) then
        solid[row * COLUMNS + column] = 1
        table.insert(self.houses, { x = column * TILE, y = row * TILE })
      end
    end
  end
  local grid = self.jostle.new("tile_grid_def", { columns = COLUMNS, rows = ROWS, cell_size = { TILE, TILE } })
  self.jostle.tiles_add(self.world, grid, solid, COLUMNS * ROWS, nil)
end

function Game:set_rules()
  local jostle, C = self.jostle, self.jostle.C
  jostle.world_set_rules(self.world, ZOMBIES, 0xFFFFFFFF, C.JOSTLE_SOLID)
  jostle.world_set_rule(self.world, ZOMBIES, PLAYER, C.JOSTLE_SOLID + C.JOSTLE_REPORT + C.JOSTLE_REPORT_STAY)
  jostle.world_set_rules(self.world, BULLETS, 2 ^ PLAYER + 2 ^ BULLETS, 0)
  jostle.world_set_rule(self.world, BULLETS, ZOMBIES, C.JOSTLE_REPORT)
end

---@param jostle table What jostle.lua returns.
---@return Game
function Game.new(jostle)
  local self = setmetatable({ jostle = jostle, houses = {}, health = FULL_HEALTH }, Game)
  self.frame, self.kills, self.zombies = 0, 0, 0
  local bounds = { { 0, 0 }, { Game.WIDTH, Game.HEIGHT } }
  self.world = jostle.create("world", jostle.new("world_config", { has_bounds = true, bounds = bounds }))
  local pressing = jostle.new("navigator_config", { avoid = false }, jostle.C.JOSTLE_GAME_UNITS)
  self.navigator = jostle.create("navigator", self.world, pressing)
  self:build_town()
  self:set_rules()

  self.player = ffi.new("jostle_body[1]")
  self.position = ffi.new("jostle_vec2", Game.WIDTH / 2, Game.HEIGHT / 2)
  local hero = { type = jostle.C.JOSTLE_KINEMATIC, radius = 0.9, layer = PLAYER, position = self.position }
  jostle.body_add(self.world, jostle.new("body_def", hero), self.player)
  self.read_events = jostle.list_reader("event")
  self.read_poses = jostle.list_reader("body_pose")
  return self
end

function Game:spawn_wave()
  if self.zombies + WAVE > MOST_ZOMBIES then
    return
  end
  local places, ids = ffi.new("jostle_vec2[?]", WAVE), ffi.new("jostle_body[?]", WAVE)
  for i = 0, WAVE - 1 do
    places[i] = { i % 2 == 0 and 1 or Game.WIDTH - 1, 1 + math.random() * (Game.HEIGHT - 2) }
  end
  local jostle = self.jostle
  jostle.bodies_add(self.world, jostle.new("body_def", { radius = 0.4, layer = ZOMBIES }), places, WAVE, ids)
  local goal = jostle.new("goal", { bodies = self.player, body_count = 1 })
  jostle.navigator_send(self.navigator, ids, WAVE, goal, ZOMBIE_SPEED)
  self.zombies = self.zombies + WAVE
end

--- (x, y) is at most 1 long.
---@param x number
---@param y number
function Game:move_player(x, y)
  local options = self.jostle.new("move_options", { top_down = true, max_push_mass = 10 })
  local result, reach = ffi.new("jostle_move_result"), PLAYER_SPEED * Game.DT
  local move = self.jostle.body_move_and_slide
  move(self.world, self.player[0], x * reach, y * reach, options, result, ffi.sizeof(result), nil, 0, 0)
  self.position.x, self.position.y = result.position.x, result.position.y
end

function Game:shoot()
  local jostle, here = self.jostle, self.position
  local sight = { layers = 2 ^ ZOMBIES, max_distance = RANGE, blockers = 2 ^ jostle.C.JOSTLE_TERRAIN_LAYER }
  local nearest, there = ffi.new("jostle_neighbor"), ffi.new("jostle_vec2")
  jostle.world_nearest_batch(self.world, here, 1, jostle.new("nearest_options", sight), nearest, ffi.sizeof(nearest))
  if nearest.body == 0 then
    return
  end
  jostle.body_position(self.world, nearest.body, there)
  local angle = math.atan2(there.y - here.y, there.x - here.x)
  local velocity = { BULLET_SPEED * math.cos(angle), BULLET_SPEED * math.sin(angle) }
  local bullet = { radius = 0.25, layer = BULLETS, bullet = true, position = here, velocity = velocity }
  jostle.body_add(self.world, jostle.new("body_def", bullet), nil)
end

---@return ffi.cdata*, integer
function Game:events_between(src_layer, dst_layer)
  return self.read_events(function(...)
    return self.jostle.C.jostle_world_events_between(self.world, src_layer, dst_layer, ...)
  end)
end

--- A bullet goes through every zombie in its way, and ends at a wall.
function Game:settle_hits()
  local jostle = self.jostle
  local events, count = self:events_between(ZOMBIES, BULLETS)
  for i = 0, count - 1 do
    if jostle.C.jostle_world_contains(self.world, events[i].src) then
      jostle.body_remove(self.world, events[i].src)
      self.kills, self.zombies = self.kills + 1, self.zombies - 1
    end
  end
  events, count = self:events_between(BULLETS, jostle.C.JOSTLE_TERRAIN_LAYER)
  for i = 0, count - 1 do
    jostle.body_remove(self.world, events[i].src)
  end
  local _, bites = self:events_between(PLAYER, ZOMBIES)
  self.health = math.max(0, self.health - BITE * bites * Game.DT)
end

--- Plays one frame, in which the player heads along (x, y).
---@param x number
---@param y number
function Game:update(x, y)
  self.frame = self.frame + 1
  self:spawn_wave()
  self:move_player(x, y)
  if self.frame % RELOAD == 0 then
    self:shoot()
  end
  self.jostle.navigator_steer(self.navigator, Game.DT)
  self.jostle.world_step(self.world, Game.DT)
  self:settle_hits()
end

--- Everything that moves, for drawing.
---@return ffi.cdata*, integer
function Game:poses()
  return self.read_poses(function(...)
    return self.jostle.C.jostle_world_moving_poses(self.world, 0xFFFFFFFF, ...)
  end)
end

return Game
