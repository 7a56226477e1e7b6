// The inside of a World.
#pragma once

#include <bit>
#include <memory>

#include "sim/budget.h"
#include "sim/cell_set.h"
#include "sim/event_queue.h"
#include "sim/glyph_lists.h"
#include "sim/pages.h"
#include "sim/records.h"
#include "sim/showing.h"
#include "sim/steering.h"
#include "sim/worker.h"
#include "sim/world.h"

namespace mote::sim {

// Which of a program's types have anything in them, so that a tick costs nothing for the rest.
class BusyTypes {
 public:
  BusyTypes(size_t types, Memory* memory) : bits_((types + 63) / 64, 0, memory) {}

  void set(uint32_t type, bool busy) {
    bits_[type / 64] =
        (bits_[type / 64] & ~(uint64_t{1} << type % 64)) | (busy ? uint64_t{1} << type % 64 : 0);
  }

  // In order. It also visits later types that become busy along the way.
  template <class Visit>
  void for_each(Visit visit) const {
    for (uint32_t word = 0; word < bits_.size(); ++word) {
      for (uint64_t later = ~uint64_t{0}; (bits_[word] & later) != 0;) {
        const int bit = std::countr_zero(bits_[word] & later);
        later = ~uint64_t{1} << bit;
        visit(word * 64 + static_cast<uint32_t>(bit));
      }
    }
  }

  std::optional<uint32_t> after(uint32_t type) const {
    uint64_t later = ~uint64_t{1} << type % 64;
    for (uint32_t word = type / 64; word < bits_.size(); ++word, later = ~uint64_t{0}) {
      if ((bits_[word] & later) != 0)
        return word * 64 + static_cast<uint32_t>(std::countr_zero(bits_[word] & later));
    }
    return std::nullopt;
  }

 private:
  Vector<uint64_t> bits_;
};

// One loaded version of one source, and all that plays on it.
struct Generation {
  Generation(std::string_view source, uint32_t order, std::shared_ptr<const kernel::Program> code,
             Memory* memory);

  std::shared_ptr<const kernel::Program> program;
  Vector<char> name;
  uint32_t source_order;  // Of the first load under this name.
  bool current = true;
  bool (*yields)(std::string_view effect) = nullptr;
  uint32_t instances = 0;
  Vector<RecordList> lists;
  Vector<Pool> pools;
  BusyTypes busy_lists;
  BusyTypes busy_pools;
  GlyphLists glyphs;
  Vector<uint32_t> image_numbers;  // For each of the program's image files.
};

// A rough set of effect bodies, which may hold more than was put in.
constexpr uint64_t body_bit(uint32_t body) { return uint64_t{1} << body % 64; }

// An instance that the host played, with all that it started.
struct Root {
  uint32_t serial = 1;  // Of its handle.
  uint32_t record = 0;  // 0 while the slot is free.
  uint32_t generation = 0;
  uint32_t effect = 0;
  int32_t tick_rate = 0;
  uint64_t tag = 0;
  uint32_t places_begin = 0;
  uint32_t places = 0;
  uint64_t bodies = 0;
  float time_scale = 1;
  double ticks_owed = 0;
  bool ended = false;  // It takes one more step, which clears away its last dead.
  bool teleported = false;
  bool reports_cells = false;
  bool replaced_text = false;
  bool follows_reloads = false;
  Course course;
  Posture posture;
  // In the effect's space: its origin at its last two steps, and how far it goes in one.
  Vec2 origin_at_step;
  Vec2 origin_before;
  Vec2 velocity;
  // These mean nothing between calls.
  bool quiet = false;  // It raises no event but its end.
  bool stepping = false;
  bool leaving = false;  // For remove_leaving.
};

struct Clock {
  int32_t tick_rate;
  uint32_t instances;
  mutable Flicks next = 0;  // Its next tick, unless that time has come.
};

struct NamedEffect {
  std::string_view name;
  uint32_t generation;
  uint32_t effect;
};

struct NumberedImage {
  const kernel::Image* image = nullptr;
  uint32_t generation = 0;
};

// All that a snapshot holds.
struct Contents {
  Contents(const Config& config, Memory* memory);

  Vector<Generation> generations;  // Oldest first.
  Vector<NamedEffect> by_name;
  Vector<const kernel::EffectInfo*> effects;
  Vector<NumberedImage> images;
  Vector<Root> roots;
  Vector<uint32_t> playing;  // Slots of `roots`, oldest first.
  Vector<uint32_t> free_roots;
  Vector<Clock> clocks;  // Those in use, slowest first.
  Records records;
  Pages pages;
  Vector<Vec2> places;
  CellSet reached;
  EventQueue events;
  std::array<uint32_t, static_cast<size_t>(kernel::Uniform::Count)> uniforms{};
  Flicks now = 0;
  uint32_t plays = 0;
  uint32_t living = 0;
  Counts totals;
  Rules touched = 0;
};

struct Snapshot {
  Contents contents;
};

struct DrawnPool {
  uint32_t generation;
  const Pool* pool;
};

struct QueuedPage {
  uint32_t pool;
  uint32_t page;
};

struct State : Contents {
  State(const Config& chosen, Memory* source);

  Config config;
  Memory* memory;
  const kernel::LaneFunctions& simd;
  Terrain terrain;
  uint64_t (*profile_clock)() = nullptr;

  // Room to work in. Nothing here outlasts a call.
  Vector<Worker> workers;
  Vector<uint32_t> turn;     // The records of one type that tick.
  Vector<uint32_t> due;      // Some of those, for one kernel.
  Vector<uint32_t> ending;   // Records that nothing refers to any more.
  Vector<uint32_t> cleared;  // Records to free at the end of the step.
  Vector<uint32_t> page_list;
  Vector<QueuedPage> page_queue;
  CellSet territory;
  Budget budget;
  mutable Vector<DrawnPool> drawn;
  mutable Vector<char> parameter_text;
  mutable ShowingRoom showing;

  Handle handle_of(uint32_t slot) const { return Handle{uint64_t{roots[slot].serial} << 32 | slot}; }
  Root& root_of(uint32_t record) { return roots[records.word(record, kernel::kRoot)]; }
  const Root& root_of(uint32_t record) const { return roots[records.word(record, kernel::kRoot)]; }
  void raise(uint32_t slot, Event event);
};

// Takes all the memory that `contents` needs to run its programs and `added`, if there is one.
void reserve_memory(State& state, Contents& contents, const kernel::Program* added);

// Lists the effects by name and the images by number, after the generations have changed.
void index_effects(State& state);
// The number that each of the program's image files has, or will have.
Vector<uint32_t> number_images(const State& state, const kernel::Program& program);
const NamedEffect* find_named(const State& state, std::string_view name);
// The slot of an instance that is playing.
std::optional<uint32_t> find_root(const State& state, Handle instance);

// Appends the play's area, targets, path and text to the places, which have room.
void store_places(State& state, const Play& play, Root& root);
// Gives a root a new record of its effect, with the defaults, that is yet to be started.
void take_root_record(State& state, Root& root);
void start_root(State& state, uint32_t slot, uint32_t identity);
// Moves the instances that follow reloads from older versions of the newest generation to it.
void carry_on_after_reload(State& state);

// Whether a place from the host is in range. A replay needs to know of one that the first release took.
bool accepts(State& state, Vec2 place);
// For a root that glides: its clock has ticked; it is about to step.
void pass_clock_tick(const State& state, Root& root);
void follow_glide(State& state, Root& root);
// For any root that is about to step.
void note_origin(const State& state, Root& root);
// In the effect's space: the origin that it knows of, and where the host has it by now.
Vec2 origin_of(const State& state, const Root& root);
Vec2 present_origin(const State& state, const Root& root);

// Runs one tick of one root. False if it has overspent, and so is gone.
bool step_alone(State& state, uint32_t slot);
void join_clock(State& state, int32_t tick_rate);
void leave_clock(State& state, int32_t tick_rate);

// Removes an instance at once, with no triggers.
void kill_root(State& state, uint32_t slot);
// The same for all that are marked as leaving, in one pass.
void remove_leaving(State& state);
// Only their particles and records.
void empty_leaving(State& state);
// Frees the slot of an instance that has no records left.
void free_root(State& state, uint32_t slot);
// Drops a reference to a tether.
void release_tether(State& state, uint32_t tether);

}  // namespace mote::sim
