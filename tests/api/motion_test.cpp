// Motion as a 2D game sees it in its vertices, at several frame rates, tick rates and time scales.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "api/harness.h"

namespace api_test {
namespace {

constexpr double kPixelsASecond = 600;
constexpr double kNear = 0.02;

struct Shape {
  double x = 0, y = 0;
  double length = 0;  // Of its first edge.
  double width = 0;   // Of the whole, along x.
  double angle = 0;
  mote_rgba color{};
  mote_vec2 corner{};
};

class Motion : public testing::TestWithParam<std::tuple<int, int, float>> {
 protected:
  const double frame_ = 1.0 / std::get<0>(GetParam());
  const int tick_rate_ = std::get<1>(GetParam());
  const float time_scale_ = std::get<2>(GetParam());
  // The real time that one of the instance's ticks takes.
  const double tick_ = 1.0 / (tick_rate_ * double{time_scale_});
  World world_{{.interpolate = true, .particles = 4096, .recording_bytes = 1 << 20}};

  void load(const std::string& emitter, const std::string& particle) {
    EXPECT_OK(world_, load_source("fx.mote", "effect fx() do\nspace = :pixels; tick_rate = " +
                                                 std::to_string(tick_rate_) + "\nemitter do\n" + emitter +
                                                 "\nparticle do\nshape = :square; size = 4\n" + particle +
                                                 "\nend end end"));
  }

  mote_instance start(mote_vec2 origin = {}, const mote_play_options& options = {}) {
    const mote_instance instance = play(world_, "fx", origin, {1e5F, 0}, options);
    EXPECT_OK(world_, set_time_scale(instance, time_scale_));
    return instance;
  }

  void pass_frame() { EXPECT_OK(world_, advance(frame_)); }
  // At least that many, and as many of the world's clock.
  int frames_for(double ticks) const {
    return static_cast<int>(std::ceil(ticks * std::max(tick_, 1.0 / tick_rate_) / frame_));
  }
  void pass_ticks(double ticks) {
    for (int frame = frames_for(ticks); frame > 0; --frame) pass_frame();
  }

  std::vector<Shape> shapes(mote_mesh mesh = {}, uint32_t room = 400) {
    std::vector<mote_vertex> vertices(size_t{4} * room);
    std::vector<int32_t> indices(size_t{6} * room);
    std::array<mote_run, 4> runs{};
    mesh.vertices = vertices.data();
    mesh.indices = indices.data();
    mesh.runs = runs.data();
    mesh.vertex_room = 4 * room;
    mesh.index_room = 6 * room;
    mesh.run_room = runs.size();
    EXPECT_OK(world_, draw_vertices(mesh));
    EXPECT_EQ(mesh.dropped, 0U);
    std::vector<Shape> found;
    for (size_t first = 0; first < mesh.vertex_count; first += 4) {
      const mote_vec2 a = vertices[first].position;
      const mote_vec2 b = vertices[first + 1].position;
      Shape shape{.length = std::hypot(b.x - a.x, b.y - a.y),
                  .angle = std::atan2(b.y - a.y, b.x - a.x),
                  .color = vertices[first].color,
                  .corner = a};
      for (size_t i = first; i < first + 4; ++i) {
        shape.x += vertices[i].position.x / 4.0;
        shape.y += vertices[i].position.y / 4.0;
        shape.width = std::max<double>(shape.width, std::abs(vertices[i].position.x - a.x));
      }
      found.push_back(shape);
    }
    return found;
  }
  Shape shape(const mote_mesh& mesh = {}) { return shapes(mesh).at(0); }

  // Moves along x as a game would, and calls `look` with its place after each frame.
  template <class Look>
  void fly(mote_instance ship, int frames, Look look) {
    for (int frame = 1; frame <= frames; ++frame) {
      const auto x = static_cast<float>(kPixelsASecond * frame_ * frame);
      EXPECT_OK(world_, glide(ship, {x, 0}, {x, 0}, frame_));
      pass_frame();
      look(frame, x);
    }
  }
};

TEST_P(Motion, ADotTakesEvenSteps) {
  load("", "speed = 600 * dt");
  start();
  pass_ticks(3);
  double x = shape().x;
  for (int frame = 0; frame < frames_for(12); ++frame) {
    pass_frame();
    const double before = std::exchange(x, shape().x);
    ASSERT_NEAR(x - before, kPixelsASecond * time_scale_ * frame_, kNear) << frame;
  }
}

TEST_P(Motion, AGlideLeavesEvenGaps) {
  load("lifetime = forever", "");
  fly(start(), frames_for(14), [](int, float) {});
  const std::vector<Shape> puffs = shapes();
  ASSERT_GT(puffs.size(), 10U);
  for (size_t i = 2; i < puffs.size(); ++i)
    ASSERT_NEAR(puffs[i].x - puffs[i - 1].x, kPixelsASecond * tick_, kNear) << i;
  expect_replays(world_);
}

TEST_P(Motion, AMoveIsStillMadeAtOnce) {
  load("lifetime = forever", "");
  const mote_instance ship = start();
  pass_ticks(2);
  EXPECT_OK(world_, move(ship, {50, 0}, {}));
  pass_ticks(4);
  const std::vector<Shape> puffs = shapes();
  EXPECT_NEAR(puffs.back().x, 50, kNear);
  EXPECT_LE(
      std::ranges::count_if(puffs, [](const Shape& puff) { return puff.x > kNear && puff.x < 50 - kNear; }),
      0);
}

TEST_P(Motion, ATeleportIsAJump) {
  for (const char* look : {"", "shape = :streak"}) {
    load("lifetime = forever; count = 1; each do count = 0 end", std::string("attached = true\n") + look);
    EXPECT_OK(world_, kill_all());
    const mote_instance ship = start({800, 0});
    pass_ticks(3);
    EXPECT_OK(world_, teleport(ship, {}, {}));
    for (int frame = 0; frame < frames_for(3); ++frame) {
      const Shape drawn = shape();
      ASSERT_TRUE(std::abs(drawn.x) < kNear || std::abs(drawn.x - 800) < kNear) << drawn.x;
      ASSERT_LT(drawn.width, 20);
      pass_frame();
    }
    EXPECT_NEAR(shape().x, 0, kNear);
  }
}

TEST_P(Motion, AShieldStaysOnAGlidingShip) {
  load("", "attached = true");
  fly(start(), frames_for(12), [&](int frame, float x) {
    if (frame >= frames_for(3)) {
      EXPECT_NEAR(shape().x, x, kNear) << frame;
    }
  });
}

TEST_P(Motion, AttachedWrittenOutAsFalseChangesNothing) {
  std::vector<std::vector<double>> trails;
  for (const char* particle : {"attached = false", ""}) {
    load("lifetime = forever; spacing = 10", particle);
    EXPECT_OK(world_, kill_all());
    const mote_instance ship = start();
    pass_ticks(2);
    EXPECT_OK(world_, move(ship, {50, 0}, {}));
    pass_ticks(4);
    std::vector<double>& trail = trails.emplace_back();
    for (const Shape& puff : shapes()) {
      if (puff.x > 1) trail.push_back(std::round(puff.x));
    }
    EXPECT_EQ(trail, (std::vector<double>{10, 20, 30, 40, 50})) << particle;
  }
}

TEST_P(Motion, AHeadingOutlastsItsSpeed) {
  load("", "vel = vec2(0, 3)\neach do vel.y = max(vel.y - 1, 0.0); pos += vel; rotation = heading end");
  start();
  pass_ticks(3);
  for (int frame = 0; frame < frames_for(6); ++frame) {
    ASSERT_NEAR(shape().angle, std::numbers::pi / 2, 0.01) << frame;
    pass_frame();
  }
}

TEST_P(Motion, TransparentHasNoHue) {
  for (const char* half : {"color_lerp(:orange, :transparent, t)", "gradient([:orange, :transparent], t)",
                           "oklab_lerp(:orange, :transparent, t)", "color_lerp(:transparent, :orange, t)"}) {
    load("", std::string("t = 0.5 + rand() * 1e-9; fg = ") + half);
    EXPECT_OK(world_, kill_all());
    start();
    pass_ticks(3);
    const mote_rgba color = shape().color;
    EXPECT_TRUE(color.r >= 254 && std::abs(color.g - 165) <= 1 && color.b <= 1 &&
                std::abs(color.a - 128) <= 1)
        << half;
  }
}

TEST_P(Motion, SizeRotationAndAlphaGlideToo) {
  load("",
       "each do size = 4 + age * 30 * dt; rotation = age * dt; fg = fade(:white, 1 - age * dt * 0.5) end");
  start();
  pass_ticks(3);
  const double time = frame_ * time_scale_;
  Shape now = shape();
  for (int frame = 0; frame < frames_for(5); ++frame) {
    pass_frame();
    const Shape before = std::exchange(now, shape());
    ASSERT_NEAR(now.length - before.length, 60 * time, kNear) << frame;
    ASSERT_NEAR(now.angle - before.angle, time, 0.002) << frame;
    ASSERT_NEAR(before.color.a - now.color.a, 127.5 * time, 2) << frame;
  }
}

TEST_P(Motion, PixelArtLandsOnWholePixels) {
  load("", "pos += vec2(13.42, 0.3); speed = 24.7 * dt");
  start();
  pass_ticks(3);
  const mote_draw_options whole{.size = sizeof whole, .whole_pixels = true};
  for (int frame = 0; frame < frames_for(4); ++frame) {
    const mote_vec2 smooth = shape().corner;
    const mote_vec2 snapped = shape({.options = &whole}).corner;
    ASSERT_TRUE(snapped.x == std::round(snapped.x) && snapped.y == std::round(snapped.y)) << snapped.x;
    ASSERT_NEAR(snapped.x, smooth.x, 0.5);
    pass_frame();
  }
}

TEST_P(Motion, OnlyWhatIsOnScreenTakesRoom) {
  load("count = 80", "pos = in_circle(pos, 50)");
  for (int i = 0; i < 50; ++i) start({static_cast<float>(1000 * i), 0});
  pass_ticks(2);
  const std::vector<Shape> seen = shapes({.camera = {48'700, -200}, .screen = {640, 480}}, 1000);
  EXPECT_EQ(seen.size(), 80U);
  for (const Shape& drawn : seen) EXPECT_NEAR(drawn.x, 300, 51);
}

TEST_P(Motion, ALoopCanCarryOnWithNewCode) {
  load("lifetime = forever", "lifetime = 2; fg = :red");
  const mote_instance follower = start({}, {.follows_reloads = true});
  start({100, 0});
  pass_ticks(3);
  load("lifetime = forever", "lifetime = 2; fg = :blue");
  EXPECT_OK(world_, move(follower, {-100, 0}, {}));
  pass_ticks(6);
  const std::vector<Shape> puffs = shapes();
  EXPECT_TRUE(std::ranges::any_of(puffs, [](const Shape& puff) { return puff.x < 0; }));
  for (const Shape& puff : puffs) EXPECT_EQ(puff.color.b, puff.x < 0 ? 255 : 0) << puff.x;
  expect_replays(world_);
}

TEST_P(Motion, APoseTurnsScalesFlipsAndTintsAsItPlays) {
  load("", "pos += vec2(10, 0)");
  const mote_instance instance = start({100, 100});
  pass_ticks(2);
  EXPECT_OK(world_, set_pose(instance, std::numbers::pi_v<float> / 2, {-2, 2}, {255, 0, 255, 128}));
  const Shape posed = shape();
  EXPECT_NEAR(posed.x, 100, kNear);
  EXPECT_NEAR(posed.y, 80, kNear);
  EXPECT_NEAR(posed.length, 16, kNear);
  EXPECT_TRUE(posed.color.r == 255 && posed.color.g == 0 && posed.color.a == 128);
  EXPECT_EQ(world_.set_pose(instance, NAN), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(world_.glide(instance, {}, {}, -1), MOTE_BAD_ARGUMENT);
  pass_ticks(1);
  expect_replays(world_);
  EXPECT_NEAR(shape().y, 80, kNear);
}

INSTANTIATE_TEST_SUITE_P(Rates, Motion,
                         testing::Combine(testing::Values(30, 60, 144), testing::Values(20, 60),
                                          testing::Values(1.0F, 0.9F, 0.25F, 2.0F)));

}  // namespace
}  // namespace api_test
