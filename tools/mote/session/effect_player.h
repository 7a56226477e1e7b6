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
  EffectPlayer(const Source& source, const kernel::EffectInfo& effect, const Options& options, Stage stage,
               sim::Tasks tasks);

  const kernel::EffectInfo& effect() const { return effect_; }
  // All of them, with the settings applied.
  std::span<const kernel::Parameter> parameters() const { return parameters_; }

  // These two count from the next tick on, and again when that tick is played again.
  void move(Vec2 origin, Vec2 target);
  void stop() { stop_at_ = ticks_; }

  bool ended() const override { return !world_->playing(instance_); }
  bool endless() const override { return effect_.looping && !stop_at_; }
  bool runs_script() const override { return false; }
  const sim::World& world() const override { return *world_; }
  draw::Scene scene() const override { return {.world = &*world_}; }
  std::optional<sim::Event> poll_event() override { return world_->poll_event(); }
  void set_profile_clock(uint64_t (*nanoseconds)()) override { world_->set_profile_clock(nanoseconds); }
  uint64_t hash(const sim::Digest& digest) const override { return digest.hash; }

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

  std::shared_ptr<const kernel::Program> program_;
  const kernel::EffectInfo& effect_;
  std::vector<Setting> settings_;
  std::vector<kernel::Parameter> parameters_;
  std::vector<Move> moves_;  // In order. The first is where it started.
  std::optional<uint32_t> stop_at_;
  sim::Config config_;
  bool may_grow_;
  std::optional<sim::World> world_;
  sim::Handle instance_ = sim::Handle::None;
};

}  // namespace mote::tool
