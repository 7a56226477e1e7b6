// What a world shows to drawing.
#include <algorithm>
#include <tuple>

#include "base/float_mode.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

Batch batch_of(const State& state, const Pool& pool, uint32_t page, uint32_t first, uint32_t count) {
  const auto fill_word = [&]<class T>(Column<T>& column, Trait trait, size_t word) {
    const TraitSource& source = pool.type->source(trait, word);
    column = source.stored() ? Column<T>{state.pages.column(pool, page, source.column) + first, 1}
                             : Column<T>{&source.constant, 0};
  };
  const auto fill = [&]<class T>(Column<T>& column, Trait trait) {
    if constexpr (std::is_same_v<T, Vec2>) {
      fill_word(column.x, trait, 0);
      fill_word(column.y, trait, 1);
    } else {
      fill_word(column, trait, 0);
    }
  };
  Batch batch{
      .count = count, .space = pool.type->space, .layer = pool.type->layer, .effect = pool.type->effect};
  fill(batch.owner, Trait::Owner);
  fill(batch.identity, Trait::Identity);
  fill(batch.x, Trait::X);
  fill(batch.y, Trait::Y);
  fill(batch.previous_x, Trait::PreviousX);
  fill(batch.previous_y, Trait::PreviousY);
#define MOTE_FIELD(...)
#define MOTE_DRAWN(id, name, type, default_text, column, ...) fill(batch.column, Trait::id);
#include "lang/fields.def"
#undef MOTE_FIELD
  return batch;
}

float share_of_tick(Flicks now, const Root& root) {
  const auto phase =
      static_cast<double>(now % kFlicksPerSecond * root.tick_rate % kFlicksPerSecond) / kFlicksPerSecond;
  return static_cast<float>(root.time_scale >= 1 ? phase
                                                 : std::min(root.ticks_owed + phase * root.time_scale, 1.0));
}

// Where instances are drawn differently, or only one is wanted, each one's lanes go in batches of their own.
void visit_page(const State& state, const Pool& pool, uint32_t page, bool interpolates, bool by_instance,
                const Root* wanted, BatchVisitor& visitor) {
  const uint32_t count = state.pages[page].count;
  const uint32_t* owners = state.pages.column(pool, page, 0);
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    const Root& root = state.root_of(owners[first]);
    end = by_instance && state.pages[page].owner == 0 ? first + 1 : count;
    while (end < count && (owners[end] == owners[end - 1] || &state.root_of(owners[end]) == &root)) ++end;
    if (wanted != nullptr && wanted != &root) continue;
    Batch batch = batch_of(state, pool, page, first, end - first);
    if (interpolates) batch.between = share_of_tick(state.now, root);
    visitor.visit(batch);
  }
}

struct Measurer final : BatchVisitor {
  void visit(const Batch& batch) override {
    for (size_t i = 0; i < batch.count; ++i) {
      if (!batch.present(i)) continue;
      const bool in_cells = batch.space == Atom::Cells;
      // A turned square reaches this much farther than its radius.
      const float corner = batch.rotation[i] != 0 ? 1.4143F : 1;
      const float radius = in_cells ? 0.5F : batch.size[i] * corner;
      if (!(radius > 0 && std::isfinite(radius))) continue;
      add(in_cells ? middle_of(cell_of(batch.position(i))) : batch.position(i), radius);
      if (!in_cells) add({batch.previous_x[i], batch.previous_y[i]}, radius);
    }
  }

  void add(Vec2 point, float radius) {
    if (!is_finite(point)) return;
    if (!extent) extent = {point, point};
    extent->min = {std::min(extent->min.x, point.x - radius), std::min(extent->min.y, point.y - radius)};
    extent->max = {std::max(extent->max.x, point.x + radius), std::max(extent->max.y, point.y + radius)};
  }

  std::optional<Extent> extent;
};

// One bit pattern for every NaN, and one for both zeros.
uint64_t canonical(float value) {
  return std::isnan(value) ? 0x7fc00000 : std::bit_cast<uint32_t>(value + 0.0F);
}

struct Digester final : BatchVisitor {
  explicit Digester(const Terrain& map) : terrain(map) {}

  void visit(const Batch& batch) override {
    const auto pair = [](uint64_t high, uint64_t low) { return high << 32 | low; };
    for (size_t i = 0; i < batch.count; ++i) {
      if (!batch.drawn(i, terrain)) continue;
      const Atom shape =
          batch.shape[i] >= Atom::Circle && batch.shape[i] <= Atom::Glow ? batch.shape[i] : Atom::Circle;
      const uint64_t manner = static_cast<uint32_t>(shape) * 2 + (batch.blend[i] == Atom::Add ? 1 : 0);
      uint64_t hash = hash_next(pair(batch.identity[i], batch.glyph[i]),
                                pair(canonical(batch.x[i]), canonical(batch.y[i])));
      hash = hash_next(hash, pair(batch.fg[i], batch.bg[i]));
      hash = hash_next(hash, pair(canonical(batch.bg_mix[i]), canonical(batch.size[i])));
      hash = hash_next(hash, pair(canonical(batch.rotation[i]), static_cast<uint32_t>(batch.sprite[i])));
      digest.hash = hash_next(digest.hash, hash + manner);
      ++digest.drawn;
    }
  }

  const Terrain& terrain;
  Digest digest;
};

}  // namespace

void World::visit_batches(BatchVisitor& visitor, const Selection& selection) const {
  const State& state = *state_;
  const Root* wanted = nullptr;
  if (selection.instance != Handle::None) {
    const auto slot = static_cast<uint32_t>(selection.instance);
    if (slot >= state.roots.size() || state.handle_of(slot) != selection.instance) return;
    wanted = &state.roots[slot];
  }
  state.drawn.clear();
  for (uint32_t g = 0; g < state.generations.size(); ++g) {
    const Generation& generation = state.generations[g];
    generation.busy_pools.for_each([&](uint32_t type) {
      const Pool& pool = generation.pools[type];
      if (pool.type->layer < selection.lowest_layer || pool.type->layer > selection.highest_layer) return;
      if (wanted != nullptr && (wanted->generation != g || (wanted->bodies & body_bit(pool.type->body)) == 0))
        return;
      state.drawn.push_back({g, &pool});
    });
  }
  const auto height = [&](DrawnPool drawn) {
    return std::tuple(drawn.pool->type->layer, state.generations[drawn.generation].source_order,
                      drawn.generation, drawn.pool->type->height);
  };
  std::sort(state.drawn.begin(), state.drawn.end(),
            [&](DrawnPool a, DrawnPool b) { return height(a) < height(b); });

  const bool any_slowed = std::any_of(state.playing.begin(), state.playing.end(),
                                      [&](uint32_t slot) { return state.roots[slot].time_scale < 1; });
  for (const DrawnPool drawn : state.drawn) {
    const bool interpolates = state.generations[drawn.generation].program->interpolates;
    for (uint32_t page = drawn.pool->first; page != 0; page = state.pages[page].next) {
      visit_page(state, *drawn.pool, page, interpolates, wanted != nullptr || (interpolates && any_slowed),
                 wanted, visitor);
    }
  }
}

Handle World::instance_of(const Batch& batch, size_t lane) const {
  return state_->handle_of(state_->records.word(batch.owner[lane], kRoot));
}

std::optional<Extent> World::bounds_of(Handle instance) const {
  const FloatMode mode;
  Measurer measurer;
  if (instance != Handle::None) visit_batches(measurer, {.instance = instance});
  return measurer.extent;
}

Digest World::digest() const {
  const FloatMode mode;
  Digester digester(state_->terrain);
  visit_batches(digester);
  return digester.digest;
}

}  // namespace mote::sim
