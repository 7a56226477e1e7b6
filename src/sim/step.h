#pragma once

#include <utility>

#include "sim/state.h"

namespace mote::sim {

// Runs one tick of the roots that are marked as stepping, which all have this rate, and clears the marks.
void run_step(State& state, int32_t tick_rate);

// A frame runs hundreds of kernels once each, so each comes from far memory.
[[gnu::always_inline]] inline void prefetch_kernel(const kernel::Kernel& kernel) {
  kernel::prefetch_all(kernel.constants);
  kernel::prefetch_all(kernel.code);
}

// What one step covers.
struct StepScope {
  int32_t tick_rate = 0;
  uint64_t bodies = 0;
  bool everyone = true;  // Of that rate. Otherwise the lanes of the rest are masked.
  bool reports_cells = false;
  bool repacked = false;

  bool covers(const kernel::Program& program, uint32_t body) const {
    return (bodies & body_bit(body)) != 0 && program.record_types[body].tick_rate == tick_rate;
  }
};

// step_work.cpp
void pay_for_particles(State& state, const StepScope& scope);
void remove_overspenders(State& state);

// One step's work on one generation.
class Step {
 public:
  Step(State& state, Generation& generation, StepScope& scope);

  void run_instances_and_emitters();
  void run_particles();

 private:
  // step.cpp
  bool takes_part(uint32_t body) const { return scope_.covers(program_, body); }
  bool steps(uint32_t record) const { return scope_.everyone || state_.root_of(record).stepping; }
  LaneSet idle_lanes(const Pool& pool, uint32_t page) const;
  void bind(Worker& worker, const kernel::Kernel& kernel, uint32_t lanes);
  void gather_turn(uint32_t type);
  void run_on_records(const kernel::Kernel& kernel, Vector<uint32_t>& list);
  void release(uint32_t record, uint32_t references = 1);
  void finish(uint32_t record);

  // step_work.cpp
  void pay_for_records(Vector<uint32_t>& list, uint64_t each, uint64_t overhead);
  void pay_for_births(const kernel::RecordType& type);
  bool needs_meters(const kernel::Kernel& kernel, uint64_t lanes) const;
  void pay_for_unmetered_walks();
  void add_lanes(uint32_t owner, uint32_t lanes) {
    state_.budget.add_lanes(records_.word(owner, kernel::kRoot), lanes);
  }
  void add_lanes_of(const Pool& pool, bool updated);

  // While it lives the kernel's walks and actions are metered, if they could matter.
  class Metering {
   public:
    template <class AddLanes>
    Metering(Step& step, const kernel::Kernel& kernel, uint64_t lanes, AddLanes add_lanes)
        : step_(step), walks_(kernel.walks != 0) {
      if (!step.needs_meters(kernel, lanes)) return;
      add_lanes();
      step.context_.meters = step.state_.budget.start_meters();
    }
    ~Metering() {
      if (!std::exchange(step_.context_.meters, {}).empty()) step_.state_.budget.read_meters();
      if (walks_) step_.pay_for_unmetered_walks();
    }
    Metering(const Metering&) = delete;
    Metering& operator=(const Metering&) = delete;

   private:
    Step& step_;
    bool walks_;
  };

  // step_instances.cpp
  void run_instances(const kernel::RecordType& type);
  void follow_parent(Record instance);

  // step_emitters.cpp
  void run_emitters(const kernel::RecordType& type);
  void follow_source(const kernel::RecordType& type, Record emitter);
  void start_emitters(const kernel::RecordType& type);
  bool told_to_stop(const kernel::RecordType& type, Record emitter);
  bool prepare_tick(const kernel::RecordType& type, Record emitter);
  void age_emitters(const kernel::RecordType& type);

  // step_spawn.cpp
  void spawn(const kernel::RecordType& type);
  void spawn_into(uint32_t particle_type);
  void deliver_newborns(uint32_t particle_type);
  void repack_all_pools();

  // step_particles.cpp
  void run_pool(Pool& pool);
  void update_quiet_pools_in_parallel();
  void update_pages(Pool& pool);
  bool update_pages_in_parallel(Pool& pool);
  kernel::Columns columns_after(const Pool& pool, uint32_t page, uint32_t following) const;
  void update_page(Worker& worker, const Pool& pool, uint32_t page, uint32_t following);
  void update_some_lanes(Worker& worker, const Pool& pool, uint32_t page);
  void run_death_triggers(Pool& pool);
  void update_tethers(const Pool& pool);
  void release_dying(Pool& pool, uint32_t page);

  // step_cells.cpp
  template <class Visit>
  void for_each_stepping_cell(const Pool& pool, Visit visit);
  void settle_territory(Pool& pool);
  void report_reached_cells(const Pool& pool);

  // step_actions.cpp
  struct Logged {
    const kernel::Action& action;
    uint32_t place;
    uint32_t owner;
    std::span<const uint32_t> arguments;
  };
  void apply_log(Worker& worker, const kernel::Kernel& kernel, const Pool* pool);
  uint32_t take_record(uint32_t words);
  uint32_t make_record(const Logged& logged, uint32_t parent, bool by_particle);
  void make_emitter(const Logged& logged, const Pool* pool);
  uint32_t tether_for(const Logged& logged, const Pool& pool);
  uint32_t start_instance(const Logged& logged, uint32_t before, bool by_particle);
  void write_shared(const Logged& logged);
  void publish_shared(const kernel::RecordType& type, Record record);

  State& state_;
  Records& records_;
  Pages& pages_;
  Generation& generation_;
  const kernel::Program& program_;
  StepScope& scope_;
  kernel::Context context_;
  const Pool* next_pool_ = nullptr;  // Likely to run after this one.
};

// Adds the time that it lives to a pool's profile, if the host is taking one.
class ProfileTimer {
 public:
  ProfileTimer(const State& state, Pool& pool) : clock_(state.profile_clock), pool_(pool) {
    if (clock_ != nullptr) pool_.nanoseconds -= clock_();
  }
  ~ProfileTimer() {
    if (clock_ != nullptr) pool_.nanoseconds += clock_();
  }
  ProfileTimer(const ProfileTimer&) = delete;
  ProfileTimer& operator=(const ProfileTimer&) = delete;

 private:
  uint64_t (*clock_)();
  Pool& pool_;
};

}  // namespace mote::sim
