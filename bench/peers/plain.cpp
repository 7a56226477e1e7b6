#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "kernel/one_lane.h"
#include "peers/by_hand.h"

namespace mote::bench::MOTE_PEER_SET {
namespace {

constexpr float kDegree = std::numbers::pi_v<float> / 180;

// A steady stream of particles that have `x`, `y`, `done` and `step`, kept in birth order.
template <class Particle>
class Stream final : public Native {
 public:
  Stream(int alive, double mean_life) : per_tick_(alive / mean_life) {
    particles_.reserve(static_cast<size_t>(alive) * 2);
  }

  Census census() override {
    Census census;
    for (const Particle& particle : particles_) census.add(particle.x, particle.y);
    return census;
  }

 private:
  uint64_t tick() override {
    for (owed_ += per_tick_; owed_ >= 1; owed_ -= 1) particles_.push_back(Particle::born(dice_));
    auto kept = particles_.begin();
    for (Particle particle : particles_) {
      if (particle.done >= 0.9999F) continue;
      particle.update();
      particle.done += particle.step;
      *kept++ = particle;
    }
    particles_.erase(kept, particles_.end());
    return particles_.size();
  }

  std::vector<Particle> particles_;
  Dice dice_;
  double per_tick_;
  double owed_ = 0;
};

struct Drop {
  static Drop born(Dice& dice) {
    const float speed = dice.between(300, 900);
    const float angle = dice.between(250, 290) * kDegree;
    return {
        0, 0, speed * std::cos(angle), speed * std::sin(angle), 0, 1 / std::nearbyint(dice.between(60, 120)),
        0};
  }

  void update() {
    vx *= 0.95F;
    vy = (vy + 200.0F / 60) * 0.95F;
    x += vx * (1.0F / 60);
    y += vy * (1.0F / 60);
    size = 3 * (1 - done);
  }

  float x, y, vx, vy, done, step, size;
};

using Channels = std::array<float, 4>;
using Bytes = std::array<uint8_t, 4>;

Bytes between(const Channels& from, const Channels& to, float share) {
  Bytes color{};
  for (size_t c = 0; c < 4; ++c)
    color[c] = static_cast<uint8_t>(std::lrint(from[c] + (to[c] - from[c]) * share));
  return color;
}

struct Swarmer {
  static Swarmer born(Dice& dice) {
    const float x = dice.between(0, 800);
    const float y = dice.between(0, 600);
    return {x, y, 0, 0, 0, 1 / std::floor(dice.between(120, 241)), {}};
  }

  // Mote's own formula for the noise, so that the flow is the same, inlined as plain arithmetic.
  [[gnu::flatten]] void update() {
    static constexpr std::array<Channels, 4> kStops{
        {{255, 255, 255, 255}, {255, 192, 64, 255}, {224, 48, 96, 255}, {32, 16, 64, 0}}};
    const auto flow = kernel::one_lane::Curl(x * 0.01F, y * 0.01F);
    vx = vx * 0.9F + flow.x * 20;
    vy = vy * 0.9F + flow.y * 20;
    x += vx * (1.0F / 60);
    y += vy * (1.0F / 60);
    const auto stop = static_cast<uint32_t>(done * 3);
    color = between(kStops[stop], kStops[stop + 1], done * 3 - static_cast<float>(stop));
  }

  float x, y, vx, vy, done, step;
  Bytes color;
};

class PlainBlast final : public Native {
 public:
  explicit PlainBlast(int radius) : radius_(static_cast<float>(radius)) {}

  Census census() override {
    Census census;
    constexpr int kSamples = 200;
    counting_ = &census;
    for (int i = 0; i < kSamples; ++i) tick();
    counting_ = nullptr;
    census.live /= kSamples;
    return census;
  }

 private:
  static constexpr int kSide = 61;
  static constexpr float kCentre = 30;

  struct Flame {
    float x, y, to_x, to_y, speed, green;
    int age;
  };
  struct Ember {
    float x, y;
    int born;
  };

  // NOLINTNEXTLINE(bugprone-incorrect-roundings): `at` is above -0.5, and lround would slow the peer.
  static int cell(float at) { return static_cast<int>(at + 0.5F); }

  uint64_t tick() override {
    drawn_ = 0;
    embers_.clear();
    bool spent = false;
    for (int tick = 0; tick < 3 || !flames_.empty() || (!embers_.empty() && tick < embers_.back().born + 3);
         ++tick) {
      if (tick < 3) spawn(tick);
      spent |= move_flames(tick, spent);
      for (const Ember& ember : embers_) {
        const int age = tick - ember.born;
        if (age >= 0 && age < 3) paint(ember.x, ember.y, 255, 1 - static_cast<float>(age) / 6);
      }
    }
    return drawn_;
  }

  void spawn(int tick) {
    const float slowing = std::abs(std::sin(static_cast<float>(tick)));
    for (int i = 0; i < 180; ++i) {
      const float angle = static_cast<float>(2 * (tick * 180 + i)) * kDegree;
      flames_.push_back({kCentre, kCentre, kCentre + radius_ * std::cos(angle),
                         kCentre + radius_ * std::sin(angle),
                         std::max(0.1F, 2 - dice_.between(0, 1) - slowing), 255, 0});
    }
  }

  // Returns whether any arrived.
  bool move_flames(int tick, bool spent) {
    bool any_arrived = false;
    auto kept = flames_.begin();
    for (Flame flame : flames_) {
      const float dx = flame.to_x - flame.x;
      const float dy = flame.to_y - flame.y;
      const float share = std::min(flame.speed / std::sqrt(dx * dx + dy * dy), 1.0F);
      flame.x += dx * share;
      flame.y += dy * share;
      const bool arrived = cell(flame.x) == cell(flame.to_x) && cell(flame.y) == cell(flame.to_y);
      any_arrived |= arrived;
      if (!spent && dice_.between(0, 1) < 0.3F)
        flame.green = std::nearbyint(flame.green * dice_.between(0.7F, 0.72F));
      paint(flame.x, flame.y, flame.green, static_cast<float>(flame.age) * (1 / 2.4F));
      flame.age += spent ? 1 : 0;
      if (spent && dice_.between(0, 1) < 0.01F) {
        embers_.insert(embers_.end(), {{flame.x, flame.y, tick + 1}, {flame.x, flame.y, tick + 2}});
      }
      if (!arrived && flame.age < 3) *kept++ = flame;
    }
    flames_.erase(kept, flames_.end());
    return any_arrived;
  }

  // From yellow with this much green, `cooled` of the way to dark red.
  void paint(float x, float y, float green, float cooled) {
    ++drawn_;
    if (counting_ != nullptr) counting_->add(x, y);
    if (!(x > -0.5F && y > -0.5F && x < kSide - 0.5F && y < kSide - 0.5F)) return;
    const Bytes color = between({255, green, 0, 255}, {0x85, 0x1e, 0, 255}, cooled);
    draw::Tile& tile = tiles_.data()[cell(y) * kSide + cell(x)];
    const auto mixed = [](int under, int over) {
      return static_cast<uint8_t>((under * 51 + over * 204 + 127) / 255);
    };
    tile = {U' ',
            {255, 255, 255, 255},
            {mixed(tile.bg.r, color[0]), mixed(tile.bg.g, color[1]), mixed(tile.bg.b, color[2]), 255}};
  }

  float radius_;
  std::vector<Flame> flames_;
  std::vector<Ember> embers_;
  std::vector<draw::Tile> tiles_ = std::vector<draw::Tile>(size_t{kSide} * kSide);
  Dice dice_;
  uint64_t drawn_ = 0;
  Census* counting_ = nullptr;
};

}  // namespace

Entrant plain_fountain(int alive) { return std::make_unique<Stream<Drop>>(alive, 90); }
Entrant plain_swarm(int alive) { return std::make_unique<Stream<Swarmer>>(alive, 180); }
Entrant plain_blast(int radius) { return std::make_unique<PlainBlast>(radius); }

}  // namespace mote::bench::MOTE_PEER_SET
