// Highway compiles this file once for each instruction set.
#include <cstring>
#include <utility>

#include "draw/quad_lanes.h"
#include "kernel/prefetch.h"
#include "sim/color_mix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/quad_lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/quad_places-inl.h"
#include "draw/streaming-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

constexpr size_t kQuadWords = sizeof(Quad) / 4;
constexpr size_t kCornersWords = 4 * sizeof(Vertex) / 4;

struct Block : PlaceBlock {
  BlockOf<uint32_t> head, tail;  // Colours as the mesh has them. Only a streak that fades has a tail.
};

// A colour's bytes in pairs: red and blue, and green and alpha.
struct Channels {
  Words odd, even;
};

HWY_INLINE Channels channels_of(Words color) { return {odd_bytes(color), even_bytes(color)}; }

// As sim::ColorMix.
HWY_INLINE Channels mixed(Words before, Words now, sim::MixShare share) {
#if HWY_TARGET == HWY_SCALAR
  return channels_of(every(sim::ColorMix(hn::GetLane(before), hn::GetLane(now)).at(share)));
#else
  constexpr hn::Repartition<int16_t, decltype(kWords)> kHalves;
  const Words from = hn::Or(before, hn::IfThenElseZero(before == every(0), hn::AndNot(every(0xff), now)));
  const Words to = hn::Or(now, hn::IfThenElseZero(now == every(0), hn::AndNot(every(0xff), before)));
  const auto mix = [&](Words a, Words b) HWY_ATTR {
    const auto start = hn::BitCast(kHalves, a);
    const auto change = hn::BitCast(kHalves, b) - start;
    const auto near = start + hn::MulFixedPoint15(change, hn::Set(kHalves, share.fraction));
    if (share.whole == 0) return hn::BitCast(kWords, near);
    const auto far = near + change * hn::Set(kHalves, share.whole);
    return hn::BitCast(kWords, hn::Min(hn::Max(far, hn::Zero(kHalves)), hn::Set(kHalves, 255)));
  };
  return {mix(odd_bytes(from), odd_bytes(to)), mix(even_bytes(from), even_bytes(to))};
#endif
}

// As the mesh has it, in the order of memory.
HWY_INLINE Words written(Channels color, Words opacity, bool premultiplies, Words kept) {
  color.even = hn::Or(color.even, every(0xff));
  if (premultiplies) {
    const Words weights = hn::Or(opacity, hn::ShiftLeft<16>(opacity));
    color = {over_255(pair_products(color.odd, weights)), over_255(pair_products(color.even, weights))};
  } else {
    color.even = hn::And(color.even, hn::Or(opacity, every(0xff0000)));
  }
  return in_memory_order(hn::And(hn::Or(hn::ShiftLeft<8>(color.odd), color.even), kept));
}

bool fades(const QuadJob& job) { return job.is_streak && !job.is_image; }

HWY_NOINLINE void paint_block(const QuadJob& job, size_t first, size_t count, Block& block) {
  const sim::Column<Color> before = job.earlier.fg;
  const sim::Column<Color> now = job.between == 0 ? before : job.fg;
  const sim::MixShare between(job.between);
  const bool has_tail = fades(job);
  const bool premultiplies = job.premultiplies;
  const Words kept = every(0xffffff00 | job.alpha_mask);
  for (size_t at = 0; at < count; at += kVectorLanes) {
    const Words latest = words_at(now, first + at);
    const Channels color = now.words == before.words
                               ? channels_of(latest)
                               : mixed(hn::LoadU(kWords, before.words + first + at), latest, between);
    const Words opacity = hn::And(color.even, every(0xff));
    block.head.set(at, written(color, opacity, premultiplies, kept));
    if (!has_tail) continue;
    const Floats share = hn::Max(all(1) - all(0.85F) * (all(1) / block.slimness.at(at) - all(1)), all(0.15F));
    const Words faded = hn::ShiftRight<1>(to_words(to_floats(opacity + opacity) * share) + every(1));
    block.tail.set(at, written(color, faded, premultiplies, kept));
  }
}

// Which size of its picture suits each lane.
class Sizes {
 public:
  HWY_INLINE explicit Sizes(Floats squared_radius) : bytes_(every(0x03020100)) {
    const auto past = [&](float radius) HWY_ATTR {
      return hn::IfThenElseZero(hn::RebindMask(kWords, squared_radius > all(radius * radius)),
                                every(0x04040404));
    };
    bytes_ = bytes_ + past(kStockRadii[0]) + past(kStockRadii[1]) + past(kStockRadii[2]);
  }

  template <class T>
  HWY_INLINE auto pick(const std::array<T, 4>& table) const {
    constexpr hn::Rebind<T, decltype(kFloats)> kTag;
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(kTag, table[hn::GetLane(bytes_) / 4 % 4]);
#else
    return hn::BitCast(
        kTag, shuffles::look_up_bytes(hn::BitCast(kWords, hn::LoadDup128(kTag, table.data())), bytes_));
#endif
  }

 private:
  Words bytes_;  // Those of a table that are each lane's.
};

HWY_INLINE Sizes sizes_of(const QuadJob& job, Spots x_axis, Spots y_axis) {
  return Sizes(job.is_image ? hn::Abs(x_axis.x * y_axis.y - x_axis.y * y_axis.x)
                            : y_axis.y * y_axis.y + y_axis.x * y_axis.x);
}

struct Patches {
  Floats left, top, right, bottom;
};

bool cuts_patch(const QuadJob& job) { return fades(job) && job.premultiplies; }

HWY_INLINE Patches patches_of(const QuadJob& job, size_t lane, const Sizes& sizes, const Block& block,
                              size_t at) {
  const PatchTable& table = job.patches;
  Patches patch{sizes.pick(table.left), sizes.pick(table.top), sizes.pick(table.right),
                sizes.pick(table.bottom)};
  if (job.has_frames) {
    const Floats shift =
        sizes.pick(table.frame_step) * to_floats(hn::And(words_at(job.frame, lane), every(kSmokeFrames - 1)));
    patch.left = patch.left + shift;
    patch.right = patch.right + shift;
  } else if (cuts_patch(job)) {
    const Floats cut = (patch.right - patch.left) *
                       hn::Max(all(1) - hn::Sqrt(all(1.25F) * block.slimness.at(at)), all(0)) * all(0.5F);
    patch.left = patch.left + cut;
    patch.right = patch.right - cut;
  }
  return patch;
}

// Appends a record for each lane that shows. The next one overwrites one that is hidden, since how many show
// cannot be guessed, so there must be room for one more.
template <size_t kRecordWords>
class Records {
 public:
  HWY_INLINE Records(uint32_t*& next, uint64_t shown) {
    // For each way that four lanes can show: where what comes after each goes, in pairs of words.
    static constexpr auto kOffsets = [] {
      std::array<std::array<uint8_t, 4>, 16> offsets{};
      for (uint32_t bits = 0; bits < offsets.size(); ++bits) {
        for (uint32_t lane = 0; lane < 4; ++lane)
          offsets[bits][lane] = static_cast<uint8_t>(
              static_cast<size_t>(std::popcount(bits & ((2U << lane) - 1))) * kRecordWords / 2);
      }
      return offsets;
    }();
    HWY_UNROLL(4)
    for (size_t first = 0; first < kVectorLanes; first += 4) {
      const std::array<uint8_t, 4>& offsets = kOffsets[shown >> first & 15];
      places_[first] = next;
      if constexpr (kVectorLanes > 1) {
        places_[first + 1] = next + size_t{2} * offsets[0];
        places_[first + 2] = next + size_t{2} * offsets[1];
        places_[first + 3] = next + size_t{2} * offsets[2];
      }
      next += size_t{2} * offsets[kVectorLanes > 1 ? 3 : 0];
    }
  }

  // Four words of each.
  template <class A, class B, class C, class D>
  HWY_INLINE void set(size_t word, A first, B second, C third, D fourth) const {
    const Words a = hn::BitCast(kWords, first), b = hn::BitCast(kWords, second);
    const Words c = hn::BitCast(kWords, third), d = hn::BitCast(kWords, fourth);
#if HWY_TARGET == HWY_SCALAR
    hn::StoreInterleaved4(a, b, c, d, kWords, places_[0] + word);
#else
    const Words ac_low = hn::InterleaveLower(kWords, a, c), ac_high = hn::InterleaveUpper(kWords, a, c);
    const Words bd_low = hn::InterleaveLower(kWords, b, d), bd_high = hn::InterleaveUpper(kWords, b, d);
    store<0>(kWords, word, hn::InterleaveLower(kWords, ac_low, bd_low),
             hn::InterleaveUpper(kWords, ac_low, bd_low), hn::InterleaveLower(kWords, ac_high, bd_high),
             hn::InterleaveUpper(kWords, ac_high, bd_high));
#endif
  }

 private:
#if HWY_TARGET != HWY_SCALAR
  // Interleaving works within 128 bits, so each such part of the four vectors is four lanes' words.
  template <size_t kLane, class Tag, class Vector>
  HWY_INLINE void store(Tag tag, size_t word, Vector a, Vector b, Vector c, Vector d) const {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
      hn::StoreU(a, tag, places_[kLane] + word);
      hn::StoreU(b, tag, places_[kLane + 1] + word);
      hn::StoreU(c, tag, places_[kLane + 2] + word);
      hn::StoreU(d, tag, places_[kLane + 3] + word);
    } else {
      constexpr hn::Half<Tag> kHalf;
      store<kLane>(kHalf, word, hn::LowerHalf(kHalf, a), hn::LowerHalf(kHalf, b), hn::LowerHalf(kHalf, c),
                   hn::LowerHalf(kHalf, d));
      store<kLane + hn::MaxLanes(kHalf)>(kHalf, word, hn::UpperHalf(kHalf, a), hn::UpperHalf(kHalf, b),
                                         hn::UpperHalf(kHalf, c), hn::UpperHalf(kHalf, d));
    }
  }
#endif

  std::array<uint32_t*, std::max<size_t>(kVectorLanes, 4)> places_;
};

// Of numbers that a half float can hold. One too small for its normal range becomes 0.
HWY_INLINE Words positive_half_float(Floats value) {
  constexpr int32_t kBias = (127 - 15) << 23;
  const auto size = hn::ShiftRight<13>(hn::BitCast(kInts, value) + hn::Set(kInts, 0x1000 - kBias));
  return hn::BitCast(kWords, hn::IfThenElseZero(size > hn::Set(kInts, 0x3ff), size));
}

HWY_INLINE Words half_float(Floats value) {
  return hn::Or(hn::And(hn::ShiftRight<16>(hn::BitCast(kWords, value)), every(0x8000)),
                positive_half_float(hn::Abs(value)));
}

HWY_INLINE Words half_floats(Spots axis) {
  return hn::Or(half_float(axis.x), hn::ShiftLeft<16>(half_float(axis.y)));
}

HWY_INLINE Words shorts(Floats low, Floats high) {
  return hn::Or(nearest_words(low * all(65535)), hn::ShiftLeft<16>(nearest_words(high * all(65535))));
}

HWY_NOINLINE void put_quads(const QuadJob& job, size_t first, const Block& block, uint64_t shown,
                            uint32_t* next) {
  const BlockOf<uint32_t>& tail = fades(job) ? block.tail : block.head;
  const bool patches_vary = job.has_frames || cuts_patch(job);
  const bool is_level = job.is_level;
  const Words x_sign = every(job.to_output.x_axis.x < 0 ? 0x8000 : 0);
  const Words y_sign = every(job.to_output.y_axis.y < 0 ? 0x80000000 : 0);
  for (size_t at = 0; shown != 0; at += kVectorLanes, shown >>= kVectorLanes) {
    const Records<kQuadWords> records(next, shown);
    const Spots centre = block.centre.at(at);
    const Floats radius = block.x_axis.x.at(at);
    Sizes sizes(radius * radius);
    if (is_level) {
      const Words half = positive_half_float(radius);
      records.set(0, centre.x, centre.y, hn::Or(half, x_sign), hn::Or(hn::ShiftLeft<16>(half), y_sign));
    } else {
      const Spots x_axis = block.x_axis.at(at), y_axis = block.y_axis.at(at);
      records.set(0, centre.x, centre.y, half_floats(x_axis), half_floats(y_axis));
      sizes = sizes_of(job, x_axis, y_axis);
    }
    if (patches_vary) {
      const Patches patch = patches_of(job, first + at, sizes, block, at);
      records.set(4, shorts(patch.left, patch.top), shorts(patch.right, patch.bottom), block.head.at(at),
                  tail.at(at));
    } else {
      records.set(4, sizes.pick(job.patches.least), sizes.pick(job.patches.most), block.head.at(at),
                  tail.at(at));
    }
  }
}

HWY_NOINLINE void put_vertices(const QuadJob& job, size_t first, const Block& block, uint64_t shown,
                               uint32_t* next) {
  const BlockOf<uint32_t>& tails = fades(job) ? block.tail : block.head;
  const bool is_level = job.is_level;
  const Spots signs{all(job.to_output.x_axis.x < 0 ? -0.0F : 0.0F),
                    all(job.to_output.y_axis.y < 0 ? -0.0F : 0.0F)};
  for (size_t at = 0; shown != 0; at += kVectorLanes, shown >>= kVectorLanes) {
    const Records<kCornersWords> records(next, shown);
    const Floats radius = block.x_axis.x.at(at);
    Spots falling{hn::Xor(radius, signs.x), hn::Xor(radius, signs.y)};
    Spots rising{falling.x, hn::Neg(falling.y)};
    Sizes sizes(radius * radius);
    if (!is_level) {
      const Spots x_axis = block.x_axis.at(at), y_axis = block.y_axis.at(at);
      falling = {x_axis.x + y_axis.x, x_axis.y + y_axis.y};
      rising = {x_axis.x - y_axis.x, x_axis.y - y_axis.y};
      sizes = sizes_of(job, x_axis, y_axis);
    }
    const Patches patch = patches_of(job, first + at, sizes, block, at);
    const Spots centre = block.centre.at(at);
    const Words head = block.head.at(at), tail = tails.at(at);
    records.set(0, centre.x - falling.x, centre.y - falling.y, tail, patch.left);
    records.set(4, patch.top, centre.x + rising.x, centre.y + rising.y, head);
    records.set(8, patch.right, patch.top, centre.x + falling.x, centre.y + falling.y);
    records.set(12, head, patch.right, patch.bottom, centre.x - rising.x);
    records.set(16, centre.y - rising.y, tail, patch.left, patch.bottom);
  }
}

void put_indices(const QuadRoom& room, size_t quads) {
  constexpr size_t kOfEight = 48;
  static constexpr auto kPattern = [] {
    std::array<uint32_t, kOfEight + kLineWords> pattern{};
    for (uint32_t i = 0; i < pattern.size(); ++i)
      pattern[i] = i / 6 * 4 + std::array{0U, 1U, 2U, 0U, 2U, 3U}[i % 6];
    return pattern;
  }();
  auto* indices = reinterpret_cast<uint32_t*>(room.indices);
  uint32_t first = room.first_vertex;
  const bool streams = kCanStream && room.streams;
  const size_t ragged =
      streams ? std::min((kLineWords - words_into_line(indices)) % kLineWords, 6 * quads) : 0;
  for (size_t i = 0; i < ragged; ++i) *indices++ = first + kPattern[i];
  const uint32_t* pattern = kPattern.data() + ragged;
  size_t left = 6 * quads - ragged;
  for (; left >= kOfEight; left -= kOfEight, first += 32, indices += kOfEight) {
    HWY_UNROLL(6)
    for (size_t i = 0; i < kOfEight; i += kVectorLanes) {
      const Words some = hn::LoadU(kWords, pattern + i) + every(first);
      if (streams) {
        hn::Stream(some, kWords, indices + i);
      } else {
        hn::StoreU(some, kWords, indices + i);
      }
    }
  }
  for (size_t i = 0; i < left; ++i) indices[i] = first + pattern[i];
}

// A page's columns are too short for the processor to see that they are read in order.
template <class T>
HWY_INLINE void fetch(sim::Column<T> column, size_t first) {
  if (column.constant()) return;
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < kBlockLanes; lane += kLineWords) kernel::prefetch(column.words + first + lane);
}

HWY_INLINE void fetch_places(const QuadJob& job, size_t first) {
  fetch(job.x, first);
  fetch(job.y, first);
  fetch(job.previous_x, first);
  fetch(job.previous_y, first);
}

HWY_INLINE void fetch_shapes(const QuadJob& job, size_t first) {
  fetch(job.size, first);
  fetch(job.earlier.size, first);
  if (job.is_level) return;
  fetch(job.rotation, first);
  fetch(job.earlier.rotation, first);
  fetch(job.stretch.x, first);
  fetch(job.stretch.y, first);
}

HWY_INLINE void fetch_colors(const QuadJob& job, size_t first) {
  fetch(job.fg, first);
  fetch(job.earlier.fg, first);
}

uint32_t write_quads(const QuadJob& job, const QuadRoom& room, const QuadJob& next_job) {
  const bool as_quads = room.quads != nullptr;
  const size_t words = as_quads ? kQuadWords : kCornersWords;
  auto* const out =
      as_quads ? reinterpret_cast<uint32_t*>(room.quads) : reinterpret_cast<uint32_t*>(room.vertices);
  const bool streams = kCanStream && room.streams;
  Spout<(kBlockLanes + 1) * kCornersWords> spout(out);
  Block block;
  const bool one_color = job.fg.constant() && !fades(job);
  if (one_color && room.room != 0) paint_block(job, 0, std::min<size_t>(job.count, kBlockLanes), block);

  size_t total = 0;
  for (size_t first = 0; first < job.count; first += kBlockLanes) {
    const size_t count = std::min(job.count - first, kBlockLanes);
    const bool is_last = first + count == job.count;
    const QuadJob& coming = is_last ? next_job : job;
    const size_t coming_lane = is_last ? 0 : first + count;
    fetch_places(coming, coming_lane);
    const uint64_t shown = place_block(job, first, count, block);
    fetch_shapes(coming, coming_lane);
    const size_t done = std::exchange(total, total + hwy::PopCount(shown));
    if (shown == 0 || done >= room.room) continue;
    if (!one_color) paint_block(job, first, count, block);
    fetch_colors(coming, coming_lane);
    const bool in_place = !streams && total < room.room;
    uint32_t* records = in_place ? out + done * words : spout.next();
    if (as_quads) {
      put_quads(job, first, block, shown, records);
    } else {
      put_vertices(job, first, block, shown, records);
    }
    const size_t fitting = (std::min<size_t>(total, room.room) - done) * words;
    if (streams) {
      spout.pour(fitting);
    } else if (!in_place) {
      std::memcpy(out + done * words, records, 4 * fitting);
    }
  }
  if (streams) spout.finish();
  if (!as_quads) put_indices(room, std::min<size_t>(total, room.room));
  return static_cast<uint32_t>(total);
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
