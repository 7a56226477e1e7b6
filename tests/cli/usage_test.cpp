// Help, bad input, and the commands that only read source: check, list, show and new.
#include "cli/cli_test.h"

namespace mote::testing_support {
namespace {

TEST_F(Cli, HelpNamesEveryCommand) {
  for (const char* words : {"", "--help", "help"}) {
    const Outcome help = mote(words);
    EXPECT_EQ(help.status, 0);
    for (const std::string name :
         {"play", "render", "text", "trace", "bench", "run", "check", "list", "show", "new", "import"}) {
      EXPECT_TRUE(holds(help.out, "\n  " + name + " ")) << name;
    }
  }
  EXPECT_TRUE(holds(mote("help trace").out, "--no-cells"));
  EXPECT_TRUE(mote("--version").out.starts_with("mote 0."));
}

TEST_F(Cli, WrongUsageGivesStatus2) {
  const std::pair<const char*, const char*> cases[] = {
      {"trcae bolt", "did you mean `trace`?"},
      {"explosion", "mote play explosion"},
      {"trace", "WHAT is required"},
      {"trace bolt --tick 3", "did you mean `--ticks`?"},
      {"trace bolt pulse", "pulse"},
      {"trace bolt --ticks -1", "--ticks takes a whole number"},
      {"trace bolt --ticks 1.5", "not `1.5`"},
      {"trace bolt --seed 4294967296", "0 to 4294967295"},
      {"trace bolt --origin 3", "--origin takes a point"},
      {"trace bolt --target nan,1", "--target takes a point"},
      {"trace bolt --target 1e39,1", "--target takes a point"},
      {"trace bolt --targets 1,2;3,4", "--targets takes points"},
      {"trace bolt --size 0x5", "--size takes a size"},
      {"trace bolt --size 4097x1", "4096 cells a side"},
      {"trace bolt --size 4096x1025", "4194304 in all"},
      {"bench fountain.mote --size 16385x1", "16384 pixels a side"},
      {"trace bolt --capacity 0", "--capacity takes"},
      {"trace bolt --capacity 67108865", "1 to 67108864"},
      {"trace bolt --threads 65", "1 to 64"},
      {"trace bolt --isa z80", "scalar"},
      {"trace bolt --set radius", "NAME=VALUE"},
      {"play bolt --colors 7", "true, 256, 16 or none"},
      {"render bolt", "--output is required"},
      {"new 9lives", "cannot be an effect's name"},
      {"new while", "cannot be an effect's name"},
  };
  for (const auto& [words, message] : cases) expect_refusal(words, 2, message);
}

TEST_F(Cli, OptionsJustInsideTheirLimitsAreTaken) {
  for (const std::string option :
       {"--size 4096x1024 --no-cells", "--seed 4294967295", "--threads 64", "--capacity 1"}) {
    EXPECT_EQ(trace("blast.mote --ticks 1 " + option).size(), 1U) << option;
  }
  EXPECT_EQ(bench("fountain.mote --size 16384x4096 --ticks 1")["ticks"], 1);
}

TEST_F(Cli, FaultsInTheInputGiveStatus1) {
  folder.write("empty.mote", "");
  folder.write("note.mote.txt", "");
  folder.write("binary.mote", std::string("\177ELF\2\1\0\0\0\377", 10));
  folder.write("mixed.mote", "# é ü \xe9\n");
  folder.write("deep.mote", "x = " + std::string(100000, '('));
  folder.write("folder.mote/inside", "");
  write_effect("typo", "", "sped = 1.5");
  const std::pair<const char*, const char*> cases[] = {
      {"trace missing.mote", "missing.mote: error: cannot read"},
      {"check missing.mote", "No such file"},
      {"trace note.mote", "did you mean `note.mote.txt`?"},
      {"trace folder.mote", "it is a folder"},
      {"trace empty.mote", "no effect or script"},
      {"trace binary.mote", "binary.mote:"},
      {"trace mixed.mote", "UTF-8"},
      {"check deep.mote", "deep.mote:1:"},
      {"check blast.mote typo.mote", "typo.mote:5:1: error:"},
      {"play typo.mote", "did you mean `speed`?"},
      {"trace explosoin", "did you mean `explosion`?"},
      {"show explosoin", "did you mean `explosion`?"},
      {"trace typo", "did you mean `typo.mote`?"},
      {"trace blast.mote:blsat", "did you mean `blast`?"},
      {"trace blast.mote --set colt=red", "did you mean `cold`?"},
      {"trace blast.mote --set xyzzy=1", "it has hot, cold"},
      {"trace blast.mote --set hot=warm", "`hot` takes a colour"},
      {"trace fountain.mote --set alive=1.5", "`alive` takes a whole number"},
      {"trace fountain.mote --set drag=nan", "`drag` takes a number"},
      {"trace bolt --map missing.txt", "missing.txt: error: cannot read"},
      {"run blast.mote", "no script"},
  };
  for (const auto& [words, message] : cases) expect_refusal(words, 1, message);
}

TEST_F(Cli, PlayWithoutATerminalNamesWhatToUse) {
  expect_refusal("play explosion", 2, "`mote render`");
  expect_refusal("play", 2, "`mote trace`");
}

TEST_F(Cli, OutputThatCannotBeWrittenIsAFault) {
  const Outcome outcome = run_process({{"sh", "-c", MOTE_TOOL " trace explosion >/dev/full"}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.err, "cannot write the output"));
}

TEST_F(Cli, CheckRunsNothing) {
  folder.write("loud.mote", "extern fn beep(x: float) -> void\nprint(1)\nbeep(1.0)\n");
  const Outcome outcome = mote("check loud.mote blast.mote");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "");
}

TEST_F(Cli, ListGivesOneEffectALineAndHidesTemplatesAndImports) {
  folder.write(
      "mine.mote",
      "import \"std\"\n"
      "effect _drip(ticks = 1) do emitter do lifetime = ticks\nparticle do lifetime = 1 end end end\n"
      "## One drop.\n## No more.\neffect one_drip = _drip(ticks: 1)\n"
      "effect drips do\nspace = :pixels\nemitter do lifetime = forever\nparticle do lifetime = 1 end end "
      "end\n");
  EXPECT_EQ(mote("list mine.mote").out,
            "one_drip  cells            One drop. No more.\n"
            "drips     pixels  looping\n");
  EXPECT_EQ(trace("mine.mote").size(), 1U);
  EXPECT_TRUE(holds("\n" + mote("list").out, "\nexplosion "));
  EXPECT_FALSE(holds("\n" + mote("list").out, "\n_"));
}

TEST_F(Cli, ShowPrintsAVariantWithItsTemplate) {
  const std::string blast = read_text(folder.path("blast.mote"));
  folder.write("two.mote", blast + "## Cold.\neffect frost = blast(hot: :white)\n");
  EXPECT_EQ(mote("show two.mote").out, blast);
  EXPECT_EQ(mote("show two.mote:frost").out, "## Cold.\neffect frost = blast(hot: :white)\n\n" + blast);
  folder.write("mac.mote", "## Old.\reffect e do\r  emitter do particle do end end\rend\r");
  EXPECT_EQ(mote("show mac.mote").out, "## Old.\neffect e do\n  emitter do particle do end end\nend\n");
  EXPECT_TRUE(holds(mote("show explosion").out, "effect explosion"));
}

TEST_F(Cli, NewWritesAnEffectThatPlaysAndNeverOverwrites) {
  ASSERT_EQ(mote("new my-spark").status, 0);
  EXPECT_TRUE(holds(mote("trace my-spark.mote:my_spark").out, "impact"));
  folder.write("mine.mote", "precious");
  expect_refusal("new mine", 1, "exists already");
  expect_refusal("new mine.mote --from bolt", 1, "exists already");
  EXPECT_EQ(read_text(folder.path("mine.mote")), "precious");
  expect_refusal("new other --from blot", 1, "did you mean");
  expect_refusal("new nowhere/other", 1, "cannot make the file");
}

TEST_F(Cli, NewFromAnEffectPlaysAsThatDoes) {
  folder.write("two.mote", read_text(folder.path("blast.mote")) + "effect frost = blast(hot: :white)\n");
  folder.write("shy.mote",
               "defp two() do 2 end\neffect shy(n = 3) do emitter do count = n * two()\nparticle do lifetime "
               "= 2 end end end\n");
  int copies = 0;
  for (const std::string from : {"explosion", "bolt", "two.mote:frost", "shy.mote"}) {
    const std::string name = "copy" + std::to_string(++copies);
    std::string words = "new " + name;
    ASSERT_EQ(mote(words.append(" --from ").append(from)).status, 0) << from;
    EXPECT_EQ(trace(name + ".mote"), trace(from)) << from;
  }
  EXPECT_TRUE(holds(read_text(folder.path("copy3.mote")), "emitter do"));
}

TEST_F(Cli, ALimitOnFileSizeIsAWriteError) {
  const std::string job =
      "mkdir out; ulimit -f 1; " MOTE_TOOL " render blast.mote -o out/a.gif; echo $?; ls -A out";
  const Outcome outcome = run_process(Command{{"sh", "-c", job}, folder.path()});
  EXPECT_EQ(outcome.out, "1\n");
  EXPECT_TRUE(holds(outcome.err, "out/a.gif")) << outcome.err;
}

}  // namespace
}  // namespace mote::testing_support
