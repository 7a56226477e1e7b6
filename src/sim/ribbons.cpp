#include <algorithm>

#include "sim/showing.h"

namespace mote::sim {
namespace {

Vec2 place_now(const Batch& batch, size_t lane) {
  return lerp(Vec2{batch.previous_x[lane], batch.previous_y[lane]}, batch.position(lane), batch.between);
}

}  // namespace

void Weaver::reserve(size_t beads) {
  beads_.reserve(beads);
  points_.reserve(std::max(beads, kMostTrail + 1));
}

void Weaver::add_point(const RibbonPoint& point) {
  if (!points_.empty() && points_.back().position == point.position) return;
  points_.push_back({point.position, point.radius > 0 ? std::min(point.radius, 1e6F) : 0, point.color});
}

void Weaver::hand_over(const Bead& head, BatchVisitor& visitor) {
  if (points_.size() >= 2) {
    const std::array words{head.owner, static_cast<uint32_t>(head.blend), static_cast<uint32_t>(head.frame)};
    Batch lane{.count = 1,
               .space = type_.space,
               .layer = type_.layer,
               .effect = type_.effect,
               .image = type_.image,
               .image_number = type_.image_number};
    lane.owner = {words.data(), 0};
    lane.blend = {&words[1], 0};
    lane.frame = {&words[2], 0};
    visitor.visit_ribbon({points_, lane});
  }
  points_.clear();
}

void Weaver::weave_trails(const Batch& batch, Trail trail, const Posture& posture, const Terrain& terrain,
                          BatchVisitor& visitor) {
  type_ = batch;
  const size_t length = trail.size() - 1;
  const float between = std::min(batch.between, 1.0F);
  for (size_t lane = 0; lane < batch.count; ++lane) {
    if (batch.shape[lane] != Atom::Ribbon || !batch.present(lane)) continue;
    // A young one has been at its birthplace for ever, and tapers over the ticks that it has had.
    size_t past = trail.size();
    while (past > 1 && trail[past - 1][lane] == trail[past - 2][lane]) --past;
    const float ticks = std::min(static_cast<float>(past - 1) + between, static_cast<float>(length));
    const Bead head{batch.owner[lane], 0, {}, batch.blend[lane], batch.frame[lane], true};
    const Visibility visibility(batch.walls[lane], batch.sight[lane], terrain);
    const auto add = [&](Vec2 place, float ago) {
      if (!is_finite(place) || !visibility.shows_in(cell_of(place))) return hand_over(head, visitor);
      const float along = ticks > 0 ? std::min(ago / ticks, 1.0F) : 0;
      add_point({place, batch.size[lane] * (1 + (batch.tail_size[lane] - 1) * along),
                 mix_colors(batch.fg[lane], batch.tail_color[lane], along)});
    };
    add(place_now(batch, lane), 0);
    for (size_t i = 0; i < std::min(past, length); ++i)
      add(posture.show(trail[i][lane]), static_cast<float>(i) + between);
    if (past > length) add(posture.show(lerp(trail[length][lane], trail[length - 1][lane], between)), ticks);
    hand_over(head, visitor);
  }
}

void Weaver::add_beads(const Batch& batch, const Terrain& terrain) {
  type_ = batch;
  for (size_t lane = 0; lane < batch.count && beads_.size() < beads_.capacity(); ++lane) {
    if (batch.shape[lane] != Atom::Ribbon || !is_finite(batch.position(lane))) continue;
    const Vec2 place = place_now(batch, lane);
    beads_.push_back({batch.owner[lane],
                      static_cast<uint32_t>(beads_.size()),
                      {place, batch.size[lane], batch.fg[lane]},
                      batch.blend[lane],
                      batch.frame[lane],
                      is_finite(place) && batch.drawn(lane, terrain)});
  }
}

// A particle that is not drawn leaves a gap.
void Weaver::weave_beads(BatchVisitor& visitor) {
  std::sort(beads_.begin(), beads_.end(), [](const Bead& a, const Bead& b) {
    return a.owner != b.owner ? a.owner < b.owner : a.age_rank > b.age_rank;
  });
  const Bead* head = beads_.data();
  for (const Bead& bead : beads_) {
    if (!bead.drawn || bead.owner != head->owner) hand_over(*head, visitor);
    if (points_.empty()) head = &bead;
    if (bead.drawn) add_point(bead.point);
  }
  if (!beads_.empty()) hand_over(*head, visitor);
  beads_.clear();
}

}  // namespace mote::sim
