#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mote/mote.h"
#include "options.h"
#include "session/source_files.h"
#include "session/thread_pool.h"

namespace mote::tool {

// Gets each line that a script prints.
using Printer = std::function<void(std::string_view line)>;

// What a world is made with.
struct WorldPlan {
  uint32_t particles = 16384;
  uint32_t emitters = 4096;
  uint32_t area_cells = 16384;
  uint32_t listed_cells = 0;  // With 0, no cells will be listed.
  bool runs_scripts = false;
  uint32_t script_seed = 0;
  std::optional<uint64_t> work;  // Without it, what suits the room for particles.
  mote_font_layout glyphs = MOTE_FONT_UNICODE;
  std::string isa = "best";
  ThreadPool* threads = nullptr;

  // With emitters to match.
  WorldPlan with_capacity(std::optional<uint32_t> capacity) const;
  // If it lists cells at all.
  WorldPlan with_room_to_list(Size stage) const;
  friend bool operator==(const WorldPlan&, const WorldPlan&) = default;
};

// Of the usual size, whatever capacity the options name.
WorldPlan plan_world(const Options& options, ThreadPool& threads);

// Owns a mote_world and what its callbacks need. Any member may throw Fault.
class World {
 public:
  explicit World(const WorldPlan& plan);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  mote_world* get() const { return handle_.get(); }
  const WorldPlan& plan() const { return plan_; }
  const mote_progress& progress() const { return *mote_get_progress(get()); }
  const mote_counts& counts() const { return *mote_get_counts(get()); }
  char32_t stand_in(char32_t glyph) const { return mote_stand_in(get(), glyph); }
  void set_printer(Printer printer) { printer_ = std::move(printer); }

  // With its images. With null, the library.
  mote_result load(std::shared_ptr<SourceFiles> files);
  // Sets the image at that path, or with null leaves it to a placeholder.
  void set_image(const std::string& path, std::shared_ptr<const output::Image> image);
  // The paths of those that its effects name.
  std::vector<std::string> wanted_images() const;
  // By their tags.
  std::span<const std::shared_ptr<const output::Image>> images() const { return images_; }
  // Throws what the world has to say of a call that failed.
  void require(mote_result result) const;

  // Notes how the world is now, unless it is so large that loading again is cheaper than a copy.
  void mark();
  // False if there is no mark to go back to.
  bool return_to_mark();

 private:
  static bool read(void* self, const char* path, const void** bytes, size_t* count);
  static void print(void* self, const char* line, size_t bytes);

  WorldPlan plan_;
  Printer printer_;
  std::shared_ptr<SourceFiles> files_;
  std::vector<std::string> image_paths_;
  std::vector<std::shared_ptr<const output::Image>> images_;
  std::optional<mote_snapshot> mark_;
  std::unique_ptr<mote_world, mote_result (*)(mote_world*)> handle_{nullptr, mote_destroy};
};

// Hands out worlds that have one source's effects loaded and nothing playing. Those that have been let go are
// used again, so that playing from the start costs no compiling.
class WorldStock {
 public:
  WorldStock(std::shared_ptr<SourceFiles> files, std::shared_ptr<World> loaded);

  std::shared_ptr<World> take(const WorldPlan& plan);

 private:
  std::shared_ptr<SourceFiles> files_;
  std::shared_ptr<World> untouched_;
  std::vector<std::shared_ptr<World>> used_;
};

}  // namespace mote::tool
