#pragma once

#include <algorithm>

#include "draw/atlas.h"
#include "draw/blend.h"
#include "draw/quad_lanes.h"
#include "draw/strip.h"

namespace mote::draw {

// What a shape is drawn with.
struct Style {
  Blend blend = Blend::Alpha;
  Texture texture = Texture::Shapes;
  bool pixel_art = false;
  bool as_quads = false;
  uint64_t image = 0;

  // Field by field, which keeps one that has just been made in registers.
  bool is_same(const Style& other) const {
    return blend == other.blend && texture == other.texture && pixel_art == other.pixel_art &&
           as_quads == other.as_quads && image == other.image;
  }
};

struct StripRoom {
  uint32_t first_vertex = 0;
  uint32_t first_index = 0;
};

// Appends to a mesh, and starts a run or a batch when the style changes. It takes colours and blends as
// particles have them, and writes them as the mesh does.
class MeshWriter {
 public:
  explicit MeshWriter(const Mesh& mesh);

  bool has_batches() const { return has_batches_; }
  bool has_quads() const { return has_batches_ && mesh_.quads.data() != nullptr; }

  // The frame's square from -1 to 1. The side at x = -1 has the colour `left`.
  void quad(const TransformOf<float>& frame, const Patch& patch, Color left, Color right, const Style& style);
  // A convex polygon of one texel.
  void fan(std::span<const Point> corners, Vec2 uv, Color color, const Style& style);
  // The patch is laid along the whole strip.
  void strip(std::span<const Rib> ribs, const Patch& patch, const Style& style);
  // The same in two steps, for whole strips. The first takes room only if all fits, and any thread may do the
  // second.
  std::optional<StripRoom> take_strip(size_t ribs, size_t segments, const Style& style);
  void put_strip(std::span<const Rib> ribs, const Patch& patch, Blend blend, StripRoom room) const;

  // What is left for quads that are written in place, and then how many there were, those with no room too.
  QuadRoom room_for(const Style& style) const;
  void take_quads(uint32_t count, const Style& style);

  MeshCounts finish();

 private:
  struct Room {
    uint64_t vertices = 0;
    uint64_t indices = 0;
    uint64_t quads = 0;
  };

  Color color_for(Color color, Blend blend) const;
  Style style_for(Style style) const;
  bool has_room(Room room, const Style& written) const;
  // Counts a shape as dropped if there is none.
  bool make_room(Room room, const Style& style);
  void start_run(Style written);
  void close_run() const;

  void segment(const Rib& from, const Rib& to, const Patch& patch, const Style& style);
  void add_vertex(Spot position, Color color, Vec2 uv);
  void add_triangle(int32_t a, int32_t b, int32_t c);

  Mesh mesh_;
  bool has_batches_;
  Style style_;  // Of the last run, if there is one.
  Rib last_rib_;
  bool in_strip_ = false;  // Whether the last segment found room.
  MeshCounts counts_;
};

}  // namespace mote::draw
