// Finding, filling and removing a set of a page's lanes. It is included once for each instruction set, by
// lanes_simd.cpp.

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

// The lanes whose bits are set, in order, and then any others.
HWY_INLINE shuffles::Order order_keeping(uint32_t bits) {
#if HWY_TARGET == HWY_AVX3
  const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8)};
  return shuffles::order_of(hn::CompressBits(hn::Iota(Words(), 0), bytes.data()));
#else
  // Highway 1.0.3 has such a table too, but GCC copies it to the stack for each use.
  static constexpr auto kOrders = [] {
    std::array<std::array<uint8_t, kVectorLanes>, 1U << kVectorLanes> orders{};
    for (size_t set = 0; set < orders.size(); ++set) {
      for (size_t lane = 0, kept = 0; lane < kVectorLanes; ++lane) {
        if ((set >> lane & 1) != 0) orders[set][kept++] = static_cast<uint8_t>(lane);
      }
    }
    return orders;
  }();
  const auto bytes = hn::LoadU(hn::Rebind<uint8_t, Words>(), kOrders[bits].data());
  return shuffles::order_of(hn::PromoteTo(Words(), bytes));
#endif
}

// Stable, though swapping with the last would be cheaper: overlapping particles are drawn in birth order,
// and would flicker if it changed.
void compact(uint32_t* first_column, uint32_t stride, uint32_t columns, uint32_t count,
             const LaneBits& removed) {
  constexpr uint32_t kWhole = (1U << kVectorLanes) - 1;
  const uint32_t* const end = first_column + size_t{stride} * columns;
  const auto kept_of = [&](size_t lane) {
    return static_cast<uint32_t>(~removed[lane / 64] >> lane % 64) & kWhole;
  };
  size_t first = 0;
  while (first < count && kept_of(first) == kWhole) first += kVectorLanes;
  // A column at a time is the order of memory, and has no branch to guess.
  std::array<shuffles::Order, kMostLanes / kVectorLanes> orders;
  std::array<uint32_t, kMostLanes / kVectorLanes> places;
  size_t vectors = 0;
  for (size_t lane = first, kept = first; lane < count; lane += kVectorLanes, ++vectors) {
    orders[vectors] = order_keeping(kept_of(lane));
    places[vectors] = static_cast<uint32_t>(kept);
    kept += hwy::PopCount(kept_of(lane));
  }
  for (uint32_t* column = first_column; column != end; column += stride) {
    for (size_t i = 0; i < vectors; ++i)
      store_lanes(shuffles::reordered(load_lanes(column + first + i * kVectorLanes).v, orders[i]),
                  column + places[i]);
  }
}
