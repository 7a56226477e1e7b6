#include "sim/step.h"

#include <algorithm>

namespace mote::sim {

using namespace kernel;

namespace {

constexpr uint32_t kRecordLanes = 256;

StepScope begin_step(State& state, int32_t tick_rate) {
  StepScope scope{tick_rate};
  for (const uint32_t slot : state.playing) {
    Root& root = state.roots[slot];
    if (root.stepping) {
      note_origin(state, root);
      scope.bodies |= root.bodies;
      scope.reports_cells |= root.reports_cells;
    } else if (root.tick_rate == tick_rate) {
      scope.everyone = false;
    }
  }
  return scope;
}

// A record that ends lets go of its parent, which may end in turn.
void retire_ended_records(State& state) {
  for (size_t i = 0; i < state.ending.size(); ++i) {
    const Record record = state.records[state.ending[i]];
    set_phase(record, Phase::Retired);
    if (record[kInstance] == state.ending[i] && record[kThen] != 0)
      set_phase(state.records[record[kThen]], Phase::New);
    if (record[kParent] == 0) {
      state.roots[record[kRoot]].ended = true;
      state.raise(record[kRoot], {.kind = EventKind::Finished, .position = record.point(kX)});
    } else if (--state.records[record[kParent]][kReferences] == 0) {
      state.ending.push_back(record[kParent]);
    }
  }
  state.ending.clear();
}

void free_cleared_records(State& state) {
  bool freed_a_root = false;
  for (const uint32_t number : state.cleared) {
    const Record record = state.records[number];
    if (record[kParent] == 0) {
      free_root(state, record[kRoot]);
      freed_a_root = true;
    }
    state.records.give_back(number);
  }
  state.cleared.clear();
  if (freed_a_root)
    std::erase_if(state.playing, [&](uint32_t slot) { return state.roots[slot].record == 0; });
}

}  // namespace

void run_step(State& state, int32_t tick_rate) {
  StepScope scope = begin_step(state, tick_rate);
  for (Generation& generation : state.generations) {
    if (generation.instances > 0) Step(state, generation, scope).run_instances_and_emitters();
  }
  pay_for_particles(state, scope);
  remove_overspenders(state);
  for (Generation& generation : state.generations) {
    if (generation.instances > 0) Step(state, generation, scope).run_particles();
  }
  state.budget.settle();
  remove_overspenders(state);
  state.totals.work += state.budget.take_used();
  retire_ended_records(state);
  free_cleared_records(state);
  for (const uint32_t slot : state.playing) {
    Root& root = state.roots[slot];
    root.teleported &= !root.stepping;
    root.stepping = false;
  }
}

Step::Step(State& state, Generation& generation, StepScope& scope)
    : state_(state),
      records_(state.records),
      pages_(state.pages),
      generation_(generation),
      program_(*generation.program),
      scope_(scope),
      context_{records_.data(), records_.width(), 0, generation.glyphs.words(), state.places,
               state.terrain,   state.uniforms} {
  context_.uniforms[static_cast<size_t>(Uniform::HasWalls)] = truth(state.terrain.walls.bytes != nullptr);
  context_.step_work = work_of_a_step(state.terrain.walls);
}

void Step::run_instances_and_emitters() {
  generation_.busy_lists.for_each([&](uint32_t number) {
    const RecordType& type = program_.record_types[number];
    if (!takes_part(type.body)) return;
    gather_turn(number);
    pay_for_records(state_.turn, kRecordWork, kTypeWork);
    type.is_emitter ? run_emitters(type) : run_instances(type);
  });
}

void Step::run_particles() {
  if (state_.workers.size() > 1 && state_.profile_clock == nullptr) update_quiet_pools_in_parallel();
  generation_.busy_pools.for_each([&](uint32_t number) {
    Pool& pool = generation_.pools[number];
    if (!takes_part(pool.type->body)) return;
    const std::optional<uint32_t> next = generation_.busy_pools.after(number);
    next_pool_ = next ? &generation_.pools[*next] : nullptr;
    if (next_pool_ != nullptr) prefetch_kernel(next_pool_->type->update);
    run_pool(pool);
    generation_.busy_pools.set(number, pool.first != 0);
  });
}

LaneSet Step::idle_lanes(const Pool& pool, uint32_t page) const {
  LaneSet lanes;
  const uint32_t* owners = pages_.column(pool, page, 0);
  if (scope_.everyone) return lanes;
  for (uint32_t lane = 0; lane < pages_[page].count; ++lane) {
    if (!steps(owners[lane])) lanes.add(lane);
  }
  return lanes;
}

void Step::bind(Worker& worker, const Kernel& kernel, uint32_t lanes) {
  context_.record_count = records_.ever_used();
  worker.bind(kernel, context_, lanes, state_.simd);
}

// Lists the type's records that have something to do in this step, and takes the retired out of its list.
[[gnu::flatten]] void Step::gather_turn(uint32_t type) {
  state_.turn.clear();
  RecordList& list = generation_.lists[type];
  const bool follows_when_done = program_.record_types[type].follows_when_done;
  records_.filter(list, [&](uint32_t number) {
    records_.note_visit(number);
    if (!steps(number)) return true;
    const Record record = records_[number];
    const Phase phase = phase_of(record);
    if (phase == Phase::Retired) {
      if (program_.record_types[type].tethered) release_tether(state_, record[kTether]);
      state_.cleared.push_back(number);
      return false;
    }
    if (record[kSharedWritten] != 0) publish_shared(program_.record_types[type], record);
    if (phase == Phase::Deferred) {
      set_phase(record, Phase::New);
    } else if (phase != Phase::Blocked && (phase != Phase::Done || follows_when_done)) {
      state_.turn.push_back(number);
    }
    return true;
  });
  generation_.busy_lists.set(type, list.first != 0);
}

// It first takes those that cannot pay off the list.
void Step::run_on_records(const Kernel& kernel, Vector<uint32_t>& list) {
  if (kernel.empty()) return;
  pay_for_records(list, work_of(kernel, 1), overhead_of(kernel));
  if (list.empty()) return;
  const std::span<const uint32_t> records = list;
  const Metering metering(*this, kernel, records.size(), [&] {
    for (const uint32_t record : records) add_lanes(record, 1);
  });
  Worker& worker = state_.workers[0];
  bind(worker, kernel, std::min(kRecordLanes, static_cast<uint32_t>(records.size())));
  for (size_t first = 0; first < records.size(); first += kRecordLanes) {
    const auto block = records.subspan(first, std::min<size_t>(kRecordLanes, records.size() - first));
    worker.run_on_records(block);
    for (const RecordStore store : kernel.stores) {
      const View value = worker.result(store.value);
      for (size_t lane = 0; lane < block.size(); ++lane) records_[block[lane]][store.word] = value[lane];
    }
    worker.log_actions(0);
    apply_log(worker, kernel, nullptr);
  }
}

void Step::release(uint32_t record, uint32_t references) {
  records_[record][kReferences] -= references;
  if (records_[record][kReferences] == 0) state_.ending.push_back(record);
}

void Step::finish(uint32_t record) {
  set_phase(records_[record], Phase::Done);
  release(record);
}

}  // namespace mote::sim
