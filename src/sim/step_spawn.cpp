#include <algorithm>
#include <utility>

#include "sim/amounts.h"
#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

namespace {

// In whole fours, which is one store each for the usual few. What spills past a column is not yet in use.
void number_newborns(uint32_t* __restrict owners, uint32_t* __restrict nths, uint32_t count, uint32_t owner,
                     uint32_t first) {
  for (size_t lane = 0; lane < count; lane += 4, first += 4) {
    for (uint32_t i = 0; i < 4; ++i) {
      owners[lane + i] = owner;
      nths[lane + i] = first + i;
    }
  }
}

}  // namespace

void Step::spawn(const RecordType& type) {
  if (state_.due.empty() || type.particle_types == 0) return;
  prefetch_kernel(program_.particle_types[type.first_particle].birth);
  run_on_records(type.amount, state_.due);
  for (const uint32_t number : state_.due) {
    plan_spawn(records_[number], type.tick_rate);
    keep_to_limit(records_[number], type.particle_types);
  }
  pay_for_births(type);
  for (uint32_t i = 0; i < type.particle_types; ++i) spawn_into(type.first_particle + i);
  for (const uint32_t number : state_.due) {
    const Record emitter = records_[number];
    emitter[kIndex] += emitter[kSpawning];
  }
}

// The newborns of all emitters share blocks, so that many small spawns fill vectors as one large one does.
void Step::spawn_into(uint32_t particle_type) {
  Pool& pool = generation_.pools[particle_type];
  const ProfileTimer timer(state_, pool);
  const uint32_t room = state_.config.particles - state_.living;
  uint64_t wanted_in_all = 0;
  for (const uint32_t number : state_.due) wanted_in_all += records_[number][kSpawning];
  if (wanted_in_all == 0) return;
  const Metering metering(*this, pool.type->birth, std::min<uint64_t>(wanted_in_all, room), [&] {
    for (uint32_t left = room; const uint32_t number : state_.due) {
      const uint32_t lanes = std::min(records_[number][kSpawning], left);
      // Even one that seems to find no room gets a meter: pages may fail an earlier one.
      add_lanes(number, std::max(lanes, 1U));
      left -= lanes;
    }
  });
  Worker& worker = state_.workers[0];
  bind(worker, pool.type->birth, pool.type->lanes);
  Page& nursery = pages_[Pages::kNursery];
  uint32_t* owners = pages_.column(pool, Pages::kNursery, 0);

  for (const uint32_t number : state_.due) {
    const Record emitter = records_[number];
    const uint32_t wanted = emitter[kSpawning];
    uint32_t born = 0;
    while (born < wanted && state_.living < state_.config.particles) {
      uint32_t count = std::min(
          {wanted - born, pool.type->lanes - nursery.count, state_.config.particles - state_.living});
      if (pages_.room(pool, nursery.count + count) < nursery.count + count) {
        deliver_newborns(particle_type);
        repack_all_pools();
        count = pages_.room(pool, count);
        if (count == 0) break;
      }
      number_newborns(owners + nursery.count, worker.extra_column() + nursery.count, count, number, born);
      nursery.owner = nursery.count == 0 || nursery.owner == number ? number : 0;
      nursery.count += count;
      state_.living += count;
      pool.living += count;
      born += count;
      if (nursery.count == pool.type->lanes) deliver_newborns(particle_type);
    }
    emitter[kReferences] += born;
    emitter[kAlive] += born;
    state_.totals.dropped_particles += wanted - born;
  }
  deliver_newborns(particle_type);
}

void Step::deliver_newborns(uint32_t particle_type) {
  const Page& nursery = pages_[Pages::kNursery];
  if (nursery.count == 0) return;
  Pool& pool = generation_.pools[particle_type];
  Worker& worker = state_.workers[0];
  worker.run_on_page(pages_.column(pool, Pages::kNursery, 0), nursery.count, nursery.owner);
  worker.log_actions(Pages::kNursery * kMostLanes);
  apply_log(worker, pool.type->birth, &pool);
  pages_.adopt_newborns(pool);
  state_.touched |= pool.type->corrected_at_birth;
  generation_.busy_pools.set(particle_type, true);
}

// The world has room for more particles but no free page: the last tick's dead and half-empty pages hold it.
void Step::repack_all_pools() {
  if (std::exchange(scope_.repacked, true)) return;
  for (Generation& generation : state_.generations) {
    generation.busy_pools.for_each([&](uint32_t number) {
      Pool& pool = generation.pools[number];
      const bool ticks = generation.program->record_types[pool.type->body].tick_rate == scope_.tick_rate;
      for (uint32_t page = pool.first; ticks && page != 0; page = pages_[page].next) {
        if (pages_[page].dead.count == 0) continue;
        const LaneSet gone = pages_[page].dead.without(idle_lanes(pool, page));
        pages_.remove(pool, page, gone, static_cast<uint32_t>(pool.type->columns.size()), state_.simd);
      }
      pages_.tidy(pool, true);
    });
  }
}

}  // namespace mote::sim
