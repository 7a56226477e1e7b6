// Plain simulations of what each format's own reader does, at 60 frames a second.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <numbers>
#include <random>
#include <string>
#include <vector>

namespace mote::plain {

constexpr double kFrame = 1.0 / 60;
constexpr double kDegree = std::numbers::pi / 180;

// A particle as it is drawn, with y downwards.
struct Drawn {
  double x = 0, y = 0;
  double width = 0, height = 0;
  double turn = 0;              // Radians, clockwise.
  std::array<double, 4> paint;  // Premultiplied, with no alpha if it is added.
  double image_x = 0;           // The middle of what it shows of its image, from 0 to 1.
};

class Dice {
 public:
  double unit() { return static_cast<double>(engine_()) / 4294967296.0; }
  double between(double a, double b) { return a + (b - a) * unit(); }

 private:
  std::mt19937 engine_{7};
};

class Simulation {
 public:
  virtual ~Simulation() = default;
  virtual void step(Dice& dice) = 0;
  virtual void draw(std::vector<Drawn>& into) const = 0;
  virtual std::unique_ptr<Simulation> copy() const = 0;
};

// `tall` is the image's height over its width. Settings have the names of a .plist.
using Settings = std::map<std::string, double>;
std::unique_ptr<Simulation> starling(const Settings& settings, double tall);
std::unique_ptr<Simulation> cocos(const Settings& settings);
std::unique_ptr<Simulation> libgdx(const std::string& file, double tall);

}  // namespace mote::plain
