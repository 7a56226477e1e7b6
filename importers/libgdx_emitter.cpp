#include <cmath>
#include <set>

#include "importers/libgdx_values.h"
#include "importers/names.h"

namespace mote::importers {

namespace {

// Below this many particles, one more or less shows.
constexpr double kFewInEmitter = 50;
// In a run of fewer seconds than this, it shows that libGDX's clock starts a frame in.
constexpr double kShortRun = 1;
constexpr size_t kMostEmittersTunedInFull = 2;

class GdxEmitterWriter {
 public:
  GdxEmitterWriter(const GdxEmitter& emitter, const Tuning& tuning) : emitter_(emitter), tuning_(tuning) {}

  Block write(const Sprite& sprite) {
    const bool has_clock = emitter_.continuous || emitter_.duration.low.least < kShortRun;
    const Term period = run_.picks.keep("period", pick(periods()));
    done_ = has_clock ? call("min", {Term("clock") / period, 1.0}) : Term("life_done");
    run_.done = has_clock ? done_ : Term("emitter.life_done");

    run_.is_crowded = is_crowded();

    Block body;
    write_amount(body);
    Particle particle = write_gdx_particle(emitter_, sprite, tuning_, run_);
    if (body.reads("living")) {
      particle.birth.add("living += 1");
      particle.birth.add("on death do living -= 1 end");
    }
    particle.write_into(body);
    return with_timing(body, period);
  }

 private:
  Interval periods() const {
    constexpr double kShortest = 0.001;
    return {std::max(emitter_.duration.low.least, kShortest),
            std::max(emitter_.duration.low.most, kShortest)};
  }

  bool only_its_first() const { return emitter_.emission.reach().most <= 0 && emitter_.least_particles <= 0; }

  // How many live at once if it spawns at `rate`, and each lives for `life`.
  double crowd(double rate, double life, double period) const {
    return rate * (emitter_.continuous ? life : std::min(life, period + 1 / kTickRate));
  }

  double typical_crowd() const {
    return std::min(crowd(typical_of(emitter_.emission), typical_of(emitter_.life), periods().middle()),
                    emitter_.most_particles);
  }

  bool is_crowded() const {
    const double life = typical_of(emitter_.life);
    const bool outlasts_them =
        emitter_.continuous || periods().most + 1 / kTickRate > emitter_.life.reach().least;
    return outlasts_them && (emitter_.least_particles > 0 ||
                             typical_of(emitter_.emission) * life > 1.02 * emitter_.most_particles);
  }

  // libGDX saves up time and not particles, so a rate that rises after a lull starts with a burst.
  bool lulls_show() const {
    constexpr double kMostSteps = 600;
    const double steps = std::min(std::ceil(periods().middle() * kTickRate), kMostSteps);
    const double step = periods().middle() / steps;
    double waited = 0;
    double by_rate = 0;
    double by_waiting = 0;
    for (int i = 0; i < steps * (emitter_.continuous ? 2 : 1); ++i) {
      const double rate = std::max(emitter_.emission.typical_at((std::fmod(i, steps) + 1) / steps), 0.0);
      waited += step;
      const double due = std::floor(waited * rate);
      if (due > 0) waited -= due / rate;
      by_waiting += due;
      by_rate += rate * step;
      const bool differs = std::abs(by_waiting - std::floor(by_rate)) > std::floor(0.03 * typical_crowd());
      if (differs) return emitter_.emission.keys.size() > 1;
    }
    return false;
  }

  Term emission() {
    const GdxValue& value = emitter_.emission;
    const auto whole_if_few = [&](const Term& rate) {
      return rate.random && value.reach().most < kFewInEmitter ? call("floor", {rate}) : rate;
    };
    const Term high = whole_if_few(tuning_.high_of("flow", value));
    return Picked(value, whole_if_few(pick(value.low)), high, &run_.picks, "flow").at(done_);
  }

  void write_amount(Block& body) {
    const double most = emitter_.most_particles;
    if (only_its_first()) return;
    if (emitter_.least_particles >= most) {
      body.set("count", whole(most));
    } else {
      write_flow(body);
    }
    const double largest_crowd =
        crowd(emitter_.emission.reach().most, emitter_.life.reach().most, periods().most);
    if (largest_crowd + emitter_.least_particles + 1 > most || body.reads("waited"))
      body.set("limit.alive", whole(most));
  }

  void write_flow(Block& body) {
    const Term rate = emission();
    const bool saves_up = lulls_show();
    const bool fills_at_once = emitter_.emission.typical_at(0) >= emitter_.most_particles * kTickRate;
    const bool is_sparse = std::min(typical_crowd(), 2 * typical_of(emitter_.emission)) < kFewInEmitter;
    const bool first_shows = is_sparse && !fills_at_once;
    if (!saves_up && !first_shows && emitter_.least_particles <= 0) return body.set("rate", rate);

    Term count = rate * Term("dt");
    if (saves_up) {
      body.comment("Time saved up while the rate is low is spent when it rises.");
      body.add("waited = dt");
      count = call("floor", {Term("waited") * rate});
      each_.set("now", rate);
      each_.add("if now > 0.0 do waited = fract(waited * now) / now end");
      each_.add(pauses() ? "if active do waited += dt end" : "waited += dt");
    }
    if (first_shows) count = count + Term("(if age == 0 do 1 else 0 end)");
    if (emitter_.least_particles > 0) {
      body.add("shared living = 0");
      count = call("max", {count, whole(emitter_.least_particles) - Term("living")});
    }
    body.set("count", count);
  }

  bool loops() const { return emitter_.continuous && !only_its_first(); }
  bool pauses() const { return loops() && !pick(emitter_.delay.low).is(0); }

  Term delay() const {
    const Term seconds = pick(emitter_.delay.low);
    return seconds.number ? ticks(*seconds.number, std::ceil(*seconds.number * kTickRate - 1e-3))
                          : call("ceil", {seconds * kTickRate});
  }

  Term lifetime(const Term& period) const {
    if (loops()) return Term("forever");
    if (!period.number) return call("ceil", {period * kTickRate});
    return ticks(*period.number, frames_in(*period.number));
  }

  // libGDX's clock starts a millisecond early, so a run of whole frames takes one more. It also counts whole
  // milliseconds, so a particle that falls due at the very end of the last frame never comes.
  double frames_in(double period) const {
    const double frames = std::ceil((period + 0.001) * kTickRate);
    const double rate = typical_of(emitter_.emission);
    const double spawned = std::floor(rate * std::floor(frames * 1000 / kTickRate) / 1000);
    const auto spawned_in = [&](double count) { return std::floor(rate * count / kTickRate); };
    return frames > 1 && spawned_in(frames) > spawned && spawned_in(frames - 1) == spawned ? frames - 1
                                                                                           : frames;
  }

  // A continuous emitter waits its delay and picks its values again before each run.
  void write_restart(const Term& period) {
    Block restart;
    restart.add("clock -= " + (period + pick(emitter_.delay.low)).text);
    restart.append(run_.picks);
    Block tick;
    tick.add("clock += dt");
    each_.nest("if clock >= " + period.text, restart, tick);
    if (pauses()) each_.add("active = clock >= 0.0");
  }

  Block with_timing(const Block& body, const Term& period) {
    Block timing;
    if (!pick(emitter_.delay.low).is(0)) timing.set("delay", delay());
    if (!only_its_first()) timing.set("lifetime", lifetime(period));
    Block readers = timing;
    readers.append(body);
    Block others = run_.picks;
    others.prune(readers);
    const bool restarts = loops() && (pauses() || !others.empty() || body.reads("clock"));
    if (restarts) readers.add(period.text);
    run_.picks.prune(readers);

    Block all = run_.picks;
    all.append(timing);
    if (restarts || body.reads("clock"))
      all.add("clock = 0.016  # Seconds into its run, at the end of this tick.");
    if (restarts) {
      write_restart(period);
    } else if (body.reads("clock")) {
      each_.add("clock += dt");
    }
    all.append(body);
    all.nest("each", each_);
    return all;
  }

  const GdxEmitter& emitter_;
  const Tuning& tuning_;
  GdxRun run_;
  Term done_ = 0.0;  // The share of the run that has passed.
  Block each_;
};

std::string prefix_for(const GdxEmitter& emitter, std::set<std::string>& taken) {
  const std::string stem = identifier(emitter.name, "part");
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number) name = stem + std::to_string(number);
  return name + "_";
}

}  // namespace

Effect write_libgdx(const std::vector<GdxEmitter>& emitters, Sprites& sprites, Report& report) {
  Effect effect;
  // A parameter `own_pace` would be hidden by the particle's field.
  std::set<std::string> prefixes{"own"};
  const bool has_several = emitters.size() > 1;
  for (const GdxEmitter& emitter : emitters) {
    if (emitter.most_particles < 1) {
      report.warn(emitter.place, "the emitter " + quoted(emitter.name) + " is left out",
                  "its `max` count is 0");
      continue;
    }
    const Tuning tuning{effect, has_several ? prefix_for(emitter, prefixes) : "",
                        emitters.size() <= kMostEmittersTunedInFull};
    const Sprite sprite = sprites.frames(emitter.images, emitter.premultiplied);
    if (has_several) effect.body.add("");
    if (has_several && !emitter.name.empty()) effect.body.comment(quoted(emitter.name));
    effect.body.nest("emitter", GdxEmitterWriter(emitter, tuning).write(sprite));
  }
  if (effect.body.empty()) report.refuse({}, "no emitter has room for a particle", "raise a `max` count");
  return effect;
}

}  // namespace mote::importers
