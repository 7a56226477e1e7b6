#include "oracle/plain/generator.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {

bool try_programs(std::string_view choices) {
  oracle::Dice dice(0, {reinterpret_cast<const uint8_t*>(choices.data()), choices.size()});
  const oracle::Verdict verdict =
      dice.one_in(2) ? oracle::try_random_script(dice) : oracle::try_random_effects(dice);
  require(verdict.difference.empty(), "all evaluators agree", verdict.difference);
  return verdict.particles + verdict.notes > 0;
}

}  // namespace mote::fuzz
