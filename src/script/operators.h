// The parts of the language that are too slow or too rare to deserve an instruction. The comments give the
// arguments, where the parameters do not.
#pragma once

#include "script/arithmetic.h"
#include "script/native.h"

namespace mote::script {

uint32_t to_channel(double value);
Slot with_channel(Slot color, double value, Slot channel);
Slot channel_of(Slot color, Slot channel);

Slot join_strings(Call& call, Text a, Text b);
// Two values of the shape.
bool values_equal(const Call& call);
// The parts of the shape.
Slot interpolate(Call& call);
Slot make_literal_array(Call& call, Slot room);
// Then a value of the shape, for slot `c` onwards of the element.
void store_in_element(Call& call, Handle array, Slot index);
// Then a value of the shape, for the module variable of that slot and of the call's arena.
void store_in_global(Call& call, Slot slot);
// The same, but no array or builder is shared with the value.
void store_copy_in_global(Call& call, Slot slot);
// The arguments of extern `c`.
void call_extern(Call& call);

// Reads a value that a host can take. Returns how many slots it had.
size_t to_host(const Runtime& runtime, const Slot* slots, Value& value);
// The reverse. `text` is the value's.
size_t from_host(Heap& heap, const Value& value, const Heap::Borrowed& text, Slot* slots);

}  // namespace mote::script
