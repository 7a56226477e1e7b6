-- A torch that follows the mouse, and a firework for each click.
-- Given FILE EFFECT TICK, it holds that tick of that effect in the middle, to compare with `mote render`.
local mote = require("mote")

local tints = { 0x40c0ffff, 0xff50a0ff, 0x70ff70ff, 0xffc040ff }
local mouse = { x = 400, y = 300 }
local launches = 0
local world, torch

local function read_from_disk(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function load(path)
  local _, warning = assert(world:load(path))
  if warning then io.stderr:write(warning, "\n") end
end

function love.load(arguments)
  local file, effect, tick = arguments[1], arguments[2], tonumber(arguments[3])
  if tick then
    world = mote.new_world({ particles = 50000, read = read_from_disk })
    load(file)
    world:play(effect, mouse.x, mouse.y, { seed = 0 })
    for _ = 0, tick do world:step() end
  else
    world = mote.new_world({ particles = 50000, interpolate = true })
    load("demo.mote")
    torch = world:play("torch", mouse.x, mouse.y)
    world:prewarm(torch, 20)
  end
end

function love.mousemoved(x, y)
  mouse.x, mouse.y = x, y
end

function love.mousepressed(x, y)
  if not torch then return end
  world:play("rocket", 400, 600, { target = { x, y }, parameters = { tint = tints[launches % #tints + 1] } })
  launches = launches + 1
end

function love.keypressed(key)
  if key == "q" then love.event.quit() end
end

function love.update(seconds)
  if not torch then return end
  world:glide(torch, mouse.x, mouse.y, seconds)
  world:advance(seconds)
end

function love.draw()
  world:draw()
end
