#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "api/entry_log.h"
#include "api/grid_copy.h"
#include "api/kept_sources.h"
#include "api/record_format.h"

namespace mote::api {

// Writes an engine's calls down, in room that it takes at once. When that runs out, it keeps the whole ticks:
// the first or, if it was told to keep only some seconds, the last.
class Recorder {
 public:
  class Subject {
   public:
    // Between ticks: all that a replay needs to begin here, but for the terrain.
    virtual void write_state(ByteWriter& writer) const = 0;

   protected:
    ~Subject() = default;
  };

  struct Progress {
    sim::Flicks time = 0;  // The world's, as a replay will have it at the end of the log.
    uint64_t ticks = 0;
    size_t tick_end = 0;  // In the log.
    bool started = false;
    bool full = false;
    bool uses_library = false;
    bool open_corners = false;
    uint64_t script_source = 0;  // Among the kept sources.
    uint64_t stretches = 0;      // Ever begun.
    sim::Flicks keep = 0;        // Or 0 for all.
    sim::Flicks began = 0;
    // The next state is due at this time, or when the log has this size.
    sim::Flicks state_time = 0;
    size_t state_size = 0;
    // How much of the last state is terrain, unless that has changed since.
    std::optional<size_t> terrain_bytes;
  };
  struct Saved {
    EntryLog::Saved log;
    Progress progress;
    std::array<GridCopy::Saved, 2> grids;
    KeptSources sources;
  };

  Recorder(const sim::World& world, const Subject& subject, const Options& options, Memory* memory);

  bool has_room() const { return log_.room() > 0; }
  bool started() const { return progress_.started; }
  bool active() const { return progress_.started && !progress_.full; }
  // Whether the room has cost the recording any of what it should hold.
  bool cut_short() const;

  // Begins again from the present. False, with nothing changed, if its state does not fit.
  bool start(sim::Flicks keep);

  // For a call that the world has taken, or one that is about to run the script.
  template <class... Values>
  void write(Entry entry, const Values&... values) {
    if (!active()) return;
    write_wait();
    append(entry, values...);
  }
  // The replay moves the clock through a tick by itself. So write the wait before one, and then say where it
  // has got to.
  void write_wait();
  void reach(sim::Flicks time) { progress_.time = time; }
  void end_tick();
  // Between ticks. Lets what is too old give way.
  void keep_up();

  // `prepare_load` does all that can fail. It gives null if nothing is ever recorded.
  template <class... Values>
  KeptSources::Text prepare_load(const Values&... entry) {
    return has_room() ? sources_.prepare(entry...) : nullptr;
  }
  void write_load(KeptSources::Text entry, const std::shared_ptr<const kernel::Program>& program,
                  bool uses_library, bool starts_script);
  uint64_t source_of(const kernel::Program* program) const { return sources_.number_of(program); }
  uint64_t script_source() const { return progress_.script_source; }

  // Makes room to follow these grids, and gives them as the world is to have them.
  Terrain watch(const Terrain& terrain);
  // After the world has read its grids, and before the entry that makes a replay read them.
  void write_terrain_changes();
  void write_whole_terrain();

  Saved save() const;
  void restore(const Saved& saved);

  // The file, closed with a check of `hash`.
  std::vector<uint8_t> file(const Options& options, uint64_t hash) const;

 private:
  template <class... Values>
  void append(const Values&... values) {
    while (active()) {
      ByteWriter writer(log_.spare());
      writer(values...);
      if (!writer.overflowed()) return log_.resize(log_.size() + static_cast<size_t>(writer.size()));
      make_room();
    }
  }
  void make_room();
  void drop_oldest();
  void write_terrain(ByteWriter& writer) const;
  bool begin_stretch();
  void try_to_add_stretch();
  bool begin_again();
  void plan_next_state();

  const sim::World& world_;
  const Subject& subject_;
  EntryLog log_;
  Progress progress_;
  std::array<GridCopy, 2> grids_;  // Walls and sight.
  KeptSources sources_;
};

}  // namespace mote::api
