#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "session/source.h"
#include "session/stage.h"
#include "session/world.h"

namespace mote::tool {

struct Signal {
  std::string name;
  Vec2 position;
  float value = 0;
};

// Runs an effect, a script or a recording, a tick at a time. Any member may throw Fault.
class Player {
 public:
  virtual ~Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  const std::string& name() const { return name_; }
  const Stage& stage() const { return stage_; }
  int32_t tick_rate() const { return tick_rate_; }
  // How many have run.
  uint32_t ticks() const { return ticks_; }
  // A step, a restart or a seek may put another in its place.
  const World& world() const { return *world_; }
  bool runs_script() const { return world_->progress().script_runs; }
  // Those of the last step.
  std::span<const Signal> signals() const { return signals_; }

  // Whether a step has had to play earlier ticks again, in a larger world.
  bool has_grown() const { return has_grown_; }

  // It must not have ended.
  void step();
  void restart();
  // Forward, or back by playing again, to where that many ticks have run or it has ended.
  virtual void seek(uint32_t ticks);

  virtual bool ended() const = 0;
  // In ticks, if it can be told without playing.
  virtual std::optional<uint32_t> known_length() const { return std::nullopt; }
  // Whether it would play on for ever if left alone.
  virtual bool endless() const = 0;
  // What it has read from the disk besides a source.
  virtual std::span<const FileText> files() const { return {}; }
  // What was lost for want of room, in words. Empty if nothing was.
  virtual std::string losses() const;
  // What else has kept it from playing as it was written or recorded, since the start: a line for each.
  std::span<const std::string> notices() const { return notices_; }
  // What the last drawing had no budget for, in words. Empty if it drew everything.
  std::string left_out() const;

 protected:
  Player() = default;
  virtual void run_tick() = 0;
  virtual void rewind() = 0;
  void add_notice(std::string notice);

  std::string name_;
  Stage stage_;
  std::shared_ptr<World> world_;
  int32_t tick_rate_ = 20;
  uint32_t ticks_ = 0;
  bool has_grown_ = false;

 private:
  void take_events();

  std::vector<Signal> signals_;
  std::vector<std::string> notices_;
  std::vector<std::string> overspenders_;
};

// Whether WHAT means the source's script, and not an effect.
bool means_script(const What& what, const Source& source);

}  // namespace mote::tool
