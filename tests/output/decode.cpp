#include "output/decode.h"

#include <gif_lib.h>
#include <png.h>

#include <memory>
#include <stdexcept>

namespace mote::testing_support {
namespace {

bool loops_forever(const SavedImage& first) {
  for (int i = 0; i + 1 < first.ExtensionBlockCount; ++i) {
    const auto text = [&](int block) {
      const ExtensionBlock& extension = first.ExtensionBlocks[block];
      return std::string(extension.Bytes, extension.Bytes + extension.ByteCount);
    };
    if (text(i) == "NETSCAPE2.0") return text(i + 1) == std::string("\1\0\0", 3);
  }
  return false;
}

void paint_frame(const SavedImage& frame, const ColorMapObject& colors, int transparent,
                 output::Image& screen) {
  const GifImageDesc& area = frame.ImageDesc;
  for (int i = 0; i < area.Width * area.Height; ++i) {
    const int place = frame.RasterBits[i];
    if (place == transparent) continue;
    if (place >= colors.ColorCount) throw std::runtime_error("a pixel is past the palette");
    const GifColorType color = colors.Colors[place];
    screen.at(area.Left + i % area.Width, area.Top + i / area.Width) = {color.Red, color.Green, color.Blue};
  }
}

}  // namespace

Animation decode_gif(const std::string& path) {
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), nullptr));
  if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw std::runtime_error("cannot decode " + path);
  Animation animation{.loops = loops_forever(gif->SavedImages[0])};
  output::Image screen(gif->SWidth, gif->SHeight);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    if (control.DisposalMode > DISPOSE_DO_NOT)
      throw std::runtime_error("a frame does not stay under the next");
    if (gif->SavedImages[i].ImageDesc.ColorMap != nullptr) animation.has_local_palettes = true;
    paint_frame(gif->SavedImages[i], *gif->SColorMap, control.TransparentColor, screen);
    animation.frames.push_back(screen);
    animation.delays.push_back(control.DelayTime);
  }
  return animation;
}

output::Image decode_png(const std::string& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0) throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGBA;
  output::Image image(png.width, png.height);
  if (png_image_finish_read(&png, nullptr, image.pixels().data(), 0, nullptr) == 0)
    throw std::runtime_error(png.message);
  return image;
}

}  // namespace mote::testing_support
