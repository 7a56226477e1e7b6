// `fireworks` of src/api/frozen/library/pixel_party.mote.
#include "peers/plain_canvas.h"

namespace mote::bench::MOTE_PEER_SET {
namespace {

class Fireworks {
 public:
  static constexpr int kTickRate = 60;
  struct Shade {
    explicit Shade(Color tint) : heat(tint), pale(mixed(tint, kWhite, 0.55F)) {}
    Heat heat;
    Color pale;
  };
  struct Palette {
    std::array<Shade, 3> shells{Shade(0xff3860ff), Shade(0x38b0ffff), Shade(0xffb030ff)};
    Heat exhaust{0xff9030ff};
  };

  void start(Vec2 origin, Vec2 /*target*/) {
    origin_ = origin;
    tick_ = 0;
  }

  [[gnu::flatten]] void tick(Dice& dice) {
    launch(dice);
    for (const Rocket& rocket : rockets_) rocket.life.is_last() ? burst(rocket, dice) : exhaust(rocket, dice);
    for (Star& star : stars_) leave_trail(star);
    update_each(rockets_, [](Rocket& rocket) {
      rocket.velocity = rocket.velocity * 0.96F;
      rocket.place = rocket.place + rocket.velocity;
    });
    update_each(sparks_, [](Spark& spark) { spark.place = spark.place + spark.velocity; });
    update_each(flares_, [](Flare& /*flare*/) {});
    update_each(stars_, [&](Star& star) {
      star.velocity = star.velocity * 0.95F + Vec2{0, kForce * 0.006F};
      star.place = star.place + star.velocity;
      star.last_glint = star.glint;
      star.glint = dice.between(0, 1) < star.life.done * 1.6F - 0.7F ? 0.1F : 1;
      ++star.age;
    });
    // All live equally long, so the dead are at the front.
    while (first_trace_ < traces_.size() && tick_ - traces_[first_trace_].born >= kTraceTicks) ++first_trace_;
    if (first_trace_ * 2 >= traces_.size()) {
      traces_.erase(traces_.begin(), traces_.begin() + static_cast<ptrdiff_t>(first_trace_));
      first_trace_ = 0;
    }
    ++tick_;
  }

  void draw(const Palette& palette, VertexCanvas& canvas) const {
    const float behind = canvas.behind;
    canvas.use_blend(MOTE_BLEND_ALPHA);
    for (const Rocket& rocket : rockets_)
      canvas.streak(canvas.between(rocket.place, rocket.velocity), rocket.velocity, 1.6F, kWhite);
    canvas.use_blend(MOTE_BLEND_ADD);
    for (const Spark& spark : sparks_) {
      const float t = spark.life.shown(behind);
      canvas.disc(canvas.between(spark.place, spark.velocity), 1, faded(palette.exhaust(t), 1 - t));
    }
    for (const Flare& flare : flares_) {
      const float t = flare.life.shown(behind);
      const float left = unit(1 - 3 * t);
      canvas.glow(
          flare.place, 130 / (1 + flare.nth * flare.nth) * (1 - 0.4F * left * left * left),
          faded(palette.shells[flare.shell].heat(0.4F - 0.2F * flare.nth + 0.4F * t), (1 - t) * (1 - t)));
    }
    for (const Star& star : stars_) {
      canvas.glow(
          canvas.between(star.place, star.velocity), 4,
          faded(palette.shells[star.shell].pale, star.glint + (star.last_glint - star.glint) * behind));
    }
    const int now = tick_ - 1;
    for (const Trace& trace : std::span(traces_).subspan(first_trace_)) {
      const float t = std::max(static_cast<float>(now - trace.born) - behind, 0.0F) * (1.0F / kTraceTicks);
      canvas.glow(trace.place, 3, faded(palette.shells[trace.shell].heat(0.25F + 0.4F * t), 1 - t));
    }
  }

  size_t particles() const {
    return rockets_.size() + sparks_.size() + flares_.size() + stars_.size() + traces_.size() - first_trace_;
  }
  bool is_playing() const { return particles() != 0; }

 private:
  static constexpr float kForce = 4.6F;
  static constexpr int kTraceTicks = 26;

  struct Rocket {
    Life life;
    Vec2 place, velocity;
    uint32_t shell;
  };
  struct Spark {
    Life life;
    Vec2 place, velocity;
  };
  struct Flare {
    Life life;
    Vec2 place;
    float nth;
    uint32_t shell;
  };
  struct Star {
    Life life;
    Vec2 place, velocity;
    uint32_t shell;
    int age = 0;
    float traces_owed = 0;
    float glint = 1;
    float last_glint = 1;
  };
  struct Trace {
    Vec2 place;
    int born;
    uint32_t shell;
  };

  void launch(Dice& dice) {
    constexpr std::array<float, 3> kLeans{-4.2F, 4.4F, 0.1F};
    const auto shell = static_cast<uint32_t>(tick_ / 28);
    if (tick_ % 28 != 0 || shell >= kLeans.size()) return;
    const Vec2 velocity{kLeans[shell], dice.between(-6, -5.4F) - static_cast<float>(shell) * 0.8F};
    rockets_.push_back({Life(34), origin_, velocity, shell});
  }

  void exhaust(const Rocket& rocket, Dice& dice) {
    const Vec2 way = rocket.life.done < 0 ? Vec2{} : rocket.velocity;
    for (const float back : {2.0F / 3, 1.0F / 3, 0.0F}) {
      const float speed = 0.3F * std::sqrt(dice.between(0, 1));
      sparks_.push_back({Life(dice.whole(8, 26)), rocket.place - way * back,
                         Vec2{0, 0.2F} + polar(speed, dice.between(0, kTau))});
    }
  }

  void burst(const Rocket& rocket, Dice& dice) {
    for (const float nth : {0.0F, 1.0F, 2.0F}) flares_.push_back({Life(26), rocket.place, nth, rocket.shell});
    for (int i = 0; i < 70; ++i) {
      const auto nth = static_cast<float>(i);
      const float depth = (nth + 0.5F) / 70;
      stars_.push_back({Life(dice.whole(55, 80)), rocket.place,
                        polar(kForce * std::sqrt(1 - depth * depth), nth * 2.4F), rocket.shell});
    }
  }

  // Evenly along its last move.
  void leave_trail(Star& star) {
    if (star.age == 0 || star.age > 46) return;
    const Vec2 way = star.velocity;
    const float steps = std::sqrt(way.x * way.x + way.y * way.y) * (1 / (kForce * 0.45F));
    for (star.traces_owed += steps; star.traces_owed >= 1;) {
      star.traces_owed -= 1;
      traces_.push_back({star.place - way * (star.traces_owed / steps), tick_, star.shell});
    }
  }

  Vec2 origin_;
  int tick_ = 0;
  std::vector<Rocket> rockets_;
  std::vector<Spark> sparks_;
  std::vector<Flare> flares_;
  std::vector<Star> stars_;
  std::vector<Trace> traces_;
  size_t first_trace_ = 0;
};

}  // namespace

std::unique_ptr<ParticleSystem> plain_fireworks(int instances) {
  return std::make_unique<PlainSystem<Fireworks, VertexCanvas>>(instances);
}

}  // namespace mote::bench::MOTE_PEER_SET
