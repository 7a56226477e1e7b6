#include <algorithm>
#include <map>

#include "api/replay.h"

namespace mote::api {
namespace {

// What calls cost, roughly, in script steps.
constexpr uint64_t kRecordWork = 200;
constexpr uint64_t kLoneTickWork = 500;
constexpr uint64_t kLoadWork = 200'000;
constexpr uint64_t kLoweredNodeWork = 30;
constexpr uint64_t kSourceByteWork = 40;

std::span<const lang::TypeKind> read_types(Reader& reader, Arena& arena) {
  const std::span<lang::TypeKind> types = arena.array<lang::TypeKind>(reader.count());
  for (lang::TypeKind& type : types) reader(type);
  return types;
}

// A short source can be a large program. The memory that it took stands for the work of all but lowering.
uint64_t work_of_compiling(const Loaded& loaded, uint64_t bytes_taken) {
  return kLoweredNodeWork * loaded.lowered_nodes + bytes_taken / 2;
}

// Finding room for text may go through all the text there is, and all that is playing.
uint64_t work_of_parameter(const kernel::Parameter& parameter, const Options& options) {
  return parameter.value.type == lang::TypeKind::Glyphs ? 4000 + 4 * uint64_t{options.world.instances} : 0;
}

// What a call costs that goes through all that is playing.
uint64_t work_of_a_pass(const Engine& engine) {
  const sim::Counts counts = engine.world().counts();
  return uint64_t{counts.particles} + 20 * (uint64_t{counts.emitters} + counts.instances);
}

}  // namespace

template <class... Values>
bool Replay::read(Values&... values) {
  reader_(values...);
  if (reader_.failed()) fail_as_damaged();
  return status_ == Replayed::Ok;
}

void Replay::apply_record() {
  place_.offset = reader_.offset();
  Entry entry{};
  if (!read(entry)) return;
  const bool fits_mid_tick = entry == Entry::Tick || entry == Entry::GridSize || entry == Entry::GridChanges;
  if (place_.script_ticked && !fits_mid_tick) return fail_as_damaged();
  charge(kRecordWork);
  switch (entry) {
    case Entry::Wait: apply_wait(); break;
    case Entry::ScriptTick: apply_script_tick(); break;
    case Entry::Tick: apply_tick(); break;
    case Entry::Check: apply_check(); break;
    case Entry::Load: apply_load(); break;
    case Entry::Library: apply_library(); break;
    case Entry::GridSize: apply_grid_size(); break;
    case Entry::GridChanges: apply_grid_changes(); break;
    case Entry::RunAlone: apply_run_alone(); break;
    case Entry::Input: apply_input(); break;
    case Entry::Call: apply_call(); break;
    default: apply_world_call(entry);
  }
  place_.offset = reader_.offset();
  place_.time = engine_->world().now();
}

// These are the calls that an extern may make too.
void Replay::apply_world_call(Entry entry) {
  if (entry == Entry::Play) return apply_play();
  if (entry != Entry::Bounds) return apply_instance_call(entry);
  Rect bounds;
  if (!read(bounds)) return;
  if (!is_well_formed(bounds)) return fail_as_damaged();
  engine_->set_bounds(bounds);
  place_.bounds = bounds;
}

void Replay::apply_instance_call(Entry entry) {
  sim::Handle instance{};
  Vec2 origin;
  Vec2 target;
  kernel::Parameter parameter;
  float scale = 0;
  if (!read(instance)) return;
  if (entry == Entry::Move && read(origin, target)) {
    engine_->move(instance, origin, target);
  } else if (entry == Entry::Teleport && read(origin, target)) {
    engine_->teleport(instance, origin, target);
  } else if (entry == Entry::SetParameter && read(parameter)) {
    charge(work_of_parameter(parameter, header_.options));
    engine_->set_parameter(instance, parameter);
  } else if (entry == Entry::SetTimeScale && read(scale)) {
    engine_->set_time_scale(instance, scale);
  } else if (entry == Entry::Stop) {
    engine_->stop(instance);
  } else if (entry == Entry::Kill) {
    charge(work_of_a_pass(*engine_) / 16);
    engine_->kill(instance);
  } else {
    fail_as_damaged();
  }
}

void Replay::apply_wait() {
  uint64_t span = 0;
  charge(work_of_a_pass(*engine_) / 16);
  if (!read(span)) return;
  if (span >= kLatestTime - std::min(kLatestTime, static_cast<uint64_t>(place_.time)))
    return fail_as_damaged();
  const sim::Flicks time = place_.time + static_cast<sim::Flicks>(span);
  if (engine_->next_tick().value_or(time + 1) <= time) return fail_as_diverged();
  engine_->world_.advance_to(time);
}

void Replay::apply_script_tick() {
  if (!engine_->script_ticks_next()) return fail_as_diverged();
  engine_->tick_script();
  place_.script_ticked = true;
}

void Replay::apply_tick() {
  if (!engine_->next_tick() || engine_->script_ticks_next() != place_.script_ticked)
    return fail_as_diverged();
  if (engine_->ticks() == header_.ticks) return fail_as_damaged();
  place_.script_ticked = false;
  engine_->finish_tick();
  work_ = 0;
}

void Replay::apply_check() {
  uint64_t hash = 0;
  const script::Usage usage = engine_->machine().usage();
  charge(4 * work_of_a_pass(*engine_) + usage.script_bytes + usage.persistent_bytes);
  if (read(hash) && hash != engine_->hash()) fail_as_diverged();
}

void Replay::apply_load() {
  Arena arena(&memory_);
  lang::Source source;
  reader_(source.name, source.text);
  std::pmr::map<std::string_view, std::string_view> imports(arena.memory());
  for (size_t left = reader_.count(); left > 0 && !reader_.failed(); --left) {
    const auto import = reader_.next<RecordedImport>();
    imports.emplace(import.path, import.text);
  }
  const std::span<RecordedExtern> externs = arena.array<RecordedExtern>(reader_.count());
  for (RecordedExtern& recorded : externs) {
    reader_(recorded.name);
    recorded.signature = {read_types(reader_, arena), read_types(reader_, arena)};
  }
  charge(kLoadWork + kSourceByteWork * (reader_.offset() - place_.offset));
  if (!read()) return;

  std::sort(externs.begin(), externs.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  externs_ = externs;
  source.read_import = [&](const std::string& path, std::string&) -> std::optional<std::string> {
    const auto found = imports.find(path);
    if (found == imports.end()) return std::nullopt;
    charge(kSourceByteWork * found->second.size() / 4);
    return std::string(found->second);
  };
  const uint64_t taken = memory_.ever_taken();
  const Loaded loaded = engine_->load(source);
  charge(work_of_compiling(loaded, memory_.ever_taken() - taken));
  if (loaded.outcome == Loaded::Outcome::Refused) fail_as_diverged();
  if (loaded.has_script) charge(engine_->machine().usage().steps);
}

void Replay::apply_library() {
  uint64_t fingerprint = 0;
  charge(kLoadWork);
  if (!read(fingerprint)) return;
  place_.other_library = fingerprint != library_fingerprint();
  const uint64_t taken = memory_.ever_taken();
  const Loaded loaded = engine_->load_library();
  charge(work_of_compiling(loaded, memory_.ever_taken() - taken));
}

void Replay::apply_play() {
  const sim::Play play = reader_.play(scratch_);
  sim::Handle instance{};
  for (const kernel::Parameter& parameter : play.parameters)
    charge(work_of_parameter(parameter, header_.options));
  if (read()) engine_->play(play, instance);
}

void Replay::apply_run_alone() {
  sim::Handle instance{};
  uint32_t ticks = 0;
  if (!read(instance, ticks)) return;
  // A tick at a time, since what each costs is known only as it runs.
  for (; ticks > 0 && status_ == Replayed::Ok; --ticks) {
    charge(kLoneTickWork + work_of_a_pass(*engine_));
    if (engine_->run_alone(instance, 1) != sim::SkipResult::TickLimit) break;
  }
}

void Replay::apply_input() {
  InputChange change;
  if (read(change) && !engine_->set_input(change)) fail_as_damaged();
}

void Replay::apply_call() {
  std::array<script::Value, script::kMostHostValues> arguments;
  const auto function = reader_.next<std::string_view>();
  const size_t count = reader_.count();
  if (count > arguments.size()) return fail_as_damaged();
  for (size_t i = 0; i < count; ++i) reader_(arguments[i]);
  if (!read()) return;
  const script::Status status = engine_->call(function, std::span(arguments).first(count));
  if (status == script::Status::Ok || status == script::Status::Fault)
    charge(engine_->machine().usage().steps);
}

void Replay::apply_grid_size() {
  bool is_sight = false;
  RecordedGrid grid{std::pmr::vector<uint8_t>(&memory_)};
  if (!read(is_sight, grid.present, grid.width, grid.height)) return;
  if (!is_grid_side(grid.width) || !is_grid_side(grid.height)) return fail_as_damaged();
  const size_t cells = static_cast<size_t>(grid.width) * static_cast<size_t>(grid.height);
  charge(cells);
  // One more, so that a grid with no cells still has an address.
  grid.cells.resize(cells + 1);
  grids_[is_sight ? 1 : 0] = std::move(grid);
  show_grids();
}

void Replay::apply_grid_changes() {
  bool is_sight = false;
  if (!read(is_sight)) return;
  std::span<uint8_t> cells = grids_[is_sight ? 1 : 0].cells;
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
  engine_->set_terrain({view(grids_[0]), view(grids_[1])});
}

std::optional<script::Extern> Replay::find_extern(std::string_view name) {
  const auto found = std::lower_bound(externs_.begin(), externs_.end(), name,
                                      [](const RecordedExtern& a, std::string_view b) { return a.name < b; });
  if (found == externs_.end() || found->name != name) return std::nullopt;
  return script::Extern{.signature = found->signature};
}

bool Replay::call_extern(uint32_t /*id*/, std::span<const script::Value> /*arguments*/,
                         script::Value& result) {
  Entry entry{};
  while (read(entry) && entry != Entry::ExternResult) {
    charge(kRecordWork);
    apply_world_call(entry);
  }
  bool succeeded = false;
  script::Value recorded;
  if (!read(succeeded, recorded)) return false;
  if (succeeded && code_of_type(recorded.type) != code_of_type(result.type)) {
    fail_as_damaged();
    return false;
  }
  result = recorded;
  return succeeded;
}

}  // namespace mote::api
