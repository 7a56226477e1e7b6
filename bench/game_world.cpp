#include "game_world.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <set>
#include <stdexcept>

namespace mote::bench {
namespace {

std::string importing_all_of(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(folder))
    names.insert(file.path().stem().string());
  std::string source;
  for (const std::string& name : names) source.append("import \"").append(name).append("\"\n");
  return source;
}

mote_options fitted_to(const Staging& staging, mote_options options) {
  options.seed = 1;
  options.interpolate = staging.output != Output::Cells;
  options.particles = staging.particle_room();
  options.emitters = 32768;
  return options;
}

}  // namespace

GameWorld::GameWorld(const GameLibrary& library, const Staging& staging, const Repertoire& repertoire,
                     mote_options options)
    : mote_(library),
      output_(staging.output),
      world_(library.make_world(fitted_to(staging, options)), library.destroy) {
  load(repertoire);
  set_map();
}

void GameWorld::load(const Repertoire& repertoire) {
  if (repertoire.first_effects) {
    const std::string folder = MOTE_SOURCE_DIR "/src/api/frozen/library";
    const std::string source = importing_all_of(folder);
    expect(mote_.add_import_root(world_.get(), folder.c_str()));
    expect(mote_.load_source(world_.get(), (folder + "/all.mote").c_str(), source.data(), source.size()));
  } else {
    expect(mote_.load_library(world_.get()));
  }
  if (!repertoire.only.empty()) return effects_.push_back(repertoire.only);
  for (size_t i = 0; const mote_effect* effect = mote_.effect_at(world_.get(), i); ++i) {
    const bool needs_text = !mote_.first_release && effect->takes_text;
    if (!effect->looping && !needs_text && effect->in_pixels == (output_ != Output::Cells))
      effects_.emplace_back(effect->name);
  }
  if (effects_.empty()) throw std::runtime_error("the library has no effect to play");
  std::sort(effects_.begin(), effects_.end());
}

// Structs have the first release's sizes wherever that is enough.
void GameWorld::set_map() {
  if (output_ != Output::Cells) {
    return expect(mote_.set_bounds(world_.get(),
                                   {0, 0, static_cast<int32_t>(kScreen.x), static_cast<int32_t>(kScreen.y)}));
  }
  const mote_grid walls{offsetof(mote_grid, inverted), hall().walls.data(), Hall::kWidth, Hall::kHeight};
  const mote_grid sight{walls.size, hall().sight.data(), Hall::kWidth, Hall::kHeight};
  expect(mote_.set_walls(world_.get(), &walls));
  expect(mote_.set_sight(world_.get(), &sight));
  expect(mote_.set_bounds(world_.get(), {0, 0, Hall::kWidth, Hall::kHeight}));
}

void GameWorld::play(mote_vec2 origin, mote_vec2 target) {
  expect(mote_.play(world_.get(), effects_[plays_++ % effects_.size()].c_str(), origin, target, nullptr,
                    nullptr));
  ++instances_;
}

void GameWorld::advance(double seconds) {
  expect(mote_.advance(world_.get(), seconds));
  while (const mote_event* event = mote_.poll_event(world_.get())) {
    if (event->kind == MOTE_EVENT_FINISHED) --instances_;
  }
}

void GameWorld::draw(Picture& picture) {
  if (output_ == Output::Cells) {
    const mote_cell_buffer buffer{offsetof(mote_cell_buffer, options), Hall::kWidth, Hall::kHeight,
                                  picture.tiles.data()};
    return expect(mote_.draw_cells(world_.get(), &buffer));
  }
  mote_mesh mesh{offsetof(mote_mesh, options),
                 picture.vertices.data(),
                 picture.indices.data(),
                 picture.runs.data(),
                 static_cast<uint32_t>(picture.vertices.size()),
                 static_cast<uint32_t>(picture.indices.size()),
                 static_cast<uint32_t>(picture.runs.size())};
  mesh.screen = kScreen;
  if (output_ == Output::Quads) {
    mesh.size = sizeof mesh;
    mesh.runs = nullptr;
    mesh.batches = picture.batches.data();
    mesh.run_room = static_cast<uint32_t>(picture.batches.size());
    mesh.quads = picture.quads.data();
    mesh.quad_room = static_cast<uint32_t>(picture.quads.size());
  }
  expect(mote_.draw_vertices(world_.get(), &mesh));
  if (mesh.dropped != 0) throw std::runtime_error("the mesh dropped something");
  picture.vertex_count = mesh.vertex_count;
}

uint32_t GameWorld::particles() const {
  const mote_counts& counts = *mote_.get_counts(world_.get());
  if (counts.dropped_particles + counts.dropped_emitters + counts.dropped_events != 0)
    throw std::runtime_error("the world dropped something");
  return counts.particles;
}

uint64_t GameWorld::hash() const {
  uint64_t hash = 0;
  expect(mote_.get_hash(world_.get(), &hash));
  return hash;
}

}  // namespace mote::bench
