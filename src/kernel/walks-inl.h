// Walks over the map, a group of lanes at a time. It is included once for each instruction set, by
// lanes_simd.cpp. Each lane that is present and wanted pays for its own walk, however the lanes lie.

// A recording has to see each read.
HWY_INLINE bool is_open_to_lanes(const Grid& grid) {
  return grid.covers({0, 0}) && grid.reads == nullptr && grid.fits_in_lanes();
}

HWY_INLINE I cell_of_lanes(F place) { return ToInt(round_down(place + 0.5F)); }
HWY_INLINE M is_within(I cell, int32_t size) { return (I(-1) < cell) && (cell < size); }

// x, y
template <auto kLookup, Grid Terrain::* kGrid>
size_t flag_step(const Instruction& instruction, Block& block) {
  const Grid grid = block.context->terrain.*kGrid;
  if (!is_open_to_lanes(grid)) return lookup_step<kLookup, 2, 1>(instruction, block);
  const Operands<2, 1> operands(instruction, block);
  auto [xs, ys] = operands.in;
  const uint32_t when_zero = truth(grid.inverted);
  for (size_t first = 0; first < operands.lanes;
       first += kGroupLanes, xs.words += xs.step, ys.words += ys.step) {
    std::array<uint32_t, kGroupLanes> offsets;
    std::array<uint32_t, kGroupLanes> inside;
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      const I x = cell_of_lanes(load_as<F>(xs.words + at));
      const I y = cell_of_lanes(load_as<F>(ys.words + at));
      const I covered = bits_of(is_within(x, grid.width) && is_within(y, grid.height));
      store_lanes(covered, &inside[at]);
      store_lanes(
          (x * static_cast<int32_t>(grid.cell_stride) + y * static_cast<int32_t>(grid.row_stride)) & covered,
          &offsets[at]);
    }
#pragma GCC unroll 4
    for (size_t at = 0; at < kGroupLanes; ++at)
      operands.out[0][first + at] = (truth(grid.bytes[offsets[at]] != 0) ^ when_zero) & inside[at];
  }
  return 0;
}

constexpr Step Wall = flag_step<lookup::Wall, &Terrain::walls>;
constexpr Step Seen = flag_step<lookup::Seen, &Terrain::sight>;

// A group's inputs, copied out since the outputs may take their registers, and the cells of its two ends.
template <size_t kInputs>
struct WalkGroup {
  using Lanes = std::array<uint32_t, kGroupLanes>;

  HWY_INLINE WalkGroup(const std::array<View, kInputs>& in, size_t first) {
    for (size_t i = 0; i < kInputs; ++i) {
      const uint32_t* from = in[i].group(first);
      for (size_t at = 0; at < kGroupLanes; at += kVectorLanes)
        store_lanes(load_lanes(from + at), &words[i][at]);
    }
  }

  HWY_INLINE void find_cells(const Grid& walls) {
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
  }

  // The lanes whose move stays within a square of four cells that has no wall.
  HWY_INLINE uint32_t short_and_free(const Grid& walls) const {
    std::array<Lanes, 4> corners;
    uint32_t are_short = 0;
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      const auto cell = [&](size_t i) HWY_ATTR { return load_lanes(&cells[i][at]); };
      are_short |= bits_of_mask((AbsInt(cell(2) - cell(0)) | AbsInt(cell(3) - cell(1))) < 2) << at;
      for (size_t i = 0; i < corners.size(); ++i) {
        store_lanes(cell(i & 2) * static_cast<int32_t>(walls.cell_stride) +
                        cell(1 + 2 * (i & 1)) * static_cast<int32_t>(walls.row_stride),
                    &corners[i][at]);
      }
    }
    uint32_t free = 0;
    const int none_set = walls.inverted ? 0 : 4;
    for (size_t lane = 0; lane < kGroupLanes; ++lane) {
      const auto zero = [&](size_t i) { return walls.bytes[corners[i][lane]] == 0 ? 1 : 0; };
      free |= (zero(0) + zero(1) + zero(2) + zero(3) == none_set ? 1U : 0U) << lane;
    }
    return free & are_short & on_grid;
  }

  HWY_INLINE Cell cell(size_t end, size_t lane) const {
    return {static_cast<int32_t>(cells[2 * end][lane]), static_cast<int32_t>(cells[2 * end + 1][lane])};
  }
  HWY_INLINE float real(size_t input, size_t lane) const { return std::bit_cast<float>(words[input][lane]); }

  std::array<Lanes, kInputs> words;
  std::array<Lanes, 4> cells;
  uint32_t on_grid = 0;
};

// True if the lane's line plainly meets nothing. The outputs already say so, but for the cell of a flight.
template <Op kOp, size_t kInputs>
HWY_INLINE bool walks_freely(const OpenFloor& floor, const WalkGroup<kInputs>& group, size_t lane, Cell& end,
                             Tab& tab) {
  const Cell a = group.cell(0, lane);
  const Cell b = group.cell(1, lane);
  const int32_t steps = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y));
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
  constexpr bool kOnALine = kOp == Op::Reach || kOp == Op::Fly;
  const bool in_lanes = is_open_to_lanes(terrain.walls);
  Tab tab(block);
  // Lanes often ask what the one before did.
  std::array<uint32_t, kInputs> asked{};
  Swept answer;
  for (size_t first = 0; first < block.count; first += kGroupLanes) {
    WalkGroup<kInputs> group(operands.in, first);
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      store_lanes(load_lanes(&group.words[2][at]), operands.out[0] + first + at);
      store_lanes(load_lanes(&group.words[3][at]), operands.out[1] + first + at);
      store_lanes(0, operands.out[2] + first + at);
    }
    uint32_t left = bits_of_group(group.words.back().data()) & present_lanes(block, first);
    if (left == 0 || terrain.walls.bytes == nullptr) continue;
    if (in_lanes) group.find_cells(terrain.walls);
    if (in_lanes && !kOnALine) left &= ~group.short_and_free(terrain.walls);
    for (; left != 0; left &= left - 1) {
      const auto lane = static_cast<size_t>(std::countr_zero(left));
      if (!tab.has_credit(first + lane)) continue;
      Cell end;
      if (kOnALine && (group.on_grid >> lane & 1) != 0 && walks_freely<kOp>(floor, group, lane, end, tab)) {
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
