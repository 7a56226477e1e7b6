#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mote::kernel {

inline constexpr size_t kMostInputs = 7;
inline constexpr size_t kMostOutputs = 3;

enum class Op : uint8_t {
#define MOTE_FORMULA(id, ...) id,
#define MOTE_LOOKUP MOTE_FORMULA
#define MOTE_STEP MOTE_FORMULA
#include "kernel/ops.def"
#undef MOTE_FORMULA
  // These stand in graphs only, and become registers.
  Constant,
  Uniform,
  Column,
  Output,  // The second or third result of the node before it.
  // These built-in functions only read a record, so they never reach a graph.
  PathSize,
  TextSize,
  TextMin,
  TextMax,
  EmitterVelocity,
};

struct OpRow {
  uint8_t inputs;
  uint8_t outputs;
  uint8_t cost;
};

inline constexpr std::array kOps{
#define MOTE_FORMULA(id, inputs, outputs, cost) OpRow{inputs, outputs, cost},
#include "kernel/ops.def"
#undef MOTE_FORMULA
#undef MOTE_LOOKUP
#undef MOTE_STEP
};

constexpr bool is_instruction(Op op) { return op < Op::Constant; }
constexpr bool is_walk(Op op) { return op >= Op::Reach && op <= Op::Bounce; }
constexpr bool is_skip(Op op) { return op == Op::SkipIfNone || op == Op::SkipIfAll; }
constexpr const OpRow& row(Op op) { return kOps[static_cast<size_t>(op)]; }

// Computes a formula for one lane. False if `op` is no formula.
bool evaluate(Op op, const uint32_t* inputs, uint32_t* outputs);

}  // namespace mote::kernel
