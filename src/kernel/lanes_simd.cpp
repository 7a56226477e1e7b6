// Highway compiles this file once for each instruction set.
#include "kernel/lanes.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "kernel/lookups.h"
#include "kernel/one_lane.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/cache_control.h>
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
  HWY_INLINE Operands(const Instruction& instruction, Block& block) {
    size_t steps = instruction.fills_lanes ? kGroupLanes : 0;
#pragma GCC unroll 6
    for (size_t i = 0; i < kInputs; ++i) {
      in[i] = block.slots[instruction.in[i]].view;
      steps |= in[i].step;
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
};

// An instruction's share of the next block's memory: two cache lines for each group of lanes.
class Lookahead {
 public:
  HWY_INLINE Lookahead(Block& block, size_t lanes) : next_(block.upcoming) {
    const size_t words = 2 * lanes;
    if (lanes == 1 || static_cast<size_t>(block.upcoming_end - next_) < lanes) return;
    step_ = static_cast<size_t>(block.upcoming_end - next_) < words ? kGroupLanes / 2 : kGroupLanes;
    block.upcoming += step_ == kGroupLanes ? words : lanes;
  }

  HWY_INLINE void fetch() {
    hwy::Prefetch(next_);
    hwy::Prefetch(next_ + step_);
    next_ += 2 * step_;
  }

 private:
  const uint32_t* next_;
  size_t step_ = 0;
};

template <class T>
HWY_INLINE T load_as(const uint32_t* words) {
  if constexpr (std::is_same_v<T, F>) {
    return float_of_bits(load_lanes(words));
  } else if constexpr (std::is_same_v<T, M>) {
    return truth_of_bits(load_lanes(words));
  } else {
    return load_lanes(words);
  }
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

template <auto kFormula, class Result, class... Inputs, size_t... kAt>
HWY_INLINE void apply(const Instruction& instruction, Block& block, Result (*)(Inputs...),
                      std::index_sequence<kAt...>) {
  Operands<sizeof...(Inputs), std::is_same_v<Result, Point> ? 2 : 1> operands(instruction, block);
  Lookahead lookahead(block, operands.lanes);
 size_t lane = 0;
 do {
 lookahead.fetch();
#pragma GCC unroll 2
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      store_result(kFormula(load_as<Inputs>(operands.in[kAt].words + at)...), operands.out, lane + at);
    }
    ((operands.in[kAt].words += operands.in[kAt].step), ...);
    lane += kGroupLanes;
  } while (lane < operands.lanes);
}

template <auto kFormula, size_t kInputs>
size_t formula_step(const Instruction& instruction, Block& block) {
  apply<kFormula>(instruction, block, kFormula, std::make_index_sequence<kInputs>());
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

// Reads table[index * stride] for each lane. An index is clamped, since a skipped branch leaves stale ones.
HWY_INLINE void gather(const Instruction& instruction, Block& block, const uint32_t* table,
                       size_t stride, uint32_t last) {
  const Operands<1, 1> operands(instruction, block);
  const View index = operands.in[0];
  uint32_t* out = operands.out[0];
  const uint32_t first = table[std::min(index.words[0], last) * stride];
  if (index.step == 0) {
    for (size_t lane = 0; lane < operands.lanes; lane += kGroupLanes) fill_group(out + lane, first);
    return;
  }
  uint32_t differences = 0;
#pragma GCC unroll 4
  for (size_t lane = 0; lane < operands.lanes; ++lane) {
    const uint32_t word = table[std::min(index.words[lane], last) * stride];
    differences |= word ^ first;
    out[lane] = word;
  }
  // Instances of one effect mostly share their parameters, so what follows from these is still hoisted.
  if (differences == 0 && !instruction.fills_lanes) {
    Slot& slot = block.slots[instruction.out[0]];
    fill_group(slot.narrow, first);
    slot.view = {slot.narrow, 0};
  }
}

size_t LoadRecord(const Instruction& instruction, Block& block) {
  const Context& context = *block.context;
  const uint32_t word = block.slots[instruction.in[1]].view.words[0];
  gather(instruction, block, context.records + word, context.record_words, context.record_count - 1);
  return 0;
}

size_t LoadGlyph(const Instruction& instruction, Block& block) {
  const std::span<const uint32_t> glyphs = block.context->glyphs;
  gather(instruction, block, glyphs.data(), 1, static_cast<uint32_t>(glyphs.size() - 1));
  return 0;
}

HWY_INLINE uint32_t bits_of_vector(I truths) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), truth_of_bits(truths).m, bytes.data());
  return bytes[0] | static_cast<uint32_t>(bytes[1]) << 8;
}

HWY_INLINE uint32_t bits_of_group(const uint32_t* truths) {
  uint32_t bits = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) bits |= bits_of_vector(load_lanes(truths + at)) << at;
  return bits;
}

HWY_INLINE uint32_t first_lanes(size_t count) { return (1U << std::min<size_t>(count, kGroupLanes)) - 1; }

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

// Takes age, lifetime, x, y and whether it dies of something else. Gives the next age, and notes the dead.
size_t Fate(const Instruction& instruction, Block& block) {
  Instruction over_all_lanes = instruction;
  over_all_lanes.fills_lanes = true;
  Operands<5, 1> operands(over_all_lanes, block);
  Lookahead lookahead(block, operands.lanes);
  const auto& [ages, lifetimes, xs, ys, others] = operands.in;
  const size_t count = block.count;
  size_t found = 0;
  block.dead = {};
  for (size_t base = 0; base < count; base += 64) {
    uint64_t dead = 0;
    for (size_t lane = base, end = std::min(base + 64, count); lane < end; lane += kGroupLanes) {
      lookahead.fetch();
      uint32_t group = 0;
#pragma GCC unroll 4
      for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
        const I age = load_lanes(ages.words + at) + 1;
        const M expired = Expired(age, load_lanes(lifetimes.words + at), load_as<F>(xs.words + at), load_as<F>(ys.words + at));
        group |= bits_of_vector(bits_of(expired) | load_lanes(others.words + at)) << at;
        store_lanes(age, operands.out[0] + lane + at);
      }
      dead |= uint64_t{group} << (lane - base);
#pragma GCC unroll 5
      for (View& input : operands.in) input.words += input.step;
    }
    if (count - base < 64) dead &= (uint64_t{1} << (count - base)) - 1;
    block.dead[base / 64] = dead;
    found += hwy::PopCount(dead);
  }
  block.dead_count = static_cast<uint32_t>(found);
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

void run(const Kernel& kernel, Block& block) {
  for (const Instruction *next = kernel.code.data(), *end = next + kernel.code.size(); next != end; ++next) {
    next += kSteps[static_cast<size_t>(next->op)](*next, block);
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

constexpr LaneFunctions kLaneFunctions{run, find_true, compact};

}  // namespace mote::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::kernel {

const LaneFunctions& lane_functions(Isa isa) { return *MOTE_FOR_ISA(isa, kLaneFunctions); }

}  // namespace mote::kernel
#endif
