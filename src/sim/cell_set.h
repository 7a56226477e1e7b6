#pragma once

#include <bit>
#include <cstdint>

#include "base/geometry.h"
#include "base/random.h"
#include "base/vector.h"

namespace mote::sim {

// Cells, each under an owner that is not 0: an open-addressed set that never grows past what was reserved.
class CellSet {
 public:
  enum class Added { New, Known, Full };

  explicit CellSet(Memory* memory) : entries_(memory) {}

  void reserve(size_t cells) { entries_.reserve(slots_for(cells)); }

  // Empties the set and gives it room for `cells`. It costs no more than that room.
  void reset(size_t cells) {
    entries_.assign(slots_for(cells), Entry{});
    room_ = cells;
  }
  bool ready() const { return !entries_.empty(); }

  Added add(uint32_t owner, Cell cell) {
    Entry& entry = find({owner, cell});
    if (entry.owner != 0) return Added::Known;
    if (room_ == 0) return Added::Full;
    --room_;
    entry = {owner, cell};
    return Added::New;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Entry& entry : entries_) {
      if (entry.owner != 0) visit(entry.owner, entry.cell);
    }
  }

  void forget(uint32_t owner) {
    // Starting from an empty slot, each entry is met after all that could have pushed it from its own.
    size_t start = 0;
    while (entries_[start].owner != 0) ++start;
    for (size_t i = 1; i < entries_.size(); ++i) {
      Entry& slot = entries_[(start + i) & (entries_.size() - 1)];
      if (slot.owner == 0) continue;
      const Entry entry = slot;
      slot = {};
      if (entry.owner == owner) {
        ++room_;
      } else {
        find(entry) = entry;
      }
    }
  }

 private:
  struct Entry {
    uint32_t owner = 0;
    Cell cell;
    friend bool operator==(Entry, Entry) = default;
  };

  static size_t slots_for(size_t cells) { return std::bit_ceil(cells + cells / 2 + 1); }

  Entry& find(Entry wanted) {
    size_t at = derive(derive(wanted.owner, static_cast<uint32_t>(wanted.cell.x)),
                       static_cast<uint32_t>(wanted.cell.y));
    for (;; ++at) {
      Entry& entry = entries_[at & (entries_.size() - 1)];
      if (entry.owner == 0 || entry == wanted) return entry;
    }
  }

  Vector<Entry> entries_;
  size_t room_ = 0;
};

}  // namespace mote::sim
