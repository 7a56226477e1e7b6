#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "session/player.h"

namespace mote::tool {

// One instance of one effect. Unless the options fix the capacity, a tick that drops something is played
// again, from the start, in a larger world; so it plays as if the world had always been large enough.
class EffectPlayer final : public Player {
 public:
  EffectPlayer(const Source& source, const Effect& effect, const Options& options, Stage stage,
               const WorldPlan& plan);

  const Effect& effect() const { return effect_; }
  // All of them, with the settings applied.
  std::span<const Parameter> parameters() const { return parameters_; }

  // These two count from the next tick on, and again when that tick is played again.
  void move(Vec2 origin, Vec2 target);
  void stop() { stop_at_ = ticks_; }

  bool ended() const override { return !mote_is_playing(world_->get(), instance_); }
  bool endless() const override { return effect_.looping && !stop_at_; }

 private:
  struct Move {
    uint32_t tick = 0;
    Vec2 origin;
    Vec2 target;
  };

  void run_tick() override;
  void rewind() override;
  void play_tick(uint32_t tick);
  bool grow();

  std::shared_ptr<WorldStock> worlds_;
  Effect effect_;
  std::vector<Setting> settings_;
  std::vector<Parameter> parameters_;
  std::vector<Move> moves_;  // In order. The first is where it started.
  std::optional<uint32_t> stop_at_;
  uint32_t seed_;
  WorldPlan plan_;
  bool may_grow_;
  mote_instance instance_ = 0;
};

}  // namespace mote::tool
