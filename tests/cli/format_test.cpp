#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "cli_test.h"

namespace mote::testing_support {
namespace {

constexpr std::string_view kUntidy = "x=1;  y=2  # two\r\n";
constexpr std::string_view kTidy = "x = 1\r\ny = 2                             # two\r\n";

class Fmt : public Cli {
 protected:
  Fmt() { folder.write("a.mote", kUntidy); }

  std::string text_in(const std::string& name) const { return read_text(folder.path(name)); }
  struct stat status_of(const std::string& name) const {
    struct stat status{};
    EXPECT_EQ(stat(folder.path(name).c_str(), &status), 0);
    return status;
  }
  // `$0` is the command.
  Outcome in_shell(const std::string& line) const {
    return run_process({{"sh", "-c", line, MOTE_TOOL}, folder.path()});
  }
};

TEST_F(Fmt, RewritesFilesSilently) {
  const Outcome outcome = mote("fmt a.mote");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "");
  EXPECT_EQ(text_in("a.mote"), kTidy);
}

TEST_F(Fmt, DoesNotTouchAFileThatIsInTheStyle) {
  const ino_t before = status_of("blast.mote").st_ino;
  EXPECT_EQ(mote("fmt blast.mote").status, 0);
  EXPECT_EQ(status_of("blast.mote").st_ino, before);
}

TEST_F(Fmt, CheckListsFilesAndChangesNone) {
  const Outcome outcome = mote("fmt --check a.mote blast.mote");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "a.mote\n");
  EXPECT_EQ(text_in("a.mote"), kUntidy);
  EXPECT_EQ(mote("fmt --check blast.mote fountain.mote").status, 0);
}

TEST_F(Fmt, HasNothingToDoForWhatTheCommandWrites) {
  EXPECT_EQ(mote("new first").status, 0);
  EXPECT_EQ(mote("new a_copy_with_a_long_name --from _sparks").status, 0);
  EXPECT_EQ(mote("fmt --check first.mote a_copy_with_a_long_name.mote").status, 0);
  folder.write("torch.p", read_text(MOTE_SOURCE_DIR "/tests/import/files/torch.p"));
  EXPECT_EQ(mote("import torch.p").status, 0);
  EXPECT_EQ(mote("fmt --check torch.mote").status, 0);
}

TEST_F(Fmt, FiltersStandardInput) {
  EXPECT_EQ(in_shell("\"$0\" fmt <a.mote").out, kTidy);
  EXPECT_EQ(in_shell("\"$0\" fmt - <a.mote").out, kTidy);
  EXPECT_EQ(in_shell("\"$0\" fmt --check <a.mote").status, 1);
  const Outcome clean = in_shell("\"$0\" fmt --check <blast.mote");
  EXPECT_EQ(clean.status, 0);
  EXPECT_EQ(clean.out, "");
}

TEST_F(Fmt, PrintsNothingForInputThatDoesNotParseOrEnd) {
  const Outcome broken = in_shell("echo 'x = )' | \"$0\" fmt");
  EXPECT_EQ(broken.status, 1);
  EXPECT_EQ(broken.out, "");
  EXPECT_TRUE(holds(broken.err, "standard input:1:5: error:")) << broken.err;
  const Outcome endless = in_shell("yes | \"$0\" fmt");
  EXPECT_EQ(endless.out, "");
  EXPECT_TRUE(holds(endless.err, "larger than the limit")) << endless.err;
}

TEST_F(Fmt, LeavesABrokenFileAndGoesOn) {
  folder.write("broken.mote", "x  =  (\n");
  expect_refusal("fmt broken.mote missing.mote . a.mote", 1, "broken.mote:1:8: error: expected a value");
  EXPECT_EQ(text_in("broken.mote"), "x  =  (\n");
  EXPECT_EQ(text_in("a.mote"), kTidy);
  expect_refusal("fmt missing.mote", 1, "missing.mote: error: cannot read this file");
  expect_refusal("fmt .", 1, "it is a folder");
}

TEST_F(Fmt, KeepsPermissionsOwnerAndSymbolicLinks) {
  ASSERT_EQ(chmod(folder.path("a.mote").c_str(), 0640), 0);
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  ASSERT_EQ(chown(folder.path("a.mote").c_str(), owner, getegid()), 0);
  std::filesystem::create_symlink("a.mote", folder.path("link.mote"));
  EXPECT_EQ(mote("fmt link.mote").status, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link.mote")));
  EXPECT_EQ(text_in("a.mote"), kTidy);
  EXPECT_EQ(status_of("a.mote").st_mode & 0777, 0640U);
  EXPECT_EQ(status_of("a.mote").st_uid, owner);
}

TEST_F(Fmt, KeepsHardLinks) {
  folder.write("a.mote", "x     =     1\n");
  std::filesystem::create_hard_link(folder.path("a.mote"), folder.path("b.mote"));
  EXPECT_EQ(mote("fmt a.mote").status, 0);
  EXPECT_EQ(text_in("b.mote"), "x = 1\n");
  EXPECT_EQ(status_of("a.mote").st_nlink, 2U);
}

TEST_F(Fmt, RefusesAReadOnlyFile) {
  ASSERT_EQ(chmod(folder.path("a.mote").c_str(), 0444), 0);
  expect_refusal("fmt a.mote", 1, "read-only");
  EXPECT_EQ(text_in("a.mote"), kUntidy);
}

TEST_F(Fmt, LosesNothingWhenTheDiskIsFull) {
  std::string source;
  for (int i = 0; i < 120; ++i) source += "x=1;";
  for (const bool linked : {false, true}) {
    folder.write("a.mote", source);
    if (linked) std::filesystem::create_hard_link(folder.path("a.mote"), folder.path("b.mote"));
    // One block of 512 bytes holds the source, but not the result.
    const Outcome outcome = in_shell("trap '' XFSZ; ulimit -f 1; \"$0\" fmt a.mote");
    EXPECT_TRUE(holds(outcome.err, "cannot write a.mote")) << outcome.err;
    EXPECT_EQ(text_in("a.mote"), source);
    EXPECT_FALSE(holds(in_shell("ls -A").out, ".tmp"));
  }
}

}  // namespace
}  // namespace mote::testing_support
