#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session/cell_picture.h"
#include "session/player.h"
#include "session/thread_pool.h"

namespace mote::tool {

// One run of WHAT, be it an effect, a script or a recording, with the shared options applied.
// Any member may throw Fault.
class Session {
 public:
  struct Use {
    std::FILE* prints = stderr;  // Where what a script prints goes; with null, nowhere.
    bool lists_cells = false;
    bool only_script = false;  // WHAT is a file, and means its script even if it has effects.
  };

  Session(const Options& options, Use use);

  const std::string& name() const { return player_->name(); }
  // Cells, or Pixels, which all scripts are.
  Space space() const { return player_->stage().space; }
  // In the units of its space.
  Size size() const { return player_->stage().size; }
  int32_t tick_rate() const { return player_->tick_rate(); }
  // Whether only --ticks or the limit on ticks will end it.
  bool endless() const { return player_->endless(); }
  // The files that it has read so far.
  std::vector<std::string> inputs() const;

  // Runs the next tick. False, with nothing new to draw, once it has ended or --ticks have run.
  bool step();
  // The tick that `step` last ran, counting from 0; -1 before the first.
  int32_t tick() const { return static_cast<int32_t>(player_->ticks()) - 1; }
  // Back to before the first tick. It then plays the same again, but prints nothing.
  void restart();

  Player& player() { return *player_; }
  const World& world() const { return player_->world(); }
  CellPicture& picture();
  // Call it after drawing. It counts toward the limit on a run, and the user hears of the first frame that
  // was not drawn whole.
  void account_for_drawing();

 private:
  std::unique_ptr<Player> open(const Options& options, const WorldPlan& plan, bool only_script);
  Printer printer();
  bool is_over_limit();
  void note(const std::string& message) const;

  std::optional<uint32_t> most_ticks_;
  bool repeating_ = false;
  uint64_t drawing_work_ = 0;
  size_t notices_told_ = 0;
  bool told_of_leaving_out_ = false;
  std::FILE* prints_;
  std::vector<std::string> inputs_;
  ThreadPool threads_;
  std::unique_ptr<Player> player_;
  std::optional<CellPicture> picture_;
};

}  // namespace mote::tool
