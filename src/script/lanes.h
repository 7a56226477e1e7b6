// Loops whose passes each touch only their own element, run a block of passes at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernel/isa.h"
#include "script/costs.h"
#include "script/slot.h"

namespace mote::script {

// A slot that running code can reach.
struct Place {
  enum class Kind : uint8_t { Constant, Register, Global, Field };

  Kind kind = Kind::Constant;
  uint32_t index =
      0;  // The register or the module variable's slot; for a Field, the slot within its element.
  uint16_t element = 0;  // Field: the register that locates the element.
  Slot constant = 0;     // A constant of several slots has this in each.

  static Place of_constant(Slot value) { return {.kind = Kind::Constant, .constant = value}; }
  static Place of_register(uint32_t index) { return {.kind = Kind::Register, .index = index}; }
  static Place of_global(uint32_t index) { return {.kind = Kind::Global, .index = index}; }

  bool is(Kind other) const { return kind == other; }
  Place plus(uint32_t slots) const {
    return is(Kind::Constant) ? *this : Place{kind, index + slots, element};
  }
  friend bool operator==(const Place&, const Place&) = default;
};

// clang-format off
enum class LaneCode : uint8_t {
  // In vectors. Comparisons give 0 or 1.
  Copy, Add, Subtract, Multiply, Divide, AddProduct, Sqrt, Min, Max, Equal, Less, LessEqual,
  AddInt, SubtractInt, EqualInt, LessInt, And, Or, Xor, AndNot, Select,
  // One lane after another.
  Pure, Counter, Sum, SumInt,
  SkipIfNone,  // Skips `target` operations if no lane has its mask set.
};
// clang-format on

inline constexpr size_t kVectorCodes = static_cast<size_t>(LaneCode::Pure);

// An operation works on streams, each a slot for every pass of the block. They are numbered through a loop's
// uniforms, then its columns, then its temporaries.
using Stream = uint16_t;
inline constexpr Stream kNoStream = UINT16_MAX;

struct LaneOp {
  LaneCode code = LaneCode::Copy;
  Stream target = 0;        // For a sum, its place in LaneLoop::sums.
  Stream mask = kNoStream;  // Lanes where it is 0 keep what the target had.
  std::array<Stream, 4> operands{};
  PureFunction pure = nullptr;
  CallCost cost;  // Of `pure`.
};

struct LaneInput {
  Place place;
  bool length = false;  // Of the array in `place`.
};

struct LaneArray {
  Place place;
  uint32_t width = 0;
  bool written = false;
};

struct LaneColumn {
  uint32_t array = 0;
  uint32_t slot = 0;
};

struct LaneLoop {
  static constexpr size_t kBlockTiles = 32;
  static constexpr size_t kMostUniforms = 128;
  static constexpr size_t kMostColumns = 96;
  static constexpr size_t kMostTemporaries = 32;
  static constexpr size_t kMostArrays = 16;
  static constexpr size_t kScratchSlots = (kMostUniforms + kMostTemporaries * kBlockTiles) * kTile;

  std::span<const LaneInput> inputs;  // The first uniforms.
  std::span<const LaneOp> setup;      // Works out the other uniforms, which are the same in all passes.
  std::span<const LaneOp> body;
  std::span<const LaneArray> arrays;
  std::span<const LaneColumn> columns;
  std::span<const Place> sums;
  uint32_t uniforms = 0;
  uint32_t temporaries = 0;
  Stream end = 0;      // The uniform that the counter stays below.
  uint32_t steps = 0;  // What the VM charges for a pass.
};

// Where a stream's tiles are.
struct Tiles {
  Slot* first;
  size_t stride;  // In slots; 0 for a uniform.

  void next() { first += stride; }
};

// It fetches the tiles of `upcoming` into the cache as it goes.
using LaneKernel = void (*)(const LaneOp& op, const Tiles* streams, size_t tiles, Tiles upcoming);

enum class Coverage : uint8_t { None, Some, All };

struct LaneKernels {
  std::array<LaneKernel, kVectorCodes> plain;
  std::array<LaneKernel, kVectorCodes> masked;
  Coverage (*coverage)(Tiles mask, size_t tiles);
};

const LaneKernels& lane_kernels(kernel::Isa isa);

struct LaneMachine {
  const LaneKernels* kernels = nullptr;
  Slot* scratch = nullptr;
  Slot* heap = nullptr;
  Slot* globals = nullptr;
  Slot* registers = nullptr;
  int64_t* work_left = nullptr;
  Rules* touched = nullptr;
};

// Runs whole tiles of passes from `counter`, which starts a tile, and returns how many passes. It stops short
// of any that would be out of range or over the steps, and after the block that uses up the work: the VM runs
// the next, and so raises the fault.
uint64_t run_lane_loop(const LaneLoop& loop, const LaneMachine& machine, uint64_t counter,
                       uint64_t steps_left);

}  // namespace mote::script
