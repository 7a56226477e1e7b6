#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "draw/scene.h"
#include "session/source.h"
#include "session/stage.h"
#include "sim/world.h"

namespace mote::tool {

// Gets each line that a script prints.
using Printer = std::function<void(std::string_view line)>;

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

  // Whether a step has had to play earlier ticks again, in a larger world.
  bool has_grown() const { return has_grown_; }

  // It must not have ended.
  void step() {
    run_tick();
    ++ticks_;
  }
  void restart() {
    rewind();
    ticks_ = 0;
  }
  // Forward, or back by playing again, to where that many ticks have run or it has ended.
  virtual void seek(uint32_t ticks);

  virtual bool ended() const = 0;
  // In ticks, if it can be told without playing.
  virtual std::optional<uint32_t> known_length() const { return std::nullopt; }
  // Whether it would play on for ever if left alone.
  virtual bool endless() const = 0;
  virtual bool runs_script() const = 0;
  virtual const sim::World& world() const = 0;
  virtual draw::Scene scene() const = 0;
  virtual std::optional<sim::Event> poll_event() = 0;
  virtual void set_profile_clock(uint64_t (*nanoseconds)()) = 0;
  // The digest's hash, with the state of any script.
  virtual uint64_t hash(const sim::Digest& digest) const = 0;
  // What was lost for want of room, in words. Empty if nothing was.
  virtual std::string losses() const;

 protected:
  Player() = default;
  virtual void run_tick() = 0;
  virtual void rewind() = 0;

  std::string name_;
  Stage stage_;
  int32_t tick_rate_ = 20;
  uint32_t ticks_ = 0;
  bool has_grown_ = false;
};

// The seed, the instruction set and any capacity that the options name.
sim::Config world_config(const Options& options, sim::Tasks tasks);

// Whether WHAT means the source's script, and not an effect.
bool means_script(const What& what, const Source& source);

}  // namespace mote::tool
