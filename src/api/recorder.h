#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "api/record_format.h"

namespace mote::api {

// Writes an engine's calls down, in room that it takes at once. When that runs out, it keeps the whole ticks.
class Recorder {
 public:
  struct Progress {
    sim::Flicks time = 0;  // The world's, as a replay will have it at the end of the log.
    uint64_t ticks = 0;
    size_t tick_end = 0;  // In the log.
    bool full = false;
  };
  struct Saved {
    std::pmr::vector<uint8_t> log;
    Progress progress;
  };

  Recorder(const sim::World& world, size_t room, Memory* memory);

  bool active() const { return log_.capacity() > 0 && !progress_.full; }
  bool full() const { return progress_.full; }

  // For a call that the world has taken, or one that is about to run the script.
  template <class... Values>
  void write(Entry entry, const Values&... values) {
    if (!active()) return;
    write_wait();
    append(entry, values...);
  }
  // The replay moves the clock through a tick by itself, so these two say where it has got to.
  void reach(sim::Flicks time) { progress_.time = time; }
  void end_tick();

  // Makes room to follow these grids.
  void prepare_for(const Terrain& terrain);
  // The game changes its grids in place, so they are compared with a copy whenever it may have.
  void write_terrain_changes();

  Saved save() const;
  void restore(const Saved& saved);

  // The file, closed with a check of `hash`.
  std::vector<uint8_t> file(const Options& options, uint64_t hash) const;

 private:
  struct GridCopy {
    std::pmr::vector<uint8_t> cells;
    std::optional<std::array<int32_t, 3>> shape{{0, 0, 0}};  // Present, width, height. None when unknown.
  };

  template <class... Values>
  void append(const Values&... values) {
    if (progress_.full) return;
    Writer writer(log_);
    writer(values...);
    if (writer.overflowed()) give_up();
  }
  void give_up();
  void write_wait();
  void write_grid_changes(uint8_t which, const Grid& grid);

  const sim::World& world_;
  std::pmr::vector<uint8_t> log_;
  Progress progress_;
  std::array<GridCopy, 2> grids_;
};

}  // namespace mote::api
