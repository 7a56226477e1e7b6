#include "draw/strip.h"

namespace mote::draw {
namespace {

double unit_of(const Transform& to_output) {
  return std::sqrt(std::abs(cross(to_output.x_axis, to_output.y_axis)));
}

// A point of the ribbon, in the output.
struct Knot {
  Spot position;
  float radius = 0;
  Color color = kWhite;
  float along = 0;
};

// Segments share their ribs, so that nothing is blended twice and no gap opens at a bend.
class Tracer {
 public:
  Tracer(const Extent& screen, StripSink& sink)
      : screen_{screen.least.as<float>(), screen.most.as<float>()}, sink_(sink) {}

  void add(const Knot& knot) {
    constexpr float kLeastStep = 0.25F;  // A shorter one has no direction to speak of.
    if (!last_) {
      last_ = knot;
      return;
    }
    const Spot step = knot.position - last_->position;
    if (length(step) < kLeastStep) return;
    const Spot heading = step * (1 / length(step));
    close_segment(heading);
    heading_ = heading;
    last_ = knot;
  }

  void end() {
    if (rib_) close_segment(heading_);
    last_.reset();
    rib_.reset();
    joined_ = false;
  }

 private:
  // From the middle to the edge, in radii. Past the longest mitre a turn pinches the ribbon, as a real one
  // folds.
  static Spot mitre(Spot in, Spot out) {
    constexpr float kLongestMitre = 2;
    const Spot sum = in + out;
    const float size = length(sum);
    if (size < 1e-3F) return perpendicular(in);
    return perpendicular(sum) * (std::min(2 / size, kLongestMitre) / size);
  }

  // The last knot's rib, now that the way on from it is known.
  void close_segment(Spot onward) {
    const Spot reach = mitre(rib_ ? heading_ : onward, onward) * last_->radius;
    Rib rib{last_->position - reach, last_->position + reach, last_->color, last_->along};
    if (rib_) {
      // After a turn right round, left and right have changed places.
      if (cross(heading_, rib_->right - rib_->left) < 0) {
        std::swap(rib_->left, rib_->right);
        joined_ = false;
      }
      // The inner edge of a tight bend would run backwards over itself. It waits instead.
      const Spot forward = perpendicular(rib_->left - rib_->right);
      if (dot(rib.left - rib_->left, forward) < 0) rib.left = rib_->left;
      if (dot(rib.right - rib_->right, forward) < 0) rib.right = rib_->right;
      const bool shows = is_on_screen(*rib_, rib);
      if (shows) sink_.segment(*rib_, rib, joined_);
      joined_ = shows;
    }
    rib_ = rib;
  }

  bool is_on_screen(const Rib& a, const Rib& b) const {
    const auto [left, right] = std::minmax({a.left.x, a.right.x, b.left.x, b.right.x});
    const auto [top, bottom] = std::minmax({a.left.y, a.right.y, b.left.y, b.right.y});
    return screen_.meets({{left, top}, {right, bottom}});
  }

  ExtentOf<float> screen_;
  StripSink& sink_;
  std::optional<Knot> last_;
  std::optional<Rib> rib_;  // Of the knot before that.
  Spot heading_;            // From one to the other.
  bool joined_ = false;
};

}  // namespace

uint32_t stock_size(const sim::Ribbon& ribbon, const Transform& to_output) {
  float widest = 0;
  for (const sim::RibbonPoint& point : ribbon.points) widest = std::max(widest, point.radius);
  const float radius = widest * static_cast<float>(unit_of(to_output));
  return stock_size(radius * radius);
}

void trace_strip(const sim::Ribbon& ribbon, const Transform& to_output, const StampOptions& options,
                 StripSink& sink) {
  const Transform moved = space_to_output(ribbon.head.space, to_output);
  const double unit = unit_of(to_output);
  Tracer tracer(options.screen, sink);
  for (size_t i = 0; i < ribbon.points.size(); ++i) {
    const sim::RibbonPoint& point = ribbon.points[ribbon.points.size() - 1 - i];
    Point position = moved.point({point.position.x, point.position.y});
    if (!(std::abs(position.x) < kFarthestPixel && std::abs(position.y) < kFarthestPixel)) {
      tracer.end();
      continue;
    }
    if (options.whole_pixels) position = {std::floor(position.x + 0.5), std::floor(position.y + 0.5)};
    const auto radius = static_cast<float>(std::clamp(point.radius * unit, 0.0, double{kLongestRadius}));
    // One thinner than this would slip between pixels, so it grows fainter instead.
    constexpr float kThinnest = 0.75F;
    tracer.add({position.as<float>(), std::max(radius, kThinnest),
                faded(point.color, radius / kThinnest, blend_of(ribbon.head.blend[0])),
                static_cast<float>(i) / static_cast<float>(std::max<size_t>(ribbon.points.size() - 1, 1))});
  }
  tracer.end();
}

}  // namespace mote::draw
