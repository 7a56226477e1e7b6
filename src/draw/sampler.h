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
  uint64_t cost() const { return file_ == nullptr && stock_ >= Stock::Spark ? 12 : 8; }

  // At a point of the square from -1 to 1, times a premultiplied colour.
  Color paint_at(Point p, const Tone& tint) const {
    const Tone tone = tone_at(p);
    const auto byte = [&](size_t i) {
      return static_cast<uint32_t>(std::clamp(static_cast<int32_t>(tone[i] * tint[i] * 510) + 1, 0, 510)) / 2;
    };
    return rgba(byte(0), byte(1), byte(2), byte(3));
  }

 private:
  Tone tone_at(Point p) const {
    if (file_ != nullptr) {
      const auto between = [](double least, double most, double place) {
        return least + (most - least) * (place + 1) / 2;
      };
      return file_->sample(
          {between(patch_.least.x, patch_.most.x, p.x), between(patch_.least.y, patch_.most.y, p.y)},
          smooth_);
    }
    const auto [share, shade] =
        stock_texel(stock_, std::clamp(p.x, -1.0, 1.0), std::clamp(p.y, -1.0, 1.0), texel_);
    const auto grey = static_cast<float>(share * shade);
    return {grey, grey, grey, static_cast<float>(share)};
  }

  Stock stock_;
  double texel_;
  const HostImage* file_ = nullptr;
  Patch patch_;
  bool smooth_ = true;
};

inline Tone tone_of(Color paint) {
  const auto share = [](uint32_t byte) { return static_cast<float>(byte) / 255; };
  return {share(red(paint)), share(green(paint)), share(blue(paint)), share(alpha(paint))};
}

}  // namespace mote::draw
