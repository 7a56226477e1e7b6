#include <algorithm>

#include "sim/color_mix.h"
#include "sim/showing.h"

namespace mote::sim {
namespace {

Vec2 place_now(const Batch& batch, size_t lane) {
  return lerp(Vec2{batch.previous_x[lane], batch.previous_y[lane]}, batch.position(lane), batch.between);
}

}  // namespace

void Weaver::reserve(size_t beads) {
  beads_.reserve(beads);
  strands_.reserve(beads);
  points_.reserve(std::max(beads, kMostTrail + 1));
}

void Weaver::take_type(const Batch& batch) {
  head_.count = 1;
  head_.space = batch.space;
  head_.layer = batch.layer;
  head_.effect = batch.effect;
  head_.image = batch.image;
  head_.image_number = batch.image_number;
}

// Field by field, here and for beads: copying a struct that has just been made stalls the processor.
inline void Weaver::add_point(Vec2 position, float radius, Color color) {
  if (!points_.empty() && points_.back().position == position) return;
  RibbonPoint& point = points_.emplace_back();
  point.position = position;
  point.radius = radius > 0 ? std::min(radius, 1e6F) : 0;
  point.color = color;
}

void Weaver::hand_over(const Head& head, BatchVisitor& visitor) {
  if (points_.size() >= 2) {
    const std::array words{head.owner, static_cast<uint32_t>(head.blend), static_cast<uint32_t>(head.frame)};
    head_.owner = {words.data(), 0};
    head_.blend = {&words[1], 0};
    head_.frame = {&words[2], 0};
    visitor.visit_ribbon({points_, head_});
  }
  points_.clear();
}

void Weaver::weave_trails(const Batch& batch, Trail trail, const Posture& posture, const Terrain& terrain,
                          BatchVisitor& visitor) {
  take_type(batch);
  const size_t length = trail.size() - 1;
  const float between = std::min(batch.between, 1.0F);
  for (size_t lane = 0; lane < batch.count; ++lane) {
    if (batch.shape[lane] != Atom::Ribbon || !batch.present(lane)) continue;
    // A young one has been at its birthplace for ever, and tapers over the ticks that it has had.
    size_t past = trail.size();
    while (past > 1 && trail[past - 1][lane] == trail[past - 2][lane]) --past;
    const float ticks = std::min(static_cast<float>(past - 1) + between, static_cast<float>(length));
    const Head head{batch.owner[lane], batch.blend[lane], batch.frame[lane]};
    const Visibility visibility(batch.walls[lane], batch.sight[lane], terrain);
    const ColorMix colors(batch.fg[lane], batch.tail_color[lane]);
    const float size = batch.size[lane];
    const float growth = batch.tail_size[lane] - 1;
    for (size_t i = 0; i <= past; ++i) {
      const bool is_cut = i > length;
      Vec2 place = i == 0   ? place_now(batch, lane)
                   : is_cut ? lerp(trail[length][lane], trail[length - 1][lane], between)
                            : trail[i - 1][lane];
      if (i != 0 && posture.posed) place = posture.show(place);
      if (!is_finite(place) || !(visibility.everywhere() || visibility.shows_in(cell_of(place)))) {
        hand_over(head, visitor);
        continue;
      }
      const float ago = i == 0   ? 0
                        : is_cut ? ticks
                                 : static_cast<float>(static_cast<int32_t>(i) - 1) + between;
      const float along = ticks > 0 ? std::min(ago / ticks, 1.0F) : 0;
      add_point(place, size * (1 + growth * along), colors.at(MixShare(along)));
    }
    hand_over(head, visitor);
  }
}

void Weaver::add_beads(const Batch& batch, const Terrain& terrain) {
  take_type(batch);
  const std::optional<Visibility> rule = batch.common_visibility(terrain);
  const bool everywhere = rule && rule->everywhere();
  for (size_t lane = 0; lane < batch.count && beads_.size() < beads_.capacity(); ++lane) {
    if (batch.shape[lane] != Atom::Ribbon || !is_finite(batch.position(lane))) continue;
    const auto number = static_cast<uint32_t>(beads_.size());
    if (strands_.empty() || strands_.back().owner != batch.owner[lane])
      strands_.push_back({batch.owner[lane], number, 0});
    strands_.back().end = number + 1;
    const Vec2 place = place_now(batch, lane);
    Bead& bead = beads_.emplace_back();
    bead.point.position = place;
    bead.point.radius = batch.size[lane];
    bead.point.color = batch.fg[lane];
    bead.blend = batch.blend[lane];
    bead.frame = batch.frame[lane];
    bead.drawn = is_finite(place) && (everywhere ? batch.visible[lane] != 0 : batch.drawn(lane, terrain));
  }
}

// Each owner's, from the youngest back. A particle that is not drawn leaves a gap.
void Weaver::weave_beads(BatchVisitor& visitor) {
  std::sort(strands_.begin(), strands_.end(), [](const Strand& a, const Strand& b) {
    return a.owner != b.owner ? a.owner < b.owner : a.first > b.first;
  });
  Head head{};
  for (const Strand strand : strands_) {
    if (strand.owner != head.owner) hand_over(head, visitor);
    for (uint32_t i = strand.end; i-- > strand.first;) {
      const Bead& bead = beads_[i];
      if (points_.empty()) head = {strand.owner, bead.blend, bead.frame};
      if (bead.drawn) {
        add_point(bead.point.position, bead.point.radius, bead.point.color);
      } else {
        hand_over(head, visitor);
      }
    }
  }
  hand_over(head, visitor);
  beads_.clear();
  strands_.clear();
}

}  // namespace mote::sim
