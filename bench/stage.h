// What a game gives to its particle system, and asks of it.
#pragma once

#include <cstdint>
#include <vector>

#include "mote/mote.h"

namespace mote::bench {

// A hall with pillars, and a corner that the player does not see.
struct Hall {
  static constexpr int32_t kWidth = 80;
  static constexpr int32_t kHeight = 50;

  Hall();

  std::vector<uint8_t> walls;
  std::vector<uint8_t> sight;
  std::vector<mote_tile> tiles;
};

const Hall& hall();

inline constexpr mote_vec2 kScreen{1920, 1080};

enum class Output { Cells, Vertices, Quads };

// The game's buffers. Those that its output does not use are empty.
struct Picture {
  std::vector<mote_tile> tiles;
  std::vector<mote_vertex> vertices;
  std::vector<int32_t> indices;
  std::vector<mote_run> runs;
  std::vector<mote_batch> batches;
  std::vector<mote_quad> quads;
  uint32_t vertex_count = 0;
};

class ParticleSystem {
 public:
  virtual ~ParticleSystem() = default;
  virtual void play(mote_vec2 origin, mote_vec2 target) = 0;
  virtual void advance(double seconds) = 0;
  virtual void draw(Picture& picture) = 0;
  virtual int instances() const = 0;
  virtual uint32_t particles() const = 0;
};

}  // namespace mote::bench
