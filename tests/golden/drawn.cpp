#include "drawn.h"

#include <span>
#include <stdexcept>

#include "mote/mote.hpp"

namespace mote::golden {
namespace {

constexpr int32_t kCells = 41;
constexpr int32_t kPixels = 160;
constexpr uint32_t kMostQuads = 16384;
constexpr int kFrames = 4;
constexpr double kFrameSeconds = 0.11;  // They fall between ticks.

template <class T>
void add_to(uint64_t& hash, const std::vector<T>& items, size_t count) {
  for (const std::byte byte : std::as_bytes(std::span(items).first(count)))
    hash = (hash ^ static_cast<uint64_t>(byte)) * 0x100000001b3;
}

class Studio {
 public:
  explicit Studio(const char* instruction_set)
      : world_({.seed = 7, .interpolate = true, .instruction_set = instruction_set}) {
    expect(world_.load_library());
    for (size_t i = 0; i < walls_.size(); ++i) {
      walls_[i] = i % 37 == 0 ? 1 : 0;
      sight_[i] = i % 11 == 0 ? 0 : 1;
    }
  }

  std::vector<std::pair<std::string_view, uint64_t>> run() {
    for (size_t i = 0; const mote_effect* effect = world_.effect_at(i); ++i) film(*effect);
    return {{"cells", cells_}, {"pixels", pixels_}, {"vertices", vertices_}, {"quads", quads_}};
  }

 private:
  void expect(mote_result result) const {
    if (result != MOTE_OK) throw std::runtime_error(world_.error());
  }

  void film(const mote_effect& effect) {
    const bool in_pixels = effect.in_pixels;
    const float unit = in_pixels ? 4 : 1;
    expect(
        world_.set_walls({.first = in_pixels ? nullptr : walls_.data(), .width = kCells, .height = kCells}));
    expect(
        world_.set_sight({.first = in_pixels ? nullptr : sight_.data(), .width = kCells, .height = kCells}));
    expect(world_.set_bounds({0, 0, in_pixels ? kPixels : kCells, in_pixels ? kPixels : kCells}));
    expect(world_.play(effect.name, {15 * unit, 20 * unit}, {24 * unit, 16 * unit}));
    for (int frame = 0; frame < kFrames; ++frame) {
      expect(world_.advance(kFrameSeconds));
      in_pixels ? draw_pixels() : draw_cells();
      draw_mesh(vertices_, false);
      draw_mesh(quads_, true);
    }
    expect(world_.kill_all());
  }

  void draw_cells() {
    std::vector<mote_tile> tiles(walls_.size(), {'.', {90, 90, 90, 255}, {10, 10, 20, 255}});
    expect(world_.draw_cells({.width = kCells, .height = kCells, .tiles = tiles.data()}));
    add_to(cells_, tiles, tiles.size());
  }

  void draw_pixels() {
    std::vector<mote_rgba> canvas(size_t{kPixels} * kPixels, {10, 10, 20, 255});
    expect(world_.draw_pixels({.pixels = canvas.data(), .width = kPixels, .height = kPixels}));
    add_to(pixels_, canvas, canvas.size());
  }

  void draw_mesh(uint64_t& hash, bool as_quads) {
    mote_mesh mesh{.vertices = vertex_room_.data(),
                   .indices = index_room_.data(),
                   .vertex_room = 4 * kMostQuads,
                   .index_room = 6 * kMostQuads,
                   .run_room = kMostQuads,
                   .screen = {kPixels, kPixels},
                   .batches = batch_room_.data(),
                   .quads = as_quads ? quad_room_.data() : nullptr,
                   .quad_room = as_quads ? kMostQuads : 0};
    expect(world_.draw_vertices(mesh));
    add_to(hash, vertex_room_, mesh.vertex_count);
    add_to(hash, index_room_, mesh.index_count);
    add_to(hash, quad_room_, mesh.quad_count);
  }

  std::vector<uint8_t> walls_ = std::vector<uint8_t>(size_t{kCells} * kCells);
  std::vector<uint8_t> sight_ = walls_;
  std::vector<mote_vertex> vertex_room_{size_t{4} * kMostQuads};
  std::vector<int32_t> index_room_ = std::vector<int32_t>(size_t{6} * kMostQuads);
  std::vector<mote_batch> batch_room_{kMostQuads};
  std::vector<mote_quad> quad_room_{kMostQuads};
  World world_;
  uint64_t cells_ = 0, pixels_ = 0, vertices_ = 0, quads_ = 0;
};

}  // namespace

std::vector<std::pair<std::string_view, uint64_t>> hashes_of_drawing(const char* instruction_set) {
  return Studio(instruction_set).run();
}

}  // namespace mote::golden
