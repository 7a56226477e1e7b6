// The operations that ask the world, for one lane. The lanes of a skipped branch hold stale words, so each
// must be safe on any input.
#pragma once

#include <algorithm>
#include <bit>

#include "kernel/context.h"
#include "kernel/sweep.h"

namespace mote::kernel::lookup {

inline Vec2 point_at(const uint32_t* words) {
  return {std::bit_cast<float>(words[0]), std::bit_cast<float>(words[1])};
}

inline void put(Vec2 point, uint32_t* out) { Record(out).set(0, point); }

inline void put(Swept swept, uint32_t* out) {
  put(swept.end, out);
  out[2] = swept.flags;
}

// x, y
inline void Wall(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = truth(context.terrain.wall(cell_of(point_at(in))));
}

inline void Seen(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = truth(context.terrain.seen(cell_of(point_at(in))));
}

// from x, y; to x, y
inline void Reach(const Context& context, const uint32_t* in, uint32_t* out) {
  put(sweep_to_wall(context.terrain.walls, point_at(in), point_at(in + 2)), out);
}

inline void Bounce(const Context& context, const uint32_t* in, uint32_t* out) {
  put(sweep_bouncing(context.terrain.walls, point_at(in), point_at(in + 2)), out);
}

// The places that the host gave a root, after `areas_before` copies of its area.
inline std::span<const Vec2> places_of(const Context& context, uint32_t root, uint32_t areas_before,
                                       Word size) {
  const uint32_t* record =
      context.records + size_t{std::min(root, context.record_count - 1)} * context.record_words;
  const uint64_t begin = record[kPlacesBegin] + uint64_t{areas_before} * record[kAreaSize];
  if (begin + record[size] > context.places.size()) return {};
  return context.places.subspan(static_cast<size_t>(begin), record[size]);
}

inline Vec2 place_or(std::span<const Vec2> places, uint32_t index, Vec2 fallback) {
  if (places.empty()) return fallback;
  return places[std::min<size_t>(static_cast<int32_t>(index) < 0 ? 0 : index, places.size() - 1)];
}

// root, index, target x, y
inline void AreaCell(const Context& context, const uint32_t* in, uint32_t* out) {
  put(place_or(places_of(context, in[0], 0, kAreaSize), in[1], point_at(in + 2)), out);
}

inline void TargetAt(const Context& context, const uint32_t* in, uint32_t* out) {
  put(place_or(places_of(context, in[0], 2, kTargetCount), in[1], point_at(in + 2)), out);
}

// root, x, y
inline void InArea(const Context& context, const uint32_t* in, uint32_t* out) {
  const std::span<const Vec2> sorted = places_of(context, in[0], 1, kAreaSize);
  const Cell cell = cell_of(point_at(in + 1));
  const Vec2 wanted{static_cast<float>(cell.x), static_cast<float>(cell.y)};
  out[0] = truth(is_finite(point_at(in + 1)) &&
                 std::binary_search(sorted.begin(), sorted.end(), wanted, reads_before));
}

}  // namespace mote::kernel::lookup
