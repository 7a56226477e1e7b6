// Highway compiles this file once for each instruction set.
#include "kernel/lanes.h"

#include <algorithm>
#include <bit>
#include <cstring>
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
      wide |= in[i].step << i;
    }
    for (size_t i = 0; i < kOutputs; ++i) {
      Slot& slot = block.slots[instruction.out[i]];
      out[i] = steps != 0 ? slot.wide : slot.narrow;
      slot.view = {out[i], steps};
    }
    lanes = steps != 0 ? block.count : 1;
  }

  std::array<View, kInputs> in;
  std::array<uint32_t*, kOutputs> out;
  size_t lanes;
  size_t wide = 0;  // A bit for each input that varies, times kGroupLanes.
};

// An instruction's share of the next block's columns: one, or more if it is slow. With none left to fetch, it
// asks for memory that it is writing anyway, which costs less than a test in its loop.
template <size_t kCost>
class Lookahead {
 public:
  HWY_INLINE Lookahead(Block& block, size_t lanes, const uint32_t* output) {
    Columns& left = block.upcoming;
    left.credit += lanes == 1 ? 0 : static_cast<int32_t>(kCost + 1);
    for (const uint32_t*& next : next_) {
      next = output;
      if (left.count == 0 || lanes == 1 || left.credit < left.pace) continue;
      left.credit -= left.pace;
      next = left.first;
      left.first += left.stride;
      --left.count;
    }
  }

  HWY_INLINE void fetch(size_t lane) const {
#pragma GCC unroll 4
    for (const uint32_t* next : next_) prefetch(next + lane);
  }

 private:
  std::array<const uint32_t*, (kCost < 2 ? 1 : kCost < 10 ? 2 : 4)> next_;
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
HWY_INLINE void apply(Places operands, auto lookahead, Result (*)(Inputs...), std::index_sequence<kAt...>) {
  size_t lane = 0;
  do {
    lookahead.fetch(lane);
#pragma GCC unroll 2
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      store_result(kFormula(load_as<Inputs>(operands.in[kAt].words + at)...), operands.out, lane + at);
    }
    ((operands.in[kAt].words += operands.in[kAt].step), ...);
    lane += kGroupLanes;
  } while (lane < operands.lanes);
}

// The same, where it is known that the inputs in the set `kWide` vary and the others can stay in registers.
template <size_t kWide, auto kFormula, class Result, class... Inputs, size_t... kAt, class Places>
HWY_INLINE void apply_known(Places operands, auto lookahead, Result (*)(Inputs...),
                            std::index_sequence<kAt...>) {
  const std::array<I, sizeof...(Inputs)> narrow{load_lanes(operands.in[kAt].words)...};
  size_t lane = 0;
  do {
    lookahead.fetch(lane);
#pragma GCC unroll 4
    for (size_t at = lane; at < lane + kGroupLanes; at += kVectorLanes) {
      store_result(kFormula(as<Inputs>((kWide >> kAt & 1) != 0 ? load_lanes(operands.in[kAt].words + at)
                                                               : narrow[kAt])...),
                   operands.out, at);
    }
    lane += kGroupLanes;
  } while (lane < operands.lanes);
}

template <class Result, class... Inputs>
constexpr size_t outputs_of(Result (*)(Inputs...)) {
  return std::is_same_v<Result, Point> ? 2 : 1;
}

#include "kernel/sizable_inputs-inl.h"

// A cheap formula's time goes to its loads, so it gets a loop for each of the likely sets of varying inputs.
template <auto kFormula, size_t kInputs, size_t kCost = 1, size_t... kLikely>
size_t formula_step(const Instruction& instruction, Block& block) {
  const Operands<kInputs, outputs_of(kFormula)> operands(instruction, block);
  const Lookahead<kCost> lookahead(block, operands.lanes, operands.out[0]);
  constexpr auto kAll = std::make_index_sequence<kInputs>();
  if (!((operands.wide == kLikely * kGroupLanes && are_sizable<kFormula>(operands) &&
         (apply_known<kLikely, kOnSizable<kFormula>>(operands, lookahead, kFormula, kAll), true)) ||
        ...)) {
    apply<kFormula>(operands, lookahead, kFormula, kAll);
  }
  return 0;
}

template <Op kOp, auto kFormula, size_t kInputs, size_t kCost>
constexpr Step step_for() {
  constexpr bool kBoundByLoads = kVectorLanes > 1 && kCost < 3;
  if constexpr (kVectorLanes > 1 && kOp == Op::ColorLerp) {
    return formula_step<kFormula, 3, kCost, 0b100, 0b110>;
  } else if constexpr (kVectorLanes > 1 && (kOp == Op::ScaledRgba || kOp == Op::SubtractDivideClamp ||
                                            kOp == Op::Divide || kOp == Op::SubtractDivide)) {
    return formula_step<kFormula, kInputs, kCost, 0b1>;
  } else if constexpr (kVectorLanes > 1 && kInputs == 4 && kOp >= Op::SubtractClamp && kOp <= Op::ClampFade) {
    return formula_step < kFormula, 4, kCost, 0b0001,
           kOp == Op::ClampMultiply || kOp == Op::ClampFade ? 0b1001 : 0b0011 > ;
  } else if constexpr (kBoundByLoads && kInputs == 2) {
    return formula_step<kFormula, 2, kCost, 0b01, 0b11>;
  } else if constexpr (kBoundByLoads && kInputs == 3) {
    return formula_step<kFormula, 3, kCost, 0b001, 0b010, 0b101>;
  } else if constexpr (kBoundByLoads && outputs_of(kFormula) == 2) {
    return formula_step < kFormula, kInputs, kCost, 1 | 1 << (kInputs - 1) > ;
  } else if constexpr (kVectorLanes > 1 && kInputs >= 4 && kCost <= 4) {
    return formula_step<kFormula, kInputs, kCost, 0b11>;
  } else {
    return formula_step<kFormula, kInputs, kCost>;
  }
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

HWY_INLINE uint32_t bits_of_mask(M truths) {
#if HWY_TARGET == HWY_WASM
  return wasm_i32x4_bitmask(bits_of(truths).v.raw);  // Highway 1.0.3 goes through memory.
#else
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), truths.m, bytes.data());
  return bytes[0] | static_cast<uint32_t>(bytes[1]) << 8;
#endif
}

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
constexpr Step SelectAndKeep = formula_step<choose_and_keep, 3, 1, 0b111>;
constexpr Step SelectIfEqualAndKeep = formula_step<compare_and_keep, 4, 1, 0b1101>;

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

// Ages a group of lanes, and writes two bytes: a bit for each lane that lives on.
template <bool kOtherDeaths>
HWY_INLINE void age_group(const uint32_t* ages, const uint32_t* lifetimes, const uint32_t* xs,
                          const uint32_t* ys, const uint32_t* others, uint32_t* next_ages, uint8_t* living) {
  uint32_t bits = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
    const I age = load_lanes(ages + at) + 1;
    M lives = Lasts(age, load_lanes(lifetimes + at), load_as<F>(xs + at), load_as<F>(ys + at));
    if (kOtherDeaths) lives = lives && !load_as<M>(others + at);
    store_lanes(age, next_ages + at);
    if (kVectorLanes >= 8) {
      hn::StoreMaskBits(Floats(), lives.m, living + at / 8);
    } else {
      bits |= bits_of_mask(lives) << at;
    }
  }
  if (kVectorLanes < 8) std::memcpy(living, &bits, 2);
}

// Takes age, lifetime, x, y and whether it dies of something else. Gives the next age, and notes the dying.
size_t Fate(const Instruction& instruction, Block& block) {
  static_assert(std::endian::native == std::endian::little);
  const Operands<5, 1> operands(instruction, block, true);
  const Lookahead<row(Op::Fate).cost> lookahead(block, operands.lanes, operands.out[0]);
  auto [ages, lifetimes, xs, ys, others] = operands.in;
  uint32_t* next_ages = operands.out[0];
  const size_t count = block.count;
  auto* living = reinterpret_cast<uint8_t*>(block.dying.data());
  if (operands.wide == 0b01111 * kGroupLanes && others.words[0] == 0) {
    for (size_t lane = 0; lane < count; lane += kGroupLanes, living += 2) {
      lookahead.fetch(lane);
      age_group<false>(ages.words + lane, lifetimes.words + lane, xs.words + lane, ys.words + lane, nullptr,
                       next_ages + lane, living);
    }
  } else {
    for (size_t lane = 0; lane < count; lane += kGroupLanes, living += 2) {
      lookahead.fetch(lane);
      age_group<true>(ages.words, lifetimes.words, xs.words, ys.words, others.words, next_ages + lane,
                      living);
      ages.words += ages.step;
      lifetimes.words += lifetimes.step;
      xs.words += xs.step;
      ys.words += ys.step;
      others.words += others.step;
    }
  }
  const uint64_t last_word = (uint64_t{1} << count % 64) - 1;
  size_t found = 0;
#pragma GCC unroll 8
  for (size_t word = 0; word < block.dying.size(); ++word) {
    found += hwy::PopCount(block.dying[word] = (word < count / 64    ? ~uint64_t{0}
                                                : word == count / 64 ? last_word
                                                                     : 0) &
                                               ~(block.dying[word] | (*block.absent)[word]));
  }
  block.dying_count = static_cast<uint32_t>(found);
  return 0;
}

constexpr Step SkipIfNone = skip_step<0>;
constexpr Step SkipIfAll = skip_step<kTrue>;

constexpr std::array<Step, kOps.size()> kSteps{
#define MOTE_FORMULA(id, inputs, outputs, cost) step_for<Op::id, id, inputs, cost>(),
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

#include "kernel/runs-inl.h"

void set_constants(std::span<const Constant> constants, const Context& context, Slot* slots) {
  for (const Constant constant : constants) {
    fill_group(slots->narrow, constant.is_uniform ? context.uniforms[constant.value] : constant.value);
    slots->view = {slots->narrow, 0};
    ++slots;
  }
}

void fill(uint32_t* column, uint32_t count, const LaneBits& chosen, uint32_t word) {
  for (size_t lane = 0; lane < count; lane += kVectorLanes) {
    const uint64_t bits = chosen[lane / 64] >> lane % 64;
    const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8)};
    store_lanes(pick(M{hn::LoadMaskBits(Floats(), bytes.data())}, I(static_cast<int32_t>(word)),
                     load_lanes(column + lane)),
                column + lane);
  }
}

uint32_t find_true(View truth, uint32_t count, LaneBits& bits) {
  bits = {};
  if (truth.step == 0 && truth.words[0] == 0) return 0;
  size_t found = 0;
  for (size_t base = 0; base < count; base += 64) {
    uint64_t word = 0;
    for (size_t at = 0; at < 64 && base + at < count; at += kGroupLanes, truth.words += truth.step) {
      word |= uint64_t{bits_of_group(truth.words)} << at;
    }
    if (count - base < 64) word &= (uint64_t{1} << (count - base)) - 1;
    bits[base / 64] = word;
    found += hwy::PopCount(word);
  }
  return static_cast<uint32_t>(found);
}

// Stable, though swapping with the last would be cheaper: overlapping particles are drawn in birth order,
// and would flicker if it changed.
void compact(uint32_t* first_column, uint32_t stride, uint32_t columns, uint32_t count,
             const LaneBits& removed) {
  constexpr uint32_t kWhole = (1U << kVectorLanes) - 1;
  const uint32_t* const end = first_column + size_t{stride} * columns;
  size_t kept = 0;
  for (size_t lane = 0; lane < count; lane += kVectorLanes) {
    const auto keep = static_cast<uint32_t>(~removed[lane / 64] >> lane % 64) & kWhole;
    if (keep != kWhole) {
      const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(keep), static_cast<uint8_t>(keep >> 8)};
      const auto order = hn::IndicesFromVec(Words(), hn::CompressBits(hn::Iota(Words(), 0), bytes.data()));
      for (uint32_t* column = first_column; column != end; column += stride) {
        store_lanes(hn::TableLookupLanes(load_lanes(column + lane).v, order), column + kept);
      }
    } else if (kept != lane) {
      for (uint32_t* column = first_column; column != end; column += stride) {
        store_lanes(load_lanes(column + lane), column + kept);
      }
    }
    kept += hwy::PopCount(keep);
  }
}

}  // namespace

constexpr LaneFunctions kLaneFunctions{run, run_prologue, set_constants, fill, find_true, compact};

}  // namespace mote::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::kernel {

const LaneFunctions& lane_functions(Isa isa) { return *MOTE_FOR_ISA(isa, kLaneFunctions); }

}  // namespace mote::kernel
#endif
