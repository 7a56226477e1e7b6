// Formatting changes no result. Each source is scrambled first, or there would be nothing to change.
#include <bit>
#include <map>

#include "api/engine.h"
#include "format/formatting.h"
#include "format/scramble.h"
#include "oracle/plain/generator.h"
#include "support/effort.h"

namespace mote::editing::test {
namespace {

using testing_support::effort;
using Hashes = std::vector<uint64_t>;

std::string relaid(std::string_view source, oracle::Dice& dice) {
  const Scrambled scrambled = with_other_lines(source, dice);
  std::string text = formatted(scrambled.text);
  size_t at = 0;
  for (const std::string& comment : scrambled.comments) {
    at = text.find(comment + "\n", at);
    EXPECT_NE(at++, std::string::npos) << "lost " << comment;
  }
  return text;
}

// One for each tick.
Hashes hashes_of_play(api::Engine& engine, const kernel::EffectInfo& effect) {
  const std::array<sim::TextCell, 1> text{{{{15, 20}, 'A', {200, 180, 40, 255}, {0, 0, 90, 128}}}};
  sim::Play play{.effect = effect.name, .origin = {15, 20}, .target = {24, 16}, .seed = 7};
  if (effect.takes_text) play.text = text;
  sim::Handle instance{};
  EXPECT_EQ(engine.play(play, instance), sim::Status::Ok) << effect.name;
  Hashes hashes(effort(60, 5));
  for (uint64_t& hash : hashes) {
    engine.step();
    hash = engine.hash();
  }
  engine.kill(instance);
  return hashes;
}

// By each effect's name and description.
std::map<std::string, Hashes> hashes_of_effects(api::Engine& engine, const api::Loaded& loaded) {
  EXPECT_TRUE(loaded.ok()) << format_diagnostic(loaded.diagnostics.at(0));
  engine.set_bounds({0, 0, 41, 41});
  std::map<std::string, Hashes> hashes;
  for (const kernel::EffectInfo& effect : loaded.effects)
    hashes[std::string(effect.name) + ": " + std::string(effect.description)] =
        hashes_of_play(engine, effect);
  return hashes;
}

std::map<std::string, Hashes> hashes_of_library(std::span<const lang::EmbeddedFile> library) {
  api::Engine engine({.standard = {.library = library}});
  return hashes_of_effects(engine, engine.load_library());
}

std::map<std::string, Hashes> hashes_of_effects(std::string_view source) {
  api::Engine engine;
  return hashes_of_effects(engine, engine.load_source("test.mote", source));
}

struct Listener final : api::Client {
  std::optional<script::Extern> find_extern(std::string_view /*name*/) override {
    static constexpr std::array kParameters{lang::TypeKind::Int, lang::TypeKind::Float};
    return script::Extern{0, {kParameters, {}}};
  }
  bool call_extern(uint32_t /*id*/, std::span<const script::Value> arguments,
                   script::Value& /*result*/) override {
    heard.push_back(static_cast<uint64_t>(arguments[0].integer));
    heard.push_back(std::bit_cast<uint64_t>(arguments[1].real));
    return true;
  }

  Hashes heard;
};

// With all that it passes to `note`.
Hashes hashes_of_script(std::string_view source) {
  Listener listener;
  api::Engine engine({}, &listener);
  EXPECT_NE(engine.load_source("test.mote", source).outcome, api::Loaded::Outcome::Refused) << source;
  const std::array<script::Value, 2> arguments{
      {{.type = lang::TypeKind::Float, .real = 0.75}, {.type = lang::TypeKind::Int, .integer = 2}}};
  engine.call("work", arguments);
  engine.call("report");
  listener.heard.push_back(engine.hash());
  return listener.heard;
}

TEST(Meaning, TheLibraryKeepsEveryHashAndDescription) {
  oracle::Dice dice(1);
  std::vector<lang::EmbeddedFile> library(lang::library_files().begin(), lang::library_files().end());
  std::vector<std::string> texts;
  texts.reserve(library.size());
  for (lang::EmbeddedFile& file : library) {
    ASSERT_NE(texts.emplace_back(relaid(file.text, dice)), file.text);
    file.text = texts.back();
  }
  const std::map<std::string, Hashes> expected = hashes_of_library(lang::library_files());
  ASSERT_GT(expected.size(), 150U);
  EXPECT_EQ(hashes_of_library(library), expected);
}

TEST(Meaning, GeneratedEffectsKeepEveryHash) {
  for (uint32_t seed = 0; seed < effort(60, 6); ++seed) {
    oracle::Dice dice(seed);
    const std::string source = oracle::random_effects(dice);
    EXPECT_EQ(hashes_of_effects(relaid(source, dice)), hashes_of_effects(source)) << source;
  }
}

TEST(Meaning, GeneratedScriptsKeepEveryResult) {
  for (uint32_t seed = 0; seed < effort(60, 6); ++seed) {
    oracle::Dice dice(seed);
    const std::string source = oracle::random_script(dice);
    EXPECT_EQ(hashes_of_script(relaid(source, dice)), hashes_of_script(source)) << source;
  }
}

// These have every form of the language, and the formatter refuses a result whose tree differs.
TEST(Meaning, EveryScriptOfTheTestsCanBeFormatted) {
  for (const char* folder : {"tests/script/cases", "src/lang/prelude", "hosts", "examples"}) {
    for (const File& file : files_in(folder)) {
      SCOPED_TRACE(file.path);
      formatted(file.text);
      oracle::Dice dice(1);
      for (uint32_t round = 0; round < effort(4, 1); ++round) relaid(file.text, dice);
    }
  }
}

}  // namespace
}  // namespace mote::editing::test
