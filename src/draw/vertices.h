#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "draw/scene.h"

namespace mote::draw {

// The layout of SDL 2's SDL_Vertex. The colour is premultiplied in batches, and not in runs.
struct Vertex {
  Vec2 position;
  Rgba color;
  Vec2 uv;
};

enum class Texture : uint8_t { Shapes, Sprites, Glyphs, Stock, Image };

// Triangles that one call of a simple renderer can draw: with a basic blend, and one of the first three
// textures.
struct Run {
  uint32_t first_index = 0;
  uint32_t index_count = 0;
  Blend blend = Blend::Alpha;
  Texture texture = Texture::Shapes;
};

// Triangles or quads that one call of a renderer can draw, with premultiplied colours and textures.
struct MeshBatch {
  uint64_t image = 0;  // The tag of a Texture::Image.
  uint32_t first_index = 0;
  uint32_t index_count = 0;
  uint32_t first_vertex = 0;
  uint32_t vertex_count = 0;
  uint32_t first_quad = 0;
  uint32_t quad_count = 0;
  Blend blend = Blend::Premultiplied;
  Texture texture = Texture::Stock;
  bool pixel_art = false;
};

// A whole particle, for kQuadShader.
struct Quad {
  Vec2 centre;
  std::array<uint16_t, 4> axes{};  // Half floats.
  std::array<uint16_t, 4> uv{};
  Rgba color;
  Rgba tail_color;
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
  std::span<MeshBatch> batches;  // In place of runs.
  std::span<Quad> quads;         // With batches, for particles in place of vertices.
};

struct MeshCounts {
  uint32_t vertices = 0;
  uint32_t indices = 0;
  uint32_t runs = 0;  // Or batches.
  uint32_t quads = 0;
  uint32_t dropped = 0;  // Shapes that did not fit.
  Effort effort;
};

// Fills the mesh, bottom to top. `screen` is the size in pixels that `clear_background` covers
// and that a script's shapes are cut to. What is outside it is left out, unless it is 0.
MeshCounts draw_vertices(const Scene& scene, const View& view, Vec2 screen, const Atlases& atlases,
                         const Mesh& mesh);

// Texture::Shapes is a square of this many pixels a side: white discs on a transparent ground. Draw it with
// linear filtering.
inline constexpr int32_t kShapesSide = 64;
std::span<const Rgba> shapes_texture();

// Texture::Stock is larger and premultiplied, and has the stock images too.
inline constexpr int32_t kStockSide = 512;
void make_stock_texture(std::span<Rgba> pixels);

}  // namespace mote::draw
