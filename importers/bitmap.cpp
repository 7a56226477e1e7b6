#include "importers/bitmap.h"

#include <png.h>

#include <algorithm>

namespace mote::importers {

namespace {

constexpr size_t kMostImageSide = 8192;
constexpr size_t kMostImagePixels = size_t{4096} * 4096;

struct PngImage : png_image {
  PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
  PngImage(const PngImage&) = delete;
  PngImage& operator=(const PngImage&) = delete;
  ~PngImage() { png_image_free(this); }
};

Bitmap decode_png(std::string_view bytes) {
  PngImage image;
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) throw BadImage("is damaged");
  Bitmap bitmap(image.width, image.height);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (png_image_finish_read(&image, nullptr, bitmap.rgba.data(), 0, nullptr) == 0)
    throw BadImage("is damaged");
  return bitmap;
}

}  // namespace

Bitmap::Bitmap(size_t columns, size_t rows) : width(columns), height(rows) {
  if (width == 0 || height == 0) throw BadImage("is empty");
  if (std::max(width, height) > kMostImageSide || width * height > kMostImagePixels)
    throw BadImage("is too large, at " + std::to_string(width) + " by " + std::to_string(height) + " pixels");
  rgba.resize(4 * width * height);
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Bitmap decode_image(std::string_view bytes) {
  if (is_png(bytes)) return decode_png(bytes);
  if (bytes.starts_with("II") || bytes.starts_with("MM")) return decode_tiff(bytes);
  throw BadImage("is neither a PNG nor a TIFF");
}

std::string encode_png(const Bitmap& bitmap) {
  PngImage image;
  image.width = static_cast<uint32_t>(bitmap.width);
  image.height = static_cast<uint32_t>(bitmap.height);
  image.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, bitmap.rgba.data(), 0, nullptr) == 0)
    throw BadImage("cannot be made a PNG");
  return bytes.substr(0, size);
}

bool looks_premultiplied(const Bitmap& bitmap) {
  bool has_soft_pixel = false;
  for (size_t i = 0; i < bitmap.rgba.size(); i += 4) {
    const uint8_t* pixel = &bitmap.rgba[i];
    if (std::max({pixel[0], pixel[1], pixel[2]}) > pixel[3]) return false;
    has_soft_pixel |= pixel[3] > 0 && pixel[3] < 255;
  }
  return has_soft_pixel;
}

void divide_by_alpha(Bitmap& bitmap) {
  for (size_t i = 0; i < bitmap.rgba.size(); i += 4) {
    const int alpha = bitmap.rgba[i + 3];
    for (size_t k = i; alpha > 0 && k < i + 3; ++k)
      bitmap.rgba[k] = static_cast<uint8_t>(std::min((255 * bitmap.rgba[k] + alpha / 2) / alpha, 255));
  }
}

}  // namespace mote::importers
