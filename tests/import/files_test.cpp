// Telling files apart, reading them as people save them, and refusing them.
#include <algorithm>

#include "import/support.h"

namespace mote::import_test {
namespace {

using importers::Format;
using importers::Result;

std::string refusal(const std::string& name, const std::string& bytes) {
  const Result result = imported(name, bytes);
  EXPECT_TRUE(result.failed());
  EXPECT_TRUE(result.images.empty());
  return messages(result);
}

void expect_in(const std::string& text, const std::string& part) {
  EXPECT_NE(text.find(part), std::string::npos) << text;
}

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Files, AreKnownByTheirBytes) {
  EXPECT_EQ(importers::identify("a.xml", sample("embers.pex")), Format::Pex);
  EXPECT_EQ(importers::identify("a.pex", sample("whirl.plist")), Format::Plist);
  EXPECT_EQ(importers::identify("a", sample("whirl_binary.plist")), Format::Plist);
  EXPECT_EQ(importers::identify("a.party", sample("torch.p")), Format::Libgdx);
  EXPECT_EQ(importers::identify("A.PEX", ""), Format::Pex);
  for (const char* name : {"a.mote", "a.p", "a.tscn", "a"})
    EXPECT_EQ(importers::identify(name, "# <plist> - Delay -\neffect a do\nend\n"), Format::Unknown) << name;
}

TEST(Files, OfOtherToolsAreNamedInOneLine) {
  const std::vector<std::array<std::string, 3>> cases{
      {"a.txt", "[gd_scene load_steps=2 format=3]\n", "Godot"},
      {"a.tres", "\xef\xbb\xbf[gd_resource type=\"ParticleProcessMaterial\"]", "Godot"},
      {"a.json", "{\n \"lifetime\": {}, \"frequency\": 0.01, \"behaviors\": []}", "Pixi"},
      {"a.json", R"({"alpha": {"start": 1}, "spawnType": "point"})", "Pixi"},
      {"a.bin", std::string("EFKE\0\0\0\0INFO", 12), "Effekseer"},
      {"a.xml", "<?xml version=\"1.0\"?>\n<EffekseerProject>", "Effekseer"},
      {"a.efkpkg", "PK", "Effekseer"},
      {"a.asset", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "Unity"}};
  for (const auto& [name, bytes, tool] : cases) {
    EXPECT_EQ(importers::identify(name, bytes), Format::OtherTool) << name;
    const std::string message = refusal(name, bytes);
    expect_in(message, tool);
    EXPECT_EQ(std::ranges::count(message, '\n'), 1) << message;
  }
}

TEST(Files, ReadTheSameHoweverTheyAreSaved) {
  const Files files{{"a.pex", pex(designer({{"speed", 12.5}}))},
                    {"a.plist", plist(designer({{"speed", 12.5}}))},
                    {"a.p", gdx({{"Wind", active({.high = {12.5, 12.5}})}}) + gdx()}};
  for (const auto& [name, text] : files) {
    const std::string clean = imported(name, text).source;
    expect_in(clean, "12.5");
    const std::string windows = replaced(text, "\n", "\r\n");
    for (const std::string& saved : {"\xef\xbb\xbf" + text, windows, replaced(text, "\n", "\r"),
                                     replaced(text, "\n", " \t\n"), utf16(windows, false), utf16(text, true),
                                     "\n" + text + "\n\n", text.substr(0, text.find_last_not_of('\n') + 1),
                                     replaced(text, "12.5", "12,5"), replaced(text, "12.500000", "1.25E1")}) {
      const Result result = imported(name, saved);
      EXPECT_EQ(messages(result), "");
      EXPECT_EQ(result.source, clean);
    }
  }
}

TEST(Files, BothEncodingsOfAPlistGiveOneSource) {
  const Result binary = imported("whirl.plist", sample("whirl_binary.plist"));
  expect_in(binary.source, "orbit_speed = 140.5");
  EXPECT_EQ(binary.source, imported("whirl.plist", sample("whirl.plist")).source);
}

TEST(Files, OfEveryVersionRead) {
  std::string old = replaced(gdx(), "- X Scale -", "- Scale - ");
  old = replaced(old, "- Y Scale -\nactive: false\n", "");
  old = replaced(old, "premultipliedAlpha: false\nspriteMode: single\n- Image Paths -", "- Image Path -");
  EXPECT_EQ(imported("a.p", old).source, imported("a.p", gdx()).source);

  const std::string text = pex(designer({{"finishParticleSizeVariance", 3}}));
  EXPECT_EQ(imported("a.pex", replaced(replaced(text, "Lifespan", "LifeSpan"), "<finishParticleSizeV",
                                       "<FinishParticleSizeV"))
                .source,
            imported("a.pex", text).source);
}

TEST(Files, AFaultHasItsPlace) {
  EXPECT_EQ(
      refusal("a.pex", "<particleEmitterConfig>\n  <maxParticles value=\"many\"/>\n</particleEmitterConfig>"),
      "a.pex:2:4: error: `maxParticles` is `many`, which is not a number\n"
      "    2 |   <maxParticles value=\"many\"/>\n"
      "      |    ^^^^^^^^^^^^ write one such as 1.5\n");
  expect_in(refusal("a.pex", "<particleEmitterConfig>\n<a b></particleEmitterConfig>"),
            "a.pex:2:6: error: this is not whole XML");
  expect_in(refusal("a.p", replaced(gdx(), "max: 1000", "max: NaN")), "a.p:9:6: error: `max` is `NaN`");
  expect_in(refusal("a.p", replaced(gdx(), "min: 0\n", "")), "a.p:8:1: error: expected `min:`");
  expect_in(refusal("a.p", replaced(gdx(), "point", "star")), "`shape` cannot be `star`");
  expect_in(refusal("a.p", gdx().substr(0, gdx().find("- Life -"))),
            "the file ends where `- Life -` should be");
  expect_in(refusal("a.plist", plist(designer({{"emitterType", 2}}))), "`emitterType` is neither 0 nor 1");
  expect_in(refusal("Info.plist", "<plist><dict><key>a</key><true/></dict></plist>"),
            "not a particle emitter");
  expect_in(refusal("a.txt", "hello"), "no file that Mote imports");
}

TEST(Files, CutShortAreRefused) {
  for (const std::string name : {"embers.pex", "whirl.plist", "whirl_binary.plist", "torch.p"}) {
    const std::string bytes = sample(name);
    for (size_t size = 0; size < bytes.size() / 3; size += 7)
      expect_in(refusal(name, bytes.substr(0, size)), "error: ");
  }
}

TEST(Files, WhatCannotCarryOverIsNamed) {
  const auto warning = [](const std::string& name, const std::string& bytes) {
    const Result result = imported(name, bytes);
    const Loaded loaded(result);
    EXPECT_EQ(result.diagnostics.size(), 1U) << messages(result);
    return messages(result);
  };
  expect_in(warning("a.plist", plist(designer({{"blendFuncSource", 1}, {"blendFuncDestination", 0}}))),
            "`blendFuncSource` 1 with `blendFuncDestination` 0 does not carry over");
  expect_in(warning("a.plist", plist(designer({{"turbulence", 3}, {"unused", 0}}))),
            "`turbulence` does not carry over");
  expect_in(warning("a.pex", pex(designer({{"maxParticles", 20000}}))), "16,384");
  expect_in(warning("a.pex", pex(designer({{"startColorAlpha", 0}, {"finishColorAlpha", 0}}))),
            "nothing will show");
  expect_in(warning("a.p", gdx({{"Options", options("behind")}})), "`behind` does not carry over");
  expect_in(warning("a.p", gdx({{"Options", options("") + "bounce: true\n"}})),
            "`bounce` does not carry over");
  expect_in(warning("a.p", gdx() + gdx({{"Count", "min: 0\nmax: 0\n"}}, "idle")), "`idle` is left out");
}

TEST(Files, LimitsHoldOnBothSides) {
  const auto emitters = [](int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += gdx();
    return text;
  };
  const Loaded most_emitters(imported("a.p", emitters(100)));
  expect_in(refusal("a.p", emitters(101)), "more than 100 emitters");

  const auto keys = [](int count) {
    GdxLines zigzag{.high = {1, 1}, .keys = {}};
    for (int i = 0; i < count; ++i) zigzag.keys.push_back({i * 0.004, i % 2 * 1.0});
    return gdx({{"Transparency", always(zigzag)}});
  };
  const Loaded most_keys(imported("a.p", keys(200)));
  expect_in(refusal("a.p", keys(201)), "from 1 to 200");

  const auto sprites = [](int count) {
    std::string paths = "small.png\n";
    for (int i = 1; i < count; ++i) paths += "dot.png\n";
    return gdx({{"Image Paths", paths}, {"Options", options("", "random")}});
  };
  const Loaded most_sprites(imported("a.p", sprites(256), {{"small.png", png(2, 2)}}));
  expect_in(refusal("a.p", sprites(257)), "more than 256 images");
  expect_in(refusal("a.pex", pex(designer()) + std::string(importers::kMostFileBytes, ' ')),
            "larger than 16 MiB");
}

TEST(Files, NestingAndEntitiesGoNowhere) {
  std::string deep;
  for (const std::string tag : {"<array>", "</array>"}) {
    for (int i = 0; i < 30'000; ++i) deep += tag;
  }
  expect_in(messages(imported("a.plist", plist(designer(), "<key>deep</key>" + deep))),
            "`deep` does not carry over");
  const std::string entity = "<!DOCTYPE a [<!ENTITY e \"7\">]>";
  expect_in(refusal("a.pex", entity + replaced(pex(designer()), "200.000000", "&e;")),
            "`&e;`, which is not a number");
}

}  // namespace
}  // namespace mote::import_test
