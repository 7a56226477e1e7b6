// The bytes of a .moterec file; docs/recordings.md describes them. Changing what a `transfer` lists, or a
// number here, takes a new format version.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "api/input_change.h"
#include "api/options.h"
#include "base/bytes.h"
#include "base/rules.h"
#include "sim/saved_state.h"

namespace mote::api {

inline constexpr std::string_view kRecordingMagic{"MOTEREC\n"};
inline constexpr uint32_t kRecordingVersion = 2;
inline constexpr size_t kChecksumBytes = 8;

// The comments give what follows the byte.
enum class Entry : uint8_t {
  Wait = 1,      // Flicks that pass with no tick.
  ScriptTick,    // The first half of a tick, if the script has one now.
  Tick,          //
  Check,         // Engine::hash.
  Load,          // Name, text, RecordedImports, RecordedExterns.
  FirstLibrary,  // Format 1's Library: a fingerprint of its text.
  Bounds,        // Rect.
  GridSize,      // Which (0 walls, 1 sight), whether there is one, width, height. All its cells are clear.
  GridChanges,   // Which; then pairs of how many cells stay and how many flip, up to a pair that flips none.
  FirstPlay,     // Format 1's Play.
  Move,          // Handle, origin, target.
  Teleport,      // Likewise.
  SetParameter,  // Handle, parameter.
  SetTimeScale,  // Handle, float.
  Stop,          // Handle.
  Kill,          // Handle.
  RunAlone,      // Handle, the ticks that ran.
  Input,         // InputChange.
  Call,          // Name, values.
  ExternResult,  // Whether it succeeded, value. The calls that the extern made come before it.
  // Since format 2:
  Library,      //
  Play,         // RecordedPlay.
  Unload,       // Name.
  KillAll,      //
  Glide,        // Handle, origin, target, flicks.
  SetPose,      // Handle, sim::Pose.
  Corners,      // Whether they are open.
  LibraryPart,  // The name that it is loaded under, and the effects asked for.
};

constexpr bool is_terrain(Entry entry) {
  return entry == Entry::GridSize || entry == Entry::GridChanges || entry == Entry::Corners;
}

// The calls that an extern may make too.
constexpr bool is_world_call(Entry entry) {
  return entry == Entry::Bounds || (entry >= Entry::FirstPlay && entry <= Entry::Kill) ||
         entry == Entry::Play || (entry >= Entry::KillAll && entry <= Entry::SetPose);
}

struct Header {
  Options options;
  uint64_t ticks = 0;
  // Format 1 has none of the rest.
  uint32_t revision = kRulesRevision;
  bool has_state = false;      // It starts in mid-play.
  sim::Flicks shown_from = 0;  // What comes before this time only leads up to it.
};

struct RecordedImport {
  std::string_view path;
  std::string_view text;
};

struct RecordedExtern {
  std::string_view name;
  script::Signature signature;
};

struct RecordedLoad {
  std::string_view name;
  std::string_view text;
  std::span<const RecordedImport> imports;
  std::span<const RecordedExtern> externs;
};

// The whole library has no names.
struct RecordedLibrary {
  std::string_view source_name;
  std::span<const std::string_view> names;
};

struct RecordedPlay {
  sim::Play play;
  std::optional<uint32_t> slot;  // Of the instance, unless it was refused.
};

constexpr uint32_t slot_of(sim::Handle instance) { return static_cast<uint32_t>(instance); }

uint64_t hash_bytes(std::string_view bytes, uint64_t hash = 0);
uint64_t fingerprint_of(std::span<const lang::EmbeddedFile> files);

// The same types in the file whatever lang::TypeKind comes to hold.
uint8_t code_of_type(lang::TypeKind type);
std::optional<lang::TypeKind> type_of_code(uint64_t code);

template <class Archive>
void transfer_type(Archive& archive, lang::TypeKind& type) {
  uint8_t code = code_of_type(type);
  archive(code);
  archive.require(type_of_code(code).has_value());
  type = type_of_code(code).value_or(lang::TypeKind::Void);
}

template <class Archive>
void transfer_header(Archive& archive, Header& header, uint32_t format) {
  Options& options = header.options;
  sim::Config& world = options.world;
  script::Limits& script = options.script;
  archive(header.ticks, world.seed, options.interpolate);
  archive(world.particles, world.instances, world.emitters, world.events, world.area_cells,
          world.reached_cells);
  archive(options.source.source_bytes, options.source.import_depth, options.source.nesting);
  archive(script.steps, script.depth, script.stack_bytes, script.frame_bytes, script.script_bytes,
          script.persistent_bytes);
  archive(options.draw_calls, options.draw_text_bytes);
  if (format == 1) {
    header.revision = 1;
    script.work = usual_script_work(script.steps);
  } else {
    archive(header.revision, world.work, script.work, options.without_scripts, header.has_state,
            header.shown_from);
  }
}

inline constexpr size_t kMostNamedEffects = 4096;  // Of one part of the library.
inline constexpr size_t kMostParameters = 64;      // Of one play.

// What the spans of a play that has been read point into. It has room for whatever a world can take.
struct PlayScratch {
  explicit PlayScratch(Memory* memory)
      : parameters(memory), items(memory), area(memory), targets(memory), path(memory), text(memory) {}
  void reserve(const sim::Config& config);

  std::pmr::vector<kernel::Parameter> parameters;
  std::pmr::vector<uint32_t> items;  // Of all list parameters. It never moves.
  std::pmr::vector<Cell> area;
  std::pmr::vector<Vec2> targets;
  std::pmr::vector<Cell> path;
  std::pmr::vector<sim::TextCell> text;
};

kernel::Parameter read_parameter(ByteReader& reader, PlayScratch& scratch);
sim::Play read_first_play(ByteReader& reader, PlayScratch& scratch);
RecordedPlay read_play(ByteReader& reader, PlayScratch& scratch);
RecordedLoad read_load(ByteReader& reader, Arena& arena);
RecordedLibrary read_library_part(ByteReader& reader, Arena& arena);
std::span<const lang::EmbeddedFile> read_files(ByteReader& reader, Arena& arena);

}  // namespace mote::api

namespace mote {

void transfer(ByteWriter& writer, kernel::Parameter parameter);
void transfer(ByteWriter& writer, const api::RecordedPlay& recorded);
void transfer(ByteWriter& writer, const api::RecordedExtern& recorded);

inline void transfer(ByteWriter& writer, const api::RecordedLoad& load) {
  writer(load.name, load.text, load.imports, load.externs);
}

template <class Archive>
void transfer(Archive& archive, lang::EmbeddedFile& file) {
  archive(file.name, file.text);
}

template <class Archive>
void transfer(Archive& archive, api::InputChange& change) {
  archive(change.control, change.number, change.gamepad, change.x, change.y);
}

template <class Archive>
void transfer(Archive& archive, api::RecordedImport& import) {
  archive(import.path, import.text);
}

template <class Archive>
void transfer(Archive& archive, script::Value& value) {
  api::transfer_type(archive, value.type);
  switch (value.type) {
    case lang::TypeKind::Float: return archive(value.real);
    case lang::TypeKind::Vec2: return archive(value.x, value.y);
    case lang::TypeKind::String:
    case lang::TypeKind::Atom: return archive(value.text);
    default: return archive(value.integer);
  }
}

}  // namespace mote
