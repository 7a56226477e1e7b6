// What the written source is like.
#include <fstream>
#include <sstream>

#include "import/support.h"

namespace mote::import_test {
namespace {

using importers::Result;

TEST(Source, IsWhatTheManualShows) {
  std::ostringstream manual;
  manual << std::ifstream(MOTE_SOURCE_DIR "/docs/importing.md").rdbuf();
  const std::string source = imported("embers.pex", sample("embers.pex")).source;
  EXPECT_NE(manual.str().find("```mote\n" + source + "```"), std::string::npos) << source;
}

TEST(Source, ItsParametersSteerIt) {
  Loaded loaded(imported("a.pex", pex(designer())));
  const std::array parameters{mote_parameter{"pace", {.type = MOTE_FLOAT, .x = 60}},
                              mote_parameter{"angle", {.type = MOTE_FLOAT, .x = 90}},
                              mote_parameter{"particles", {.type = MOTE_INT, .integer = 60}}};
  const mote_play_options options{sizeof options, parameters.data(), parameters.size()};
  ASSERT_EQ(mote_play(loaded.world, "a", {}, {}, &options, nullptr), MOTE_OK);
  const std::vector<plain::Drawn> drawn = loaded.after(30);
  ASSERT_EQ(drawn.size(), 30U);
  EXPECT_NEAR(drawn.front().y, 30, 0.01);
}

TEST(Source, TakesAnyFileName) {
  const Files names{{"art/Big FireBall (2).p", "big_fire_ball_2"},
                    {"3.p", "imported_3"},
                    {"end.p", "end_effect"},
                    {"_x.p", "x"},
                    {"火.p", "imported"},
                    {"fade.p", "fade"},
                    {"polar.p", "polar"},
                    {"seconds.p", "seconds"},
                    {"life.p", "life"},
                    {"jitter.p", "jitter_effect"},
                    {"a\neffect b do end\n.p", "imported"}};
  for (const auto& [file, effect] : names) {
    const Result result = imported(
        file, gdx({{"Angle", active({.high = {-9, 9}})}, {"Transparency", always({.high = {0.5, 0.5}})}}));
    EXPECT_EQ(result.effect_name, effect);
    const Loaded loaded(result);
  }
}

TEST(Source, AnEmittersNameStaysText) {
  std::string file;
  for (const std::string name : {"end end effect evil do", "\" #{x} \\", "a\x1b[2J\xe2\x80\xa8\xff", "own",
                                 "first", "- Life -", "import \"std\""})
    file += gdx({}, name);
  const Result result = imported("a.p", file);
  const Loaded loaded(result);
  EXPECT_STREQ(mote_effect_at(loaded.world, 0)->name, "a");
  EXPECT_EQ(mote_effect_at(loaded.world, 1), nullptr);
  EXPECT_EQ(result.source.find('\x1b'), std::string::npos);
}

class Generator {
 public:
  double number() { return one_of<double>({0, 0, 0, 1, 1, -1, 0.00001, 0.5, 37.25, -180, 360, 1500, 1e9}); }

  plain::Settings settings() {
    plain::Settings settings =
        designer({{"emitterType", one_of<double>({0, 1})}, {"maxParticles", one_of<double>({1, 30, 500})}});
    std::vector<std::string> names{"gravityx",
                                   "gravityy",
                                   "sourcePositionVariancex",
                                   "sourcePositionVariancey",
                                   "duration",
                                   "radialAcceleration",
                                   "radialAccelVariance",
                                   "tangentialAcceleration",
                                   "tangentialAccelVariance",
                                   "rotationIsDir",
                                   "yCoordFlipped"};
    for (const std::string name :
         {"particleLifespan", "angle", "speed", "maxRadius", "minRadius", "rotatePerSecond",
          "startParticleSize", "finishParticleSize", "rotationStart", "rotationEnd"})
      names.insert(names.end(), {name, name + "Variance"});
    for (const std::string color : {"startColor", "finishColor", "startColorVariance", "finishColorVariance"})
      names.insert(names.end(), {color + "Red", color + "Alpha"});
    for (const std::string& name : names) {
      if (chance(0.6)) settings[name] = number();
    }
    return settings;
  }

  std::string emitter() {
    Files changes;
    for (const char* title : {"Emission", "Life", "Spawn Width", "Spawn Height", "X Scale", "Transparency"})
      changes[title] = always(value());
    for (const char* title : {"Life Offset", "X Offset", "Y Offset", "Y Scale", "Velocity", "Angle",
                              "Rotation", "Wind", "Gravity", "Delay"})
      changes[title] = chance(0.5) ? active(value()) : "active: false\n";
    const std::array<double, 2> duration = interval();
    changes["Duration"] = range(duration[0], duration[1]);
    changes["Count"] = one_of<std::string>(
        {"min: 0\nmax: 1\n", "min: 0\nmax: 500\n", "min: 5\nmax: 50\n", "min: 9\nmax: 9\n"});
    changes["Spawn Shape"] =
        "shape: " +
        one_of<std::string>({"point", "line", "square", "ellipse\nedges: false\nside: top",
                             "ellipse\nedges: true\nside: top"}) +
        "\n";
    std::string flags;
    for (const char* flag : {"attached", "continuous", "aligned", "additive"})
      flags += chance(0.5) ? flag : "";
    changes["Options"] = options(flags, one_of<std::string>({"single", "random", "animated"}));
    changes["Image Paths"] = one_of<std::string>({"dot.png\nsmall.png\n", "gone.png\n"});
    return gdx(changes);
  }

 private:
  bool chance(double share) { return dice_.unit() < share; }

  template <typename T>
  T one_of(const std::vector<T>& choices) {
    return choices[static_cast<size_t>(dice_.unit() * static_cast<double>(choices.size()))];
  }

  std::array<double, 2> interval() {
    const double first = number();
    return {first, chance(0.6) ? first : number()};
  }

  GdxLines value() {
    GdxLines lines{interval(), interval(), {}, chance(0.3), chance(0.3)};
    do {
      lines.keys.push_back(
          {lines.keys.empty() ? 0 : one_of<double>({0, 0.3, 0.5, 1, 1}), one_of<double>({0, 0.4, 1})});
    } while (chance(0.5));
    return lines;
  }

  plain::Dice dice_;
};

void expect_clean(const Result& result) {
  const Loaded loaded(result, 16);
  std::istringstream lines(result.source);
  for (std::string line; std::getline(lines, line);) {
    EXPECT_LE(line.size(), 110U) << line;
    for (const std::string dead : {"* 1.0 ", "+ 0.0 ", "* 0.0 ", "+ -", "- -", "--", "jitter(0.0)", "-0.0,"})
      EXPECT_EQ((line + " ").find(dead), std::string::npos) << line;
  }
}

TEST(Source, CompilesWithNoWarningWhateverTheSettings) {
  Generator generator;
  for (int round = 0; round < 25 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    expect_clean(imported("a.pex", pex(generator.settings())));
    expect_clean(imported("a.plist", plist(generator.settings())));
    const std::string first = generator.emitter();
    expect_clean(imported("a.p", first + generator.emitter(), {{"small.png", png(2, 2)}}));
  }
}

}  // namespace
}  // namespace mote::import_test
