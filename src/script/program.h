// A compiled script. Nothing in it changes while it runs.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "lang/tree.h"
#include "script/host.h"
#include "script/lanes.h"
#include "script/shape.h"
#include "script/slot.h"

namespace mote::script {

enum class Opcode : uint16_t {
#define MOTE_OPCODE(name, work) name,
#include "script/opcodes.def"
#undef MOTE_OPCODE
};

using Register = uint16_t;

struct Call;
using NativeFunction = void (*)(Call&);

struct Instruction {
  Opcode op = Opcode::Move;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  Register d = 0;
  Register e = 0;
  int32_t x = 0;  // A jump is in bytes, from this instruction.
  union {
    Slot k = 0;
    PureFunction pure;
    NativeFunction native;
  };
};

// A function's body in the code: on its own, or inlined into another.
struct Site {
  static constexpr uint32_t kNone = UINT32_MAX;

  std::string_view function;
  bool in_prelude = false;
  uint32_t inlined_into = kNone;
  Range call;  // If inlined.
};

// Where an instruction came from.
struct Origin {
  Range range;
  uint32_t site = 0;
};

struct Routine {
  std::string_view name;
  uint32_t entry = 0;
  uint32_t registers = 0;
  uint32_t steps = 0;     // What a call costs.
  bool for_host = false;  // Public, and `signature` holds.
  Signature signature;
};

struct ExternUse {
  std::string_view name;
  Range range;
  Signature signature;
};

struct Global {
  std::string_view name;
  ShapeId shape = kByteShape;
  lang::Lifetime lifetime = lang::Lifetime::Script;
  uint32_t slot = 0;
  // Persistent: a slot that is 1 once it has its value. Frame: a copy of its first value.
  uint32_t companion = 0;
};

struct StringLiteral {
  std::string_view text;
  uint32_t slot = 0;  // It is kept like a persistent module variable.
};

struct SourceFile {
  std::string_view name;
  std::string_view text;  // Empty if no fault can point into it.
};

struct Hooks {
  const Routine* top_level = nullptr;
  const Routine* main = nullptr;
  const Routine* on_init = nullptr;
  const Routine* on_tick = nullptr;
  const Routine* on_draw = nullptr;
  const Routine* on_unload = nullptr;
};

struct Program {
  explicit Program(Memory* memory) : arena(memory) {}

  Arena arena;
  std::span<const Instruction> code;
  std::span<const Origin> origins;  // One for each instruction.
  std::span<const Site> sites;
  std::span<const Routine> routines;
  Hooks hooks;
  std::span<const ExternUse> externs;
  std::span<const LaneLoop> lane_loops;
  std::span<const Shape> shapes;
  std::span<const Global> globals;
  std::span<const StringLiteral> literals;
  uint32_t global_slots = 0;
  std::span<const std::string_view> atoms;
  std::span<const std::string_view> effects;  // The names of those compiled with it, for hints.
  std::span<const SourceFile> files;
};

// An atom is the same number in every program, so persistent variables keep their meaning across a reload.
Slot atom_of(std::string_view name);

}  // namespace mote::script
