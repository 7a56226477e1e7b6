#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/engine.h"
#include "api/memory_budget.h"
#include "api/record_format.h"

namespace mote::api {

// A recording may come from anyone, so the player says how much it may ask for.
struct ReplayLimits {
  size_t file_bytes = size_t{256} << 20;
  size_t memory_bytes = size_t{512} << 20;
  // From one tick to the next, in script steps; a particle's tick counts as one, and other calls as they
  // cost.
  uint64_t work_per_tick = 500'000'000;
};

struct ReplayOptions {
  ReplayLimits limits;
  kernel::Isa isa = kernel::best_isa();
  sim::Tasks tasks;
  Client* client = nullptr;  // It gets what the script prints. Externs are answered from the recording.
};

enum class Replayed : uint8_t {
  Ok,
  Ended,    // No tick is left.
  BadTime,  // As for Engine::advance.
  // After one of the rest, `problem` says more, and the replay goes no further.
  Damaged,
  TooNew,
  TooLarge,  // It asks for more than the limits allow.
  Diverged,  // A hash is not the one recorded.
};

// Plays a .moterec file. A script's faults are part of what was recorded, and do not stop it.
class Replay : private Client {
 public:
  // It copies `file`. Unless `status` is then Ok, only that and `problem` may be used.
  explicit Replay(std::span<const uint8_t> file, const ReplayOptions& options = {},
                  Memory* memory = std::pmr::new_delete_resource());

  Replayed status() const { return status_; }
  const char* problem() const { return problem_.data(); }

  // For drawing, hashes and events. Its `ticks` is how far the replay has come. Do not change it.
  Engine& engine() { return *engine_; }
  uint64_t length() const { return header_.ticks; }
  // The last that the recording has set, if any.
  std::optional<Rect> bounds() const { return place_.bounds; }

  // Makes the recorded calls up to the next tick, and runs it.
  Replayed step();
  // Plays at the recorded pace.
  Replayed advance(double seconds);
  // Goes forward or back to where `ticks` ticks have run, or to the end. Events on the way are discarded.
  Replayed seek(uint64_t ticks);

 private:
  static constexpr uint64_t kLatestTime = uint64_t{1} << 61;

  struct RecordedGrid {
    std::pmr::vector<uint8_t> cells;
    int32_t width = 0;
    int32_t height = 0;
    bool present = false;
  };
  // With the engine's snapshot, all that a seek must put back.
  struct Place {
    size_t offset = 0;
    sim::Flicks time = 0;  // Of the last record. The world may be further on, between two records.
    std::optional<Rect> bounds;
    bool other_library = false;
    bool script_ticked = false;  // The first half of a tick has run.
  };
  struct Keyframe {
    uint64_t ticks = 0;
    Place place;
    std::array<RecordedGrid, 2> grids;
    std::shared_ptr<const Snapshot> snapshot;
  };

  void open(std::span<const uint8_t> file);
  void fail(Replayed status, const char* problem);
  void fail_as_damaged();
  void fail_as_diverged();
  void charge(uint64_t work);
  template <class Action>
  Replayed guarded(Action action);
  template <class... Values>
  bool read(Values&... values);

  void run_to_tick();
  std::optional<sim::Flicks> time_of_next_record() const;
  void apply_record();
  void apply_world_call(Entry entry);
  void apply_instance_call(Entry entry);
  void apply_wait();
  void apply_script_tick();
  void apply_tick();
  void apply_check();
  void apply_load();
  void apply_library();
  void apply_play();
  void apply_run_alone();
  void apply_call();
  void apply_input();
  void apply_grid_size();
  void apply_grid_changes();
  void show_grids();

  void keep_keyframe();
  void try_to_keep_keyframe();
  void go_back_to(const Keyframe& keyframe);
  std::array<RecordedGrid, 2> copy_of(const std::array<RecordedGrid, 2>& grids);

  void print(std::string_view line) override;
  std::optional<script::Extern> find_extern(std::string_view name) override;
  bool call_extern(uint32_t id, std::span<const script::Value> arguments, script::Value& result) override;

  ReplayOptions options_;
  MemoryBudget memory_;
  std::pmr::vector<uint8_t> file_;
  Header header_;
  std::optional<Engine> engine_;
  Reader reader_;
  Place place_;
  std::array<RecordedGrid, 2> grids_;  // Walls and sight.
  std::pmr::vector<Keyframe> keyframes_;
  uint64_t keyframe_interval_ = 256;
  PlayScratch scratch_;
  std::span<const RecordedExtern> externs_;  // While a source loads.
  FrameClock clock_;
  uint64_t work_ = 0;
  bool seeking_ = false;
  Replayed status_ = Replayed::Ok;
  std::array<char, 240> problem_{};
};

}  // namespace mote::api
