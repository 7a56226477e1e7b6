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
    bend_toward(step);
    step_ = step;
    last_ = knot;
  }

  void end() {
    if (rib_) bend_toward(step_);
    last_.reset();
    rib_.reset();
    joined_ = false;
  }

 private:
  // Adds the last knot's ribs, now that the step on from it is known.
  void bend_toward(Spot step) {
    const Spot before = rib_ ? step_ : step;
    const Spot in = before * (1 / length(before));
    const Spot out = step * (1 / length(step));
    const Spot middle = last_->position;
    const float radius = last_->radius;
    const float squared = dot(in + out, in + out);
    if (squared > 1.5F) {
      const Spot mitre = perpendicular(in + out) * (2 * radius / squared);
      return add_rib(middle - mitre, middle + mitre);
    }
    // Past about 105 degrees a mitre would be a spike, so the outer corner is cut off. The inner edges meet
    // where they cross. If the steps do not reach that far, the ribbon folds over itself.
    const float depth = 2 * radius / std::sqrt(squared + 1e-12F);
    if (depth > length(Spot{std::min(length(before), length(step)), radius})) {
      add_rib(middle - perpendicular(in) * radius, middle + perpendicular(in) * radius);
      return join({middle - perpendicular(out) * radius, middle + perpendicular(out) * radius, last_->color,
                   last_->along});
    }
    const Spot inner = middle + (out - in) * (depth / length(out - in));
    for (const Spot heading : {in, out}) {
      const Spot reach = perpendicular(heading) * radius;
      if (cross(in, out) > 0) {
        add_rib(middle - reach, inner);
      } else {
        add_rib(inner, middle + reach);
      }
    }
  }

  void add_rib(Spot left, Spot right) {
    Rib rib{left, right, last_->color, last_->along};
    if (rib_) {
      // The inner edge of a tight bend would run backwards over itself. It waits instead.
      const Spot forward = perpendicular(rib_->left - rib_->right);
      if (dot(rib.left - rib_->left, forward) < 0) rib.left = rib_->left;
      if (dot(rib.right - rib_->right, forward) < 0) rib.right = rib_->right;
    }
    join(rib);
  }

  void join(const Rib& rib) {
    if (rib_) {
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
  Spot step_;               // From one to the other.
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
