// A world's making, loading and snapshots.
#include "sim/world.h"

#include <algorithm>
#include <numeric>

#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

// What `bounds` reads as until the host sets it. Nothing dies by leaving it.
constexpr Rect kUnsetBounds{0, 0, 80, 24};

void set_uniform(State& state, Uniform which, double value) {
  state.uniforms[static_cast<size_t>(which)] = std::bit_cast<uint32_t>(static_cast<float>(value));
}

bool has_name(const Generation& generation, std::string_view name) {
  return std::string_view(generation.name.data(), generation.name.size()) == name;
}

void kill_generation(State& state, uint32_t generation) {
  for (const uint32_t slot : state.playing)
    state.roots[slot].leaving = state.roots[slot].generation == generation;
  remove_leaving(state);
}

// Marks the generations of `name` as replaced, lets the newest `spared` of them play on, and unloads all
// replaced ones that nothing plays on.
void retire_generations(State& state, std::string_view name, size_t spared) {
  size_t kept_of_name = 0;
  for (auto g = static_cast<uint32_t>(state.generations.size()); g-- > 0;) {
    Generation& generation = state.generations[g];
    if (has_name(generation, name)) {
      generation.current = false;
      if (generation.instances > 0 && ++kept_of_name > spared) kill_generation(state, g);
    }
    if (generation.current || generation.instances > 0) continue;
    state.generations.erase(state.generations.begin() + g);
    for (const uint32_t slot : state.playing)
      state.roots[slot].generation -= state.roots[slot].generation > g ? 1 : 0;
  }
}

}  // namespace

World::World(const Config& config, Memory* memory)
    : state_(std::pmr::polymorphic_allocator<>(memory).new_object<State>(config, memory)) {
  set_bounds({});
}

World::~World() { std::pmr::polymorphic_allocator<>(state_->memory).delete_object(state_); }

void World::load(std::string_view name, std::shared_ptr<const Program> program,
                 bool (*yields)(std::string_view effect)) {
  State& state = *state_;
  uint32_t order = 0;
  size_t effects = program->effects.size();
  for (const Generation& generation : state.generations) {
    order = std::max(order, generation.source_order + 1);
    effects += generation.program->effects.size();
  }
  for (const Generation& generation : state.generations) {
    if (has_name(generation, name)) order = generation.source_order;
  }

  // All that can fail comes first.
  Generation fresh(name, order, std::move(program), state.memory);
  fresh.yields = yields;
  fresh.image_numbers = number_images(state, *fresh.program);
  state.images.reserve(state.images.size() + fresh.image_numbers.size());
  state.generations.reserve(state.generations.size() + 1);
  state.by_name.reserve(effects);
  state.effects.reserve(effects);
  reserve_memory(state, state, fresh.program.get());
  state.events.keep_names();

  retire_generations(state, name, kMostGenerations - 1);
  state.generations.push_back(std::move(fresh));
  index_effects(state);
  carry_on_after_reload(state);
}

bool World::unload(std::string_view name) {
  State& state = *state_;
  size_t effects = 0;
  for (const Generation& generation : state.generations) effects += generation.program->effects.size();
  if (std::ranges::none_of(state.generations, [&](const Generation& g) { return has_name(g, name); }))
    return false;
  state.by_name.reserve(effects);
  state.effects.reserve(effects);
  state.events.keep_names();
  retire_generations(state, name, 0);
  index_effects(state);
  return true;
}

void World::set_bounds(Rect bounds) {
  const bool unset = bounds.width <= 0 || bounds.height <= 0;
  if (unset) bounds = kUnsetBounds;
  const double left = bounds.x;
  const double top = bounds.y;
  set_uniform(*state_, Uniform::MinX, left);
  set_uniform(*state_, Uniform::MinY, top);
  set_uniform(*state_, Uniform::MaxX, left + bounds.width - 1);
  set_uniform(*state_, Uniform::MaxY, top + bounds.height - 1);
  set_uniform(*state_, Uniform::Width, bounds.width);
  set_uniform(*state_, Uniform::Height, bounds.height);
  set_uniform(*state_, Uniform::Left, left - 0.5);
  set_uniform(*state_, Uniform::Top, top - 0.5);
  set_uniform(*state_, Uniform::Right, left + (unset ? 0 : bounds.width) - 0.5);
  set_uniform(*state_, Uniform::Bottom, top + (unset ? 0 : bounds.height) - 0.5);
}

void World::set_terrain(const Terrain& terrain) { state_->terrain = terrain; }

const Terrain& World::terrain() const { return state_->terrain; }

uint64_t World::work_limit() const { return state_->config.work; }

Isa World::isa() const { return state_->config.isa; }

std::optional<Event> World::poll_event() { return state_->events.poll(); }

Counts World::totals() const {
  Counts totals = state_->totals;
  totals.dropped_events = state_->events.dropped();
  return totals;
}

Rules World::touched_rules() const { return state_->touched; }

Counts World::counts() const {
  const State& state = *state_;
  Counts counts = totals();
  for (const Generation& generation : state.generations) {
    generation.busy_pools.for_each([&](uint32_t type) {
      const Pool& pool = generation.pools[type];
      for (uint32_t page = pool.first; page != 0; page = state.pages[page].next) {
        const View x = state.pages.view(pool, page, Trait::X);
        counts.particles += state.pages[page].count;
        state.pages[page].dead.for_each(
            [&](uint32_t lane) { counts.particles -= std::isnan(std::bit_cast<float>(x[lane])) ? 1 : 0; });
      }
    });
  }
  // The dead of a slow clock are still drawn when a faster one has given their room to others.
  counts.particles = std::min(counts.particles, state.config.particles);
  for (const uint32_t slot : state.playing) counts.instances += state.roots[slot].ended ? 0 : 1;
  counts.emitters = state.records.in_use() - static_cast<uint32_t>(state.playing.size());
  counts.page_bytes = state.pages.bytes_ever_used();
  return counts;
}

std::shared_ptr<const Snapshot> World::snapshot() const {
  return std::allocate_shared<Snapshot>(Allocator<Snapshot>(state_->memory), Snapshot{*state_});
}

void World::restore(const Snapshot& snapshot) {
  Contents contents = snapshot.contents;
  reserve_memory(*state_, contents, nullptr);
  static_cast<Contents&>(*state_) = std::move(contents);
}

void World::set_profile_clock(uint64_t (*nanoseconds)()) {
  state_->profile_clock = nanoseconds;
  for (Generation& generation : state_->generations) {
    for (Pool& pool : generation.pools) pool.particle_ticks = pool.nanoseconds = 0;
  }
}

std::vector<TypeProfile> World::profile() const {
  std::vector<TypeProfile> types;
  for (const Generation& generation : state_->generations) {
    for (const Pool& pool : generation.pools) {
      if (pool.particle_ticks == 0) continue;
      const auto operations = static_cast<uint32_t>(pool.type->update.code.size());
      types.push_back({pool.type->effect, pool.type->line, pool.type->columns, operations,
                       pool.particle_ticks, pool.nanoseconds});
    }
  }
  return types;
}

}  // namespace mote::sim
