#include "output/png_reader.h"

#include "output/output_error.h"

#ifdef MOTE_HAS_PNG

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <memory>

namespace mote::output {

Image read_png(std::string_view bytes, int64_t most_pixels) {
  if (!bytes.starts_with("\x89PNG")) throw OutputError(bytes.empty() ? "it is empty" : "it is not a PNG");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&png, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded == 0) throw OutputError(fmt::format("it is damaged ({})", png.message));
  };
  require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (std::max(png.width, png.height) > MOTE_MOST_IMAGE_SIDE) {
    throw OutputError(fmt::format("it is {}x{} pixels, and the limit is {} a side", png.width, png.height,
                                  int{MOTE_MOST_IMAGE_SIDE}));
  }
  if (int64_t{png.width} * png.height > most_pixels) {
    throw OutputError(fmt::format("it is {}x{} pixels, and the other images leave room for {}", png.width,
                                  png.height, most_pixels));
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As image editors take it, and not as linear light.
  Image image(png.width, png.height);
  require(png_image_finish_read(&png, nullptr, image.pixels().data(), 0, nullptr));
  return image;
}

}  // namespace mote::output

#else

namespace mote::output {

Image read_png(std::string_view /*bytes*/, int64_t /*most_pixels*/) {
  throw OutputError("this build of mote was made without libpng");
}

}  // namespace mote::output

#endif
