#include "session/recording_player.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "input/fault.h"
#include "input/files.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

class RecordingPlayer final : public Player {
 public:
  RecordingPlayer(std::string path, const Options& options, const WorldPlan& plan, Printer printer)
      : path_(std::move(path)), file_(read_file(path_, kMostRecordingBytes)), beside_(path_, "") {
    name_ = stem_of(path_);
    world_ = std::make_shared<World>(plan);
    rewind();
    length_ = static_cast<uint32_t>(world_->counts().replay_ticks);
    survey(options);
    world_ = std::make_shared<World>(plan.with_room_to_list(stage_.size));
    world_->set_printer(std::move(printer));
    rewind();
  }

  void seek(uint32_t ticks) override {
    require(mote_seek(world_->get(), ticks));
    ticks_ = static_cast<uint32_t>(world_->counts().ticks);
    catch_up();
  }
  bool ended() const override { return ticks_ >= length_; }
  std::optional<uint32_t> known_length() const override { return length_; }
  std::span<const FileText> files() const override { return beside_.on_disk(); }
  bool endless() const override { return false; }
  std::string losses() const override { return {}; }

 private:
  void run_tick() override {
    require(mote_step(world_->get()));
    catch_up();
  }

  void rewind() override { require(mote_replay(world_->get(), file_.data(), file_.size())); }

  void require(mote_result result) const {
    if (result != MOTE_OK && result != MOTE_REPLAY_ENDED) throw file_fault(path_, mote_error(world_->get()));
  }

  // On any tick a recording may load more, or meet a rule that has changed.
  void catch_up() {
    if (const char* notice = mote_replay_notice(world_->get())) add_notice(notice);
    for (const std::string& path : world_->wanted_images()) {
      const SourceFiles::Decoding& found = find_image(path);
      if (!found.image)
        add_notice(
            fmt::format("cannot read the image `{}`: {}; put it beside the recording", path, found.why_not));
      if (images_set_.insert(path).second) world_->set_image(path, found.image);
    }
  }

  // A recording holds no images, and its paths are those of the game that made it.
  const SourceFiles::Decoding& find_image(const std::string& path) {
    const SourceFiles::Decoding& as_named = beside_.read_image(beside_.path_beside(path));
    return as_named.image ? as_named
                          : beside_.read_image(beside_.path_beside(path.substr(path.rfind('/') + 1)));
  }

  // A recording does not say how it was shown, so its start is played to see.
  void survey(const Options& options) {
    constexpr uint32_t kTicksForPace = 16;
    std::optional<Space> space;
    double shortest_tick = 1;
    for (uint32_t tick = 0; tick < kTickLimit && (tick < kTicksForPace || !space); ++tick) {
      const double before = world_->progress().seconds;
      if (mote_step(world_->get()) != MOTE_OK) break;
      shortest_tick = std::min(shortest_tick, world_->progress().seconds - before);
      if (mote_draw_call_at(world_->get(), 0) != nullptr) space = Space::Pixels;
      if (!space) space = space_of_particles();
    }
    constexpr double kRounding = 1e-4;
    tick_rate_ = static_cast<int32_t>(1 / std::max(shortest_tick, 0.001) + kRounding);
    choose_stage(options, space.value_or(Space::Cells));
  }

  std::optional<Space> space_of_particles() const {
    const mote_digest& digest = *mote_get_digest(world_->get());
    if (digest.in_pixels) return Space::Pixels;
    return digest.in_cells ? std::optional(Space::Cells) : std::nullopt;
  }

  void choose_stage(const Options& options, Space space) {
    const mote_rect bounds = mote_get_map(world_->get())->bounds;
    const bool usable = is_within_limits({bounds.width, bounds.height}, space) &&
                        std::max(std::abs(int64_t{bounds.x}), std::abs(int64_t{bounds.y})) < INT32_MAX / 2;
    stage_ = make_stage({.size = options.size}, space,
                        usable ? Size{bounds.width, bounds.height} : size_without_bounds(space));
    if (usable) stage_.corner = {bounds.x, bounds.y};
  }

  Size size_without_bounds(Space space) const {
    if (space == Space::Pixels) return kUsualScriptPixels;
    const mote_map& map = *mote_get_map(world_->get());
    for (const mote_grid* grid : {map.walls, map.sight}) {
      if (grid != nullptr && is_within_limits({grid->width, grid->height}, space))
        return {grid->width, grid->height};
    }
    return {80, 24};
  }

  std::string path_;
  std::string file_;
  SourceFiles beside_;
  std::set<std::string> images_set_;
  uint32_t length_ = 0;
};

}  // namespace

std::unique_ptr<Player> play_recording(const std::string& path, const Options& options, const WorldPlan& plan,
                                       Printer printer) {
  if (options.origin || options.target || !options.targets.empty() || !options.map.empty() ||
      !options.path.empty() || !options.walls.empty() || !options.text.empty() ||
      !options.text_file.empty() || !options.settings.empty() || options.seed != 0 || options.stop_at ||
      options.capacity) {
    throw Fault("a recording plays as it was made",
                "it takes --size, --ticks, --glyphs, --work, --threads and --isa, but no other shared option",
                kExitUsage);
  }
  return std::make_unique<RecordingPlayer>(path, options, plan, std::move(printer));
}

}  // namespace mote::tool
