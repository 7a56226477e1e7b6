#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "base/arena.h"
#include "base/terrain.h"
#include "sim/world.h"

namespace mote::api {

// One of the host's grids as a replay has it. The host changes the grid in place and says nothing, so the two
// must be compared. To keep that cheap, it is done only where the grid has been read, and for a few thousand
// other cells each time, which in turn cover it all.
class GridCopy {
 public:
  // Told of cells by their numbers, row by row, in rising order.
  class Runs {
   public:
    virtual void add(uint32_t first, uint32_t count) = 0;

   protected:
    ~Runs() = default;
  };

  struct Shape {
    bool present = false;
    int32_t width = 0;
    int32_t height = 0;
    friend bool operator==(Shape, Shape) = default;
  };

  struct Saved {
    Shape shape;
    std::pmr::vector<uint64_t> bits;
    uint32_t next_tile = 0;
  };

  explicit GridCopy(Memory* memory) : copy_{.bits = std::pmr::vector<uint64_t>(memory)} {}

  void make_room_for(const Grid& grid);
  // The grid, set to note its reads if it is too large to be compared whole each time.
  Grid watched(Grid grid);
  // The next comparison covers it all.
  void doubt_all();

  Shape shape() const { return copy_.shape; }
  // Takes the grid's shape. If that is another, it clears all cells and returns true.
  bool reshape(const Grid& grid);
  // Takes over the changes that it finds, and tells which cells flipped.
  void compare(const Grid& grid, Runs& flipped);
  void list_set_cells(Runs& set) const;

  Saved save() const { return {copy_.shape, {copy_.bits, copy_.bits.get_allocator()}, copy_.next_tile}; }
  void restore(const Saved& saved) { copy_ = saved; }

 private:
  void doubt_next_tiles();

  Saved copy_;  // A word for each row of a tile.
  GridReads reads_;
};

// Notes the cells that drawing would look at, which the game that is recorded may never draw.
// The hash looks at other cells, if an instance has a pose.
void note_drawn_cells(const sim::World& world, bool any_posed);

}  // namespace mote::api
