// Highway compiles this file once for each instruction set.
#include "draw/culling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/culling_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

// In radii, whichever way it is turned.
HWY_INLINE Floats reach_at(const sim::Batch& batch, size_t lane) {
  const Floats one = hn::Set(kFloats, 1);
  const auto along = [&](sim::Column<float> stretch, sim::Column<float> pivot) HWY_ATTR {
    return hn::Mul(hn::Abs(floats_at(stretch, lane)), hn::Add(one, hn::Abs(floats_at(pivot, lane))));
  };
  return hn::Add(along(batch.stretch.x, batch.pivot.x), along(batch.stretch.y, batch.pivot.y));
}

// NaN is near nothing.
HWY_INLINE auto overlaps(Floats place, Floats previous, float head, float tail, Floats reach, float least,
                         float most) {
  const Floats move = hn::Sub(place, previous);
  const Floats now = hn::Add(place, hn::Mul(move, hn::Set(kFloats, head)));
  const Floats before = hn::Add(place, hn::Mul(move, hn::Set(kFloats, tail)));
  const Floats low = hn::Sub(hn::Set(kFloats, least), reach);
  const Floats high = hn::Add(hn::Set(kFloats, most), reach);
  return hn::And(hn::Or(hn::Gt(now, low), hn::Gt(before, low)),
                 hn::Or(hn::Lt(now, high), hn::Lt(before, high)));
}

void find_near(const sim::Batch& batch, const Search& search, LaneGroups& near) {
  static constexpr auto kOne = std::bit_cast<uint32_t>(1.0F);
  const bool in_cells = batch.space == Atom::Cells;
  const bool alike = in_cells || (batch.stretch.constant() && batch.pivot.constant());
  const Floats slacks = hn::Set(kFloats, search.slack);
  const Floats usual = in_cells ? slacks : hn::Mul(reach_at(batch, 0), slacks);
  const sim::Column<float> x = batch.x, y = batch.y, previous_x = batch.previous_x,
                           previous_y = batch.previous_y;
  const sim::Column<float> size = in_cells ? sim::Column<float>{&kOne, 0} : batch.size;
  const auto [least, most] = search.window;
  const float head = search.head, tail = search.tail;
  const size_t count = batch.count;
  for (size_t first = 0; first < count; first += 16) {
    uint32_t group = 0;
    for (size_t i = 0; i < 16; i += hn::Lanes(kFloats)) {
      const size_t lane = first + i;
      const Floats reach =
          hn::Mul(floats_at(size, lane), alike ? usual : hn::Mul(reach_at(batch, lane), slacks));
      group |=
          bits_of(hn::And(
              overlaps(floats_at(x, lane), floats_at(previous_x, lane), head, tail, reach, least.x, most.x),
              overlaps(floats_at(y, lane), floats_at(previous_y, lane), head, tail, reach, least.y, most.y)))
          << i;
    }
    near[first / 16] =
        static_cast<uint16_t>(count - first < 16 ? group & ((1U << (count - first)) - 1) : group);
  }
}

}  // namespace

constexpr auto kFindNear = find_near;

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::draw {

void find_lanes_near(kernel::Isa isa, const sim::Batch& batch, const Search& search, LaneGroups& near) {
  (*MOTE_FOR_ISA(isa, kFindNear))(batch, search, near);
}

}  // namespace mote::draw
#endif
