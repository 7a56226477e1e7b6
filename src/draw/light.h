// The light that particles cast on cells.
#pragma once

#include <array>
#include <bit>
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
  static constexpr int32_t kSide = 64;

  Rect area;
  const Light* first = nullptr;  // Rows are kSide apart.

  // Calls `show(cell, light)` for each cell that has any.
  template <class Show>
  void for_each(Show show) const {
    for (int32_t y = 0; y < area.height; ++y) {
      for (int32_t x = 0; x < area.width; ++x) {
        const Light light = first[y * kSide + x];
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
    channels_ = {channel(light.r), channel(light.g), channel(light.b), strength};
  }

  bool shows() const { return channels_[3] * kGroundShare * 255 >= 1; }
  Word on_ground(Word ground) const { return on(ground, kGroundShare); }
  Word on_glyph(Word glyph) const { return on(glyph, 2 - channels_[3]); }
  // What to add where the ground is not known.
  Color over_black() const { return to_color(std::bit_cast<Rgba>(on_ground(word_of(kBlack)))); }

 private:
  // How much of the light any ground gives back, so that it shows on the darkest floor. A glyph gives back
  // more, and so stands out the more from it.
  static constexpr float kGroundShare = 0.8F;

  Word on(Word surface, float share) const {
    auto bytes = std::bit_cast<std::array<uint8_t, 4>>(surface);
    for (size_t i = 0; i < bytes.size(); ++i) {
      const auto had = static_cast<float>(bytes[i]);
      bytes[i] = static_cast<uint8_t>(
          (static_cast<int32_t>(2 * (had + (255 - had) * channels_[i] * share)) + 1) / 2);
    }
    return std::bit_cast<Word>(bytes);
  }

  std::array<float, 4> channels_;  // Alpha gets the brightest, which keeps a premultiplied colour sound.
};

}  // namespace mote::draw
