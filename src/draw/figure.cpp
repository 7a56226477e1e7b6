#include "draw/figure.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/float_mode.h"
#include "draw/world_painting.h"

namespace mote::draw {
namespace {

constexpr double kFarthest = 1e12;
constexpr double kLetterAspect = 0.55;
constexpr double kFpsSize = 20;
constexpr Color kFpsColor = 0x00e430ff;

using Arguments = decltype(DrawCall::args);

Transform transform_of(const View& view) {
  const Transform scale{{}, {view.scale.x, 0}, {0, view.scale.y}};
  return scale.after({{-view.camera.x, -view.camera.y}});
}

// Turns draw calls into figures.
class CallReader {
 public:
  CallReader(const Scene& scene, const View& view, Budget& budget, Painter& painter)
      : scene_(scene),
        budget_(budget),
        painter_(painter),
        view_(transform_of(view)),
        to_output_(view_),
        line_width_(std::max(1.0F, std::min(std::abs(view.scale.x), std::abs(view.scale.y)))) {}

  void read(const DrawCall& call) {
    if (!is_wanted(call.kind)) return;
    Arguments args = call.args;
    for (double& value : args) {
      if (std::isnan(value)) return;
      value = std::clamp(value, -kFarthest, kFarthest);
    }
    color_ = call.color;
    if (is_camera(call.kind)) return paint(call.kind, args, {});
    budget_.turn_to(kScript);
    budget_.spend([&] {
      paint(call.kind, args, call.text);
      return kFigureWork + kLetterWork * call.text.size();
    });
  }

  const Transform& to_output() const { return to_output_; }

 private:
  static bool is_camera(DrawKind kind) {
    return kind == DrawKind::CameraBegin || kind == DrawKind::CameraEnd;
  }

  bool is_wanted(DrawKind kind) const {
    if (is_camera(kind)) return true;
    const sim::Selection& chosen = scene_.selection;
    if (chosen.lowest_layer > 0 || chosen.highest_layer < 0 || chosen.instance != sim::Handle::None)
      return false;
    if (scene_.lighting == Lighting::Only) return false;
    const bool is_text = kind == DrawKind::Text || kind == DrawKind::Glyph || kind == DrawKind::Fps;
    return is_text ? scene_.shows_text : scene_.shows_shapes;
  }

  void paint(DrawKind kind, const Arguments& args, std::string_view text) {
    const Point at{args[0], args[1]};
    const Point second{args[2], args[3]};
    const Point third{args[4], args[5]};
    switch (kind) {
      case DrawKind::Clear: return painter_.clear(color_);
      case DrawKind::Circle: return ellipse(at, {args[2], args[2]});
      case DrawKind::CircleLines: return circle_outline(at, args[2]);
      case DrawKind::Ellipse: return ellipse(at, second);
      case DrawKind::Ring: return ring(at, args[2], args[3], args[4] / 360, args[5] / 360);
      case DrawKind::Poly: return regular_polygon(at, args[2], args[3], args[4] / 360);
      case DrawKind::Triangle: return polygon(std::array{at, second, third});
      case DrawKind::TriangleLines: return triangle_outline(at, second, third);
      case DrawKind::Rectangle: return rectangle(at, second);
      case DrawKind::RectangleLines: return rectangle_outline(at, second);
      case DrawKind::Line: return line(at, second);
      case DrawKind::Text: return write(at, args[2], text);
      case DrawKind::Glyph: return glyph(at, args[2], text);
      case DrawKind::Fps: return write_fps(at);
      case DrawKind::CameraBegin: return begin_camera(at, second, args[4] / 360, args[5]);
      case DrawKind::CameraEnd: to_output_ = view_; return;
    }
  }

  Transform frame(Point centre, Point reach) const {
    return to_output_.after({centre, {reach.x, 0}, {0, reach.y}});
  }

  // Lines keep their width on the screen however the camera zooms.
  double line_width_in_units() const {
    return line_width_ / std::max(std::min(length(to_output_.x_axis), length(to_output_.y_axis)), 1e-12);
  }

  void ellipse(Point centre, Point radii) {
    if (radii.x > 0 && radii.y > 0) painter_.oval({frame(centre, radii)}, color_);
  }

  void ring(Point centre, double one_radius, double other_radius, double one_end, double other_end) {
    const double inner = std::max(std::min(one_radius, other_radius), 0.0);
    const double outer = std::max(one_radius, other_radius);
    const double sweep = std::min(std::abs(other_end - one_end), 1.0);
    if (outer <= inner || sweep == 0) return;
    painter_.oval({frame(centre, {outer, outer}), inner / outer, std::min(one_end, other_end), sweep},
                  color_);
  }

  void circle_outline(Point centre, double radius) {
    const double half = line_width_in_units() / 2;
    if (radius > 0) ring(centre, radius - half, radius + half, 0, 1);
  }

  template <size_t Count>
  void polygon(std::array<Point, Count> corners, size_t used = Count) {
    for (Point& corner : corners) corner = to_output_.point(corner);
    painter_.polygon(std::span(corners).first(used), color_);
  }

  void regular_polygon(Point centre, double sides, double radius, double turns) {
    if (sides > kMostCorners || radius <= 0) return ellipse(centre, {radius, radius});
    const auto count = static_cast<size_t>(std::max(sides, 3.0));
    std::array<Point, kMostCorners> corners;
    for (size_t i = 0; i < count; ++i) {
      corners[i] =
          centre + direction_of(turns + static_cast<double>(i) / static_cast<double>(count)) * radius;
    }
    polygon(corners, count);
  }

  void rectangle(Point corner, Point size) {
    if (size.x <= 0 || size.y <= 0) return;
    polygon(std::array{corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}});
  }

  // Inside the rectangle, and with no corner drawn twice.
  void rectangle_outline(Point corner, Point size) {
    const double width = line_width_in_units();
    if (size.x <= 2 * width || size.y <= 2 * width) return rectangle(corner, size);
    rectangle(corner, {size.x, width});
    rectangle(corner + Point{0, size.y - width}, {size.x, width});
    rectangle(corner + Point{0, width}, {width, size.y - 2 * width});
    rectangle(corner + Point{size.x - width, width}, {width, size.y - 2 * width});
  }

  // Through the middles of pixels, so that a level line at whole coordinates is sharp.
  void line(Point from, Point to) {
    const Point middle{line_width_ / 2, line_width_ / 2};
    const Point a = to_output_.point(from) + middle;
    const Point b = to_output_.point(to) + middle;
    const double span = length(b - a);
    const Point along = (span > 1e-9 ? (b - a) * (1 / span) : Point{1, 0}) * (line_width_ / 2);
    const Point across = perpendicular(along);
    painter_.polygon(
        std::array{a - along - across, b + along - across, b + along + across, a - along + across}, color_);
  }

  void triangle_outline(Point a, Point b, Point c) {
    line(a, b);
    line(b, c);
    line(c, a);
  }

  void write(Point corner, double size, std::string_view text) {
    if (size <= 0) return;
    const double advance = size < 4 ? size * kLetterAspect : std::round(size * kLetterAspect);
    const Point reach{advance / 2, size / 2};
    painter_.lettering({frame(corner + reach, reach), to_output_.point(corner), text, true}, color_);
  }

  void glyph(Point centre, double size, std::string_view text) {
    if (size <= 0 || text.empty()) return;
    const std::string_view first = text.substr(0, decode_utf8(text).bytes);
    painter_.lettering({frame(centre, {size / 2, size / 2}), to_output_.point(centre), first}, color_);
  }

  void write_fps(Point corner) {
    constexpr std::string_view kUnit = " FPS";
    std::array<char, 16> text{};
    char* end = std::to_chars(text.data(), text.data() + 11, scene_.frames_per_second).ptr;
    end = std::copy(kUnit.begin(), kUnit.end(), end);
    color_ = kFpsColor;
    write(corner, kFpsSize, {text.data(), end});
  }

  void begin_camera(Point offset, Point target, double turns, double zoom) {
    const Point x_axis = direction_of(turns) * zoom;
    to_output_ = view_.after({offset, x_axis, perpendicular(x_axis)}).after({target * -1});
  }

  const Scene& scene_;
  Budget& budget_;
  Painter& painter_;
  Transform view_;
  Transform to_output_;
  double line_width_;
  Color color_ = kWhite;
};

size_t calls_under_particles(std::span<const DrawCall> calls) {
  size_t under = calls.size();
  bool in_camera = false;
  for (size_t i = 0; i < calls.size(); ++i) {
    if (calls[i].kind == DrawKind::CameraBegin) {
      in_camera = true;
      under = calls.size();
    } else if (calls[i].kind == DrawKind::CameraEnd && in_camera) {
      in_camera = false;
      under = i;
    }
  }
  return under;
}

}  // namespace

void paint_scene(const Scene& scene, const View& view, Budget& budget, Painter& painter) {
  const FloatMode mode;
  if (!is_finite(view.camera) || !is_finite(view.scale)) return;
  CallReader reader(scene, view, budget, painter);
  const size_t under = calls_under_particles(scene.calls);
  for (const DrawCall& call : scene.calls.first(under)) reader.read(call);
  if (scene.world != nullptr) paint_world(scene, reader.to_output(), budget, painter);
  for (const DrawCall& call : scene.calls.subspan(under)) reader.read(call);
}

char32_t showable(char32_t glyph) {
  const bool is_character = glyph <= 0x10ffff && (glyph < 0xd800 || glyph > 0xdfff);
  return is_character && !is_control(glyph) ? glyph : kReplacementCharacter;
}

}  // namespace mote::draw
