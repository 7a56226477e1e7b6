// Programs, sources and recordings from earlier releases, on today's library.
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <sstream>

#include "mote/mote.hpp"
#include "support/process.h"
#include "support/temp_folder.h"

namespace mote {
namespace {

using testing_support::TempFolder;

std::string in_data(const std::string& name) { return MOTE_SOURCE_DIR "/tests/compat/data/" + name; }

std::string output_of(std::vector<std::string> arguments, const std::vector<std::string>& environment = {}) {
  arguments[0] = COMPAT_PROGRAMS "/compat_" + arguments[0];
  const testing_support::Outcome outcome =
      testing_support::run_process({arguments, in_data(""), environment});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

TEST(FirstClient, PrintsWhatItDidAsAnOldBinaryAndRecompiled) {
  const TempFolder folder;
  std::ostringstream expected;
  expected << std::ifstream(in_data("client.txt")).rdbuf();
  for (const char* program : {"old_binary", "recompiled"})
    EXPECT_EQ(output_of({program, folder.path("client.moterec")}), expected.str()) << program;
}

struct Sample {
  const char* file;
  uint64_t ticks;
  const char* last_hash;  // As the release that made it printed it.
};

constexpr std::array kUntouched{
    Sample{"library.moterec", 442, "b98c6927e6945e28"}, Sample{"game.moterec", 185, "5306b12168dd0a0b"},
    Sample{"kill_cam.moterec", 48, "67d3408ec7a494c7"},  // Format 2, from a stored state.
};

// Each checks its own hashes as it goes, too.
TEST(OldRecordings, PlayToTheSameHashes) {
  for (const Sample& sample : kUntouched) {
    SCOPED_TRACE(sample.file);
    World world;
    uint64_t hash = 0;
    ASSERT_EQ(world.replay_file(in_data(sample.file).c_str()), MOTE_OK) << world.error();
    EXPECT_EQ(world.seek(UINT64_MAX), MOTE_OK) << world.error();
    EXPECT_STREQ(world.replay_notice(), nullptr);
    EXPECT_EQ(world.get_counts()->ticks, sample.ticks);
    EXPECT_EQ(world.get_hash(hash), MOTE_OK);
    EXPECT_EQ(hash, std::stoull(sample.last_hash, nullptr, 16));
  }
}

TEST(OldRecordings, ThatMeetACorrectedRulePlayToTheirEndWithANotice) {
  for (const auto& [file, rule] :
       {std::pair{"shots.moterec", "line"}, std::pair{"scripted_shots.moterec", "line"},
        std::pair{"fade.moterec", "transparent"}}) {
    for (const bool by_time : {false, true}) {
      SCOPED_TRACE(file);
      World world;
      mote_result result = world.replay_file(in_data(file).c_str());
      for (int i = 0; i < 10000 && result == MOTE_OK; ++i)
        result = by_time ? world.advance(1.0 / 50) : world.step();
      EXPECT_EQ(result, MOTE_REPLAY_ENDED) << world.error();
      EXPECT_EQ(world.get_counts()->ticks, world.get_counts()->replay_ticks);
      ASSERT_NE(world.replay_notice(), nullptr);
      EXPECT_NE(std::string(world.replay_notice()).find(rule), std::string::npos) << world.replay_notice();
    }
  }
}

TEST(EditedLibrary, ChangesWhatPlaysButNoRecordingOfEitherFormat) {
  const std::string unedited = output_of({"edited"});
  EXPECT_NE(output_of({"edited"}, {"EDIT_LIBRARY=1"}), unedited);
  EXPECT_NE(output_of({"edited"}, {"EDIT_PRELUDE=1"}), unedited);

  const std::vector<std::string> edits{"EDIT_LIBRARY=1", "EDIT_PRELUDE=1"};
  for (const Sample& sample : kUntouched)
    EXPECT_EQ(output_of({"edited", sample.file}, edits), std::string(sample.last_hash) + "\n") << sample.file;
  const TempFolder folder;
  const std::string today = folder.path("today.moterec");
  const std::string hash = output_of({"recorder", "library", today, "explosion", "fireball", "confetti"});
  EXPECT_EQ(output_of({"edited", today}, edits), hash);
}

}  // namespace
}  // namespace mote
