-- The shared library, with all of mote.h declared. The header is read as it is, so the two cannot drift apart.
local ffi = require("ffi")

local folder = (...):gsub("%.library$", ""):gsub("%.", "/")
local header = assert(love.filesystem.read(folder .. "/mote.h"))
header = header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "\n"):gsub("MOTE_API ", "")
ffi.cdef(header)

local names = { Windows = { "mote.dll", "libmote.dll" }, OSX = { "libmote.dylib" } }
local places = { os.getenv("MOTE_LIBRARY") }
-- A library cannot be loaded from inside a .love file, so it may also lie beside that, or be installed.
for _, prefix in ipairs({
  love.filesystem.getSource() .. "/" .. folder .. "/",
  love.filesystem.getSourceBaseDirectory() .. "/",
  "",
}) do
  for _, name in ipairs(names[ffi.os] or { "libmote.so" }) do places[#places + 1] = prefix .. name end
end

local faults = {}
for _, place in ipairs(places) do
  local found, library = pcall(ffi.load, place)
  if found then return library end
  faults[#faults + 1] = library
end
error("cannot load Mote's shared library:\n" .. table.concat(faults, "\n"))
