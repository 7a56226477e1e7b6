// Reading records and lists into lanes. It is included once for each instruction set, by lanes_simd.cpp.

// Reads table[index * stride] for each lane. An index is clamped, since a skipped branch leaves stale ones.
HWY_INLINE void gather(const Instruction& instruction, Block& block, const uint32_t* table, size_t stride,
                       uint32_t last) {
  const Operands<1, 1> operands(instruction, block);
  const View index = operands.in[0];
  uint32_t* out = operands.out[0];
  const uint32_t first = table[std::min(index.words[0], last) * stride];
  if (index.step == 0) {
    for (size_t lane = 0; lane < operands.lanes; lane += kGroupLanes) fill_group(out + lane, first);
    return;
  }
  // Plain loads beat the gather instruction on AMD's processors, and on those of Intel's that patch it.
  const size_t lanes = operands.lanes;
  const size_t whole_vectors = (lanes + kVectorLanes - 1) / kVectorLanes * kVectorLanes;
  for (size_t lane = 0; lane < whole_vectors; lane += kVectorLanes) {
    const I rows = hn::Min(load_lanes(index.words + lane).v, hn::Set(Words(), last));
    store_lanes(rows * static_cast<int32_t>(stride), out + lane);
  }
  for (uint32_t* vector = out; vector < out + whole_vectors; vector += kVectorLanes) {
#pragma GCC unroll 16
    for (size_t at = 0; at < kVectorLanes; ++at) {
      // Volatile, or the compiler would build vectors of them, lane by lane.
      volatile uint32_t& word = vector[at];
      word = table[word];
    }
  }
  I differences = 0;
  for (size_t lane = 0; lane < lanes && all(differences == 0); lane += kVectorLanes) {
    const M present{hn::FirstN(Floats(), std::min(lanes - lane, kVectorLanes))};
    differences = pick(present, load_lanes(out + lane) ^ static_cast<int32_t>(first), I(0));
  }
  // Instances of one effect mostly share their parameters, so what follows from these is still hoisted.
  if (all(differences == 0) && !instruction.fills_lanes) {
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

// Takes a list and an index, which is clamped. An empty list gives the 0 that ends it.
size_t Item(const Instruction& instruction, Block& block) {
  const Operands<2, 1> operands(instruction, block);
  const auto [lists, indices] = operands.in;
  const std::span<const uint32_t> table = block.context->glyphs;
  const size_t end = table.size() - 1;
  uint32_t* out = operands.out[0];
  const auto last_of = [&](size_t list) {
    return std::max(static_cast<int32_t>(table[list] & INT32_MAX) - 1, 0);
  };
  const size_t list = std::min<size_t>(lists.words[0], end);
  const int32_t last = last_of(list);
  if (lists.step == 0 && indices.step != 0 && static_cast<size_t>(last) < 2 * kVectorLanes &&
      list + 2 * kVectorLanes <= end) {
    const I low = load_lanes(&table[list + 1]);
    const I high = load_lanes(&table[list + 1 + kVectorLanes]);
    constexpr auto kWidth = static_cast<int32_t>(kVectorLanes);
    for (size_t lane = 0; lane < operands.lanes; lane += kVectorLanes) {
      const I at = MaxInt(MinInt(load_lanes(indices.words + lane), last), 0);
      const auto order = shuffles::order_of((at & (kWidth - 1)).v);
      store_lanes(
          pick(at < kWidth, I(shuffles::reordered(low.v, order)), I(shuffles::reordered(high.v, order))),
          out + lane);
    }
    return 0;
  }
  for (size_t lane = 0; lane < operands.lanes; ++lane) {
    const size_t own = std::min<size_t>(lists[lane], end);
    const int32_t at = std::clamp(static_cast<int32_t>(indices[lane]), 0, last_of(own));
    out[lane] = table[std::min(own + 1 + static_cast<size_t>(at), end)];
  }
  if (operands.lanes == 1) fill_group(out, out[0]);
  return 0;
}
