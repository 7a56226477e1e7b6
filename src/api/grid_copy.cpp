#include "api/grid_copy.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace mote::api {
namespace {

constexpr uint32_t kWordCells = GridReads::kTileWidth;
constexpr uint32_t kBandRows = GridReads::kTileHeight;
// Compared each time whether read or not. A map of 128 by 64 is still compared whole.
constexpr uint32_t kWordsInTurn = 128;

uint32_t words_across(int32_t width) { return (static_cast<uint32_t>(width) + kWordCells - 1) / kWordCells; }
uint32_t bands_down(int32_t height) { return (static_cast<uint32_t>(height) + kBandRows - 1) / kBandRows; }

GridCopy::Shape shape_of(const Grid& grid) {
  return grid.bytes == nullptr ? GridCopy::Shape{} : GridCopy::Shape{true, grid.width, grid.height};
}

size_t words_in(GridCopy::Shape shape) {
  return size_t{words_across(shape.width)} * static_cast<size_t>(shape.height);
}

// A bit for each of eight cells whose byte is not 0.
uint64_t read_eight(const uint8_t* first, size_t stride) {
  constexpr uint64_t kLowBits = 0x7f7f'7f7f'7f7f'7f7f;
  const auto byte = [&](size_t i) { return uint64_t{first[i * stride]} << (8 * i); };
  uint64_t bytes = 0;
  if (stride == 1 && std::endian::native == std::endian::little) {
    std::memcpy(&bytes, first, sizeof bytes);
  } else {
    bytes = byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
  }
  const uint64_t high_bits = (((bytes & kLowBits) + kLowBits) | bytes) & ~kLowBits;
  return high_bits * 0x0002'0408'1020'4081 >> 56;
}

uint64_t read_word(const Grid& grid, uint32_t x, uint32_t y) {
  const uint32_t cells = std::min(kWordCells, static_cast<uint32_t>(grid.width) - x);
  const uint8_t* first = grid.bytes + y * grid.row_stride + x * grid.cell_stride;
  uint64_t word = 0;
  uint32_t i = 0;
  for (; i + 8 <= cells; i += 8) word |= read_eight(first + i * grid.cell_stride, grid.cell_stride) << i;
  for (; i < cells; ++i) word |= uint64_t{first[i * grid.cell_stride] != 0 ? 1U : 0U} << i;
  return grid.inverted ? word ^ ~uint64_t{0} >> (kWordCells - cells) : word;
}

// Between ticks, when no other thread reads.
void doubt(std::atomic<uint64_t>& band, uint64_t tiles) {
  band.store(band.load(std::memory_order_relaxed) | tiles, std::memory_order_relaxed);
}

void tell_runs(uint64_t word, uint32_t first_cell, GridCopy::Runs& runs) {
  while (word != 0) {
    const int first = std::countr_zero(word);
    runs.add(first_cell + static_cast<uint32_t>(first),
             static_cast<uint32_t>(std::countr_one(word >> first)));
    word &= word + (uint64_t{1} << first);
  }
}

class DrawnCells final : public sim::BatchVisitor {
 public:
  explicit DrawnCells(const Terrain& terrain) : terrain_(terrain) {}

  void visit(const sim::Batch& batch) override {
    if (batch.drawn_everywhere(terrain_)) return;
    for (size_t lane = 0; lane < batch.count; ++lane) {
      const Vec2 place = batch.position(lane);
      if (!(place.x > low_.x && place.x < high_.x && place.y > low_.y && place.y < high_.y)) note(place);
    }
  }

 private:
  void note(Vec2 place) {
    const Cell cell = cell_of(place);
    if (!is_finite(place) || cell.x < 0 || cell.y < 0) return;
    for (const Grid& grid : {terrain_.walls, terrain_.sight}) {
      if (grid.reads != nullptr && grid.covers(cell)) grid.reads->note(cell);
    }
    const auto start = [](int32_t at, uint32_t size) {
      const uint32_t first = static_cast<uint32_t>(at) / size * size;
      return static_cast<float>(first);
    };
    low_ = {start(cell.x, kWordCells) - kAlmostHalf, start(cell.y, kBandRows) - kAlmostHalf};
    high_ = {low_.x + kWordCells - 1 + 2 * kAlmostHalf, low_.y + kBandRows - 1 + 2 * kAlmostHalf};
  }

  static constexpr float kAlmostHalf = 0.49F;

  const Terrain& terrain_;
  // Within the tile that was noted last, where the next particle mostly is too.
  Vec2 low_;
  Vec2 high_;
};

class LitCells final : public sim::BatchVisitor {
 public:
  explicit LitCells(const Terrain& terrain) : terrain_(terrain) {}

  void visit(const sim::Batch& batch) override {
    for (size_t lane = 0; lane < batch.count; ++lane) {
      const float reach = batch.light_radius[lane] + 2;
      if (!batch.present(lane) || alpha(batch.light_color[lane]) == 0 || !(reach > 0)) continue;
      const Vec2 place = batch.position(lane);
      for (const Grid& grid : {terrain_.walls, terrain_.sight})
        note(grid, cell_of({place.x - reach, place.y - reach}), cell_of({place.x + reach, place.y + reach}));
    }
  }

 private:
  static void note(const Grid& grid, Cell first, Cell last) {
    first = {std::max(first.x, 0), std::max(first.y, 0)};
    last = {std::min(last.x, grid.width - 1), std::min(last.y, grid.height - 1)};
    if (grid.reads == nullptr || first.x > last.x || first.y > last.y) return;
    const uint64_t tiles = ~uint64_t{0} << static_cast<uint32_t>(first.x) / kWordCells &
                           ~uint64_t{0} >> (63 - static_cast<uint32_t>(last.x) / kWordCells);
    for (uint32_t band = static_cast<uint32_t>(first.y) / kBandRows; band < bands_down(last.y + 1); ++band) {
      doubt(grid.reads->bands[band], tiles);
    }
  }

  const Terrain& terrain_;
};

}  // namespace

void GridCopy::make_room_for(const Grid& grid) { copy_.bits.reserve(words_in(shape_of(grid))); }

Grid GridCopy::watched(Grid grid) {
  grid.reads = words_in(shape_of(grid)) > kWordsInTurn ? &reads_ : nullptr;
  return grid;
}

void GridCopy::doubt_all() {
  for (std::atomic<uint64_t>& band : reads_.bands) band.store(~uint64_t{0}, std::memory_order_relaxed);
}

bool GridCopy::reshape(const Grid& grid) {
  if (copy_.shape == shape_of(grid)) return false;
  copy_.shape = shape_of(grid);
  copy_.bits.assign(words_in(copy_.shape), 0);
  copy_.next_tile = 0;
  doubt_all();
  return true;
}

void GridCopy::doubt_next_tiles() {
  const uint32_t across = words_across(copy_.shape.width);
  const uint32_t tiles = across * bands_down(copy_.shape.height);
  for (uint32_t left = copy_.bits.size() <= kWordsInTurn ? tiles : kWordsInTurn / kBandRows; left > 0;
       --left) {
    doubt(reads_.bands[copy_.next_tile / across], uint64_t{1} << copy_.next_tile % across);
    copy_.next_tile = (copy_.next_tile + 1) % tiles;
  }
}

void GridCopy::compare(const Grid& grid, Runs& flipped) {
  if (copy_.bits.empty()) return;
  doubt_next_tiles();
  const auto width = static_cast<uint32_t>(grid.width);
  const auto height = static_cast<uint32_t>(grid.height);
  const uint32_t across = words_across(grid.width);
  for (uint32_t band = 0; band < bands_down(grid.height); ++band) {
    const uint64_t tiles = reads_.bands[band].load(std::memory_order_relaxed) & ~uint64_t{0} >> (64 - across);
    if (tiles == 0) continue;
    reads_.bands[band].store(0, std::memory_order_relaxed);
    for (uint32_t y = band * kBandRows; y < std::min(height, (band + 1) * kBandRows); ++y) {
      for (uint64_t rest = tiles; rest != 0; rest &= rest - 1) {
        const auto tile = static_cast<uint32_t>(std::countr_zero(rest));
        uint64_t& known = copy_.bits[size_t{y} * across + tile];
        const uint64_t changes = known ^ read_word(grid, tile * kWordCells, y);
        known ^= changes;
        tell_runs(changes, y * width + tile * kWordCells, flipped);
      }
    }
  }
}

void GridCopy::list_set_cells(Runs& set) const {
  const uint32_t across = words_across(copy_.shape.width);
  for (uint32_t i = 0; i < copy_.bits.size(); ++i) {
    if (copy_.bits[i] == 0) continue;
    tell_runs(copy_.bits[i], i / across * static_cast<uint32_t>(copy_.shape.width) + i % across * kWordCells,
              set);
  }
}

void note_drawn_cells(const sim::World& world, bool any_posed) {
  const Terrain& terrain = world.terrain();
  if (terrain.walls.reads == nullptr && terrain.sight.reads == nullptr) return;
  DrawnCells drawn(terrain);
  world.visit_batches(drawn);
  if (any_posed) world.visit_batches(drawn, {}, sim::Moment::Hashed);
  LitCells lit(terrain);
  if (world.casts_light()) world.visit_batches(lit, {.lights_only = true});
}

}  // namespace mote::api
