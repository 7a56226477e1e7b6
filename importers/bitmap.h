// Image files, in memory.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mote::importers {

// Its text ends a sentence that starts with the image: "is damaged".
struct BadImage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Bitmap {
  // Transparent. Throws BadImage if it would be too large.
  Bitmap(size_t columns, size_t rows);

  size_t width;
  size_t height;
  std::vector<uint8_t> rgba;  // Row by row from the top.
};

bool is_png(std::string_view bytes);
// A PNG or TIFF. Its colours are not premultiplied. These throw BadImage.
Bitmap decode_image(std::string_view bytes);
Bitmap decode_tiff(std::string_view bytes);
std::string encode_png(const Bitmap& bitmap);

// Whether no colour is brighter than its alpha, and some are partly transparent.
bool looks_premultiplied(const Bitmap& bitmap);
void divide_by_alpha(Bitmap& bitmap);

// The file in base64 text, which may be of gzip or zlib. Throws BadImage.
std::string unpack_embedded(std::string_view text);
// With no padding.
std::string to_base64(std::string_view bytes);

}  // namespace mote::importers
