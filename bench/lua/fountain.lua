-- examples/fountain.mote
local columns = require("columns")
local random, cos, sin, floor, rad = math.random, math.cos, math.sin, math.floor, math.rad

---@param alive integer
---@return Workload
return function(alive)
  local room = alive * 2
  local xs, ys, vxs, vys = columns.new(room), columns.new(room), columns.new(room), columns.new(room)
  local dones, steps, sizes = columns.new(room), columns.new(room), columns.new(room)
  local count, owed = 0, 0

  local function spawn()
    owed = owed + alive / 90
    local born = floor(owed)
    owed = owed - born
    for i = count + 1, count + born do
      local speed, angle = 300 + 600 * random(), rad(250 + 40 * random())
      xs[i], ys[i], vxs[i], vys[i] = 0.0, 0.0, speed * cos(angle), speed * sin(angle)
      dones[i], steps[i] = 0.0, 1 / floor(60.5 + 60 * random())
    end
    count = count + born
  end

  local function tick()
    spawn()
    local x, y, vx, vy, done, step, size = xs, ys, vxs, vys, dones, steps, sizes
    local kept = 0
    for i = 1, count do
      local t = done[i]
      if t < 0.9999 then
        kept = kept + 1
        local u, v, s = vx[i] * 0.95, (vy[i] + 200 / 60) * 0.95, step[i]
        x[kept], y[kept], vx[kept], vy[kept] = x[i] + u * (1 / 60), y[i] + v * (1 / 60), u, v
        done[kept], step[kept], size[kept] = t + s, s, 3 * (1 - t)
      end
    end
    count = kept
    return kept
  end

  return { tick = tick, census = function() return columns.census(count, xs, ys) end }
end
