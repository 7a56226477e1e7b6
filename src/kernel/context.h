#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/terrain.h"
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
  // Each list is its length, then its code points, then a 0. A `glyphs` value is the list's offset.
  std::span<const uint32_t> glyphs;
  std::span<const Vec2> places;
  Terrain terrain;
  std::array<uint32_t, static_cast<size_t>(Uniform::Count)> uniforms{};
};

// The order in which areas are kept for searching.
constexpr bool reads_before(Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

}  // namespace mote::kernel
