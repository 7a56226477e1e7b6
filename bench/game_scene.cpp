#include "game_scene.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "base/random.h"

namespace mote::bench {
namespace {

// A display's frames drift through the ticks, so that nearly all fall between two.
constexpr double kPixelFrameSeconds = 1 / 59.94;
constexpr double kCellFrameSeconds = 1.0 / 20;

double light_of(mote_rgba color) { return (color.r + color.g + color.b) * color.a / (3 * 255.0 * 255.0); }

void survey_tiles(const Picture& picture, Census& drawn) {
  const std::vector<mote_tile>& map = hall().tiles;
  for (size_t i = 0; i < picture.tiles.size(); ++i) {
    const mote_tile& tile = picture.tiles[i];
    if (std::memcmp(&tile, &map[i], sizeof tile) == 0) continue;
    const size_t row = i / Hall::kWidth;
    drawn.add(static_cast<double>(i % Hall::kWidth), static_cast<double>(row));
    drawn.ink += light_of(tile.bg) + (tile.glyph == U' ' ? 0 : light_of(tile.fg));
  }
}

void survey_vertices(const Picture& picture, Census& drawn) {
  for (size_t first = 0; first + 4 <= picture.vertex_count; first += 4) {
    const mote_vertex& tail = picture.vertices[first];
    const mote_vertex& head = picture.vertices[first + 2];
    drawn.add((tail.position.x + head.position.x) / 2, (tail.position.y + head.position.y) / 2);
    const float across = head.position.x - tail.position.x;
    const float down = head.position.y - tail.position.y;
    drawn.ink += std::sqrt(across * across + down * down) * (light_of(tail.color) + light_of(head.color));
  }
}

// Never in a pillar.
mote_vec2 floor_near(float x, float y) {
  const auto column = static_cast<int32_t>(std::clamp(x, 2.0F, Hall::kWidth - 3.0F));
  const auto row = static_cast<int32_t>(std::clamp(y, 2.0F, Hall::kHeight - 3.0F));
  return {static_cast<float>(column - (column % 10 >= 8 ? 2 : 0)), static_cast<float>(row)};
}

}  // namespace

GameScene::GameScene(std::shared_ptr<ParticleSystem> system, const Staging& staging, Clock clock)
    : system_(std::move(system)), staging_(staging), clock_(clock) {
  if (staging.output == Output::Cells) return;
  const size_t room = staging.particle_room();
  picture_.vertices.resize(room * 4);
  picture_.indices.resize(room * 6);
  if (staging.output == Output::Quads) {
    picture_.batches.resize(room / 4);
    picture_.quads.resize(room);
  } else {
    picture_.runs.resize(room / 4);
  }
}

float GameScene::random(float low, float high) {
  return low + (high - low) * static_cast<float>(derive(7, rolls_++) >> 8) * 0x1p-24F;
}

// A few to a frame, so that they do not all burst and end together.
void GameScene::play_some() {
  if (frame_++ % staging_.frames_apart != 0) return;
  for (int left = std::min(staging_.instances / 20 + 1, staging_.instances - system_->instances()); left > 0;
       --left) {
    if (staging_.output == Output::Cells) {
      const mote_vec2 spot{random(5, 75), random(5, 45)};
      const mote_vec2 aim{random(-12, 12), random(-8, 8)};
      const mote_vec2 origin = floor_near(spot.x, spot.y);
      system_->play(origin, floor_near(origin.x + aim.x, origin.y + aim.y));
    } else {
      const mote_vec2 origin{random(400, 1520), random(400, 900)};
      system_->play(origin, {origin.x + random(-200, 200), origin.y + random(-250, 0)});
    }
  }
}

Lap GameScene::run(int frames) {
  const bool in_cells = staging_.output == Output::Cells;
  Lap lap;
  Census drawn;
  for (int i = 0; i < frames; ++i) {
    if (in_cells) picture_.tiles = hall().tiles;
    const double start = clock_();
    play_some();
    system_->advance(in_cells ? kCellFrameSeconds : kPixelFrameSeconds);
    const double simulated = clock_();
    system_->draw(picture_);
    const double end = clock_();
    lap.seconds += end - start;
    lap.drawing_seconds += end - simulated;
    lap.items += system_->particles();
    if (staging_.surveyed) (in_cells ? survey_tiles : survey_vertices)(picture_, drawn);
  }
  census_ = {lap.items / frames, drawn.x, drawn.y, drawn.ink / frames};
  return lap;
}

}  // namespace mote::bench
