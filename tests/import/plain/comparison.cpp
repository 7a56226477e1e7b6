#include "import/plain/comparison.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace mote::plain {

namespace {

// So that next to nothing is smaller than a pixel.
constexpr float kMagnified = 32;

// From kX on they are means, in which a particle counts by how much it shows.
enum Measure : size_t {
  kCount,
  kRed,
  kGreen,
  kBlue,
  kAlpha,
  kWeight,
  kX,
  kY,
  kAlongX,
  kAlongY,
  kWidth,
  kHeight,
  kCos,
  kSin,
  kMeasures
};
using Measures = std::array<double, kMeasures>;

Measures measured(const std::vector<Drawn>& particles) {
  Measures sums{static_cast<double>(particles.size())};
  for (const Drawn& drawn : particles) {
    // One too small to see is not drawn at its own size or strength.
    const double shown =
        std::clamp(std::min(std::abs(drawn.width), std::abs(drawn.height)) * kMagnified - 1, 0.0, 1.0);
    double weight = 0;
    for (size_t i = 0; i < 4; ++i) {
      sums[kRed + i] += drawn.paint[i] * shown;
      weight += drawn.paint[i] * shown;
    }
    const double facing = drawn.width < 0 ? -1 : 1;
    const std::array parts{1.0,
                           drawn.x,
                           drawn.y,
                           drawn.x * drawn.x,
                           drawn.y * drawn.y,
                           std::abs(drawn.width),
                           std::abs(drawn.height),
                           facing * std::cos(drawn.turn),
                           facing * std::sin(drawn.turn)};
    for (size_t i = 0; i < parts.size(); ++i) sums[kWeight + i] += parts[i] * weight;
  }
  for (size_t i = kX; i < kMeasures; ++i) sums[i] /= std::max(sums[kWeight], 1e-9);
  sums[kAlongX] = std::sqrt(std::max(sums[kAlongX] - sums[kX] * sums[kX], 0.0));
  sums[kAlongY] = std::sqrt(std::max(sums[kAlongY] - sums[kY] * sums[kY], 0.0));
  return sums;
}

double from_half(uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const double size = std::ldexp((bits & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >= 0x8000 ? -size : size;
}

void require_ok(mote_world* world, mote_result result) {
  if (result != MOTE_OK) throw std::runtime_error(mote_error(world));
}

// Of every frame that a comparison needs, from frame 0, when there is nothing.
std::vector<Measures> simulated(const Simulation& original, Trial trial) {
  std::vector<std::unique_ptr<Simulation>> runs(static_cast<size_t>(trial.runs));
  for (auto& run : runs) run = original.copy();
  Dice dice;
  std::vector<Measures> frames(1);
  for (int frame = 1; frame <= trial.frames + 1; ++frame) {
    std::vector<Drawn> drawn;
    for (auto& run : runs) {
      run->step(dice);
      if ((frame + 1) % trial.stride <= 2) run->draw(drawn);
    }
    frames.push_back(measured(drawn));
  }
  return frames;
}

}  // namespace

std::vector<Drawn> drawn_by(mote_world* world) {
  const uint32_t room = mote_get_counts(world)->particles * 2 + 4096;
  std::vector<mote_quad> quads(room);
  std::vector<mote_batch> batches(room);
  mote_vertex vertex{};
  int32_t index = 0;
  mote_mesh mesh{.size = sizeof mesh,
                 .vertices = &vertex,
                 .indices = &index,
                 .run_room = room,
                 .scale = {kMagnified, kMagnified},
                 .batches = batches.data(),
                 .quads = quads.data(),
                 .quad_room = room};
  require_ok(world, mote_draw_vertices(world, &mesh));
  if (mesh.dropped > 0) throw std::runtime_error("some particles found no room in the mesh");
  quads.resize(mesh.quad_count);
  std::vector<Drawn> drawn;
  drawn.reserve(quads.size());
  for (const mote_quad& quad : quads) {
    const auto axis = [&](size_t i) { return 2 * from_half(quad.axes[i]) / kMagnified; };
    drawn.push_back({quad.centre.x / kMagnified,
                     quad.centre.y / kMagnified,
                     std::hypot(axis(0), axis(1)),
                     std::hypot(axis(2), axis(3)),
                     std::atan2(axis(1), axis(0)),
                     {quad.color.r / 255.0, quad.color.g / 255.0, quad.color.b / 255.0, quad.color.a / 255.0},
                     (quad.uv[0] + quad.uv[2]) / 131070.0});
  }
  return drawn;
}

Differences compare(const Simulation& original, mote_world* world, const std::string& effect, Trial trial) {
  const std::vector<Measures> expected = simulated(original, trial);
  double most_weight = 0;
  for (const Measures& frame : expected) most_weight = std::max(most_weight, frame[kWeight]);
  // The mean of a last few faint particles is all chance.
  const auto is_full = [&](const Measures& frame) { return frame[kWeight] > 0.1 * most_weight; };
  Differences most{1, 1, 1, 1, 1};
  for (const Measures& frame : expected) {
    most.count = std::max(most.count, frame[kCount]);
    most.color = std::max({most.color, frame[kRed], frame[kGreen], frame[kBlue], frame[kAlpha]});
    if (!is_full(frame)) continue;
    most.spread =
        std::max(most.spread, std::hypot(std::hypot(frame[kX], frame[kY]), frame[kAlongX], frame[kAlongY]));
    most.size = std::max({most.size, frame[kWidth], frame[kHeight]});
  }

  for (int run = 0; run < trial.runs; ++run)
    require_ok(world, mote_play(world, effect.c_str(), {}, {}, nullptr, nullptr));
  Differences worst;
  for (size_t frame = 1; frame <= static_cast<size_t>(trial.frames); ++frame) {
    require_ok(world, mote_step(world));
    if (frame % static_cast<size_t>(trial.stride) != 0) continue;
    Measures got = measured(drawn_by(world));
    got[kCount] = mote_get_digest(world)->drawn;
    const auto note = [&](double Differences::* kind, Measure first, Measure last) {
      for (size_t i = first; i <= last; ++i) {
        const auto [low, high] =
            std::minmax({expected[frame - 1][i], expected[frame][i], expected[frame + 1][i]});
        worst.*kind = std::max(worst.*kind, std::abs(got[i] - std::clamp(got[i], low, high)) / most.*kind);
      }
    };
    note(&Differences::count, kCount, kCount);
    note(&Differences::color, kRed, kAlpha);
    if (!is_full(expected[frame]) || !is_full(got)) continue;
    note(&Differences::spread, kX, kAlongY);
    note(&Differences::size, kWidth, kHeight);
    note(&Differences::turn, kCos, kSin);
  }
  return worst;
}

}  // namespace mote::plain
