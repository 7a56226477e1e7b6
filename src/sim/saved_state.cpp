// Writing a stored state. saved_state_reading.cpp reads the same things in the same order.
#include "sim/saved_state.h"

#include <algorithm>
#include <cmath>

#include "sim/saved_state_words.h"

namespace mote::sim {

using namespace kernel;

class SavedState::Writing {
 public:
  Writing(const State& state, ByteWriter& writer) : state_(state), out_(writer) {}

  void run() {
    out_(state_.now, state_.plays);
    write_names(kStoredOfAll);
    write_names(kStoredOfInstances);
    write_names(kStoredOfEmitters);
    for (const Generation& generation : state_.generations) write_generation(generation);
    write_roots();
    state_.reached.for_each([&](uint32_t owner, Cell cell) { out_(owner, cell); });
    out_(0U);
  }

 private:
  uint32_t word(uint32_t record, uint32_t which) const { return state_.records.word(record, which); }

  void write_generation(const Generation& generation) {
    generation_ = &generation;
    out_(generation.source_order);
    generation.glyphs.for_each_host_list([&](uint32_t place, std::span<const uint32_t> items, bool replaced) {
      out_(true, place, replaced, items);
    });
    out_(false);
    generation.busy_lists.for_each([&](uint32_t type) {
      if (generation.lists[type].first != 0) write_type(type);
    });
    out_(std::string_view());
  }

  void write_type(uint32_t number) {
    const RecordType& type = generation_->program->record_types[number];
    out_(type.name);
    write_names(type.named_words);
    for (uint32_t record = generation_->lists[number].first; record != 0; record = word(record, kNext))
      write_record(type, record);
    out_(0U);
    for (uint32_t i = 0; i < type.particle_types; ++i)
      write_pool(generation_->pools[type.first_particle + i]);
  }

  void write_record(const RecordType& type, uint32_t record) {
    out_(record, word(record, kParent));
    write_words(kStoredOfAll, record);
    type.is_emitter ? write_words(kStoredOfEmitters, record) : write_words(kStoredOfInstances, record);
    write_words(type.named_words, record);
    if (type.tethered) write_tether(word(record, kTether));
    // One that has ended has let the next go.
    if (!type.is_emitter)
      out_(static_cast<Phase>(word(record, kPhase)) == Phase::Retired ? 0 : word(record, kThen));
  }

  void write_tether(uint32_t tether) {
    out_(tether);
    if (tether != 0) out_(word(tether, kX), word(tether, kY), word(tether, kActive) != 0);
  }

  // A constant comes with its name, for a compiler that will store it.
  void write_names(std::span<const NamedWord> words, const ParticleType* type = nullptr) {
    for (const NamedWord& named : words) {
      if (type != nullptr && is_link(*type, named)) continue;
      out_(named.name, holds_list(named), named.source.stored());
      if (!named.source.stored()) write_value(named, named.source.constant);
    }
    out_(std::string_view());
  }

  void write_words(std::span<const NamedWord> words, uint32_t record) {
    for (const NamedWord& named : words) {
      if (named.source.stored()) write_value(named, word(record, named.source.column));
    }
  }

  void write_value(const NamedWord& named, uint32_t value) {
    if (!holds_list(named)) return out_(named.holds == Holds::Truth && value != 0 ? 1 : value);
    const GlyphLists& lists = generation_->glyphs;
    if (value >= lists.program_words()) return out_(StoredList::OfHost, value - lists.program_words());
    out_(StoredList::OfProgram, lists.items_of(value));
  }

  // Calls visit(page, first, count) for the runs of lanes that hold a particle, living or still drawn.
  template <class Visit>
  void for_each_run(const Pool& pool, Visit visit) const {
    for (uint32_t page = pool.first; page != 0; page = state_.pages[page].next) {
      const View x = state_.pages.view(pool, page, Trait::X);
      uint32_t first = 0;
      state_.pages[page].dead.for_each([&](uint32_t lane) {
        if (!std::isnan(std::bit_cast<float>(x[lane]))) return;
        if (lane > first) visit(page, first, lane - first);
        first = lane + 1;
      });
      if (state_.pages[page].count > first) visit(page, first, state_.pages[page].count - first);
    }
  }

  template <class Visit>
  void for_each_particle(const Pool& pool, Visit visit) const {
    for_each_run(pool, [&](uint32_t page, uint32_t first, uint32_t count) {
      for (uint32_t lane = first; lane < first + count; ++lane) visit(page, lane);
    });
  }

  void write_pool(const Pool& pool) {
    uint32_t particles = 0;
    for_each_run(pool, [&](uint32_t, uint32_t, uint32_t count) { particles += count; });
    out_(particles);
    if (particles == 0) return;
    write_owners(pool);
    const bool tethered = pool.type->source(Trait::Tether).stored();
    out_(tethered);
    if (tethered) {
      for_each_particle(pool, [&](uint32_t page, uint32_t lane) {
        if (!state_.pages[page].dead.has(lane))
          write_tether(state_.pages.view(pool, page, Trait::Tether)[lane]);
      });
    }
    write_names(pool.type->named_words, pool.type);
    for (const NamedWord& named : pool.type->named_words) {
      if (named.source.stored() && !is_link(*pool.type, named)) write_column(pool, named);
    }
  }

  // As runs of one emitter's living, or of its dead.
  void write_owners(const Pool& pool) {
    std::pair<uint32_t, bool> kind;
    uint32_t count = 0;
    for_each_particle(pool, [&](uint32_t page, uint32_t lane) {
      const std::pair next(state_.pages.column(pool, page, 0)[lane], state_.pages[page].dead.has(lane));
      if (count > 0 && next != kind) out_(kind.first, kind.second, std::exchange(count, 0));
      kind = next;
      ++count;
    });
    out_(kind.first, kind.second, count);
  }

  void write_column(const Pool& pool, const NamedWord& named) {
    std::optional<uint32_t> before;
    for_each_run(pool, [&](uint32_t page, uint32_t first, uint32_t count) {
      const std::span<const uint32_t> values(state_.pages.column(pool, page, named.source.column) + first,
                                             count);
      if (!holds_list(named)) return out_.words(values);
      for (const uint32_t value : values)
        std::exchange(before, value) == value ? out_(StoredList::AsBefore) : write_value(named, value);
    });
  }

  // Slots and their serials make handles, which scripts keep, so they stay as they are.
  void write_roots() {
    out_(state_.roots.size());
    for (const Root& root : state_.roots) out_(root.serial);
    out_(std::span<const uint32_t>(state_.free_roots));
    for (const uint32_t slot : state_.playing) {
      const Root& root = state_.roots[slot];
      out_(slot, root.record);
      transfer_root(out_, root);
      write_places(root);
    }
  }

  // As the host gave them.
  void write_places(const Root& root) {
    const Vec2* place = state_.places.data() + root.places_begin;
    const auto write_list = [&](Word size, size_t step, auto given) {
      out_(word(root.record, size));
      for (uint32_t i = 0; i < word(root.record, size); ++i, place += step) out_(given());
    };
    const auto channels = [](Color color) {
      return std::array{static_cast<uint8_t>(red(color)), static_cast<uint8_t>(green(color)),
                        static_cast<uint8_t>(blue(color)), static_cast<uint8_t>(alpha(color))};
    };
    write_list(kAreaSize, 1, [&] { return cell_of(*place); });
    place += word(root.record, kAreaSize);
    write_list(kTargetCount, 1, [&] { return *place; });
    write_list(kPathSize, 1, [&] { return cell_of(*place); });
    write_list(kTextSize, kPlacesOfText, [&] {
      const PackedText text{place[0], place[1], place[2]};
      return TextCell{cell_of(text.cell), text.glyph(), channels(text.fg()), channels(text.bg())};
    });
  }

  const State& state_;
  ByteWriter& out_;
  const Generation* generation_ = nullptr;
};

size_t SavedState::program_count(const World& world) { return world.state_->generations.size(); }

const Program* SavedState::program(const World& world, size_t index) {
  return world.state_->generations[index].program.get();
}

void SavedState::write(const World& world, ByteWriter& writer) { Writing(*world.state_, writer).run(); }

}  // namespace mote::sim
