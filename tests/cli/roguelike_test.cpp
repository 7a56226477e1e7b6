// Other games' maps, paths, fonts, light, lists and text.
#include <zlib.h>

#include <algorithm>

#include "cli/cli_test.h"

namespace mote::testing_support {
namespace {

class Roguelike : public Cli {
 protected:
  Roguelike() {
    write_effect("shot", "", "speed = 1.0\nglyph = \"*\"\nwalls = :stop\nlifetime = 9");
    write_effect("nothing", "", "lifetime = 1\npos = vec2(-5, -5)");
  }

  int last_x(const std::string& options) const {
    return trace("shot.mote " + options).back()["cells"][0]["x"];
  }
  std::string picture(const std::string& words) const {
    const Outcome outcome = mote("render " + words + " --ticks 1 -o out.txt");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_text(folder.path("out.txt")).substr(std::string("tick 0\n").size());
  }

  void write_gzip(const std::string& name, const std::string& bytes) const {
    gzFile file = gzopen(folder.path(name).c_str(), "wb");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
  }
};

std::string word(int32_t number) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

// Column by column, green on dark blue. A `~` is see-through.
std::string layer(int32_t width, const std::string& tiles) {
  std::string bytes = word(width) + word(static_cast<int32_t>(tiles.size()) / width);
  for (const char tile : tiles)
    bytes += word(static_cast<uint8_t>(tile)) +
             std::string(tile == '~' ? "\0\0\0\xff\0\xff" : "\0\xff\0\0\0\x20", 6);
  return bytes;
}

TEST_F(Roguelike, WallsNamesTheWallCharacters) {
  folder.write("vault.txt", "xxxxxxxx\n@..#.x.X\nxxx@xxxx\n");
  EXPECT_EQ(last_x("--map vault.txt --walls x"), 4);
  EXPECT_EQ(last_x("--map vault.txt --walls x#"), 2);
  folder.write("doors.txt", "xx@xx\nx...x\nxx@xx\n");
  expect_refusal("trace shot.mote --map doors.txt", 1, "add --walls x");
  expect_refusal("trace shot.mote --walls x", 2, "--map");
}

TEST_F(Roguelike, AMapWithNoWallsGetsAHint) {
  folder.write("vault.txt", "xxxx\n@..X\n");
  folder.write("field.txt", "@..X\n");
  EXPECT_EQ(mote("trace shot.mote --map vault.txt").err,
            "mote: note: `vault.txt` has no walls; if they are `x`, add --walls x\n");
  EXPECT_TRUE(holds(mote("trace shot.mote --map vault.txt --walls o").err, "none of `o` is in it"));
  EXPECT_EQ(mote("trace shot.mote --map vault.txt --walls x").err, "");
  EXPECT_EQ(mote("trace shot.mote --map field.txt").err, "");
}

TEST_F(Roguelike, AMovingAiMapIsReadAsItIsMeant) {
  folder.write(
      "a.map",
      "\xef\xbb\xbftype octile\r\nheight 4\r\nwidth 6\r\nmap\r\n..@...\r\n...O..\r\n....T.\r\n.GSW..");
  for (int y = 0; y < 4; ++y) {
    const std::string row = std::to_string(y);
    EXPECT_EQ(last_x("--map a.map --origin 0," + row + " --target 5," + row), y < 3 ? y + 1 : 5);
  }
  folder.write("short.map", "type octile\nheight 2\nwidth 3\nmap\n...\n..\n");
  expect_refusal("trace shot.mote --map short.map", 1, "short.map:6:3: error: this row has 2 cells");
  folder.write("cut.map", "type octile\nheight 2\nwidth 3\nmap\n...\n");
  expect_refusal("trace shot.mote --map cut.map", 1, "has 1 rows, and its header says 2");
  folder.write("huge.map", "type octile\nheight 99999\n");
  expect_refusal("trace shot.mote --map huge.map", 1, "huge.map:2:1: error");
}

TEST_F(Roguelike, ARexPaintPictureKeepsItsLayersGlyphsAndColours) {
  write_gzip("a.xp", word(-1) + word(2) + layer(5, "@\xb0.\x03....X.") + layer(5, "~~~~~~#~~~"));
  EXPECT_EQ(picture("nothing.mote --map a.xp"), "@..#X\n░♥...\n");
  const Json last = trace("shot.mote --map a.xp").back()["cells"][0];
  EXPECT_EQ(last["x"], 2);
  EXPECT_EQ(last["bg"], "#000020");
}

TEST_F(Roguelike, ABadRexPaintPictureIsRefused) {
  const std::string good = word(-1) + word(1) + layer(2, "@X");
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, good.size() - 1), "cut short"},
           {good + "x", "more after its last layer"},
           {word(-1) + word(1000), "1000 layers"},
           {word(-1) + word(1) + word(4096) + word(4096), "it is 4096x4096"},
           {word(-1) + word(1) + word(-3) + word(2), "it is -3x2"},
           {word(-1) + word(2) + layer(2, "@X") + layer(1, "@X"), "differ in size"}}) {
    write_gzip("a.xp", bytes);
    expect_refusal("trace shot.mote --map a.xp", 1, message);
  }
  write_gzip("a.xp", good);
  std::string flipped = read_text(folder.path("a.xp"));
  flipped[flipped.size() - 6] ^= 1;
  folder.write("a.xp", flipped);
  expect_refusal("trace shot.mote --map a.xp", 1, "damaged");
}

TEST_F(Roguelike, GlyphsLimitsAllThatIsDrawn) {
  write_effect("slash", "count = 2",
               "lifetime = 1\npos = origin + vec2(index + 1, 0)\nglyph = cycle(\"╱ \", index)\nbg = :white");
  EXPECT_TRUE(holds(picture("slash.mote --map dungeon"), "@╱█"));
  EXPECT_TRUE(holds(picture("slash.mote --map dungeon --glyphs cp437"), "@/█·"));
  EXPECT_TRUE(std::ranges::all_of(picture("slash.mote --map dungeon --glyphs ascii"),
                                  [](char c) { return (c & 0x80) == 0; }));
  EXPECT_EQ(trace("slash.mote --glyphs ascii")[0]["cells"][0]["glyph"], "/");
  expect_refusal("trace slash.mote --glyphs ebcdic", 2, "ascii, cp437");
}

TEST_F(Roguelike, APathReachesTheEffect) {
  write_effect("steps", "count = path_size()",
               "lifetime = 1\npos = path_cell(index)\nglyph = cycle(\"123\", index)");
  const Outcome outcome =
      run_process(tool_command(folder, {"trace", "steps.mote", "--path", "1,0 70,1 2,2"}));
  const Json cells = json_lines(outcome).at(0)["cells"];
  ASSERT_EQ(cells.size(), 3U);
  EXPECT_EQ(cells[1]["x"], 70);
  EXPECT_EQ(cells[1]["glyph"], "2");
  EXPECT_EQ(mote("list steps.mote").out, "steps  cells            [takes path]\n");
  EXPECT_TRUE(holds(mote("trace shot.mote --path 3,3").err, "`shot` takes no path"));
  expect_refusal("trace steps.mote --path 3", 2, "--path takes");
  expect_refusal("trace steps.mote --path 3,2e6", 2, "out of range");
}

TEST_F(Roguelike, TraceListsTheCellsThatLightChanges) {
  write_effect("lamp", "", "lifetime = 1\nglyph = \"*\"\nlight.color = :orange\nlight.radius = 4");
  folder.write("hall.txt", "..#.@...\n");
  const Json cells = trace("lamp.mote --map hall.txt").at(0)["cells"];
  EXPECT_EQ(cells.front()["x"], 2);
  EXPECT_EQ(cells.front()["glyph"], "#");
  EXPECT_NE(cells.front()["bg"], "#24222c");
  EXPECT_GE(cells.size(), 5U);
}

TEST_F(Roguelike, SetReadsLists) {
  write_effect("row", "count = colors.len",
               "lifetime = 1\nglyph = \"*\"\npos = vec2(xs[index], 0)\nfg = colors[index]",
               "colors :: []color = [:red, :blue], xs :: []int = [1, 2]");
  const Json cells = trace("row.mote --set colors=white,#0f0,0x000080 --set xs=[4,5,9]").at(0)["cells"];
  ASSERT_EQ(cells.size(), 3U);
  EXPECT_EQ(cells[2]["x"], 9);
  EXPECT_EQ(cells[2]["fg"], "#000080");
  std::string many = "1";
  for (int i = 1; i < 64; ++i) many += ",1";
  EXPECT_EQ(mote("trace row.mote --set xs=" + many).status, 0);
  for (const std::string& list : {many + ",1", std::string("[]"), std::string("1,red")})
    expect_refusal("trace row.mote --set xs=" + list, 1, "its default is [1, 2]");
}

TEST_F(Roguelike, AnEffectOnTextGetsASampleOrTheUsers) {
  write_effect(
      "echo", "count = text_size()",
      "lifetime = 1\npos = text_cell(index) + vec2(0, 1)\nglyph = text_glyph(index)\nfg = text_fg(index)");
  EXPECT_GT(trace("echo.mote").at(0)["particles"], 50);
  EXPECT_EQ(picture("echo.mote --text hi --size 4x3"), "\n hi\n hi\n");
  folder.write("in.txt", "\x1b[38;2;1;2;3mz\r\n");
  EXPECT_EQ(trace("echo.mote --text-file in.txt").at(0)["cells"][0]["fg"], "#010203");
  EXPECT_TRUE(holds(mote("list echo.mote").out, "[takes text]"));
}

}  // namespace
}  // namespace mote::testing_support
