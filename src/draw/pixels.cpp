#include "draw/pixels.h"

#include "draw/coverage.h"
#include "draw/sampler.h"
#include "draw/strip.h"
#include "draw/triangle.h"

namespace mote::draw {
namespace {

struct Ink {
  Color color = kWhite;
  Blend blend = Blend::Alpha;
};

struct Bitmap {
  std::span<const uint8_t> bytes;
  int32_t width = 0;
  int32_t height = 0;

  double at(int32_t x, int32_t y) const {
    return x >= 0 && y >= 0 && x < width && y < height
               ? bytes[static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x)]
               : 0;
  }

  // From 0 to 1, at a point of the square from -1 to 1.
  float sample(Point p) const {
    if (!(std::abs(p.x) < 2 && std::abs(p.y) < 2)) return 0;
    const double x = (p.x + 1) / 2 * width - 0.5;
    const double y = (p.y + 1) / 2 * height - 0.5;
    const auto left = static_cast<int32_t>(std::floor(x));
    const auto top = static_cast<int32_t>(std::floor(y));
    const auto across = [&](int32_t row) {
      return at(left, row) + (at(left + 1, row) - at(left, row)) * (x - left);
    };
    return static_cast<float>((across(top) + (across(top + 1) - across(top)) * (y - top)) / 255);
  }
};

int32_t bitmap_side(Point half_axis) {
  return static_cast<int32_t>(std::clamp(2 * length(half_axis) + 0.5, 1.0, double{GlyphSource::kMostSide}));
}

bool is_round(const Transform& frame) {
  return frame.x_axis.x == frame.y_axis.y && frame.x_axis.y == -frame.y_axis.x;
}

class Rasteriser final : public Painter, StripSink {
 public:
  Rasteriser(const Scene& scene, const Canvas& canvas, GlyphSource* glyphs, Budget& budget)
      : canvas_(canvas),
        glyphs_(glyphs),
        images_(scene.images),
        font_(scene.font),
        budget_(budget),
        // What is just outside still shades the pixels at the edge.
        options_{{{-1, -1}, {canvas.width + 1.0, canvas.height + 1.0}}, scene.whole_pixels} {}

  void clear(Color color) override {
    paint([&] {
      for (int32_t y = 0; y < canvas_.height; ++y) std::fill_n(row(y), canvas_.width, to_bytes(color | 0xff));
      return static_cast<size_t>(canvas_.width) * static_cast<size_t>(canvas_.height);
    });
  }

  void oval(const Oval& oval, Color color) override { fill_oval(oval, {color}); }

  void polygon(std::span<const Point> corners, Color color) override { fill(PolygonField(corners), {color}); }

  void lettering(const Lettering& lettering, Color color) override {
    for_each_letter(lettering.text, [&](char32_t glyph, int32_t column, int32_t row) {
      if (glyph != U' ') fill_glyph(glyph, lettering.frame.after({{2.0 * column, 2.0 * row}}), {color});
    });
  }

  void particles(const sim::Batch& batch, const sim::World& world, const Transform& to_output) override {
    frames_ = batch.image != nullptr ? std::optional(Frames(*batch.image, images_)) : std::nullopt;
    Stamper(batch, world, to_output, options_).stamp_all([&](const Stamp& stamp) {
      budget_.turn_to(world.instance_of(batch, stamp.lane));
      press(stamp);
    });
  }

  void ribbon(const sim::Ribbon& ribbon, const Transform& to_output) override {
    const uint32_t size = stock_size(ribbon, to_output);
    strip_picture_ = ribbon.head.image != nullptr
                         ? Sampler(Frames(*ribbon.head.image, images_), ribbon.head.frame[0], size)
                         : Sampler(Stock::Band, size);
    strip_blend_ = blend_of(ribbon.head.blend[0]);
    trace_strip(ribbon.points, {ribbon, to_output, options_}, *this);
  }

  void light(const LightPatch& patch, const Transform& to_output) override {
    stamp_light(patch, to_output, options_.screen, [&](const Stamp& stamp) { press(stamp); });
  }

  Extent screen() const override { return options_.screen; }

 private:
  Rgba* row(int32_t y) const { return canvas_.pixels.data() + static_cast<size_t>(y) * canvas_.row_pixels; }

  // `fill` gives the number of pixels that it worked on.
  template <class Fill>
  void paint(Fill fill) {
    budget_.spend([&] { return kFigureWork + kFillWork * fill(); });
  }

  void press(const Stamp& stamp) {
    const Transform frame = stamp.frame.as<double>();
    const Ink ink{stamp.color, stamp.blend};
    if (paint_of(ink.color, ink.blend) == kTransparent) return;
    switch (stamp.form) {
      case Form::Square:
      case Form::Sprite: return fill_square(frame, ink);
      case Form::Streak: return fill_streak(frame, ink, 1 - tail_share(stamp.frame));
      case Form::Glow: return fill_glow(frame, ink);
      case Form::Glyph: return fill_glyph(stamp.picture, frame, ink);
      case Form::Disc: return fill_oval({frame}, ink);
      case Form::Image:
        if (frames_)
          fill_image({*frames_, static_cast<int32_t>(stamp.picture), stock_size(stamp.frame)}, frame, ink);
    }
  }

  void put(int32_t x, int32_t y, Color paint, Blend blend) const {
    if (paint != kTransparent)
      row(y)[x] = std::bit_cast<Rgba>(composited(std::bit_cast<Word>(row(y)[x]), paint, blend));
  }

  void blend_run(int32_t x, int32_t y, int32_t count, Ink ink, float share) const {
    if (!is_basic(ink.blend)) [[unlikely]] {
      const Color paint = paint_of(faded(ink.color, share, ink.blend), ink.blend);
      for (int32_t i = 0; i < count; ++i) put(x + i, y, paint, ink.blend);
      return budget_.charge(kFillWork * static_cast<uint64_t>(count));
    }
    const Word over = opaque_word(ink.color);
    const uint32_t weight = weight_of(ink.color, share);
    Rgba* pixel = row(y) + x;
    for (const Rgba* end = pixel + count; pixel != end; ++pixel) {
      *pixel = std::bit_cast<Rgba>(blended(std::bit_cast<Word>(*pixel), over, weight, ink.blend));
    }
  }

  template <class Field>
  void fill(const Field& field, Ink ink) {
    paint([&] {
      return scan(
          field, canvas_.width, canvas_.height,
          [&](int32_t x, int32_t y, int32_t count, float share) { blend_run(x, y, count, ink, share); });
    });
  }

  void fill_oval(const Oval& oval, Ink ink) {
    const Transform& frame = oval.frame;
    if (oval.inner == 0 && oval.sweep >= 1 && is_round(frame)) {
      fill(CapsuleField(frame.origin, frame.origin, length(frame.x_axis)), ink);
    } else {
      fill(OvalField(oval), ink);
    }
  }

  void fill_square(const Transform& frame, Ink ink) {
    const std::array corners{frame.point({-1, -1}), frame.point({1, -1}), frame.point({1, 1}),
                             frame.point({-1, 1})};
    fill(PolygonField(corners), ink);
  }

  void fill_streak(const Transform& frame, Ink ink, double fading) {
    const double radius = length(frame.y_axis);
    if (!(radius > 0)) return;
    const Point half = frame.x_axis * (1 - radius / length(frame.x_axis));
    const CapsuleField field(frame.origin - half, frame.origin + half, radius);
    paint([&] {
      return scan(
          field, canvas_.width, canvas_.height, [&](int32_t left, int32_t y, int32_t count, float share) {
            for (int32_t x = left; x < left + count; ++x) {
              blend_run(x, y, 1, ink,
                        share * static_cast<float>(1 - fading * (1 - field.along({x + 0.5, y + 0.5}))));
            }
          });
    });
  }

  void fill_glow(const Transform& frame, Ink ink) {
    // One this small could slip between pixels. A disc of half its radius gives as much light.
    if (std::min(length(frame.x_axis), 2 * length(frame.y_axis)) < 1.5)
      return fill_oval({frame.after({{}, {0.5, 0}, {0, 0.5}})}, ink);
    paint(
        [&] { return shade(frame, ink, [](Point p) { return static_cast<float>(glow_share(dot(p, p))); }); });
  }

  void fill_image(const Sampler& picture, const Transform& frame, Ink ink) {
    const Color tint = paint_of(ink.color, ink.blend);
    const std::optional<Transform> inverse = inverse_of(frame);
    if (!inverse) return;
    const std::array corners{frame.point({-1, -1}), frame.point({1, -1}), frame.point({1, 1}),
                             frame.point({-1, 1})};
    const auto cover = [&](int32_t x, int32_t y, const std::array<double, 3>& /*weights*/) {
      put(x, y, modulated(picture.at(inverse->point({x + 0.5, y + 0.5})), tint), ink.blend);
    };
    paint([&] {
      return picture.cost() *
             (scan_triangle({corners[0], corners[1], corners[2]}, canvas_.width, canvas_.height, cover) +
              scan_triangle({corners[0], corners[2], corners[3]}, canvas_.width, canvas_.height, cover));
    });
  }

  void ribs(std::span<const Rib> ribs) override {
    for (const Rib& rib : ribs) {
      if (rib.joined) segment(last_rib_, rib);
      last_rib_ = rib;
    }
  }

  void segment(const Rib& from, const Rib& to) {
    const Color tail = paint_of(from.color, strip_blend_);
    const Color head = paint_of(to.color, strip_blend_);
    // `onward` is from 0 at `from` to 1 at `to`, and `across` from 0 at the left to 1 at the right.
    const auto cover = [&](int32_t x, int32_t y, double onward, double across) {
      const Color tint = blended(tail, head, weight_of(kWhite, static_cast<float>(onward)), Blend::Alpha);
      const double along = from.along + (to.along - from.along) * onward;
      put(x, y, modulated(strip_picture_.at({2 * along - 1, 2 * across - 1}), tint), strip_blend_);
    };
    const std::array corners{from.left.as<double>(), from.right.as<double>(), to.left.as<double>(),
                             to.right.as<double>()};
    paint([&] {
      const uint64_t first =
          scan_triangle({corners[0], corners[1], corners[2]}, canvas_.width, canvas_.height,
                        [&](int32_t x, int32_t y, auto weights) { cover(x, y, weights[2], weights[1]); });
      const uint64_t second = scan_triangle(
          {corners[1], corners[2], corners[3]}, canvas_.width, canvas_.height,
          [&](int32_t x, int32_t y, auto weights) { cover(x, y, 1 - weights[0], 1 - weights[1]); });
      return strip_picture_.cost() * (first + second);
    });
  }

  // Blends `share_at` each point of the frame's square, and gives the number of pixels that took.
  template <class ShareAt>
  size_t shade(const Transform& frame, Ink ink, ShareAt share_at) const {
    const Rect area = pixels_within(extent_of(frame), canvas_.width, canvas_.height);
    const std::optional<Transform> inverse = inverse_of(frame);
    if (!inverse) return 0;
    for (int32_t y = area.y; y < area.y + area.height; ++y) {
      for (int32_t x = area.x; x < area.x + area.width; ++x) {
        const float share = share_at(inverse->point({x + 0.5, y + 0.5}));
        if (share > 0) blend_run(x, y, 1, ink, share);
      }
    }
    return static_cast<size_t>(area.width) * static_cast<size_t>(area.height);
  }

  void fill_glyph(char32_t glyph, const Transform& frame, Ink ink) {
    constexpr size_t kSampleCost = 4;
    if (glyphs_ == nullptr || pixels_within(extent_of(frame), canvas_.width, canvas_.height).width == 0)
      return;
    paint([&] {
      Bitmap bitmap{{}, bitmap_side(frame.x_axis), bitmap_side(frame.y_axis)};
      bitmap.bytes = glyphs_->coverage(font_.nearest(glyph).glyph, bitmap.width, bitmap.height);
      budget_.charge(font_.take_work());
      const size_t bitmap_pixels = static_cast<size_t>(bitmap.width) * static_cast<size_t>(bitmap.height);
      if (bitmap.bytes.size() < bitmap_pixels) return bitmap_pixels;
      return bitmap_pixels + kSampleCost * shade(frame, ink, [&](Point p) { return bitmap.sample(p); });
    });
  }

  Canvas canvas_;
  GlyphSource* glyphs_;
  const ImageStore* images_;
  FontCache font_;
  Budget& budget_;
  StampOptions options_;
  // Of the batch or the ribbon that is being drawn.
  std::optional<Frames> frames_;
  Sampler strip_picture_{Stock::Band, 0};
  Rib last_rib_;
  Blend strip_blend_ = Blend::Alpha;
};

}  // namespace

Effort draw_pixels(const Scene& scene, const View& view, const Canvas& canvas, GlyphSource* glyphs) {
  if (canvas.width <= 0 || canvas.height <= 0) return {};
  if (canvas.pixels.size() <
      canvas.row_pixels * static_cast<size_t>(canvas.height - 1) + static_cast<size_t>(canvas.width))
    return {};
  Budget budget(scene.work);
  Rasteriser rasteriser(scene, canvas, glyphs, budget);
  paint_scene(scene, view, budget, rasteriser);
  return budget.effort();
}

}  // namespace mote::draw
