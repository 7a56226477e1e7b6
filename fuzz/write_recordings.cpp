// write_recordings FOLDER gives the fuzzer of recordings something to start from.
#include <fstream>

#include "targets/targets.h"

int main(int count, char** arguments) {
  if (count != 2) return 2;
  for (uint32_t seed = 0; seed < 16; ++seed) {
    std::ofstream file(std::string(arguments[1]) + "/" + std::to_string(seed), std::ios::binary);
    if (!(file << mote::fuzz::random_recording(seed))) return 1;
  }
}
