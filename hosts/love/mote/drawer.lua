-- Draws a world's batches through one LÖVE mesh, and keeps its images.
local ffi = require("ffi")
local C = require(((...):gsub("drawer$", "library")))

local VERTEX_FORMAT = {
  { "VertexPosition", "float", 2 },
  { "VertexColor", "byte", 4 },
  { "VertexTexCoord", "float", 2 },
}

-- LÖVE's multiply is s * d, and Mote's is s * d + d * (1 - s.a).
local MULTIPLY_SHADER = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 place) {
  vec4 s = Texel(image, uv) * color;
  return vec4(s.rgb + 1.0 - s.a, 1.0);
}]]

local BLEND_MODES = {
  [C.MOTE_BLEND_PREMULTIPLIED] = "alpha",
  [C.MOTE_BLEND_MULTIPLY] = "multiply",
  [C.MOTE_BLEND_SCREEN] = "screen",
}

---@class mote.Drawer
local Drawer = {}
Drawer.__index = Drawer

--- Premultiplies the pixels in place, and makes a texture of them.
---@param pixels love.ImageData
---@return love.Image
function Drawer.make_texture(pixels)
  pixels:mapPixel(function(_, _, r, g, b, a) return r * a, g * a, b * a, a end)
  local texture = love.graphics.newImage(pixels)
  texture:setFilter("linear")
  return texture
end

local function make_stock_texture()
  local pixels = love.image.newImageData(C.MOTE_STOCK_SIDE, C.MOTE_STOCK_SIDE)
  C.mote_make_stock_texture(ffi.cast("mote_rgba*", pixels:getFFIPointer()))
  local texture = love.graphics.newImage(pixels)
  texture:setFilter("linear")
  return texture
end

---@param particles integer
---@return mote.Drawer
function Drawer.new(particles)
  local quads = 2 * particles -- One of cells has a background and a glyph.
  local self = setmetatable({
    vertices = love.data.newByteData(4 * quads * ffi.sizeof("mote_vertex")),
    indices = love.data.newByteData(6 * quads * ffi.sizeof("int32_t")),
    batches = ffi.new("mote_batch[?]", quads),
    triangles = love.graphics.newMesh(VERTEX_FORMAT, 4 * quads, "triangles", "stream"),
    multiply = love.graphics.newShader(MULTIPLY_SHADER),
    textures = { [C.MOTE_TEXTURE_STOCK] = make_stock_texture() },
    images = {}, -- By tag.
    tags = {}, -- By path.
    tag_count = 0,
  }, Drawer)
  self.mesh = ffi.new("mote_mesh", {
    size = ffi.sizeof("mote_mesh"),
    vertices = ffi.cast("mote_vertex*", self.vertices:getFFIPointer()),
    indices = ffi.cast("int32_t*", self.indices:getFFIPointer()),
    batches = self.batches,
    vertex_room = 4 * quads,
    index_room = 6 * quads,
    run_room = quads,
  })
  return self
end

local function check(world, result)
  if result ~= C.MOTE_OK then error(ffi.string(C.mote_error(world)), 0) end
end

local function load_image(self, world, path)
  local bytes, count = ffi.new("const void*[1]"), ffi.new("size_t[1]")
  check(world, C.mote_read_image(world, path, bytes, count))
  local pixels = love.image.newImageData(love.filesystem.newFileData(ffi.string(bytes[0], count[0]), path))
  local texture = Drawer.make_texture(pixels)
  if not self.tags[path] then
    self.tag_count = self.tag_count + 1
    self.tags[path] = self.tag_count
  end
  local tag = self.tags[path]
  local image = ffi.new("mote_image", ffi.sizeof("mote_image"), path, pixels:getWidth(), pixels:getHeight(), nil, tag)
  check(world, C.mote_set_image(world, image))
  self.images[tag] = texture
end
-- It calls back into Lua to read, which compiled code may not.
jit.off(load_image)

--- Reads the images that the world's effects name.
---@return string[] faults A line for each that failed.
function Drawer:load_images(world)
  local faults = {}
  for index = 0, math.huge do
    local wanted = C.mote_image_at(world, index)
    if wanted == nil then break end
    local path = ffi.string(wanted.path)
    local loaded, reason = pcall(load_image, self, world, path)
    if not loaded then faults[#faults + 1] = path .. ": " .. reason end
  end
  return faults
end

-- What the present transform shows of the present canvas, in whole units.
local function visible_area()
  local width, height = love.graphics.getDimensions()
  local canvas = love.graphics.getCanvas()
  if canvas then width, height = canvas:getDimensions() end
  local x1, y1 = love.graphics.inverseTransformPoint(0, 0)
  local x2, y2 = love.graphics.inverseTransformPoint(width, 0)
  local x3, y3 = love.graphics.inverseTransformPoint(0, height)
  local x4, y4 = love.graphics.inverseTransformPoint(width, height)
  local left, top = math.floor(math.min(x1, x2, x3, x4)), math.floor(math.min(y1, y2, y3, y4))
  return left, top, math.ceil(math.max(x1, x2, x3, x4)) - left, math.ceil(math.max(y1, y2, y3, y4)) - top
end

local function draw_batch(self, batch, left, top, shader)
  local texture = self.textures[batch.texture]
  if batch.texture == C.MOTE_TEXTURE_IMAGE then
    texture = self.images[tonumber(batch.image)]
    texture:setFilter(batch.pixel_art and "nearest" or "linear")
  end
  love.graphics.setBlendMode(BLEND_MODES[batch.blend], "premultiplied")
  love.graphics.setShader(batch.blend == C.MOTE_BLEND_MULTIPLY and self.multiply or shader)
  self.triangles:setTexture(texture)
  self.triangles:setDrawRange(batch.first_index + 1, batch.index_count)
  love.graphics.draw(self.triangles, left, top)
end

---@param options ffi.cdata*? A mote_draw_options.
---@param scale_x number
---@param scale_y number
function Drawer:draw(world, options, scale_x, scale_y)
  -- Mote leaves out what lies beyond a screen whose corner is 0, 0, so the area is moved there and back.
  local mesh = self.mesh
  local left, top, width, height = visible_area()
  mesh.camera.x, mesh.camera.y = left / scale_x, top / scale_y
  mesh.scale.x, mesh.scale.y = scale_x, scale_y
  mesh.screen.x, mesh.screen.y = width, height
  mesh.options = options
  check(world, C.mote_draw_vertices(world, mesh))
  if mesh.index_count == 0 then return end

  self.triangles:setVertices(self.vertices, 1, mesh.vertex_count)
  self.triangles:setVertexMap(self.indices, "uint32", mesh.index_count)
  local shader = love.graphics.getShader()
  love.graphics.push("all")
  love.graphics.setColor(1, 1, 1, 1)
  love.graphics.setMeshCullMode("none")
  for i = 0, mesh.run_count - 1 do draw_batch(self, self.batches[i], left, top, shader) end
  love.graphics.pop()
end

return Drawer
