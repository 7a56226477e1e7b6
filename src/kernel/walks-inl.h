// Walks over the map, a group of lanes at a time. It is included once for each instruction set, by
// lanes_simd.cpp. Each lane that is present and wanted pays for its own walk, however the lanes lie.

// A group's inputs, copied out since the outputs may take their registers, and the cells of its two ends.
template <size_t kInputs>
struct WalkGroup {
  using Lanes = std::array<uint32_t, kGroupLanes>;

  HWY_INLINE WalkGroup(const std::array<View, kInputs>& in, size_t first, const Grid& walls) {
    for (size_t i = 0; i < kInputs; ++i) {
      const uint32_t* from = in[i].words + (in[i].step == 0 ? 0 : first);
      for (size_t at = 0; at < kGroupLanes; at += kVectorLanes)
        store_lanes(load_lanes(from + at), &words[i][at]);
    }
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      const auto cell_within = [&](size_t i, int32_t size) HWY_ATTR {
        const F cell = round_down(load_as<F>(&words[i][at]) + 0.5F);
        const M inside = (F(0.0F) <= cell) && (cell < static_cast<float>(size));
        store_lanes(truncate(pick(inside, cell, F(0.0F))), &cells[i][at]);
        return inside;
      };
      on_grid |= bits_of_mask(cell_within(0, walls.width) && cell_within(1, walls.height) &&
                              cell_within(2, walls.width) && cell_within(3, walls.height))
                 << at;
    }
    // A recording has to see each read.
    if (walls.bytes == nullptr || walls.reads != nullptr) on_grid = 0;
  }

  HWY_INLINE Cell cell(size_t end, size_t lane) const {
    return {static_cast<int32_t>(cells[2 * end][lane]), static_cast<int32_t>(cells[2 * end + 1][lane])};
  }
  HWY_INLINE float real(size_t input, size_t lane) const { return std::bit_cast<float>(words[input][lane]); }

  std::array<Lanes, kInputs> words;
  std::array<Lanes, 4> cells;
  uint32_t on_grid = 0;
};

// True if the lane's walk plainly meets nothing. The outputs already say so, but for the cell of a flight.
template <Op kOp, size_t kInputs>
HWY_INLINE bool walks_freely(const OpenFloor& floor, const WalkGroup<kInputs>& group, size_t lane, Cell& end,
                             Tab& tab) {
  const Cell a = group.cell(0, lane);
  const Cell b = group.cell(1, lane);
  const int32_t steps = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y));
  if constexpr (kOp == Op::Sweep || kOp == Op::Bounce) {
    return steps <= 1 && floor.between_neighbours(a, b);
  } else {
    std::array<int32_t, 2> part{0, steps};
    if constexpr (kOp == Op::Fly) {
      const Flight flight({group.real(0, lane), group.real(1, lane)},
                          {group.real(2, lane), group.real(3, lane)}, a, b);
      part[0] = static_cast<int32_t>(flight.step_after(group.real(4, lane)));
      part[1] = std::max(part[0], static_cast<int32_t>(flight.step_after(group.real(5, lane))));
    }
    if (!floor.along_line(a, b, part[0], part[1], end)) return false;
    tab.add(static_cast<uint32_t>(part[1] - part[0]));
    return true;
  }
}

HWY_INLINE uint32_t present_lanes(const Block& block, size_t first) {
  return ~static_cast<uint32_t>((*block.absent)[first / 64] >> first % 64) & first_lanes(block.count - first);
}

HWY_INLINE void put_swept(const Swept& swept, const std::array<uint32_t*, 3>& out, size_t lane) {
  out[0][lane] = std::bit_cast<uint32_t>(settled(swept.end.x));
  out[1][lane] = std::bit_cast<uint32_t>(settled(swept.end.y));
  out[2][lane] = swept.flags;
}

// No input varies, so one walk serves all.
template <auto kWalk, size_t kInputs>
void walk_once(const Operands<kInputs, 3>& operands, Block& block) {
  std::array<uint32_t, kInputs> words{};
  for (size_t i = 0; i < kInputs; ++i) words[i] = operands.in[i].words[0];
  std::optional<Swept> swept;
  Tab tab(block);
  for (size_t lane = 0; lane < block.count && words.back() != 0; ++lane) {
    if ((present_lanes(block, lane) & 1) == 0 || !tab.has_credit(lane)) continue;
    if (!swept) swept = kWalk(block.context->terrain, words.data());
    if (swept->steps <= kFreeSteps) break;
    tab.add(swept->steps);
  }
  put_swept(swept.value_or(Swept{}), operands.out, 0);
  for (uint32_t* out : operands.out) fill_group(out, out[0]);
}

template <Op kOp, auto kWalk>
size_t walk_step(const Instruction& instruction, Block& block) {
  constexpr size_t kInputs = row(kOp).inputs;
  const Operands<kInputs, 3> operands(instruction, block);
  if (operands.lanes == 1) return walk_once<kWalk>(operands, block), 0;
  const Terrain& terrain = block.context->terrain;
  const OpenFloor floor(terrain.walls);
  Tab tab(block);
  // Lanes often ask what the one before did.
  std::array<uint32_t, kInputs> asked{};
  Swept answer;
  for (size_t first = 0; first < block.count; first += kGroupLanes) {
    const WalkGroup<kInputs> group(operands.in, first, terrain.walls);
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      store_lanes(load_lanes(&group.words[2][at]), operands.out[0] + first + at);
      store_lanes(load_lanes(&group.words[3][at]), operands.out[1] + first + at);
      store_lanes(0, operands.out[2] + first + at);
    }
    if (terrain.walls.bytes == nullptr) continue;
    for (uint32_t left = bits_of_group(group.words.back().data()) & present_lanes(block, first); left != 0;
         left &= left - 1) {
      const auto lane = static_cast<size_t>(std::countr_zero(left));
      if (!tab.has_credit(first + lane)) continue;
      Cell end;
      if ((group.on_grid >> lane & 1) != 0 && walks_freely<kOp>(floor, group, lane, end, tab)) {
        if (kOp == Op::Fly) put_swept({middle_of(end)}, operands.out, first + lane);
        continue;
      }
      std::array<uint32_t, kInputs> words{};
      for (size_t i = 0; i < kInputs; ++i) words[i] = group.words[i][lane];
      if (words != asked) answer = kWalk(terrain, words.data());
      asked = words;
      tab.add(answer.steps);
      put_swept(answer, operands.out, first + lane);
    }
  }
  return 0;
}

constexpr Step Reach = walk_step<Op::Reach, lookup::Reach>;
constexpr Step Fly = walk_step<Op::Fly, lookup::Fly>;
constexpr Step Sweep = walk_step<Op::Sweep, lookup::Sweep>;
constexpr Step Bounce = walk_step<Op::Bounce, lookup::Bounce>;
