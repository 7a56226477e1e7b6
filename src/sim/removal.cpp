// Taking instances out of the world.
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

void remove_particles(State& state, Pool& pool) {
  Pages& pages = state.pages;
  for (uint32_t page = pool.first; page != 0; page = pages[page].next) {
    const Page& header = pages[page];
    if (header.owner != 0 && !state.root_of(header.owner).leaving) continue;
    const uint32_t* owners = pages.column(pool, page, 0);
    const View tethers = pages.view(pool, page, Trait::Tether);
    LaneSet gone;
    for (uint32_t lane = 0; lane < header.count; ++lane) {
      if (!state.root_of(owners[lane]).leaving) continue;
      gone.add(lane);
      if (!header.dead.has(lane)) {
        --state.living;
        --pool.living;
      }
      if (tethers[lane] != 0) release_tether(state, tethers[lane]);
    }
    if (gone.count != 0)
      pages.remove(pool, page, gone, static_cast<uint32_t>(pool.type->columns.size()), state.simd);
  }
  pages.tidy(pool, false);
}

void remove_records(State& state, RecordList& list, const RecordType& type) {
  state.records.filter(list, [&](uint32_t number) {
    if (!state.root_of(number).leaving) return true;
    if (type.tethered) release_tether(state, state.records.word(number, kTether));
    state.records.give_back(number);
    return false;
  });
}

void remove_contents(State& state, Generation& generation, uint64_t bodies) {
  generation.busy_pools.for_each([&](uint32_t type) {
    Pool& pool = generation.pools[type];
    if ((bodies & body_bit(pool.type->body)) != 0) remove_particles(state, pool);
    generation.busy_pools.set(type, pool.first != 0);
  });
  generation.busy_lists.for_each([&](uint32_t number) {
    const RecordType& type = generation.program->record_types[number];
    if ((bodies & body_bit(type.body)) != 0) remove_records(state, generation.lists[number], type);
    generation.busy_lists.set(number, generation.lists[number].first != 0);
  });
}

void free_places(State& state, const Root& root) {
  const uint32_t size = root.places;
  if (size == 0) return;
  const auto first = state.places.begin() + root.places_begin;
  state.places.erase(first, first + size);
  for (const uint32_t slot : state.playing) {
    Root& other = state.roots[slot];
    if (other.record == 0 || other.places_begin <= root.places_begin) continue;
    state.records[other.record][kPlacesBegin] = other.places_begin -= size;
  }
}

}  // namespace

void release_tether(State& state, uint32_t tether) {
  if (--state.records[tether][kReferences] == 0) state.records.give_back(tether);
}

void free_root(State& state, uint32_t slot) {
  Root& root = state.roots[slot];
  free_places(state, root);
  if (root.reports_cells) state.reached.forget(slot + 1);
  --state.generations[root.generation].instances;
  leave_clock(state, root.tick_rate);
  root = {.serial = root.serial == UINT32_MAX ? 1 : root.serial + 1};
  state.free_roots.push_back(slot);
}

void kill_root(State& state, uint32_t slot) {
  state.roots[slot].leaving = true;
  remove_leaving(state);
}

void empty_leaving(State& state) {
  uint64_t bodies = 0;
  for (const uint32_t slot : state.playing)
    bodies |= state.roots[slot].leaving ? state.roots[slot].bodies : 0;
  for (Generation& generation : state.generations) remove_contents(state, generation, bodies);
}

void remove_leaving(State& state) {
  for (const uint32_t slot : state.playing) {
    const Root& root = state.roots[slot];
    if (root.leaving && !root.ended)
      state.raise(slot, {.kind = EventKind::Finished, .position = origin_of(state, root)});
  }
  empty_leaving(state);
  for (const uint32_t slot : state.playing) {
    if (state.roots[slot].leaving) free_root(state, slot);
  }
  std::erase_if(state.playing, [&](uint32_t slot) { return state.roots[slot].record == 0; });
}

}  // namespace mote::sim
