#pragma once

#include <algorithm>

#include "draw/atlas.h"
#include "draw/blend.h"
#include "draw/level_quads.h"
#include "draw/transform.h"

namespace mote::draw {

// Appends to a mesh, and starts a run when the blend or the texture changes. It is cheap to copy.
class MeshWriter {
 public:
  explicit MeshWriter(const Mesh& mesh)
      : mesh_(&mesh),
        vertices_(mesh.vertices.data()),
        indices_(mesh.indices.data()),
        vertex_room_(static_cast<uint32_t>(std::min<size_t>(mesh.vertices.size(), INT32_MAX))),
        index_room_(static_cast<uint32_t>(std::min<size_t>(mesh.indices.size(), INT32_MAX))) {}

  // The frame's square from -1 to 1. The side at x = -1 has the colour `left`.
  void quad(const TransformOf<float>& frame, const Patch& patch, Color left, Color right, Blend blend,
            Texture texture) {
    if (!make_room(4, 6, blend, texture)) return;
    const Patch uv = patch;
    const Spot falling = frame.x_axis + frame.y_axis;
    const Spot rising = frame.x_axis - frame.y_axis;
    const auto first = static_cast<int32_t>(counts_.vertices);
    add_vertex(frame.origin - falling, left, uv.least);
    add_vertex(frame.origin + rising, right, {uv.most.x, uv.least.y});
    add_vertex(frame.origin + falling, right, uv.most);
    add_vertex(frame.origin - rising, left, {uv.least.x, uv.most.y});
    add_triangle(first, first + 1, first + 2);
    add_triangle(first, first + 2, first + 3);
  }

  // Adds the particles of group_from(lane), for each group of `count` lanes. `patches` go by disc size. Does
  // nothing, and returns false, unless all would fit.
  template <class Groups>
  bool level_quads(uint32_t count, Blend blend, const std::array<Patch, 3>& patches, Groups group_from) {
    if (!has_room(4 * count, 6 * count, style_of(blend, Texture::Shapes))) return false;
    std::array<std::array<Vec2, 4>, 3> corners;
    std::ranges::transform(patches, corners.begin(), [](Patch uv) {
      return std::array<Vec2, 4>{uv.least, {uv.most.x, uv.least.y}, uv.most, {uv.least.x, uv.most.y}};
    });
    Vertex* vertex = vertices_ + counts_.vertices;
    int32_t* index = indices_ + counts_.indices;
    auto first = static_cast<int32_t>(counts_.vertices);
    for (size_t lane = 0; lane < count; lane += LevelQuads::kLanes) {
      const LevelQuads quads = group_from(lane);
      for (size_t i = 0; i < quads.count; ++i) {
        const uint32_t color = word_of(quads.colors[i]);
        const std::array<Vec2, 4>& uv = corners[quads.disc_size[i]];
        put(vertex[0], quads.left[i], quads.top[i], color, uv[0]);
        put(vertex[1], quads.right[i], quads.top[i], color, uv[1]);
        put(vertex[2], quads.right[i], quads.bottom[i], color, uv[2]);
        put(vertex[3], quads.left[i], quads.bottom[i], color, uv[3]);
        // The next one overwrites one that is hidden, since a branch would often be guessed wrong.
        vertex += 4 * quads.shows[i];
      }
    }
    const auto end = static_cast<int32_t>(vertex - vertices_);
    if (end != first) make_room(0, 0, blend, Texture::Shapes);
    for (; first < end; first += 4, index += 6) {
      // Two at a time: neither half carries into the other.
      const uint64_t both = static_cast<uint64_t>(first) * pair_of(1, 1);
      put_pair(index, both + pair_of(0, 1));
      put_pair(index + 2, both + pair_of(2, 0));
      put_pair(index + 4, both + pair_of(2, 3));
    }
    counts_.vertices = static_cast<uint32_t>(end);
    counts_.indices = static_cast<uint32_t>(index - indices_);
    return true;
  }

  // A convex polygon.
  void fan(std::span<const Point> corners, Color color) {
    const auto count = static_cast<uint32_t>(corners.size());
    if (count < 3 || !make_room(count, 3 * (count - 2), Blend::Alpha, Texture::Shapes)) return;
    const auto first = static_cast<int32_t>(counts_.vertices);
    for (const Point corner : corners) add_vertex(corner.as<float>(), color, kSolidPatch.least);
    for (int32_t i = 2; i < static_cast<int32_t>(count); ++i) add_triangle(first, first + i - 1, first + i);
  }

  MeshCounts finish() {
    close_run();
    return counts_;
  }

 private:
  static constexpr uint32_t kNoRun = UINT32_MAX;

  static constexpr uint64_t pair_of(uint32_t first, uint32_t second) {
    static_assert(std::endian::native == std::endian::little);
    return first | uint64_t{second} << 32;
  }
  static void put_pair(void* place, uint64_t pair) { std::memcpy(place, &pair, sizeof pair); }
  // As whole words, which takes a third of the instructions that assigning the fields does.
  static void put(Vertex& vertex, float x, float y, uint32_t color, Vec2 uv) {
    put_pair(&vertex.position, pair_of(std::bit_cast<uint32_t>(x), std::bit_cast<uint32_t>(y)));
    std::memcpy(static_cast<void*>(&vertex.color), &color, sizeof color);
    put_pair(&vertex.uv, std::bit_cast<uint64_t>(uv));
  }

  static uint32_t style_of(Blend blend, Texture texture) {
    return static_cast<uint32_t>(blend) << 8 | static_cast<uint32_t>(texture);
  }

  bool has_room(uint32_t vertices, uint32_t indices, uint32_t style) const {
    return counts_.vertices + vertices <= vertex_room_ && counts_.indices + indices <= index_room_ &&
           (style == style_ || counts_.runs < mesh_->runs.size());
  }

  bool make_room(uint32_t vertices, uint32_t indices, Blend blend, Texture texture) {
    const uint32_t style = style_of(blend, texture);
    if (!has_room(vertices, indices, style)) {
      ++counts_.dropped;
      return false;
    }
    if (style != style_) {
      close_run();
      mesh_->runs[counts_.runs++] = {counts_.indices, 0, blend, texture};
      style_ = style;
    }
    return true;
  }

  void close_run() const {
    if (counts_.runs == 0) return;
    Run& run = mesh_->runs[counts_.runs - 1];
    run.index_count = counts_.indices - run.first_index;
  }

  void add_vertex(Spot position, Color color, Vec2 uv) {
    Vertex& vertex = vertices_[counts_.vertices++];
    vertex.position = {position.x, position.y};
    vertex.color = std::bit_cast<Rgba>(word_of(color));
    vertex.uv = uv;
  }

  void add_triangle(int32_t a, int32_t b, int32_t c) {
    int32_t* next = indices_ + counts_.indices;
    next[0] = a;
    next[1] = b;
    next[2] = c;
    counts_.indices += 3;
  }

  const Mesh* mesh_;
  Vertex* vertices_;
  int32_t* indices_;
  uint32_t vertex_room_;
  uint32_t index_room_;
  uint32_t style_ = kNoRun;
  MeshCounts counts_;
};

}  // namespace mote::draw
