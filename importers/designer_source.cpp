#include <algorithm>
#include <cmath>

#include "importers/designer.h"

namespace mote::importers {

namespace {

// With fewer particles than this, it shows that Starling's first one comes at once.
constexpr double kFewInDesign = 50;

class DesignerWriter {
 public:
  explicit DesignerWriter(const Designer& design) : design_(design) {}

  Effect write() {
    Block emitter;
    write_emission(emitter);
    write_life();
    if (design_.orbits) {
      write_orbit();
    } else {
      write_flight();
    }
    write_size();
    write_rotation();
    write_color();
    write_image();
    particle_.write_into(emitter);
    effect_.body.nest("emitter", emitter);
    return std::move(effect_);
  }

 private:
  // Its middle is a parameter, unless that is 0.
  Term tunable(const std::string& name, const Spread& spread) {
    const Term middle = spread.middle;
    return (middle.is(0) ? middle : effect_.parameter(name, middle)) + jitter(spread.variance);
  }

  static Term fixed(const Spread& spread) { return between(spread.least(), spread.most()); }

  // From `start` to `end` over its life.
  Term over_life(const std::string& name, const Term& start, const Term& end) {
    const Term first = particle_.birth.keep("first_" + name, start);
    return lerp(first, particle_.birth.keep("last_" + name, end), t_);
  }

  void write_emission(Block& emitter) {
    const Term particles = effect_.parameter("particles", whole(design_.most_particles));
    if (design_.duration) {
      const bool never_runs = design_.by_starling && *design_.duration == 0;
      emitter.set("lifetime", ticks(*design_.duration,
                                    never_runs ? 0 : std::floor(*design_.duration * kTickRate + 1e-4) + 1));
    } else {
      emitter.add("lifetime = forever");
    }
    const Term rate = particles / Term("life");
    if (design_.life.middle * kTickRate <= 1) {
      emitter.set("count", particles);
    } else if (design_.by_starling && design_.most_particles < kFewInDesign) {
      emitter.set("count", rate * Term("dt") + Term("(if age == 0 do 1 else 0 end)"));
    } else {
      emitter.set("rate", rate);
    }
    emitter.set("limit.alive", particles);
  }

  void write_life() {
    const Spread& life = design_.life;
    const double shortest = std::max(life.least(), 0.0);
    t_ = particle_.live(tunable("life", life), {shortest, (shortest + life.most()) / 2,
                                                design_.by_starling ? LastFrame::Shown : LastFrame::Skipped});
  }

  // Starling's particles are born between frames, which shows in the motion of those that live under a
  // second.
  bool starts_mid_frame() const { return design_.by_starling && design_.life.most() < 1; }

  Term starting_angle() {
    // Any whole number of turns is every direction alike.
    const bool all_round = design_.angle.variance > 0 && std::fmod(design_.angle.variance, 180) == 0;
    if (all_round) return jitter(180);
    return effect_.parameter("angle", design_.angle.middle) + jitter(design_.angle.variance);
  }

  void write_orbit() {
    Block& birth = particle_.birth;
    // Starling's circle moves with the emitter, and cocos2d's stays where it began.
    const Term centre = design_.by_starling ? Term("origin") : birth.define("home", Term("pos"));
    const Change& change = design_.distance;
    const Term start = tunable("start_distance", change.start);
    const Term distance = change.end ? over_life("distance", start, tunable("end_distance", *change.end))
                                     : birth.keep("first_distance", start);
    const Term first_angle = birth.keep("first_angle", starting_angle());
    const Term turning = birth.keep("turning", tunable("orbit_speed", design_.orbit_speed));
    const Term elapsed = (varying("age") + (starts_mid_frame() ? 0.5 : whole(1))) * Term("dt");
    particle_.each.set("pos", centre + polar(distance, first_angle + turning * elapsed));
  }

  Term acceleration() {
    Block& birth = particle_.birth;
    const Term gravity = vec2(design_.gravity_x, design_.gravity_y);
    const Term falling = gravity.is(0) ? gravity : effect_.parameter("gravity", gravity);
    const Term away = particle_.each.define("away", varying("normalize(pos - home)"));
    const Term outward = birth.keep("push", tunable("outward", design_.outward));
    const Term sideways = birth.keep("swirl", tunable("sideways", design_.sideways));
    return falling + away * outward + call("perpendicular", {away}) * sideways;
  }

  void write_flight() {
    particle_.birth.define("home", Term("pos"));
    particle_.displace(jitter(design_.scatter_x), jitter(design_.scatter_y));
    const Term pace = tunable("pace", design_.speed);
    const Term thrown = polar(pace, starting_angle());
    const Term velocity = particle_.birth.define("vel", thrown.is(0) ? Term("vec2(0.0, 0.0)") : thrown);
    const Term pull = acceleration();
    const Term step = starts_mid_frame()
                          ? particle_.each.define("step", Term("if age == 0 do dt / 2.0 else dt end"))
                          : Term("dt");
    particle_.each.shift("vel", pull * step);
    if (!thrown.is(0) || !pull.is(0)) particle_.each.shift("pos", velocity * step);
  }

  Term size_at(const std::string& name, const Spread& size) {
    if (size.most() <= 0) return 0.0;
    const Term value = tunable(name, size);
    return size.least() < 0 ? call("max", {value, 0.0}) : value;
  }

  void write_size() {
    const Term start = size_at("start_size", design_.size.start);
    particle_.set(
        "size", design_.size.end ? over_life("size", start, size_at("end_size", *design_.size.end)) : start);
  }

  void write_image() {
    design_.sprite.write_into(particle_.birth);
    // cocos2d makes any image square.
    const Term tall = design_.sprite.cell.height / design_.sprite.cell.width;
    if (design_.by_starling && !tall.is(1)) particle_.birth.set("look.stretch", vec2(1.0, tall));
    if (design_.blend != "alpha") particle_.birth.add("blend = :" + std::string(design_.blend));
  }

  void write_rotation() {
    const Term start = fixed(design_.rotation.start);
    const Term end = fixed(*design_.rotation.end);
    if (!design_.facing) {
      const Term turned = radians(over_life("turn", start, end));
      if (!turned.is(0)) particle_.set("rotation", turned);
      return;
    }
    const Term facing =
        particle_.birth.define("first_turn", Term("atan2(vel.y, vel.x)") + radians(*design_.facing));
    particle_.set("rotation", facing + radians(particle_.birth.keep("spin", end - start) * t_));
  }

  const Spread& channel(size_t index, bool at_end) const {
    return at_end ? *design_.channels[index].end : design_.channels[index].start;
  }

  // The red, green and blue of the parameter `name`, each with its variance.
  std::vector<Term> varied_channels(const std::string& name, bool at_end) const {
    std::vector<Term> channels;
    for (size_t i = 0; i < 3; ++i) {
      const Spread& spread = channel(i, at_end);
      const double excess = spread.middle - std::clamp(spread.middle, 0.0, 1.0);
      channels.push_back(Term(name + "." + "rgb"[i]) + std::round(255 * excess) +
                         jitter(std::round(255 * spread.variance)));
    }
    return channels;
  }

  Term middle_color(bool at_end) const {
    return color({channel(0, at_end).middle, channel(1, at_end).middle, channel(2, at_end).middle});
  }

  Term end_color(const std::string& name, bool at_end) {
    const Term middle = effect_.parameter(name, middle_color(at_end), "color");
    const Term varied = call("rgb", varied_channels(name, at_end));
    return varied.random ? varied : middle;
  }

  // Starling clamps a channel on every frame, and not its two ends, which shows if they are well outside.
  bool overshoots() const {
    const auto is_outside = [](const Spread& spread) { return spread.least() < -0.1 || spread.most() > 1.1; };
    return design_.by_starling &&
           std::any_of(design_.channels.begin(), design_.channels.begin() + 3, [&](const Change& change) {
             return is_outside(change.start) || is_outside(*change.end);
           });
  }

  Term hue() {
    const Term start = end_color("start_color", false);
    const Term end = end_color("end_color", true);
    if (overshoots()) {
      const std::vector<Term> first = varied_channels("start_color", false);
      const std::vector<Term> last = varied_channels("end_color", true);
      return call("rgb", {over_life("red", first[0], last[0]), over_life("green", first[1], last[1]),
                          over_life("blue", first[2], last[2])});
    }
    if (!start.random && !end.random && middle_color(false).text == middle_color(true).text)
      return effect_.parameter("tint", middle_color(false), "color");
    return call("color_lerp",
                {particle_.birth.keep("first_color", start), particle_.birth.keep("last_color", end), t_});
  }

  Term opacity_at(const Spread& alpha) const {
    if (design_.by_starling || (alpha.least() >= 0 && alpha.most() <= 1)) return fixed(alpha);
    if (alpha.least() >= 1 || alpha.most() <= 0) return alpha.least() >= 1 ? 1.0 : 0.0;
    return call("clamp", {fixed(alpha), 0.0, 1.0});
  }

  // Opacity is apart from colour, since Mote gives transparent black no hue and the originals do.
  void write_color() {
    const Term tint = hue();
    const Term opacity = over_life("opacity", opacity_at(channel(3, false)), opacity_at(channel(3, true)));
    particle_.set("fg", opacity.is(1) ? tint : call("fade", {tint, opacity}));
  }

  const Designer& design_;
  Effect effect_;
  Particle particle_;
  Term t_ = 0.0;  // The share of its life that has passed.
};

}  // namespace

Effect write_designer(const Designer& design) { return DesignerWriter(design).write(); }

}  // namespace mote::importers
