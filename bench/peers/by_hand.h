// This folder is built once for each instruction set, in the namespace MOTE_PEER_SET.
#pragma once

#include "peers/peers.h"

namespace mote::bench::MOTE_PEER_SET {

Entrant highway_fountain(int alive);
Entrant highway_fountain_to_quads(int alive);
Entrant plain_fountain(int alive);
Entrant plain_swarm(int alive);
Entrant plain_blast(int radius);
std::unique_ptr<ParticleSystem> plain_fireballs(int instances);
std::unique_ptr<ParticleSystem> plain_fireworks(int instances);
std::unique_ptr<ParticleSystem> plain_campfires(int instances);
void draw_cells_by_hand(const Columns& particles, bool tinted, std::span<draw::Tile> tiles, int width);
void draw_discs_by_hand(const Columns& particles, Vec2 camera, Vec2 screen, const draw::Mesh& mesh);

// A xorshift generator.
class Dice {
 public:
  float between(float low, float high) {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 7;
    state_ ^= state_ << 17;
    return low + (high - low) * static_cast<float>(state_ >> 40) * 0x1p-24F;
  }
  // Both ends are included.
  int whole(int low, int high) {
    return low + static_cast<int>(between(0, static_cast<float>(high - low + 1)));
  }

 private:
  uint64_t state_ = 0x9e3779b97f4a7c15ULL;
};

}  // namespace mote::bench::MOTE_PEER_SET
