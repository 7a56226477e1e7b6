#include "cli_test.h"

namespace mote::testing_support {
namespace {

class CheckJson : public Cli {
 protected:
  std::vector<Json> remarks(const std::string& files, int status) const {
    Outcome outcome = mote("check --json " + files);
    EXPECT_EQ(std::exchange(outcome.status, 0), status);
    EXPECT_EQ(outcome.err, "");
    return json_lines(outcome);
  }
};

TEST_F(CheckJson, IsSilentForGoodFiles) { EXPECT_TRUE(remarks("blast.mote fountain.mote", 0).empty()); }

TEST_F(CheckJson, GivesThePlaceInCharactersAndTheCode) {
  folder.write("a.mote", "size = 2\r\nprint(\"é🔥#{sise}\")\r\n");
  const std::vector<Json> found = remarks("a.mote", 1);
  ASSERT_EQ(found.size(), 1U);
  Json remark = found[0];
  EXPECT_TRUE(holds(remark["message"], "`sise`"));
  remark.erase("message");
  EXPECT_EQ(remark, Json::parse(R"({"file":"a.mote","line":2,"column":12,"length":4,"severity":"error",
                                    "code":"unknown-name","hint":"did you mean `size`?"})"));
}

TEST_F(CheckJson, CoversWholeFilesAndGoesOn) {
  folder.write("empty.mote", "");
  const std::vector<Json> found = remarks("\"gone\x1b\".mote empty.mote", 1);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]["file"], "\"gone\x1b\".mote");
  EXPECT_EQ(found[0]["line"], 0);
  EXPECT_EQ(found[0]["code"], "unreadable-file");
  EXPECT_EQ(found[1]["code"], "empty-file");
  EXPECT_EQ(remarks("empty.mote", 0).at(0)["severity"], "warning");
}

}  // namespace
}  // namespace mote::testing_support
