#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <string>
#include <vector>

#include "mote/mote.hpp"

namespace api_test {

using mote::World;

inline constexpr const char* kEffects = R"(
## One glyph that flies to the target.
effect dart(pace = 1.0, tint :: color = 0x102030, mark = "*", loud = false, lift = vec2(0, 0), side = :left) do
  emitter do
    particle do
      pos = pos + lift
      speed = pace
      glyph = pick(mark)
      walls = :stop
      each do fg = tint end
      once arrived and not loud do signal :impact, 7 end
      once arrived and loud and side == :right do signal :bang end
    end
  end
end

effect spray(amount = 20) do
  tick_rate = 60
  emitter do
    lifetime = 30
    count = amount
    particle do
      vel = polar(rand_range(0.1, 0.8), rand() * tau)
      lifetime = rand_int(5, 25)
      bg = rgb(rand() * 255, 100, 50)
      walls = :bounce
      each do pos += vel end
    end
  end
end

effect drip() do
  emitter do
    lifetime = forever
    particle do
      lifetime = 5
      glyph = "o"
      each do pos.y += rand_range(0.9, 1.1) end
    end
  end
end

## Visits its area a cell a tick, then its targets.
effect tour() do
  emitter do
    lifetime = area_size + target_count
    particle do
      pos = if index < area_size do area_cell(index) else target_at(index - area_size) end
      lifetime = 3
      glyph = "+"
    end
  end
end

effect chatter() do
  emitter do
    lifetime = 100
    count = 10
    particle do
      lifetime = 1
      each do signal :word, index end
    end
  end
end

effect glide() do
  space = :pixels
  emitter do
    particle do
      speed = 10
      shape = :sprite
      sprite = 5
    end
  end
end
)";

#define EXPECT_OK(world, call) EXPECT_EQ((world).call, MOTE_OK) << (world).error()

inline World world_with_effects(const mote_options& options = {}) {
  World world(options);
  EXPECT_OK(world, load_source("effects.mote", kEffects));
  return world;
}

inline mote_instance play(World& world, const char* effect, mote_vec2 origin = {}, mote_vec2 target = {5, 0},
                          const mote_play_options& options = {}) {
  mote_instance instance = 0;
  EXPECT_OK(world, play(effect, origin, target, options, &instance));
  return instance;
}

inline void step(World& world, int ticks) {
  for (int i = 0; i < ticks; ++i) EXPECT_OK(world, step());
}

inline uint64_t hash_of(World& world) {
  uint64_t hash = 0;
  EXPECT_OK(world, get_hash(hash));
  return hash;
}

inline std::vector<mote_event> events_of(World& world) {
  std::vector<mote_event> events;
  while (const mote_event* event = world.poll_event()) events.push_back(*event);
  return events;
}

// The glyphs of some cells, with a dot where there is none.
inline std::string glyphs_in(World& world, mote_rect area) {
  std::vector<mote_tile> tiles(static_cast<size_t>(area.width * area.height), mote_tile{'.'});
  EXPECT_OK(world, draw_cells({0, area.width, area.height, tiles.data(), {area.x, area.y}}));
  std::string glyphs;
  for (const mote_tile& tile : tiles) glyphs += static_cast<char>(tile.glyph);
  return glyphs;
}

inline std::string row_of(World& world) { return glyphs_in(world, {0, 0, 8, 1}); }

inline testing::AssertionResult says(const World& world, const char* words) {
  if (std::strstr(world.error(), words) != nullptr) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is: " << world.error();
}

inline std::string recording_of(World& world, mote_result expected = MOTE_OK) {
  const void* bytes = nullptr;
  size_t count = 0;
  EXPECT_EQ(world.get_recording(bytes, count), expected) << world.error();
  return {static_cast<const char*>(bytes), count};
}

// It leaves the world at the end of its own replay.
inline void expect_replays(World& world) {
  const uint64_t hash = hash_of(world);
  const std::string file = recording_of(world);
  EXPECT_OK(world, replay(file.data(), file.size()));
  EXPECT_OK(world, seek(UINT64_MAX));
  EXPECT_EQ(hash_of(world), hash);
}

}  // namespace api_test
