#include "sim/pages.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace mote::sim {

void Pages::reserve(size_t pages) {
  const size_t capacity = std::max({capacity_, pages, size_t{1}});
  storage_.reserve(capacity);
  pages_.reserve(capacity);
  capacity_ = capacity;
  if (pages_.empty()) take();
}

uint32_t Pages::take() {
  if (first_free_ == 0) {
    storage_.emplace_back();
    pages_.emplace_back();
    return static_cast<uint32_t>(pages_.size() - 1);
  }
  const uint32_t page = first_free_;
  first_free_ = pages_[page].next;
  pages_[page] = {};
  return page;
}

kernel::View Pages::view(const Pool& pool, uint32_t page, kernel::Trait trait, size_t word) const {
  const kernel::TraitSource& source = pool.type->source(trait, word);
  if (!source.stored()) return {&source.constant, 0};
  return {column(pool, page, source.column), kernel::kGroupLanes};
}

uint32_t Pages::room(const Pool& pool, uint32_t wanted) const {
  if (first_free_ != 0 || pages_.size() < capacity_) return wanted;
  return pool.last == 0 ? 0 : std::min(wanted, pool.type->lanes - pages_[pool.last].count);
}

void Pages::adopt_newborns(Pool& pool) {
  while (pages_[kNursery].count > 0) {
    if (pool.last == 0 || pages_[pool.last].count == pool.type->lanes) {
      const uint32_t page = take();
      (pool.last == 0 ? pool.first : pages_[pool.last].next) = page;
      pool.last = page;
    }
    pour(pool, kNursery, pool.last, pool.type->carried);
  }
}

// Moves as many particles as fit from the front of one page to the end of another.
void Pages::pour(const Pool& pool, uint32_t from, uint32_t into, uint32_t columns) {
  Page& source = pages_[from];
  Page& sink = pages_[into];
  const uint32_t moved = std::min(source.count, pool.type->lanes - sink.count);
  if (moved == 0) return;
  for (uint32_t c = 0; c < columns; ++c) {
    uint32_t* lanes = column(pool, from, c);
    std::memcpy(column(pool, into, c) + sink.count, lanes, moved * sizeof *lanes);
    if (moved < source.count) std::memmove(lanes, lanes + moved, (source.count - moved) * sizeof *lanes);
  }
  if (source.dead.count != 0) {
    const LaneSet dead = std::exchange(source.dead, {});
    dead.for_each([&](uint32_t lane) {
      lane < moved ? sink.dead.add(sink.count + lane) : source.dead.add(lane - moved);
    });
  }
  sink.owner = sink.count == 0 || sink.owner == source.owner ? source.owner : 0;
  sink.count += moved;
  source.count -= moved;
}

void Pages::remove(const Pool& pool, uint32_t page, const LaneSet& lanes, uint32_t columns,
                   const kernel::LaneFunctions& simd) {
  Page& header = pages_[page];
  const uint32_t removed = lanes.count;
  const uint32_t first = header.owner != 0 ? 1 : 0;
  if (removed < header.count) {
    simd.compact(column(pool, page, first), pool.type->lanes, columns - first, header.count, lanes.bits);
  }

  LaneSet dead;
  if (lanes.bits != header.dead.bits) {
    for (uint32_t lane = 0, kept = 0; lane < header.count; ++lane) {
      if (lanes.has(lane)) continue;
      if (header.dead.has(lane)) dead.add(kept);
      ++kept;
    }
  }
  header.dead = dead;
  header.count -= removed;

  const uint32_t* owners = column(pool, page, 0);
  const bool may_have_one_owner =
      header.owner == 0 && header.count > 0 && owners[0] == owners[header.count - 1];
  if (may_have_one_owner && std::equal(owners + 1, owners + header.count, owners)) header.owner = owners[0];
}

}  // namespace mote::sim
