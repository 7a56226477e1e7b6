// The three arenas, and the strings, builders and arrays in them.
//
// An object counts its owners: the module variables and array elements that hold it. No type can hold itself,
// so owners form no rings. Registers are not counted, so passing values around is free. An object with no
// owner is an orphan, and is freed once no register names it: when the host's call returns, or earlier if a
// loop makes many. An arena hands out memory from one end and slides its contents together when the gaps
// matter, which is why values hold handles, not addresses.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "lang/tree.h"
#include "script/shape.h"
#include "script/slot.h"
#include "script/trap.h"

namespace mote::script {

using lang::Lifetime;

enum class ObjectKind : uint8_t { Fixed, Growing, Text };

// Arenas are measured in units, which suit both an Object and a vector load.
inline constexpr size_t kUnitBytes = 32;
inline constexpr size_t kUnitSlots = kUnitBytes / sizeof(Slot);

// A handle's low half is the unit of its Object. Handle 0 is an empty object with no room, so that memory
// full of zeros is a valid value of every type.
struct Object {
  uint32_t data = 0;  // The unit where its contents start; 0 if this record is free.
  uint32_t length = 0;
  uint32_t capacity = 0;
  uint32_t owners = 0;
  uint32_t next = 0;  // Among the orphans, or the free records.
  uint32_t next_visit = 0;
  ShapeId element = kByteShape;
  Lifetime arena = Lifetime::Persistent;
  ObjectKind kind = ObjectKind::Fixed;
  bool listed = false;  // Among the orphans.
  bool marked = false;
};
static_assert(sizeof(Object) == kUnitBytes);

inline Object& object_at(Slot* memory, Slot handle) {
  return reinterpret_cast<Object*>(memory)[static_cast<uint32_t>(handle)];
}

class Heap {
  // Contents grow up from `begin`, and Object records down from `end`.
  struct Region {
    uint32_t begin = 0;
    uint32_t top = 0;
    uint32_t floor = 0;
    uint32_t end = 0;
    uint32_t free_records = 0;
    uint32_t objects = 0;
    uint32_t gaps = 0;  // Units below `top` that hold nothing.
  };

  struct Books {
    std::array<Region, 3> regions;
    uint32_t orphans = 0;
    int64_t until_sweep = 0;  // Objects that may be made before the orphans are looked at.
  };

 public:
  using Sizes = std::array<size_t, 3>;  // In bytes, by Lifetime.

  struct Image {
    Books books;
    std::pmr::vector<std::byte> bytes;
  };

  // Text from outside, which may be part of a string in here and so may move.
  struct Borrowed {
    std::string_view text;
    Slot owner = 0;
    size_t offset = 0;
  };

  explicit Heap(Budget& budget) : budget_(budget) {}

  static size_t slots_for(const Sizes& sizes);
  // `memory` holds `slots_for(sizes)` and is aligned to a unit.
  void attach(Slot* memory, const Sizes& sizes);
  void clear();
  void set_shapes(std::span<const Shape> shapes) { shapes_ = shapes; }
  // The registers that may name objects. Whatever makes or grows an object may free those that are not among
  // them, and may move the contents of any.
  void set_roots(std::span<const Slot> registers) { roots_ = registers; }

  Slot* memory() const { return memory_; }
  Object& object(Slot handle) const { return object_at(memory_, handle); }
  const Shape& shape(ShapeId id) const { return shapes_[id]; }
  char* bytes(const Object& object) const { return reinterpret_cast<char*>(contents(object)); }
  // Followed by a NUL.
  std::string_view text(Slot handle) const { return {bytes(object(handle)), object(handle).length}; }
  Slots element(const Object& array, size_t index) const {
    return {contents(array) + element_offset(index, shapes_[array.element].width), kTile};
  }
  size_t arena_bytes(Lifetime arena) const { return sizes_[static_cast<size_t>(arena)]; }
  size_t bytes_in_use(Lifetime arena) const;

  // Empty, and an orphan.
  Slot make(Lifetime arena, ObjectKind kind, ShapeId element, uint64_t capacity);
  // Its bytes are the caller's to fill.
  Slot make_text(Lifetime arena, uint64_t length);
  // Of text that is not in the heap.
  Slot make_text(Lifetime arena, std::string_view text) { return make_text(arena, Borrowed{text}); }
  Slot make_text(Lifetime arena, const Borrowed& borrowed);
  // Looks for the text among the roots.
  Borrowed borrow(std::string_view text) const;
  // An orphan that shares what the original holds.
  Slot duplicate(Slot handle, Lifetime arena);
  void reserve(Slot handle, uint64_t length);
  [[noreturn]] void trap_full(Lifetime arena) const;

  void retain(Slot handle);
  void release(Slot handle);
  void retain(Slots value, const Shape& shape);
  void release(Slots value, const Shape& shape);

  // Frees the orphans that are not roots, and closes gaps that outweigh what is in use.
  void tidy();
  // After a reload, renumbers the element shapes of what was kept.
  void rename_shapes(std::span<const ShapeId> new_ids);

  Image save(Memory* memory) const;
  void restore(const Image& image);

 private:
  // Stands in the last slot before an object's contents.
  struct Label {
    uint32_t record;  // 0 for a gap.
    uint32_t units;
  };

  Slot* contents(const Object& object) const { return memory_ + size_t{object.data} * kUnitSlots; }
  Region& region(Lifetime arena) { return books_.regions[static_cast<size_t>(arena)]; }
  Label label(uint32_t data) const { return std::bit_cast<Label>(memory_[size_t{data} * kUnitSlots - 1]); }
  void set_label(uint32_t data, Label label) {
    memory_[size_t{data} * kUnitSlots - 1] = std::bit_cast<Slot>(label);
  }

  uint64_t content_bytes(ShapeId element, uint64_t count) const;
  uint64_t units_for(ShapeId element, uint64_t capacity) const;
  bool find_room(Lifetime arena, uint64_t units);
  bool grow(Slot handle, uint64_t capacity);
  uint32_t take_block(Region& region, uint32_t record, uint32_t units);
  void free_block(Region& region, uint32_t data);
  void add_orphan(uint32_t record);
  void free_object(uint32_t record);
  bool is_object(Slot root) const;
  void mark_roots(bool marked);
  void sweep_orphans();
  void close_gaps(Region& region);
  void trim_records(Region& region);

  Budget& budget_;
  Slot* memory_ = nullptr;
  Sizes sizes_{};
  Books books_;
  std::span<const Shape> shapes_;
  std::span<const Slot> roots_;
};

}  // namespace mote::script
