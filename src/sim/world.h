#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/rules.h"
#include "kernel/effect_info.h"
#include "kernel/isa.h"
#include "sim/batch.h"
#include "sim/tasks.h"

namespace mote::kernel {
struct Program;
}

namespace mote::sim {

// Time in 1/705,600,000 s, which the usual frame and tick rates all divide.
using Flicks = int64_t;
inline constexpr Flicks kFlicksPerSecond = 705'600'000;
// The first time after `now` at which a clock of this rate ticks.
Flicks next_tick_after(Flicks now, int32_t tick_rate);

struct Config {
  uint32_t particles = 16384;
  uint32_t instances = 1024;
  uint32_t emitters = 4096;        // Started effects, and particles that an emitter follows, count too.
  uint32_t events = 4096;          // Waiting to be polled. When it is full the oldest gives way.
  uint32_t area_cells = 16384;     // The areas, targets, paths and text of all playing instances.
  uint32_t reached_cells = 16384;  // Remembered for instances that report the cells they reach.
  uint64_t work = 1'000'000'000;   // In one tick: see budget.h.
  uint32_t seed = 0;
  kernel::Isa isa = kernel::best_isa();
  Tasks tasks;
};

// An index and a generation, so that a stale one is detected. Never 0.
enum class Handle : uint64_t { None = 0 };

enum class Status : uint8_t {
  Ok,
  UnknownEffect,
  UnknownParameter,
  WrongType,  // An Int serves for a Float; nothing else converts.
  BadValue,   // NaN, infinite, out of range, or bad UTF-8.
  Stale,
  Full,
  NoRoomForText,
};

// A cell of the host's screen, laid out as mote_text_cell is.
struct TextCell {
  Cell cell;
  uint32_t glyph = 0;
  std::array<uint8_t, 4> fg{};  // Red, green, blue, alpha.
  std::array<uint8_t, 4> bg{};
};

// How a whole instance is turned and scaled about its origin, and what its colours are multiplied by.
struct Pose {
  static constexpr float kMostScale = 1024;

  float rotation = 0;
  Vec2 scale{1, 1};  // Before the turn. A negative one flips.
  Color tint = kWhite;
};

struct Play {
  std::string_view effect;
  Vec2 origin;
  Vec2 target;
  std::span<const kernel::Parameter> parameters;
  std::optional<uint32_t> seed;  // With none, each play gets the next of the world's.
  std::span<const Cell> area;
  std::span<const Vec2> targets;
  uint64_t tag = 0;
  bool report_cells = false;  // Raise a Reached event the first time that it touches each cell.
  std::span<const Cell> path;
  std::span<const TextCell> text;
  bool follows_reloads = false;  // When its source is loaded again, it carries on with the new code.
};

enum class EventKind : uint8_t { Signal, Finished, Reached, Overspent };

struct Event {
  EventKind kind = EventKind::Signal;
  Handle instance = Handle::None;
  uint64_t tag = 0;
  int32_t tick = 0;  // The instance's.
  // Of a signal, or of the effect that overspent. It is followed by a NUL, and valid until the next load,
  // unload or restore.
  std::string_view name;
  Vec2 position;
  float value = 0;
};

struct Counts {
  uint32_t particles = 0;  // The living, and those that died in their last tick until others take their room.
  uint32_t emitters = 0;
  uint32_t instances = 0;
  // The rest are totals since the world was made.
  uint64_t particle_ticks = 0;
  uint64_t work = 0;
  uint64_t dropped_particles = 0;
  uint64_t dropped_emitters = 0;
  uint64_t dropped_events = 0;
  size_t page_bytes = 0;  // The most that particles have occupied at once.
};

// What is drawn now, whatever its layout in memory.
struct Digest {
  uint64_t hash = 0;
  uint32_t drawn = 0;
};

// What one particle type has cost since profiling began.
struct TypeProfile {
  std::string_view effect;
  uint32_t line = 0;
  std::span<const std::string_view> stored_fields;  // Four bytes each.
  uint32_t operations = 0;                          // Lane operations a tick.
  uint64_t particle_ticks = 0;
  uint64_t nanoseconds = 0;
};

// A part of what is playing.
struct Selection {
  int32_t lowest_layer = INT32_MIN;
  int32_t highest_layer = INT32_MAX;
  Handle instance = Handle::None;  // Or all. One that has just ended is still drawn, and can be named.
  bool lights_only = false;        // Only the types that may cast light.
};

enum class Moment : uint8_t {
  Hashed,    // As the last tick left them, with no pose.
  LastTick,  // The same, posed.
  Now,       // Looks glide too, what is attached is where the host has its instance, and ribbons are made.
};

// An image file that a loaded source names.
struct WantedImage {
  const kernel::Image* image = nullptr;  // Null for a number that is not in use.
  std::string_view source;               // The name that the source was loaded under.
};

// In world units, edges included.
struct Extent {
  Vec2 min;
  Vec2 max;

  void include(Vec2 point, float radius) {
    min = {std::min(min.x, point.x - radius), std::min(min.y, point.y - radius)};
    max = {std::max(max.x, point.x + radius), std::max(max.y, point.y + radius)};
  }
};

enum class SkipResult : uint8_t { Ended, TickLimit, Stale };

struct State;
struct Snapshot;

// All playing effects. It allocates only in the constructor, `load`, `unload`, `snapshot`, `restore` and
// `profile`; if one of those throws std::bad_alloc, the world is as it was.
class World {
 public:
  static constexpr size_t kMostGenerations = 4;
  static constexpr float kMostTimeScale = 64;
  static constexpr Flicks kLongestGlide = 3600 * kFlicksPerSecond;

  explicit World(const Config& config = {}, Memory* memory = std::pmr::new_delete_resource());
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  // Loading a `name` again replaces its effects; what is playing finishes on the old code.
  // If `yields` holds for an effect's name, the effect never hides another source's.
  void load(std::string_view name, std::shared_ptr<const kernel::Program> program,
            bool (*yields)(std::string_view effect) = nullptr);
  // Takes a source's effects away, and kills what plays on any version of them. False if it is not loaded.
  bool unload(std::string_view name);
  // Of two effects with one name, the one whose source was first loaded later is found.
  const kernel::EffectInfo* find_effect(std::string_view name) const;
  // Those that `find_effect` finds, in the order loaded, but for the templates, whose names start with `_`.
  std::span<const kernel::EffectInfo* const> effects() const;
  // A file keeps its number for as long as any loaded code names it.
  uint32_t image_count() const;
  WantedImage image(uint32_t number) const;

  // An empty rectangle unsets them.
  void set_bounds(Rect bounds);
  // The grids are read in place, while ticking and drawing.
  void set_terrain(const Terrain& terrain);
  const Terrain& terrain() const;
  kernel::Isa isa() const;
  uint64_t work_limit() const;

  // The instance's first tick is the next of its rate.
  Status play(const Play& play, Handle& instance);
  Status move(Handle instance, Vec2 origin, Vec2 target);
  Status teleport(Handle instance, Vec2 origin, Vec2 target);
  // A move that is spread over the next `span`.
  Status glide(Handle instance, Vec2 origin, Vec2 target, Flicks span);
  // The origin and the target stay where the host has them.
  Status set_pose(Handle instance, const Pose& pose);
  Status set_parameter(Handle instance, const kernel::Parameter& parameter);
  Status set_time_scale(Handle instance, float scale);
  Status stop(Handle instance);
  Status kill(Handle instance);
  void kill_all();
  bool playing(Handle instance) const;
  // Around its visible particles, their sizes included. Nothing if it has none.
  std::optional<Extent> bounds_of(Handle instance) const;
  // As it is now. Nothing past the last. Its text lasts until the next call.
  std::optional<kernel::Parameter> parameter_of(Handle instance, size_t index) const;
  // Null unless it is playing.
  const kernel::EffectInfo* effect_of(Handle instance) const;
  // Runs one instance alone, until it ends or `ticks` have run.
  SkipResult run_alone(Handle instance, uint32_t ticks, uint32_t* ticks_run = nullptr);

  Flicks now() const;
  // When something that is playing, or still drawn, ticks next.
  std::optional<Flicks> next_tick() const;
  // Runs every tick up to and including `time`, in order. The caller bounds how far ahead that is.
  void advance_to(Flicks time);
  // Advances to `next_tick()`, if there is one.
  void step();

  std::optional<Event> poll_event();
  Counts counts() const;
  // Only those of the counts that add up over time, without the walk over all pages.
  Counts totals() const;
  // The corrected rules that have made a difference here. The lanes' own are known only if they are watched.
  Rules touched_rules() const;
  // Bottom to top.
  void visit_batches(BatchVisitor& visitor, const Selection& selection = {},
                     Moment moment = Moment::LastTick) const;
  bool casts_light() const;
  Handle instance_of(const Batch& batch, size_t lane) const;
  Digest digest() const;

  // Holds the loaded programs too, but not the terrain. It fits only the world that it was taken from.
  std::shared_ptr<const Snapshot> snapshot() const;
  void restore(const Snapshot& snapshot);

  // The library has no clock of its own. Null turns profiling off.
  void set_profile_clock(uint64_t (*nanoseconds)());
  std::vector<TypeProfile> profile() const;

 private:
  friend struct SavedState;

  State* state_;
};

}  // namespace mote::sim
