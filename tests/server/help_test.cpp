#include "lang/tables.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

void expect_hover(const std::string& text, const Strings& parts) {
  const std::string shown = Editor().type(text).hover();
  for (const std::string& part : parts) EXPECT_TRUE(says(shown, part)) << shown << "\nlacks " << part;
}

// The parameter that signature help points at.
std::string active_parameter(const std::string& text) {
  const Json help = Editor().type(text).ask("signatureHelp");
  if (help.is_null()) return "no call";
  const Json& parameters = help["signatures"][help["activeSignature"].get<size_t>()]["parameters"];
  const size_t active = help["activeParameter"];
  return active < parameters.size() ? parameters[active]["label"] : "none";
}

TEST(Hover, GivesTheHelpOfTheTables) {
  expect_hover(in_particle("^speed = 1.0"),
               {"float", std::string(row(lang::Field::Speed).help), "Default: `0`"});
  expect_hover(in_particle("light.co^lor = tint"),
               {"light.color", std::string(row(lang::Field::LightColor).help)});
  expect_hover(in_particle("speed = gun.^age"), {std::string(row(lang::Field::EmitterAge).help)});
  expect_hover(in_particle("speed = s^qrt(2.0)"), {"sqrt(x", std::string(row(lang::Builtin::Sqrt).help)});
  expect_hover(in_particle("bg = fa^de(tint, 0.5)"), {"fade(c", "alpha"});
  expect_hover(in_particle("walls = ^:bounce"), {"A choice of `walls`"});
  expect_hover(in_particle("bg = :or^ange"), {"0xffa500", "rgb(255, 165, 0)"});
  expect_hover(in_particle("on^ce arrived do die end"), {"first time"});
  EXPECT_EQ(Editor().type("x = 1 +  ^  2 # each").hover(), "");
}

TEST(Hover, GivesTypesAndDescriptionsInBrokenText) {
  expect_hover(in_particle("drift = polar(1.0, 2.0)\nglyph = (\neach do pos += dr^ift end"),
               {"drift", "vec2"});
  expect_hover("import \"std\"\neffect a = la^ser(", {"laser(tint", "sight line", "beams.mote"});
}

TEST(Hover, ShowsACommentAsText) {
  const std::string text = "## ![a](b) <img> `x[0]` ``<b>`\ndef f^() do 1 end";
  expect_hover(text, {R"(!\[a](b) \<img> `x[0]` \``<b>`)"});
  Editor plain("utf-16", Json::parse(R"({"textDocument":{"hover":{"contentFormat":["plaintext"]}}})"));
  EXPECT_EQ(plain.type(text).ask("hover")["contents"]["kind"], "plaintext");
  EXPECT_TRUE(says(plain.hover(), "\n\n![a](b) <img>"));
}

TEST(Hover, GivesEachParticleBlockItsOwnCost) {
  const auto cost_of = [](const std::string& first, const std::string& second) {
    return Editor()
        .type("effect a do\n  emitter do\n    " + first + " do glyph = \"*\" end\n    " + second +
              " do\n      glyph = \"*\"\n      phase = rand()\n      each do pos.x += sin(phase + age) end\n "
              "   end\n  end\nend\n")
        .hover();
  };
  const std::string cheap = cost_of("^particle", "particle");
  const std::string dear = cost_of("particle", "particle^");
  const auto operations = [](const std::string& text) {
    return std::stoi(text.substr(text.find("costs ") + 6));
  };
  EXPECT_LT(operations(cheap), operations(dear));
  EXPECT_TRUE(says(dear, "phase") && says(dear, " bytes")) << dear;
  EXPECT_FALSE(says(cheap, "phase"));
  expect_hover("effect a do\n  emitter do\n    par^ticle do glyph = nope end\n  end\nend",
               {"once the file has no errors"});
}

TEST(Signatures, FollowTheArgumentInAnOpenCall) {
  EXPECT_TRUE(active_parameter(in_particle("fg = fade(^")).starts_with("c"));
  EXPECT_TRUE(active_parameter(in_particle("fg = fade(rgb(1, 2, 3), ^")).starts_with("alpha"));
  EXPECT_TRUE(active_parameter(in_particle("fg = fade(rgb(1, ^")).starts_with("g"));
  EXPECT_TRUE(active_parameter(in_particle("fg = gradient([:red, ^")).starts_with("colors"));
  EXPECT_TRUE(active_parameter(in_particle("fg = tint |> fade(^)")).starts_with("alpha"));
  EXPECT_TRUE(active_parameter("import \"std\"\neffect a = laser(size: ^").starts_with("size"));
  EXPECT_EQ(active_parameter("import \"std\"\neffect a = laser(^"), "none");
  EXPECT_EQ(active_parameter(in_particle("fg = fade(tint, 1)^")), "no call");
  EXPECT_EQ(Editor().type("print(abs(^").ask("signatureHelp")["signatures"].size(), 2U);
}

TEST(Signatures, GiveOffsetsInTheEditorsUnits) {
  Editor editor("utf-16", Json::parse(R"({"textDocument":{"signatureHelp":{"signatureInformation":
                                        {"parameterInformation":{"labelOffsetSupport":true}}}}})"));
  const Json signature =
      editor.type("effect a(g = \"█\", n = 1) do\nend\neffect b = a(^").ask("signatureHelp")["signatures"][0];
  EXPECT_EQ(signature["parameters"][1]["label"][1], signature["label"].get<std::string>().rfind(')') - 2);
}

Strings spellings(const std::string& line, double red, double alpha) {
  Editor editor;
  const Json swatch = editor.type(in_particle(line)).ask("documentColor").back();
  const Json color{{"red", red}, {"green", 0}, {"blue", 0}, {"alpha", alpha}};
  Strings labels;
  for (const Json& way : editor.ask("colorPresentation", {{"range", swatch["range"]}, {"color", color}})) {
    labels.push_back(way["label"]);
    Editor after;
    EXPECT_EQ(after.type(editor.with_edits(Json::array({way["textEdit"]}))).marked(), Strings{}) << way;
  }
  return labels;
}

TEST(Colors, AreFoundOnlyWhereTheyAreColors) {
  Editor editor;
  const Json swatches =
      editor
          .type(in_particle("on death do signal :red end\nlifetime = 0xff\nbg = gradient([:gold, "
                            "\"#00ff0080\", rgb(1, 2, 3)], 0.5)\n"
                            "glyph = \"#123456\" # 0x112233\nfg = rgb(age, 2, 3)\nsize = ("))
          .ask("documentColor");
  Strings found;
  for (const Json& swatch : swatches) found.push_back(editor.text_at(swatch["range"]));
  ASSERT_EQ(found, (Strings{"0xff8000", ":gold", "\"#00ff0080\"", "rgb(1, 2, 3)"}));
  EXPECT_EQ(swatches[2]["color"], (Json{{"red", 0}, {"green", 1}, {"blue", 0}, {"alpha", 128 / 255.0}}));
}

TEST(Colors, ArePickedInTheFormThatWasThere) {
  EXPECT_EQ(spellings("bg = tint", 1, 1), Strings{"0xff0000"});
  EXPECT_EQ(spellings("bg = 0x00FF00FF", 1, 1), Strings{"0xFF0000FF"});
  EXPECT_EQ(spellings("bg = :gold", 1, 1), (Strings{":red", "0xff0000", "\"#ff0000\""}));
  EXPECT_EQ(spellings("bg = :gold", 0.5, 0.5), (Strings{"0x80000080", "\"#80000080\""}));
  EXPECT_EQ(spellings("bg = \"#123456\"", 1, 1), (Strings{"\"#ff0000\"", "0xff0000", ":red"}));
  EXPECT_EQ(spellings("bg = rgb(10, 20, 30)", 1, 0.5), Strings{"rgba(255, 0, 0, 128)"});
}

Strings highlights(Editor& editor, const Json& result) {
  const std::vector<int> data = result.at("data");
  const Json& types = editor.offered["semanticTokensProvider"]["legend"]["tokenTypes"];
  Strings found;
  int line = 0;
  int column = 0;
  for (size_t i = 0; i < data.size(); i += 5) {
    line += data[i];
    column = data[i + 1] + (data[i] == 0 ? column : 0);
    const Json range{{"start", {{"line", line}, {"character", column}}},
                     {"end", {{"line", line}, {"character", column + data[i + 2]}}}};
    found.push_back(editor.text_at(range) + " " + types[static_cast<size_t>(data[i + 3])].get<std::string>());
  }
  return found;
}

TEST(SemanticTokens, TellWordsApartByMeaning) {
  Editor editor;
  editor.type(
      "effect a(start = \"🔥#\") do # é\r\n  emitter do\r\n    each = abs(2)\r\n    each do count = each; "
      "signal :x end\r\n");
  EXPECT_EQ(highlights(editor, editor.ask("semanticTokens/full")),
            (Strings{"effect keyword", "a class", "start parameter", "\"🔥#\" string", "do keyword",
                     "# é comment", "emitter keyword", "do keyword", "each variable", "abs function",
                     "2 number", "each keyword", "do keyword", "count property", "each variable",
                     "signal keyword", ":x enumMember", "end keyword"}));
  const Json second_line =
      Json::parse(R"({"range":{"start":{"line":1,"character":0},"end":{"line":2,"character":0}}})");
  EXPECT_EQ(highlights(editor, editor.ask("semanticTokens/range", second_line)),
            (Strings{"emitter keyword", "do keyword"}));
}

}  // namespace
}  // namespace mote::editing::tests
