// Text stays text: what a stranger wrote never acts on the terminal, and never breaks JSON.
#include "cli/cli_test.h"
#include "support/terminal_process.h"

namespace mote::testing_support {
namespace {

// Sets the title, rings, backspaces, starts a sequence in the 8-bit way, and turns the text round twice.
constexpr const char* kRaw = "\x1b]0;x\a\b\u009b\xe2\x80\xae\xe2\x80\x8f";
constexpr const char* kEscaped = R"(\u{1b}]0;x\u{7}\u{8}\u{9b}\u{202e}\u{200f})";

void expect_harmless(const std::string& output) {
  EXPECT_NO_THROW(Json(output).dump()) << "it is not UTF-8";
  for (const char* part : {"\x1b]", "\a", "\b", "\u009b", "\xe2\x80\xae", "\xe2\x80\x8f"}) {
    EXPECT_FALSE(holds(output, part))
        << testing::PrintToString(part) << " in " << testing::PrintToString(output);
  }
}

class Text : public Cli {
 protected:
  Text() {
    const std::string escaped = kEscaped;
    folder.write(name + ".mote",
                 "## " + raw + "\neffect e(mark :: glyphs = \"\\\"\\\\\", n = 6) do # " + raw +
                     "\nemitter do count = n\nparticle do lifetime = 9\npos = vec2(index, 0)\n"
                     "bg = :red\nif index == 0 do glyph = ramp(mark, rand()) end end end end\n");
    write_effect("glyph", "", "glyph = \"" + escaped + "\"");
    folder.write(name + "s.mote",
                 "@s = \"" + escaped +
                     "\"\nprint(@s + str_from_char(155))\n"
                     "def on_draw() do draw_text(@s + str_from_char(255), 0, 0, 20, :white) end\n");
    folder.write(name + "f.mote", "def on_tick(dt :: float) do assert(false) end # " + raw + "\n");
    folder.write(name + "b.mote", "import \"" + raw + "\"\nx = " + raw + "\n");
    folder.write(name + ".moterec", raw);
    folder.write("map.txt", "@" + raw + "X\n");
    folder.write("twice.txt", "@" + raw + "@\n");
  }

  // In `words`, % stands for the nasty name.
  Command command(std::string words) const {
    for (size_t at = 0; (at = words.find('%', at)) != std::string::npos;) words.replace(at, 1, name);
    return tool_command(folder, split(words, ' '));
  }

  const std::string raw = kRaw;
  const std::string name = raw + "\x9b\xff";
};

TEST_F(Text, NoCommandWritesItRawToATerminal) {
  const std::pair<const char*, int> cases[] = {
      {"list %.mote", 0},
      {"show %.mote", 0},
      {"trace %.mote --map map.txt", 0},
      {"bench %.mote --profile", 0},
      {"run %s.mote --ticks 1", 0},
      {"trace %s.mote --ticks 1", 0},
      {"render %s.mote --ticks 1 -o %.txt", 0},
      {"render %s.mote --size 8x8 -o a.cast", 0},
      {"run %f.mote", 1},
      {"trace glyph.mote", 1},
      {"check %b.mote %x.mote", 1},
      {"trace %.mote:f", 1},
      {"trace %.moterec", 1},
      {"trace %", 1},
      {"%", 2},
      {"trace bolt --%", 2},
      {"trace bolt --set %=1", 1},
      {"trace %.mote --set n=%", 1},
      {"trace %.mote --set mark=%", 1},
      {"trace bolt --size %", 2},
      {"trace bolt --map %", 1},
      {"trace bolt --map twice.txt", 1},
      {"new %", 2},
      {"new %/x", 1},
      {"render bolt -o %/x.txt", 1},
      {"render bolt -o %", 2},
      {"render bolt --font % -o a.png", 1},
  };
  for (const auto& [words, status] : cases) {
    SCOPED_TRACE(words);
    TerminalProcess program(command(words));
    EXPECT_EQ(program.wait_for_exit(), status);
    EXPECT_NE(program.output(), "");
    expect_harmless(program.output());
  }
}

TEST_F(Text, NorDoesThePreviewer) {
  const std::pair<const char*, const char*> cases[] = {
      {"play %.mote --map map.txt", "q quit"}, {"play %s.mote", "]0;x"}, {"play %f.mote", "assert"}};
  for (const auto& [words, awaited] : cases) {
    SCOPED_TRACE(words);
    TerminalProcess program(command(words));
    ASSERT_TRUE(program.wait_for(awaited)) << program.screen().text();
    program.type("q");
    EXPECT_TRUE(program.wait_for_exit());
    expect_harmless(program.output());
  }
}

TEST_F(Text, JsonKeepsItAsEscapes) {
  const std::vector<Json> lines = json_lines(run_process(command("trace %s.mote --ticks 1")));
  EXPECT_EQ(lines.at(0)["draws"].at(0)["text"], raw + "\ufffd");
}

TEST_F(Text, RenderedFilesAreSafeToShow) {
  for (const std::string what : {"%.mote --map map.txt", "%s.mote --ticks 1"}) {
    for (const char* output : {" -o a.txt", " -o a.cast"}) {
      ASSERT_EQ(run_process(command("render " + what + output)).status, 0);
    }
    expect_harmless(read_text(folder.path("a.txt")));
    const std::vector<Json> cast = json_lines({0, read_text(folder.path("a.cast")), ""});
    ASSERT_GT(cast.size(), 3U);
    for (size_t i = 1; i < cast.size(); ++i) expect_harmless(cast[i][2]);
  }
}

}  // namespace
}  // namespace mote::testing_support
