-- Mote in a LÖVE game, version 11.3 or later. Copy this folder into yours, and put mote.h and the shared library
-- in it. What has no method here is in `mote.C`, which takes `world.pointer`.
local ffi = require("ffi")
local package_name = (...):gsub("%.init$", "")
local C = require(package_name .. ".library")
local Drawer = require(package_name .. ".drawer")

local mote = { C = C, make_texture = Drawer.make_texture }

---@alias mote.Instance ffi.cdata* Compare with ==. As a table's key, use tostring.

---@class mote.World
local World = {}
World.__index = World

local function sized(name, fields)
  local struct = ffi.new(name, fields or {})
  struct.size = ffi.sizeof(name)
  return struct
end

local function fault_of(self)
  return ffi.string(C.mote_error(self.pointer))
end

-- An instance may end at any time, so steering one that has is no error.
local function check(self, result)
  if result ~= C.MOTE_OK and result ~= C.MOTE_STALE_HANDLE then error(fault_of(self), 3) end
  return result == C.MOTE_OK
end

-- LuaJIT has room for few callbacks, so all worlds share one. These are the loading world's reader and last file.
local reading, last_read
local read_callback = ffi.cast("bool (*)(void*, const char*, const void**, size_t*)", function(_, path, bytes, count)
  local ran, text = pcall(reading or love.filesystem.read, ffi.string(path))
  if not ran or type(text) ~= "string" then return false end
  last_read = text
  bytes[0], count[0] = last_read, #last_read
  return true
end)

--- Takes the fields of mote_options, and `read`, which gives a file's bytes in place of love.filesystem.read.
---@param options table?
---@return mote.World
function mote.new_world(options)
  options = options or {}
  local c_options = sized("mote_options", options)
  c_options.reader.read = read_callback
  local pointer = ffi.new("mote_world*[1]")
  local result = C.mote_create(c_options, pointer)
  if result ~= C.MOTE_OK then error(ffi.string(C.mote_result_text(result)), 2) end
  return setmetatable({
    pointer = ffi.gc(pointer[0], C.mote_destroy),
    drawer = Drawer.new(options.particles or 16384),
    draw_options = sized("mote_draw_options"),
    read = options.read,
  }, World)
end

--- Loads or reloads a file with its imports and images, or with no path the library of effects.
---@param path string?
---@return boolean? loaded
---@return string? message The errors, or else any warnings and the images that failed.
function World:load(path)
  reading = self.read
  local result = path and C.mote_load_file(self.pointer, path) or C.mote_load_library(self.pointer)
  if result ~= C.MOTE_OK then return nil, fault_of(self) end
  local lines = {}
  while C.mote_diagnostic_at(self.pointer, #lines) ~= nil do
    lines[#lines + 1] = ffi.string(C.mote_diagnostic_at(self.pointer, #lines).text)
  end
  for _, fault in ipairs(self.drawer:load_images(self.pointer)) do lines[#lines + 1] = fault end
  return true, lines[1] and table.concat(lines, "\n")
end
-- It calls back into Lua to read, which compiled code may not.
jit.off(World.load)

-- A colour is 0xRRGGBBAA, a name, or LÖVE's {r, g, b, a} from 0 to 1.
local function color_of(given)
  if type(given) == "number" then return given end
  if type(given) == "string" then
    local color = ffi.new("uint32_t[1]")
    if not C.mote_parse_color(given, color) then error(("`%s` is no colour"):format(given), 0) end
    return color[0]
  end
  local color = 0
  for i = 1, 4 do color = color * 256 + math.floor(math.max(0, math.min(given[i] or 1, 1)) * 255 + 0.5) end
  return color
end

local LIST_TYPES = {
  [C.MOTE_INT_LIST] = "int32_t[?]",
  [C.MOTE_FLOAT_LIST] = "float[?]",
  [C.MOTE_COLOR_LIST] = "uint32_t[?]",
}

-- Lua's values say too little, so the parameter's own type decides. `kept` holds what must outlive the call.
local function fill_parameter(parameter, name, given, model, kept)
  if model == nil then error(("the effect has no parameter `%s`"):format(name), 0) end
  local kind, value = model.type, parameter.value
  parameter.name, value.type = name, kind
  if kind == C.MOTE_FLOAT then
    value.x = given
  elseif kind == C.MOTE_VEC2 then
    value.x, value.y = given[1], given[2]
  elseif kind == C.MOTE_COLOR then
    value.integer = color_of(given)
  elseif kind == C.MOTE_ATOM or kind == C.MOTE_TEXT then
    value.text = given
  elseif LIST_TYPES[kind] then
    local items = ffi.new(LIST_TYPES[kind], #given)
    for i, item in ipairs(given) do items[i - 1] = kind == C.MOTE_COLOR_LIST and color_of(item) or item end
    kept[#kept + 1] = items
    value.integer, value.text = #given, ffi.cast("const char*", items)
  else
    value.integer = given
  end
end

--- Takes `target` as {x, y}, `parameters` by name, `seed`, `tag` and `follows_reloads`.
---@param effect string
---@param x number
---@param y number
---@param options table?
---@return mote.Instance? instance Nil if the world is full.
function World:play(effect, x, y, options)
  options = options or {}
  if C.mote_find_effect(self.pointer, effect) == nil then error(("there is no effect `%s`"):format(effect), 2) end
  local count = 0
  for _ in pairs(options.parameters or {}) do count = count + 1 end
  local parameters = ffi.new("mote_parameter[?]", count)
  local c_options = sized("mote_play_options", {
    parameters = parameters,
    parameter_count = count,
    seed = options.seed,
    has_seed = options.seed ~= nil,
    tag = options.tag,
    follows_reloads = options.follows_reloads,
  })
  self.kept = { parameters }
  for name, given in pairs(options.parameters or {}) do
    count = count - 1
    fill_parameter(parameters[count], name, given, C.mote_get_default(self.pointer, effect, name), self.kept)
  end
  local instance = ffi.new("mote_instance[1]")
  local result = C.mote_play(self.pointer, effect, { x, y }, options.target or { x, y }, c_options, instance)
  if result == C.MOTE_FULL then return nil end
  check(self, result)
  return instance[0]
end

---@param instance mote.Instance?
---@return boolean
function World:is_playing(instance)
  return C.mote_is_playing(self.pointer, instance or 0)
end

--- This and the methods down to `kill` take an instance, and return false if it has ended.
---@param name string
function World:set(instance, name, value)
  if not self:is_playing(instance) then return false end
  local parameter = ffi.new("mote_parameter")
  self.kept = {}
  fill_parameter(parameter, name, value, C.mote_get_parameter(self.pointer, instance, name), self.kept)
  return (check(self, C.mote_set_parameter(self.pointer, instance, parameter)))
end

--- Call it with the time that you are about to pass to `advance`.
---@param target number[]?
function World:glide(instance, x, y, seconds, target)
  return (check(self, C.mote_glide(self.pointer, instance or 0, { x, y }, target or { x, y }, seconds)))
end

---@param target number[]?
function World:teleport(instance, x, y, target)
  return (check(self, C.mote_teleport(self.pointer, instance or 0, { x, y }, target or { x, y })))
end

---@param rotation number In radians.
---@param scale_x number? Negative flips it.
---@param scale_y number?
---@param tint number|string|number[]|nil
function World:pose(instance, rotation, scale_x, scale_y, tint)
  local color = color_of(tint or 0xffffffff)
  local rgba = {}
  for i = 1, 4 do rgba[i] = math.floor(color / 256 ^ (4 - i)) % 256 end
  local scale = { scale_x or 1, scale_y or scale_x or 1 }
  return (check(self, C.mote_set_pose(self.pointer, instance or 0, rotation, scale, rgba)))
end

---@param ticks integer
function World:prewarm(instance, ticks)
  return (check(self, C.mote_prewarm(self.pointer, instance or 0, ticks)))
end

function World:stop(instance)
  return (check(self, C.mote_stop(self.pointer, instance or 0)))
end

function World:kill(instance)
  return (check(self, C.mote_kill(self.pointer, instance or 0)))
end

---@param seconds number
function World:advance(seconds)
  check(self, C.mote_advance(self.pointer, seconds))
end

function World:step()
  check(self, C.mote_step(self.pointer))
end

local EVENT_KINDS = { [0] = "signal", "finished", "reached", "overspent" }

local function next_event(self)
  local event = C.mote_poll_event(self.pointer)
  if event == nil then return nil end
  return {
    kind = EVENT_KINDS[event.kind],
    name = ffi.string(event.name),
    instance = event.instance,
    tag = tonumber(event.tag),
    x = event.position.x,
    y = event.position.y,
    value = event.value,
  }
end

--- For `for event in world:events() do`.
function World:events()
  return next_event, self
end

local NO_OPTIONS = {}

--- Draws under the present transform. Takes `layers` as {lowest, highest}, `instance`, `whole_pixels`, and for effects
--- of cells `cell` as {width, height}.
---@param options table?
function World:draw(options)
  options = options or NO_OPTIONS
  local c_options, layers, cell = self.draw_options, options.layers, options.cell or NO_OPTIONS
  c_options.by_layer = layers ~= nil
  c_options.lowest_layer, c_options.highest_layer = layers and layers[1] or 0, layers and layers[2] or 0
  c_options.instance = options.instance or 0
  c_options.whole_pixels = options.whole_pixels or false
  self.drawer:draw(self.pointer, c_options, cell[1] or 1, cell[2] or 1)
end

--- Gives the tiles for `shape = :sprite`, or for glyphs in the order of code page 437.
---@param kind "sprites"|"glyphs"
---@param texture love.Image From mote.make_texture.
function World:set_atlas(kind, texture, columns, rows)
  self.drawer.mesh[kind] = { columns, rows }
  self.drawer.textures[kind == "sprites" and C.MOTE_TEXTURE_SPRITES or C.MOTE_TEXTURE_GLYPHS] = texture
end

return mote
