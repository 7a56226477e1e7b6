#include "targets/promises.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "api/c/handle.h"
#include "base/utf8.h"
#include "draw/pixels.h"

namespace mote::fuzz {
namespace {

class SolidGlyphs final : public draw::GlyphSource {
 public:
  std::span<const uint8_t> coverage(char32_t /*glyph*/, int32_t width, int32_t height) override {
    require(std::min(width, height) >= 0 && std::max(width, height) <= kMostSide, "a glyph's box is bounded");
    bytes_ = std::vector<uint8_t>(static_cast<size_t>(width * height), 200);
    return bytes_;
  }

 private:
  std::vector<uint8_t> bytes_;
};

void require_glyph(uint32_t glyph) {
  require(glyph == 0 || (glyph <= 0x10ffff && !is_control(glyph)), "a drawn glyph is no control character");
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
  if (!holds) throw Broken(std::string(promise) + "\n" + std::string(detail));
}

void require_plain_text(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid || (next.code_point != U'\n' && is_control(next.code_point)))
      throw Broken("a message is safe on a terminal\n" + printable(text));
    rest.remove_prefix(next.bytes);
  }
}

mote_result checked(mote_world* world, mote_result result) {
  if (result == MOTE_OK) return result;
  const std::string_view message = mote_error(world);
  require(result > MOTE_OK && result < MOTE_EXCEPTION, "nothing throws but the allocator", message);
  require(!message.empty(), "a failure has a message");
  require_plain_text(message);
  return result;
}

void read_all(mote_world* world) {
  for (size_t i = 0; const mote_diagnostic* diagnostic = mote_diagnostic_at(world, i); ++i) {
    const size_t bytes = std::strlen(diagnostic->file) + std::strlen(diagnostic->source_line) +
                         std::strlen(diagnostic->hint) + std::strlen(diagnostic->message);
    require(*diagnostic->message != '\0' && bytes < (64 << 20), "a diagnostic has a message");
  }
  for (size_t i = 0; const mote_effect* effect = mote_effect_at(world, i); ++i) {
    require(effect->tick_rate >= 1 && effect->tick_rate <= 1000, "a tick rate is from 1 to 1,000");
    require(std::strlen(effect->description) < (64 << 20), "a description ends");
    const char* name = effect->name;
    for (size_t j = 0; const mote_parameter* parameter = mote_parameter_at(world, name, j); ++j) {
      require(*parameter->name != '\0' && parameter->value.type != MOTE_VOID, "a parameter has a type", name);
    }
  }
  while (const mote_event* event = mote_poll_event(world)) {
    require(event->instance != 0, "an event has an instance");
    require(event->kind == MOTE_EVENT_SIGNAL || *event->name == '\0', "only a signal has a name");
  }
}

void draw_cells(mote_world* world, mote_rect area) {
  std::vector<mote_tile> tiles(static_cast<size_t>(area.width * area.height), {'.'});
  const mote_cell_buffer buffer{sizeof buffer, area.width, area.height, tiles.data(), {area.x, area.y}};
  checked(world, mote_draw_cells(world, &buffer));
  for (const mote_tile& tile : tiles) {
    if (tile.glyph != '.') require_glyph(tile.glyph);
  }
}

void list_cells(mote_world* world, mote_rect area) {
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  checked(world, mote_list_cells(world, area, &cells, &count));
  for (const mote_touched_cell& touched : std::span(cells, count)) {
    const int64_t x = int64_t{touched.cell.x} - area.x;
    const int64_t y = int64_t{touched.cell.y} - area.y;
    require(x >= 0 && x < area.width && y >= 0 && y < area.height, "a listed cell is in the area");
    require_glyph(touched.tile.glyph);
  }
}

void draw_vertices(mote_world* world, uint32_t shapes, mote_vec2 camera, mote_vec2 scale) {
  std::vector<mote_vertex> vertices(4 * shapes + 1);
  std::vector<int32_t> indices(6 * shapes + 1);
  std::vector<mote_run> runs(shapes / 4 + 1);
  mote_mesh mesh{.size = sizeof mesh,
                 .vertices = vertices.data(),
                 .indices = indices.data(),
                 .runs = runs.data(),
                 .vertex_room = static_cast<uint32_t>(vertices.size()),
                 .index_room = static_cast<uint32_t>(indices.size()),
                 .run_room = static_cast<uint32_t>(runs.size()),
                 .camera = camera,
                 .scale = scale,
                 .screen = {64, 48},
                 .sprites = {3, 2},
                 .glyphs = {16, 16}};
  checked(world, mote_draw_vertices(world, &mesh));
  bool fits = mesh.vertex_count <= mesh.vertex_room && mesh.index_count <= mesh.index_room &&
              mesh.run_count <= mesh.run_room;
  for (uint32_t i = 0; fits && i < mesh.index_count; ++i)
    fits = static_cast<uint32_t>(mesh.indices[i]) < mesh.vertex_count;
  for (uint32_t i = 0; fits && i < mesh.run_count; ++i)
    fits = mesh.runs[i].first_index + mesh.runs[i].index_count <= mesh.index_count;
  require(fits, "a mesh points only at what it holds");
}

void draw_pixels(mote_world* world) {
  constexpr int32_t kWidth = 37;
  constexpr int32_t kHeight = 23;
  std::vector<draw::Rgba> pixels(size_t{kWidth} * kHeight);
  SolidGlyphs glyphs;
  draw::draw_pixels(world->shown().scene(), {.camera = {-8, -8}}, {pixels, kWidth, kHeight},
                    {.glyphs = &glyphs, .fill_limit = 20'000});
}

void draw_all(mote_world* world) {
  constexpr mote_rect kArea{-4, -4, 21, 13};
  draw_cells(world, kArea);
  list_cells(world, kArea);
  draw_vertices(world, 64, {}, {8, 8});
  draw_pixels(world);
}

uint64_t hash_of(mote_world* world) {
  uint64_t hash = 0;
  require(mote_get_hash(world, &hash) == MOTE_OK, "a world always has a hash");
  return hash;
}

}  // namespace mote::fuzz
