// `campfire` of src/api/frozen/library/pixel_fire.mote.
#include "kernel/one_lane.h"
#include "peers/plain_canvas.h"

namespace mote::bench::MOTE_PEER_SET {
namespace {

class Campfire {
 public:
  static constexpr int kTickRate = 60;
  static constexpr Color kTint = 0xff5a14ff;
  struct Palette {
    Heat heat{kTint};
  };

  void start(Vec2 origin, Vec2 /*target*/) { origin_ = origin; }

  [[gnu::flatten]] void tick(Dice& dice) {
    spawn(dice);
    const Wind sway(26, tick_, 200);
    update_each(tongues_, [&](Tongue& tongue) {
      const Vec2 eddy = sway.at(tongue.place) * (0.3F + tongue.life.done);
      tongue.move = {eddy.x - tongue.side * 0.4F, eddy.y * 0.4F - tongue.lift};
      tongue.place = tongue.place + tongue.move;
      tongue.lift += 0.075F;
    });
    const Wind draught(50, tick_, 900);
    update_each(cinders_, [&](Cinder& cinder) {
      cinder.move = draught.at(cinder.place) * 1.1F - Vec2{0, 2.8F - cinder.life.done};
      cinder.place = cinder.place + cinder.move;
      cinder.last_glint = cinder.glint;
      cinder.glint = unit(dice.between(0, 3) * (1 - cinder.life.done));
    });
    update_each(lights_, [](Light& /*light*/) {});
    ++tick_;
  }

  void draw(const Palette& palette, VertexCanvas& canvas) const {
    const float behind = canvas.behind;
    for (const Tongue& tongue : tongues_) {
      const float t = tongue.life.shown(behind);
      // The curve through 12, 11, 7 and 3.
      const float size = std::min(12 - 3 * t, 15 - 12 * t);
      canvas.glow(canvas.between(tongue.place, tongue.move), size,
                  faded(palette.heat(0.32F + 0.25F * t), 0.24F * std::min(4 * t, (1 - t) * (4.0F / 3))));
    }
    for (const Cinder& cinder : cinders_) {
      const float glint = cinder.glint + (cinder.last_glint - cinder.glint) * behind;
      canvas.streak(canvas.between(cinder.place, cinder.move), cinder.move, 1.2F,
                    faded(palette.heat(0.2F + 0.4F * cinder.life.shown(behind)), glint));
    }
    for (const Light& light : lights_)
      canvas.glow({origin_.x, origin_.y - 45}, light.size,
                  faded(kTint, 0.1F * arch(light.life.shown(behind))));
  }

  size_t particles() const { return tongues_.size() + cinders_.size() + lights_.size(); }
  static bool is_playing() { return true; }

 private:
  struct Tongue {
    Life life;
    Vec2 place;
    float side;
    float lift = 1.1F;
    Vec2 move{};
  };
  struct Cinder {
    Life life;
    Vec2 place;
    Vec2 move{};
    float glint = 1;
    float last_glint = 1;
  };
  struct Light {
    Life life;
    float size;
  };

  // The library's `eddy`, on Mote's own formula for the noise, inlined as plain arithmetic.
  struct Wind {
    Wind(float width, int tick, int period)
        : scale(1 / width),
          shift(polar(3, static_cast<float>(tick % period) * kTau / static_cast<float>(period))) {}
    Vec2 at(Vec2 place) const {
      const auto flow = kernel::one_lane::Curl(place.x * scale + shift.x, place.y * scale + shift.y);
      return {flow.x, flow.y};
    }
    float scale;
    Vec2 shift;
  };

  void spawn(Dice& dice) {
    for (int i = 0; i < 44; ++i) {
      const float right = dice.between(0, 1);
      const float side = right - dice.between(0, 1);
      tongues_.push_back({Life(static_cast<int>(dice.between(30, 66) * (1 - 0.5F * std::abs(side)))),
                          origin_ + Vec2{side * 46, dice.between(0, 8)}, side});
    }
    for (cinders_owed_ += 22; cinders_owed_ >= kTickRate; cinders_owed_ -= kTickRate)
      cinders_.push_back({Life(dice.whole(50, 100)), origin_ + Vec2{dice.between(-25, 25), -20}});
    if (tick_ % 5 == 0) lights_.push_back({Life(15), dice.between(110, 150)});
  }

  Vec2 origin_;
  int tick_ = 0;
  int cinders_owed_ = 0;
  std::vector<Tongue> tongues_;
  std::vector<Cinder> cinders_;
  std::vector<Light> lights_;
};

}  // namespace

std::unique_ptr<ParticleSystem> plain_campfires(int instances) {
  return std::make_unique<PlainSystem<Campfire, VertexCanvas>>(instances);
}

}  // namespace mote::bench::MOTE_PEER_SET
