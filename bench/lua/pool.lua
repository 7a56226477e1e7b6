-- bench/scripts/pool.mote. Tables suit the interpreters, and an array of C structs suits LuaJIT's compiler.

---@class Spark
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field left number
---@field span number
---@field lit integer

---@param slots integer
---@return Spark[]
local function make_pool(slots)
  if jit and jit.status() then
    return require("ffi").new("struct { double x, y, vx, vy, left, span; int32_t lit; }[?]", slots + 1)
  end
  local pool = {}
  for i = 1, slots do
    pool[i] = { x = 0.0, y = 0.0, vx = 0.0, vy = 0.0, left = 0.0, span = 1.0, lit = 0 }
  end
  return pool
end

---@param sparks Spark[]
---@param slots integer
---@param first integer
---@param due integer
local function refill(sparks, slots, first, due)
  for born = first, due - 1 do
    local across = born * 37 % 101 / 100.0
    local up = born * 53 % 89 / 88.0
    local span = 1.5 + 0.5 * across
    local s = sparks[born % slots + 1]
    s.x, s.y, s.vx, s.vy = 400.0, 500.0, 600.0 * across - 300.0, -400.0 - 500.0 * up
    s.left, s.span, s.lit = span, span, 1
  end
end

---@param sparks Spark[]
---@param slots integer
---@param dt number
local function fly(sparks, slots, dt)
  local fall, keep = 200.0 * dt, 0.95
  for i = 1, slots do
    local s = sparks[i]
    if s.lit == 1 then
      local vx = s.vx * keep
      local vy = (s.vy + fall) * keep
      local left = s.left - dt
      s.x, s.y, s.vx, s.vy, s.left = s.x + vx * dt, s.y + vy * dt, vx, vy, left
      if left <= 0.0 then s.lit = 0 end
    end
  end
end

---@param slots integer
---@return Workload
return function(slots)
  local sparks, born, ticks = make_pool(slots), 0, 0

  local function tick()
    ticks = ticks + 1
    local due = math.floor(ticks * slots / 120)
    refill(sparks, slots, born, due)
    born = due
    fly(sparks, slots, 1 / 60)
    return slots
  end

  local function census()
    local alive, x, y = 0, 0.0, 0.0
    for i = 1, slots do
      local s = sparks[i]
      if s.lit == 1 then alive, x, y = alive + 1, x + s.x, y + s.y end
    end
    return alive, x / alive, y / alive
  end

  return { tick = tick, census = census }
end
