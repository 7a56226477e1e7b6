// Running kernels, and the other vector work on pages.
#pragma once

#include <array>
#include <cstdint>

#include "kernel/context.h"
#include "kernel/isa.h"
#include "kernel/program.h"

namespace mote::kernel {

// A register's lanes. A value that is the same in all of them is kept as one group, with a step of 0, and an
// instruction whose inputs all are works on that one group. This is how an instance's values are hoisted
// when a block has one owner, with no second version of the kernel for when it has many.
struct View {
  const uint32_t* words = nullptr;
  size_t step = 0;  // Words from one group to the next.

  uint32_t operator[](size_t lane) const { return words[step == 0 ? 0 : lane]; }
  const uint32_t* group(size_t first_lane) const { return words + (step == 0 ? 0 : first_lane); }
};

struct Slot {
  View view;
  uint32_t* wide = nullptr;    // Where the register goes when its lanes differ,
  uint32_t* narrow = nullptr;  // and where when they do not.
};

// One bit a lane.
using LaneBits = std::array<uint64_t, kMostLanes / 64>;

struct Columns {
  const uint32_t* first = nullptr;
  uint32_t stride = 0;  // In words.
  uint32_t count = 0;
};

// One block of lanes on its way through a kernel.
struct Block {
  Slot* slots = nullptr;
  const Context* context = nullptr;
  uint32_t count = 0;
  // A column of the next block. Instructions fetch it as they go, so that waiting for memory overlaps with
  // arithmetic as it would in a loop written by hand. A test for whether there is one would cost more.
  const uint32_t* wanted_next = nullptr;
  // Lanes that are `absent` neither walk nor die.
  const LaneBits* absent = nullptr;
  LaneBits dying{};
  uint32_t dying_count = 0;
  uint64_t unmetered_steps = 0;  // Of walks.
};

struct LaneFunctions {
  void (*run)(std::span<const Instruction> code, Block& block);
  void (*run_prologue)(const Kernel& kernel, Block& block);
  // Runs what follows the prologue, and meanwhile fetches what the next block will want.
  void (*run_fetching)(const Kernel& kernel, Block& block, Columns upcoming);
  // Makes each of the slots the same in all lanes, with its constant's value.
  void (*set_constants)(std::span<const Constant> constants, const Context& context, Slot* slots);
  // Writes `word` in the chosen lanes, of the first `count`.
  void (*fill)(uint32_t* column, uint32_t count, const LaneBits& chosen, uint32_t word);
  // Which of the first `count` lanes are true. Returns how many.
  uint32_t (*find_true)(View truth, uint32_t count, LaneBits& bits);
  // Closes the gaps that `removed` leaves in `columns` columns, `stride` words apart, keeping the order.
  void (*compact)(uint32_t* first_column, uint32_t stride, uint32_t columns, uint32_t count,
                  const LaneBits& removed);
};

const LaneFunctions& lane_functions(Isa isa);

}  // namespace mote::kernel
