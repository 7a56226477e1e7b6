// Highway compiles this file once for each instruction set.
#include <cstring>

#include "draw/quad_lanes.h"
#include "draw/stamp.h"
#include "kernel/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/quad_lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

constexpr size_t kMostLanes = 16;
constexpr size_t kVectorLanes = hn::MaxLanes(kFloats);
constexpr float kPi = 3.14159265F;

// A place or a direction for each lane.
struct Spots {
  Floats x, y;
};

struct Placements {
  Spots centre, x_axis, y_axis;
  Floats slimness;  // Of a streak: its width over its length.
};

struct Looks {
  Words head, tail;
  Floats left, top, right, bottom;
};

HWY_INLINE Floats glided(sim::Column<float> now, sim::Column<float> before, size_t lane, float back) {
  const Floats value = floats_at(now, lane);
  return now.words == before.words ? value : value - (value - floats_at(before, lane)) * all(back);
}

// The short way round.
HWY_INLINE Floats angle_at(const QuadJob& job, size_t lane) {
  const Floats now = floats_at(job.rotation, lane);
  if (job.rotation.words == job.earlier.rotation.words) return now;
  const Floats turn = now - floats_at(job.earlier.rotation, lane);
  const Floats jump = hn::IfThenElseZero(hn::Abs(turn) > all(kPi), hn::CopySign(all(2 * kPi), turn));
  return now - (turn - jump) * all(1 - job.between);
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
  if (x_axis.y == 0 && y_axis.x == 0) return {all(x_axis.x) * x, all(y_axis.y) * y};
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

// Gives a bit for each lane that shows. Here and below, `kLevel` says that both axes are, and leaves out what
// would only add zeros.
template <bool kLevel>
HWY_INLINE uint32_t find_frames(const QuadJob& job, size_t lane, Placements& frames) {
  const float back = 1 - job.between;
  const Spots now{floats_at(job.x, lane), floats_at(job.y, lane)};
  const Spots move{now.x - floats_at(job.previous_x, lane), now.y - floats_at(job.previous_y, lane)};
  const Spots place = back != 0 ? to_output(job, now.x - move.x * all(back), now.y - move.y * all(back))
                                : to_output(job, now.x, now.y);
  frames.centre = {all(job.to_output.origin.x) + place.x, all(job.to_output.origin.y) + place.y};
  const Floats wanted = glided(job.size, job.earlier.size, lane, back);
  const Floats size = hn::Min(wanted, all(kLongestRadius / job.unit));
  Mask shows = hn::And(wanted > all(0), hn::MaskFromVec(hn::BitCast(kFloats, words_at(job.visible, lane))));
  if constexpr (kLevel) {
    frames.x_axis.x = all(job.to_output.x_axis.x) * size;
    frames.y_axis.y = all(job.to_output.y_axis.y) * size;
    return bits_of(hn::And(
        shows, meets_screen(job, frames.centre, {hn::Abs(frames.x_axis.x), hn::Abs(frames.y_axis.y)})));
  }
  if (job.is_turned && !job.is_reshaped) {
    const Floats reach = size * all(2 * job.unit);
    if (hn::AllFalse(kFloats, meets_screen(job, frames.centre, {reach, reach}))) return 0;
  }
  if (job.is_streak) {
    streak_frames(job, lane, size, move, frames, shows);
  } else {
    shape_frames(job, lane, size, frames, shows);
  }
  const Spots reach{hn::Abs(frames.x_axis.x) + hn::Abs(frames.y_axis.x),
                    hn::Abs(frames.x_axis.y) + hn::Abs(frames.y_axis.y)};
  return bits_of(hn::And(shows, meets_screen(job, frames.centre, reach)));
}

// As sim::mix_colors.
HWY_INLINE Words colors_at(const QuadJob& job, size_t lane) {
  if (job.fg.words == job.earlier.fg.words) return words_at(job.fg, lane);
  const Words before = words_at(job.earlier.fg, lane);
  if (job.between == 0) return before;
  const Words now = words_at(job.fg, lane);
  const Words from = hn::IfThenElse(before == every(0), hn::AndNot(every(0xff), now), before);
  const Words to = hn::IfThenElse(now == every(0), hn::AndNot(every(0xff), from), now);
  const auto mixed = [&](Words a, Words b) HWY_ATTR {
    const Floats start = to_floats(hn::And(a, every(0xff)));
    const Floats value = start + (to_floats(hn::And(b, every(0xff))) - start) * all(job.between) + all(0.5F);
    return to_words(hn::Min(hn::Max(value, all(0)), all(255)));
  };
  return hn::Or(
      hn::Or(hn::ShiftLeft<24>(mixed(hn::ShiftRight<24>(from), hn::ShiftRight<24>(to))),
             hn::ShiftLeft<16>(mixed(hn::ShiftRight<16>(from), hn::ShiftRight<16>(to)))),
      hn::Or(hn::ShiftLeft<8>(mixed(hn::ShiftRight<8>(from), hn::ShiftRight<8>(to))), mixed(from, to)));
}

// As the mesh has it, in the order of memory.
HWY_INLINE Words written(const QuadJob& job, Words color, Words opacity) {
  const Words pairs = every(0x00ff00ff);
  Words red_blue = hn::And(hn::ShiftRight<8>(color), pairs);
  Words green = hn::And(hn::ShiftRight<16>(color), every(0xff));
  if (job.premultiplies) {
    const auto times = [&](Words channels) HWY_ATTR {
      const Words biased = hn::Mul(channels, opacity) + every(0x00800080);
      return hn::And(hn::ShiftRight<8>(biased + hn::And(hn::ShiftRight<8>(biased), pairs)), pairs);
    };
    red_blue = times(red_blue);
    green = times(green);
  }
  return hn::Or(hn::Or(hn::ShiftRight<16>(red_blue), hn::ShiftLeft<16>(red_blue)),
                hn::Or(hn::ShiftLeft<8>(green), hn::ShiftLeft<24>(hn::And(opacity, every(job.alpha_mask)))));
}

template <bool kLevel>
HWY_INLINE Looks looks_at(const QuadJob& job, size_t lane, const Placements& frames) {
  const Spots x_axis = frames.x_axis;
  const Spots y_axis = frames.y_axis;
  Floats squared = (job.is_image ? x_axis.x : y_axis.y) * y_axis.y;
  if constexpr (!kLevel) squared = squared + (job.is_image ? hn::Neg(x_axis.y) : y_axis.x) * y_axis.x;
  squared = hn::Abs(squared);
  const Mask second = squared > all(kStockRadii[0] * kStockRadii[0]);
  const Mask third = squared > all(kStockRadii[1] * kStockRadii[1]);
  const Mask fourth = squared > all(kStockRadii[2] * kStockRadii[2]);
  const auto by_size = [&](float a, float b, float c, float d) HWY_ATTR {
    return hn::IfThenElse(third, hn::IfThenElse(fourth, all(d), all(c)),
                          hn::IfThenElse(second, all(b), all(a)));
  };
  const auto& [a, b, c, d] = job.patches;
  const Words color = colors_at(job, lane);
  const Words opacity = hn::And(color, every(0xff));
  const Words head = written(job, color, opacity);
  Looks looks{head,
              head,
              by_size(a.least.x, b.least.x, c.least.x, d.least.x),
              by_size(a.least.y, b.least.y, c.least.y, d.least.y),
              by_size(a.most.x, b.most.x, c.most.x, d.most.x),
              by_size(a.most.y, b.most.y, c.most.y, d.most.y)};
  if (job.has_frames) {
    const auto& steps = job.frame_steps;
    const Floats shift = by_size(steps[0], steps[1], steps[2], steps[3]) *
                         to_floats(hn::And(words_at(job.frame, lane), every(kSmokeFrames - 1)));
    looks.left = looks.left + shift;
    looks.right = looks.right + shift;
  }
  if (kLevel || !job.is_streak || job.is_image) return looks;
  const Floats share = hn::Max(all(1) - all(0.85F) * (all(1) / frames.slimness - all(1)), all(0.15F));
  looks.tail =
      written(job, color, hn::ShiftRight<1>(to_words(to_floats(opacity + opacity) * share) + every(1)));
  if (job.premultiplies) {
    const Floats cut = (looks.right - looks.left) *
                       hn::Max(all(1) - hn::Sqrt(all(1.25F) * frames.slimness), all(0)) * all(0.5F);
    looks.left = looks.left + cut;
    looks.right = looks.right - cut;
  }
  return looks;
}

// Four words of each lane's record, lane by lane.
struct alignas(64) Quarter {
  std::array<uint32_t, 4 * kMostLanes> words;

  template <class A, class B, class C, class D>
  HWY_INLINE void set(A a, B b, C c, D d) {
    hn::StoreInterleaved4(hn::BitCast(kWords, a), hn::BitCast(kWords, b), hn::BitCast(kWords, c),
                          hn::BitCast(kWords, d), kWords, words.data());
  }
};

// Appends the records of the lanes in `bits`, until there are `room`.
template <size_t... Parts>
HWY_INLINE uint32_t copy_records(const std::array<Quarter, sizeof...(Parts)>& quarters, uint32_t bits,
                                 void* records, uint32_t count, uint32_t room,
                                 std::index_sequence<Parts...> /*parts*/) {
  const auto copy = [&](size_t lane) {
    char* record = static_cast<char*>(records) + size_t{count} * 16 * sizeof...(Parts);
    (std::memcpy(record + 16 * Parts, &quarters[Parts].words[4 * lane], 16), ...);
  };
  if (room - count >= hn::Lanes(kFloats)) [[likely]] {
    // The next one overwrites one that is hidden, since how many show cannot be guessed.
    HWY_UNROLL(16)
    for (size_t lane = 0; lane < kVectorLanes; ++lane) {
      copy(lane);
      count += bits >> lane & 1;
    }
    return count;
  }
  for (; bits != 0 && count < room; bits &= bits - 1, ++count)
    copy(static_cast<size_t>(std::countr_zero(bits)));
  return count;
}

// Of numbers that a half float can hold. One too small for its normal range becomes 0.
HWY_INLINE Words half_float(Floats value) {
  constexpr int32_t kBias = (127 - 15) << 10;
  const auto size =
      hn::ShiftRight<13>(hn::BitCast(kInts, hn::Abs(value)) + hn::Set(kInts, 0x1000)) - hn::Set(kInts, kBias);
  return hn::Or(hn::And(hn::ShiftRight<16>(hn::BitCast(kWords, value)), every(0x8000)),
                hn::BitCast(kWords, hn::IfThenElseZero(size > hn::Set(kInts, 0x3ff), size)));
}

HWY_INLINE Words half_floats(Spots axis) {
  return hn::Or(half_float(axis.x), hn::ShiftLeft<16>(half_float(axis.y)));
}

HWY_INLINE Words shorts(Floats low, Floats high) {
  return hn::Or(to_words(low * all(65535) + all(0.5F)),
                hn::ShiftLeft<16>(to_words(high * all(65535) + all(0.5F))));
}

template <bool kLevel>
HWY_INLINE uint32_t put_quads(const Placements& frames, const Looks& looks, uint32_t bits,
                              const QuadRoom& room, uint32_t count) {
  std::array<Quarter, 2> quarters;
  if constexpr (kLevel) {
    quarters[0].set(frames.centre.x, frames.centre.y, half_float(frames.x_axis.x),
                    hn::ShiftLeft<16>(half_float(frames.y_axis.y)));
  } else {
    quarters[0].set(frames.centre.x, frames.centre.y, half_floats(frames.x_axis), half_floats(frames.y_axis));
  }
  quarters[1].set(shorts(looks.left, looks.top), shorts(looks.right, looks.bottom), looks.head, looks.tail);
  return copy_records(quarters, bits, room.quads, count, room.room, std::make_index_sequence<2>());
}

HWY_INLINE uint32_t put_vertices(const Placements& frames, const Looks& looks, uint32_t bits,
                                 const QuadRoom& room, uint32_t count) {
  const Spots centre = frames.centre;
  const Spots falling{frames.x_axis.x + frames.y_axis.x, frames.x_axis.y + frames.y_axis.y};
  const Spots rising{frames.x_axis.x - frames.y_axis.x, frames.x_axis.y - frames.y_axis.y};
  std::array<Quarter, 5> quarters;
  quarters[0].set(centre.x - falling.x, centre.y - falling.y, looks.tail, looks.left);
  quarters[1].set(looks.top, centre.x + rising.x, centre.y + rising.y, looks.head);
  quarters[2].set(looks.right, looks.top, centre.x + falling.x, centre.y + falling.y);
  quarters[3].set(looks.head, looks.right, looks.bottom, centre.x - rising.x);
  quarters[4].set(centre.y - rising.y, looks.tail, looks.left, looks.bottom);
  return copy_records(quarters, bits, room.vertices, count, room.room, std::make_index_sequence<5>());
}

void put_indices(int32_t* indices, uint32_t first_vertex, uint32_t quads) {
  static constexpr auto kOfEight = [] {
    std::array<int32_t, 48> pattern{};
    for (size_t i = 0; i < pattern.size(); ++i)
      pattern[i] = static_cast<int32_t>(i / 6 * 4) + std::array{0, 1, 2, 0, 2, 3}[i % 6];
    return pattern;
  }();
  auto first = static_cast<int32_t>(first_vertex);
  for (; quads >= 8; quads -= 8, first += 32, indices += 48) {
    for (size_t i = 0; i < 48; i += hn::Lanes(kInts))
      hn::StoreU(hn::LoadU(kInts, &kOfEight[i]) + hn::Set(kInts, first), kInts, indices + i);
  }
  for (size_t i = 0; i < size_t{6} * quads; ++i) indices[i] = first + kOfEight[i];
}

// In a large scene the host's memory is far from the cache.
template <size_t kRecordBytes>
HWY_INLINE void fetch_ahead(const void* records, uint32_t count, uint32_t room) {
  constexpr size_t kAhead = 48;
  if (room - count < kAhead + kMostLanes) return;
  const char* first = static_cast<const char*>(records) + (count + kAhead) * kRecordBytes;
  for (size_t at = 0; at < hn::MaxLanes(kFloats) * kRecordBytes; at += 64) kernel::prefetch(first + at);
}

// The copies are there so that no store can be thought to change them.
template <bool kLevel, bool kAsQuads>
HWY_NOINLINE uint32_t write_lanes(const QuadJob& given, const QuadRoom& given_room) {
  const QuadJob job = given;
  const QuadRoom room = given_room;
  uint32_t shown = 0;
  uint32_t count = 0;
  for (size_t lane = 0; lane < job.count; lane += hn::Lanes(kFloats)) {
    Placements frames{{all(0), all(0)}, {all(0), all(0)}, {all(0), all(0)}, all(1)};
    uint32_t bits = find_frames<kLevel>(job, lane, frames);
    if (job.count - lane < kMostLanes) bits &= (1U << (job.count - lane)) - 1;
    shown += static_cast<uint32_t>(hwy::PopCount(bits));
    if (bits == 0 || count == room.room) continue;
    const Looks looks = looks_at<kLevel>(job, lane, frames);
    if constexpr (kAsQuads) {
      fetch_ahead<sizeof(Quad)>(room.quads, count, room.room);
      count = put_quads<kLevel>(frames, looks, bits, room, count);
    } else {
      fetch_ahead<4 * sizeof(Vertex)>(room.vertices, count, room.room);
      count = put_vertices(frames, looks, bits, room, count);
    }
  }
  if constexpr (!kAsQuads) put_indices(room.indices, room.first_vertex, count);
  return shown;
}

uint32_t write_quads(const QuadJob& job, const QuadRoom& room) {
  const bool level = !job.is_streak && !job.is_turned && !job.is_reshaped && job.to_output.x_axis.y == 0 &&
                     job.to_output.y_axis.x == 0;
  if (room.quads != nullptr)
    return level ? write_lanes<true, true>(job, room) : write_lanes<false, true>(job, room);
  return level ? write_lanes<true, false>(job, room) : write_lanes<false, false>(job, room);
}

}  // namespace

constexpr QuadLoop kQuadLoop = write_quads;

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::draw {

QuadLoop quad_loop(kernel::Isa isa) { return *MOTE_FOR_ISA(isa, kQuadLoop); }

}  // namespace mote::draw
#endif
