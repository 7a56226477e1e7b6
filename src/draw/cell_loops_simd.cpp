// Highway compiles this file once for each instruction set.
#include "draw/cell_loops.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/cell_loops_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

using WordMask = hn::Mask<decltype(kWords)>;

// The cell that `place` is in. That of NaN, or of a place too far to have one, is in no area.
HWY_INLINE Words cell_at(Floats place, WordMask& shows) {
  const Floats floored = hn::Floor(place + all(0.5F));
  const Mask sound = hn::Abs(floored) < all(0x1p31F);
  shows = hn::And(shows, hn::RebindMask(kWords, sound));
  return to_words(hn::IfThenElseZero(sound, floored));
}

// Gives the cases in which the grid is set at each cell: of the four that two grids' bytes can be in, those
// of `if_not_0` have a byte of this one that is not 0.
HWY_INLINE Words look_up(const ByteGrid& grid, Words x, Words y, uint32_t if_not_0, uint32_t* places) {
  const WordMask covered = hn::And(x < every(grid.width), y < every(grid.height));
  hn::StoreU(hn::IfThenElseZero(covered, x * every(grid.cell_stride) + y * every(grid.row_stride)), kWords,
             places);
  return hn::IfThenElse(covered, every(grid.inverted ? ~if_not_0 : if_not_0),
                        every(grid.is_set_beyond ? ~0U : 0));
}

// The lanes work out all but the two bytes of the map, which are then read with no branch to guess.
size_t locate(const Sightings& lanes, size_t count, Rect area, const ByteGrid& walls, const ByteGrid& sight,
              Locations& found) {
  std::array<uint32_t, kMostCellLanes> wall_places, sight_places, cases;
  for (size_t lane = 0; lane < count; lane += kVectorLanes) {
    WordMask shows = hn::MaskFromVec(words_at(lanes.visible, lane));
    const Words x = cell_at(floats_at(lanes.x, lane), shows);
    const Words y = cell_at(floats_at(lanes.y, lane), shows);
    const Words column = x - every(static_cast<uint32_t>(area.x));
    const Words row = y - every(static_cast<uint32_t>(area.y));
    shows = hn::And(shows, hn::And(column < every(static_cast<uint32_t>(area.width)),
                                   row < every(static_cast<uint32_t>(area.height))));
    hn::StoreU(hn::BitCast(kInts, column), kInts, &found.columns[lane]);
    hn::StoreU(hn::BitCast(kInts, row), kInts, &found.rows[lane]);

    const auto is = [&](sim::Column<Atom> rule, Atom atom) HWY_ATTR {
      return hn::VecFromMask(kWords, words_at(rule, lane) == every(static_cast<uint32_t>(atom)));
    };
    const Words in_wall = look_up(walls, x, y, 0b1010, &wall_places[lane]);
    const Words seen = look_up(sight, x, y, 0b1100, &sight_places[lane]);
    const Words by_sight = hn::Or(is(lanes.sight, Atom::Any), hn::Xor(seen, is(lanes.sight, Atom::Unseen)));
    const Words by_wall = hn::AndNot(is(lanes.walls, Atom::Ignore), in_wall);
    hn::StoreU(hn::IfThenElseZero(shows, hn::AndNot(by_wall, by_sight)), kWords, &cases[lane]);
  }
  const uint8_t* wall_bytes = walls.bytes;
  const uint8_t* sight_bytes = sight.bytes;
  size_t kept = 0;
  if (walls.width == 0 && sight.width == 0) {
    for (size_t lane = 0; lane < count; ++lane) {
      found.shown[kept] = static_cast<uint16_t>(lane);
      kept += cases[lane] & 1;
    }
    return kept;
  }
  for (size_t first = 0; first < count; first += 64) {
    uint64_t bits = 0;
    for (size_t lane = std::min(first + 64, count); lane-- > first;) {
      const uint32_t which =
          uint32_t{wall_bytes[wall_places[lane]] != 0} + 2 * uint32_t{sight_bytes[sight_places[lane]] != 0};
      bits = 2 * bits + (cases[lane] >> which & 1);
    }
    for (; bits != 0; bits &= bits - 1)
      found.shown[kept++] = static_cast<uint16_t>(first + static_cast<size_t>(std::countr_zero(bits)));
  }
  return kept;
}

void weigh(sim::Column<Color> colors, sim::Column<float> shares, size_t count, uint32_t* weights) {
  const Floats one = hn::Set(kFloats, 1);
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kFloats)) {
    const Floats share = floats_at(shares, lane);
    const Floats clamped = hn::Min(hn::IfThenElseZero(hn::Gt(share, hn::Zero(kFloats)), share), one);
    const Words half_steps = hn::ShiftLeft<1>(hn::And(words_at(colors, lane), hn::Set(kWords, 255)));
    const Floats scaled = hn::Mul(hn::ConvertTo(kFloats, hn::BitCast(kInts, half_steps)), clamped);
    const Words halves = hn::BitCast(kWords, hn::ConvertTo(kInts, scaled));
    hn::StoreU(hn::ShiftRight<1>(hn::Add(halves, hn::Set(kWords, 1))), kWords, weights + lane);
  }
}

HWY_INLINE auto among(Words glyphs, uint32_t first, uint32_t last) {
  return hn::Lt(hn::Sub(glyphs, hn::Set(kWords, first)), hn::Set(kWords, last - first + 1));
}

template <class Mask>
HWY_INLINE bool any_within(Mask mask, size_t lanes) {
  return !hn::AllFalse(kWords, mask) && !hn::AllFalse(kWords, hn::And(mask, hn::FirstN(kWords, lanes)));
}

bool are_showable(sim::Column<uint32_t> glyphs, size_t count) {
  if (glyphs.constant()) count = 1;
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kWords)) {
    const Words some = words_at(glyphs, lane);
    const auto doubtful = hn::Or(hn::Or(among(some, 1, 0x1f), among(some, 0x7f, 0x9f)),
                                 hn::Or(among(some, 0x2028, 0x206f), among(some, 0xd800, UINT32_MAX)));
    const auto direction_marks = hn::Or(among(some, 0x61c, 0x61c), among(some, 0x200e, 0x200f));
    if (any_within(hn::Or(doubtful, direction_marks), count - lane)) return false;
  }
  return true;
}

bool are_solid(sim::Column<uint32_t> glyphs, sim::Column<Color> colors, size_t count) {
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kWords)) {
    const Words clearness = hn::AndNot(words_at(colors, lane), hn::Set(kWords, 255));
    const auto doubtful =
        hn::Or(hn::Eq(words_at(glyphs, lane), hn::Zero(kWords)), hn::Ne(clearness, hn::Zero(kWords)));
    if (any_within(doubtful, count - lane)) return false;
  }
  return true;
}

}  // namespace

constexpr CellLoops kCellLoops{locate, weigh, are_showable, are_solid};

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::draw {

const CellLoops& cell_loops(kernel::Isa isa) { return *MOTE_FOR_ISA(isa, kCellLoops); }

}  // namespace mote::draw
#endif
