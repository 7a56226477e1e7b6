#include "importers/libgdx_values.h"

namespace mote::importers {

namespace {

constexpr size_t kMostInListParameter = 64;

class GdxParticleWriter {
 public:
  GdxParticleWriter(const GdxEmitter& emitter, const Sprite& sprite, const Tuning& tuning, GdxRun& run)
      : emitter_(emitter), sprite_(sprite), tuning_(tuning), run_(run) {}

  Particle write() {
    write_life();
    write_place();
    write_motion();
    write_image();
    write_size();
    write_color();
    if (emitter_.additive) birth().add("blend = :add");
    if (emitter_.attached) birth().add("attached = true");
    return std::move(particle_);
  }

 private:
  Block& birth() { return particle_.birth; }

  Picked tunable(const GdxValue& value, Block* block, const std::string& name) {
    return {value, pick(value.low), tuning_.in_full ? tuning_.high_of(name, value) : pick(value.high), block,
            name};
  }

  // A curve gets a line of its own.
  Term named(const std::string& name, const Term& value) {
    constexpr size_t kShort = 36;
    return value.varies && value.text.size() > kShort ? particle_.each.define(name, value) : value;
  }

  Block* picks_for(const GdxValue& value) { return value.independent ? nullptr : &run_.picks; }

  void write_life() {
    const Term life = tunable(emitter_.life, picks_for(emitter_.life), "life").at(run_.done);
    t_ = particle_.live(life, {emitter_.life.reach().least, typical_of(emitter_.life),
                               run_.is_crowded ? LastFrame::Hidden : LastFrame::Skipped});
  }

  void write_place() {
    particle_.displace(pick(emitter_.x_offset.low), pick(emitter_.y_offset.low));
    const Term x = Picked(emitter_.spawn_width, &run_.picks, "width").at(run_.done);
    const Term y = Picked(emitter_.spawn_height, &run_.picks, "height").at(run_.done);
    const auto around = [](const Term& most) {
      return most.number ? jitter(*most.number) : call("jitter", {most});
    };
    const Term chance = call("rand", {});
    switch (emitter_.shape) {
      case SpawnShape::Point: break;
      case SpawnShape::Square: particle_.displace(around(x), around(y)); break;
      case SpawnShape::Line:
        if (x.is(0) || y.is(0)) {
          particle_.displace(x * chance, y * chance);
        } else {
          birth().shift("pos", vec2(x, y) * chance);
        }
        break;
      case SpawnShape::Ellipse:
        if (!x.is(0) && !y.is(0)) write_ellipse(x, y);
        break;
    }
  }

  void write_ellipse(const Term& x, const Term& y) {
    const bool is_round = x.text == y.text;
    const Term radius = is_round ? x : 1.0;
    if (emitter_.edge) rim_ = birth().define("rim", pick(*emitter_.edge));
    const Term point = rim_ ? polar(radius, *rim_) : call("in_circle", {Term("vec2(0.0, 0.0)"), radius});
    birth().shift("pos", is_round ? point : point * vec2(x, y));
  }

  void write_motion() {
    const Picked pace = tunable(emitter_.velocity, &birth(), "pace");
    const Picked angle(emitter_.angle, &birth(), "angle");
    const Picked wind(emitter_.wind, &birth(), "wind");
    const Picked gravity(emitter_.gravity, &birth(), "gravity");
    // From the rim of an ellipse it flies outwards, unless its angle has a timeline.
    const auto course_at = [&](const Term& t) {
      return rim_ && !emitter_.angle.has_timeline ? *rim_ : angle.at(t);
    };
    const Term course = named("course", course_at(t_));

    // Wind and gravity are speeds, which libGDX adds only if velocity is on.
    if (emitter_.velocity.active) {
      const Term thrown = polar(named("forward", pace.at(t_)), course);
      const Term across = named("blown", wind.at(t_));
      const Term velocity = thrown + vec2(across, named("falling", gravity.at(t_)));
      const bool is_steady = !velocity.varies && !velocity.is(0);
      particle_.each.shift("pos", (is_steady ? birth().define("vel", velocity) : velocity) * Term("dt"));
    }
    if (emitter_.life_offset.reach().most > 0) {
      const Term t = write_head_start();
      const Term velocity = polar(pace.at(t), course_at(t)) + vec2(wind.at(t), gravity.at(t));
      if (emitter_.velocity.active) birth().shift("pos", velocity * Term("skipped") * Term("dt"));
    }
    write_rotation(course, angle.at(t_));
  }

  // Returns the share of its life that it skips. libGDX covers that in one step.
  Term write_head_start() {
    const Term offset = Picked(emitter_.life_offset, picks_for(emitter_.life_offset), "offset").at(run_.done);
    const Term skipped =
        birth().define("skipped", call("clamp", {call("seconds", {offset}), whole(0), Term("lifetime - 1")}));
    birth().set("age", skipped);
    return birth().define("head_start", Term("to_float(skipped) / max(lifetime, 1)"));
  }

  // Whether `aligned` counts depends on which other values are on, and which have timelines.
  void write_rotation(const Term& course, const Term& angle) {
    const bool moves = emitter_.velocity.active;
    const bool steers = emitter_.angle.has_timeline;
    const bool spins = emitter_.rotation.has_timeline;
    const bool aligns =
        emitter_.aligned && (moves ? spins || !steers : emitter_.rotation.active && !spins && !steers);
    const Term turn = named("turn", Picked(emitter_.rotation, &birth(), "turn").at(t_));
    const Term rotation = radians(aligns ? turn + (moves ? course : angle) : turn);
    if (!rotation.is(0)) particle_.set("rotation", rotation);
  }

  void write_image() {
    sprite_.write_into(birth());
    const auto frames = static_cast<double>(sprite_.frames.size());
    if (frames == 1) return;
    if (emitter_.sprite_mode == SpriteMode::Random) {
      birth().set("image.frame", call("rand_int", {whole(0), whole(frames - 1)}));
    } else {
      particle_.set("image.frame", call("min", {call("to_int", {t_ * whole(frames)}), whole(frames - 1)}));
    }
  }

  // A size is that of the frame that a particle starts with. This is how much larger its cell is.
  Term cell_scale(const std::string& name, double Extent::* side) {
    std::vector<Term> scales;
    scales.reserve(sprite_.frames.size());
    for (const Extent& frame : sprite_.frames) scales.emplace_back(sprite_.cell.*side / frame.*side);
    const bool all_alike =
        std::ranges::all_of(scales, [&](const Term& scale) { return scale.text == scales[0].text; });
    if (all_alike || emitter_.sprite_mode != SpriteMode::Random) return scales[0];
    return birth().define(name, Term(list(scales).text + "[image.frame]"));
  }

  void write_size() {
    const Term radius = tunable(emitter_.x_size, &birth(), "radius").at(t_);
    const Term x_scale = cell_scale("zoom", &Extent::width);
    if (emitter_.y_size.active) {
      const Term x = named("wide", radius) * x_scale;
      const Term y = named("tall", Picked(emitter_.y_size, &birth(), "tall").at(t_));
      particle_.set("look.stretch", call("vec2", {x, y * cell_scale("zoom_y", &Extent::height)}));
      return;
    }
    const Term size = radius * x_scale;
    const Term tall = sprite_.cell.height / sprite_.cell.width;
    // A negative size turns the image over, which a stretch can do.
    if (emitter_.x_size.reach().least < 0 && !size.is(0)) {
      particle_.set("look.stretch", vec2(1.0, tall) * size);
      return;
    }
    particle_.set("size", size);
    if (!tall.is(1)) birth().set("look.stretch", vec2(1.0, tall));
  }

  Term tint() {
    const std::vector<Key>& keys = emitter_.tint;
    if (keys.size() == 1)
      return tuning_.effect.parameter(tuning_.prefix + "tint", color(keys[0].value), "color");
    const Term colors = colors_of(keys);
    if (keys.size() > kMostInListParameter) return gradient(keys, colors, t_);
    return gradient(keys, tuning_.effect.parameter(tuning_.prefix + "colors", colors, "[]color"), t_);
  }

  void write_color() {
    const Term opacity = named("opacity", Picked(emitter_.opacity, &birth(), "opacity").at(t_));
    particle_.set("fg", opacity.is(1) ? tint() : call("fade", {tint(), opacity}));
  }

  const GdxEmitter& emitter_;
  const Sprite& sprite_;
  const Tuning& tuning_;
  GdxRun& run_;
  Particle particle_;
  Term t_ = 0.0;             // The share of its life that has passed.
  std::optional<Term> rim_;  // Its angle on the rim of an ellipse.
};

}  // namespace

Particle write_gdx_particle(const GdxEmitter& emitter, const Sprite& sprite, const Tuning& tuning,
                            GdxRun& run) {
  return GdxParticleWriter(emitter, sprite, tuning, run).write();
}

}  // namespace mote::importers
