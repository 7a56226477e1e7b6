#include "draw/vertices.h"

#include "draw/coverage.h"
#include "draw/mesh_writer.h"
#include "draw/stamp.h"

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

struct QuadPress {
  MeshWriter writer;
  const Atlases* atlases;
  FontCache* font;

  void operator()(const Stamp& stamp) {
    const Patch* patch = &kSolidPatch;
    Color tail = stamp.color;
    if (stamp.shape == Atom::Glyph || (stamp.shape == Atom::Sprite && atlases->sprites.columns > 0)) {
      return press_picture(stamp);
    }
    if (stamp.shape == Atom::Glow) {
      patch = &kGlowPatch;
    } else if (stamp.shape != Atom::Square && stamp.shape != Atom::Sprite) {
      patch = &disc_patch(dot(stamp.frame.y_axis, stamp.frame.y_axis));
    }
    if (stamp.shape == Atom::Streak) tail = (tail & ~Color{0xff}) | weight_of(tail, tail_share(stamp.frame));
    writer.quad(stamp.frame, *patch, tail, stamp.color, stamp.blend, Texture::Shapes);
  }

  std::optional<Patch> glyph_patch(char32_t glyph) const {
    if (atlases->glyphs.columns <= 0) return std::nullopt;
    const FontEntry entry = font->nearest(glyph);
    const bool mapped = atlases->tile_of_glyph != nullptr;
    return tile_patch(atlases->glyphs,
                      mapped ? atlases->tile_of_glyph(atlases->user, entry.glyph) : entry.tile);
  }

  void press_picture(const Stamp& stamp) {
    const bool is_glyph = stamp.shape == Atom::Glyph;
    const std::optional<Patch> patch =
        is_glyph ? glyph_patch(stamp.picture)
                 : tile_patch(atlases->sprites, static_cast<int32_t>(stamp.picture));
    if (!patch) return;
    writer.quad(stamp.frame, *patch, stamp.color, stamp.color, stamp.blend,
                is_glyph ? Texture::Glyphs : Texture::Sprites);
  }
};

class Tessellator final : public Painter {
 public:
  Tessellator(const Mesh& mesh, Vec2 screen, const Atlases& atlases, Font font, bool snap_to_cells,
              Budget& budget)
      : font_(font.has_everything() && atlases.tile_of_glyph == nullptr ? Font::code_page_437() : font),
        press_{MeshWriter(mesh), &atlases, &font_},
        budget_(budget),
        snap_to_cells_(snap_to_cells) {
    constexpr double kAnyScreen = Stamper::kLongest;
    const bool known = screen.x > 0 && screen.y > 0 && is_finite(screen);
    visible_ = known ? Extent{{}, {screen.x, screen.y}}
                     : Extent{{-kAnyScreen, -kAnyScreen}, {kAnyScreen, kAnyScreen}};
  }

  MeshCounts finish() { return press_.writer.finish(); }

  void clear(Color color) override {
    const auto [least, most] = visible_;
    press_.writer.fan(std::array{least, Point{most.x, least.y}, most, Point{least.x, most.y}}, color | 0xff);
  }

  void oval(const Oval& oval, Color color) override {
    constexpr double kLargestTextured = 32;
    if (!shows(oval.frame)) return;
    const double radius = std::max(length(oval.frame.x_axis), length(oval.frame.y_axis));
    const bool whole = oval.inner == 0 && oval.sweep >= 1;
    if (whole && radius <= kLargestTextured) return press_({Atom::Circle, narrowed(oval.frame), color});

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
    if (length(lettering.frame.y_axis) > Stamper::kLongest) return;
    Atlases atlases = *press_.atlases;
    if (lettering.narrow && atlases.tile_of_letter != nullptr) atlases.tile_of_glyph = atlases.tile_of_letter;
    QuadPress press{press_.writer, &atlases, &font_};
    for_each_letter(lettering.text, [&](char32_t glyph, int32_t column, int32_t row) {
      const Transform frame = lettering.frame.after({{2.0 * column, 2.0 * row}});
      if (glyph != U' ' && shows(frame)) press({Atom::Glyph, narrowed(frame), color, Blend::Alpha, glyph});
    });
    press_.writer = press.writer;
    budget_.charge(font_.take_work());
  }

  void particles(const sim::Batch& batch, const sim::World& world, const Transform& to_output) override {
    const Stamper stamper(batch, world.terrain(), to_output, snap_to_cells_);
    if (!stamper.is_plain() || !press_plain(batch, stamper)) press_ = stamper.stamp_all(press_);
    budget_.charge(kQuadWork * batch.count + font_.take_work());
  }

 private:
  [[gnu::flatten]] bool press_plain(const sim::Batch& batch, const Stamper& stamper) {
    const Atom shape = batch.shape[0];
    const Patch fixed = shape == Atom::Glow ? kGlowPatch : kSolidPatch;
    return press_.writer.level_quads(batch.count, blend_of(batch.blend[0]),
                                     shape == Atom::Circle ? kDiscPatches : std::array{fixed, fixed, fixed},
                                     [&](size_t first) { return stamper.level_quads(first); });
  }

  static TransformOf<float> narrowed(const Transform& frame) {
    return {frame.origin.as<float>(), frame.x_axis.as<float>(), frame.y_axis.as<float>()};
  }

  bool shows(const Transform& frame) const {
    const auto [least, most] = extent_of(frame);
    return most.x > visible_.least.x && most.y > visible_.least.y && least.x < visible_.most.x &&
           least.y < visible_.most.y;
  }

  void fill(Outline& outline, Color color) {
    outline.cut({-1, 0}, -visible_.least.x);
    outline.cut({0, -1}, -visible_.least.y);
    outline.cut({1, 0}, visible_.most.x);
    outline.cut({0, 1}, visible_.most.y);
    press_.writer.fan(outline.corners(), color);
    budget_.charge(kFigureWork + kQuadWork * outline.corners().size());
  }

  FontCache font_;
  QuadPress press_;
  Budget& budget_;
  Extent visible_;
  bool snap_to_cells_;
};

}  // namespace

MeshCounts draw_vertices(const Scene& scene, const View& view, Vec2 screen, const Atlases& atlases,
                         const Mesh& mesh) {
  Budget budget(scene.work);
  Tessellator tessellator(mesh, screen, atlases, scene.font, view.snap_to_cells, budget);
  paint_scene(scene, view, budget, tessellator);
  MeshCounts counts = tessellator.finish();
  counts.effort = budget.effort();
  return counts;
}

}  // namespace mote::draw
