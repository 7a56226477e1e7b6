#include "session/recording_player.h"

#include <algorithm>
#include <cstdlib>

#include "api/replay.h"
#include "input/fault.h"
#include "input/files.h"
#include "session/engine_player.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

struct SpaceFinder final : sim::BatchVisitor {
  void visit(const sim::Batch& batch) override { space = space.value_or(batch.space); }
  std::optional<Atom> space;
};

class RecordingPlayer final : public EnginePlayer {
 public:
  RecordingPlayer(std::string path, const Options& options, sim::Tasks tasks, Printer printer)
      : path_(std::move(path)),
        file_(read_file(path_, api::ReplayLimits{}.file_bytes)),
        replay_options_{.isa = kernel::find_isa(options.isa).value(), .tasks = tasks, .client = this} {
    name_ = stem_of(path_);
    rewind();
    survey(options);
    printer_ = std::move(printer);
    rewind();
  }

  void seek(uint32_t ticks) override {
    require(replay_->seek(ticks));
    ticks_ = static_cast<uint32_t>(engine_->ticks());
  }
  bool ended() const override { return ticks_ >= replay_->length(); }
  std::optional<uint32_t> known_length() const override { return static_cast<uint32_t>(replay_->length()); }
  bool endless() const override { return false; }
  std::string losses() const override { return {}; }

 private:
  void run_tick() override { require(replay_->step()); }

  void rewind() override {
    replay_.emplace(std::span(reinterpret_cast<const uint8_t*>(file_.data()), file_.size()), replay_options_);
    require(replay_->status());
    engine_ = &replay_->engine();
  }

  void require(api::Replayed status) const {
    if (status != api::Replayed::Ok && status != api::Replayed::Ended)
      throw file_fault(path_, replay_->problem());
  }

  // A recording does not say how it was shown, so its start is played to see.
  void survey(const Options& options) {
    constexpr uint32_t kTicksForPace = 16;
    SpaceFinder finder;
    sim::Flicks shortest_tick = sim::kFlicksPerSecond;
    for (uint32_t tick = 0; tick < kTickLimit && (tick < kTicksForPace || !finder.space); ++tick) {
      const sim::Flicks before = world().now();
      if (replay_->step() != api::Replayed::Ok) break;
      shortest_tick = std::min(shortest_tick, world().now() - before);
      if (!scene().calls.empty()) finder.space = Atom::Pixels;
      world().visit_batches(finder);
    }
    tick_rate_ =
        static_cast<int32_t>(sim::kFlicksPerSecond / std::max(shortest_tick, sim::kFlicksPerSecond / 1000));
    set_stage(options, finder.space.value_or(Atom::Cells));
  }

  void set_stage(const Options& options, Atom space) {
    const Rect bounds = replay_->bounds().value_or(Rect{});
    const bool usable = is_within_limits({bounds.width, bounds.height}, space) &&
                        std::max(std::abs(int64_t{bounds.x}), std::abs(int64_t{bounds.y})) < INT32_MAX / 2;
    stage_ = make_stage({.size = options.size}, space,
                        usable ? Size{bounds.width, bounds.height} : size_without_bounds(space));
    if (usable) stage_.corner = {bounds.x, bounds.y};
  }

  Size size_without_bounds(Atom space) const {
    if (space == Atom::Pixels) return kUsualScriptPixels;
    const Terrain& terrain = world().terrain();
    for (const Grid& grid : {terrain.walls, terrain.sight}) {
      const Size size{grid.width, grid.height};
      if (grid.bytes != nullptr && is_within_limits(size, space)) return size;
    }
    return {80, 24};
  }

  std::string path_;
  std::string file_;
  api::ReplayOptions replay_options_;
  std::optional<api::Replay> replay_;
};

}  // namespace

std::unique_ptr<Player> play_recording(const std::string& path, const Options& options, sim::Tasks tasks,
                                       Printer printer) {
  if (options.origin || options.target || !options.targets.empty() || !options.map.empty() ||
      !options.settings.empty() || options.seed != 0 || options.stop_at || options.capacity) {
    throw Fault("a recording plays as it was made",
                "it takes --size, --ticks, --threads and --isa, but no other shared option", kExitUsage);
  }
  return std::make_unique<RecordingPlayer>(path, options, tasks, std::move(printer));
}

}  // namespace mote::tool
