#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "api/c/handle.h"
#include "api/c/values.h"
#include "base/random.h"

namespace mote::api {
namespace {

constexpr uint32_t kUsualListedCells = 16384;
constexpr uint32_t kMostListedCells = kMostGridSide * kMostGridSide;
constexpr size_t kTextBytesPerDrawCall = 4;

std::optional<kernel::Isa> isa_of(const mote_options& host) {
  return kernel::find_isa(or_default(host.instruction_set, "best"));
}

Options engine_options(const mote_options& host) {
  const auto take = [](auto& setting, auto given) {
    if (given != 0) setting = given;
  };
  Options options{.interpolate = host.interpolate, .recording_bytes = host.recording_bytes};
  options.record_later = host.record_later;
  options.without_scripts = host.without_scripts;
  take(options.catch_up, std::llround(host.catch_up_seconds * sim::kFlicksPerSecond));
  take(options.world.seed, host.seed);
  take(options.world.particles, host.particles);
  take(options.world.instances, host.instances);
  take(options.world.emitters, host.emitters);
  take(options.world.events, host.events);
  take(options.world.area_cells, host.area_cells);
  take(options.world.reached_cells, host.reached_cells);
  options.world.work = or_default(host.work, MOTE_USUAL_WORK);
  take(options.draw_calls, host.draw_calls);
  options.draw_text_bytes = std::max(options.draw_text_bytes, options.draw_calls * kTextBytesPerDrawCall);
  options.world.isa = isa_of(host).value_or(options.world.isa);
  take(options.source.source_bytes, host.source_bytes);
  take(options.source.import_depth, host.import_depth);
  take(options.source.nesting, host.nesting);
  take(options.script.steps, host.script_steps);
  options.script.work = or_default(host.work, usual_script_work(options.script.steps));
  take(options.script.depth, host.call_depth);
  take(options.script.stack_bytes, host.stack_bytes);
  take(options.script.frame_bytes, host.frame_bytes);
  take(options.script.script_bytes, host.script_bytes);
  take(options.script.persistent_bytes, host.persistent_bytes);
  if (host.tasks.run != nullptr) {
    options.world.tasks = {or_default(host.tasks.threads, 1), host.tasks.run, host.tasks.user};
  }
  return options;
}

bool makes_sense(const mote_options& host) {
  const double catch_up = host.catch_up_seconds;
  return (catch_up == 0 || (catch_up >= 0.001 && catch_up <= 60)) && host.listed_cells <= kMostListedCells &&
         (host.allocator.allocate == nullptr) == (host.allocator.release == nullptr) &&
         (host.tasks.run != nullptr || host.tasks.threads <= 1) && isa_of(host).has_value() &&
         find_fault(engine_options(host)) == nullptr;
}

}  // namespace

void* HostMemory::do_allocate(size_t bytes, size_t alignment) {
  if (allocator_.allocate == nullptr) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  // malloc(0) may give null, which would look like a refusal.
  void* block = allocator_.allocate(allocator_.user, or_default(bytes, 1), alignment);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void HostMemory::do_deallocate(void* block, size_t bytes, size_t alignment) {
  if (allocator_.release == nullptr)
    return std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  allocator_.release(allocator_.user, block, or_default(bytes, 1), alignment);
}

mote_result fail_on_exception(mote_world& world) {
  pass_on_cancellation();
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return world.fail(MOTE_OUT_OF_MEMORY, mote_result_text(MOTE_OUT_OF_MEMORY));
#if SIZE_MAX <= UINT32_MAX
  } catch (const std::length_error&) {  // Capacities that are allowed can need more than 32 bits reach.
    return world.fail(MOTE_OUT_OF_MEMORY, mote_result_text(MOTE_OUT_OF_MEMORY));
#endif
  } catch (const std::exception& thrown) {
    return world.fail(MOTE_EXCEPTION, "an exception was thrown: ", Quoted{thrown.what()});
  } catch (...) {
    return world.fail(MOTE_EXCEPTION, mote_result_text(MOTE_EXCEPTION));
  }
}

mote_result check_entry(mote_world* world, Does does) {
  if (world == nullptr) return MOTE_BAD_ARGUMENT;
  const bool from_host_only = does == Does::Drive || does == Does::Alter;
  if (world->caller == Caller::Nobody || (world->caller == Caller::Callback && from_host_only)) {
    return world->fail(MOTE_NOT_NOW, "this call cannot be made from inside this callback");
  }
  if (world->replay && (does == Does::Steer || does == Does::Alter)) {
    return world->fail(MOTE_NOT_NOW, "this call cannot be made during a replay; see mote_end_replay");
  }
  return MOTE_OK;
}

}  // namespace mote::api

using namespace mote::api;

mote_world::mote_world(const mote_options& host_options, const Options& engine_options)
    : options(host_options),
      memory(host_options.allocator),
      engine(engine_options, this, &memory),
      listed_cells(or_default(host_options.listed_cells, kUsualListedCells), &memory),
      import_roots(&memory),
      externs(&memory),
      snapshots(&memory),
      last_snapshot(mote::mix64(reinterpret_cast<uintptr_t>(this)) >> 1),
      recording(&memory) {}

#define MOTE_SPELL_NUMBERS(major, minor, patch) #major "." #minor "." #patch
#define MOTE_SPELL_VERSION(major, minor, patch) MOTE_SPELL_NUMBERS(major, minor, patch)
const char* mote_version() {
  return MOTE_SPELL_VERSION(MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
}

const char* mote_instruction_set_at(size_t index) {
  try {
    const std::vector<mote::kernel::Isa> isas = mote::kernel::available_isas();
    return index < isas.size() ? c_text(isas[index].name) : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

mote_result mote_create(const mote_options* options, mote_world** world) {
  if (world == nullptr) return MOTE_BAD_ARGUMENT;
  *world = nullptr;
  const mote::FloatMode mode;
  const std::optional<mote_options> given = options != nullptr ? widened(options) : mote_options{};
  if (!given || !makes_sense(*given)) return MOTE_BAD_ARGUMENT;
  const mote_options& host = *given;
  try {
    HostMemory memory(host.allocator);
    *world = std::pmr::polymorphic_allocator<>(&memory).new_object<mote_world>(host, engine_options(host));
    return MOTE_OK;
  } catch (const std::bad_alloc&) {
    return MOTE_OUT_OF_MEMORY;
#if SIZE_MAX <= UINT32_MAX
  } catch (const std::length_error&) {
    return MOTE_OUT_OF_MEMORY;
#endif
  } catch (...) {
    pass_on_cancellation();
    return MOTE_EXCEPTION;
  }
}

mote_result mote_destroy(mote_world* world) {
  if (world == nullptr) return MOTE_OK;
  if (const mote_result refusal = check_entry(world, Does::Drive)) return refusal;
  world->caller = Caller::Nobody;
  HostMemory memory(world->options.allocator);
  std::pmr::polymorphic_allocator<>(&memory).delete_object(world);
  return MOTE_OK;
}

const char* mote_error(const mote_world* world) {
  return world != nullptr ? world->error : "`world` is null";
}

const char* mote_result_text(mote_result result) {
  switch (result) {
    case MOTE_OK: return "no error";
    case MOTE_BAD_ARGUMENT: return "a pointer is null, a `size` is wrong, or a number is NaN or out of range";
    case MOTE_OUT_OF_MEMORY: return "out of memory";
    case MOTE_FILE_ERROR: return "a file could not be read or written";
    case MOTE_COMPILE_ERROR: return "the source has errors";
    case MOTE_SCRIPT_FAULT: return "the script ran into a fault";
    case MOTE_UNKNOWN_NAME: return "nothing has that name";
    case MOTE_WRONG_TYPE: return "a value has the wrong type";
    case MOTE_STALE_HANDLE: return "the instance has ended or the snapshot was freed";
    case MOTE_FULL: return "a capacity of the world is used up";
    case MOTE_TICK_LIMIT: return "the instance is still playing at the tick limit";
    case MOTE_NOT_NOW: return "the call cannot be made now";
    case MOTE_REPLAY_ENDED: return "the recording has no more ticks";
    case MOTE_RECORDING_DAMAGED: return "the recording is damaged";
    case MOTE_RECORDING_TOO_NEW: return "the recording is of a newer format";
    case MOTE_RECORDING_TOO_LARGE: return "the recording asks for more than the limits allow";
    case MOTE_REPLAY_DIVERGED: return "the replay no longer matches what was recorded";
    case MOTE_EXCEPTION: return "an exception was thrown";
    default: return "not a result code";
  }
}
