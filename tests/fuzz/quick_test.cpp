// A quick seeded run of what scripts/fuzz runs at length. Random programs are in tests/oracle.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "oracle/plain/dice.h"
#include "targets/game_sources.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

// Changes, cuts or copies a few bytes.
std::string damaged(std::string bytes, oracle::Dice& dice) {
  for (uint32_t edits = 1 + dice.below(2); edits > 0 && !bytes.empty(); --edits) {
    const size_t at = dice.below(bytes.size());
    const size_t length = 1 + dice.below(6);
    switch (dice.below(4)) {
      case 0: bytes[at] = static_cast<char>(dice.below(256)); break;
      case 1: bytes[at] = static_cast<char>(bytes[at] + 1); break;
      case 2: bytes.erase(at, length); break;
      default: bytes.insert(at, bytes.substr(dice.below(bytes.size()), length));
    }
  }
  return bytes;
}

// The damage must be light enough that some inputs get in, and heavy enough that some do not.
void expect_sound_when_damaged(bool (*target)(std::string_view), std::string_view whole, uint32_t runs) {
  ASSERT_TRUE(target(whole));
  uint32_t taken = 0;
  for (uint32_t seed = 0; seed < runs; ++seed) {
    SCOPED_TRACE(seed);
    oracle::Dice dice(seed);
    taken += target(damaged(std::string(whole), dice)) ? 1U : 0U;
  }
  EXPECT_GT(taken, 0U);
  EXPECT_LT(taken, runs);
}

TEST(Fuzz, Sources) {
  expect_sound_when_damaged(try_source, kGameEffects[0], 120);
  expect_sound_when_damaged(try_source, kGameLooks, 80);
  expect_sound_when_damaged(try_source, kGameScripts[1], 120);
}

TEST(Fuzz, Formatting) {
  expect_sound_when_damaged(try_format, kGameEffects[0], 150);
  expect_sound_when_damaged(try_format, kGameScripts[1], 150);
}

TEST(Fuzz, Maps) { expect_sound_when_damaged(try_map, "#######\r\n#@.X·*#\n#?\t#\n#######\n\n", 2000); }

TEST(Fuzz, ForeignMaps) {
  using namespace std::string_view_literals;
  expect_sound_when_damaged(try_map, "type octile\nheight 2\nwidth 3\nmap\n@.T\n..O\n", 1000);
  expect_sound_when_damaged(try_map, "\xff\xff\xff\xff\1\0\0\0\2\0\0\0\1\0\0\0#\0\0\0abcdef.\0\0\0abcdef"sv,
                            1000);
}

TEST(Fuzz, Recordings) { expect_sound_when_damaged(try_recording, random_recording(1), 40); }

TEST(Fuzz, RecordingsThatStartInMidPlay) {
  expect_sound_when_damaged(try_recording, random_recording(2), 40);
}

TEST(Fuzz, Imports) {
  for (const std::string name : {"embers.pex", "whirl.plist", "whirl_binary.plist", "torch.p"}) {
    SCOPED_TRACE(name);
    std::ostringstream bytes;
    bytes << std::ifstream(MOTE_SOURCE_DIR "/tests/import/files/" + name, std::ios::binary).rdbuf();
    expect_sound_when_damaged(try_import, bytes.str(), 100);
  }
}

TEST(Fuzz, Server) {
  EXPECT_TRUE(try_server(kGameEffects[0]));
  std::ostringstream bytes;
  bytes << std::ifstream(MOTE_SOURCE_DIR "/fuzz/seeds/server/editing.jsonl", std::ios::binary).rdbuf();
  for (uint32_t seed = 0; seed < 10; ++seed) {
    oracle::Dice dice(seed);
    EXPECT_NO_THROW(try_server(damaged(std::string(kGameEffects[0]), dice))) << seed;
    EXPECT_TRUE(try_server("{}\n" + damaged(bytes.str(), dice))) << seed;
  }
}

TEST(Fuzz, Calls) {
  for (uint32_t seed = 0; seed < 8; ++seed) {
    oracle::Dice dice(seed);
    std::string choices(2500, '\0');
    for (char& choice : choices) choice = static_cast<char>(dice.below(256));
    EXPECT_TRUE(try_calls(choices)) << seed;
  }
}

}  // namespace
}  // namespace mote::fuzz
