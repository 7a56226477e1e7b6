#include "importers/bitmap.h"

#ifdef MOTE_IMPORTS_TIFF
#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace mote::importers {

namespace {

constexpr tmsize_t kMostTiffAllocation = tmsize_t{64} << 20;

struct TiffInMemory {
  std::string_view bytes;
  toff_t at = 0;

  static TiffInMemory& of(thandle_t handle) { return *static_cast<TiffInMemory*>(handle); }

  static tmsize_t read(thandle_t handle, void* to, tmsize_t count) {
    TiffInMemory& file = of(handle);
    if (file.at >= file.bytes.size()) return 0;
    const size_t copied =
        file.bytes.copy(static_cast<char*>(to), static_cast<size_t>(count), static_cast<size_t>(file.at));
    file.at += copied;
    return static_cast<tmsize_t>(copied);
  }
  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    TiffInMemory& file = of(handle);
    file.at = offset + (from == SEEK_CUR ? file.at : from == SEEK_END ? file.bytes.size() : 0);
    return file.at;
  }
  static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }
  static tmsize_t write(thandle_t, void*, tmsize_t) { return 0; }
  static int close(thandle_t) { return 0; }
};

// Or libtiff would print it.
int swallow_message(TIFF*, void*, const char*, const char*, va_list) { return 1; }

std::unique_ptr<TIFF, void (*)(TIFF*)> open_tiff(TiffInMemory& file) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (options == nullptr) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kMostTiffAllocation);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), swallow_message, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), swallow_message, nullptr);
  return {TIFFClientOpenExt("image", "rm", &file, TiffInMemory::read, TiffInMemory::write, TiffInMemory::seek,
                            TiffInMemory::close, TiffInMemory::size, nullptr, nullptr, options.get()),
          TIFFClose};
}

}  // namespace

Bitmap decode_tiff(std::string_view bytes) {
  TiffInMemory file{bytes};
  const auto tiff = open_tiff(file);
  if (tiff == nullptr) throw BadImage("is damaged");
  uint32_t width = 0;
  uint32_t height = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  Bitmap bitmap(width, height);
  std::vector<uint32_t> pixels(bitmap.width * bitmap.height);
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 0)
    throw BadImage("is damaged");
  for (size_t i = 0; i < bitmap.rgba.size(); ++i)
    bitmap.rgba[i] = static_cast<uint8_t>(pixels[i / 4] >> (8 * (i % 4)));
  divide_by_alpha(bitmap);
  return bitmap;
}

}  // namespace mote::importers

#else

mote::importers::Bitmap mote::importers::decode_tiff(std::string_view) {
  throw BadImage("is a TIFF, and this build has no libtiff");
}

#endif
