-- bench/effects/swarm.mote, for LuaJIT.
local bit = require("bit")
local ffi = require("ffi")
local columns = require("columns")
local bxor, lshift, rshift, tobit = bit.bxor, bit.lshift, bit.rshift, bit.tobit
local random, floor, min = math.random, math.floor, math.min

local ACROSS, DOWN = 0x4f1bbcdd, 0x3c6ef373
local stops = ffi.new("double[4][4]", { { 255, 255, 255, 255 }, { 255, 192, 64, 255 }, { 224, 48, 96, 255 },
  { 32, 16, 64, 0 } })

---@param point integer
---@return number, number
local function slopes(point)
  local bits = tonumber(ffi.cast("int32_t", bxor(point, rshift(point, 15)) * 0x2c1b3c6dLL))
  return bits, lshift(bits, 12)
end

---@param x number
---@param y number
---@return number, number
local function curl(x, y)
  local left, top = floor(x), floor(y)
  local dx, dy = x - left, y - top
  local corner = tobit(left * ACROSS + top * DOWN + 0x68bc21eb)
  local ax, ay = slopes(corner)
  local bx, by = slopes(tobit(corner + ACROSS))
  local cx, cy = slopes(tobit(corner + DOWN))
  local ex, ey = slopes(tobit(corner + ACROSS + DOWN))
  local a, b = ax * dx + ay * dy, bx * (dx - 1) + by * dy
  local c, e = cx * dx + cy * (dy - 1), ex * (dx - 1) + ey * (dy - 1)
  local u, v = dx * dx * (3 - 2 * dx), dy * dy * (3 - 2 * dy)
  local twist = a - b - c + e
  local along_x = ax + (bx - ax) * u + (cx - ax + (ax - bx - cx + ex) * u) * v + (b - a + twist * v) * 6 * dx * (1 - dx)
  local along_y = ay + (by - ay) * u + (cy - ay + (ay - by - cy + ey) * u) * v + (c - a + twist * u) * 6 * dy * (1 - dy)
  return along_y * (1.5 / 2 ^ 31), along_x * (-1.5 / 2 ^ 31)
end

---@param alive integer
---@return Workload
return function(alive)
  local room = alive * 2
  local x, y, vx, vy = columns.new(room), columns.new(room), columns.new(room), columns.new(room)
  local done, step, color = columns.new(room), columns.new(room), ffi.new("uint8_t[?][4]", room + 1)
  local count, owed = 0, 0

  local function tick()
    owed = owed + alive / 180
    local born = floor(owed)
    owed = owed - born
    for i = count + 1, count + born do
      x[i], y[i], vx[i], vy[i], done[i], step[i] = 800 * random(), 600 * random(), 0, 0, 0, 1 / random(120, 240)
    end
    local kept = 0
    for i = 1, count + born do
      local t = done[i]
      if t < 0.9999 then
        kept = kept + 1
        local flow_x, flow_y = curl(x[i] * 0.01, y[i] * 0.01)
        local u, v, s = vx[i] * 0.9 + flow_x * 20, vy[i] * 0.9 + flow_y * 20, step[i]
        x[kept], y[kept], vx[kept], vy[kept] = x[i] + u * (1 / 60), y[i] + v * (1 / 60), u, v
        done[kept], step[kept] = t + s, s
        local stop = min(floor(t * 3), 2)
        local from, to, share, out = stops[stop], stops[stop + 1], t * 3 - stop, color[kept]
        out[0] = from[0] + (to[0] - from[0]) * share + 0.5
        out[1] = from[1] + (to[1] - from[1]) * share + 0.5
        out[2] = from[2] + (to[2] - from[2]) * share + 0.5
        out[3] = from[3] + (to[3] - from[3]) * share + 0.5
      end
    end
    count = kept
    return kept
  end

  return { tick = tick, census = function() return columns.census(count, x, y) end }
end
