#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace mote::script {

// Every value is a row of these, with no tags: the code knows the types. A bool is 0 or 1, an atom the hash
// of its name, and a string, builder or array a handle to an Object.
using Slot = uint64_t;

constexpr int64_t as_int(Slot slot) { return static_cast<int64_t>(slot); }
constexpr double as_float(Slot slot) { return std::bit_cast<double>(slot); }
constexpr Slot slot_of(double value) { return std::bit_cast<Slot>(value); }
constexpr Slot slot_of(int64_t value) { return static_cast<Slot>(value); }

inline constexpr Slot kSignBit = Slot{1} << 63;

// Arrays keep their elements in tiles of this many: first each one's first slot, then each one's second.
// A field is then a constant distance from its element, and also a whole vector for a lane loop.
inline constexpr uint32_t kTile = 8;

constexpr size_t element_offset(size_t index, size_t width) {
  return (index & ~size_t{kTile - 1}) * width + (index & (kTile - 1));
}

// A value in memory: packed in registers and module variables, spread out in an array.
struct Slots {
  Slot* first = nullptr;
  size_t stride = 1;

  Slot& operator[](size_t i) const { return first[i * stride]; }
  Slots from(size_t i) const { return {first + i * stride, stride}; }
};

// A function of up to four one-slot values that has no effects and cannot fault.
using PureFunction = Slot (*)(Slot, Slot, Slot, Slot);

}  // namespace mote::script
