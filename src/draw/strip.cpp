#include "draw/strip.h"

#include <utility>

namespace mote::draw {
namespace {

double unit_of(const Transform& to_output) {
  return std::sqrt(std::abs(cross(to_output.x_axis, to_output.y_axis)));
}

// From one knot to the next.
struct Stride {
  Spot way;
  float length = 0;
};

// A point of the ribbon, in the output.
struct Knot {
  Spot position;
  float radius = 0;
  Color color = kWhite;
  float along = 0;
  Stride onward;
};

// Most ribbons are short, and would pay more for clearing their room than for filling it.
template <class T, size_t kCount>
union Uncleared {
  Uncleared() {}
  std::array<T, kCount> items;
};

// Segments share their ribs, so that nothing is blended twice and no gap opens at a bend.
class Tracer {
 public:
  Tracer(const ExtentOf<float>& screen, StripSink& sink) : screen_(screen), sink_(sink) {}

  // Knots are gathered first, so that their roots and divisions overlap, and no bend waits for them.
  void add(Spot position, float radius, Color color, float along) {
    constexpr float kLeastStep = 0.25F;  // A shorter one has no direction to speak of.
    if (knot_count_ != 0) {
      Knot& last = knots_.items[knot_count_ - 1];
      const Spot step = position - last.position;
      if (dot(step, step) < kLeastStep * kLeastStep) return;
      const float far = length(step);
      last.onward.way = step * (1 / far);
      last.onward.length = far;
      if (knot_count_ == kKept) bend_all(kKept - 1);
    }
    Knot& knot = knots_.items[knot_count_++];
    knot.position = position;
    knot.radius = radius;
    knot.color = color;
    knot.along = along;
  }

  void end() {
    if (knot_count_ > 1) {
      knots_.items[knot_count_ - 1].onward = knots_.items[knot_count_ - 2].onward;
      bend_all(knot_count_);
    }
    knot_count_ = 0;
    has_rib_ = shows_rib_ = false;
    hand_over();
  }

 private:
  [[gnu::flatten]] void bend_all(size_t count) {
    for (size_t i = 0; i < count; ++i) bend_at(knots_.items[i]);
    knots_.items[0] = knots_.items[knot_count_ - 1];
    knot_count_ -= count;
  }

  // Adds a knot's ribs.
  void bend_at(const Knot& knot) {
    const Stride onward = knot.onward;
    const Stride before = has_rib_ ? stride_ : onward;
    stride_ = onward;
    knot_ = &knot;
    const Spot in = before.way;
    const Spot out = onward.way;
    const Spot middle = knot.position;
    const float radius = knot.radius;
    const float squared = dot(in + out, in + out);
    if (squared > 1.5F) {
      const Spot mitre = perpendicular(in + out) * (2 * radius / squared);
      return add_rib(middle - mitre, middle + mitre);
    }
    cut_corner(before, onward, squared);
  }

  [[gnu::noinline]] void cut_corner(Stride before, Stride onward, float squared) {
    const Spot in = before.way;
    const Spot out = onward.way;
    const Spot middle = knot_->position;
    const float radius = knot_->radius;
    // Past about 105 degrees a mitre would be a spike, so the outer corner is cut off. The inner edges meet
    // where they cross. If the steps do not reach that far, the ribbon folds over itself.
    const float depth = 2 * radius / std::sqrt(squared + 1e-12F);
    if (depth > length(Spot{std::min(before.length, onward.length), radius})) {
      add_rib(middle - perpendicular(in) * radius, middle + perpendicular(in) * radius);
      return join(middle - perpendicular(out) * radius, middle + perpendicular(out) * radius);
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
    if (has_rib_) {
      // The inner edge of a tight bend would run backwards over itself. It waits instead.
      const Spot forward = perpendicular(rib_.left - rib_.right);
      if (dot(left - rib_.left, forward) < 0) left = rib_.left;
      if (dot(right - rib_.right, forward) < 0) right = rib_.right;
    }
    join(left, right);
  }

  void join(Spot left, Spot right) {
    const auto [least, most] = screen_;
    const uint32_t reaches =
        uint32_t{std::max(left.x, right.x) > least.x} | uint32_t{std::max(left.y, right.y) > least.y} << 1 |
        uint32_t{std::min(left.x, right.x) < most.x} << 2 | uint32_t{std::min(left.y, right.y) < most.y} << 3;
    const bool shows = has_rib_ && (reaches | reaches_) == 15;
    if (shows) {
      if (count_ + 2 > kKept) hand_over();
      if (!shows_rib_) ribs_.items[count_++] = {rib_.left, rib_.right, rib_.color, rib_.along, false};
      ribs_.items[count_++] = {left, right, knot_->color, knot_->along, true};
    }
    rib_ = {left, right, knot_->color, knot_->along};
    reaches_ = reaches;
    has_rib_ = true;
    shows_rib_ = shows;
  }

  void hand_over() {
    if (count_ != 0) sink_.ribs({ribs_.items.data(), std::exchange(count_, 0)});
  }

  static constexpr size_t kKept = 64;

  ExtentOf<float> screen_;
  StripSink& sink_;
  const Knot* knot_ = nullptr;  // That is being bent.
  Rib rib_;                     // The last.
  Stride stride_;               // That led to the knot.
  uint32_t reaches_ = 0;        // A bit for each edge of the screen that the rib is not wholly beyond.
  bool has_rib_ = false;
  bool shows_rib_ = false;
  size_t count_ = 0;
  size_t knot_count_ = 0;
  Uncleared<Knot, kKept> knots_;
  Uncleared<Rib, kKept> ribs_;
};

}  // namespace

uint32_t stock_size(const sim::Ribbon& ribbon, const Transform& to_output) {
  float widest = 0;
  for (const sim::RibbonPoint& point : ribbon.points) widest = std::max(widest, point.radius);
  const float radius = widest * static_cast<float>(unit_of(to_output));
  return stock_size(radius * radius);
}

Tracing::Tracing(const sim::Ribbon& ribbon, const Transform& view, const StampOptions& options)
    : to_output(space_to_output(ribbon.head.space, view)),
      unit(unit_of(view)),
      screen{options.screen.least.as<float>(), options.screen.most.as<float>()},
      blend(blend_of(ribbon.head.blend[0])),
      whole_pixels(options.whole_pixels) {}

void trace_strip(std::span<const sim::RibbonPoint> points, const Tracing& tracing, StripSink& sink) {
  const Transform moved = tracing.to_output;
  const double unit = tracing.unit;
  const auto steps = static_cast<float>(std::max<size_t>(points.size() - 1, 1));
  Tracer tracer(tracing.screen, sink);
  for (size_t i = 0; i < points.size(); ++i) {
    const sim::RibbonPoint& point = points[points.size() - 1 - i];
    Point position = moved.point({point.position.x, point.position.y});
    if (!(std::abs(position.x) < kFarthestPixel && std::abs(position.y) < kFarthestPixel)) {
      tracer.end();
      continue;
    }
    if (tracing.whole_pixels) position = {std::floor(position.x + 0.5), std::floor(position.y + 0.5)};
    const auto radius = static_cast<float>(std::clamp(point.radius * unit, 0.0, double{kLongestRadius}));
    // One thinner than this would slip between pixels, so it grows fainter instead.
    constexpr float kThinnest = 0.75F;
    tracer.add(position.as<float>(), std::max(radius, kThinnest),
               radius >= kThinnest ? point.color : faded(point.color, radius / kThinnest, tracing.blend),
               static_cast<float>(static_cast<ptrdiff_t>(i)) / steps);
  }
  tracer.end();
}

}  // namespace mote::draw
