// Other tools' files: `mote import`, and the commands that take them directly.
#include <filesystem>

#include "cli/cli_test.h"

namespace mote::testing_support {
namespace {

namespace fs = std::filesystem;

class Foreign : public Cli {
 protected:
  Foreign() {
    write_pex("in/puff.pex", "texture.png");
    EXPECT_EQ(mote("render blast.mote --frames 1 -o in/texture.png").status, 0);
  }

  void write_pex(const std::string& name, const std::string& texture) const {
    folder.write(name, R"(<particleEmitterConfig>
  <texture name=")" + texture +
                           R"("/>
  <emitterType value="0"/> <maxParticles value="30"/> <duration value="0.2"/> <particleLifeSpan value="0.3"/>
  <speed value="80"/> <angleVariance value="180"/>
  <startParticleSize value="40"/> <finishParticleSize value="10"/>
  <startColor red="1" green="1" blue="1" alpha="1"/> <finishColor red="1" green="0" blue="0" alpha="1"/>
  <blendFuncSource value="770"/> <blendFuncDestination value="771"/>
</particleEmitterConfig>
)");
  }
  std::string file(const std::string& name) const { return read_text(folder.path(name)); }
  ptrdiff_t files_in(const std::string& name) const {
    return std::distance(fs::directory_iterator(folder.path(name)), {});
  }
};

TEST_F(Foreign, ImportWritesWhatTheFileItselfPlays) {
  const Outcome outcome = mote("import in/puff.pex -o mine.mote");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(file("texture.png"), file("in/texture.png"));
  EXPECT_EQ(mote("check mine.mote").err, "");
  EXPECT_TRUE(mote("list mine.mote").out.starts_with("mine  pixels"));
  ASSERT_EQ(mote("import in/puff.pex").status, 0);
  EXPECT_GT(trace("puff.mote --no-cells").size(), 5U);
  EXPECT_EQ(trace("./in/puff.pex --no-cells"), trace("puff.mote --no-cells"));
  ASSERT_EQ(mote("render in/puff.pex --ticks 6 -o direct.cast").status, 0);
  ASSERT_EQ(mote("render puff.mote --ticks 6 -o imported.cast").status, 0);
  EXPECT_EQ(file("direct.cast"), file("imported.cast"));
  EXPECT_EQ(files_in("in"), 2);
}

TEST_F(Foreign, AnImageNeverReplacesAnother) {
  folder.write("texture.png", "mine");
  for (int again = 0; again < 2; ++again) ASSERT_EQ(mote("import in/puff.pex -o puff.mote").status, 0);
  EXPECT_EQ(file("texture.png"), "mine");
  EXPECT_EQ(file("texture-2.png"), file("in/texture.png"));
  EXPECT_FALSE(fs::exists(folder.path("texture-3.png")));
  EXPECT_EQ(mote("check puff.mote").err, "");
  ASSERT_EQ(mote("import in/puff.pex -o in/puff.mote").status, 0);
  EXPECT_EQ(files_in("in"), 3);
}

TEST_F(Foreign, AnImagesPathReachesNothingOutsideTheFolder) {
  fs::create_directory(folder.path("out"));
  write_pex("far/up.pex", "../in/texture.png");
  write_pex("far/linked.pex", "link.png");
  fs::create_symlink("../in/texture.png", folder.path("far/link.png"));
  for (const std::string name : {"up", "linked"}) {
    const Outcome outcome = mote("import far/" + name + ".pex -o out/a.mote");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(holds(outcome.err, "warning")) << outcome.err;
    EXPECT_EQ(files_in("out"), 1);
  }
}

TEST_F(Foreign, AFailedImportWritesNothing) {
  folder.write("in/cut.pex", file("in/puff.pex").substr(0, 90));
  folder.write("in/named.mote", file("in/puff.pex"));
  folder.write("puff.mote", "edited");
  const ptrdiff_t before = files_in(".");
  expect_refusal("import in/cut.pex -o puff.mote", 1, "in/cut.pex:");
  expect_refusal("trace in/cut.pex", 1, "in/cut.pex:");
  expect_refusal("import in/gone.pex -o puff.mote", 1, "cannot read this file");
  expect_refusal("import blast.mote -o puff.mote", 1, "blast.mote: error");
  expect_refusal("import in/puff.pex", 1, "exists already");
  expect_refusal("import in/puff.pex -o a.txt", 2, "must end in .mote");
  expect_refusal("import in/puff.pex -o nowhere/a.mote", 1, "folder does not exist");
  expect_refusal("import in/named.mote -o in/named.mote", 2, "would replace the input");
  expect_refusal("new copy --from in/puff.pex", 1, "mote import");
  EXPECT_EQ(file("puff.mote"), "edited");
  EXPECT_EQ(files_in("."), before);
}

TEST_F(Foreign, AnotherToolsFileIsNamedInOneLine) {
  folder.write(
      "fire.tscn",
      "[gd_scene load_steps=2 format=3]\n\n[node name=\"Fire\" type=\"GPUParticles2D\"]\namount = 8\n");
  for (const std::string command : {"import", "trace", "play", "check", "render -o a.gif"}) {
    const Outcome outcome = mote(command + " fire.tscn");
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_TRUE(holds(outcome.err, "Godot")) << outcome.err;
    EXPECT_EQ(split(outcome.err, '\n').size(), 1U) << outcome.err;
  }
}

}  // namespace
}  // namespace mote::testing_support
