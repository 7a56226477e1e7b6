#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "session/player.h"
#include "session/thread_pool.h"

namespace mote::tool {

// One run of WHAT, be it an effect, a script or a recording, with the shared options applied.
// Any member may throw Fault.
class Session {
 public:
  // What a script prints goes to `prints`; with null, nowhere.
  explicit Session(const Options& options, std::FILE* prints = stderr);
  Session(const Options& options, const Source& script, std::FILE* prints);

  const std::string& name() const { return player_->name(); }
  // Cells, or Pixels, which all scripts are.
  Atom space() const { return player_->stage().space; }
  // In the units of its space.
  Size size() const { return player_->stage().size; }
  int32_t tick_rate() const { return player_->tick_rate(); }
  // Whether only --ticks or the limit on ticks will end it.
  bool endless() const { return player_->endless(); }

  // Runs the next tick. False, with nothing new to draw, once it has ended or --ticks have run.
  bool step();
  // The tick that `step` last ran, counting from 0; -1 before the first.
  int32_t tick() const { return static_cast<int32_t>(player_->ticks()) - 1; }
  // Back to before the first tick. It then plays the same again, but prints nothing.
  void restart();

  draw::Scene scene() const { return player_->scene(); }
  // Rows of `size().width` tiles: the particles over the map. Valid until the next call.
  std::span<const draw::Tile> compose_cells();
  // Those that the last `compose_cells` drew on.
  std::span<const draw::TouchedCell> touched_cells() const { return picture_->touched(); }

  Player& player() { return *player_; }

 private:
  Printer printer();
  bool is_over_limit();
  void note(const std::string& message) const;

  std::optional<uint32_t> most_ticks_;
  bool repeating_ = false;
  std::FILE* prints_;
  ThreadPool threads_;
  std::unique_ptr<Player> player_;
  std::optional<CellPicture> picture_;
};

}  // namespace mote::tool
