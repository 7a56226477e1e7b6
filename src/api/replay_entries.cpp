#include <algorithm>

#include "api/frozen.h"
#include "api/replay.h"
#include "base/sorting.h"

namespace mote::api {
namespace {

constexpr uint64_t kLoneTickWork = 500;
constexpr uint64_t kLoweredNodeWork = 30;

// Finding room for text may go through all the text there is, and all that is playing.
uint64_t work_of_parameter(const kernel::Parameter& parameter, const Options& options) {
  const lang::TypeKind type = parameter.value.type;
  return type == lang::TypeKind::Glyphs || type == lang::TypeKind::Array
             ? 4000 + 4 * uint64_t{options.world.instances}
             : 0;
}

// What a call costs that goes through all that is playing.
uint64_t work_of_a_pass(const Engine& engine) {
  const sim::Counts counts = engine.world().counts();
  return uint64_t{counts.particles} + 20 * (uint64_t{counts.emitters} + counts.instances);
}

}  // namespace

std::optional<Entry> Replay::next_entry() const {
  ByteReader ahead = reader_;
  const auto entry = ahead.next<Entry>();
  return ahead.failed() ? std::nullopt : std::optional(entry);
}

void Replay::apply_entry() {
  place_.offset = reader_.offset();
  Entry entry{};
  if (!read(entry)) return;
  if (place_.script_ticked && entry != Entry::Tick && !is_terrain(entry)) {
    // The rest of an extern that the script has not called this time.
    if (!is_world_call(entry) && entry != Entry::ExternResult) return fail_as_damaged();
    if (!may_drift()) return;
  }
  charge(kEntryWork);
  switch (entry) {
    case Entry::Wait:
      charge(work_of_a_pass(*engine_) / 16);
      apply_wait();
      break;
    case Entry::ScriptTick: apply_script_tick(); break;
    case Entry::Tick: apply_tick(); break;
    case Entry::Check: apply_check(); break;
    case Entry::Load: apply_load(); break;
    case Entry::FirstLibrary:
    case Entry::LibraryPart:
    case Entry::Library: apply_library(entry); break;
    case Entry::Unload: apply_unload(); break;
    case Entry::Corners: apply_corners(); break;
    case Entry::GridSize: apply_grid_size(); break;
    case Entry::GridChanges: apply_grid_changes(); break;
    case Entry::RunAlone: apply_run_alone(); break;
    case Entry::Input: apply_input(); break;
    case Entry::Call: apply_call(); break;
    case Entry::ExternResult: apply_stray_result(); break;
    default: is_world_call(entry) ? apply_world_call(entry) : fail_as_damaged();
  }
  place_.offset = reader_.offset();
  place_.time = engine_->world().now();
}

void Replay::apply_world_call(Entry entry) {
  if (entry == Entry::Play || entry == Entry::FirstPlay) return apply_play(entry);
  if (entry == Entry::KillAll) {
    charge(work_of_a_pass(*engine_) / 16);
    return engine_->kill_all();
  }
  if (entry != Entry::Bounds) return apply_instance_call(entry);
  Rect bounds;
  if (!read(bounds)) return;
  if (!is_well_formed(bounds)) return fail_as_damaged();
  engine_->set_bounds(bounds);
}

// Only calls that were taken are recorded, so the instance should be playing.
sim::Handle Replay::read_instance(Entry entry) {
  sim::Handle recorded{};
  if (!read(recorded) || (!engine_->world().playing(recorded) && !may_drift())) return sim::Handle::None;
  if (place_.adrift) charge(header_.options.world.instances);
  return place_.instances.find(recorded, engine_->world(), place_.adrift,
                               entry == Entry::Stop || entry == Entry::Kill);
}

void Replay::apply_instance_call(Entry entry) {
  const sim::Handle instance = read_instance(entry);
  Vec2 origin;
  Vec2 target;
  sim::Flicks span = 0;
  sim::Pose pose;
  float scale = 0;
  if (entry == Entry::Move && read(origin, target)) {
    engine_->move(instance, origin, target);
  } else if (entry == Entry::Teleport && read(origin, target)) {
    engine_->teleport(instance, origin, target);
  } else if (entry == Entry::Glide && read(origin, target, span)) {
    engine_->glide(instance, origin, target, span);
  } else if (entry == Entry::SetPose && read(pose)) {
    engine_->set_pose(instance, pose);
  } else if (entry == Entry::SetParameter) {
    const kernel::Parameter parameter = read_parameter(reader_, scratch_);
    charge(work_of_parameter(parameter, header_.options));
    if (read()) engine_->set_parameter(instance, parameter);
  } else if (entry == Entry::SetTimeScale && read(scale)) {
    engine_->set_time_scale(instance, scale);
  } else if (entry == Entry::Stop) {
    engine_->stop(instance);
  } else if (entry == Entry::Kill) {
    charge(work_of_a_pass(*engine_) / 16);
    engine_->kill(instance);
  }
}

void Replay::apply_check() {
  uint64_t hash = 0;
  const script::Usage usage = engine_->machine().usage();
  charge(4 * work_of_a_pass(*engine_) + usage.script_bytes + usage.persistent_bytes);
  if (read(hash) && !place_.adrift && hash != engine_->hash()) may_drift();
}

lang::Source Replay::source_of(const RecordedLoad& load, Arena& arena) {
  const std::span<RecordedImport> imports = arena.copy(load.imports);
  sort_few(imports.begin(), imports.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
  externs_ = load.externs;
  return {load.name, load.text,
          [this, imports](const std::string& path, std::string&) -> std::optional<std::string> {
            const auto found =
                std::ranges::lower_bound(imports, std::string_view(path), {}, &RecordedImport::path);
            if (found == imports.end() || found->path != path) return std::nullopt;
            charge(kSourceByteWork * found->text.size() / 4);
            return std::string(found->text);
          }};
}

// A short source can be a large program. The memory that it took stands for the work of all but lowering.
void Replay::charge_for_compiling(uint64_t lowered_nodes, uint64_t taken_before) {
  charge(kLoweredNodeWork * lowered_nodes + (memory_.ever_taken() - taken_before) / 2);
}

void Replay::apply_load() {
  Arena arena(&memory_);
  const RecordedLoad load = read_load(reader_, arena);
  charge(kLoadWork + kSourceByteWork * (reader_.offset() - place_.offset));
  if (!read()) return;
  const lang::Source source = source_of(load, arena);
  const uint64_t taken = memory_.ever_taken();
  const uint64_t before = engine_->work();
  const Loaded loaded = engine_->load(source);
  charge_for_compiling(loaded.lowered_nodes, taken);
  if (loaded.outcome == Loaded::Outcome::Refused)
    fail(Replayed::Diverged,
         "a source in the recording no longer loads; it may come from another version of Mote");
  charge_work_since(before);
}

void Replay::apply_library(Entry entry) {
  charge(kLoadWork);
  Arena arena(&memory_);
  const RecordedLibrary part =
      entry == Entry::LibraryPart ? read_library_part(reader_, arena) : RecordedLibrary{kLibraryName};
  if (entry == Entry::FirstLibrary)
    other_library_ = reader_.next<uint64_t>() != fingerprint_of(lang::first_library_files());
  if (!read()) return;
  const uint64_t taken = memory_.ever_taken();
  const uint64_t before = engine_->work();
  const Loaded loaded = engine_->load_library_as(part.source_name, part.names);
  charge_work_since(before);
  charge_for_compiling(loaded.lowered_nodes, taken);
  if (!loaded.ok())
    fail(Replayed::Diverged,
         "the recording's library no longer loads; it may come from another version of Mote");
}

void Replay::apply_unload() {
  std::string_view name;
  charge(kLoadWork + work_of_a_pass(*engine_));
  if (!read(name)) return;
  const uint64_t before = engine_->work();
  engine_->unload_source(name);
  charge_work_since(before);
}

void Replay::apply_play(Entry entry) {
  const RecordedPlay recorded =
      entry == Entry::Play ? read_play(reader_, scratch_) : RecordedPlay{read_first_play(reader_, scratch_)};
  for (const kernel::Parameter& parameter : recorded.play.parameters)
    charge(work_of_parameter(parameter, header_.options));
  if (!read()) return;
  sim::Handle instance{};
  engine_->play(recorded.play, instance);
  const kernel::EffectInfo* effect = engine_->world().effect_of(instance);
  if (effect != nullptr) place_.tick_rate = effect->tick_rate;
  if (entry == Entry::FirstPlay || recorded.slot) place_.instances.add(instance, recorded.slot);
  const std::optional<uint32_t> slot = effect != nullptr ? std::optional(slot_of(instance)) : std::nullopt;
  if (entry == Entry::Play && slot != recorded.slot) may_drift();
}

void Replay::apply_run_alone() {
  const sim::Handle instance = read_instance(Entry::RunAlone);
  uint32_t ticks = 0;
  if (!read(ticks)) return;
  // A tick at a time, since what each costs is known only as it runs.
  for (; ticks > 0 && status_ == Replayed::Ok; --ticks) {
    const uint64_t before = engine_->work();
    const uint64_t pass = work_of_a_pass(*engine_);
    const sim::SkipResult result = engine_->run_alone(instance, 1);
    charge(kLoneTickWork + std::max(pass, (engine_->work() - before) / kWorkPerStep));
    if (result != sim::SkipResult::TickLimit) break;
  }
}

void Replay::apply_input() {
  InputChange change;
  if (read(change) && !engine_->set_input(change)) fail_as_damaged();
}

void Replay::apply_call() {
  std::array<script::Value, script::kMostHostValues> arguments;
  const auto function = reader_.next<std::string_view>();
  const size_t count = reader_.count(arguments.size());
  for (size_t i = 0; i < count; ++i) reader_(arguments[i]);
  if (!read()) return;
  const uint64_t before = engine_->work();
  engine_->call(function, std::span(arguments).first(count));
  charge_work_since(before);
}

void Replay::apply_stray_result() {
  bool succeeded = false;
  script::Value value;
  if (read(succeeded, value)) may_drift();
}

void Replay::apply_corners() {
  if (read(place_.open_corners)) show_grids();
}

void Replay::apply_grid_size() {
  bool is_sight = false;
  RecordedGrid grid{Vector<uint8_t>(&memory_)};
  if (!read(is_sight, grid.present, grid.width, grid.height)) return;
  if (!is_grid_side(grid.width) || !is_grid_side(grid.height)) return fail_as_damaged();
  const size_t cells = static_cast<size_t>(grid.width) * static_cast<size_t>(grid.height);
  charge(cells);
  // One more, so that a grid with no cells still has an address.
  grid.cells.resize(cells + 1);
  place_.grids[is_sight ? 1 : 0] = std::move(grid);
  show_grids();
}

void Replay::apply_grid_changes() {
  bool is_sight = false;
  if (!read(is_sight)) return;
  std::span<uint8_t> cells = place_.grids[is_sight ? 1 : 0].cells;
  size_t staying = 0;
  size_t flipping = 0;
  while (read(staying, flipping) && flipping > 0) {
    if (staying >= cells.size() || flipping >= cells.size() - staying) return fail_as_damaged();
    for (uint8_t& cell : cells.subspan(staying, flipping)) cell ^= 1;
    cells = cells.subspan(staying + flipping);
    charge(flipping);
  }
}

void Replay::show_grids() {
  const auto view = [](const RecordedGrid& grid) {
    return Grid{grid.present ? grid.cells.data() : nullptr, grid.width, grid.height, 1,
                static_cast<size_t>(grid.width)};
  };
  engine_->set_terrain({view(place_.grids[0]), view(place_.grids[1]), place_.open_corners});
}

std::optional<script::Extern> Replay::find_extern(std::string_view name) {
  const auto found = std::lower_bound(externs_.begin(), externs_.end(), name,
                                      [](const RecordedExtern& a, std::string_view b) { return a.name < b; });
  if (found == externs_.end() || found->name != name) return std::nullopt;
  return script::Extern{.signature = found->signature};
}

// Adrift, a call that has no answer in the recording gets the zero of its type.
bool Replay::call_extern(uint32_t /*id*/, std::span<const script::Value> /*arguments*/,
                         script::Value& result) {
  while (status_ == Replayed::Ok && is_world_call(next_entry().value_or(Entry::Tick))) {
    charge(kEntryWork);
    apply_world_call(reader_.next<Entry>());
  }
  if (status_ != Replayed::Ok) return false;
  if (next_entry() != Entry::ExternResult) return may_drift();
  Entry entry{};
  bool succeeded = false;
  script::Value recorded;
  if (!read(entry, succeeded, recorded)) return false;
  if (succeeded && code_of_type(recorded.type) != code_of_type(result.type)) return may_drift();
  result = recorded;
  return succeeded;
}

}  // namespace mote::api
