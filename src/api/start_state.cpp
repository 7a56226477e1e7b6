// The state that a recording starts from, when it starts in mid-play: how it is written, and read back.
#include <map>
#include <utility>

#include "api/frozen.h"
#include "api/replay.h"
#include "kernel/program.h"
#include "sim/saved_state.h"

namespace mote {

template <class Archive>
void transfer(Archive& archive, DrawCall& call) {
  archive(call.kind, call.color, call.text);
  if (!archive.require(call.kind <= DrawKind::CameraEnd)) return;
  for (size_t i = 0; i < argument_count(call.kind); ++i) archive(call.args[i]);
}

}  // namespace mote

namespace mote::api {

// A script whose source was reloaded without one no longer runs, but the next script takes over from it.
void Engine::write_state(ByteWriter& writer) const {
  const size_t programs = sim::SavedState::program_count(world_);
  writer(programs);
  for (size_t i = 0; i < programs; ++i) writer(recorder_.source_of(sim::SavedState::program(world_, i)));
  sim::SavedState::write(world_, writer);
  writer(machine_.started() ? recorder_.script_source() : 0, progress_.script_source.has_value());
  machine_.write_state(writer);
  writer(scene().calls, progress_.bounds);
}

struct Replay::StoredSource {
  std::string_view entry;
  bool in_world = false;
  bool is_library = false;
  RecordedLoad load;
  Engine::Compiled compiled;
};

void Replay::compile(StoredSource& source, Arena& arena) {
  charge(kLoadWork + kSourceByteWork * source.entry.size());
  ByteReader reader(as_octets(source.entry));
  const auto entry = reader.next<Entry>();
  source.is_library = entry == Entry::Library || entry == Entry::LibraryPart;
  const RecordedLibrary part =
      entry == Entry::LibraryPart ? read_library_part(reader, arena) : RecordedLibrary{kLibraryName};
  source.load = source.is_library ? RecordedLoad{part.source_name} : read_load(reader, arena);
  if (!reader.require(source.is_library || entry == Entry::Load)) return fail_as_damaged();
  if (status_ != Replayed::Ok) return;

  const uint64_t taken = memory_.ever_taken();
  Arena tree(&memory_);
  Diagnostics diagnostics;
  source.compiled = source.is_library ? engine_->compile_library(part.names, diagnostics)
                                      : engine_->compile(source_of(source.load, tree), tree, diagnostics);
  if (!source.compiled.ok)
    return fail(Replayed::Diverged,
                "a source in the recording no longer loads; it may come from another version of Mote");
  charge_for_compiling(source.compiled.lowered_nodes, taken);
}

void Replay::read_state() {
  Engine& engine = *engine_;
  Arena arena(&memory_);
  std::pmr::map<uint64_t, StoredSource> sources(arena.memory());
  for (size_t left = reader_.count(); left > 0 && !reader_.failed(); --left) {
    const auto number = reader_.next<uint64_t>();
    reader_(sources[number].entry);
  }

  std::pmr::vector<sim::SavedState::Source> loaded(arena.memory());
  for (size_t left = reader_.count(); left > 0 && read(); --left) {
    StoredSource& source = sources[reader_.next<uint64_t>()];
    source.in_world = true;
    compile(source, arena);
    loaded.push_back(
        {source.load.name, source.compiled.effects, source.is_library ? is_later_effect : nullptr});
  }
  if (!read()) return;
  sim::SavedState::read(engine.world_, loaded, reader_);

  uint64_t script = 0;
  bool script_runs = false;
  if (!read(script, script_runs)) return;
  if (script != 0) {
    StoredSource& source = sources[script];
    if (!source.in_world) compile(source, arena);
    if (status_ != Replayed::Ok) return;
    Diagnostics diagnostics;
    externs_ = source.load.externs;
    if (!source.compiled.script || !engine.bind_externs(source.compiled, diagnostics))
      return fail_as_damaged();
    if (script_runs) engine.progress_.script_source = hash_bytes(source.load.name);
  }
  engine.machine_.read_state(reader_);

  for (size_t left = reader_.count(); left > 0 && reader_.require(engine.draws_.has_value()); --left) {
    const auto call = reader_.next<DrawCall>();
    if (!reader_.failed()) engine.draws_->add(call);
  }
  if (read()) apply_world_call(Entry::Bounds);
  place_.time = engine.world().now();
  while (status_ == Replayed::Ok && is_terrain(next_entry().value_or(Entry::Tick))) apply_entry();
  steps_ = 0;
}

}  // namespace mote::api
