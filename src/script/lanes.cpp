#include "script/lanes.h"

#include <algorithm>

#include "base/random.h"
#include "script/heap.h"

namespace mote::script {
namespace {

// Below this, setting up costs more than it saves.
constexpr uint64_t kFewestPasses = 2 * kTile;

constexpr int64_t kWorkPerOperation = 4;
// Testing every lane for denormals would take as long as the arithmetic. So one tile of one operation in this
// many is tested, and stands for the rest. The work left picks it, which is the same on every machine.
constexpr uint64_t kOperationsPerSample = 32;
constexpr int64_t kDenormalTileWork = 2 * kDenormalWork;  // A vector pays once for all its lanes.

constexpr int64_t work_per_tile(LaneCode code) {
  switch (code) {
    case LaneCode::Divide: return 8;
    case LaneCode::Sqrt:
    case LaneCode::Counter:
    case LaneCode::Sum:
    case LaneCode::SumInt: return 12;
    case LaneCode::Pure: return 24;
    default: return 3;
  }
}

class LaneRun {
 public:
  LaneRun(const LaneLoop& loop, const LaneMachine& machine) : loop_(loop), machine_(machine) {}

  // Where the arrays let the loop run to. Two names for one array would hide a store from a later load.
  uint64_t find_arrays() {
    uint64_t end = UINT32_MAX;
    for (size_t i = 0; i < loop_.arrays.size(); ++i) {
      arrays_[i] = &object_at(machine_.heap, read(loop_.arrays[i].place));
      end = std::min<uint64_t>(end, arrays_[i]->length);
      for (size_t j = 0; j < i; ++j) {
        if (arrays_[i] == arrays_[j] && (loop_.arrays[i].written || loop_.arrays[j].written)) return 0;
      }
    }
    return end;
  }

  // Gives the loop's own end.
  uint64_t work_out_uniforms() {
    for (size_t i = 0; i < loop_.uniforms; ++i) streams_[i] = {machine_.scratch + i * kTile, 0};
    for (size_t i = 0; i < loop_.inputs.size(); ++i) {
      const Slot value = read(loop_.inputs[i].place);
      std::fill_n(streams_[i].first, kTile,
                  loop_.inputs[i].length ? object_at(machine_.heap, value).length : value);
    }
    *machine_.work_left -= kWorkPerOperation * static_cast<int64_t>(loop_.inputs.size());
    run(loop_.setup, 1, 0);
    return slot_of(std::max<int64_t>(as_int(*streams_[loop_.end].first), 0));
  }

  // Gives how many it ran before the work was used up.
  uint64_t run_passes(uint64_t first, uint64_t count) {
    Tiles* columns = streams_.data() + loop_.uniforms;
    Tiles* temporaries = columns + loop_.columns.size();
    for (size_t i = 0; i < loop_.temporaries; ++i) {
      temporaries[i] = {machine_.scratch + (LaneLoop::kMostUniforms + i * LaneLoop::kBlockTiles) * kTile,
                        kTile};
      // Lanes outside a mask are worked on too, and what an earlier call left in them must not change the
      // charge.
      std::fill_n(temporaries[i].first, std::min<uint64_t>(count, LaneLoop::kBlockTiles * kTile), 0);
    }
    for (uint64_t done = 0; done < count; done += LaneLoop::kBlockTiles * kTile) {
      if (*machine_.work_left < 0) return done;
      for (size_t i = 0; i < loop_.columns.size(); ++i)
        columns[i] = column_from(loop_.columns[i], first + done);
      const uint64_t tiles_left = (count - done) / kTile;
      const bool has_next = tiles_left >= 2 * LaneLoop::kBlockTiles;
      run(loop_.body, std::min<uint64_t>(tiles_left, LaneLoop::kBlockTiles), first + done,
          {columns, has_next ? loop_.columns.size() : 0});
    }
    return count;
  }

 private:
  Slot& slot(const Place& place) const {
    if (place.is(Place::Kind::Register)) return machine_.registers[place.index];
    if (place.is(Place::Kind::Global)) return machine_.globals[place.index];
    return machine_.heap[machine_.registers[place.element] + place.index * kTile];
  }

  Slot read(const Place& place) const {
    return place.is(Place::Kind::Constant) ? place.constant : slot(place);
  }

  Tiles column_from(LaneColumn column, uint64_t index) const {
    const size_t width = loop_.arrays[column.array].width;
    Slot* contents = machine_.heap + size_t{arrays_[column.array]->data} * kUnitSlots;
    return {contents + index * width + column.slot * kTile, width * kTile};
  }

  Slot& lane(Stream stream, size_t i) const {
    return streams_[stream].first[i / kTile * streams_[stream].stride + i % kTile];
  }

  template <class Step>
  void each_lane(const LaneOp& op, size_t tiles, Step step) const {
    for (size_t i = 0; i < tiles * kTile; ++i) {
      if (op.mask == kNoStream || lane(op.mask, i) != 0) step(i);
    }
  }

  // Floats are added in the order of the passes, so the sum has the VM's bits.
  void run_in_order(const LaneOp& op, size_t tiles, uint64_t counter) const {
    const auto& from = op.operands;
    if (op.code == LaneCode::Pure) {
      each_lane(op, tiles, [&](size_t i) {
        const Slot a = lane(from[0], i);
        const Slot b = lane(from[1], i);
        const Slot result = lane(op.target, i) = op.pure(a, b, lane(from[2], i), lane(from[3], i));
        *machine_.work_left -= work_of_call(op.cost, a, b, result, *machine_.touched);
      });
    } else if (op.code == LaneCode::Counter) {
      each_lane(op, tiles, [&](size_t i) { lane(op.target, i) = counter + i; });
    } else if (op.code == LaneCode::Sum) {
      double sum = as_float(slot(loop_.sums[op.target]));
      each_lane(op, tiles, [&](size_t i) { sum += as_float(lane(from[0], i)); });
      slot(loop_.sums[op.target]) = slot_of(sum);
    } else {
      Slot sum = 0;
      each_lane(op, tiles, [&](size_t i) { sum += lane(from[0], i); });
      slot(loop_.sums[op.target]) += sum;
    }
  }

  // Before the operation runs, which may overwrite its operands.
  void charge_for_denormals(const LaneOp& op, size_t tiles) const {
    const bool divides = op.code == LaneCode::Divide;
    const bool is_root = op.code == LaneCode::Sqrt;
    if (!divides && !is_root && op.code != LaneCode::Multiply && op.code != LaneCode::AddProduct) return;
    const uint64_t draw = mix64(slot_of(*machine_.work_left));
    if (draw % kOperationsPerSample != 0) return;
    const size_t first = draw / kOperationsPerSample % tiles * kTile;
    const size_t factor = op.code == LaneCode::AddProduct ? 1 : 0;
    for (size_t i = first; i < first + kTile; ++i) {
      const Slot a = lane(op.operands[factor], i);
      const Slot b = is_root ? slot_of(1.0) : lane(op.operands[factor + 1], i);
      const double result = divides ? as_float(a) / as_float(b) : as_float(a) * as_float(b);
      if (is_denormal(a) || is_denormal(b) || is_denormal(slot_of(result))) {
        *machine_.work_left -= static_cast<int64_t>(kOperationsPerSample * tiles) * kDenormalTileWork;
        return;
      }
    }
  }

  // Each operation fetches the next block of one of the `unfetched` columns.
  void run(std::span<const LaneOp> ops, size_t tiles, uint64_t counter,
           std::span<const Tiles> unfetched = {}) const {
    const LaneKernels& kernels = *machine_.kernels;
    // Within a branch that every lane takes, its mask need not be looked at.
    Stream full = kNoStream;
    size_t full_until = 0;
    for (size_t i = 0; i < ops.size(); ++i) {
      const LaneOp& op = ops[i];
      *machine_.work_left -= kWorkPerOperation + static_cast<int64_t>(tiles) * work_per_tile(op.code);
      charge_for_denormals(op, tiles);
      if (const auto code = static_cast<size_t>(op.code); code < kVectorCodes) {
        const bool plain = op.mask == kNoStream || (op.mask == full && i <= full_until);
        Tiles upcoming{machine_.scratch, 0};
        if (!unfetched.empty()) {
          upcoming = {unfetched[0].first + unfetched[0].stride * tiles, unfetched[0].stride};
          unfetched = unfetched.subspan(1);
        }
        (plain ? kernels.plain : kernels.masked)[code](op, streams_.data(), tiles, upcoming);
      } else if (op.code != LaneCode::SkipIfNone) {
        run_in_order(op, tiles, counter);
      } else if (const Coverage taken = kernels.coverage(streams_[op.mask], tiles); taken == Coverage::None) {
        i += op.target;
      } else if (taken == Coverage::All) {
        full = op.mask;
        full_until = i + op.target;
      }
      if (op.target == full && op.code != LaneCode::SkipIfNone) full = kNoStream;
    }
  }

  const LaneLoop& loop_;
  const LaneMachine& machine_;
  std::array<const Object*, LaneLoop::kMostArrays> arrays_;
  std::array<Tiles, LaneLoop::kMostUniforms + LaneLoop::kMostColumns + LaneLoop::kMostTemporaries> streams_;
};

}  // namespace

uint64_t run_lane_loop(const LaneLoop& loop, const LaneMachine& machine, uint64_t counter,
                       uint64_t steps_left) {
  LaneRun run(loop, machine);
  uint64_t end = run.find_arrays();
  if (end < counter + kFewestPasses) return 0;
  end = std::min({end, run.work_out_uniforms(), counter + steps_left / loop.steps});
  if (end < counter + kTile) return 0;
  return run.run_passes(counter, (end - counter) / kTile * kTile);
}

}  // namespace mote::script
