// What a world can say of its picture as a whole: a hash, and an instance's bounds.
#include <algorithm>

#include "base/float_mode.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

// One bit pattern for every NaN, and one for both zeros.
uint64_t canonical(float value) {
  return std::isnan(value) ? 0x7fc00000 : std::bit_cast<uint32_t>(settled(value) + 0.0F);
}

uint64_t canonical(uint32_t word) { return word; }
uint64_t canonical(int32_t word) { return static_cast<uint32_t>(word); }
uint64_t canonical(Atom atom) { return static_cast<uint32_t>(atom); }
uint64_t canonical(Vec2 point) { return canonical(point.x) << 32 | canonical(point.y); }

template <class T>
constexpr uint64_t first_value(uint64_t word) {
  return std::is_same_v<T, Vec2> ? word << 32 | word : word;
}

// Calls visit(column, its first value) for each field that counts only where it has changed.
template <class Visit>
void for_each_later_field(const Batch& batch, Visit visit) {
#define MOTE_FIELD(...)
#define MOTE_DRAWN(id, name, type, default_text, column, first, hash, help) \
  if constexpr (Hashed::hash == Hashed::Changed) visit(batch.column, first_value<held::type>(to_word(first)));
#include "lang/fields.def"
#undef MOTE_FIELD
}

bool has_later_fields(const Batch& batch) {
  const auto may_be_later = [](Column<Atom> choice) {
    return !choice.constant() || choice[0] >= Atom::Ribbon;
  };
  bool any = may_be_later(batch.shape) || may_be_later(batch.blend);
  for_each_later_field(batch, [&](const auto& column, uint64_t first) {
    any |= !column.constant() || canonical(column[0]) != first;
  });
  return any;
}

// A particle that uses nothing newer than the first release hashes as it did there.
uint64_t with_later_fields(uint64_t hash, const Batch& batch, size_t lane) {
  uint64_t field = 0;
  for_each_later_field(batch, [&](const auto& column, uint64_t first) {
    ++field;
    if (canonical(column[lane]) != first) hash = hash_next(hash + field, canonical(column[lane]));
  });
  if (batch.shape[lane] == Atom::Ribbon) hash = hash_next(hash, canonical(Atom::Ribbon));
  if (batch.blend[lane] > Atom::Ribbon) hash = hash_next(hash, canonical(batch.blend[lane]));
  return hash;
}

struct Digester final : BatchVisitor {
  explicit Digester(const Terrain& map) : terrain(map) {}

  void visit(const Batch& batch) override {
    const auto pair = [](uint64_t high, uint64_t low) { return high << 32 | low; };
    const bool plain = !has_later_fields(batch);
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
      digest.hash = hash_next(digest.hash, (plain ? hash : with_later_fields(hash, batch, i)) + manner);
      ++digest.drawn;
    }
  }

  const Terrain& terrain;
  Digest digest;
};

struct Measurer final : BatchVisitor {
  void visit(const Batch& batch) override {
    for (size_t i = 0; i < batch.count; ++i) {
      if (!batch.present(i)) continue;
      if (batch.space == Atom::Cells) {
        add(middle_of(cell_of(batch.position(i))), 0.5F);
        continue;
      }
      const Vec2 far{std::abs(batch.stretch.x[i]) * (1 + std::abs(batch.pivot.x[i])),
                     std::abs(batch.stretch.y[i]) * (1 + std::abs(batch.pivot.y[i]))};
      // A turned shape may reach as far as its corner.
      const float reach =
          batch.rotation[i] != 0 ? std::sqrt(far.x * far.x + far.y * far.y) : std::max(far.x, far.y);
      add(batch.position(i), batch.size[i] * reach);
      add({batch.previous_x[i], batch.previous_y[i]}, batch.size[i] * reach);
    }
  }

  void visit_ribbon(const Ribbon& ribbon) override {
    for (const RibbonPoint& point : ribbon.points) add(point.position, point.radius);
  }

  void add(Vec2 point, float radius) {
    if (!is_finite(point) || !(radius >= 0 && std::isfinite(radius))) return;
    if (!extent) extent = {point, point};
    extent->include(point, radius);
  }

  std::optional<Extent> extent;
};

}  // namespace

std::optional<Extent> World::bounds_of(Handle instance) const {
  const FloatMode mode;
  Measurer measurer;
  if (instance != Handle::None) visit_batches(measurer, {.instance = instance}, Moment::Now);
  return measurer.extent;
}

Digest World::digest() const {
  const FloatMode mode;
  Digester digester(state_->terrain);
  visit_batches(digester, {}, Moment::Hashed);
  return digester.digest;
}

}  // namespace mote::sim
