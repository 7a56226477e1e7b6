// A world of effects and one script, on one clock. The C API and the command both drive Mote through this:
//
//   Engine engine;
//   if (!engine.load_file("fx.mote").ok()) ...
//   engine.play({.effect = "burst", .target = {5, 0}}, instance);
//   while (engine.next_tick()) { engine.step(); draw::draw_cells(engine.scene(), buffer); }
//
// Whatever changes the world is a method here, so that a recording sees it. To play one, see replay.h.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/call_budget.h"
#include "api/frame_clock.h"
#include "api/input_change.h"
#include "api/options.h"
#include "api/recorder.h"
#include "base/diagnostics.h"
#include "draw/scene.h"

namespace mote::api {

inline constexpr std::string_view kLibraryName = "std";
inline constexpr size_t kMostImageBytes = size_t{64} << 20;

// What the engine needs from outside.
class Client {
 public:
  virtual ~Client() = default;

  // If so, every source, import and asset is asked of `read_file`, and none is looked for on the disk.
  virtual bool serves_files() const { return false; }
  // The file's bytes, of which `limit` + 1 are enough. Nothing if there is no such file or, with `why_not`
  // filled, if it cannot be read. It must not call the engine.
  virtual std::optional<std::string> read_file(std::string_view /*path*/, size_t /*limit*/,
                                               std::string& /*why_not*/) {
    return std::nullopt;
  }

  // For scripts; see script::Host. While one of these runs, the engine takes only the calls that set bounds
  // and terrain or start and steer instances.
  virtual void print(std::string_view /*line*/) {}
  virtual std::optional<script::Extern> find_extern(std::string_view /*name*/) { return std::nullopt; }
  virtual bool call_extern(uint32_t /*id*/, std::span<const script::Value> /*arguments*/,
                           script::Value& /*result*/) {
    return false;
  }
};

struct Loaded {
  enum class Outcome : uint8_t {
    Ok,
    Unreadable,  // After this and the next, the engine is as it was.
    Refused,
    Faulted,  // It is loaded, but its script's start ran into a fault: see Engine::fault.
  };

  Outcome outcome = Outcome::Refused;
  std::vector<Diagnostic> diagnostics;  // Warnings too.
  std::vector<std::string> files;       // Those that were read or looked for, to watch for changes.
  // The source's effects, imported ones too, until the next load or restore.
  std::span<const kernel::EffectInfo> effects;
  bool has_script = false;
  bool script_runs_itself = false;  // It is more than functions: it has statements, `main` or a hook.
  uint64_t lowered_nodes = 0;       // A measure of what compiling the effects cost.

  bool ok() const { return outcome == Outcome::Ok; }
};

enum class Stepped : uint8_t {
  Ok,
  Fault,    // In the script: see Engine::fault. Time has passed all the same.
  BadTime,  // Negative, NaN or over FrameClock::kLongestFrameSeconds. Nothing has changed.
};

enum class Unloaded : uint8_t {
  Ok,
  Unknown,  // Nothing of that name is loaded.
  Faulted,  // It is gone, but its `on_unload` ran into a fault: see Engine::fault.
};

struct Snapshot;

// It allocates only when it is made, loads, unloads, takes or restores a snapshot, hands over a fault or a
// recording, or is given terrain while it records. If that throws std::bad_alloc, it is as it was.
class Engine : private script::Host, private Recorder::Subject {
 public:
  explicit Engine(const Options& options = {}, Client* client = nullptr,
                  Memory* memory = std::pmr::new_delete_resource());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Loading a name or path again is a reload. A source that has a script starts it at once, in place of any
  // other. Imports are read only from under `roots`; a file's own folder is its root if none is named.
  // So is the folder in the name of a source in memory, if the client serves files.
  Loaded load_file(std::string_view path, std::span<const std::string> roots = {});
  Loaded load_source(std::string_view name, std::string_view text, std::span<const std::string> roots = {});
  Loaded load_library();
  // Compiles only these of its effects, and what they are made from or start. Each call adds to those before.
  Loaded load_from_library(std::span<const std::string_view> names);
  // The library's name is "std", whole or in parts. A script that is loaded later starts afresh.
  Unloaded unload(std::string_view name);
  // The file of an image that `shown` names, read as an import of its source would be. If that is a replay's
  // world, a stranger chose the path, so it must lie under one of `roots`.
  std::optional<std::string> read_image(const sim::World& shown, std::string_view path,
                                        std::span<const std::string> roots, std::string& why_not) const;

  const Options& options() const { return options_; }
  const sim::World& world() const { return world_; }
  const script::Machine& machine() const { return machine_; }
  script::Fault fault() const { return machine_.fault(); }

  // These are sim::World's.
  void set_bounds(Rect bounds);
  Rect bounds() const { return progress_.bounds; }
  void set_terrain(const Terrain& terrain);
  sim::Status play(const sim::Play& play, sim::Handle& instance);
  sim::Status move(sim::Handle instance, Vec2 origin, Vec2 target);
  sim::Status teleport(sim::Handle instance, Vec2 origin, Vec2 target);
  sim::Status glide(sim::Handle instance, Vec2 origin, Vec2 target, sim::Flicks span);
  sim::Status set_pose(sim::Handle instance, const sim::Pose& pose);
  sim::Status set_parameter(sim::Handle instance, const kernel::Parameter& parameter);
  sim::Status set_time_scale(sim::Handle instance, float scale);
  sim::Status stop(sim::Handle instance);
  sim::Status kill(sim::Handle instance);
  void kill_all();
  // It also stops once it has used a call's work.
  sim::SkipResult run_alone(sim::Handle instance, uint32_t ticks, uint32_t* ticks_run = nullptr);
  std::optional<sim::Event> poll_event() { return world_.poll_event(); }
  void set_profile_clock(uint64_t (*nanoseconds)()) { world_.set_profile_clock(nanoseconds); }

  bool set_input(const InputChange& change);
  // Its results are machine().results().
  script::Status call(std::string_view function, std::span<const script::Value> arguments = {});

  // When an effect or the script ticks next. Nothing once all effects have ended, unless the script animates.
  std::optional<sim::Flicks> next_tick() const;
  // Runs that tick, if there is one: `on_tick`, the effects, then `on_draw`.
  Stepped step();
  // Runs the ticks that fall in the next `seconds`, up to Options::catch_up and a call's work.
  Stepped advance(double seconds);
  // How many ticks have run. Clocks that tick at the same moment count once.
  uint64_t ticks() const { return progress_.ticks; }
  // The total of effects and script.
  uint64_t work() const { return world_.totals().work + machine_.work(); }

  // What the script drew in its last tick, and the particles.
  draw::Scene scene() const;
  uint64_t dropped_draw_calls() const { return draws_ ? draws_->dropped() : 0; }
  // The world's digest, and the script's state if one runs.
  uint64_t hash() const { return hash(world_.digest()); }
  uint64_t hash(const sim::Digest& digest) const;

  // It fits only this engine. It holds the recording so far too, so restoring it rewinds that.
  std::shared_ptr<const Snapshot> snapshot() const;
  void restore(const Snapshot& snapshot);

  // Begins again from the present. Unless `keep` is 0, only so much time is kept. False, with nothing
  // changed, if the present state does not fit in the room.
  bool start_recording(sim::Flicks keep = 0);
  bool is_recording() const { return recorder_.started(); }
  // A .moterec file of all since it began, or of as much as fitted. Empty if it is not recording.
  std::vector<uint8_t> recording();
  bool recording_is_cut_short() const { return recorder_.cut_short(); }

 private:
  friend class Replay;
  friend struct Snapshot;

  struct Progress {
    FrameClock clock;
    uint64_t ticks = 0;
    Rect bounds;
    std::optional<uint64_t> script_source;  // A hash of the name of the source whose script runs.
    bool tick_faulted = false;
    bool has_posed = false;
    uint32_t library_parts = 0;
  };
  struct Compiled {
    bool ok = false;
    bool script_runs_itself = false;
    bool uses_library = false;
    uint64_t lowered_nodes = 0;  // By this call.
    std::shared_ptr<const kernel::Program> effects;
    std::shared_ptr<const script::Program> script;
    std::vector<RecordedExtern> externs;
  };
  using ImportReader = decltype(lang::Source::read_import);

  bool client_serves_files() const { return client_ != nullptr && client_->serves_files(); }
  std::optional<std::string> read_under(std::span<const std::string> roots, std::string_view path,
                                        size_t limit, std::string& why_not) const;
  ImportReader import_reader(std::span<const std::string> roots, std::vector<std::string>& files) const;
  Loaded load(const lang::Source& source);
  // The whole library, if `names` is empty.
  Loaded load_library_as(std::string_view source_name, std::span<const std::string_view> names);
  Unloaded unload_source(std::string_view name);
  Compiled compile(lang::Source source, Arena& arena, Diagnostics& diagnostics);
  Compiled compile_library(std::span<const std::string_view> names, Diagnostics& diagnostics);
  Compiled compile(const lang::Module* module, std::shared_ptr<const kernel::Program> library,
                   Diagnostics& diagnostics);
  bool bind_externs(Compiled& compiled, Diagnostics& diagnostics);
  Loaded::Outcome start_script(std::string_view source_name, bool has_script);

  std::optional<sim::Flicks> next_script_tick() const;
  bool script_ticks_next() const;
  void tick_script();
  Stepped finish_tick();
  Stepped run_tick();
  void write_state(ByteWriter& writer) const override;

  void print(std::string_view line) override;
  void draw(const DrawCall& call) override { draws_->add(call); }
  std::optional<uint64_t> play(std::string_view effect, Vec2 origin, Vec2 target) override;
  void stop(uint64_t handle) override { world_.stop(sim::Handle{handle}); }
  bool playing(uint64_t handle) override { return world_.playing(sim::Handle{handle}); }
  uint64_t work_for_script() const override { return world_.totals().work; }
  std::optional<script::Extern> find_extern(std::string_view name) override;
  bool call_extern(uint32_t id, std::span<const script::Value> arguments, script::Value& result) override;

  Options options_;
  Client* client_;
  Memory* memory_;
  sim::World world_;
  script::Machine machine_;
  std::optional<draw::DrawList> draws_;  // Made for the first script.
  Recorder recorder_;
  Progress progress_;
  std::weak_ptr<const kernel::Program> library_;  // For as long as anything uses it.
  Vector<uint64_t> file_sources_;  // Hashes of the names of those that were last loaded from files.
  std::vector<RecordedExtern>* externs_found_ = nullptr;  // While a script loads.
};

}  // namespace mote::api
