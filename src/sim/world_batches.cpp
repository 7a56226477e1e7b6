// What a world shows to drawing.
#include <algorithm>
#include <tuple>

#include "base/float_mode.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

Batch batch_of(const State& state, const Pool& pool, uint32_t page, uint32_t first, uint32_t count) {
  const auto fill = [&]<class T>(Column<T>& column, Trait trait) {
    const View view = state.pages.view(pool, page, trait);
    column = view.step == 0 ? Column<T>{view.words, 0} : Column<T>{view.words + first, 1};
  };
  Batch batch{.count = count, .space = pool.type->space};
  fill(batch.identity, Trait::Identity);
  fill(batch.x, Trait::X);
  fill(batch.y, Trait::Y);
  fill(batch.previous_x, Trait::PreviousX);
  fill(batch.previous_y, Trait::PreviousY);
  fill(batch.glyph, Trait::Glyph);
  fill(batch.fg, Trait::Fg);
  fill(batch.bg, Trait::Bg);
  fill(batch.bg_mix, Trait::BgMix);
  fill(batch.size, Trait::Size);
  fill(batch.rotation, Trait::Rotation);
  fill(batch.sprite, Trait::Sprite);
  fill(batch.shape, Trait::Shape);
  fill(batch.blend, Trait::Blend);
  fill(batch.walls, Trait::Walls);
  fill(batch.sight, Trait::Sight);
  fill(batch.visible, Trait::Visible);
  return batch;
}

float share_of_tick(Flicks now, const Root& root) {
  const auto phase =
      static_cast<double>(now % kFlicksPerSecond * root.tick_rate % kFlicksPerSecond) / kFlicksPerSecond;
  return static_cast<float>(root.time_scale >= 1 ? phase
                                                 : std::min(root.ticks_owed + phase * root.time_scale, 1.0));
}

// Slowed instances are at other points between ticks, so their lanes go in batches of their own.
void visit_page(const State& state, const Pool& pool, uint32_t page, bool interpolates, bool any_slowed,
                BatchVisitor& visitor) {
  const uint32_t count = state.pages[page].count;
  const uint32_t* owners = state.pages.column(pool, page, 0);
  const auto between = [&](uint32_t lane) {
    return interpolates ? share_of_tick(state.now, state.root_of(owners[lane])) : 1;
  };
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    const float share = between(first);
    end = interpolates && any_slowed && state.pages[page].owner == 0 ? first + 1 : count;
    while (end < count && (owners[end] == owners[end - 1] || between(end) == share)) ++end;
    Batch batch = batch_of(state, pool, page, first, end - first);
    batch.between = share;
    visitor.visit(batch);
  }
}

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

void World::visit_batches(BatchVisitor& visitor) const {
  const State& state = *state_;
  state.drawn.clear();
  for (uint32_t g = 0; g < state.generations.size(); ++g) {
    const Generation& generation = state.generations[g];
    generation.busy_pools.for_each(
        [&](uint32_t type) { state.drawn.push_back({g, &generation.pools[type]}); });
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
      visit_page(state, *drawn.pool, page, interpolates, any_slowed, visitor);
    }
  }
}

Digest World::digest() const {
  const FloatMode mode;
  Digester digester(state_->terrain);
  visit_batches(digester);
  return digester.digest;
}

}  // namespace mote::sim
