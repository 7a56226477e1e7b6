-- examples/blast.mote from start to end, composed into cells, for LuaJIT. A tick is one whole explosion.
local ffi = require("ffi")
local random, cos, sin, abs = math.random, math.cos, math.sin, math.abs
local floor, sqrt, max, min = math.floor, math.sqrt, math.max, math.min

ffi.cdef([[
  typedef struct { double x, y, to_x, to_y, speed, peak; int32_t age; } flame;
  typedef struct { double x, y; int32_t born; } ember;
  typedef struct { uint32_t glyph; uint8_t fg[4], bg[4]; } tile;
]])

local SIDE, CENTRE = 61, 30

---@param radius integer
---@return Workload
return function(radius)
  local flames, embers, tiles = ffi.new("flame[540]"), ffi.new("ember[4096]"), ffi.new("tile[?]", SIDE * SIDE)
  local explosions, drawn, sum_x, sum_y = 0, 0, 0, 0

  -- From yellow with this much green, `t` of the way to dark red.
  local function paint(x, y, green, t)
    local tile = tiles[floor(y + 0.5) * SIDE + floor(x + 0.5)]
    local bg = tile.bg
    tile.glyph = 32
    tile.fg[0], tile.fg[1], tile.fg[2] = 255, 255, 255
    bg[0] = bg[0] * 0.2 + (255 + (0x85 - 255) * t) * 0.8 + 0.5
    bg[1] = bg[1] * 0.2 + (green + (0x1e - green) * t) * 0.8 + 0.5
    bg[2] = bg[2] * 0.2 + 0.5
    drawn, sum_x, sum_y = drawn + 1, sum_x + x, sum_y + y
  end

  local function spawn(count, tick)
    local slowing = abs(sin(tick))
    for i = 0, 179 do
      local p, angle = flames[count + i], (tick * 180 + i) * math.pi / 90
      p.x, p.y, p.to_x, p.to_y = CENTRE, CENTRE, CENTRE + radius * cos(angle), CENTRE + radius * sin(angle)
      p.speed, p.peak, p.age = max(0.1, 2 - random() - slowing), 255, 0
    end
    return count + 180
  end

  local function explode()
    local before, count, ember_count, last_ember, spent, tick = drawn, 0, 0, -1, false, 0
    while tick < 3 or count > 0 or tick <= last_ember do
      if tick < 3 then count = spawn(count, tick) end
      local kept, any_arrived = 0, false
      for i = 0, count - 1 do
        local p = flames[i]
        local dx, dy = p.to_x - p.x, p.to_y - p.y
        local share = min(p.speed / sqrt(dx * dx + dy * dy), 1)
        p.x, p.y = p.x + dx * share, p.y + dy * share
        local arrived = floor(p.x + 0.5) == floor(p.to_x + 0.5) and floor(p.y + 0.5) == floor(p.to_y + 0.5)
        any_arrived = any_arrived or arrived
        if not spent then
          if random() < 0.3 then p.peak = floor(p.peak * (0.7 + 0.02 * random()) + 0.5) end
          paint(p.x, p.y, p.peak, 0)
        else
          paint(p.x, p.y, p.peak, min(p.age / 2.4, 1))
          p.age = p.age + 1
          if random() < 0.01 then
            local first, second = embers[ember_count], embers[ember_count + 1]
            first.x, first.y, first.born, second.x, second.y, second.born = p.x, p.y, tick + 1, p.x, p.y, tick + 2
            ember_count, last_ember = ember_count + 2, tick + 4
          end
        end
        if not arrived and p.age < 3 then
          flames[kept] = p
          kept = kept + 1
        end
      end
      for i = 0, ember_count - 1 do
        local age = tick - embers[i].born
        if age >= 0 and age < 3 then paint(embers[i].x, embers[i].y, 255, 1 - age / 6) end
      end
      count, spent, tick = kept, spent or any_arrived, tick + 1
    end
    explosions = explosions + 1
    return drawn - before
  end

  return { tick = explode, census = function() return drawn / explosions, sum_x / drawn, sum_y / drawn end }
end
