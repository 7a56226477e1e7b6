#include "api/record_format.h"
#include "mote/mote.hpp"
#include "targets/drawing.h"
#include "targets/game.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {

bool try_recording(std::string_view body) {
  std::string file(body);
  const uint64_t checksum = api::hash_bytes(body);
  for (size_t i = 0; i < api::kChecksumBytes; ++i) file += static_cast<char>(checksum >> (8 * i));

  World host({.particles = 16,
              .instances = 1,
              .emitters = 1,
              .events = 1,
              .area_cells = 1,
              .reached_cells = 1,
              .listed_cells = 64,
              .replay_bytes = 12 << 20,
              .replay_work = 17'000'000,
              .work = 2'000'000});
  mote_world* world = host.get();
  if (checked(world, host.replay(file.data(), file.size())) != MOTE_OK) return false;

  // A recording may rightly ask for all of `replay_work` on every tick. That only slows the search.
  std::vector<uint64_t> hashes{hash_of(world)};
  mote_result result = MOTE_OK;
  while (hashes.size() < 80 && host.get_progress()->work < 20'000'000 &&
         host.get_counts()->particles < 10'000 && (result = checked(world, host.step())) == MOTE_OK) {
    hashes.push_back(hash_of(world));
    if (hashes.size() % 16 == 2) draw_all(world);
  }
  draw_all(world);
  read_all(world);
  if (result != MOTE_OK && result != MOTE_REPLAY_ENDED) return false;

  const size_t tick = hashes.size() / 3;
  if (checked(world, host.seek(tick)) == MOTE_OK)
    require(hash_of(world) == hashes[tick], "a seek lands where playing through did");
  checked(world, host.advance(0.02));
  return true;
}

std::string random_recording(uint32_t seed) {
  oracle::Dice dice(seed);
  Game game(dice, {.particles = 128, .recording_bytes = 1 << 18});
  for (int i = 0; i < 250; ++i) {
    game.call();
    if (i == 150 && seed % 2 == 0) game.start_recording();
  }
  std::string file = game.recording();
  file.resize(file.size() - api::kChecksumBytes);
  return file;
}

}  // namespace mote::fuzz
