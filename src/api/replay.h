#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/engine.h"
#include "api/instance_map.h"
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
  uint64_t work = sim::Config{}.work;  // For one `advance`.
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
//
// If it stops matching after it has touched a rule that was corrected since, it goes on adrift: each entry is
// then taken for what it can still mean, and hashes are not compared.
class Replay : private Client {
 public:
  // It copies `file`. Unless `status` is then Ok, only that and `problem` may be used.
  explicit Replay(std::span<const uint8_t> file, const ReplayOptions& options = {},
                  Memory* memory = std::pmr::new_delete_resource());

  Replayed status() const { return status_; }
  const char* problem() const { return problem_.data(); }
  // Null until it has gone adrift.
  const char* notice() const { return notice_[0] != '\0' ? notice_.data() : nullptr; }

  // For drawing, hashes and events. Its `ticks` is how far the replay has come. Do not change it.
  Engine& engine() { return *engine_; }
  uint64_t length() const { return header_.ticks; }

  // Makes the recorded calls up to the next tick, and runs it.
  Replayed step();
  // Plays at the recorded pace.
  Replayed advance(double seconds);
  // Goes forward or back to where `ticks` ticks have run, or to the end. Events on the way are discarded.
  Replayed seek(uint64_t ticks);

 private:
  static constexpr uint64_t kLatestTime = uint64_t{1} << 61;
  static constexpr uint64_t kWorkPerStep = 5;
  // What entries cost, roughly, in script steps.
  static constexpr uint64_t kEntryWork = 200;
  static constexpr uint64_t kLoadWork = 200'000;
  static constexpr uint64_t kSourceByteWork = 40;

  struct RecordedGrid {
    Vector<uint8_t> cells;
    int32_t width = 0;
    int32_t height = 0;
    bool present = false;
  };
  // With the engine's snapshot, all that a seek must put back.
  struct Place {
    explicit Place(Memory* memory)
        : grids{RecordedGrid{Vector<uint8_t>(memory)}, RecordedGrid{Vector<uint8_t>(memory)}},
          instances(memory) {}

    size_t offset = 0;
    sim::Flicks time = 0;        // Of the last entry. The world may be further on, between two entries.
    bool script_ticked = false;  // The first half of a tick has run.
    bool adrift = false;
    bool open_corners = false;
    int32_t tick_rate = 20;  // Of the last effect played: the pace of ticks in which, adrift, nothing plays.
    std::array<RecordedGrid, 2> grids;  // Walls and sight.
    InstanceMap instances;
  };
  struct Keyframe {
    uint64_t ticks = 0;
    Place place;
    std::shared_ptr<const Snapshot> snapshot;
  };
  struct StoredSource;

  // replay.cpp: opening a recording and moving about in it
  void open(std::span<const uint8_t> file);
  void make_engine(uint32_t format);
  void run_lead_in();
  void fail(Replayed status, const char* problem);
  void fail_as_damaged();
  void charge(uint64_t steps);
  template <class Action>
  Replayed guarded(Action action);
  void run_to_tick();
  void run_until(sim::Flicks time, uint64_t work);
  void keep_keyframe();
  void try_to_keep_keyframe();
  void go_back_to(const Keyframe& keyframe);

  // replay_time.cpp: keeping time, in step or adrift
  bool may_drift();
  uint64_t work_since_tick() const { return engine_->work() - work_at_tick_; }
  std::optional<sim::Flicks> time_of_next_entry() const;
  sim::Flicks end_of_wait(uint64_t span) const;
  sim::Flicks time_of_idle_tick() const;
  void pass_time_to(sim::Flicks time);
  void apply_wait();
  void apply_script_tick();
  void apply_tick();

  // replay_entries.cpp: what the other entries do
  template <class... Values>
  bool read(Values&... values) {
    reader_(values...);
    if (reader_.failed()) fail_as_damaged();
    return status_ == Replayed::Ok;
  }
  std::optional<Entry> next_entry() const;
  void apply_entry();
  void apply_world_call(Entry entry);
  void apply_instance_call(Entry entry);
  sim::Handle read_instance(Entry entry);
  void apply_check();
  lang::Source source_of(const RecordedLoad& load, Arena& arena);
  void charge_for_compiling(uint64_t lowered_nodes, uint64_t taken_before);
  void charge_work_since(uint64_t before) { charge((engine_->work() - before) / kWorkPerStep); }
  void apply_load();
  void apply_library(Entry entry);
  void apply_unload();
  void apply_play(Entry entry);
  void apply_run_alone();
  void apply_call();
  void apply_input();
  void apply_stray_result();
  void apply_corners();
  void apply_grid_size();
  void apply_grid_changes();
  void show_grids();

  // start_state.cpp
  void read_state();
  void compile(StoredSource& source, Arena& arena);

  void print(std::string_view line) override;
  std::optional<script::Extern> find_extern(std::string_view name) override;
  bool call_extern(uint32_t id, std::span<const script::Value> arguments, script::Value& result) override;

  ReplayOptions options_;
  MemoryBudget memory_;
  std::pmr::vector<uint8_t> file_;
  Arena standard_;  // The lists of the prelude's and the library's files.
  Header header_;
  std::optional<Engine> engine_;
  ByteReader reader_;
  Place place_;
  std::pmr::vector<Keyframe> keyframes_;
  uint64_t keyframe_interval_ = 256;
  PlayScratch scratch_;
  std::span<const RecordedExtern> externs_;  // While a source loads.
  FrameClock clock_;
  // Since the last tick: what entries have been charged, and the engine's own count at that tick.
  uint64_t steps_ = 0;
  uint64_t work_at_tick_ = 0;
  uint64_t all_steps_ = 0;
  bool work_is_capped_ = false;  // The player allows a tick less than the recorded world did.
  bool other_library_ = false;   // Format 1, but not from a release.
  bool seeking_ = false;
  Replayed status_ = Replayed::Ok;
  std::array<char, 240> problem_{};
  std::array<char, 600> notice_{};
};

}  // namespace mote::api
