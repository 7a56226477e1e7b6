#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/engine_player.h"

namespace mote::tool {

// A script, with the library at hand for it to play.
class ScriptPlayer final : public EnginePlayer {
 public:
  // Runs the script's start.
  ScriptPlayer(const Source& source, const Options& options, sim::Tasks tasks, Printer printer);

  // Keeps the persistent variables.
  void reload(const Source& source);
  // It counts from the next tick on, and again when that tick is played again.
  void feed(const api::InputChange& change);

  bool ended() const override { return !engine_->next_tick(); }
  bool endless() const override { return engine_->machine().animates(); }
  std::string losses() const override;

 private:
  struct TimedInput {
    uint32_t tick = 0;
    api::InputChange change;
  };

  void run_tick() override;
  void rewind() override;
  void load();

  std::string path_;
  std::string text_;
  api::Options options_;
  std::optional<api::Engine> owned_engine_;
  std::vector<TimedInput> inputs_;  // In order.
  size_t inputs_given_ = 0;
};

}  // namespace mote::tool
