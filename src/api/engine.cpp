#include "api/engine.h"

#include <algorithm>

#include "base/float_mode.h"
#include "base/random.h"

namespace mote::api {
namespace {

// Often enough to say roughly when a replay went wrong, and seldom enough to cost little.
constexpr uint64_t kTicksBetweenChecks = 64;

script::Config script_config(const Options& options) {
  return {.limits = options.script, .seed = options.world.seed, .isa = options.world.isa};
}

// A call that the world refused has changed nothing, so a replay does not need it.
template <class... Values>
sim::Status record_if_taken(sim::Status status, Recorder& recorder, Entry entry, const Values&... values) {
  if (status == sim::Status::Ok) recorder.write(entry, values...);
  return status;
}

}  // namespace

struct Snapshot {
  explicit Snapshot(const Engine& engine)
      : world(engine.world_.snapshot()),
        machine(engine.machine_.snapshot()),
        recording(engine.recorder_.save()),
        progress(engine.progress_),
        texts(engine.memory_) {
    const std::span<DrawCall> copies = texts.copy(engine.scene().calls);
    for (DrawCall& call : copies) call.text = call.text.empty() ? "" : texts.text(call.text);
    draws = copies;
  }

  std::shared_ptr<const sim::Snapshot> world;
  std::shared_ptr<const script::Snapshot> machine;
  Recorder::Saved recording;
  Engine::Progress progress;
  Arena texts;
  std::span<const DrawCall> draws;
};

Engine::Engine(const Options& options, Client* client, Memory* memory)
    : options_(options),
      client_(client),
      memory_(memory),
      world_(options.world, memory),
      machine_(*this, script_config(options), memory),
      recorder_(world_, *this, options, memory),
      file_sources_(memory) {}

void Engine::set_bounds(Rect bounds) {
  world_.set_bounds(bounds);
  progress_.bounds = bounds;
  recorder_.write(Entry::Bounds, bounds);
}

void Engine::set_terrain(const Terrain& terrain) { world_.set_terrain(recorder_.watch(terrain)); }

sim::Status Engine::play(const sim::Play& play, sim::Handle& instance) {
  const sim::Status status = world_.play(play, instance);
  // Even one that is refused may have used some of the room for text, or cleared away what had ended.
  if (status != sim::Status::UnknownEffect && recorder_.active()) {
    const bool plays = status == sim::Status::Ok;
    recorder_.write(Entry::Play, RecordedPlay{play, plays ? std::optional(slot_of(instance)) : std::nullopt});
  }
  return status;
}

sim::Status Engine::move(sim::Handle instance, Vec2 origin, Vec2 target) {
  return record_if_taken(world_.move(instance, origin, target), recorder_, Entry::Move, instance, origin,
                         target);
}

sim::Status Engine::teleport(sim::Handle instance, Vec2 origin, Vec2 target) {
  return record_if_taken(world_.teleport(instance, origin, target), recorder_, Entry::Teleport, instance,
                         origin, target);
}

sim::Status Engine::glide(sim::Handle instance, Vec2 origin, Vec2 target, sim::Flicks span) {
  return record_if_taken(world_.glide(instance, origin, target, span), recorder_, Entry::Glide, instance,
                         origin, target, span);
}

sim::Status Engine::set_pose(sim::Handle instance, const sim::Pose& pose) {
  progress_.has_posed = true;
  return record_if_taken(world_.set_pose(instance, pose), recorder_, Entry::SetPose, instance, pose);
}

sim::Status Engine::set_parameter(sim::Handle instance, const kernel::Parameter& parameter) {
  return record_if_taken(world_.set_parameter(instance, parameter), recorder_, Entry::SetParameter, instance,
                         parameter);
}

sim::Status Engine::set_time_scale(sim::Handle instance, float scale) {
  return record_if_taken(world_.set_time_scale(instance, scale), recorder_, Entry::SetTimeScale, instance,
                         scale);
}

sim::Status Engine::stop(sim::Handle instance) {
  return record_if_taken(world_.stop(instance), recorder_, Entry::Stop, instance);
}

sim::Status Engine::kill(sim::Handle instance) {
  return record_if_taken(world_.kill(instance), recorder_, Entry::Kill, instance);
}

void Engine::kill_all() {
  world_.kill_all();
  recorder_.write(Entry::KillAll);
}

sim::SkipResult Engine::run_alone(sim::Handle instance, uint32_t ticks, uint32_t* ticks_run) {
  CallBudget budget(options_.world.work, work());
  sim::SkipResult result = world_.playing(instance) ? sim::SkipResult::TickLimit : sim::SkipResult::Stale;
  uint32_t ran = 0;
  for (; result == sim::SkipResult::TickLimit && ran < ticks && budget.allows_another(work()); ++ran)
    result = world_.run_alone(instance, 1);
  if (ticks_run != nullptr) *ticks_run = ran;
  if (ran > 0 && recorder_.active()) {
    recorder_.write_terrain_changes();
    recorder_.write(Entry::RunAlone, instance, ran);
  }
  return result;
}

bool Engine::set_input(const InputChange& change) {
  if (!apply(change, machine_.input())) return false;
  recorder_.write(Entry::Input, change);
  return true;
}

script::Status Engine::call(std::string_view function, std::span<const script::Value> arguments) {
  if (!progress_.script_source) return script::Status::UnknownFunction;
  if (arguments.size() > script::kMostHostValues) return script::Status::WrongArguments;
  recorder_.write(Entry::Call, function, arguments);
  return machine_.call(function, arguments);
}

std::optional<sim::Flicks> Engine::next_script_tick() const {
  if (!progress_.script_source || !machine_.animates()) return std::nullopt;
  return sim::next_tick_after(world_.now(), script::kTickRate);
}

std::optional<sim::Flicks> Engine::next_tick() const {
  const std::optional<sim::Flicks> effects = world_.next_tick();
  const std::optional<sim::Flicks> script = next_script_tick();
  if (effects && script) return std::min(*effects, *script);
  return effects ? effects : script;
}

bool Engine::script_ticks_next() const { return next_script_tick() && next_script_tick() == next_tick(); }

// The script runs an instant before the effects, so that what it plays can tick at the same moment.
void Engine::tick_script() {
  recorder_.write(Entry::ScriptTick);
  world_.advance_to(*next_script_tick() - 1);
  recorder_.reach(world_.now());
  progress_.tick_faulted = machine_.tick() != script::Status::Ok;
}

Stepped Engine::finish_tick() {
  const sim::Flicks time = *next_tick();
  const bool script_ticked = next_script_tick() == time;
  recorder_.write_wait();
  world_.advance_to(time);
  recorder_.reach(time);
  if (recorder_.active()) {
    note_drawn_cells(world_, progress_.has_posed);
    recorder_.write_terrain_changes();
    recorder_.write(Entry::Tick);
  }
  ++progress_.ticks;
  if (!script_ticked) return Stepped::Ok;
  if (progress_.tick_faulted) return Stepped::Fault;
  draws_->clear();
  return machine_.draw() == script::Status::Ok ? Stepped::Ok : Stepped::Fault;
}

Stepped Engine::run_tick() {
  if (script_ticks_next()) tick_script();
  const Stepped stepped = finish_tick();
  if (recorder_.active() && progress_.ticks % kTicksBetweenChecks == 0) {
    const uint64_t check = hash();
    recorder_.write_terrain_changes();
    recorder_.write(Entry::Check, check);
  }
  recorder_.end_tick();
  recorder_.keep_up();
  return stepped;
}

Stepped Engine::step() { return next_tick() ? run_tick() : Stepped::Ok; }

Stepped Engine::advance(double seconds) {
  const FloatMode mode(FloatMode::Denormals::Keep);
  if (!FrameClock::accepts(seconds)) return Stepped::BadTime;
  const sim::Flicks time = progress_.clock.after(world_.now(), seconds, options_.catch_up);
  Stepped stepped = Stepped::Ok;
  for (CallBudget budget(options_.world.work, work()); next_tick().value_or(time + 1) <= time;) {
    if (!budget.allows_another(work())) return stepped;
    if (run_tick() == Stepped::Fault) stepped = Stepped::Fault;
  }
  world_.advance_to(time);
  recorder_.keep_up();
  return stepped;
}

draw::Scene Engine::scene() const {
  return {.calls = draws_ ? draws_->calls() : std::span<const DrawCall>(), .world = &world_};
}

uint64_t Engine::hash(const sim::Digest& digest) const {
  return progress_.script_source ? hash_next(digest.hash, machine_.hash()) : digest.hash;
}

std::shared_ptr<const Snapshot> Engine::snapshot() const {
  return std::allocate_shared<Snapshot>(std::pmr::polymorphic_allocator<Snapshot>(memory_), *this);
}

void Engine::restore(const Snapshot& snapshot) {
  const std::shared_ptr<const script::Snapshot> undo = machine_.snapshot();
  machine_.restore(*snapshot.machine);
  try {
    world_.restore(*snapshot.world);
  } catch (const std::bad_alloc&) {
    machine_.restore(*undo);
    throw;
  }
  recorder_.restore(snapshot.recording);
  progress_ = snapshot.progress;
  if (draws_) draws_->clear();
  for (const DrawCall& call : snapshot.draws) draws_->add(call);
}

bool Engine::start_recording(sim::Flicks keep) { return recorder_.has_room() && recorder_.start(keep); }

std::vector<uint8_t> Engine::recording() {
  if (recorder_.active()) recorder_.write_whole_terrain();
  recorder_.write_wait();
  return recorder_.file(options_, hash());
}

void Engine::print(std::string_view line) {
  if (client_ != nullptr) client_->print(line);
}

std::optional<uint64_t> Engine::play(std::string_view effect, Vec2 origin, Vec2 target) {
  sim::Handle instance = sim::Handle::None;
  const sim::Status status = world_.play({.effect = effect, .origin = origin, .target = target}, instance);
  if (status == sim::Status::UnknownEffect) return std::nullopt;
  return status == sim::Status::Ok ? static_cast<uint64_t>(instance) : 0;
}

bool Engine::call_extern(uint32_t id, std::span<const script::Value> arguments, script::Value& result) {
  const bool succeeded = client_->call_extern(id, arguments, result);
  const script::Value reason{.type = lang::TypeKind::String, .text = result.text};
  recorder_.write(Entry::ExternResult, succeeded, succeeded ? result : reason);
  return succeeded;
}

}  // namespace mote::api
