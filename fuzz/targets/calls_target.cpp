#include "targets/game.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {

bool try_calls(std::string_view choices) {
  oracle::Dice dice(0, {reinterpret_cast<const uint8_t*>(choices.data()), choices.size()});
  Game game(dice, {.particles = dice.pick({200U, 1U, 17U, 1500U}),
                   .instances = dice.pick({12U, 1U, 3U}),
                   .emitters = dice.pick({40U, 1U, 5U}),
                   .recording_bytes = dice.pick<size_t>({0, 1 << 18, 40'000, 4000, 1}),
                   .allocator_fails = dice.one_in(2),
                   .work = dice.pick<uint64_t>({0, 200'000, 20'000})});
  while (dice.has_bytes()) game.call();
  game.check_recording();
  game.destroy();
  return game.tally().ticks > 0;
}

}  // namespace mote::fuzz
