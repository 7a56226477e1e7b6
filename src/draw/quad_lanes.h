// The quick way to vertices and quads: a batch whose particles are of one kind, worked out in vector lanes.
// It gives what Stamper and QuadPress would, but for rounding.
#pragma once

#include "draw/atlas.h"
#include "draw/transform.h"
#include "kernel/isa.h"
#include "sim/batch.h"

namespace mote::draw {

// A picture's patch in each of its sizes, side by side, as the loops look them up.
struct PatchTable {
  using Floats = std::array<float, kStockSides.size()>;
  using Words = std::array<uint32_t, kStockSides.size()>;

  alignas(16) Floats left{};
  Floats top{}, right{}, bottom{};
  Floats frame_step{};    // In u, from one frame of smoke to the next.
  Words least{}, most{};  // The corners as a Quad has them.
};

// All that the loops need, so that they can run later and on any thread.
struct QuadJob {
  uint32_t count = 0;
  float between = 1;
  float back = 0;  // 1 - between.
  sim::Column<float> x, y, previous_x, previous_y;
  sim::Column<float> size, rotation;
  sim::Column<Color> fg;
  sim::EarlierLooks earlier;
  sim::Column<Vec2> stretch, pivot;
  sim::Column<int32_t> frame;
  sim::Column<uint32_t> visible;

  TransformOf<float> to_output;
  float unit = 1;     // The most pixels that a unit takes.
  float largest = 0;  // Of sizes.
  ExtentOf<float> screen;

  bool is_askew = false;  // The view is turned.
  bool is_level = false;  // Neither that, nor squeezed, nor any of the next three.
  bool is_streak = false;
  bool is_turned = false;
  bool is_reshaped = false;
  bool is_image = false;
  bool has_frames = false;     // They are those of smoke.
  bool premultiplies = false;  // And then, for batches, a streak's patch is cut.
  uint32_t alpha_mask = 0xff;
  PatchTable patches;
};

// Where quads go: to `quads`, or if that is null to vertices and indices. With no room they are only counted.
struct QuadRoom {
  uint32_t room = 0;
  Quad* quads = nullptr;
  Vertex* vertices = nullptr;
  int32_t* indices = nullptr;
  uint32_t first_vertex = 0;
  bool streams =
      false;  // Past the caches. The thread must then call hwy::FlushStream before anyone reads them.
};

// Writes those that are on the screen, as far as they fit, and gives how many there are in all.
// It may scribble on the rest of the room. It fetches the start of `next` from memory meanwhile.
using QuadLoop = uint32_t (*)(const QuadJob& job, const QuadRoom& room, const QuadJob& next);
QuadLoop quad_loop(kernel::Isa isa);

}  // namespace mote::draw
