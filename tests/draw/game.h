// Drawing as a game does it, through mote.h.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "draw/playing.h"
#include "mote/mote.h"

inline bool operator==(mote_rgba a, mote_rgba b) {
  return std::bit_cast<uint32_t>(a) == std::bit_cast<uint32_t>(b);
}
inline bool operator==(mote_tile a, mote_tile b) {
  return a.glyph == b.glyph && a.fg == b.fg && a.bg == b.bg;
}
inline std::ostream& operator<<(std::ostream& out, mote_rgba color) {
  return out << +color.r << "," << +color.g << "," << +color.b << "," << +color.a;
}

namespace mote::testing_support {

inline constexpr mote_tile kFloor{'.', {56, 56, 70, 255}, {12, 12, 16, 255}};
inline constexpr mote_draw_options kEverything{sizeof(mote_draw_options)};

inline mote_draw_options layers(int32_t lowest, int32_t highest) {
  return {sizeof(mote_draw_options), true, lowest, highest};
}

template <class T>
struct Sheet {
  int32_t width;
  int32_t height;
  std::vector<T> all;

  Sheet(int32_t columns, int32_t rows, T first)
      : width(columns), height(rows), all(static_cast<size_t>(columns) * static_cast<size_t>(rows), first) {}
  T& at(int32_t x, int32_t y) {
    return all.at(static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x));
  }
};

// A mesh with memory of its own.
struct OwnedMesh : mote_mesh {
  enum class Form : uint8_t { Runs, Batches, Quads };

  explicit OwnedMesh(uint32_t shapes, Form form = Form::Runs)
      : mote_mesh{sizeof(mote_mesh)},
        vertex_store(size_t{4} * shapes),
        index_store(size_t{6} * shapes),
        run_store(shapes),
        batch_store(shapes),
        quad_store(shapes) {
    vertices = vertex_store.data();
    indices = index_store.data();
    vertex_room = 4 * shapes;
    index_room = 6 * shapes;
    run_room = shapes;
    runs = form == Form::Runs ? run_store.data() : nullptr;
    batches = form != Form::Runs ? batch_store.data() : nullptr;
    quads = form == Form::Quads ? quad_store.data() : nullptr;
    quad_room = form == Form::Quads ? shapes : 0;
  }
  OwnedMesh(const OwnedMesh&) = delete;

  std::vector<mote_vertex> vertex_store;
  std::vector<int32_t> index_store;
  std::vector<mote_run> run_store;
  std::vector<mote_batch> batch_store;
  std::vector<mote_quad> quad_store;
};

class Game {
 public:
  explicit Game(mote_options options = {}) {
    options.size = sizeof options;
    EXPECT_EQ(mote_create(&options, &world), MOTE_OK);
  }
  ~Game() { mote_destroy(world); }
  Game(const Game&) = delete;

  void check(mote_result result) const {
    if (result != MOTE_OK) throw std::runtime_error(mote_error(world));
  }
  void load(const std::string& name, const std::string& text) const {
    check(mote_load_source(world, name.c_str(), text.data(), text.size()));
  }
  mote_instance play(const char* effect, mote_vec2 origin = {}, mote_vec2 target = {}) const {
    mote_instance instance = 0;
    check(mote_play(world, effect, origin, target, nullptr, &instance));
    return instance;
  }
  // Loads and plays an effect with this body. They are named e0, e1...
  mote_instance start(const std::string& body, mote_vec2 origin = {}, mote_vec2 target = {}) {
    const std::string name = "e" + std::to_string(started_++);
    load(name + ".mote", "effect " + name + " do\n" + body + "\nend\n");
    return play(name.c_str(), origin, target);
  }
  void step(int ticks = 1) const {
    for (int i = 0; i < ticks; ++i) check(mote_step(world));
  }

  void draw(Sheet<mote_tile>& tiles, const mote_draw_options& options = kEverything,
            mote_cell camera = {}) const {
    mote_cell_buffer buffer{sizeof buffer, tiles.width, tiles.height, tiles.all.data(), camera};
    buffer.options = &options;
    check(mote_draw_cells(world, &buffer));
  }
  Sheet<mote_tile> cells(int32_t width, int32_t height,
                         const mote_draw_options& options = kEverything) const {
    Sheet tiles(width, height, kFloor);
    draw(tiles, options);
    return tiles;
  }
  std::u32string row(int32_t width, const mote_draw_options& options = kEverything) const {
    std::u32string glyphs;
    for (const mote_tile& tile : cells(width, 1, options).all) glyphs += static_cast<char32_t>(tile.glyph);
    return glyphs;
  }
  std::vector<mote_touched_cell> listed(mote_rect area,
                                        const mote_draw_options& options = kEverything) const {
    const mote_touched_cell* first = nullptr;
    size_t count = 0;
    check(mote_list_cells_with(world, area, &options, &first, &count));
    return {first, first + count};
  }
  Sheet<mote_rgba> pixels(int32_t width, int32_t height, const mote_draw_options& options = kEverything,
                          mote_rgba ground = {0, 0, 0, 255}, mote_vec2 scale = {}) const {
    Sheet picture(width, height, ground);
    mote_canvas canvas{sizeof canvas, picture.all.data(), width, height, 0, {}, scale};
    canvas.options = &options;
    check(mote_draw_pixels(world, &canvas));
    return picture;
  }
  void draw(mote_mesh& mesh, const mote_draw_options& options = kEverything) const {
    mesh.options = &options;
    check(mote_draw_vertices(world, &mesh));
    mesh.options = nullptr;
  }
  mote_drawing last() const { return *mote_last_drawing(world); }

  mote_world* world = nullptr;

 private:
  int started_ = 0;
};

inline std::string in_pixels(const std::string& body) { return "space = :pixels\n" + body; }

}  // namespace mote::testing_support
