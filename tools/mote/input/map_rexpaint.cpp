// REXPaint's .xp: gzip around little-endian words. A negative version, the number of layers, and for each its
// width, height and cells, column by column.
#include "input/map_drawing.h"

#ifdef MOTE_HAS_ZLIB

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <span>

#include "input/map.h"

namespace mote::tool {
namespace {

constexpr int32_t kMostLayers = 9;
constexpr size_t kCellBytes = 10;  // A word for the glyph, then two colours.
constexpr Rgba kSeeThrough{255, 0, 255};

constexpr std::u32string_view kCodePageLow = U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
constexpr std::u32string_view kCodePageHigh =  // From 127.
    U"⌂"
    U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■"
    U" ";
static_assert(kCodePageLow.size() == 32 && kCodePageHigh.size() == 129);

// A font of the artist's own may have more tiles, and nothing says what they show.
char32_t glyph_of_tile(uint32_t tile) {
  if (tile < kCodePageLow.size()) return kCodePageLow[tile];
  if (tile < 127) return tile;
  return tile < 256 ? kCodePageHigh[tile - 127] : U'▒';
}

bool is_within(int32_t count, int32_t most) { return count >= 1 && count <= most; }

uint32_t word_at(const uint8_t* bytes) {
  return uint32_t{bytes[0]} | uint32_t{bytes[1]} << 8 | uint32_t{bytes[2]} << 16 | uint32_t{bytes[3]} << 24;
}

// Inflates only what is asked for, so a small file cannot take much memory or time.
class GzipReader {
 public:
  GzipReader(const std::string& path, std::string_view bytes) : path_(path) {
    constexpr int kGzipHeader = 16;
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream_.avail_in = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream_, MAX_WBITS + kGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  ~GzipReader() { inflateEnd(&stream_); }
  GzipReader(const GzipReader&) = delete;
  GzipReader& operator=(const GzipReader&) = delete;

  void read(std::span<uint8_t> bytes) {
    inflate_into(bytes);
    if (stream_.avail_out > 0) refuse("it is cut short");
  }

  int32_t read_number() {
    std::array<uint8_t, 4> bytes{};
    read(bytes);
    return static_cast<int32_t>(word_at(bytes.data()));
  }

  // The checksum comes last.
  void finish() {
    std::array<uint8_t, 1> spare{};
    if (inflate_into(spare) == Z_STREAM_END && stream_.avail_out > 0) return;
    refuse(stream_.avail_out == 0 ? "there is more after its last layer" : "it is cut short");
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw file_fault(path_, "cannot read this as a REXPaint picture: " + reason);
  }

 private:
  int inflate_into(std::span<uint8_t> bytes) {
    stream_.next_out = bytes.data();
    stream_.avail_out = static_cast<uInt>(bytes.size());
    const int status = inflate(&stream_, Z_SYNC_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      refuse("it is damaged, or not compressed with gzip");
    return status;
  }

  const std::string& path_;
  z_stream stream_{};
};

Size read_layer_size(GzipReader& file) {
  const int32_t width = file.read_number();
  const int32_t height = file.read_number();
  if (is_within(width, kMostGridSide) && is_within(height, kMostGridSide) &&
      int64_t{width} * height <= kMostGridCells)
    return {width, height};
  file.refuse(fmt::format("it is {}x{}, and the limit is {} a side and {} cells in all", width, height,
                          kMostGridSide, kMostGridCells));
}

void lay_layer(GzipReader& file, Size size, std::span<GridTile> tiles) {
  const auto width = static_cast<size_t>(size.width);
  std::vector<uint8_t> column(static_cast<size_t>(size.height) * kCellBytes);
  for (size_t x = 0; x < width; ++x) {
    file.read(column);
    for (size_t y = 0; y < static_cast<size_t>(size.height); ++y) {
      const uint8_t* cell = &column[y * kCellBytes];
      const GridTile tile{
          glyph_of_tile(word_at(cell)), {cell[4], cell[5], cell[6]}, {cell[7], cell[8], cell[9]}};
      if (tile.bg != kSeeThrough) tiles[y * width + x] = tile;
    }
  }
}

}  // namespace

MapDrawing read_rexpaint_drawing(const std::string& path, std::string_view bytes) {
  GzipReader file(path, bytes);
  int32_t layers = file.read_number();
  if (layers < 0) layers = file.read_number();  // The earliest files have no version.
  if (!is_within(layers, kMostLayers))
    file.refuse(fmt::format("it has {} layers, and may have from 1 to {}", layers, kMostLayers));
  const Size size = read_layer_size(file);
  MapDrawing drawing{
      .path = path, .format = MapDrawing::Format::RexPaint, .width = static_cast<size_t>(size.width)};
  drawing.tiles.resize(drawing.width * static_cast<size_t>(size.height));
  for (int32_t layer = 0; layer < layers; ++layer) {
    if (layer > 0 && read_layer_size(file) != size) file.refuse("its layers differ in size");
    lay_layer(file, size, drawing.tiles);
  }
  file.finish();
  drawing.rows.resize(static_cast<size_t>(size.height));
  for (size_t i = 0; i < drawing.tiles.size(); ++i) drawing.rows[i / drawing.width] += drawing.tiles[i].glyph;
  return drawing;
}

}  // namespace mote::tool

#else

namespace mote::tool {

MapDrawing read_rexpaint_drawing(const std::string& path, std::string_view /*bytes*/) {
  throw file_fault(path, "this build of mote cannot read a REXPaint picture, as it was made without zlib");
}

}  // namespace mote::tool

#endif
