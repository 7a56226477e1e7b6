-- Columns of numbers: FFI arrays under LuaJIT, and plain tables elsewhere.
local has_ffi, ffi = pcall(require, "ffi")
local columns = {}

---@param size integer
---@return number[] column Indexed from 1.
function columns.new(size)
  if has_ffi then
    return ffi.new("double[?]", size + 1)
  end
  local column = {}
  for i = 1, size do
    column[i] = 0.0
  end
  return column
end

---@param count integer
---@param xs number[]
---@param ys number[]
---@return number, number, number
function columns.census(count, xs, ys)
  local x, y = 0, 0
  for i = 1, count do
    x, y = x + xs[i], y + ys[i]
  end
  return count, x / count, y / count
end

return columns
