// The explosion against the means of a separate plain model of examples/blast.mote, over 400 seeds.
#include <cmath>
#include <fstream>
#include <sstream>

#include "sim/stage.h"

namespace mote::test {
namespace {

struct Figures {
  float radius;
  double ticks;
  double particles_drawn;
  double cells_touched;
  double farthest;
  std::array<double, 4> first_ticks;
};

constexpr std::array kModel{Figures{3, 8.96, 1685, 45, 3.61, {180, 360, 413.8, 363.1}},
                            Figures{5, 9.53, 2190, 97, 5.39, {180, 360, 539.4, 457.6}},
                            Figures{8, 10.98, 3084, 231.5, 8.54, {180, 360, 540, 540}}};

Figures measure(Stage& stage, std::string_view effect, float radius) {
  constexpr uint32_t kSeeds = 40;
  Figures mean{radius, 0, 0, 0, 0, {}};
  for (uint32_t seed = 1; seed <= kSeeds; ++seed) {
    stage.play({.effect = effect, .origin = {30, 30}, .target = {30 + radius, 30}, .seed = seed});
    const std::vector<Frame> frames = stage.run();
    const Cells cells = cells_of(frames);
    mean.ticks += static_cast<double>(frames.size()) / kSeeds;
    mean.particles_drawn += static_cast<double>(total_of(frames)) / kSeeds;
    mean.cells_touched += static_cast<double>(cells.size()) / kSeeds;
    for (const auto& [x, y] : cells) mean.farthest = std::max(mean.farthest, std::hypot(x - 30, y - 30));
    for (size_t i = 0; i < 4; ++i) mean.first_ticks[i] += static_cast<double>(frames.at(i).size()) / kSeeds;
  }
  return mean;
}

void expect_agreement(const std::string& file, std::string_view effect) {
  std::stringstream source;
  source << std::ifstream(MOTE_SOURCE_DIR + file).rdbuf();
  Stage stage(source.str());
  stage.world.set_bounds({0, 0, 61, 61});
  for (const Figures& model : kModel) {
    SCOPED_TRACE(model.radius);
    const Figures mean = measure(stage, effect, model.radius);
    EXPECT_NEAR(mean.ticks, model.ticks, 1);
    EXPECT_NEAR(mean.particles_drawn, model.particles_drawn, model.particles_drawn * 0.1);
    EXPECT_NEAR(mean.cells_touched, model.cells_touched, model.cells_touched * 0.03);
    EXPECT_LE(mean.farthest, model.farthest + 0.01);
    for (size_t i = 0; i < 4; ++i)
      EXPECT_NEAR(mean.first_ticks[i], model.first_ticks[i], model.first_ticks[i] * 0.03);
  }
}

TEST(Explosion, TheExampleAgreesWithTheModel) { expect_agreement("/examples/blast.mote", "blast"); }

TEST(Explosion, TheLibrarysAgreesWithTheModel) { expect_agreement("/effects/classics.mote", "explosion"); }

}  // namespace
}  // namespace mote::test
