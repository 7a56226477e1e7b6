// Highway compiles this file once for each instruction set.
#include "draw/light_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/light_loops_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

// It is here for the instruction that counts bits, which the plainest x86 lacks.
void light_floors(const Crossing* crossings, const Eighths* stopped, int32_t reach, uint8_t* middle) {
  const ptrdiff_t row = 2 * reach + 1;
  Eighths open;
  open.fill(UINT64_MAX);
  for (ptrdiff_t depth = 1, widest = reach; depth <= reach; ++depth) {
    crossings += depth;
    for (size_t eighth = 0; eighth < open.size(); ++eighth) open[eighth] &= ~stopped[depth][eighth];
    while (widest * widest + depth * depth > (reach + 1) * (reach + 1)) --widest;
    for (ptrdiff_t side = 0; side <= std::min(depth, widest); ++side) {
      const Crossing crossing = crossings[side];
      const auto add = [&](size_t eighth, ptrdiff_t at) HWY_ATTR {
        const uint64_t share = hwy::PopCount(open[eighth] & crossing.rays) * crossing.weight >> 16;
        middle[at] = static_cast<uint8_t>(middle[at] + share);
      };
      const auto add_mirrored = [&](size_t first, ptrdiff_t across, ptrdiff_t down) HWY_ATTR {
        add(first, down + across);
        add(first + 1, down - across);
        add(first + 2, across - down);
        add(first + 3, -across - down);
      };
      add_mirrored(0, depth, side * row);
      add_mirrored(4, side, depth * row);
    }
  }
}

HWY_INLINE void add_to(float* sums, Floats more) {
  hn::StoreU(hn::LoadU(kFloats, sums) + more, kFloats, sums);
}

void spread(const Beam& given, LightPlanes sums) {
  constexpr hn::Rebind<uint8_t, decltype(kFloats)> kBytes;
  const Beam beam = given;
  const Floats per_squared = all(1 / (beam.radius * beam.radius));
  for (int32_t column = 0; column < beam.area.width; column += static_cast<int32_t>(kVectorLanes)) {
    const Floats dx =
        hn::ConvertTo(kFloats, first_lanes() + hn::Set(kInts, beam.area.x + column)) - all(beam.position.x);
    // Lanes past the end are out of reach.
    const Floats across = hn::IfThenElse(hn::FirstN(kFloats, static_cast<size_t>(beam.area.width - column)),
                                         dx * dx, all(1e30F));
    for (int32_t row = 0; row < beam.area.height; ++row) {
      const float dy = static_cast<float>(beam.area.y + row) - beam.position.y;
      const Floats far = hn::Min((across + all(dy * dy)) * per_squared, all(1));
      Floats share = (all(1) - far) * (all(1) - far) / (all(1) + (far + far));
      if (beam.shares != nullptr) {
        const auto unshaded = hn::LoadU(kBytes, beam.shares + row * beam.next_shares + column);
        share = share * hn::ConvertTo(kFloats, hn::PromoteTo(kInts, unshaded));
      }
      float* red = sums.from(column, row).red;
      add_to(red, all(beam.strength[0]) * share);
      add_to(red + sums.next_plane, all(beam.strength[1]) * share);
      add_to(red + 2 * sums.next_plane, all(beam.strength[2]) * share);
    }
  }
}

// More light is always brighter, but ever less so, and never loses its hue.
void glare(LightPlanes sums, size_t count, Word* on_ground, Word* on_glyph) {
  for (size_t lane = 0; lane < count; lane += kVectorLanes) {
    const Floats red = hn::LoadU(kFloats, sums.red + lane);
    const Floats green = hn::LoadU(kFloats, sums.red + sums.next_plane + lane);
    const Floats blue = hn::LoadU(kFloats, sums.red + 2 * sums.next_plane + lane);
    const Floats most = hn::Max(red, hn::Max(green, blue));
    if (hn::AllFalse(kFloats, most > all(0))) {
      hn::StoreU(every(0), kWords, on_ground + lane);
      continue;
    }
    const Floats brightest = hn::Max(most, all(1e-20F));
    const Floats strength = all(1) - all(1) / hn::Sqrt(all(1) + (brightest + brightest));
    const Floats per_brightest = all(1) / brightest;
    // A fringe is deeper in colour than the light, and a hot middle paler, as with a flame.
    const auto channel = [&](Floats amount) HWY_ATTR {
      const Floats share = amount * per_brightest;
      return strength * share * (all(1) + (all(1) - share) * (strength - all(0.55F)));
    };
    const Floats r = channel(red), g = channel(green), b = channel(blue);
    // Alpha gets the brightest, which keeps a premultiplied colour sound.
    const auto times = [&](Floats share) HWY_ATTR {
      const auto byte = [&](Floats value) HWY_ATTR { return nearest_words(value * share * all(255)); };
      return hn::Or(hn::Or(byte(r), hn::ShiftLeft<8>(byte(g))),
                    hn::Or(hn::ShiftLeft<16>(byte(b)), hn::ShiftLeft<24>(byte(strength))));
    };
    // Even black gives light back, so that it shows on the darkest floor. A glyph gives back more, and so
    // stands out the more from its ground.
    const Words ground = times(all(0.8F));
    hn::StoreU(hn::IfThenZeroElse(hn::ShiftRight<25>(ground) == every(0), ground), kWords, on_ground + lane);
    hn::StoreU(times(all(2) - strength), kWords, on_glyph + lane);
  }
}

HWY_INLINE Words screened_lanes(Words under, Words over) {
  const Words a = hn::Not(under);
  const Words b = hn::Not(over);
  const Words even = over_255(pair_products(even_bytes(a), even_bytes(b)));
  const Words odd = over_255(pair_products(odd_bytes(a), odd_bytes(b)));
  return hn::Not(hn::Or(even, hn::ShiftLeft<8>(odd)));
}

void light_cells(const Word* on_ground, const Word* on_glyph, size_t count, Word* bg, Word* fg) {
  for (size_t lane = 0; lane < count; lane += kVectorLanes) {
    const Words ground = hn::LoadU(kWords, bg + lane);
    const Words glyph = hn::LoadU(kWords, fg + lane);
    const Words lit = screened_lanes(ground, hn::LoadU(kWords, on_ground + lane));
    const auto hidden = hn::And(glyph == ground, hn::ShiftRight<24>(ground) == every(0xff));
    hn::StoreU(hn::IfThenElse(hidden, lit, screened_lanes(glyph, hn::LoadU(kWords, on_glyph + lane))), kWords,
               fg + lane);
    hn::StoreU(lit, kWords, bg + lane);
  }
}

}  // namespace

constexpr LightLoops kLightLoops{light_floors, spread, glare, light_cells};

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::draw {

const LightLoops& light_loops(kernel::Isa isa) { return *MOTE_FOR_ISA(isa, kLightLoops); }

}  // namespace mote::draw
#endif
