// Running a prologue once for each run of like lanes. It is included once for each instruction set, by
// lanes_simd.cpp.

// Shorter runs, on average, are not worth gathering.
constexpr uint32_t kLanesToARun = 4;
constexpr uint32_t kMostRuns = kMostLanes / kLanesToARun;

// Marks the lanes that differ from the next.
HWY_INLINE void mark_changes(View key, uint32_t count, LaneBits& changes) {
  for (uint32_t first = 0; key.step != 0 && first < count; first += 64) {
    uint64_t word = 0;
    for (uint32_t lane = first; lane < std::min(first + 64, count); lane += kVectorLanes) {
      const M same = load_lanes(key.words + lane + 1) == load_lanes(key.words + lane);
      word |= uint64_t{bits_of_mask(!same)} << (lane - first);
    }
    const uint32_t neighbours = count - 1 - first;
    changes[first / 64] |= neighbours < 64 ? word & ((uint64_t{1} << neighbours) - 1) : word;
  }
}

HWY_INLINE uint32_t runs_in(const LaneBits& changes) {
  size_t runs = 1;
#pragma GCC unroll 8
  for (const uint64_t word : changes) runs += hwy::PopCount(word);
  return static_cast<uint32_t>(runs);
}

class Runs {
 public:
  // A set bit is the last lane of a run.
  HWY_INLINE Runs(const LaneBits& changes, uint32_t lanes) : lanes_(lanes) {
    starts_[0] = 0;
    for (uint32_t first = 0; first < lanes; first += 64) {
      for (uint64_t bits = changes[first / 64]; bits != 0; bits &= bits - 1)
        starts_[count_++] = first + static_cast<uint32_t>(std::countr_zero(bits)) + 1;
    }
    starts_[count_] = lanes;
  }

  uint32_t count() const { return count_; }

  // One lane for each run, in `room`.
  HWY_INLINE View shrink(View key, uint32_t* room) const {
    if (key.step == 0) return key;
    uint32_t differences = 0;
    for (uint32_t run = 0; run < count_; ++run) {
      room[run] = key.words[starts_[run]];
      differences |= room[run] ^ key.words[0];
    }
    fill_group(room + count_, key.words[0]);
    return {room, differences != 0 ? size_t{kGroupLanes} : 0};
  }

  // The runs of one vector's lanes are neighbours, so one shuffle spreads them. Going backward, it overwrites
  // only runs that it is done with.
  HWY_INLINE void spread(uint32_t* words) {
    if (!std::exchange(numbered_, true)) number_lanes();
    for (size_t lane = (lanes_ + kGroupLanes - 1) / kGroupLanes * kGroupLanes; lane != 0;) {
      lane -= kVectorLanes;
      const uint32_t first = of_lane_[lane];
      const I places = load_lanes(&of_lane_[lane]) - static_cast<int32_t>(first);
      store_lanes(shuffles::reordered(load_lanes(words + first).v, shuffles::order_of(places.v)),
                  words + lane);
    }
  }

 private:
  HWY_INLINE void number_lanes() {
    for (uint32_t run = 0; run < count_; ++run) {
      for (uint32_t lane = starts_[run]; lane < starts_[run + 1]; lane += kGroupLanes)
        fill_group(&of_lane_[lane], run);
    }
    fill_group(&of_lane_[lanes_], count_ - 1);
  }

  uint32_t lanes_;
  uint32_t count_ = 1;
  bool numbered_ = false;
  std::array<uint32_t, kMostRuns + 2> starts_;
  std::array<uint32_t, kMostLanes + kGroupLanes> of_lane_;
};

void run_by_runs(const Prologue& prologue, std::span<const Instruction> code,
                 const std::array<Register, Prologue::kMostKeys>& keys, const LaneBits& changes,
                 Block& block) {
  Runs runs(changes, block.count);
  alignas(64) std::array<std::array<uint32_t, kMostRuns + kGroupLanes>, Prologue::kMostKeys> rooms;
  std::array<View, Prologue::kMostKeys> whole;
  for (size_t i = 0; i < prologue.key_count; ++i) {
    View& view = block.slots[keys[i]].view;
    whole[i] = view;
    view = runs.shrink(view, rooms[i].data());
  }
  const uint32_t lanes = std::exchange(block.count, runs.count());
  run(code, block);
  block.count = lanes;
  for (size_t i = 0; i < prologue.key_count; ++i) block.slots[keys[i]].view = whole[i];

  const auto spread = [&](Register result) HWY_ATTR {
    if (block.slots[result].view.step != 0) runs.spread(block.slots[result].wide);
  };
  for (const Register result : prologue.results) spread(result);
  if (prologue.by_instance && keys[0] == 0 && prologue.keeps_instance) spread(code[0].out[0]);
}

void run_prologue(const Kernel& kernel, Block& block) {
  const Prologue& prologue = kernel.prologue;
  std::span<const Instruction> code = kernel.code.first(prologue.length);
  std::array<Register, Prologue::kMostKeys> keys = prologue.keys;
  const uint32_t count = block.count;
  size_t varying = 0;
  for (size_t i = 0; i < prologue.key_count; ++i) varying |= block.slots[keys[i]].view.step;
  if (varying == 0 || count <= kGroupLanes) return run(code, block);

  LaneBits of_others{};
  for (size_t i = 1; i < prologue.key_count; ++i) mark_changes(block.slots[keys[i]].view, count, of_others);
  LaneBits changes = of_others;
  mark_changes(block.slots[keys[0]].view, count, changes);
  if (prologue.by_instance && runs_in(changes) * 2 * kLanesToARun > count) {
    run(code.first(1), block);
    keys[0] = code[0].out[0];
    code = code.subspan(1);
    changes = of_others;
    mark_changes(block.slots[keys[0]].view, count, changes);
  }
  if (runs_in(changes) * kLanesToARun > count) return run(code, block);
  run_by_runs(prologue, code, keys, changes, block);
}
