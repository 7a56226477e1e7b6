-- A game that calls each method of the adapter for LÖVE. test_love.py packs it into a .love file.
local mote = require("mote")

local function fails_with(text, ...)
  local ran, reason = pcall(...)
  assert(not ran and reason:find(text, 1, true), tostring(reason))
end

local function colour_at(world, x, y, prepare, options)
  local canvas = love.graphics.newCanvas(64, 64)
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0, 0, 0, 1)
  if prepare then prepare() end
  world:draw(options)
  assert(love.graphics.getBlendMode() == "alpha")
  love.graphics.pop()
  local r, g, b = canvas:newImageData():getPixel(x, y)
  return ("%02x%02x%02x"):format(r * 255 + 0.5, g * 255 + 0.5, b * 255 + 0.5)
end

local function check_loading(world)
  local loaded, message = world:load("absent.mote")
  assert(not loaded and message:find("absent.mote", 1, true), message)
  loaded, message = world:load("fx/fx.mote")
  assert(loaded and message:find("absent.png", 1, true) and not message:find("card.png", 1, true), message)
  assert(world:load())
  fails_with("no effect `nothing`", world.play, world, "nothing", 0, 0)
  fails_with("no parameter `sise`", world.play, world, "box", 0, 0, { parameters = { sise = 2 } })
end

local function check_steering(world)
  local parameters = { tints = { "blue", { 1, 0, 0 } }, which = 1, half = 4, shift = { 10, 0 }, shown = true }
  local box = world:play("box", 10, 20, { parameters = parameters, tag = 7 })
  world:step()
  assert(colour_at(world, 20, 20) == "ff0000" and colour_at(world, 26, 20) == "000000")
  assert(colour_at(world, 20, 20, nil, { layers = { 1, 9 } }) == "000000")

  assert(world:set(box, "which", 0) and world:teleport(box, 5000, 5000))
  world:step()
  assert(colour_at(world, 32, 32, function() love.graphics.translate(32 - 5010, 32 - 5000) end) == "0000ff")
  assert(world:glide(box, 32, 32, 0.05) and world:pose(box, math.pi / 2, 2, 2, 0x000080ff))
  world:advance(0.2)
  assert(colour_at(world, 32, 57) == "000080")

  assert(world:kill(box) and not world:is_playing(box) and not world:stop(box))
  local heard = {}
  for event in world:events() do
    assert(event.instance == box and event.tag == 7)
    heard[#heard + 1] = event.kind .. " " .. event.name .. " " .. event.value
  end
  assert(table.concat(heard, ", ") == "signal born 3, finished  0", table.concat(heard, ", "))
end

local function check_textures(world)
  local card = world:play("card", 32, 32)
  world:step()
  assert(colour_at(world, 6, 2) == "ff3c28")
  world:kill(card)

  local pixels = love.image.newImageData(1, 1)
  pixels:setPixel(0, 0, 0, 1, 0, 1)
  world:set_atlas("sprites", mote.make_texture(pixels), 1, 1)
  world:play("tile", 32, 32)
  world:step()
  assert(colour_at(world, 32, 32) == "00ff00")
end

function love.errorhandler(reason)
  print(debug.traceback(reason))
  os.exit(1)
end

function love.load()
  local world = mote.new_world({ particles = 1000 })
  check_loading(world)
  check_steering(world)
  check_textures(world)
  print("all held")
  love.event.quit()
end
