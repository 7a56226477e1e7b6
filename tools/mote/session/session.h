#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/atoms.h"
#include "draw/cells.h"
#include "draw/scene.h"
#include "options.h"

namespace mote::tool {

// One run of WHAT, be it an effect, a script or a recording, with the shared options applied.
// Any member may throw Fault.
class Session {
 public:
  explicit Session(const Options& options);
  ~Session();

  const std::string& name() const;
  // Cells, or Pixels, which all scripts are.
  Atom space() const;
  // In the units of its space, from 0,0.
  Size size() const;
  int32_t tick_rate() const;
  // Whether only --ticks, --stop-at or the limit on ticks will end it.
  bool endless() const;

  // Runs the next tick. False, with nothing new to draw, once it has ended or --ticks have run.
  bool step();
  // The tick that `step` last ran, counting from 0; -1 before the first.
  int32_t tick() const;
  // Back to before the first tick. It then plays the same again.
  void restart();

  draw::Scene scene() const;
  // In Cells space: rows of `size().width` tiles, the scene over the map. Valid until the next call.
  std::span<const draw::Tile> compose_cells();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mote::tool
