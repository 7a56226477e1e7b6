// What a step charges to the budget, and what becomes of those that overspend.
#include <algorithm>

#include "kernel/sweep.h"
#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

namespace {

// Calls visit(owner, lanes) for runs of the particles that were alive as this step began, or were born in it.
template <class Visit>
void for_each_living_run(const State& state, const Pool& pool, bool updated, Visit visit) {
  for (uint32_t page = pool.first; page != 0; page = state.pages[page].next) {
    const Page& header = state.pages[page];
    const LaneSet gone = updated ? header.dead.without(header.dying) : header.dead;
    const uint32_t* owners = state.pages.column(pool, page, 0);
    for (uint32_t first = 0, end = 0; first < header.count; first = end) {
      uint32_t lanes = 0;
      if (header.owner != 0) {
        end = header.count;
        lanes = end - gone.count;
      }
      for (; end < header.count && owners[end] == owners[first]; ++end) lanes += gone.has(end) ? 0 : 1;
      if (lanes != 0 && state.root_of(owners[first]).stepping) visit(owners[first], lanes);
    }
  }
}

template <class Visit>
void for_each_stepping_pool(State& state, const StepScope& scope, Visit visit) {
  for (Generation& generation : state.generations) {
    generation.busy_pools.for_each([&](uint32_t number) {
      const Pool& pool = generation.pools[number];
      if (pool.living != 0 && scope.covers(*generation.program, pool.type->body)) visit(pool);
    });
  }
}

// In eighths, so that it adds up alike however the lanes are grouped.
uint64_t eighths_a_particle(const ParticleType& type, const StepScope& scope) {
  const uint64_t lookups = (type.territorial() ? 1U : 0U) + (scope.reports_cells ? 1U : 0U);
  return work_of(type.update, 8) + work_of(type.death, 8) + 8 * kCellWork * lookups;
}

uint64_t overhead_of(const ParticleType& type) {
  return kTypeWork + sim::overhead_of(type.update) + sim::overhead_of(type.death);
}

}  // namespace

void pay_for_particles(State& state, const StepScope& scope) {
  Budget& budget = state.budget;
  uint64_t total = 0;
  for_each_stepping_pool(state, scope, [&](const Pool& pool) {
    total += overhead_of(*pool.type) + pool.living * eighths_a_particle(*pool.type, scope) / 8;
  });
  if (!budget.spend_unnamed(total)) {
    for_each_stepping_pool(state, scope, [&](const Pool& pool) {
      for_each_living_run(state, pool, false, [&](uint32_t owner, uint32_t lanes) {
        budget.add_lanes(state.records.word(owner, kRoot), lanes);
      });
      budget.plan_lanes(eighths_a_particle(*pool.type, scope), overhead_of(*pool.type));
    });
  }
  budget.settle();
}

// What it signalled in the tick that it could not finish is taken back, since that depends on where it
// stopped.
void remove_overspenders(State& state) {
  const std::span<const uint32_t> slots = state.budget.overspenders();
  if (slots.empty()) return;
  state.touched |= bit_of(Rule::Work);
  for (const uint32_t slot : slots) state.roots[slot].leaving = state.roots[slot].record != 0;
  state.events.withdraw([&](const Event& event) {
    const auto slot = static_cast<uint32_t>(event.instance);
    if (slot >= state.roots.size() || state.handle_of(slot) != event.instance || !state.roots[slot].leaving)
      return false;
    return event.kind != EventKind::Finished &&
           event.tick == state.records[state.roots[slot].record].integer(kAge);
  });
  for (const uint32_t slot : state.playing) {
    const Root& root = state.roots[slot];
    if (!root.leaving || root.ended) continue;
    state.raise(slot, {.kind = EventKind::Overspent,
                       .name = state.generations[root.generation].program->effects[root.effect].name,
                       .position = origin_of(state, root)});
  }
  std::erase_if(state.ending, [&](uint32_t record) { return state.root_of(record).leaving; });
  remove_leaving(state);
  state.budget.forget_overspenders();
}

void Step::pay_for_records(Vector<uint32_t>& list, uint64_t each, uint64_t overhead) {
  Budget& budget = state_.budget;
  if (list.empty()) return;
  if (!budget.spend_unnamed(overhead + each * list.size())) {
    for (const uint32_t record : list) add_lanes(record, 1);
    budget.plan_lanes(8 * each, overhead);
    budget.settle();
  }
  if (budget.overspenders().empty()) return;
  std::erase_if(list, [&](uint32_t record) { return budget.overspent(records_.word(record, kRoot)); });
}

// An emitter that cannot pay spawns nothing.
void Step::pay_for_births(const RecordType& type) {
  Budget& budget = state_.budget;
  const auto price = [&](uint32_t each_block, uint32_t& room) {
    uint64_t work = 0;
    for (const ParticleType& block :
         program_.particle_types.subspan(type.first_particle, type.particle_types)) {
      const uint32_t born = std::min(each_block, room);
      room -= born;
      work += 1 + work_of(block.birth, born) + born * uint64_t{block.columns.size()} / 4;
    }
    return work;
  };
  uint64_t overhead = 0;
  for (uint32_t i = 0; i < type.particle_types; ++i)
    overhead += kTypeWork + sim::overhead_of(program_.particle_types[type.first_particle + i].birth);

  uint32_t room = state_.config.particles - state_.living;
  for (const uint32_t number : state_.due) {
    const Record emitter = records_[number];
    uint32_t room_after = room;
    const uint64_t work = price(emitter[kSpawning], room_after) + std::exchange(overhead, 0);
    if (!budget.spend_unnamed(work)) {
      budget.plan(emitter[kRoot], work);
      budget.settle();
    }
    if (budget.overspent(emitter[kRoot])) {
      emitter[kSpawning] = 0;
    } else {
      room = room_after;
    }
  }
}

bool Step::needs_meters(const Kernel& kernel, uint64_t lanes) const {
  const Grid& walls = state_.terrain.walls;
  const uint64_t walks = walls.bytes != nullptr ? kernel.walks : 0;
  if (walks == 0 && kernel.actions.empty()) return false;
  const auto longest_walk =
      static_cast<uint64_t>((kMostBounces + 1) * (walls.width + walls.height + 8) * context_.step_work);
  return state_.budget.needs_meters(lanes, walks * longest_walk + kernel.actions.size() * kActionWork);
}

void Step::pay_for_unmetered_walks() {
  uint64_t steps = 0;
  for (Worker& worker : state_.workers) steps += worker.take_unmetered_steps();
  state_.budget.add_unnamed(steps * static_cast<uint64_t>(context_.step_work));
}

void Step::add_lanes_of(const Pool& pool, bool updated) {
  for_each_living_run(state_, pool, updated,
                      [&](uint32_t owner, uint32_t lanes) { add_lanes(owner, lanes); });
}

}  // namespace mote::sim
