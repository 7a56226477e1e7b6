#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/player.h"

namespace mote::tool {

// A script, with the library at hand for it to play.
class ScriptPlayer final : public Player {
 public:
  // Runs the script's start.
  ScriptPlayer(const Source& source, const Options& options, const WorldPlan& plan, Printer printer);

  // Keeps the persistent variables.
  void reload(const Source& source);
  // It counts from the next tick on, and again when that tick is played again.
  void feed(mote_input input);

  bool ended() const override { return world_->progress().next_tick < 0; }
  bool endless() const override { return world_->progress().script_animates; }
  std::string losses() const override;

 private:
  struct TimedInput {
    uint32_t tick = 0;
    mote_input input{};
  };

  void run_tick() override;
  void rewind() override;

  std::shared_ptr<SourceFiles> files_;
  WorldPlan plan_;
  Printer printer_;
  std::vector<TimedInput> inputs_;  // In order.
  size_t inputs_given_ = 0;
};

}  // namespace mote::tool
