// The host's images, and the part of one that a particle shows.
#pragma once

#include <map>
#include <memory_resource>
#include <string>
#include <vector>

#include "base/arena.h"
#include "draw/atlas.h"
#include "draw/transform.h"
#include "kernel/effect_info.h"

namespace mote::draw {

inline constexpr int32_t kMostTextureSide = 8192;

struct HostImage {
  int32_t width = 0;
  int32_t height = 0;
  uint64_t tag = 0;
  std::pmr::vector<Color> pixels;  // Premultiplied. None if the host draws it itself.

  // As a graphics card would, clamping at the edges. It must have pixels.
  Color sample(Point uv, bool smooth) const;
};

class ImageStore {
 public:
  explicit ImageStore(Memory* memory) : images_(memory) {}

  // `pixels` are not premultiplied, and may be empty. If it throws std::bad_alloc, the store is as it was.
  void set(std::string_view path, int32_t width, int32_t height, std::span<const Rgba> pixels, uint64_t tag);
  void forget(std::string_view path);
  const HostImage* find(std::string_view path) const;

 private:
  std::pmr::map<std::pmr::string, HostImage, std::less<>> images_;
};

// What the image of a particle block comes to: a grid of frames in one of the host's, or else a stock
// picture.
class Frames {
 public:
  Frames(const kernel::Image& image, const ImageStore* store);

  const HostImage* file() const { return file_; }
  bool smooth() const { return smooth_; }
  // Frames wrap. This one needs a file.
  Patch patch(int32_t frame) const;
  // Stock::Missing for a file.
  Stock stock(int32_t frame) const;

 private:
  const HostImage* file_ = nullptr;
  Stock stock_ = Stock::Missing;
  Rect region_;
  int32_t columns_;
  int32_t rows_;
  bool smooth_;
};

}  // namespace mote::draw
