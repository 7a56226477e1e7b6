// What the library's effects share when they are written in plain C++.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "peers/by_hand.h"

namespace mote::bench::MOTE_PEER_SET {

inline constexpr float kTau = 2 * std::numbers::pi_v<float>;

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, float by) { return {a.x * by, a.y * by}; }

inline float unit(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
inline float arch(float t) { return 4 * unit(t) * (1 - unit(t)); }
inline Vec2 polar(float radius, float angle) { return {radius * std::cos(angle), radius * std::sin(angle)}; }

// NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative, and lround would slow the peer.
inline int nearest(float value) { return static_cast<int>(value + 0.5F); }

inline Color color_of(float r, float g, float b) {
  const auto channel = [](float value) {
    return static_cast<uint32_t>(nearest(std::clamp(value, 0.0F, 255.0F)));
  };
  return rgba(channel(r), channel(g), channel(b));
}

inline std::array<float, 3> channels_of(Color color) {
  return {static_cast<float>(red(color)), static_cast<float>(green(color)), static_cast<float>(blue(color))};
}

inline Color mixed(Color from, Color to, float t) {
  const auto a = channels_of(from);
  const auto b = channels_of(to);
  const auto at = [&](size_t c) { return a[c] + (b[c] - a[c]) * unit(t); };
  return color_of(at(0), at(1), at(2));
}

// Of an opaque colour.
inline Color faded(Color color, float share) {
  return (color & ~0xffU) | static_cast<uint32_t>(nearest(255 * unit(share)));
}

// The library's `heat` for one tint, worked out once.
class Heat {
 public:
  explicit Heat(Color tint) {
    const auto [r, g, b] = channels_of(tint);
    const Color deep = color_of(r * r / 560, g * g / 760, b * b / 560);
    for (size_t i = 0; i < colors_.size(); ++i) {
      const float t = static_cast<float>(i) / kLast;
      const float glare = 2.6F - 4 * t;
      colors_[i] = t < 0.4F ? mixed(kWhite, color_of(r * glare, g * glare, b * glare), t * 5)
                            : mixed(tint, deep, (t - 0.4F) / 0.6F);
    }
  }
  Color operator()(float cooled) const { return colors_[static_cast<size_t>(nearest(unit(cooled) * kLast))]; }

 private:
  static constexpr int kLast = 511;
  std::array<Color, kLast + 1> colors_{};
};

// How far a particle is through its life.
struct Life {
  explicit Life(int ticks) : step(1 / static_cast<float>(ticks)), done(-step) {}
  // At the start of a tick. False once the last has been shown.
  bool advance() { return (done += step) < 0.9999F; }
  bool is_last() const { return done + step >= 0.9999F; }
  // In a frame that is `behind` the last tick by that share of one.
  float shown(float behind) const { return std::max(done - step * behind, 0.0F); }

  float step;
  float done;
};

// Updates the living and drops the dead in one pass, in birth order.
template <class Particle, class Update>
void update_each(std::vector<Particle>& particles, Update update) {
  auto kept = particles.begin();
  for (Particle particle : particles) {
    if (!particle.life.advance()) continue;
    update(particle);
    *kept++ = particle;
  }
  particles.erase(kept, particles.end());
}

// A fixed set of instances, whose arrays keep their room from one play to the next. An Effect has kTickRate,
// a Palette, start, tick, draw, particles and is_playing.
template <class Effect, class Canvas>
class PlainSystem final : public ParticleSystem {
 public:
  explicit PlainSystem(int instances) : slots_(static_cast<size_t>(instances)) {}

  void play(mote_vec2 origin, mote_vec2 target) override {
    slots_.at(playing_++).start({origin.x, origin.y}, {target.x, target.y});
  }

  void advance(double seconds) override {
    for (owed_ += seconds * Effect::kTickRate; owed_ > 1 - 1e-9; owed_ -= 1) {
      for (size_t i = 0; i < playing_; ++i) slots_[i].tick(dice_);
      size_t kept = 0;
      for (size_t i = 0; i < playing_; ++i) {
        if (!slots_[i].is_playing()) continue;
        if (kept != i) std::swap(slots_[kept], slots_[i]);
        ++kept;
      }
      playing_ = kept;
    }
  }

  [[gnu::flatten]] void draw(Picture& picture) override {
    Canvas canvas(picture, static_cast<float>(1 - owed_));
    for (size_t i = 0; i < playing_; ++i) slots_[i].draw(palette_, canvas);
  }

  int instances() const override { return static_cast<int>(playing_); }

  uint32_t particles() const override {
    size_t count = 0;
    for (size_t i = 0; i < playing_; ++i) count += slots_[i].particles();
    return static_cast<uint32_t>(count);
  }

 private:
  std::vector<Effect> slots_;
  size_t playing_ = 0;
  typename Effect::Palette palette_;
  Dice dice_;
  double owed_ = 0;  // In ticks.
};

}  // namespace mote::bench::MOTE_PEER_SET
