#include <algorithm>

#include "cli/cli_test.h"

namespace mote::testing_support {
namespace {

// Fills the bounds, so its cells show the whole map. It writes on the origin, the target and the area.
constexpr const char* kSurvey = R"(effect survey do
  width = to_int(bounds.size.x)
  emitter do
    count = width * to_int(bounds.size.y)
    particle do
      lifetime = 1
      pos = vec2(index % width, to_int(floor(to_float(index) / width)))
      bg = :red
      walls = :ignore
      sight = :any
      glyph = "."
      if wall(pos) do glyph = "W" end
      if not seen(pos) do glyph = "u" end
      if in_area(pos) do glyph = "a" end
      if pos == target do glyph = "T" end
      if pos == origin do glyph = "O" end
    end
  end
end
)";

class Maps : public Cli {
 protected:
  Maps() { folder.write("survey.mote", kSurvey); }

  std::string survey_with(const std::string& options) const {
    const std::vector<Json> lines = trace("survey.mote " + options);
    std::string picture;
    for (const Json& cell : lines.at(0)["cells"]) {
      if (cell["x"] == 0 && cell["y"] != 0) picture += '\n';
      picture += cell["glyph"].get<std::string>();
    }
    return picture;
  }
  std::string survey(const std::string& map) const {
    folder.write("map.txt", map);
    return survey_with("--map map.txt");
  }
  void expect_map_refusal(const std::string& map, const std::string& message) const {
    folder.write("map.txt", map);
    expect_refusal("bench bolt --map map.txt", 1, message);
  }
};

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST_F(Maps, ReadAsMeantHoweverTheyAreSaved) {
  const std::string meant = "WWWWWWWWWW\nWOaau...TW\nWW........";
  const std::string forms[] = {
      "##########\n#@**?...X#\n##........\n",
      "##########\n#@**?...X#\n##",
      "##########\r\n#@**?...X#\r\n##\r\n\r\n\r\n",
      "##########\r#@**?...X#\r##\r",
      "##########\r\r\n#@**?...X#\r\r\n##\r\r\n\x1a",
      "\xef\xbb\xbf##########\n#@**?\tX#\n##\n",
      "##########   \n#@**?   x#\t\n##\n  \n\t\n",
      "##########\n#@**?·≈·X#\n##\n",
      "##########\n#@**?\xb7\xb7\xb7X#\n##\n",
      "##########\u00a0\n#@**?\u00a0\u00a0\u00a0X#\n##\n\u00a0\n",
      "##########\n#@**?\xc4\xb3\xc4X#\n##\xb0\xb0\n",
      utf16("##########\r\n#@**?...X#\r\n##\r\n", false),
      utf16("##########\n#@**?...X#\n##\n", true),
  };
  for (const std::string& form : forms) EXPECT_EQ(survey(form), meant) << testing::PrintToString(form);
}

TEST_F(Maps, OptionsComeBeforeTheMap) {
  EXPECT_EQ(survey("@x.X#\n"), "O..TW");
  EXPECT_EQ(survey_with("--map map.txt --origin 1,1 --target 2,0 --size 6x2"), "..T.W.\n.O....");
}

TEST_F(Maps, CellsAreComposedOverTheMap) {
  folder.write("map.txt", "@g#X\n");
  write_effect("glow", "count = 4", "lifetime = 1\npos = vec2(index, 0)\nbg = :red");
  std::string glyphs;
  const std::vector<Json> lines = trace("glow.mote --map map.txt");
  for (const Json& cell : lines.at(0)["cells"]) glyphs += cell["glyph"].get<std::string>();
  EXPECT_EQ(glyphs, "@gX");
}

TEST_F(Maps, BadOnesAreRefusedWithTheirLine) {
  expect_map_refusal("#@#\n...\n..@\n", "map.txt:3:3: error: the map has a second origin");
  expect_map_refusal("X\r\nX\r\n", "map.txt:2:1: error: the map has a second target");
  expect_map_refusal("\n \n", "the map is empty");
  expect_map_refusal(std::string("\x89PNG\0\0", 6), "binary");
}

TEST_F(Maps, LimitsHoldOnBothSides) {
  const std::string widest = std::string(4096, '.') + "\n";
  const auto rows = [](size_t count) { return std::string(count - 1, '\n') + "."; };
  for (const std::string& map : {widest, rows(4096), widest + rows(1023)}) {
    folder.write("map.txt", map);
    EXPECT_EQ(bench("bolt --ticks 1 --map map.txt")["ticks"], 1);
  }
  expect_map_refusal(".\n." + widest, "map.txt:2:4097: error: the map is more than 4096 cells wide");
  expect_map_refusal(rows(4097), "map.txt:4097:1: error: the map has more than 4096 rows");
  expect_map_refusal(widest + rows(1024), "map.txt:1025:1: error: the map has more than 4194304 cells");
  expect_refusal("bench bolt --map /dev/zero", 1, "larger than the limit");
}

TEST_F(Maps, TheDungeonIsClosedAndJoinedUpAtAnySize) {
  for (const std::string size : {"56x21", "48x15", "30x9", "81x40", "130x22"}) {
    std::vector<std::string> rows = split(survey_with("--map dungeon --size " + size), '\n');
    EXPECT_TRUE(holds(rows[rows.size() / 2], "O.") && holds(rows[rows.size() / 2], ".T")) << size;
    std::vector<std::pair<size_t, size_t>> open{{rows[0].size() / 2, rows.size() / 2}};
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      if (std::exchange(rows[y][x], 'W') == 'W') continue;
      ASSERT_TRUE(x > 0 && y > 0 && x + 1 < rows[0].size() && y + 1 < rows.size()) << size << " has a gap";
      open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    for (const std::string& row : rows)
      EXPECT_EQ(row, std::string(row.size(), 'W')) << size << " has a closed room";
  }
  EXPECT_EQ(survey_with("--map dungeon --size 1x1"), "O");
  folder.write("dungeon", "@X\n");
  EXPECT_EQ(survey_with("--map dungeon"), "OT");
}

}  // namespace
}  // namespace mote::testing_support
