#include "draw/vertices.h"

#include "draw/quad_jobs.h"

namespace mote::draw {
namespace {

// A convex polygon, with room for the corners that cutting it to a rectangle adds.
class Outline {
 public:
  void add(Point corner) {
    if (count_ < corners_.size()) corners_[count_++] = corner;
  }
  std::span<const Point> corners() const { return std::span(corners_).first(count_); }

  // Keeps the part where dot(normal, p) <= offset.
  void cut(Point normal, double offset) {
    const auto beyond = [&](Point p) { return dot(normal, p) - offset; };
    if (std::none_of(corners().begin(), corners().end(), [&](Point p) { return beyond(p) > 0; })) return;
    Outline kept;
    for (size_t i = 0; i < count_; ++i) {
      Point inside = corners_[i];
      Point outside = corners_[(i + 1) % count_];
      if (beyond(inside) <= 0) {
        kept.add(inside);
      } else {
        std::swap(inside, outside);
      }
      if (beyond(inside) > 0 || beyond(outside) <= 0) continue;
      const Point crossing =
          inside + (outside - inside) * (beyond(inside) / (beyond(inside) - beyond(outside)));
      // Rounding can leave the crossing of a very long side far from the cut.
      kept.add(crossing - normal * dot(normal, crossing) + normal * offset);
    }
    *this = kept;
  }

 private:
  std::array<Point, kMostCorners + 4> corners_;
  size_t count_ = 0;
};

// A script's shapes are all triangles, so that they make few batches.
class Tessellator final : public Painter {
 public:
  Tessellator(const Scene& scene, Vec2 screen, const Atlases& atlases, const Mesh& mesh, Budget& budget)
      : writer_(mesh),
        press_(writer_, atlases, scene.font),
        images_(scene.images),
        budget_(budget),
        visible_(extent_of_screen(screen, kLongestRadius)),
        options_{extent_of_screen(screen, kFarthestPixel - kLongestRadius), scene.whole_pixels},
        queue_(writer_, scene.world != nullptr ? quad_loop(scene.world->isa()) : nullptr, scene.crew),
        jobs_(queue_, writer_, press_, scene, options_.screen) {}

  MeshCounts finish() { return writer_.finish(); }

  void clear(Color color) override {
    const auto [least, most] = visible_;
    fan(std::array{least, Point{most.x, least.y}, most, Point{least.x, most.y}}, color | 0xff);
  }

  void oval(const Oval& oval, Color color) override {
    constexpr double kLargestTextured = 32;
    if (!shows(oval.frame)) return;
    const double radius = std::max(length(oval.frame.x_axis), length(oval.frame.y_axis));
    const bool whole = oval.inner == 0 && oval.sweep >= 1;
    if (whole && radius <= kLargestTextured)
      return press_.press({Form::Disc, oval.frame.as<float>(), color}, false);

    // Enough sides to stay within a quarter of a pixel of the curve.
    const auto sides =
        static_cast<int>(std::clamp(4.5 * std::sqrt(radius) * oval.sweep, 6.0, double{kMostCorners}));
    const auto rim = [&](int side, double level) {
      return oval.frame.point(direction_of(oval.start + oval.sweep * side / sides) * level);
    };
    Outline outline;
    for (int side = 0; side < sides; ++side) {
      if (whole) {
        outline.add(rim(side, 1));
      } else {
        polygon(std::array{rim(side, oval.inner), rim(side, 1), rim(side + 1, 1), rim(side + 1, oval.inner)},
                color);
      }
    }
    fill(outline, color);
  }

  void polygon(std::span<const Point> corners, Color color) override {
    Outline outline;
    for (const Point corner : corners) outline.add(corner);
    fill(outline, color);
  }

  void lettering(const Lettering& lettering, Color color) override {
    if (length(lettering.frame.y_axis) > kLongestRadius) return;
    for_each_letter(lettering.text, [&](char32_t glyph, int32_t column, int32_t row) {
      const Transform frame = lettering.frame.after({{2.0 * column, 2.0 * row}});
      if (glyph != U' ' && shows(frame))
        press_.press_letter({Form::Glyph, frame.as<float>(), color, Blend::Alpha, glyph}, lettering.narrow);
    });
    budget_.charge(press_.take_work());
  }

  bool stored_particles(const sim::Batch& batch, const sim::EarlierLooks& earlier,
                        const Transform& to_output) override {
    if (!jobs_.add(batch, &earlier, to_output)) return false;
    budget_.charge(kQuadWork * batch.count);
    return true;
  }

  void particles(const sim::Batch& batch, const sim::World& world, const Transform& to_output) override {
    if (jobs_.add(batch, nullptr, to_output)) return budget_.charge(kQuadWork * batch.count);
    if (batch.space == Atom::Cells || !batch.shape.constant() || batch.shape[0] != Atom::Ribbon)
      press_each(batch, world, to_output);
  }

  void flush() override { queue_.flush(); }

  void ribbon(const sim::Ribbon& ribbon, const Transform& to_output) override {
    const auto [patch, style] = look_of(ribbon, stock_size(ribbon, to_output));
    queue_.add_strip(ribbon.points, {{ribbon, to_output, options_}, patch, style});
  }

  void light(const LightPatch& patch, const Transform& to_output) override {
    stamp_light(patch, to_output, options_.screen,
                [&](const Stamp& stamp) { press_.press(stamp, writer_.has_quads()); });
  }

  Extent screen() const override { return options_.screen; }

 private:
  // With none given, it reaches `farthest` each way.
  static Extent extent_of_screen(Vec2 screen, double farthest) {
    if (!(screen.x > 0 && screen.y > 0 && is_finite(screen)))
      return {{-farthest, -farthest}, {farthest, farthest}};
    return {{}, {std::min(screen.x, kFarthestPixel), std::min(screen.y, kFarthestPixel)}};
  }

  [[gnu::flatten]] void press_each(const sim::Batch& batch, const sim::World& world,
                                   const Transform& to_output) {
    const Stamper stamper(batch, world, to_output, options_);
    if (stamper.near_count() == 0) return;
    flush();
    const bool as_quads = writer_.has_quads();
    if (batch.image != nullptr && batch.space != Atom::Cells) {
      const Frames frames(*batch.image, images_);
      stamper.stamp_all([&](const Stamp& stamp) { press_.press_image(stamp, frames, as_quads); });
    } else {
      stamper.stamp_all([&](const Stamp& stamp) { press_.press(stamp, as_quads); });
    }
    budget_.charge(kStampWork * stamper.near_count() + press_.take_work());
  }

  std::pair<Patch, Style> look_of(const sim::Ribbon& ribbon, uint32_t size) const {
    const sim::Batch& head = ribbon.head;
    const Blend blend = blend_of(head.blend[0]);
    if (head.image != nullptr && (writer_.has_batches() || head.image->file.empty()))
      return press_.find_frame(Frames(*head.image, images_), head.frame[0], size, blend);
    Patch band = press_.sheet().sizes(Stock::Band)[size];
    band.least.x = band.most.x = (band.least.x + band.most.x) / 2;
    return {band, {blend, press_.sheet().texture}};
  }

  bool shows(const Transform& frame) const { return extent_of(frame).meets(visible_); }

  void fan(std::span<const Point> corners, Color color) {
    writer_.fan(corners, press_.sheet().solid.least, color, {Blend::Alpha, press_.sheet().texture});
  }

  void fill(Outline& outline, Color color) {
    outline.cut({-1, 0}, -visible_.least.x);
    outline.cut({0, -1}, -visible_.least.y);
    outline.cut({1, 0}, visible_.most.x);
    outline.cut({0, 1}, visible_.most.y);
    fan(outline.corners(), color);
    budget_.charge(kFigureWork + kQuadWork * outline.corners().size());
  }

  MeshWriter writer_;
  QuadPress press_;
  const ImageStore* images_;
  Budget& budget_;
  Extent visible_;  // Of a script's shapes.
  StampOptions options_;
  QuadQueue queue_;
  QuadJobs jobs_;
};

}  // namespace

MeshCounts draw_vertices(const Scene& scene, const View& view, Vec2 screen, const Atlases& atlases,
                         const Mesh& mesh) {
  Budget budget(scene.work);
  Tessellator tessellator(scene, screen, atlases, mesh, budget);
  paint_scene(scene, view, budget, tessellator);
  MeshCounts counts = tessellator.finish();
  counts.effort = budget.effort();
  return counts;
}

}  // namespace mote::draw
