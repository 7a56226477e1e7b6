#include <zlib.h>

#include <algorithm>

#include "base/utf8.h"
#include "input/fault.h"
#include "input/map.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

// Chance would never get a REXPaint picture past gzip's checksum.
constexpr std::string_view kRexPaintVersion = "\xff\xff\xff\xff";

std::string gzipped(std::string_view bytes) {
  constexpr int kGzipHeader = 16;
  z_stream stream{};
  require(deflateInit2(&stream, 0, Z_DEFLATED, MAX_WBITS + kGzipHeader, 1, Z_DEFAULT_STRATEGY) == Z_OK,
          "zlib starts");
  std::string plain(bytes);
  std::string packed(deflateBound(&stream, plain.size()) + plain.size(), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

void require_sound(const tool::Map& map) {
  const auto [width, height] = map.size;
  require(std::min(width, height) >= 1 && std::max(width, height) <= tool::kMostGridSide, "a map has a size");
  const auto cells = static_cast<size_t>(width) * static_cast<size_t>(height);
  require(map.tiles.size() == cells && map.walls.size() == cells &&
              (map.seen.empty() || map.seen.size() == cells),
          "a map's layers are of its size");
  std::vector<Cell> marks = map.area;
  if (map.origin) marks.push_back(*map.origin);
  if (map.target) marks.push_back(*map.target);
  for (const Cell cell : marks) {
    require(cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height, "a mark is on the map");
    require(map.walls[map.index(cell)] == 0, "a mark is on floor");
  }
  for (const GridTile& tile : map.tiles) require(!is_control(tile.glyph), "a map shows no control character");
  for (const std::string& hint : map.hints) require(!hint.empty(), "a hint says something");
}

}  // namespace

bool try_map(std::string_view bytes) {
  try {
    require_sound(tool::parse_map("fuzz.txt",
                                  bytes.starts_with(kRexPaintVersion) ? gzipped(bytes) : std::string(bytes),
                                  bytes.size() % 4 == 0 ? "x·" : ""));
    return true;
  } catch (const tool::Fault& fault) {
    require(std::string_view(fault.what()).starts_with("fuzz.txt:"), "a refusal names the file");
    require_plain_text(fault.what());
    return false;
  }
}

}  // namespace mote::fuzz
