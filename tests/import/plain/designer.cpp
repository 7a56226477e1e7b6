#include <algorithm>
#include <cmath>
#include <complex>

#include "import/plain/plain.h"

namespace mote::plain {

namespace {

using Point = std::complex<double>;

struct Drift {
  double value = 0;
  double per_second = 0;
};

struct Speck {
  double life = 0, age = 0;
  Point place, velocity;
  double outward = 0, sideways = 0;
  Drift radius, angle, size, turn;
  std::array<Drift, 4> color;
};

// The two readers differ in how they emit, in what they clamp, and in which way is up.
class DesignerSimulation : public Simulation {
 public:
  DesignerSimulation(Settings settings, bool is_cocos, double tall)
      : settings_(std::move(settings)), is_cocos_(is_cocos), tall_(tall) {
    if (!is_cocos) settings_["particleLifespan"] = std::max(get("particleLifespan"), 0.01);
    flip_ = is_cocos && get("yCoordFlipped") < 0 ? -1 : 1;
    orbits_ = get("emitterType") == 1;
    gravity_ = {get("gravityx"), get("gravityy")};
    most_ = static_cast<size_t>(get("maxParticles"));
    gap_ = get("particleLifespan") / get("maxParticles");
  }

  std::unique_ptr<Simulation> copy() const override { return std::make_unique<DesignerSimulation>(*this); }

  void step(Dice& dice) override { is_cocos_ ? step_as_cocos(dice) : step_as_starling(dice); }

  void draw(std::vector<Drawn>& into) const override {
    const double source = get("blendFuncSource");
    const double destination = get("blendFuncDestination");
    const bool adds = destination == 1 || destination == 772;
    const bool fades = source == 770 || (source == 1 && destination == 771);
    for (const Speck& speck : specks_) {
      const auto channel = [&](size_t i) { return std::clamp(speck.color[i].value, 0.0, 1.0); };
      const double share = fades ? channel(3) : 1;
      into.push_back({speck.place.real(),
                      speck.place.imag() * (is_cocos_ ? -1 : 1),
                      speck.size.value,
                      speck.size.value * tall_,
                      speck.turn.value,
                      {channel(0) * share, channel(1) * share, channel(2) * share, adds ? 0 : channel(3)}});
    }
  }

 private:
  double get(const std::string& name) const {
    const auto found = settings_.find(name);
    return found == settings_.end() ? 0 : found->second;
  }

  Speck born(Dice& dice) const {
    const auto pick_by = [&](const std::string& name, const std::string& variance) {
      return get(name) + get(variance) * dice.between(-1, 1);
    };
    const auto pick = [&](const std::string& name) { return pick_by(name, name + "Variance"); };
    Speck speck{.life = pick("particleLifespan")};
    if (speck.life <= 0) return speck;
    const auto drift = [&](double from, double to) { return Drift{from, (to - from) / speck.life}; };
    const auto ends_as_it_starts = [&](const char* name) { return is_cocos_ && get(name) == -1; };

    speck.place = {pick_by("", "sourcePositionVariancex"), pick_by("", "sourcePositionVariancey")};
    speck.angle = {pick("angle") * kDegree, pick("rotatePerSecond") * kDegree};
    speck.velocity = std::polar(1.0, speck.angle.value) * pick("speed");
    speck.outward = pick_by("radialAcceleration", "radialAccelVariance");
    speck.sideways = pick_by("tangentialAcceleration", "tangentialAccelVariance");
    const double radius = pick("maxRadius");
    speck.radius = drift(radius, ends_as_it_starts("minRadius") ? radius : pick("minRadius"));
    const double least = is_cocos_ ? 0 : 0.1;
    const double size = std::max(pick("startParticleSize"), least);
    speck.size = drift(
        size, ends_as_it_starts("finishParticleSize") ? size : std::max(pick("finishParticleSize"), least));
    speck.turn = drift(pick("rotationStart") * kDegree, pick("rotationEnd") * kDegree);
    if (is_cocos_ && !orbits_ && get("rotationIsDir") != 0) speck.turn.value = -std::arg(speck.velocity);
    const std::array<std::string, 4> names{"Red", "Green", "Blue", "Alpha"};
    for (size_t i = 0; i < 4; ++i) {
      const auto end = [&](const std::string& which) {
        const double value = pick_by(which + names[i], which + "Variance" + names[i]);
        return is_cocos_ ? std::clamp(value, 0.0, 1.0) : value;
      };
      speck.color[i] = drift(end("startColor"), end("finishColor"));
    }
    return speck;
  }

  void advance(Speck& speck, double seconds) const {
    speck.age += seconds;
    for (Drift* drift : {&speck.radius, &speck.angle, &speck.size, &speck.turn})
      drift->value += drift->per_second * seconds;
    for (Drift& drift : speck.color) drift.value += drift.per_second * seconds;
    if (orbits_) {
      speck.place =
          Point(-std::cos(speck.angle.value), -std::sin(speck.angle.value) * flip_) * speck.radius.value;
      return;
    }
    const Point away = speck.place / std::max(std::abs(speck.place), 0.01);
    speck.velocity += (gravity_ + away * Point(speck.outward, speck.sideways)) * seconds;
    speck.place += speck.velocity * seconds * flip_;
  }

  void step_as_cocos(Dice& dice) {
    if (get("duration") == -1 || elapsed_ == 0 || elapsed_ <= get("duration")) {
      if (specks_.size() < most_) owed_ += kFrame;
      for (; specks_.size() < most_ && owed_ >= gap_; owed_ -= gap_) specks_.push_back(born(dice));
    }
    elapsed_ += kFrame;
    std::erase_if(specks_, [](const Speck& speck) { return speck.life - speck.age - kFrame <= 1e-9; });
    for (Speck& speck : specks_) advance(speck, kFrame);
  }

  void step_as_starling(Dice& dice) {
    std::erase_if(specks_, [](const Speck& speck) { return speck.age >= speck.life - 1e-9; });
    for (Speck& speck : specks_) advance(speck, std::min(kFrame, speck.life - speck.age));
    if (get("duration") < 0 || elapsed_ < get("duration")) {
      for (owed_ += kFrame; owed_ > 0; owed_ -= gap_) {
        if (specks_.size() == most_) continue;
        Speck speck = born(dice);
        if (speck.life <= 0) continue;
        advance(speck, std::min(owed_, speck.life));
        specks_.push_back(speck);
      }
    }
    elapsed_ += kFrame;
  }

  Settings settings_;
  bool is_cocos_;
  double tall_;
  double flip_;
  bool orbits_;
  Point gravity_;
  size_t most_;
  double gap_;  // Seconds from one particle to the next.
  double owed_ = 0;
  double elapsed_ = 0;
  std::vector<Speck> specks_;
};

}  // namespace

std::unique_ptr<Simulation> starling(const Settings& settings, double tall) {
  return std::make_unique<DesignerSimulation>(settings, false, tall);
}

std::unique_ptr<Simulation> cocos(const Settings& settings) {
  return std::make_unique<DesignerSimulation>(settings, true, 1);
}

}  // namespace mote::plain
