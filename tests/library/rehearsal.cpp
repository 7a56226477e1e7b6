#include "library/rehearsal.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "kernel/compile.h"
#include "lang/front_end.h"

namespace mote::test {
namespace {

constexpr int32_t kCellsAcross = 65;
constexpr int32_t kPixelsAcross = 481;

int32_t extent_of(const kernel::EffectInfo& effect, const Cue& cue) {
  if (cue.extent > 0) return cue.extent;
  return effect.space == Atom::Cells ? kCellsAcross : kPixelsAcross;
}

// An octagon, so that its slanting walls touch only at their corners.
bool in_room(int x, int y) { return std::abs(x) <= 5 && std::abs(y) <= 3 && std::abs(x) + std::abs(y) <= 6; }

bool is_room_wall(int x, int y) {
  return !in_room(x, y) && (in_room(x - 1, y) || in_room(x + 1, y) || in_room(x, y - 1) || in_room(x, y + 1));
}

std::vector<Spot> room_walls() {
  std::vector<Spot> walls;
  for (int y = -4; y <= 4; ++y) {
    for (int x = -6; x <= 6; ++x) {
      if (is_room_wall(x, y)) walls.emplace_back(x, y);
    }
  }
  return walls;
}

std::vector<Cell> cells_of(const std::vector<Spot>& spots, int32_t middle) {
  std::vector<Cell> cells;
  cells.reserve(spots.size());
  for (const auto& [x, y] : spots) cells.push_back({x + middle, y + middle});
  return cells;
}

std::vector<sim::TextCell> sample_text(int32_t middle) {
  std::vector<sim::TextCell> text;
  Cell cell{middle - 2, middle - 1};
  for (const char letter : std::string_view("Three\nshort\nlines")) {
    if (letter == '\n') {
      cell = {middle - 2, cell.y + 1};
      continue;
    }
    text.push_back({cell, static_cast<uint32_t>(letter), {200, 200, 120, 255}, {20, 20, 60, 255}});
    ++cell.x;
  }
  return text;
}

bool leaves_a_mark(const sim::Batch& batch, size_t lane) {
  if (batch.space == Atom::Pixels) return batch.size[lane] > 0 && alpha(batch.fg[lane]) > 0;
  return batch.glyph[lane] != 0 || alpha(batch.tint[lane]) > 0 ||
         (alpha(batch.bg[lane]) > 0 && batch.bg_mix[lane] > 0);
}

class Watcher final : public sim::BatchVisitor {
 public:
  Watcher(const Cue& cue, const Terrain& terrain, int32_t middle)
      : cue_(cue), terrain_(terrain), middle_(middle) {}

  void visit(const sim::Batch& batch) override {
    for (size_t lane = 0; lane < batch.count && !seen_enough(); ++lane) {
      const Atom walls = batch.walls[lane];
      notes.minds_walls |= walls == Atom::Stop || walls == Atom::Die || walls == Atom::Bounce;
      if (!batch.drawn(lane, terrain_)) continue;
      notes.lit |= alpha(batch.light_color[lane]) > 0 && batch.light_radius[lane] > 0;
      if (leaves_a_mark(batch, lane)) note(batch, lane);
    }
  }

  void hear(const sim::Event& event) {
    if (event.kind == sim::EventKind::Reached) notes.reached.push_back(spot_of(event.position));
    if (event.kind == sim::EventKind::Signal && event.name == "impact")
      notes.impacts.push_back(spot_of(event.position));
  }

  Notes notes;

 private:
  bool seen_enough() const { return notes.drew && !cue_.in_closed_room && !cue_.note_cells; }

  Spot spot_of(Vec2 place) const { return {cell_of(place).x - middle_, cell_of(place).y - middle_}; }

  void note(const sim::Batch& batch, size_t lane) {
    const Spot spot = spot_of(batch.position(lane));
    notes.drew = true;
    notes.left_room |= !in_room(spot.first, spot.second);
    if (!cue_.note_cells) return;
    notes.cells.insert(spot);
    if (batch.layer < 0) notes.stained.insert(spot);
    if (batch.layer >= 0 && batch.glyph[lane] != 0) notes.covered.insert(spot);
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

const std::shared_ptr<const kernel::Program>& library_program() {
  static const std::shared_ptr<const kernel::Program> compiled = compile_library();
  return compiled;
}

std::string family_of(const kernel::EffectInfo& effect) {
  return std::filesystem::path(effect.file).stem().string();
}

Rehearsal::Rehearsal(std::shared_ptr<const kernel::Program> program, const sim::Config& config)
    : world_(config) {
  world_.load("effects", std::move(program));
}

std::vector<const kernel::EffectInfo*> Rehearsal::listed() const {
  return {world_.effects().begin(), world_.effects().end()};
}

Notes Rehearsal::play(const kernel::EffectInfo& effect, const Cue& cue) {
  const uint64_t dropped_before = dropped();
  const sim::Handle instance = begin(effect, cue);
  Watcher watcher(cue, world_.terrain(), extent_of(effect, cue) / 2);
  const auto watch = [&](int seconds) {
    for (int tick = 0; tick < seconds * effect.tick_rate && world_.playing(instance); ++tick) {
      world_.step();
      while (const std::optional<sim::Event> event = world_.poll_event()) {
        if (event->instance == instance) watcher.hear(*event);
      }
      if (!cue.until_impact) world_.visit_batches(watcher);
      if (cue.until_impact && !watcher.notes.impacts.empty()) return;
    }
  };

  Notes& notes = watcher.notes;
  if (effect.looping) {
    watch(cue.stop_after_seconds - 1);
    const bool drew_earlier = std::exchange(notes.drew, false);
    watch(1);
    notes.drew_at_stop = notes.drew && world_.playing(instance);
    notes.drew |= drew_earlier;
    Watcher last(cue, world_.terrain(), extent_of(effect, cue) / 2);
    world_.visit_batches(last);
    notes.last_cells = std::move(last.notes.cells);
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

void Rehearsal::lay_out(const Cue& cue, int32_t extent) {
  const int32_t middle = extent / 2;
  const auto grid = [&](std::vector<uint8_t>& bytes, const auto& spots) {
    bytes.assign(static_cast<size_t>(extent) * static_cast<size_t>(extent), 0);
    for (const auto& [x, y] : spots)
      bytes.at(static_cast<size_t>(ptrdiff_t{y + middle} * extent + x + middle)) = 1;
    return Grid{bytes.data(), extent, extent, 1, static_cast<size_t>(extent)};
  };
  Terrain terrain;
  if (cue.in_closed_room) terrain.walls = grid(walls_, room_walls());
  if (!cue.walls.empty()) terrain.walls = grid(walls_, cue.walls);
  if (cue.seen) terrain.sight = grid(sight_, *cue.seen);
  world_.set_bounds({0, 0, extent, extent});
  world_.set_terrain(terrain);
}

sim::Handle Rehearsal::begin(const kernel::EffectInfo& effect, const Cue& cue) {
  lay_out(cue, extent_of(effect, cue));
  const int32_t middle = extent_of(effect, cue) / 2;
  const std::vector<Cell> area = cells_of(cue.area, middle);
  const std::vector<Cell> path = cells_of(cue.path, middle);
  const std::vector<sim::TextCell> text = sample_text(middle);
  std::vector<Vec2> targets;
  for (const Cell cell : cells_of(cue.targets, middle)) targets.push_back(middle_of(cell));

  std::vector<kernel::Parameter> parameters;
  if (std::ranges::count(effect.parameters, std::string_view("size"), &kernel::Parameter::name) > 0) {
    parameters.push_back({"size", {}});
    parameters.back().value.type = lang::TypeKind::Float;
    parameters.back().value.real = cue.size;
  }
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
  play.path = path;
  play.targets = targets;
  play.report_cells = cue.note_cells;
  if (effect.takes_text) play.text = text;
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
