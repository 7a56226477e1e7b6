#include "api/recorder.h"

namespace mote::api {
namespace {

// More than the magic, the header, the last check and the checksum can take.
constexpr size_t kFramingBytes = 512;

size_t cell_count(const Grid& grid) {
  return grid.bytes == nullptr ? 0 : static_cast<size_t>(grid.width) * static_cast<size_t>(grid.height);
}

}  // namespace

Recorder::Recorder(const sim::World& world, size_t room, Memory* memory)
    : world_(world),
      log_(memory),
      grids_{GridCopy{std::pmr::vector<uint8_t>(memory)}, GridCopy{std::pmr::vector<uint8_t>(memory)}} {
  log_.reserve(room);
}

void Recorder::give_up() {
  log_.resize(progress_.tick_end);
  progress_.full = true;
}

void Recorder::write_wait() {
  if (world_.now() == progress_.time) return;
  append(Entry::Wait, static_cast<uint64_t>(world_.now() - progress_.time));
  progress_.time = world_.now();
}

void Recorder::end_tick() {
  if (!active()) return;
  progress_.tick_end = log_.size();
  ++progress_.ticks;
}

void Recorder::prepare_for(const Terrain& terrain) {
  if (log_.capacity() == 0) return;
  grids_[0].cells.reserve(cell_count(terrain.walls));
  grids_[1].cells.reserve(cell_count(terrain.sight));
}

void Recorder::write_terrain_changes() {
  if (!active()) return;
  write_grid_changes(0, world_.terrain().walls);
  write_grid_changes(1, world_.terrain().sight);
}

void Recorder::write_grid_changes(uint8_t which, const Grid& grid) {
  GridCopy& copy = grids_[which];
  const bool present = grid.bytes != nullptr;
  const int32_t width = present ? grid.width : 0;
  const int32_t height = present ? grid.height : 0;
  if (const std::array<int32_t, 3> shape{present, width, height}; copy.shape != shape) {
    write(Entry::GridSize, which, present, width, height);
    copy.shape = shape;
    copy.cells.assign(cell_count(grid), 0);
  }

  uint64_t staying = 0;
  uint64_t flipping = 0;
  bool begun = false;
  const auto end_run = [&] {
    if (flipping == 0) return;
    if (!begun) write(Entry::GridChanges, which);
    append(staying, flipping);
    begun = true;
    staying = flipping = 0;
  };
  uint8_t* known = copy.cells.data();
  for (int32_t y = 0; y < height; ++y) {
    for (int32_t x = 0; x < width; ++x, ++known) {
      if (grid.is_set({x, y}) == (*known != 0)) {
        end_run();
        ++staying;
      } else {
        *known ^= 1;
        ++flipping;
      }
    }
  }
  end_run();
  if (begun) append(uint64_t{0}, uint64_t{0});
}

Recorder::Saved Recorder::save() const {
  return {std::pmr::vector<uint8_t>(log_, log_.get_allocator()), progress_};
}

void Recorder::restore(const Saved& saved) {
  log_.assign(saved.log.begin(), saved.log.end());
  progress_ = saved.progress;
  for (GridCopy& grid : grids_) grid.shape.reset();
}

std::vector<uint8_t> Recorder::file(const Options& options, uint64_t hash) const {
  if (log_.capacity() == 0) return {};
  std::pmr::vector<uint8_t> bytes(std::pmr::new_delete_resource());
  bytes.reserve(log_.size() + kFramingBytes);
  Writer writer(bytes);
  writer.raw(kRecordingMagic);
  writer.fixed(kRecordingVersion, sizeof kRecordingVersion);
  writer(Header{options, progress_.ticks});
  writer.raw({reinterpret_cast<const char*>(log_.data()), log_.size()});
  if (!progress_.full) writer(Entry::Check, hash);
  writer.fixed(hash_bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}), kChecksumBytes);
  return {bytes.begin(), bytes.end()};
}

}  // namespace mote::api
