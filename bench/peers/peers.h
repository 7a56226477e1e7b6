// The workloads written by hand, as a programmer who wants them fast would write them.
#pragma once

#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "contender.h"
#include "draw/cells.h"
#include "draw/vertices.h"
#include "stage.h"

namespace mote::bench {

// All of the fountain is on this screen.
inline constexpr Vec2 kFountainCamera{-400, -500};
inline constexpr Vec2 kFountainScreen{800, 600};

// What there is to draw of some particles.
struct Columns {
  std::vector<float> x, y, size, bg_mix;
  std::vector<uint32_t> glyph;
  std::vector<Color> fg, bg;
};

// Of level quads of the fountain.
inline Census census_of(std::span<const draw::Quad> quads) {
  const auto from_half = [](uint32_t half) { return std::bit_cast<float>((half << 13) + (112U << 23)); };
  Census census;
  for (const draw::Quad& quad : quads) {
    census.add(quad.centre.x + kFountainCamera.x, quad.centre.y + kFountainCamera.y);
    census.ink += (from_half(quad.axes[0]) + from_half(quad.axes[3])) * (quad.color.r / 255.0);
  }
  return census;
}

// The peers, as built for one instruction set.
struct Peers {
  using MakeSystem = std::unique_ptr<ParticleSystem> (*)(int instances);

  // Columns, vectors and one pass that updates, compacts and draws: the limit.
  Entrant (*highway_fountain)(int alive);
  Entrant (*highway_fountain_to_quads)(int alive);

  // Arrays of structs, left to the compiler.
  Entrant (*plain_fountain)(int alive);
  Entrant (*plain_swarm)(int alive);
  // A tick is one whole explosion, at 30,30, composed into 61x61 cells.
  Entrant (*plain_blast)(int radius);
  // The first release's effects of these names.
  MakeSystem plain_fireballs;
  MakeSystem plain_fireworks;
  MakeSystem plain_campfires;

  // With `tinted`, each also mixes its `bg` into its cell.
  void (*draw_cells_by_hand)(const Columns& particles, bool tinted, std::span<draw::Tile> tiles, int width);
  void (*draw_discs_by_hand)(const Columns& particles, Vec2 camera, Vec2 screen, const draw::Mesh& mesh);
};

// A build for x86-64 has the first two, and any other the last.
namespace avx2 {
extern const Peers kPeers;
}
namespace avx512 {
extern const Peers kPeers;
}
namespace portable {
extern const Peers kPeers;
}

}  // namespace mote::bench
