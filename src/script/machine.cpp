#include "script/machine.h"

#include <algorithm>
#include <utility>

#include "base/float_mode.h"
#include "base/random.h"
#include "script/operators.h"
#include "script/runtime.h"
#include "script/values.h"

namespace mote::script {

struct Snapshot {
  Loaded running;
  Loaded next;
  Progress progress;
  Heap::Image heap;
};

namespace {

// Marks the machine as running, and leaves its arenas tidy however the call ends.
class Running {
 public:
  explicit Running(Runtime& runtime) : runtime_(runtime) { runtime.busy = true; }
  ~Running() {
    runtime_.busy = false;
    runtime_.heap.set_roots(runtime_.result_count == 0 ? std::span<const Slot>() : runtime_.result_slots);
    runtime_.heap.tidy();
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

 private:
  Runtime& runtime_;
  FloatMode mode_{FloatMode::Denormals::Keep};
};

// Gives a call what is left of the shared work, and books what it used however it ends.
class Metered {
 public:
  explicit Metered(Runtime& runtime)
      : runtime_(runtime),
        given_(static_cast<int64_t>(runtime.limits.work -
                                    std::min(runtime.limits.work, runtime.progress.shared_work))) {
    const auto steps = static_cast<int64_t>(runtime.limits.steps);
    runtime.budget = {steps, steps, given_, static_cast<int64_t>(runtime.limits.work)};
    runtime.host_work = 0;
  }
  ~Metered() {
    const uint64_t used = slot_of(given_) - slot_of(runtime_.budget.work_left);
    runtime_.progress.shared_work += used;
    runtime_.progress.work += used - runtime_.host_work;
    if (runtime_.budget.work_left < 0) runtime_.progress.touched |= bit_of(Rule::Work);
    runtime_.budget.work_left = INT64_MAX;
  }
  Metered(const Metered&) = delete;
  Metered& operator=(const Metered&) = delete;

 private:
  Runtime& runtime_;
  int64_t given_;
};

void record_fault(Runtime& runtime, const Trap& trap) {
  const Instruction* code = runtime.program().code.data();
  runtime.trap = trap;
  runtime.trapped_in = runtime.running.binding->program;
  runtime.trapped_at.assign(1, static_cast<uint32_t>(runtime.at - code));
  for (const Caller* caller = runtime.caller; caller->call != nullptr; caller -= caller->call->d) {
    runtime.trapped_at.push_back(static_cast<uint32_t>(caller->call - code));
  }
}

// Does `work` as one call from the host. A fault before any code runs is put down to `routine`.
template <class Work>
Status guarded(Runtime& runtime, const Routine& routine, Work work) {
  const Running running(runtime);
  runtime.result_count = 0;
  const Metered metered(runtime);
  runtime.at = &runtime.program().code[routine.entry];
  runtime.caller = runtime.callers.data();
  runtime.reached = runtime.stack.data();
  runtime.heap.set_roots({});
  try {
    runtime.reach(runtime.stack.data(), routine.registers);
    work();
    return Status::Ok;
  } catch (const Trap& trap) {
    record_fault(runtime, trap);
    return Status::Fault;
  }
}

Status run_hook(Runtime& runtime, const Routine* hook) {
  if (hook == nullptr) return Status::Ok;
  return guarded(runtime, *hook, [&] {
    if (!hook->signature.parameters.empty()) runtime.stack[0] = slot_of(1.0 / kTickRate);
    execute(runtime, *hook);
  });
}

Status run_top_level(Runtime& runtime) {
  const Routine& top_level = *runtime.program().hooks.top_level;
  return guarded(runtime, top_level, [&] {
    runtime.budget.left = INT64_MAX;
    for (const StringLiteral& literal : runtime.program().literals) {
      Slot& slot = runtime.running.globals[literal.slot];
      slot = runtime.heap.make_text(Lifetime::Persistent, literal.text);
      runtime.heap.retain(slot);
    }
    runtime.budget.left = runtime.budget.limit;
    execute(runtime, top_level);
  });
}

void reset_frame_variable(Runtime& runtime, const Global& global) {
  Heap& heap = runtime.heap;
  const Shape& shape = heap.shape(global.shape);
  Slot* variable = &runtime.running.globals[global.slot];
  Slot* value = runtime.stack.data();
  heap.release({variable}, shape);
  std::fill_n(variable, shape.width, 0);

  runtime.reach(value, shape.width);
  std::copy_n(&runtime.running.globals[global.companion], shape.width, value);
  heap.set_roots({value, shape.width});
  copy_into(heap, value, shape, Lifetime::Frame, Copy::AllThatChanges);
  initialise(heap, {variable}, {value}, shape);
}

// All else in the frame arena has no owner, and went when the call that made it returned.
Status clear_frame(Runtime& runtime) {
  const Program& program = runtime.program();
  const auto is_frame = [](const Global& global) { return global.lifetime == Lifetime::Frame; };
  if (runtime.progress.ticks == 0 || std::ranges::none_of(program.globals, is_frame)) return Status::Ok;
  return guarded(runtime, *program.hooks.top_level, [&] {
    for (const Global& global : program.globals) {
      if (is_frame(global)) reset_frame_variable(runtime, global);
    }
  });
}

const Routine* find_routine(const Runtime& runtime, std::string_view name) {
  if (!runtime.running.binding) return nullptr;
  for (const Routine& routine : runtime.program().routines) {
    if (routine.for_host && routine.name == name) return &routine;
  }
  return nullptr;
}

bool serves_for(const Value& value, lang::TypeKind wanted) {
  return value.type == wanted || (value.type == lang::TypeKind::Int &&
                                  (wanted == lang::TypeKind::Float || wanted == lang::TypeKind::Color));
}

void pass_arguments(Runtime& runtime, const Routine& routine, std::span<const Value> arguments) {
  // The last call's results may be among them, so those stay alive, above the arguments.
  constexpr size_t kSlots = 2 * kMostHostValues;
  Slot* slots = runtime.stack.data();
  runtime.reach(slots, 2 * kSlots);
  std::ranges::copy(runtime.result_slots, slots + kSlots);
  runtime.heap.set_roots({slots, 2 * kSlots});

  std::array<Value, kMostHostValues> values;
  std::array<Heap::Borrowed, kMostHostValues> texts;
  for (size_t i = 0; i < arguments.size(); ++i) {
    values[i] = arguments[i];
    if (values[i].type == lang::TypeKind::Int) values[i].real = static_cast<double>(values[i].integer);
    values[i].type = routine.signature.parameters[i];
    texts[i] = runtime.heap.borrow(values[i].text);
  }
  for (size_t i = 0; i < arguments.size(); ++i) slots += from_host(runtime.heap, values[i], texts[i], slots);
  std::fill_n(runtime.stack.data() + kSlots, kSlots, 0);
}

void keep_results(Runtime& runtime, const Routine& routine) {
  size_t slots = 0;
  for (const lang::TypeKind type : routine.signature.results) slots += type == lang::TypeKind::Vec2 ? 2 : 1;
  runtime.result_slots = {};
  std::copy_n(runtime.stack.data(), slots, runtime.result_slots.data());
  runtime.result_count = routine.signature.results.size();
}

Loaded copy_of(const Loaded& loaded, Memory* memory) {
  return {loaded.binding, std::pmr::vector<Slot>(loaded.globals, memory)};
}

Status refusal(const Runtime& runtime) {
  if (runtime.busy) return Status::Busy;
  return runtime.running.binding ? Status::Ok : Status::UnknownFunction;
}

}  // namespace

Machine::Machine(Host& host, const Config& config, Memory* memory)
    : runtime_(std::pmr::polymorphic_allocator<>(memory).new_object<Runtime>(host, config, memory)) {}

Machine::~Machine() { std::pmr::polymorphic_allocator<>(runtime_->memory).delete_object(runtime_); }

bool Machine::load(std::shared_ptr<const Program> program, Diagnostics& diagnostics) {
  Runtime& runtime = *runtime_;
  if (!program) return false;
  std::pmr::vector<Slot> globals(program->global_slots, runtime.memory);
  std::shared_ptr<const Binding> binding = bind_program(runtime, std::move(program), diagnostics);
  if (!binding) return false;
  runtime.take_memory();
  runtime.next = {std::move(binding), std::move(globals)};
  return true;
}

Status Machine::start() {
  Runtime& runtime = *runtime_;
  if (runtime.busy) return Status::Busy;
  if (!runtime.next.binding) return Status::UnknownFunction;
  runtime.progress.shared_work = 0;
  const Status unloaded = started() ? run_hook(runtime, runtime.program().hooks.on_unload) : Status::Ok;
  runtime.result_count = 0;
  switch_program(runtime);

  Status status = run_top_level(runtime);
  if (!runtime.progress.initialised) {
    if (status == Status::Ok) status = run_hook(runtime, runtime.program().hooks.main);
    if (status == Status::Ok) status = run_hook(runtime, runtime.program().hooks.on_init);
    runtime.progress.initialised = status == Status::Ok;
  }
  runtime.progress.shared_work = 0;
  return status == Status::Ok ? unloaded : status;
}

bool Machine::started() const { return runtime_->running.binding != nullptr; }

Status Machine::unload() {
  Runtime& runtime = *runtime_;
  if (const Status refused = refusal(runtime); refused != Status::Ok) return refused;
  runtime.progress.shared_work = 0;
  const Status status = run_hook(runtime, runtime.program().hooks.on_unload);
  runtime.progress.shared_work = 0;
  runtime.running.binding.reset();
  runtime.running.globals.clear();
  runtime.progress.initialised = false;
  runtime.result_slots = {};
  runtime.result_count = 0;
  runtime.heap.clear();
  return status;
}

Status Machine::tick() {
  Runtime& runtime = *runtime_;
  if (const Status refused = refusal(runtime); refused != Status::Ok) return refused;
  runtime.progress.shared_work = 0;
  const Status cleared = clear_frame(runtime);
  ++runtime.progress.ticks;
  input().keys.begin_tick();
  input().mouse.begin_tick();
  for (Gamepad& pad : input().gamepads) pad.buttons.begin_tick();
  return cleared == Status::Ok ? run_hook(runtime, runtime.program().hooks.on_tick) : cleared;
}

Status Machine::draw() {
  if (const Status refused = refusal(*runtime_); refused != Status::Ok) return refused;
  const Status status = run_hook(*runtime_, runtime_->program().hooks.on_draw);
  runtime_->progress.shared_work = 0;
  return status;
}

std::optional<Signature> Machine::find_function(std::string_view name) const {
  const Routine* routine = find_routine(*runtime_, name);
  if (routine == nullptr) return std::nullopt;
  return routine->signature;
}

bool Machine::animates() const {
  return started() &&
         (runtime_->program().hooks.on_tick != nullptr || runtime_->program().hooks.on_draw != nullptr);
}

Status Machine::call(std::string_view name, std::span<const Value> arguments) {
  Runtime& runtime = *runtime_;
  if (runtime.busy) return Status::Busy;
  const Routine* routine = find_routine(runtime, name);
  if (routine == nullptr) return Status::UnknownFunction;
  if (!std::ranges::equal(arguments, routine->signature.parameters, serves_for))
    return Status::WrongArguments;

  const uint64_t work_of_tick = std::exchange(runtime.progress.shared_work, 0);
  const Status status = guarded(runtime, *routine, [&] {
    pass_arguments(runtime, *routine, arguments);
    execute(runtime, *routine);
    keep_results(runtime, *routine);
  });
  runtime.progress.shared_work = work_of_tick;
  // Only now have their strings stopped moving.
  const Slot* slots = runtime.result_slots.data();
  for (size_t i = 0; i < runtime.result_count; ++i) {
    runtime.results[i] = {.type = routine->signature.results[i]};
    slots += to_host(runtime, slots, runtime.results[i]);
  }
  return status;
}

std::span<const Value> Machine::results() const { return {runtime_->results.data(), runtime_->result_count}; }

Fault Machine::fault() const { return describe_fault(*runtime_); }

Input& Machine::input() { return runtime_->progress.input; }

Usage Machine::usage() const {
  const Runtime& runtime = *runtime_;
  return {.frame_bytes = runtime.heap.bytes_in_use(Lifetime::Frame),
          .script_bytes = runtime.heap.bytes_in_use(Lifetime::Script),
          .persistent_bytes = runtime.heap.bytes_in_use(Lifetime::Persistent),
          .steps = static_cast<uint64_t>(runtime.budget.limit - std::max<int64_t>(runtime.budget.left, 0)),
          .ticks = runtime.progress.ticks,
          .lane_passes = runtime.progress.lane_passes};
}

uint64_t Machine::work() const { return runtime_->progress.work; }

Rules Machine::touched_rules() const { return runtime_->progress.touched; }

uint64_t Machine::hash() const {
  Runtime& runtime = *runtime_;
  uint64_t hash = hash_next(runtime.progress.ticks, runtime.progress.random);
  if (!started()) return hash;
  for (const Global& global : runtime.program().globals) {
    hash = hash_value(runtime.heap, hash, {&runtime.running.globals[global.slot]},
                      runtime.heap.shape(global.shape));
  }
  return hash;
}

std::shared_ptr<const Snapshot> Machine::snapshot() const {
  const Runtime& runtime = *runtime_;
  return std::allocate_shared<Snapshot>(
      std::pmr::polymorphic_allocator<>(runtime.memory),
      Snapshot{copy_of(runtime.running, runtime.memory), copy_of(runtime.next, runtime.memory),
               runtime.progress, runtime.heap.save(runtime.memory)});
}

void Machine::reserve_for(const Snapshot& snapshot) {
  runtime_->running.globals.reserve(snapshot.running.globals.size());
  runtime_->next.globals.reserve(snapshot.next.globals.size());
}

void Machine::restore(const Snapshot& snapshot) {
  reserve_for(snapshot);
  Runtime& runtime = *runtime_;
  runtime.running = snapshot.running;
  runtime.next = snapshot.next;
  runtime.progress = snapshot.progress;
  runtime.result_count = 0;
  runtime.result_slots = {};
  runtime.heap.restore(snapshot.heap);
  if (started()) runtime.heap.set_shapes(runtime.program().shapes);
}

}  // namespace mote::script
