// A picture for the rasteriser to read: a frame of a host's image, or a stock one.
#pragma once

#include "draw/images.h"

namespace mote::draw {

class Sampler {
 public:
  Sampler(Stock picture, uint32_t size) : stock_(picture), texel_(2.0 / kStockSides[size]) {}
  Sampler(const Frames& frames, int32_t frame, uint32_t size) : Sampler(frames.stock(frame), size) {
    if (frames.file() == nullptr || frames.file()->pixels.empty()) return;
    file_ = frames.file();
    patch_ = frames.patch(frame);
    smooth_ = frames.smooth();
  }

  // What a pixel of it costs, in plain ones.
  uint64_t cost() const { return file_ == nullptr && stock_ >= Stock::Spark ? 12 : 6; }

  // At a point of the square from -1 to 1, premultiplied.
  Color at(Point given) const {
    const Point p{std::clamp(given.x, -1.0, 1.0), std::clamp(given.y, -1.0, 1.0)};
    if (file_ != nullptr) {
      const auto between = [](double least, double most, double place) {
        return least + (most - least) * (place + 1) / 2;
      };
      return file_->sample(
          {between(patch_.least.x, patch_.most.x, p.x), between(patch_.least.y, patch_.most.y, p.y)},
          smooth_);
    }
    return stock_texel(stock_, p.x, p.y, texel_).premultiplied();
  }

 private:
  Stock stock_;
  double texel_;
  const HostImage* file_ = nullptr;
  Patch patch_;
  bool smooth_ = true;
};

}  // namespace mote::draw
