// The state of one Machine, as the VM and the built-in functions see it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "script/heap.h"
#include "script/machine.h"
#include "script/program.h"

namespace mote::script {

struct AtomEntry {
  Slot atom = 0;
  std::pmr::string name;
  int32_t key = -1;
  int32_t mouse_button = -1;
};

// A program, tied to one machine's host and to what ran there before it.
struct Binding {
  explicit Binding(Memory* memory) : extern_ids(memory), atoms(memory), kept(memory), new_shapes(memory) {}

  struct Kept {
    const Global* before;
    const Global* now;
  };

  std::shared_ptr<const Program> program;
  std::pmr::vector<uint32_t> extern_ids;
  std::pmr::vector<AtomEntry> atoms;  // Sorted. It has the earlier programs' too, for persistent variables.
  std::pmr::vector<Kept> kept;        // `before` is valid only until the switch to this program.
  std::pmr::vector<ShapeId> new_shapes;  // Of what is kept, by the earlier program's ids.

  const AtomEntry& atom(Slot atom) const;
};

struct Loaded {
  std::shared_ptr<const Binding> binding;
  std::pmr::vector<Slot> globals;
};

// What ticks change, besides the module variables and the heap.
struct Progress {
  Input input;
  uint64_t ticks = 0;
  uint64_t random = 0;
  uint64_t lane_passes = 0;
  uint64_t work = 0;
  uint64_t shared_work = 0;  // Used so far by the calls that share one limit, such as a tick and its draw.
  Rules touched = 0;
  bool initialised = false;  // `main` and `on_init` have run to their ends.
};

struct Caller {
  const Instruction* call = nullptr;
  Slot* registers = nullptr;
};

struct Runtime {
  Runtime(Host& host, const Config& config, Memory* memory);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  const Program& program() const { return *running.binding->program; }

  // Takes the arenas, the stack and the lanes' scratch, unless it has them.
  void take_memory();
  // Makes sure that the stack has `count` registers from `first` on; those that are new to this call are
  // zero.
  void reach(const Slot* first, size_t count);

  Host& host;
  Limits limits;
  Memory* memory;
  const LaneKernels& lane_kernels;

  Budget budget;
  Heap heap{budget};
  Loaded running;
  Loaded next;  // Waiting for `start`.
  Progress progress;

  std::span<Slot> block;
  std::span<Slot> stack;
  Slot* lane_scratch = nullptr;
  Slot* reached = nullptr;  // The stack beyond this is not yet zeroed.
  // A call takes one entry for each level of depth, inlined ones too, and fills the last.
  std::pmr::vector<Caller> callers;
  // Where the VM is. These are true only while a native runs, and after a trap.
  const Instruction* at = nullptr;
  Caller* caller = nullptr;

  uint64_t host_work = 0;  // Of what this call was charged.
  RecentReads reads;

  bool busy = false;
  std::array<Value, kMostHostValues> results;
  std::array<Slot, 2 * kMostHostValues> result_slots{};  // They keep the results' strings alive.
  size_t result_count = 0;

  // The last fault.
  Trap trap;
  std::shared_ptr<const Program> trapped_in;
  std::pmr::vector<uint32_t> trapped_at;  // An instruction for each running function, innermost first.
};

// A native's view of its instruction: the result goes to register `a` and the arguments start at `b`. They
// are its own to change. `c` is for the native to define, `d` is the arena to build in, `e` is how many
// registers are in use, and `x` is a shape.
struct Call {
  Runtime& runtime;
  Heap& heap;
  Budget& budget;
  const Instruction& instruction;
  Slot* registers;

  Slot* result() const { return registers + instruction.a; }
  Slot* arguments() const { return registers + instruction.b; }
  Lifetime arena() const { return static_cast<Lifetime>(instruction.d); }
  ShapeId shape_id() const { return static_cast<ShapeId>(instruction.x); }
  const Shape& shape() const { return heap.shape(shape_id()); }
};

// Null, with errors in `diagnostics`, if the host lacks an extern.
std::shared_ptr<const Binding> bind_program(const Runtime& runtime, std::shared_ptr<const Program> program,
                                            Diagnostics& diagnostics);
// Makes `next` the running program, with the persistent variables that it keeps, and frees all else.
void switch_program(Runtime& runtime);

// Lets `diagnostics` point at a range of the program's source, and gives the range as it knows it.
Range add_source(const Program& program, Range range, Diagnostics& diagnostics);
Fault describe_fault(const Runtime& runtime);

// Runs a routine whose arguments are at the bottom of the stack, and leaves its results there. Throws Trap.
void execute(Runtime& runtime, const Routine& routine);

}  // namespace mote::script
