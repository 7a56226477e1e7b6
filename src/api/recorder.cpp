#include "api/recorder.h"

#include <algorithm>
#include <utility>

namespace mote::api {
namespace {

// With a state this often, a replay runs at most half of what is kept to reach its start.
constexpr sim::Flicks kStatesWhileKept = 2;
// A busy game gets them sooner, so that a full log has something to give up.
constexpr size_t kStatesInRoom = 4;
// While not even one state fits, until it is tried again.
constexpr sim::Flicks kLongestWaitForRoom = sim::kFlicksPerSecond / 4;

constexpr std::array kGrids{&Terrain::walls, &Terrain::sight};

bool is_same_array(const Grid& a, const Grid& b) {
  return a.bytes == b.bytes && a.cell_stride == b.cell_stride && a.row_stride == b.row_stride &&
         a.inverted == b.inverted;
}

// Makes a GridChanges entry of the runs, if there are any.
template <class Write>
class GridEntry final : public GridCopy::Runs {
 public:
  GridEntry(size_t which, Write write) : which_(which), write_(write) {}

  void add(uint32_t first, uint32_t count) override {
    if (flipping_ == 0) {
      write_(Entry::GridChanges, which_);
    } else if (first == end_) {
      flipping_ += count;
      end_ += count;
      return;
    } else {
      write_(staying_, flipping_);
    }
    staying_ = first - end_;
    flipping_ = count;
    end_ = first + count;
  }

  void finish() {
    if (flipping_ != 0) write_(staying_, flipping_, 0U, 0U);
  }

 private:
  size_t which_;
  Write write_;
  uint32_t staying_ = 0;
  uint32_t flipping_ = 0;
  uint32_t end_ = 0;
};

}  // namespace

Recorder::Recorder(const sim::World& world, const Subject& subject, const Options& options, Memory* memory)
    : world_(world),
      subject_(subject),
      log_(options.recording_bytes, memory),
      progress_{.started = has_room() && !options.record_later},
      grids_{GridCopy(memory), GridCopy(memory)},
      sources_(memory) {
  if (started()) log_.add_stretch({});
}

bool Recorder::cut_short() const {
  if (progress_.keep == 0 || progress_.full) return progress_.full;
  return log_.stretches().front().time > std::max(progress_.began, world_.now() - progress_.keep);
}

void Recorder::make_room() {
  if (log_.stretches().size() > 1) return drop_oldest();
  log_.resize(progress_.tick_end);
  progress_.full = true;
  progress_.state_time = 0;
}

void Recorder::drop_oldest() { progress_.tick_end -= log_.drop_oldest(); }

void Recorder::write_wait() {
  if (!active() || world_.now() == progress_.time) return;
  append(Entry::Wait, static_cast<uint64_t>(world_.now() - progress_.time));
  progress_.time = world_.now();
}

void Recorder::end_tick() {
  if (!active()) return;
  progress_.tick_end = log_.size();
  ++progress_.ticks;
}

bool Recorder::start(sim::Flicks keep) {
  if (!begin_again()) return false;
  progress_.keep = keep;
  progress_.began = world_.now();
  plan_next_state();
  return true;
}

void Recorder::keep_up() {
  if (progress_.keep == 0) return;
  const sim::Flicks now = world_.now();
  if (now < progress_.state_time && (progress_.full || log_.size() < progress_.state_size)) return;
  if (progress_.full) {
    begin_again();
  } else {
    try_to_add_stretch();
  }
  plan_next_state();
}

void Recorder::plan_next_state() {
  const sim::Flicks wait = progress_.keep / kStatesWhileKept;
  progress_.state_time = world_.now() + (progress_.full ? std::min(wait, kLongestWaitForRoom) : wait);
  progress_.state_size = log_.size() + std::min(log_.room() / kStatesInRoom, log_.spare().size() / 2) + 1;
}

// A state never takes the place of seconds that are wanted. If it finds no room, the last stretch runs on.
void Recorder::try_to_add_stretch() {
  write_wait();
  while (log_.stretches().size() > 1 && log_.stretches()[1].time <= world_.now() - progress_.keep)
    drop_oldest();
  if (active() && log_.stretches().size() < EntryLog::kMostStretches) begin_stretch();
}

bool Recorder::begin_again() {
  write_whole_terrain();
  ByteWriter measure;
  subject_.write_state(measure);
  write_terrain(measure);
  if (measure.size() > log_.room()) return false;
  log_.clear();
  progress_.terrain_bytes.reset();
  progress_.started = true;
  progress_.full = false;
  return begin_stretch();
}

// False if its state does not fit.
bool Recorder::begin_stretch() {
  const size_t begin = log_.size();
  ByteWriter writer(log_.spare());
  subject_.write_state(writer);
  const uint64_t before_terrain = writer.size();
  write_terrain(writer);
  if (writer.overflowed()) return false;
  progress_.terrain_bytes = static_cast<size_t>(writer.size() - before_terrain);
  log_.resize(begin + static_cast<size_t>(writer.size()));
  log_.add_stretch({begin, log_.size(), world_.now(), progress_.ticks, ++progress_.stretches});
  sources_.hold_for(progress_.stretches, progress_.script_source);
  progress_.time = world_.now();
  progress_.tick_end = log_.size();
  return true;
}

void Recorder::write_terrain(ByteWriter& writer) const {
  if (progress_.terrain_bytes) {
    const size_t end = log_.stretches().back().entries;
    return writer.raw(as_text(log_.bytes(end - *progress_.terrain_bytes, end)));
  }
  if (progress_.open_corners) writer(Entry::Corners, true);
  for (size_t which = 0; which < grids_.size(); ++which) {
    const GridCopy::Shape shape = grids_[which].shape();
    if (shape.present) writer(Entry::GridSize, which, shape.present, shape.width, shape.height);
    GridEntry entry(which, [&](const auto&... values) { writer(values...); });
    grids_[which].list_set_cells(entry);
    entry.finish();
  }
}

void Recorder::write_load(KeptSources::Text entry, const std::shared_ptr<const kernel::Program>& program,
                          bool uses_library, bool starts_script) {
  if (!entry) return;
  // Instances that follow reloads have just run again.
  if (active()) write_terrain_changes();
  write_wait();
  append([&](ByteWriter& writer) { writer.raw(as_text(*entry)); });
  const uint64_t number = sources_.add(std::move(entry), program);
  if (starts_script) progress_.script_source = number;
  progress_.uses_library |= uses_library;
  const uint64_t oldest = started() ? log_.stretches().front().serial : 0;
  sources_.prune(std::max<uint64_t>(oldest, 1), progress_.script_source);
}

Terrain Recorder::watch(const Terrain& terrain) {
  if (!has_room()) return terrain;
  Terrain watched = terrain;
  for (size_t which = 0; which < grids_.size(); ++which) {
    const Grid& grid = terrain.*kGrids[which];
    grids_[which].make_room_for(grid);
    if (!is_same_array(grid, world_.terrain().*kGrids[which])) grids_[which].doubt_all();
    watched.*kGrids[which] = grids_[which].watched(grid);
  }
  return watched;
}

// The copies follow even if nothing is being written, for a state that is about to be.
void Recorder::write_terrain_changes() {
  const auto write_change = [this](const auto&... values) {
    progress_.terrain_bytes.reset();
    write_wait();
    append(values...);
  };
  const bool open_corners = world_.terrain().open_corners;
  if (std::exchange(progress_.open_corners, open_corners) != open_corners)
    write_change(Entry::Corners, open_corners);
  for (size_t which = 0; which < grids_.size(); ++which) {
    const Grid& grid = world_.terrain().*kGrids[which];
    GridCopy& copy = grids_[which];
    if (copy.reshape(grid))
      write_change(Entry::GridSize, which, copy.shape().present, copy.shape().width, copy.shape().height);
    GridEntry entry(which, write_change);
    copy.compare(grid, entry);
    entry.finish();
  }
}

void Recorder::write_whole_terrain() {
  for (GridCopy& copy : grids_) copy.doubt_all();
  write_terrain_changes();
}

Recorder::Saved Recorder::save() const {
  return {log_.save(), progress_, {grids_[0].save(), grids_[1].save()}, sources_};
}

// None of this allocates: room only ever grows.
void Recorder::restore(const Saved& saved) {
  log_.restore(saved.log);
  progress_ = saved.progress;
  for (size_t which = 0; which < grids_.size(); ++which) grids_[which].restore(saved.grids[which]);
  sources_ = saved.sources;
}

std::vector<uint8_t> Recorder::file(const Options& options, uint64_t hash) const {
  if (!started()) return {};
  const std::span<const EntryLog::Stretch> stretches = log_.stretches();
  const sim::Flicks shown_from =
      progress_.keep == 0 || progress_.full ? 0 : std::max<sim::Flicks>(world_.now() - progress_.keep, 0);
  size_t first = 0;
  while (first + 1 < stretches.size() && stretches[first + 1].time <= shown_from) ++first;
  const EntryLog::Stretch& start = stretches[first];
  Header header{.options = options,
                .ticks = progress_.ticks - start.ticks,
                .has_state = start.serial != 0,
                .shown_from = shown_from > start.time ? shown_from : 0};
  const lang::Standard& standard = options.standard;

  std::vector<uint8_t> bytes;
  encode(bytes, [&](ByteWriter& writer) {
    writer.raw(kRecordingMagic);
    writer.fixed(kRecordingVersion, sizeof kRecordingVersion);
    transfer_header(writer, header, kRecordingVersion);
    writer(standard.prelude, standard.library.first(progress_.uses_library ? standard.library.size() : 0));
    if (header.has_state) sources_.write(writer, start.serial);
    for (size_t i = first; i < stretches.size(); ++i)
      writer.raw(as_text(log_.bytes(i == first ? start.begin : stretches[i].entries, log_.end_of(i))));
    if (!progress_.full) writer(Entry::Check, hash);
    writer.fixed(0, kChecksumBytes);
  });
  const std::span<uint8_t> checksum = std::span(bytes).last(kChecksumBytes);
  ByteWriter(checksum).fixed(hash_bytes(as_text(bytes).substr(0, bytes.size() - kChecksumBytes)),
                             kChecksumBytes);
  return bytes;
}

}  // namespace mote::api
