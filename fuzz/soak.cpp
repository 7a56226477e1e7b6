// mote_soak [CALLS] makes random calls on one world, 10 million unless told, and fails if its memory grows.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>

#include "targets/game.h"
#include "targets/promises.h"

namespace mote::fuzz {
namespace {

long peak_resident_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

void soak(uint64_t calls) {
  constexpr uint64_t kStages = 10;
  constexpr uint64_t kSettlingStages = 5;
  oracle::Dice dice(1);
  Game game(dice, {});
  const Game::Tally& tally = game.tally();
  size_t settled_held = 0;
  long settled_resident = 0;
  for (uint64_t stage = 1; stage <= kStages; ++stage) {
    const Game::Tally before = tally;
    while (tally.calls < calls * stage / kStages) game.call();
    require(tally.reloads > before.reloads && tally.ticks_with_full_pool > before.ticks_with_full_pool,
            "each stage reloads, and fills the pool");
    game.come_to_rest();
    fmt::print("{:>9} calls: the world holds {} bytes, and the process has peaked at {} KiB\n", tally.calls,
               game.bytes_held(), peak_resident_kib());
    // Buffers keep the largest size that any source has needed, so they take a while to settle.
    if (stage <= kSettlingStages) {
      settled_held = std::max(settled_held, game.bytes_held());
      settled_resident = peak_resident_kib();
    }
    // The margin is for which old code is still loaded. A byte lost in each call would be many times more.
    require(game.bytes_held() <= settled_held + settled_held / 8, "the world's memory is flat");
    require(peak_resident_kib() <= settled_resident + settled_resident / 4, "the process's memory is flat");
  }
  fmt::print("{} refusals, {} ticks ({} with a full pool), {} reloads, {} restores\n", tally.refusals,
             tally.ticks, tally.ticks_with_full_pool, tally.reloads, tally.restores);
  game.destroy();
}

}  // namespace
}  // namespace mote::fuzz

int main(int count, char** arguments) try {
  mote::fuzz::soak(count > 1 ? std::strtoull(arguments[1], nullptr, 10) : 10'000'000);
  return 0;
} catch (const std::exception& broken) {
  std::fprintf(stderr, "It is not so that %s\n", broken.what());
  return 1;
}
