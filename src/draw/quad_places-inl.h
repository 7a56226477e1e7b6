// Where the particles of a job are on the screen. It is included once for each instruction set.
#if defined(MOTE_DRAW_QUAD_PLACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_DRAW_QUAD_PLACES_INL_H
#undef MOTE_DRAW_QUAD_PLACES_INL_H
#else
#define MOTE_DRAW_QUAD_PLACES_INL_H
#endif

#include "draw/quad_lanes.h"
#include "draw/stamp.h"
#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {

inline constexpr float kPi = 3.14159265F;

// A job is done a block at a time, in passes that are short enough to keep their values in registers.
inline constexpr size_t kBlockLanes = 64;

template <class T>
struct alignas(64) BlockOf {
  std::array<T, kBlockLanes> lanes;

  HWY_INLINE auto at(size_t lane) const {
    return hn::Load(hn::Rebind<T, decltype(kFloats)>(), lanes.data() + lane);
  }
  template <class Vector>
  HWY_INLINE void set(size_t lane, Vector values) {
    hn::Store(values, hn::Rebind<T, decltype(kFloats)>(), lanes.data() + lane);
  }
};

// A place or a direction for each lane.
struct Spots {
  Floats x, y;
};

struct Placements {
  Spots centre, x_axis, y_axis;
  Floats slimness;  // Of a streak: its width over its length.
};

struct SpotBlock {
  BlockOf<float> x, y;

  HWY_INLINE Spots at(size_t lane) const { return {x.at(lane), y.at(lane)}; }
  HWY_INLINE void set(size_t lane, Spots spots) {
    x.set(lane, spots.x);
    y.set(lane, spots.y);
  }
};

// A level job fills only `centre`, and `x_axis.x` with the radius.
struct PlaceBlock {
  SpotBlock centre, x_axis, y_axis;
  BlockOf<float> slimness;
};

HWY_INLINE Floats glided(sim::Column<float> now, sim::Column<float> before, size_t lane, float back) {
  const Floats value = floats_at(now, lane);
  return now.words == before.words || back == 0 ? value
                                                : value - (value - floats_at(before, lane)) * all(back);
}

// The short way round.
HWY_INLINE Floats angle_at(const QuadJob& job, size_t lane) {
  const Floats now = floats_at(job.rotation, lane);
  if (job.rotation.words == job.earlier.rotation.words) return now;
  const Floats turn = now - floats_at(job.earlier.rotation, lane);
  const Floats jump = hn::IfThenElseZero(hn::Abs(turn) > all(kPi), hn::CopySign(all(2 * kPi), turn));
  return now - (turn - jump) * all(job.back);
}

// As `direction_of`, for radians.
HWY_INLINE Spots directions(Floats given) {
  const Floats angle = hn::IfThenElseZero(hn::Abs(given) < all(6e8F), given);
  const Floats quarters = hn::Round(angle * all(2 / kPi));
  const Floats past = angle - quarters * all(1.5703125F) - quarters * all(4.8382679e-4F);
  const Floats a = hn::Min(hn::Max(past, all(-0.8F)), all(0.8F));
  const Floats aa = a * a;
  const Floats cosine =
      all(1) +
      aa * (all(-1.0F / 2) + aa * (all(1.0F / 24) + aa * (all(-1.0F / 720) + aa * all(1.0F / 40320))));
  const Floats sine = a * (all(1) + aa * (all(-1.0F / 6) + aa * (all(1.0F / 120) + aa * all(-1.0F / 5040))));
  const Words quarter = hn::BitCast(kWords, hn::ConvertTo(kInts, quarters));
  const auto odd = hn::RebindMask(kFloats, hn::TestBit(quarter, every(1)));
  const Floats sign = hn::BitCast(kFloats, hn::ShiftLeft<30>(hn::And(quarter, every(2))));
  return {hn::Xor(hn::IfThenElse(odd, hn::Neg(sine), cosine), sign),
          hn::Xor(hn::IfThenElse(odd, cosine, sine), sign)};
}

HWY_INLINE Spots to_output(const QuadJob& job, Floats x, Floats y) {
  const auto& [origin, x_axis, y_axis] = job.to_output;
  if (!job.is_askew) return {all(x_axis.x) * x, all(y_axis.y) * y};
  return {all(x_axis.x) * x + all(y_axis.x) * y, all(x_axis.y) * x + all(y_axis.y) * y};
}

HWY_INLINE Floats within(Floats value, Floats most) { return hn::Min(hn::Max(value, hn::Neg(most)), most); }

// The next two clear `shows` where nothing is left of the shape.
HWY_INLINE void shape_frames(const QuadJob& job, size_t lane, Floats size, Placements& frames, Mask& shows) {
  Spots reach{size, all(0)};
  if (job.is_turned) {
    const Spots way = directions(angle_at(job, lane));
    reach = {way.x * size, way.y * size};
  }
  frames.x_axis = to_output(job, reach.x, reach.y);
  frames.y_axis = to_output(job, hn::Neg(reach.y), reach.x);
  if (!job.is_reshaped) return;
  const Spots stretch{floats_at(job.stretch.x, lane), floats_at(job.stretch.y, lane)};
  const Spots pivot{floats_at(job.pivot.x, lane), floats_at(job.pivot.y, lane)};
  shows = hn::And(hn::And(shows, hn::And(hn::Abs(stretch.x) > all(0), hn::Abs(stretch.y) > all(0))),
                  hn::And(hn::Abs(pivot.x) < all(INFINITY), hn::Abs(pivot.y) < all(INFINITY)));
  const Floats most = all(kLongestRadius) / (size * all(job.unit));
  const Spots gain{within(stretch.x, most), within(stretch.y, most)};
  const Spots shift{within(pivot.x, all(kFarthestPivot)), within(pivot.y, all(kFarthestPivot))};
  frames.x_axis = {frames.x_axis.x * gain.x, frames.x_axis.y * gain.x};
  frames.y_axis = {frames.y_axis.x * gain.y, frames.y_axis.y * gain.y};
  frames.centre = {frames.centre.x - (frames.x_axis.x * shift.x + frames.y_axis.x * shift.y),
                   frames.centre.y - (frames.x_axis.y * shift.x + frames.y_axis.y * shift.y)};
}

HWY_INLINE void streak_frames(const QuadJob& job, size_t lane, Floats size, Spots last_move,
                              Placements& frames, Mask& shows) {
  Spots move = to_output(job, last_move.x, last_move.y);
  Floats radius = size * all(job.unit);
  if (job.is_reshaped) {
    const Floats longer = hn::Abs(floats_at(job.stretch.x, lane));
    move = {move.x * longer, move.y * longer};
    radius = radius * hn::Abs(floats_at(job.stretch.y, lane));
  }
  shows = hn::And(shows, radius > all(0));
  radius = hn::Min(radius, all(kLongestRadius));
  const Floats travelled = hn::Sqrt(move.x * move.x + move.y * move.y);
  const Mask moved = hn::And(travelled > all(1e-6F), travelled < all(kFarthestPixel));
  const Floats per_travelled = all(1) / travelled;
  const Spots along{hn::IfThenElse(moved, move.x * per_travelled, all(1)),
                    hn::IfThenElseZero(moved, move.y * per_travelled)};
  const Floats half = hn::IfThenElseZero(moved, hn::Min(travelled, all(kLongestRadius)) * all(0.5F));
  frames.centre = {frames.centre.x - along.x * half, frames.centre.y - along.y * half};
  frames.x_axis = {along.x * (half + radius), along.y * (half + radius)};
  frames.y_axis = {hn::Neg(along.y) * radius, along.x * radius};
  frames.slimness = radius / (half + radius);
}

HWY_INLINE Mask meets_screen(const QuadJob& job, Spots centre, Spots reach) {
  const auto& [least, most] = job.screen;
  return hn::And(hn::And(centre.x + reach.x > all(least.x), centre.x - reach.x < all(most.x)),
                 hn::And(centre.y + reach.y > all(least.y), centre.y - reach.y < all(most.y)));
}

// The next two give a bit for each lane that shows. Most particles take this one.
HWY_INLINE uint64_t place_level(const QuadJob& job, size_t first, size_t count, PlaceBlock& block) {
  const sim::Column<float> x = job.x, y = job.y, size = job.size;
  const sim::Column<uint32_t> visible = job.visible;
  const bool moves = job.back != 0 && (x.words != job.previous_x.words || y.words != job.previous_y.words);
  const bool grows = job.back != 0 && size.words != job.earlier.size.words;
  const bool is_stored =
      !x.constant() && !y.constant() && !job.previous_x.constant() && !job.previous_y.constant();
  const Spots scale{all(job.to_output.x_axis.x), all(job.to_output.y_axis.y)};
  const Floats unit = hn::Abs(scale.x);
  const Floats back = all(job.back);
  const auto glide = [&](Floats now, const uint32_t* before) HWY_ATTR {
    return now - (now - hn::BitCast(kFloats, hn::LoadU(kWords, before))) * back;
  };
  const auto load = [&](sim::Column<float> column, size_t lane)
                        HWY_ATTR { return hn::BitCast(kFloats, hn::LoadU(kWords, column.words + lane)); };
  const uint32_t *x_before = job.previous_x.words, *y_before = job.previous_y.words,
                 *size_before = job.earlier.size.words;
  uint64_t shown = 0;
  for (size_t at = 0, lane = first; at < count; at += kVectorLanes, lane += kVectorLanes) {
    Spots place{all(0), all(0)};
    if (is_stored) [[likely]] {
      place = {load(x, lane), load(y, lane)};
      if (moves) place = {glide(place.x, x_before + lane), glide(place.y, y_before + lane)};
    } else {
      place = {glided(x, job.previous_x, lane, job.back), glided(y, job.previous_y, lane, job.back)};
    }
    const Spots centre{all(job.to_output.origin.x) + scale.x * place.x,
                       all(job.to_output.origin.y) + scale.y * place.y};
    const Floats wanted = grows ? glide(load(size, lane), size_before + lane) : floats_at(size, lane);
    const Floats radius = unit * hn::Min(wanted, all(job.largest));
    block.centre.set(at, centre);
    block.x_axis.x.set(at, radius);
    const Mask shows =
        hn::And(wanted > all(0), hn::MaskFromVec(hn::BitCast(kFloats, words_at(visible, lane))));
    shown |= uint64_t{bits_of(hn::And(shows, meets_screen(job, centre, {radius, radius})))} << at;
  }
  return shown;
}

HWY_INLINE uint32_t place_any(const QuadJob& job, size_t lane, size_t at, PlaceBlock& block) {
  const Spots now{floats_at(job.x, lane), floats_at(job.y, lane)};
  const Spots move{now.x - floats_at(job.previous_x, lane), now.y - floats_at(job.previous_y, lane)};
  const Spots place = to_output(job, job.back != 0 ? now.x - move.x * all(job.back) : now.x,
                                job.back != 0 ? now.y - move.y * all(job.back) : now.y);
  Placements frames{{all(job.to_output.origin.x) + place.x, all(job.to_output.origin.y) + place.y},
                    {all(0), all(0)},
                    {all(0), all(0)},
                    all(1)};
  const Floats wanted = glided(job.size, job.earlier.size, lane, job.back);
  const Floats size = hn::Min(wanted, all(job.largest));
  Mask shows = hn::And(wanted > all(0), hn::MaskFromVec(hn::BitCast(kFloats, words_at(job.visible, lane))));
  const Floats farthest = size * all(2 * job.unit);
  if (job.is_streak) {
    streak_frames(job, lane, size, move, frames, shows);
  } else if (job.is_reshaped || !job.is_turned ||
             !hn::AllFalse(kFloats, meets_screen(job, frames.centre, {farthest, farthest}))) {
    shape_frames(job, lane, size, frames, shows);
  }
  block.centre.set(at, frames.centre);
  block.x_axis.set(at, frames.x_axis);
  block.y_axis.set(at, frames.y_axis);
  block.slimness.set(at, frames.slimness);
  const Spots reach{hn::Abs(frames.x_axis.x) + hn::Abs(frames.y_axis.x),
                    hn::Abs(frames.x_axis.y) + hn::Abs(frames.y_axis.y)};
  return bits_of(hn::And(shows, meets_screen(job, frames.centre, reach)));
}

// Of `count` lanes from `first`.
HWY_NOINLINE inline uint64_t place_block(const QuadJob& job, size_t first, size_t count, PlaceBlock& block) {
  uint64_t shown = 0;
  if (job.is_level) {
    shown = place_level(job, first, count, block);
  } else {
    for (size_t at = 0; at < count; at += kVectorLanes)
      shown |= uint64_t{place_any(job, first + at, at, block)} << at;
  }
  return shown & UINT64_MAX >> (64 - count);
}

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
