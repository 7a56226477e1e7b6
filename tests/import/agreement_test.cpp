// An imported effect against a plain simulation of its format's rules.
#include <set>

#include "import/support.h"

namespace mote::import_test {
namespace {

constexpr double kTolerance = 0.05;
constexpr double kDotTall = 0.5;

plain::Differences differences(const importers::Result& result, const plain::Simulation& original,
                               plain::Trial trial) {
  EXPECT_EQ(messages(result), "");
  const Loaded loaded(result);
  return plain::compare(original, loaded.world, result.effect_name, trial);
}

void expect_agreement(const importers::Result& result, const plain::Simulation& original,
                      plain::Trial trial) {
  SCOPED_TRACE(result.source);
  const plain::Differences found = differences(result, original, trial);
  EXPECT_LE(found.count, kTolerance);
  EXPECT_LE(found.color, kTolerance);
  EXPECT_LE(found.spread, kTolerance);
  EXPECT_LE(found.size, kTolerance);
  EXPECT_LE(found.turn, kTolerance);
}

void expect_as_cocos(const plain::Settings& changes, int runs = 1) {
  const plain::Settings settings = designer(changes);
  expect_agreement(imported("a.plist", plist(settings)), *plain::cocos(settings), {runs, 80, 10});
}

void expect_as_both(const plain::Settings& changes, int runs = 1) {
  expect_as_cocos(changes, runs);
  const plain::Settings settings = designer(changes);
  expect_agreement(imported("a.pex", pex(settings)), *plain::starling(settings, kDotTall), {runs, 80, 10});
}

void expect_file_as_libgdx(const std::string& file, int runs = 1, int frames = 100) {
  expect_agreement(imported("a.p", file), *plain::libgdx(file, kDotTall), {runs, frames, 10});
}

void expect_as_libgdx(const Files& changes, int runs = 1, int frames = 100) {
  expect_file_as_libgdx(gdx(changes), runs, frames);
}

TEST(Agreement, TheComparisonSeesEachKindOfDifference) {
  const importers::Result result = imported("a.plist", plist(designer()));
  const auto against = [&](const plain::Settings& changes) {
    return differences(result, *plain::cocos(designer(changes)), {1, 80, 10});
  };
  EXPECT_GT(against({{"maxParticles", 220}}).count, kTolerance);
  EXPECT_GT(against({{"finishColorGreen", 0.8}}).color, kTolerance);
  EXPECT_GT(against({{"angle", 8}}).spread, kTolerance);
  EXPECT_GT(against({{"finishParticleSize", 12}}).size, kTolerance);
  EXPECT_GT(against({{"rotationEnd", 15}}).turn, kTolerance);
}

TEST(DesignerAgrees, InGravityMode) {
  expect_as_both({{"angle", 60},
                  {"gravityx", -40},
                  {"gravityy", 300},
                  {"rotationStart", 20},
                  {"rotationEnd", 200},
                  {"finishParticleSize", 40},
                  {"finishColorRed", 0.2},
                  {"finishColorAlpha", 0.3}});
  expect_as_both({{"angle", 200}, {"radialAcceleration", -120}, {"tangentialAcceleration", 250}});
}

TEST(DesignerAgrees, InRadialMode) {
  const plain::Settings orbit{
      {"emitterType", 1}, {"angle", 40}, {"maxRadius", 120}, {"minRadius", 20}, {"rotatePerSecond", 150}};
  expect_as_both(orbit);
  plain::Settings flipped = orbit;
  flipped["yCoordFlipped"] = -1;
  expect_as_both(flipped);
  expect_as_cocos({{"emitterType", 1},
                   {"maxRadius", 80},
                   {"minRadius", -1},
                   {"rotatePerSecond", -90},
                   {"finishParticleSize", -1}});
}

TEST(DesignerAgrees, WithEveryVariance) {
  expect_as_both({{"maxParticles", 3000},
                  {"particleLifespanVariance", 0.6},
                  {"angle", 100},
                  {"angleVariance", 40},
                  {"speedVariance", 60},
                  {"sourcePositionVariancex", 50},
                  {"sourcePositionVariancey", 10},
                  {"radialAccelVariance", 80},
                  {"tangentialAccelVariance", 80},
                  {"startParticleSizeVariance", 14},
                  {"finishParticleSizeVariance", 4},
                  {"rotationStartVariance", 50},
                  {"rotationEndVariance", 90},
                  {"startColorVarianceRed", 1},
                  {"finishColorRed", 0},
                  {"finishColorVarianceRed", 1.5},
                  {"startColorVarianceAlpha", 0.8},
                  {"finishColorAlpha", 0},
                  {"finishColorVarianceAlpha", 0.5}},
                 2);
  expect_as_both({{"emitterType", 1},
                  {"maxParticles", 3000},
                  {"angleVariance", 60},
                  {"maxRadius", 50},
                  {"maxRadiusVariance", 40},
                  {"minRadius", 100},
                  {"minRadiusVariance", 80},
                  {"rotatePerSecondVariance", 120}});
}

TEST(DesignerAgrees, OnBurstsAndShortLives) {
  expect_as_both({{"duration", 0.1}, {"particleLifespan", 0.5}, {"finishColorAlpha", 0}});
  expect_as_both({{"particleLifespan", 0.36}, {"finishColorAlpha", 0}, {"finishParticleSize", 30}});
  expect_as_both({{"maxParticles", 3}, {"particleLifespan", 1.6}});
  // Half of these are dead at birth.
  expect_as_cocos({{"maxParticles", 4000},
                   {"duration", 0.01},
                   {"particleLifespan", 0},
                   {"particleLifespanVariance", 1.2}});
}

TEST(DesignerAgrees, WhenFlippedOrFacingItsWay) {
  expect_as_cocos({{"yCoordFlipped", -1},
                   {"angle", 60},
                   {"gravityx", 90},
                   {"gravityy", 200},
                   {"radialAcceleration", 60},
                   {"tangentialAcceleration", 150},
                   {"rotationIsDir", 1}});
  expect_as_cocos({{"angle", 60}, {"rotationIsDir", 1}, {"rotationStart", 30}, {"rotationEnd", 120}});
}

TEST(DesignerAgrees, OnBlendsAndOnFadingToTransparentBlack) {
  for (const auto& [source, destination] : {std::pair{770, 1}, {1, 1}, {1, 771}, {772, 771}, {770, 772}}) {
    expect_as_both({{"blendFuncSource", source},
                    {"blendFuncDestination", destination},
                    {"startColorAlpha", 0.7},
                    {"finishColorRed", 0},
                    {"finishColorGreen", 0},
                    {"finishColorBlue", 0},
                    {"finishColorAlpha", 0}});
  }
}

TEST(LibgdxAgrees, OnUnevenKeysAndRelativeValues) {
  expect_as_libgdx(
      {{"Velocity", active({{30, 30}, {150, 150}, {{0, 1}, {0.2, 0.1}, {0.9, 0.6}}, true})},
       {"Angle", active({{70, 70}, {-120, -120}, {{0, 0}, {0.7, 1}}, true})},
       {"Wind", active({{-20, -20}, {60, 60}, {{0, 0}, {1, 1}}})},
       {"Gravity", active({.high = {-200, -200}, .keys = {{0, 0}, {0.3, 0}, {1, 1}}})},
       {"X Scale", always({{4, 4}, {40, 40}, {{0, 0}, {0.15, 1}, {1, 0.2}}})},
       {"Transparency", always({.high = {1, 1}, .keys = {{0, 0}, {0.1, 1}, {0.8, 0.7}, {1, 0}}})},
       {"Tint",
        "colorsCount: 9\ncolors0: 1\ncolors1: 1\ncolors2: 0\ncolors3: 1\ncolors4: 0\ncolors5: 0\ncolors6: 0\n"
        "colors7: 0\ncolors8: 1\ntimelineCount: 3\ntimeline0: 0\ntimeline1: 0.2\ntimeline2: 0.9\n"}});
}

TEST(LibgdxAgrees, OnEachSpawnShape) {
  for (const std::string shape :
       {"line", "square", "ellipse\nedges: false\nside: both", "ellipse\nedges: true\nside: both",
        "ellipse\nedges: true\nside: top", "ellipse\nedges: true\nside: bottom"}) {
    expect_as_libgdx({{"Spawn Shape", "shape: " + shape + "\n"},
                      {"Count", "min: 0\nmax: 9000\n"},
                      {"Emission", always({.high = {15000, 15000}})},
                      {"Spawn Width", always({{100, 100}, {300, 300}, {{0, 0}, {1, 1}}})},
                      {"Spawn Height", always({.high = {80, 80}})},
                      {"X Offset", active({.low = {0, 30}})},
                      {"Y Offset", active({.low = {20, 20}})}},
                     1, 20);
  }
}

TEST(LibgdxAgrees, OnRotationWhetherAlignedOrNot) {
  const std::string off = "active: false\n";
  const std::string steady = active({.high = {50, 50}});
  const std::string changing = active({{20, 20}, {140, 140}, {{0, 0}, {1, 1}}});
  for (const std::string& rotation : {off, steady, changing}) {
    for (const std::string& angle : {steady, changing}) {
      for (const std::string& velocity : {off, steady}) {
        expect_as_libgdx({{"Rotation", rotation},
                          {"Angle", angle},
                          {"Velocity", velocity},
                          {"Wind", steady},
                          {"Options", options("aligned")}},
                         1, 30);
      }
    }
  }
  expect_as_libgdx({{"Rotation", changing}, {"Angle", steady}}, 1, 30);
}

TEST(LibgdxAgrees, OnWidthApartFromHeight) {
  expect_as_libgdx({{"X Scale", always({{10, 10}, {60, 60}, {{0, 0}, {1, 1}}})},
                    {"Y Scale", active({{30, 30}, {5, 5}, {{0, 0}, {0.5, 1}}})},
                    {"Options", options("additive premultipliedAlpha")}});
}

TEST(LibgdxAgrees, OnDelaysLoopsAndCounts) {
  const std::string delay = "active: true\n" + range(300, 300);
  const std::string looping = options("continuous");
  expect_as_libgdx({{"Delay", delay}, {"Duration", range(100, 100)}});
  expect_as_libgdx({{"Delay", delay}, {"Duration", range(410, 410)}, {"Options", looping}}, 1, 150);
  expect_as_libgdx({{"Count", "min: 0\nmax: 60\n"}, {"Options", looping}});
  expect_as_libgdx({{"Count", "min: 80\nmax: 300\n"}, {"Emission", always({.high = {50, 50}})}});
  expect_as_libgdx({{"Count", "min: 50\nmax: 50\n"}, {"Duration", range(10, 10)}});
  expect_as_libgdx({{"Emission", always({})}, {"Options", looping}});
}

TEST(LibgdxAgrees, ToTheParticleWhereThereAreFew) {
  expect_as_libgdx({{"Emission", always({.high = {43, 43}})}, {"Duration", range(100, 100)}});
  expect_as_libgdx({{"Emission", always({.high = {5, 5}})},
                    {"Life", always({.high = {20000, 20000}})},
                    {"Options", options("continuous")}});
}

TEST(LibgdxAgrees, OnEmissionThatChanges) {
  expect_as_libgdx(
      {{"Emission", always({.high = {600, 600}, .keys = {{0, 1}, {1, 0}}})}, {"Duration", range(120, 120)}});
  // The lull ends in a burst.
  expect_as_libgdx({{"Emission", always({.high = {200, 200}, .keys = {{0, 0}, {0.505, 0}, {0.51, 1}}})},
                    {"Duration", range(900, 900)},
                    {"Options", options("continuous")}},
                   1, 150);
}

TEST(LibgdxAgrees, OnLivesAndOffsets) {
  expect_as_libgdx({{"Life", always({.high = {100, 100}})},
                    {"Transparency", always({.high = {1, 1}, .keys = {{0, 1}, {1, 0}}})}});
  expect_as_libgdx({{"Life", always({.high = {200, 900}, .independent = true})}}, 20);
  expect_as_libgdx({{"Life", always({{200, 200}, {900, 900}, {{0, 1}, {1, 0}}})}});
  expect_as_libgdx({{"Life Offset", active({.high = {100, 600}, .independent = true})},
                    {"Velocity", active({.high = {200, 200}, .keys = {{0, 1}, {1, 0}}})}},
                   20);
}

TEST(LibgdxAgrees, OnSeveralEmitters) {
  expect_file_as_libgdx(
      gdx({{"Angle", active({.high = {90, 90}})}}, "smoke") +
      gdx({{"Delay", "active: true\n" + range(500, 500)}, {"Options", options("additive")}}, "smoke") +
      gdx({{"Velocity", active({.high = {-250, -250}})}}, "own"));
}

// A mean over many runs cannot tell whether a value is picked for each particle or for each run.
TEST(Libgdx, ALifeThatIsNotIndependentIsPickedOnceARun) {
  const auto lives_seen = [](bool independent) {
    // Every particle is as wide as the share of its life that has passed.
    Loaded loaded(imported("a.p", gdx({{"Duration", range(490, 490)},
                                       {"Life", always({.high = {300, 900}, .independent = independent})},
                                       {"X Scale", always({.high = {500, 500}, .keys = {{0, 0}, {1, 1}}})},
                                       {"Options", options("continuous")}})));
    loaded.play();
    std::set<double> first_widths;
    for (int tick = 0; tick < 80; ++tick) first_widths.insert(loaded.after(1).back().width);
    return first_widths.size();
  };
  EXPECT_EQ(lives_seen(false), 3U);
  EXPECT_GT(lives_seen(true), 60U);
}

TEST(Libgdx, AttachedParticlesFollowAndLoopsStop) {
  for (const bool attached : {false, true}) {
    Loaded loaded(
        imported("a.p", gdx({{"Options", options(attached ? "attached continuous" : "continuous")}})));
    const mote_instance instance = loaded.play();
    loaded.after(5);
    mote_move(loaded.world, instance, {0, 50}, {});
    EXPECT_NEAR(loaded.after(1).front().y, attached ? 50 : 0, 0.01);
    loaded.after(100);
    EXPECT_TRUE(mote_is_playing(loaded.world, instance));
    mote_stop(loaded.world, instance);
    loaded.after(63);
    EXPECT_FALSE(mote_is_playing(loaded.world, instance));
  }
}

}  // namespace
}  // namespace mote::import_test
