#pragma once

#include <array>
#include <optional>

#include "draw/vertices.h"

namespace mote::draw {

// A rectangle of a texture, from 0 to 1.
struct Patch {
  Vec2 least;
  Vec2 most;
};

struct DiscPicture {
  int32_t left = 0;
  int32_t top = 0;
  int32_t diameter = 0;

  constexpr Patch patch() const {
    const auto share = [](int32_t pixels) { return static_cast<float>(pixels) / kShapesSide; };
    return {{share(left), share(top)}, {share(left + diameter), share(top + diameter)}};
  }
};

// Three sizes, since a large picture drawn small would shimmer on a renderer with no mipmaps.
inline constexpr std::array<DiscPicture, 3> kDiscPictures{{{52, 18, 4}, {51, 1, 12}, {1, 1, 48}}};
inline constexpr std::array<Patch, 3> kDiscPatches{kDiscPictures[0].patch(), kDiscPictures[1].patch(),
                                                   kDiscPictures[2].patch()};
inline constexpr DiscPicture kGlowPicture{49, 49, 14};
inline constexpr Patch kGlowPatch = kGlowPicture.patch();
inline constexpr Patch kSolidPatch = DiscPicture{24, 24, 2}.patch();

inline uint32_t disc_size(float squared_radius) {
  return static_cast<uint32_t>(squared_radius > 2.5F * 2.5F) + static_cast<uint32_t>(squared_radius > 8 * 8);
}
inline const Patch& disc_patch(float squared_radius) { return kDiscPatches[disc_size(squared_radius)]; }

// Nothing if the atlas has no such tile.
std::optional<Patch> tile_patch(Atlas atlas, int32_t tile);

}  // namespace mote::draw
