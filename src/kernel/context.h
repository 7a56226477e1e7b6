#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/color.h"
#include "base/terrain.h"
#include "kernel/meter.h"
#include "kernel/record.h"

namespace mote::kernel {

// Values that are the same for the whole world.
// clang-format off
enum class Uniform : uint8_t {
  MinX, MinY, MaxX, MaxY, Width, Height,  // `bounds`
  Left, Top, Right, Bottom,               // The edges that a particle dies by crossing.
  HasWalls,
  Count,
};
// clang-format on

// All that a kernel reads besides its lanes.
struct Context {
  const uint32_t* records = nullptr;
  uint32_t record_words = 0;
  uint32_t record_count = 0;
  // Each list is its length, then its code points or items, then a 0. A value of glyphs, or a list parameter,
  // is the list's offset.
  std::span<const uint32_t> glyphs;
  std::span<const Vec2> places;
  Terrain terrain;
  std::array<uint32_t, static_cast<size_t>(Uniform::Count)> uniforms{};
  std::span<Meter> meters;  // By root. Empty unless this kernel is metered.
  int64_t step_work = 0;    // What a walk pays for each cell.

  // A number is clamped, since a skipped branch leaves stale ones.
  const uint32_t* record(uint32_t number) const {
    return records + size_t{std::min(number, record_count - 1)} * record_words;
  }
  Meter& meter_of(uint32_t owner) const { return meters[record(owner)[kRoot]]; }
};

// A cell of the host's text among the places. Each part is a whole number that a float holds exactly.
struct PackedText {
  static PackedText of(Cell cell, uint32_t glyph, Color fg, Color bg) {
    const auto pair = [](uint32_t x, uint32_t y) {
      return Vec2{static_cast<float>(x), static_cast<float>(y)};
    };
    return {middle_of(cell), pair(glyph, alpha(fg) << 8 | alpha(bg)), pair(fg >> 8, bg >> 8)};
  }
  uint32_t glyph() const { return whole(glyph_and_alphas.x); }
  Color fg() const { return whole(hues.x) << 8 | (whole(glyph_and_alphas.y) >> 8 & 0xff); }
  Color bg() const { return whole(hues.y) << 8 | (whole(glyph_and_alphas.y) & 0xff); }

  Vec2 cell;
  Vec2 glyph_and_alphas;
  Vec2 hues;

 private:
  static uint32_t whole(float part) { return static_cast<uint32_t>(to_int32(part)); }
};
inline constexpr uint32_t kPlacesOfText = 3;

// The order in which areas are kept for searching.
constexpr bool reads_before(Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

}  // namespace mote::kernel
