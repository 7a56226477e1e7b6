#include "draw/images.h"

namespace mote::draw {
namespace {

Stock stock_of(lang::StockImage image) {
  switch (image) {
    case lang::StockImage::Smoke: return Stock::Smoke;
    case lang::StockImage::Spark: return Stock::Spark;
    case lang::StockImage::Flare: return Stock::Flare;
    case lang::StockImage::Ring: return Stock::Ring;
    case lang::StockImage::Star: return Stock::Star;
    default: return Stock::Missing;
  }
}

int64_t wrapped(int64_t number, int64_t count) { return (number % count + count) % count; }

}  // namespace

Color HostImage::sample(Point uv, bool smooth) const {
  const auto at = [&](int32_t x, int32_t y) {
    return pixels[static_cast<size_t>(std::clamp(y, 0, height - 1)) * static_cast<size_t>(width) +
                  static_cast<size_t>(std::clamp(x, 0, width - 1))];
  };
  // In 256ths of a texel.
  const auto x = static_cast<int32_t>(uv.x * width * 256);
  const auto y = static_cast<int32_t>(uv.y * height * 256);
  if (!smooth) return at(x >> 8, y >> 8);
  const int32_t left = (x - 128) >> 8;
  const int32_t top = (y - 128) >> 8;
  const auto across = [&](int32_t row) {
    return blended(at(left, row), at(left + 1, row), (x - 128) & 0xff, Blend::Alpha);
  };
  return blended(across(top), across(top + 1), (y - 128) & 0xff, Blend::Alpha);
}

void ImageStore::set(std::string_view path, int32_t width, int32_t height, std::span<const Rgba> pixels,
                     uint64_t tag) {
  Memory* memory = images_.get_allocator().resource();
  HostImage image{width, height, tag, std::pmr::vector<Color>(pixels.size(), memory)};
  std::ranges::transform(pixels, image.pixels.begin(),
                         [](Rgba pixel) { return premultiplied(to_color(pixel)); });
  images_.insert_or_assign(std::pmr::string(path, memory), std::move(image));
}

void ImageStore::forget(std::string_view path) {
  if (const auto found = images_.find(path); found != images_.end()) images_.erase(found);
}

const HostImage* ImageStore::find(std::string_view path) const {
  const auto found = images_.find(path);
  return found != images_.end() ? &found->second : nullptr;
}

Frames::Frames(const kernel::Image& image, const ImageStore* store)
    : stock_(stock_of(image.stock)),
      columns_(std::max(image.columns, 1)),
      rows_(std::max(image.rows, 1)),
      smooth_(image.smooth) {
  const HostImage* file = store != nullptr && !image.file.empty() ? store->find(image.file) : nullptr;
  const auto [left, top, width, height] = image.region;
  if (file == nullptr || left < 0 || top < 0) return;
  const auto side = [](int32_t wanted, int32_t room) { return wanted > 0 ? std::min(wanted, room) : room; };
  region_ = {left, top, side(width, file->width - left), side(height, file->height - top)};
  if (region_.width >= columns_ && region_.height >= rows_) file_ = file;
}

Patch Frames::patch(int32_t frame) const {
  const int64_t number = wrapped(frame, int64_t{columns_} * rows_);
  const auto span = [&](int32_t start, int32_t size, int64_t place, int32_t count, int32_t whole) {
    const int64_t first = start + size * place / count;
    const int64_t end = start + size * (place + 1) / count;
    // A filter would reach into the next frame. So would rounding, at a frame's very edge.
    const double inset = end - first == whole ? 0 : smooth_ ? 0.5 : whole / 65536.0;
    return std::pair(static_cast<float>((static_cast<double>(first) + inset) / whole),
                     static_cast<float>((static_cast<double>(end) - inset) / whole));
  };
  const auto [left, right] = span(region_.x, region_.width, number % columns_, columns_, file_->width);
  const auto [top, bottom] = span(region_.y, region_.height, number / columns_, rows_, file_->height);
  return {{left, top}, {right, bottom}};
}

Stock Frames::stock(int32_t frame) const {
  if (stock_ != Stock::Smoke) return stock_;
  return static_cast<Stock>(static_cast<int64_t>(Stock::Smoke) + wrapped(frame, kSmokeFrames));
}

}  // namespace mote::draw
