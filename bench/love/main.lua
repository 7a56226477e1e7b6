-- examples/fountain.mote as a ParticleSystem. Only its update is timed.
local SIDE = 512

-- A ParticleSystem does not tell where its particles are, so they are drawn as points of light and counted.
---@param system table
---@return number, number, number
local function census(system)
  local canvas = love.graphics.newCanvas(SIDE, SIDE, { format = "r32f" })
  canvas:renderTo(function()
    love.graphics.setBlendMode("add")
    love.graphics.draw(system, SIDE / 2, SIDE - 100)
  end)
  local pixels = canvas:newImageData()
  local light, sum_x, sum_y = 0, 0, 0
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      local value = pixels:getPixel(x, y)
      light, sum_x, sum_y = light + value, sum_x + value * (x + 0.5), sum_y + value * (y + 0.5)
    end
  end
  return system:getCount(), sum_x / light - SIDE / 2, sum_y / light - (SIDE - 100)
end

---@param arguments string[]
function love.load(arguments)
  local alive = tonumber(arguments[1])
  local dot = love.image.newImageData(1, 1)
  dot:setPixel(0, 0, 1, 1, 1, 1)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(dot), alive * 2)
  system:setEmissionRate(alive / 1.5)
  system:setParticleLifetime(1, 2)
  system:setSpeed(300, 900)
  system:setDirection(math.rad(270))
  system:setSpread(math.rad(40))
  system:setLinearAcceleration(0, 200)
  system:setLinearDamping((1 / 0.95 - 1) * 60)
  system:setSizes(3, 0)
  require("serve")({
    tick = function()
      system:update(1 / 60)
      return system:getCount()
    end,
    census = function()
      -- The census weighs each particle alike.
      system:setSizes(1)
      system:update(1e-9)
      local live, x, y = census(system)
      system:setSizes(3, 0)
      return live, x, y
    end,
  })
  love.event.quit()
end
