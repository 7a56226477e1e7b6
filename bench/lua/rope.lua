-- bench/scripts/rope.mote
local abs, sqrt = math.abs, math.sqrt

---@param count integer
---@return Workload
return function(count)
  local rope, ticks = {}, 0
  for i = 1, count do
    rope[i] = { x = 0.0, y = 0.0 }
  end

  local function tick()
    ticks = ticks + 1
    local knots, sag = rope, 30.0 * (1 / 60)
    knots[1].x, knots[1].y = 4.0 * abs(ticks % 400 - 200), 3.0 * abs(ticks % 140 - 70)
    for i = 2, count do
      local ahead, knot = knots[i - 1], knots[i]
      local x, y = ahead.x, ahead.y
      local dx, dy = knot.x - x, knot.y + sag - y
      local apart = sqrt(dx * dx + dy * dy)
      if apart > 0.5 then
        dx, dy = dx * 0.5 / apart, dy * 0.5 / apart
      end
      knot.x, knot.y = x + dx, y + dy
    end
    return count
  end

  local function census()
    local x, y = 0.0, 0.0
    for i = 1, count do
      x, y = x + rope[i].x, y + rope[i].y
    end
    return count, x / count, y / count
  end

  return { tick = tick, census = census }
end
