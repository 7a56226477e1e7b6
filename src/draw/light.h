// The light that particles cast on cells.
#pragma once

#include <cmath>

#include "draw/blend.h"
#include "draw/budget.h"

namespace mote::draw {

// One light at full strength gives 1 at its middle, and lights add up.
struct Light {
  float r, g, b;

  float brightest() const { return std::max(r, std::max(g, b)); }
};

// The light on some cells of the world. Those that are not seen have none.
struct LightPatch {
  Rect area;
  const Light* first = nullptr;
  ptrdiff_t row_cells = 0;  // From one row to the next.

  // Calls `show(cell, light)` for each cell that has any.
  template <class Show>
  void for_each(Show show) const {
    for (int32_t y = 0; y < area.height; ++y) {
      for (int32_t x = 0; x < area.width; ++x) {
        const Light light = first[y * row_cells + x];
        if (light.brightest() > 0) show(Cell{area.x + x, area.y + y}, light);
      }
    }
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

// Light as it shows. More is always brighter, but ever less so, and never loses its hue.
class Glare {
 public:
  explicit Glare(Light light) {
    const float brightest = light.brightest();
    const float strength = 1 - 1 / std::sqrt(1 + 2 * brightest);
    const float per_brightest = 1 / brightest;
    // A fringe is deeper in colour than the light, and a hot middle paler, as with a flame.
    const auto channel = [&](float amount) {
      const float share = amount * per_brightest;
      return strength * share * (1 + (1 - share) * (strength - 0.55F));
    };
    const float r = channel(light.r), g = channel(light.g), b = channel(light.b);
    // Alpha gets the brightest, which keeps a premultiplied colour sound.
    const auto times = [&](float share) {
      const auto byte = [&](float value) {
        return static_cast<uint32_t>(static_cast<int32_t>(value * share * 510) + 1) / 2;
      };
      return rgba(byte(r), byte(g), byte(b), byte(strength));
    };
    // Even black gives light back, so that it shows on the darkest floor. A glyph gives back more, and so
    // stands out the more from its ground.
    ground_ = times(0.8F);
    glyph_ = times(2 - strength);
  }

  bool shows() const { return alpha(ground_) > 1; }
  Word on_ground(Word ground) const { return screened(ground, word_of(ground_)); }
  Word on_glyph(Word glyph) const { return screened(glyph, word_of(glyph_)); }
  // What to add where the ground is not known.
  Color over_black() const { return ground_ | 0xff; }

 private:
  Color ground_;
  Color glyph_;
};

}  // namespace mote::draw
