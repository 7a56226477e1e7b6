// The light that particles cast on cells.
#pragma once

#include "draw/budget.h"
#include "draw/light_loops.h"

namespace mote::draw {

struct Light {
  float r, g, b;
};

inline constexpr int32_t kWidestPatch = 128;

// A row of light as it shows. See LightLoops::glare.
struct Glare {
  std::array<Word, kWidestPatch + kLightSlack> on_ground, on_glyph;
};

// The light on some cells of the world. Those that are not seen have none.
struct LightPatch {
  Rect area;
  LightPlanes sums;
  const LightLoops& loops;

  void find_glare(int32_t row, Glare& glare) const {
    loops.glare(sums.from(0, row), static_cast<size_t>(area.width), glare.on_ground.data(),
                glare.on_glyph.data());
  }
};

class LightSink {
 public:
  virtual void light(const LightPatch& patch) = 0;

 protected:
  ~LightSink() = default;
};

struct LightQuery {
  sim::Selection selection;
  Rect area;
  bool of_cells_only = false;  // Leave out particles in `:pixels` space.
};

// Gives the sink patches that do not overlap.
void shine(const sim::World& world, const LightQuery& query, Budget& budget, LightSink& sink);

// Fills rows of `area.width` with the light of what the scene selects.
Effort draw_light(const Scene& scene, Rect area, std::span<Light> lights);

}  // namespace mote::draw
