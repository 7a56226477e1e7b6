#pragma once

#include <cstdint>
#include <span>

#include "draw/scene.h"

namespace mote::draw {

// The layout of SDL 2's SDL_Vertex. The colour is not premultiplied.
struct Vertex {
  Vec2 position;
  Rgba color;
  Vec2 uv;
};

enum class Texture : uint8_t { Shapes, Sprites, Glyphs };

// Triangles that one call of the renderer can draw.
struct Run {
  uint32_t first_index = 0;
  uint32_t index_count = 0;
  Blend blend = Blend::Alpha;
  Texture texture = Texture::Shapes;
};

// A host's texture of equal tiles, numbered row by row. With no columns or rows the host has none: sprites
// are then drawn as squares, and glyphs are left out.
struct Atlas {
  int32_t columns = 0;
  int32_t rows = 0;
};

struct Atlases {
  Atlas sprites;
  Atlas glyphs;
  // The glyph's tile, or -1 for none. Without it, tiles are in the order of the scene's font, or of
  // code page 437 if that has everything.
  int32_t (*tile_of_glyph)(void* user, char32_t glyph) = nullptr;
  void* user = nullptr;
  // If given, it serves for a script's text, whose letters are about half as wide as they are high.
  int32_t (*tile_of_letter)(void* user, char32_t glyph) = nullptr;
};

// The caller's memory. A particle takes 4 vertices and 6 indices; one in `:cells` space up to twice that.
struct Mesh {
  std::span<Vertex> vertices;
  std::span<int32_t> indices;  // Into `vertices` as a whole.
  std::span<Run> runs;
};

struct MeshCounts {
  uint32_t vertices = 0;
  uint32_t indices = 0;
  uint32_t runs = 0;
  uint32_t dropped = 0;  // Shapes that did not fit.
  Effort effort;
};

// Fills the mesh, bottom to top. `screen` is the size in pixels that `clear_background` covers
// and that a script's shapes are cut to.
MeshCounts draw_vertices(const Scene& scene, const View& view, Vec2 screen, const Atlases& atlases,
                         const Mesh& mesh);

// Texture::Shapes is a square of this many pixels a side: white discs on a transparent ground. Draw it with
// linear filtering.
inline constexpr int32_t kShapesSide = 64;
std::span<const Rgba> shapes_texture();

}  // namespace mote::draw
