// The operations that ask the world, for one lane. The lanes of a skipped branch hold stale words, so each
// must be safe on any input.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>

#include "kernel/context.h"
#include "kernel/line.h"

namespace mote::kernel::lookup {

inline Vec2 point_at(const uint32_t* words) {
  return {std::bit_cast<float>(words[0]), std::bit_cast<float>(words[1])};
}

inline void put(Vec2 point, uint32_t* out) { Record(out).set(0, point); }

// x, y
inline void Wall(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = truth(context.terrain.wall(cell_of(point_at(in))));
}

inline void Seen(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = truth(context.terrain.seen(cell_of(point_at(in))));
}

// from x, y; to x, y
inline Swept Reach(const Terrain& terrain, const uint32_t* in) {
  return reach_along_line(terrain, point_at(in), point_at(in + 2));
}

inline Swept Sweep(const Terrain& terrain, const uint32_t* in) {
  return sweep_to_wall(terrain, point_at(in), point_at(in + 2));
}

inline Swept Bounce(const Terrain& terrain, const uint32_t* in) {
  return sweep_bouncing(terrain, point_at(in), point_at(in + 2));
}

// launch x, y; goal x, y; the distances flown before and after
inline Swept Fly(const Terrain& terrain, const uint32_t* in) {
  const Vec2 flown = point_at(in + 4);
  return fly_along_line(terrain, point_at(in), point_at(in + 2), flown.x, flown.y);
}

// cell x, y; from x, y; to x, y
inline void Leave(const Context& /*context*/, const uint32_t* in, uint32_t* out) {
  put(last_point_in(cell_of(point_at(in)), point_at(in + 2), point_at(in + 4)), out);
}

// One of the lists that the host gave a root. `size` is the word that counts it.
inline std::span<const Vec2> places_of(const Context& context, uint32_t root, Word size,
                                       bool sorted = false) {
  const uint32_t* record = context.record(root);
  uint64_t begin = record[kPlacesBegin];
  if (sorted || size != kAreaSize) begin += record[kAreaSize];
  for (uint32_t earlier = kAreaSize; earlier < size; ++earlier) begin += record[earlier];
  const uint64_t count = uint64_t{record[size]} * (size == kTextSize ? kPlacesOfText : 1);
  if (begin + count > context.places.size()) return {};
  return context.places.subspan(static_cast<size_t>(begin), static_cast<size_t>(count));
}

inline size_t clamped(uint32_t index, size_t size) {
  return std::min<size_t>(static_cast<int32_t>(index) < 0 ? 0 : index, size - 1);
}

inline Vec2 place_or(std::span<const Vec2> places, uint32_t index, Vec2 fallback) {
  return places.empty() ? fallback : places[clamped(index, places.size())];
}

// root, index, target x, y
inline void AreaCell(const Context& context, const uint32_t* in, uint32_t* out) {
  put(place_or(places_of(context, in[0], kAreaSize), in[1], point_at(in + 2)), out);
}

inline void TargetAt(const Context& context, const uint32_t* in, uint32_t* out) {
  put(place_or(places_of(context, in[0], kTargetCount), in[1], point_at(in + 2)), out);
}

inline void PathCell(const Context& context, const uint32_t* in, uint32_t* out) {
  put(place_or(places_of(context, in[0], kPathSize), in[1], point_at(in + 2)), out);
}

// root, index
inline std::optional<PackedText> text_at(const Context& context, const uint32_t* in) {
  const std::span<const Vec2> text = places_of(context, in[0], kTextSize);
  if (text.empty()) return std::nullopt;
  const Vec2* places = &text[clamped(in[1], text.size() / kPlacesOfText) * kPlacesOfText];
  return PackedText{places[0], places[1], places[2]};
}

inline void TextCell(const Context& context, const uint32_t* in, uint32_t* out) {
  const std::optional<PackedText> text = text_at(context, in);
  put(text ? text->cell : point_at(in + 2), out);
}

inline void TextGlyph(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = text_at(context, in).value_or(PackedText{}).glyph();
}

inline void TextFg(const Context& context, const uint32_t* in, uint32_t* out) {
  const std::optional<PackedText> text = text_at(context, in);
  out[0] = text ? text->fg() : kWhite;
}

inline void TextBg(const Context& context, const uint32_t* in, uint32_t* out) {
  out[0] = text_at(context, in).value_or(PackedText{}).bg();
}

// root, x, y
inline void InArea(const Context& context, const uint32_t* in, uint32_t* out) {
  const std::span<const Vec2> sorted = places_of(context, in[0], kAreaSize, true);
  const Cell cell = cell_of(point_at(in + 1));
  const Vec2 wanted{static_cast<float>(cell.x), static_cast<float>(cell.y)};
  out[0] = truth(is_finite(point_at(in + 1)) &&
                 std::binary_search(sorted.begin(), sorted.end(), wanted, reads_before));
}

}  // namespace mote::kernel::lookup
