#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "import/plain/plain.h"

namespace mote::plain {

namespace {

// One section of the file.
struct Section {
  std::map<std::string, std::string> fields;
  std::vector<double> scaling, timeline, colors;
  bool active = true;

  bool is(const std::string& key, const std::string& value = "true") const {
    return fields.contains(key) && fields.at(key) == value;
  }
  double number(const std::string& key) const { return fields.contains(key) ? std::stod(fields.at(key)) : 0; }
  double pick(const std::string& name, Dice& dice) const {
    return dice.between(number(name + "Min"), number(name + "Max"));
  }
  bool varies() const { return timeline.size() > 1; }

  double along(const std::vector<double>& values, double t, size_t stride = 1, size_t channel = 0) const {
    if (timeline.empty()) return 0;
    size_t next = 1;
    while (next < timeline.size() && timeline[next] <= t) ++next;
    const double before = values[(next - 1) * stride + channel];
    if (next == timeline.size()) return before;
    return std::lerp(before, values[next * stride + channel],
                     (t - timeline[next - 1]) / (timeline[next] - timeline[next - 1]));
  }
};

using Sections = std::map<std::string, Section>;

std::vector<Sections> parse(const std::string& file) {
  std::vector<Sections> emitters;
  Section* section = nullptr;
  std::istringstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(" \r") + 1);
    if (line == "- Delay -") emitters.emplace_back();
    if (line.starts_with("- "))
      section = &emitters.back()[line == "- Scale -" ? "X Scale" : line.substr(2, line.size() - 4)];
    const size_t colon = line.find(": ");
    if (section == nullptr || colon == std::string::npos) continue;
    const std::string key = line.substr(0, colon);
    section->fields[key] = line.substr(colon + 2);
    section->active = !section->is("active", "false");
    if (key.ends_with("Count")) continue;
    if (key.starts_with("scaling")) section->scaling.push_back(section->number(key));
    if (key.starts_with("timeline")) section->timeline.push_back(section->number(key));
    if (key.starts_with("colors")) section->colors.push_back(section->number(key));
  }
  for (Sections& emitter : emitters) emitter.try_emplace("Y Scale", Section{.active = false});
  return emitters;
}

struct Roll {
  const Section* section = nullptr;
  double low = 0, rise = 0;

  double at(double t) const { return low + rise * section->along(section->scaling, t); }
};

struct Fleck {
  int life = 0, left = 0;
  double x = 0, y = 0, turn = 0, fixed_angle = 0;
  Roll width, height, velocity, angle, rotation, wind, gravity, opacity;

  double done() const { return 1 - static_cast<double>(left) / life; }
};

class PlainEmitter {
 public:
  PlainEmitter(const Sections& sections, double tall)
      : sections_(&sections),
        tall_(tall),
        aligned_(option("aligned")),
        most_(static_cast<size_t>(sections.at("Count").number("max"))) {}

  void step(int milliseconds, Dice& dice) {
    if (duration_ < 0) restart(dice);
    emit(milliseconds, dice);
    for (Fleck& fleck : flecks_) advance(fleck, kFrame, milliseconds);
    std::erase_if(flecks_, [](const Fleck& fleck) { return fleck.left <= 0; });
  }

  void draw(std::vector<Drawn>& into) const {
    const Section& tint = sections_->at("Tint");
    const bool adds = option("additive");
    for (const Fleck& fleck : flecks_) {
      const double t = fleck.done();
      const double alpha = std::clamp(fleck.opacity.at(t), 0.0, 1.0);
      const auto channel = [&](size_t i) { return tint.along(tint.colors, t, 3, i) * alpha; };
      const double width = fleck.width.at(t);
      const double height = fleck.height.section->active ? fleck.height.at(t) : width * tall_;
      into.push_back({fleck.x,
                      -fleck.y,
                      width,
                      height,
                      -fleck.turn * kDegree,
                      {channel(0), channel(1), channel(2), adds ? 0 : alpha}});
    }
  }

 private:
  bool option(const std::string& name) const { return sections_->at("Options").is(name); }

  Roll roll(const std::string& name, Dice& dice, bool whole = false) const {
    const Section& section = sections_->at(name);
    const auto pick = [&](const char* end) {
      return whole ? std::trunc(section.pick(end, dice)) : section.pick(end, dice);
    };
    const double low = pick("low");
    const bool adds = section.is("relative") && name != "Transparency";
    return {&section, low, pick("high") - (adds ? 0 : low)};
  }

  void restart(Dice& dice) {
    delay_ = roll("Delay", dice).low;
    clock_ -= std::abs(duration_);
    duration_ = roll("Duration", dice).low;
    emission_ = roll("Emission", dice, true);
    life_ = roll("Life", dice, true);
    offset_ = roll("Life Offset", dice, true);
    spawn_width_ = roll("Spawn Width", dice);
    spawn_height_ = roll("Spawn Height", dice);
  }

  void emit(int milliseconds, Dice& dice) {
    if (delay_ > 0) {
      delay_ -= milliseconds;
      return;
    }
    if (std::exchange(is_new_, false)) add(1, dice);
    if (clock_ < duration_) {
      clock_ += milliseconds;
    } else if (option("continuous")) {
      restart(dice);
    } else {
      return;
    }
    waited_ += milliseconds;
    const double rate = emission_.at(clock_ / duration_);
    if (rate > 0 && waited_ >= 1000 / rate) {
      add(std::floor(waited_ * rate / 1000 + 1e-9), dice);
      waited_ = std::fmod(waited_ + 1e-9, 1000 / rate);
    }
    add(sections_->at("Count").number("min") - static_cast<double>(flecks_.size()), dice);
  }

  void add(double count, Dice& dice) {
    for (int i = 0; i < count && flecks_.size() < most_; ++i) flecks_.push_back(born(dice));
  }

  void place(Fleck& fleck, double t, Dice& dice) const {
    const Section& spawn = sections_->at("Spawn Shape");
    const double width = spawn_width_.at(t);
    const double height = spawn_height_.at(t);
    double u = 0;
    double v = 0;
    if (spawn.is("shape", "line")) u = v = dice.unit();
    const bool is_ellipse = spawn.is("shape", "ellipse") && width != 0 && height != 0;
    if (is_ellipse && spawn.is("edges")) {
      fleck.fixed_angle = dice.unit() * (spawn.is("side", "top")      ? -179
                                         : spawn.is("side", "bottom") ? 179
                                                                      : 360);
      u = std::cos(fleck.fixed_angle * kDegree) / 2;
      v = std::sin(fleck.fixed_angle * kDegree) / 2;
    } else if (is_ellipse || spawn.is("shape", "square")) {
      do {
        u = dice.unit() - 0.5;
        v = dice.unit() - 0.5;
      } while (is_ellipse && std::hypot(u, v) > 0.5);
    }
    fleck.x = roll("X Offset", dice).low + u * width;
    fleck.y = roll("Y Offset", dice).low + v * height;
  }

  Fleck born(Dice& dice) {
    const double t = clock_ / duration_;
    if (life_.section->is("independent")) life_ = roll("Life", dice, true);
    if (offset_.section->is("independent")) offset_ = roll("Life Offset", dice, true);
    const auto life = static_cast<int>(life_.at(t));
    Fleck fleck{.life = life,
                .left = life,
                .width = roll("X Scale", dice),
                .height = roll("Y Scale", dice),
                .velocity = roll("Velocity", dice),
                .angle = roll("Angle", dice),
                .rotation = roll("Rotation", dice),
                .wind = roll("Wind", dice),
                .gravity = roll("Gravity", dice),
                .opacity = roll("Transparency", dice)};
    fleck.fixed_angle = fleck.angle.section->varies() ? 0 : fleck.angle.at(0);
    if (fleck.rotation.section->active)
      fleck.turn = fleck.rotation.at(0) + (aligned_ ? fleck.fixed_angle : 0);
    place(fleck, t, dice);
    const int skipped = std::min(static_cast<int>(offset_.at(t)), life - 1);
    if (skipped > 0) advance(fleck, skipped / 1000.0, skipped);
    return fleck;
  }

  void advance(Fleck& fleck, double seconds, int milliseconds) const {
    fleck.left -= milliseconds;
    if (fleck.left <= 0) return;
    const double t = fleck.done();
    const bool steers = fleck.angle.section->varies();
    const bool moves = fleck.velocity.section->active;
    const double angle = steers ? fleck.angle.at(t) : fleck.fixed_angle;
    if (fleck.rotation.section->varies() || (moves && aligned_ && !steers))
      fleck.turn = fleck.rotation.at(t) + (moves && aligned_ ? angle : 0);
    if (!moves) return;
    const double speed = fleck.velocity.at(t);
    fleck.x += (speed * std::cos(angle * kDegree) + fleck.wind.at(t)) * seconds;
    fleck.y += (speed * std::sin(angle * kDegree) + fleck.gravity.at(t)) * seconds;
  }

  const Sections* sections_;
  double tall_;
  bool aligned_;
  size_t most_;
  bool is_new_ = true;
  double delay_ = 0, duration_ = -1, clock_ = 0, waited_ = 0;
  Roll emission_, life_, offset_, spawn_width_, spawn_height_;
  std::vector<Fleck> flecks_;
};

class GdxSimulation : public Simulation {
 public:
  GdxSimulation(const std::string& file, double tall)
      : file_(std::make_shared<std::vector<Sections>>(parse(file))) {
    for (const Sections& sections : *file_) emitters_.emplace_back(sections, tall);
  }

  std::unique_ptr<Simulation> copy() const override { return std::make_unique<GdxSimulation>(*this); }

  // libGDX counts whole milliseconds.
  void step(Dice& dice) override {
    const int milliseconds = (frames_ + 1) * 1000 / 60 - frames_ * 1000 / 60;
    ++frames_;
    for (PlainEmitter& emitter : emitters_) emitter.step(milliseconds, dice);
  }

  void draw(std::vector<Drawn>& into) const override {
    for (const PlainEmitter& emitter : emitters_) emitter.draw(into);
  }

 private:
  std::shared_ptr<const std::vector<Sections>> file_;
  std::vector<PlainEmitter> emitters_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Simulation> libgdx(const std::string& file, double tall) {
  return std::make_unique<GdxSimulation>(file, tall);
}

}  // namespace mote::plain
