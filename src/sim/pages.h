#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "base/vector.h"
#include "kernel/lanes.h"
#include "kernel/prefetch.h"
#include "sim/lane_bits.h"

namespace mote::sim {

struct alignas(64) Page {
  uint32_t next = 0;
  uint32_t count = 0;
  uint32_t owner = 0;   // The emitter of all its particles, or 0 if they have several.
  uint32_t ticked = 0;  // Lanes that ran in this step.
  // They are drawn until their instance's next tick. A few may stay longer, hidden by an x of NaN.
  LaneSet dead;
  LaneSet dying;  // Those that died in this step.
};

// The particles of one type, of all instances, in birth order.
struct Pool {
  const kernel::ParticleType* type = nullptr;
  uint32_t first = 0;
  uint32_t last = 0;
  uint32_t living = 0;
  bool updated = false;  // Already, in the step that is running.
  uint64_t particle_ticks = 0;
  uint64_t nanoseconds = 0;
};

// The world's particle memory: pages of one size, lent to pools as they need them. A page holds a column for
// each stored field, so a type with fewer fields gets more lanes.
class Pages {
 public:
  // No pool has this page. Newborns are made in it, and it ends every list.
  static constexpr uint32_t kNursery = 0;

  struct alignas(64) Storage {
    // The spare group lets a vector be read past the last column.
    std::array<uint32_t, kernel::kPageWords + kernel::kGroupLanes> words;
  };

  explicit Pages(Memory* memory) : storage_(memory), pages_(memory) {}

  void reserve(size_t pages);

  Page& operator[](uint32_t page) { return pages_[page]; }
  const Page& operator[](uint32_t page) const { return pages_[page]; }
  void prefetch_header(uint32_t page) const {
    for (size_t at = 0; at < sizeof(Page); at += 64)
      kernel::prefetch(reinterpret_cast<const char*>(&pages_[page]) + at);
  }
  uint32_t* column(const Pool& pool, uint32_t page, uint32_t column) {
    return storage_[page].words.data() + size_t{column} * pool.type->lanes;
  }
  const uint32_t* column(const Pool& pool, uint32_t page, uint32_t column) const {
    return storage_[page].words.data() + size_t{column} * pool.type->lanes;
  }
  // A trait's lanes, whether it is stored or not.
  kernel::View view(const Pool& pool, uint32_t page, kernel::Trait trait, size_t word = 0) const;

  // How many of `wanted` newborns fit. That is all of them while any page is free.
  uint32_t room(const Pool& pool, uint32_t wanted) const;
  // Moves the nursery's particles, which must fit, to the end of the pool.
  void adopt_newborns(Pool& pool);
  // Closes up the lanes that remain. Only the first `columns` columns need keep their values.
  void remove(const Pool& pool, uint32_t page, const LaneSet& lanes, uint32_t columns,
              const kernel::LaneFunctions& simd);
  // Frees empty pages and joins neighbours that fit in one. With `fill`, every page but the last ends up
  // full.
  void tidy(Pool& pool, bool fill) {
    tidy(pool, fill, [](uint32_t) {});
  }
  // The same, with a visit to each page first.
  template <class Visit>
  void tidy(Pool& pool, bool fill, Visit visit) {
    uint32_t kept = 0;
    for (uint32_t page = pool.first, next = 0; page != 0; page = next) {
      visit(page);
      Page& header = pages_[page];
      next = header.next;
      prefetch_header(pages_[next].next);
      if (kept != 0 && (fill || pages_[kept].count + header.count <= pool.type->lanes)) {
        pour(pool, page, kept, static_cast<uint32_t>(pool.type->columns.size()));
      }
      if (header.count > 0) {
        kept = page;
      } else {
        (kept == 0 ? pool.first : pages_[kept].next) = next;
        header.next = std::exchange(first_free_, page);
      }
    }
    pool.last = kept;
  }

  size_t capacity() const { return capacity_; }
  size_t bytes_ever_used() const { return pages_.size() * (sizeof(Storage) + sizeof(Page)); }

 private:
  uint32_t take();
  void pour(const Pool& pool, uint32_t from, uint32_t into, uint32_t columns);

  Vector<Storage> storage_;
  Vector<Page> pages_;
  size_t capacity_ = 0;
  uint32_t first_free_ = 0;
};

}  // namespace mote::sim
