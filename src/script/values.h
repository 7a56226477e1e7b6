// What is done to whole values, by their Shape.
#pragma once

#include "script/heap.h"

namespace mote::script {

enum class Copy : uint8_t {
  IfShorterLived,  // Only what would not last.
  AllThatChanges,  // Also every array and builder, so that the copy is on its own.
};

// Replaces what the value holds with copies in `arena`. The value is in registers that are roots.
void copy_into(Heap& heap, Slot* value, const Shape& shape, Lifetime arena, Copy copy);

// Writes into a place that owns what it holds, and held nothing before.
void initialise(Heap& heap, Slots place, Slots value, const Shape& shape);
// The same, over an earlier value.
void overwrite(Heap& heap, Slots place, Slots value, const Shape& shape);

bool equal(const Heap& heap, Budget& budget, Slots a, Slots b, const Shape& shape);

uint64_t hash_text(uint64_t hash, std::string_view text);
uint64_t hash_value(const Heap& heap, uint64_t hash, Slots value, const Shape& shape);

}  // namespace mote::script
