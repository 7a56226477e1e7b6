#include "library/rehearsal.h"

#include <cstdlib>
#include <stdexcept>

#include "kernel/compile.h"
#include "lang/front_end.h"

namespace mote::test {
namespace {

constexpr int32_t kCellsAcross = 65;
constexpr int32_t kPixelsAcross = 481;

int32_t extent_of(const kernel::EffectInfo& effect) {
  return effect.space == Atom::Cells ? kCellsAcross : kPixelsAcross;
}

// An octagon, so that its slanting walls touch only at their corners.
bool in_room(int x, int y) { return std::abs(x) <= 5 && std::abs(y) <= 3 && std::abs(x) + std::abs(y) <= 6; }

bool is_room_wall(int x, int y) {
  return !in_room(x, y) && (in_room(x - 1, y) || in_room(x + 1, y) || in_room(x, y - 1) || in_room(x, y + 1));
}

bool leaves_a_mark(const sim::Batch& batch, size_t lane) {
  if (batch.space == Atom::Pixels) return batch.size[lane] > 0 && alpha(batch.fg[lane]) > 0;
  return batch.glyph[lane] != 0 || (alpha(batch.bg[lane]) > 0 && batch.bg_mix[lane] > 0);
}

class Watcher final : public sim::BatchVisitor {
 public:
  Watcher(const Cue& cue, const Terrain& terrain, int32_t middle)
      : cue_(cue), terrain_(terrain), middle_(middle) {}

  void visit(const sim::Batch& batch) override {
    for (size_t lane = 0; lane < batch.count && !seen_enough(); ++lane) {
      const Atom walls = batch.walls[lane];
      notes.minds_walls |= walls == Atom::Stop || walls == Atom::Die || walls == Atom::Bounce;
      if (batch.drawn(lane, terrain_) && leaves_a_mark(batch, lane)) note(cell_of(batch.position(lane)));
    }
  }

  Notes notes;

 private:
  bool seen_enough() const { return notes.drew && !cue_.in_closed_room && cue_.area.empty(); }

  void note(Cell cell) {
    notes.drew = true;
    notes.left_room |= !in_room(cell.x - middle_, cell.y - middle_);
    if (!cue_.area.empty()) notes.cells.emplace(cell.x - middle_, cell.y - middle_);
  }

  const Cue& cue_;
  const Terrain& terrain_;
  int32_t middle_;
};

std::shared_ptr<const kernel::Program> compile_module(const lang::Module* module, Diagnostics& diagnostics) {
  auto program = module != nullptr
                     ? kernel::compile(*module, {}, std::pmr::new_delete_resource(), diagnostics)
                     : nullptr;
  if (!diagnostics.all().empty()) throw std::runtime_error(format_diagnostic(diagnostics.all()[0]));
  return program;
}

}  // namespace

std::shared_ptr<const kernel::Program> compile_library() {
  Arena arena;
  Diagnostics diagnostics;
  return compile_module(lang::check_library(arena, diagnostics), diagnostics);
}

std::shared_ptr<const kernel::Program> compile_text(const std::string& source) {
  Arena arena;
  Diagnostics diagnostics;
  return compile_module(lang::check_source({"test.mote", source, {}}, {}, arena, diagnostics), diagnostics);
}

Rehearsal::Rehearsal(std::shared_ptr<const kernel::Program> program) {
  world_.load("effects", std::move(program));
}

std::vector<const kernel::EffectInfo*> Rehearsal::listed() const {
  return {world_.effects().begin(), world_.effects().end()};
}

Notes Rehearsal::play(const kernel::EffectInfo& effect, const Cue& cue) {
  const uint64_t dropped_before = dropped();
  const sim::Handle instance = begin(effect, cue);
  Watcher watcher(cue, world_.terrain(), extent_of(effect) / 2);
  const auto watch = [&](int seconds) {
    for (int tick = 0; tick < seconds * effect.tick_rate && world_.playing(instance); ++tick) {
      world_.step();
      world_.visit_batches(watcher);
    }
  };

  Notes& notes = watcher.notes;
  if (effect.looping) {
    watch(cue.stop_after_seconds - 1);
    const bool drew_earlier = std::exchange(notes.drew, false);
    watch(1);
    notes.drew_at_stop = notes.drew && world_.playing(instance);
    notes.drew |= drew_earlier;
    world_.stop(instance);
  }
  watch(kMostSeconds);
  notes.ended = !world_.playing(instance);
  notes.dropped = dropped() - dropped_before;
  end(instance);
  return notes;
}

std::vector<uint64_t> Rehearsal::hashes(const kernel::EffectInfo& effect, const Cue& cue, int ticks) {
  const sim::Handle instance = begin(effect, cue);
  std::vector<uint64_t> hashes;
  for (int tick = 0; tick < ticks; ++tick) {
    world_.step();
    hashes.push_back(world_.digest().hash);
  }
  end(instance);
  return hashes;
}

sim::Handle Rehearsal::begin(const kernel::EffectInfo& effect, const Cue& cue) {
  const int32_t extent = extent_of(effect);
  const int32_t middle = extent / 2;
  world_.set_bounds({0, 0, extent, extent});
  world_.set_terrain({});
  if (cue.in_closed_room) {
    room_walls_.clear();
    for (int y = 0; y < extent; ++y) {
      for (int x = 0; x < extent; ++x) room_walls_.push_back(is_room_wall(x - middle, y - middle) ? 1 : 0);
    }
    world_.set_terrain({{room_walls_.data(), extent, extent, 1, static_cast<size_t>(extent)}, {}});
  }

  std::vector<Cell> area;
  area.reserve(cue.area.size());
  for (const Cell cell : cue.area) area.push_back({cell.x + middle, cell.y + middle});
  std::vector<kernel::Parameter> parameters = {{"size", {}}};
  parameters.back().value.type = lang::TypeKind::Float;
  parameters.back().value.real = cue.size;
  if (cue.tint) {
    parameters.push_back({"tint", {}});
    parameters.back().value.type = lang::TypeKind::Color;
    parameters.back().value.color = *cue.tint;
  }

  sim::Play play;
  play.effect = effect.name;
  play.origin = {static_cast<float>(middle), static_cast<float>(middle)};
  play.target = {play.origin.x + cue.aim.x, play.origin.y + cue.aim.y};
  play.parameters = parameters;
  play.seed = cue.seed;
  play.area = area;
  sim::Handle instance = sim::Handle::None;
  if (world_.play(play, instance) != sim::Status::Ok) {
    throw std::runtime_error("cannot play " + std::string(effect.name));
  }
  return instance;
}

void Rehearsal::end(sim::Handle instance) {
  world_.kill(instance);
  world_.step();  // Clears away those that died in the last tick.
}

uint64_t Rehearsal::dropped() const {
  const sim::Counts counts = world_.counts();
  return counts.dropped_particles + counts.dropped_emitters;
}

}  // namespace mote::test
