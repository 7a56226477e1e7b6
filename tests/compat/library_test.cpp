// Today's library and prelude against those of the first release, on the same engine.
#include <gtest/gtest.h>

#include <map>
#include <regex>
#include <set>

#include "api/engine.h"
#include "api/frozen.h"

namespace mote::api {
namespace {

class Libraries : public testing::Test {
 protected:
  void load(std::string_view source) {
    for (Engine* engine : {&first_, &today_}) {
      const Loaded loaded =
          source.empty() ? engine->load_library() : engine->load_source("calls.mote", source);
      ASSERT_TRUE(loaded.ok()) << format_diagnostic(loaded.diagnostics.front());
      if (engine == &first_) first_effects_ = loaded.effects;
    }
  }

  struct Played {
    std::vector<uint64_t> hashes;
    std::set<std::string> signals;
  };

  static Played play(Engine& engine, std::string_view effect, int ticks, bool with_hashes) {
    Played played;
    sim::Handle instance{};
    EXPECT_EQ(engine.play({.effect = effect, .origin = {20, 12}, .target = {31, 9}, .seed = 1}, instance),
              sim::Status::Ok);
    for (int tick = 0; tick < ticks && engine.world().playing(instance); ++tick) {
      engine.step();
      if (with_hashes) played.hashes.push_back(engine.hash());
      while (const std::optional<sim::Event> event = engine.poll_event()) {
        if (event->kind == sim::EventKind::Signal) played.signals.emplace(event->name);
      }
    }
    engine.kill_all();
    while (engine.poll_event()) {
    }
    return played;
  }

  Engine first_{{.standard = first_standard()}};
  Engine today_;
  std::span<const kernel::EffectInfo> first_effects_;
};

TEST(FirstLibrary, IsNeverEdited) {
  EXPECT_EQ(fingerprint_of(lang::first_library_files()), 0x4ac4dd044b5ffc8cU);
  EXPECT_EQ(fingerprint_of(lang::first_prelude_files()), 0x2c6dd0be5a39b726U);
}

TEST_F(Libraries, EachEffectKeepsItsNameParametersAndSignals) {
  load({});
  ASSERT_EQ(first_.world().effects().size(), 97U);
  size_t signalling = 0;
  for (const kernel::EffectInfo& first : first_effects_) {
    SCOPED_TRACE(first.name);
    EXPECT_FALSE(is_later_effect(first.name));
    const kernel::EffectInfo* today = today_.world().find_effect(first.name);
    ASSERT_NE(today, nullptr);
    EXPECT_EQ(today->space, first.space);
    EXPECT_EQ(today->looping, first.looping);
    ASSERT_GE(today->parameters.size(), first.parameters.size());
    for (size_t i = 0; i < first.parameters.size(); ++i) {
      EXPECT_EQ(today->parameters[i].name, first.parameters[i].name);
      EXPECT_EQ(today->parameters[i].value.type, first.parameters[i].value.type) << first.parameters[i].name;
    }
    const int ticks = first.looping ? 60 : 600;
    const std::set<std::string> signals = play(first_, first.name, ticks, false).signals;
    if (signals.empty()) continue;
    ++signalling;
    const std::set<std::string> now = play(today_, first.name, ticks, false).signals;
    for (const std::string& signal : signals) EXPECT_TRUE(now.contains(signal)) << signal;
  }
  EXPECT_GT(signalling, 20U);
}

TEST_F(Libraries, EachTemplateKeepsItsResults) {
  load({});
  size_t templates = 0;
  for (const kernel::EffectInfo& first : first_effects_) {
    if (!first.name.starts_with('_')) continue;
    ++templates;
    EXPECT_EQ(play(today_, first.name, 40, true).hashes, play(first_, first.name, 40, true).hashes)
        << first.name;
  }
  EXPECT_EQ(templates, 34U);
}

// An effect whose particles each call the function with other arguments, and show what it gives.
std::string effect_that_calls(size_t number, const std::string& name, const std::string& parameters,
                              const std::string& result) {
  static const std::map<std::string, std::string> kArguments{
      {"float", "(rand() - 0.2) * (if nth < 32 do 1.5 else 9.0 end)"},
      {"int", "to_int(rand() * 12) - 2"},
      {"vec2", "vec2(rand() * 30, rand() * 20)"},
      {"color", "rgba(rand() * 255, rand() * 255, rand() * 255, 1 + rand() * 254)"},
      {"glyphs", "\"abcdefgh\""},
      {"[]color", "[:red, :gold, :navy]"},
      {"[]float", "[0.5, 3.0, -1.0]"}};
  static const std::map<std::string, std::string> kShown{{"float", "pos.x = "}, {"int", "sprite = "},
                                                         {"vec2", "pos = "},    {"color", "fg = "},
                                                         {"glyph", "glyph = "}, {"bool", "visible = "}};
  static const std::regex kType(R"(:: ([\[\]\w]+))");
  std::string call = name + "(";
  for (auto type = std::sregex_iterator(parameters.begin(), parameters.end(), kType);
       type != std::sregex_iterator(); ++type) {
    call += (call.back() == '(' ? "" : ", ") + kArguments.at((*type)[1]);
  }
  return "effect call" + std::to_string(number) + " do emitter do count = 64; particle do lifetime = 1\n" +
         kShown.at(result) + call + ")\nend end end\n";
}

TEST_F(Libraries, EachFunctionKeepsItsResults) {
  const std::regex definition(R"(def (\w+)\((.*?)\) :: (\w+) do)");
  std::vector<std::string> functions;
  std::string source = "import \"std\"\n";
  for (const auto files : {lang::first_prelude_files(), lang::first_library_files()}) {
    for (const lang::EmbeddedFile& file : files) {
      for (size_t at = file.text.find("\ndef "); at != std::string_view::npos;
           at = file.text.find("\ndef ", at + 1)) {
        const std::string line(file.text.substr(at + 1, file.text.find('\n', at + 1) - at));
        std::smatch match;
        ASSERT_TRUE(std::regex_search(line, match, definition)) << line;
        source += effect_that_calls(functions.size(), match[1], match[2], match[3]);
        functions.push_back(match[0]);
      }
    }
  }
  ASSERT_GT(functions.size(), 100U);
  ASSERT_NO_FATAL_FAILURE(load(source));
  for (size_t i = 0; i < functions.size(); ++i) {
    const std::string effect = "call" + std::to_string(i);
    EXPECT_EQ(play(today_, effect, 1, true).hashes, play(first_, effect, 1, true).hashes) << functions[i];
  }
}

}  // namespace
}  // namespace mote::api
