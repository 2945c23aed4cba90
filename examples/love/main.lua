-- A small horde game for LÖVE 11. Move with the arrow keys or WASD; shooting is automatic.
--
--   love examples/love HEADER LIBRARY [PICTURE]
--
-- HEADER is the path of jostle.h, and LIBRARY that of the shared library. With PICTURE, the game plays itself
-- for 15 seconds, checks that it went as it should, saves the window to that PNG file, and ends.
local Game = require("game")

local COLORS = {
  [Game.ZOMBIES] = { 0.45, 0.8, 0.35 },
  [Game.PLAYER] = { 0.4, 0.7, 1 },
  [Game.BULLETS] = { 1, 0.9, 0.4 },
}
local DOT = 32 -- The width of the picture of a body, in pixels.
local TRIAL_FRAMES = 900

local jostle, game, dots, picture
local lag = 0

---@return love.SpriteBatch
local function make_dots()
  local canvas = love.graphics.newCanvas(DOT, DOT)
  canvas:renderTo(function()
    love.graphics.circle("fill", DOT / 2, DOT / 2, DOT / 2)
  end)
  return love.graphics.newSpriteBatch(canvas, 8192, "stream")
end

---@param arguments string[]
function love.load(arguments)
  assert(#arguments >= 2, "usage: love examples/love HEADER LIBRARY [PICTURE]")
  local header = assert(io.open(arguments[1], "rb"))
  jostle = require("jostle")(header:read("*a"), arguments[2])
  header:close()
  game, dots, picture = Game.new(jostle), make_dots(), arguments[3]
end

---@return number, number
local function heading()
  local down = love.keyboard.isDown
  local x = (down("right", "d") and 1 or 0) - (down("left", "a") and 1 or 0)
  local y = (down("down", "s") and 1 or 0) - (down("up", "w") and 1 or 0)
  local length = math.max(1, math.sqrt(x * x + y * y))
  return x / length, y / length
end

--- The player walks in a circle. The horde must come within range, and every body must be accounted for.
local function play_trial()
  for frame = 1, TRIAL_FRAMES do
    game:update(math.cos(frame / 40), math.sin(frame / 40))
  end
  local poses, count = game:poses()
  local zombies = 0
  for i = 0, count - 1 do
    zombies = zombies + (poses[i].layer == Game.ZOMBIES and 1 or 0)
  end
  local stepped, message = pcall(jostle.world_step, game.world, -1)
  print(("%d zombies, %d kills, health %.0f"):format(zombies, game.kills, game.health))
  local passed = zombies == game.zombies and game.kills > 0 and not stepped and message:find("dt")
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(picture, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    love.event.quit(passed and 0 or 1)
  end)
end

---@param dt number
function love.update(dt)
  if picture then
    return game.frame == 0 and play_trial()
  end
  -- A slow machine plays in slow motion, and does not fall ever further behind.
  lag = math.min(lag + dt, 3 * Game.DT)
  while lag >= Game.DT and game.health > 0 do
    game:update(heading())
    lag = lag - Game.DT
  end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  elseif key == "r" then
    game = Game.new(jostle)
  end
end

local function draw_town()
  love.graphics.setColor(0.3, 0.32, 0.38)
  for _, house in ipairs(game.houses) do
    love.graphics.rectangle("fill", house.x, house.y, Game.TILE, Game.TILE)
  end
  dots:clear()
  local poses, count = game:poses()
  for i = 0, count - 1 do
    local pose = poses[i]
    local scale = 2 * pose.radius / DOT
    dots:setColor(COLORS[pose.layer])
    dots:add(pose.position.x, pose.position.y, 0, scale, scale, DOT / 2, DOT / 2)
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(dots)
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  love.graphics.clear(0.08, 0.09, 0.11)
  love.graphics.scale(math.min(width / Game.WIDTH, height / Game.HEIGHT))
  draw_town()
  love.graphics.origin()
  local health = game.health > 0 and ("Health %d"):format(math.ceil(game.health)) or "Eaten. Press R to play again"
  love.graphics.printf(("%s    Zombies %d    Kills %d"):format(health, game.zombies, game.kills), 0, 8, width, "center")
end
