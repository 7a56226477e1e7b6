#include "draw/stamp.h"

namespace mote::draw {
namespace {

bool is_always(const sim::Column<Vec2>& column, Vec2 value) {
  return column.constant() && column[0] == value;
}

float longest_stretch(const sim::Batch& batch) {
  float longest = 0;
  for (size_t lane = 0, distinct = batch.stretch.x.constant() ? 1 : batch.count; lane < distinct; ++lane)
    longest = std::max(longest, std::abs(batch.stretch.x[lane]));
  return std::min(longest, kFarthestPixel);
}

float nearest_whole(float value) { return std::floor(value + 0.5F); }

}  // namespace

bool is_reshaped(const sim::Batch& batch) {
  return !is_always(batch.stretch, {1, 1}) || !is_always(batch.pivot, {0, 0});
}

Stamper::Stamper(const sim::Batch& batch, const sim::World& world, const Transform& to_output,
                 const StampOptions& options)
    : batch_(batch),
      terrain_(world.terrain()),
      to_output_(space_to_output(batch.space, to_output).as<float>()),
      screen_{options.screen.least.as<float>(), options.screen.most.as<float>()},
      unit_(std::max(length(to_output_.x_axis), length(to_output_.y_axis))),
      whole_pixels_(options.whole_pixels),
      is_reshaped_(is_reshaped(batch)) {
  constexpr Point kMargin{2, 2};  // For rounding, and whole pixels.
  const std::optional<Extent> window =
      window_of({options.screen.least - kMargin, options.screen.most + kMargin},
                space_to_output(batch.space, to_output));
  if (!window || batch.count == 0 || !(unit_ > 0 && unit_ <= kLongestRadius)) return;
  // A streak is round on the screen, however the view is squeezed.
  const float slack = unit_ * unit_ / std::abs(cross(to_output_.x_axis, to_output_.y_axis));
  Search search{
      {window->least.as<float>(), window->most.as<float>()}, slack, batch.between - 1, batch.between - 1};
  if (!batch.shape.constant() || batch.shape[0] == Atom::Streak) search.tail -= longest_stretch(batch);
  // Where both ends of a batch are on the screen most of it will be, and searching would save nothing.
  const auto is_within = [&](size_t lane) {
    const Spot place{batch.x[lane], batch.y[lane]};
    return search.window.meets({place, place});
  };
  if (is_within(0) && is_within(batch.count - 1)) {
    std::fill_n(near_.begin(), batch.count / 16, UINT16_MAX);
    if (batch.count % 16 != 0) near_[batch.count / 16] = static_cast<uint16_t>((1U << batch.count % 16) - 1);
    near_count_ = batch.count;
    return;
  }
  find_lanes_near(world.isa(), batch, search, near_);
  for (size_t first = 0; first < batch.count; first += 16) {
    const uint16_t group = near_[first / 16];
    if (group != 0) near_count_ += group == UINT16_MAX ? 16 : static_cast<uint32_t>(std::popcount(group));
  }
}

std::optional<TransformOf<float>> Stamper::frame_of(size_t lane, float size) const {
  TransformOf<float> frame;
  if (!(batch_.shape[lane] == Atom::Streak ? streak_frame(lane, size, frame) : reshape(lane, size, frame)))
    return std::nullopt;
  return whole_pixels_ ? on_whole_pixels(frame) : frame;
}

bool Stamper::reshape(size_t lane, float size, TransformOf<float>& frame) const {
  const Vec2 stretch = batch_.stretch[lane];
  const Vec2 pivot = batch_.pivot[lane];
  if (!(std::abs(stretch.x) > 0 && std::abs(stretch.y) > 0) || !is_finite(pivot)) return false;
  frame = turned_frame(lane, size);
  const float most = kLongestRadius / (size * unit_);
  frame.x_axis = frame.x_axis * std::clamp(stretch.x, -most, most);
  frame.y_axis = frame.y_axis * std::clamp(stretch.y, -most, most);
  frame.origin = frame.point({-std::clamp(pivot.x, -kFarthestPivot, kFarthestPivot),
                              -std::clamp(pivot.y, -kFarthestPivot, kFarthestPivot)});
  return is_finite({frame.origin.x, frame.origin.y});
}

// It reaches back over the last tick's move. Stretching lengthens that, and widens it.
bool Stamper::streak_frame(size_t lane, float size, TransformOf<float>& frame) const {
  const Vec2 stretch = batch_.stretch[lane];
  const Spot head = to_output_.point(place(lane));
  const Spot move = to_output_.vector(last_move(lane)) * std::abs(stretch.x);
  const float travelled = length(move);
  const float radius = std::min(size * unit_ * std::abs(stretch.y), kLongestRadius);
  if (travelled > 1e-6F && travelled < kFarthestPixel) {
    const Spot along = move * (1 / travelled);
    const float half = std::min(travelled, kLongestRadius) / 2;
    frame = {head - along * half, along * (half + radius), perpendicular(along) * radius};
  } else {
    frame = {head, {radius, 0}, {0, radius}};
  }
  return radius > 0;
}

// One that is level gets a whole size too, so that each of its edges is between pixels.
TransformOf<float> Stamper::on_whole_pixels(const TransformOf<float>& frame) {
  const auto is_level = [](Spot axis) {
    return std::min(std::abs(axis.x), std::abs(axis.y)) <
           1e-4F * std::max(std::abs(axis.x), std::abs(axis.y));
  };
  if (!is_level(frame.x_axis) || !is_level(frame.y_axis))
    return {{nearest_whole(frame.origin.x), nearest_whole(frame.origin.y)}, frame.x_axis, frame.y_axis};
  const auto whole = [](Spot axis) {
    const auto half = [](float reach) {
      return std::copysign(std::max(nearest_whole(2 * std::abs(reach)), 1.0F) / 2, reach);
    };
    return std::abs(axis.x) > std::abs(axis.y) ? Spot{half(axis.x), 0} : Spot{0, half(axis.y)};
  };
  TransformOf<float> snapped{frame.origin, whole(frame.x_axis), whole(frame.y_axis)};
  const Spot reach = extent_of(TransformOf<float>{{}, snapped.x_axis, snapped.y_axis}).most;
  const Spot corner = frame.origin - reach;
  snapped.origin = Spot{nearest_whole(corner.x), nearest_whole(corner.y)} + reach;
  return snapped;
}

}  // namespace mote::draw
