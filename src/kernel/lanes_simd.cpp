// Highway compiles this file once for each instruction set.
#include "kernel/lanes.h"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "kernel/lookups.h"
#include "kernel/one_lane.h"
#include "kernel/prefetch.h"
#include "kernel/walks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "kernel/shuffles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::kernel::HWY_NAMESPACE {
namespace {

#include "kernel/vector_lanes-inl.h"

// Returns how many of the following instructions to pass over.
using Step = size_t (*)(const Instruction&, Block&);

// Where an instruction reads and writes, and over how many lanes.
template <size_t kInputs, size_t kOutputs>
struct Operands {
  HWY_INLINE Operands(const Instruction& instruction, Block& block, bool fills_lanes = false) {
    size_t steps = fills_lanes || instruction.fills_lanes ? kGroupLanes : 0;
#pragma GCC unroll 7
    for (size_t i = 0; i < kInputs; ++i) {
      // Word by word, as they were stored: one wide load would wait for both stores to land.
      const volatile View& view = block.slots[instruction.in[i]].view;
      in[i].words = view.words;
      in[i].step = view.step;
      steps |= in[i].step;
    }
    for (size_t i = 0; i < kOutputs; ++i) {
      Slot& slot = block.slots[instruction.out[i]];
      out[i] = steps != 0 ? slot.wide : slot.narrow;
      slot.view = {out[i], steps};
    }
    lanes = steps != 0 ? block.count : 1;
    wanted_next = block.wanted_next;
  }

  std::array<View, kInputs> in;
  std::array<uint32_t*, kOutputs> out;
  size_t lanes;
  const uint32_t* wanted_next;
};

template <class T>
HWY_INLINE T as(I words) {
  if constexpr (std::is_same_v<T, F>) {
    return float_of_bits(words);
  } else if constexpr (std::is_same_v<T, M>) {
    return truth_of_bits(words);
  } else {
    return words;
  }
}

template <class T>
HWY_INLINE T load_as(const uint32_t* words) {
  return as<T>(load_lanes(words));
}

template <class Result, size_t kOutputs>
HWY_INLINE void store_result(Result result, const std::array<uint32_t*, kOutputs>& out, size_t lane) {
  if constexpr (std::is_same_v<Result, Point>) {
    store_lanes(bits_of(result.x), out[0] + lane);
    store_lanes(bits_of(result.y), out[1] + lane);
  } else {
    store_lanes(bits_of(result), out[0] + lane);
  }
}

template <auto kFormula, class Result, class... Inputs, size_t... kAt, class Places>
HWY_INLINE void apply(Places operands, Result (*)(Inputs...), std::index_sequence<kAt...>) {
  size_t lane = 0;
  do {
    prefetch(operands.wanted_next + lane);
#pragma GCC unroll 4
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      store_result(kFormula(load_as<Inputs>(operands.in[kAt].words + at)...), operands.out, lane + at);
    }
    ((operands.in[kAt].words += operands.in[kAt].step), ...);
    lane += kGroupLanes;
  } while (lane < operands.lanes);
}

template <class Result, class... Inputs>
constexpr size_t outputs_of(Result (*)(Inputs...)) {
  return std::is_same_v<Result, Point> ? 2 : 1;
}

#include "kernel/sizable_inputs-inl.h"

template <auto kFormula, size_t kInputs>
size_t formula_step(const Instruction& instruction, Block& block) {
  const Operands<kInputs, outputs_of(kFormula)> operands(instruction, block);
  constexpr auto kAll = std::make_index_sequence<kInputs>();
#if MOTE_FLUSHES_IN_SOFTWARE
  if (apply_if_sizable<kFormula>(operands, kFormula, kAll)) return 0;
#endif
  apply<kFormula>(operands, kFormula, kAll);
  return 0;
}

HWY_INLINE void fill_group(uint32_t* group, uint32_t word) {
  for (size_t at = 0; at < kGroupLanes; at += kVectorLanes)
    store_lanes(static_cast<int32_t>(word), group + at);
}

template <auto kLookup, size_t kInputs, size_t kOutputs>
size_t lookup_step(const Instruction& instruction, Block& block) {
  const Operands<kInputs, kOutputs> operands(instruction, block);
  for (size_t lane = 0; lane < operands.lanes; ++lane) {
    std::array<uint32_t, kInputs> in{};
    std::array<uint32_t, kOutputs> out{};
    for (size_t i = 0; i < kInputs; ++i) in[i] = operands.in[i][lane];
    kLookup(*block.context, in.data(), out.data());
    for (size_t i = 0; i < kOutputs; ++i) operands.out[i][lane] = out[i];
  }
  if (operands.lanes == 1) {
    for (uint32_t* out : operands.out) fill_group(out, out[0]);
  }
  return 0;
}

HWY_INLINE uint32_t bits_of_mask(M truths) { return shuffles::bits_of(Floats(), truths.m); }

HWY_INLINE uint32_t bits_of_group(const uint32_t* truths) {
  uint32_t bits = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < kGroupLanes; at += kVectorLanes)
    bits |= bits_of_mask(load_as<M>(truths + at)) << at;
  return bits;
}

HWY_INLINE uint32_t first_lanes(size_t count) { return (1U << std::min<size_t>(count, kGroupLanes)) - 1; }

#include "kernel/walks-inl.h"

HWY_INLINE I unchanged(I value) { return value; }
HWY_INLINE I choose(M which, I yes, I no) { return pick(which, yes, no); }

size_t Copy(const Instruction& instruction, Block& block) {
  const View from = block.slots[instruction.in[0]].view;
  Slot& to = block.slots[instruction.out[0]];
  if (from.words != to.wide) return formula_step<unchanged, 1>(instruction, block);
  to.view = from;
  return 0;
}

size_t Select(const Instruction& instruction, Block& block) {
  const View which = block.slots[instruction.in[0]].view;
  if (which.step != 0) return formula_step<choose, 3>(instruction, block);
  Instruction copy = instruction;
  copy.in[0] = instruction.in[which.words[0] != 0 ? 1 : 2];
  return Copy(copy, block);
}

HWY_INLINE Point choose_and_keep(M which, F yes, F no) { return {pick(which, yes, no), yes}; }
HWY_INLINE Point compare_and_keep(I a, I b, F yes, F no) { return choose_and_keep(a == b, yes, no); }
constexpr Step SelectAndKeep = formula_step<choose_and_keep, 3>;
constexpr Step SelectIfEqualAndKeep = formula_step<compare_and_keep, 4>;

#include "kernel/gathers-inl.h"

// Skips when every lane holds `kSame`, and then lets the selects that follow know it.
template <uint32_t kSame>
size_t skip_step(const Instruction& instruction, Block& block) {
  Slot& slot = block.slots[instruction.in[0]];
  if (slot.view.step == 0) return slot.view.words[0] == kSame ? instruction.out[0] : 0;
  for (size_t lane = 0; lane < block.count; lane += kGroupLanes) {
    if (((bits_of_group(slot.view.words + lane) ^ kSame) & first_lanes(block.count - lane)) != 0) return 0;
  }
  fill_group(slot.narrow, kSame);
  slot.view = {slot.narrow, 0};
  return instruction.out[0];
}

// Ages a group of lanes. Gives a bit for each that lives on.
template <bool kOtherDeaths>
HWY_INLINE uint64_t age_group(const uint32_t* ages, const uint32_t* lifetimes, const uint32_t* xs,
                              const uint32_t* ys, const uint32_t* others, uint32_t* next_ages) {
  uint32_t bits = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
    const I age = load_lanes(ages + at) + 1;
    M lives = Lasts(age, load_lanes(lifetimes + at), load_as<F>(xs + at), load_as<F>(ys + at));
    if (kOtherDeaths) lives = lives && !load_as<M>(others + at);
    store_lanes(age, next_ages + at);
    bits |= bits_of_mask(lives) << at;
  }
  return bits;
}

template <class AgeGroup>
HWY_INLINE void note_dying(Block& block, AgeGroup age) {
  const size_t count = block.count;
  const LaneBits& absent = *block.absent;
  block.dying = {};
  size_t found = 0;
  for (size_t first = 0; first < count; first += 64) {
    const size_t lanes = std::min<size_t>(count - first, 64);
    uint64_t living = UINT64_MAX << (lanes - 1) << 1;
    for (size_t at = 0; at < lanes; at += kGroupLanes) living |= age(first + at) << at;
    found += hwy::PopCount(block.dying[first / 64] = ~(living | absent[first / 64]));
  }
  block.dying_count = static_cast<uint32_t>(found);
}

// Takes age, lifetime, x, y and whether it dies of something else. Gives the next age, and notes the dying.
size_t Fate(const Instruction& instruction, Block& block) {
  const Operands<5, 1> operands(instruction, block, true);
  const auto in = operands.in;
  uint32_t* next_ages = operands.out[0];
  const uint32_t* wanted_next = operands.wanted_next;
  if ((in[0].step & in[1].step & in[2].step & in[3].step) != 0 && in[4].step == 0 && in[4].words[0] == 0) {
    note_dying(block, [=](size_t lane) HWY_ATTR {
      prefetch(wanted_next + lane);
      return age_group<false>(in[0].words + lane, in[1].words + lane, in[2].words + lane, in[3].words + lane,
                              nullptr, next_ages + lane);
    });
  } else {
    note_dying(block, [=](size_t lane) HWY_ATTR {
      prefetch(wanted_next + lane);
      return age_group<true>(in[0].group(lane), in[1].group(lane), in[2].group(lane), in[3].group(lane),
                             in[4].group(lane), next_ages + lane);
    });
  }
  return 0;
}

constexpr Step SkipIfNone = skip_step<0>;
constexpr Step SkipIfAll = skip_step<kTrue>;

constexpr std::array<Step, kOps.size()> kSteps{
#define MOTE_FORMULA(id, inputs, ...) formula_step<id, inputs>,
#define MOTE_LOOKUP(id, inputs, outputs, ...) lookup_step<lookup::id, inputs, outputs>,
#define MOTE_STEP(id, ...) id,
#include "kernel/ops.def"
#undef MOTE_FORMULA
#undef MOTE_LOOKUP
#undef MOTE_STEP
};

void run(std::span<const Instruction> code, Block& block) {
  for (const Instruction *next = code.data(), *end = next + code.size(); next != end; ++next) {
    next += kSteps[static_cast<size_t>(next->op)](*next, block);
  }
}

// One column is fetched for each so much work, so that memory is never asked for more than it can give.
void run_fetching(const Kernel& kernel, Block& block, Columns upcoming) {
  const Instruction* next = kernel.code.data() + kernel.prologue.length;
  const Instruction* const end = kernel.code.data() + kernel.code.size();
  const auto work_to_a_column = static_cast<int32_t>(kernel.lane_cost / upcoming.count);
  for (int32_t work = 0; upcoming.count != 0 && next != end; ++next) {
    work += row(next->op).cost + 1;
    if (work >= 0 && !is_skip(next->op)) {
      work -= work_to_a_column;
      block.wanted_next = upcoming.first;
      upcoming.first += upcoming.stride;
      --upcoming.count;
    }
    next += kSteps[static_cast<size_t>(next->op)](*next, block);
  }
  run({next, end}, block);
}

#include "kernel/runs-inl.h"

void set_constants(std::span<const Constant> constants, const Context& context, Slot* slots) {
  for (const Constant constant : constants) {
    fill_group(slots->narrow, constant.is_uniform ? context.uniforms[constant.value] : constant.value);
    slots->view = {slots->narrow, 0};
    ++slots;
  }
}

#include "kernel/lane_sets-inl.h"

}  // namespace

constexpr LaneFunctions kLaneFunctions{run,  run_prologue, run_fetching, set_constants,
                                       fill, find_true,    compact};

}  // namespace mote::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::kernel {

const LaneFunctions& lane_functions(Isa isa) { return *MOTE_FOR_ISA(isa, kLaneFunctions); }

}  // namespace mote::kernel
#endif
