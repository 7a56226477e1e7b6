// What stands behind a mote_world*, and the one door that every C function enters by.
#pragma once

#include <array>
#include <deque>
#include <exception>
#include <map>
#include <memory_resource>
#include <string>
#include <utility>

#include "api/c/drawing_state.h"
#include "api/c/message.h"
#include "api/c/sizes.h"
#include "api/engine.h"
#include "api/replay.h"
#include "base/float_mode.h"
#include "draw/cells.h"
#include "mote/mote.h"

namespace mote::api {

class HostMemory : public Memory {
 public:
  explicit HostMemory(const mote_allocator& allocator) : allocator_(allocator) {}

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* block, size_t bytes, size_t alignment) override;
  bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

  mote_allocator allocator_;
};

// What a function does decides when it may be called.
enum class Does : uint8_t {
  Look,   // At any time that the world can be entered.
  Steer,  // Not during a replay.
  Drive,  // Not from a callback.
  Alter,  // Neither.
};

enum class Caller : uint8_t { Host, Callback, Nobody };

struct Binding {
  std::pmr::string name;
  mote_extern definition{};
  std::array<lang::TypeKind, script::kMostHostValues> parameters{};
  lang::TypeKind result = lang::TypeKind::Void;
};

// Diagnostics as C sees them, in the host's memory.
struct Report {
  explicit Report(Memory* memory) : arena(memory) {}

  Arena arena;
  std::span<const mote_diagnostic> diagnostics;
  std::string_view text;
};

// What the last load found, likewise.
struct SourceReport {
  explicit SourceReport(Memory* memory) : arena(memory) {}

  Arena arena;
  mote_source source{};
};

// What the host has been given pointers to. Each function has its own.
struct Answers {
  mote_effect listed_effect, found_effect, playing_effect;
  mote_parameter parameter;
  mote_value default_value, present_value;
  mote_box box;
  mote_map map;
  mote_grid walls, sight;
  mote_progress progress;
  mote_event event;
  mote_counts counts;
  mote_digest digest;
  mote_draw_call draw_call;
};

}  // namespace mote::api

struct mote_world final : mote::api::Client {
  mote_world(const mote_options& host_options, const mote::api::Options& engine_options);

  // The engine that is on show.
  mote::api::Engine& shown() { return replay ? replay->engine() : engine; }

  template <class... Parts>
  mote_result fail(mote_result result, const Parts&... parts) {
    message.set(parts...);
    error = message.text();
    return result;
  }
  // These fill `report`. They allocate, but never throw: with no memory the report is empty.
  mote_result report_load(const mote::api::Loaded& loaded);
  mote_result report_fault(std::span<const mote::Diagnostic> warnings = {});

  bool serves_files() const override { return options.reader.read != nullptr; }
  std::optional<std::string> read_file(std::string_view path, size_t limit, std::string& why_not) override;
  void print(std::string_view line) override;
  std::optional<mote::script::Extern> find_extern(std::string_view name) override;
  bool call_extern(uint32_t id, std::span<const mote::script::Value> arguments,
                   mote::script::Value& result) override;

  mote_options options;
  mote::api::HostMemory memory;
  mote::api::Engine engine;
  std::shared_ptr<mote::api::Replay> replay;
  mote::draw::TouchedCells listed_cells;
  mote::api::DrawingState drawing{engine.options().world.tasks, &memory};
  std::pmr::vector<std::pmr::string> import_roots;
  std::pmr::deque<mote::api::Binding> externs;
  std::pmr::map<mote_snapshot, std::shared_ptr<const mote::api::Snapshot>> snapshots;
  mote_snapshot last_snapshot;  // Each world starts elsewhere, so that it refuses those of another.
  bool print_threw = false;
  mote::api::Caller caller = mote::api::Caller::Host;

  // What the host has been given pointers to.
  const char* error = "nothing has failed";
  mote::api::Message message;
  std::optional<mote::api::Report> report;
  std::pmr::vector<uint8_t> recording;
  std::optional<mote::api::SourceReport> source;
  mote::api::Answers answers{};
};

namespace mote::api {

// Says who may enter the world until the end of the scope.
class Admit {
 public:
  Admit(mote_world& world, Caller caller) : world_(world), before_(std::exchange(world.caller, caller)) {}
  ~Admit() { world_.caller = before_; }
  Admit(const Admit&) = delete;
  Admit& operator=(const Admit&) = delete;

 private:
  mote_world& world_;
  Caller before_;
};

mote_result check_entry(mote_world* world, Does does);

// For a `catch (...)`. Cancelling a thread unwinds it with no C++ exception, and that must not be stopped.
inline void pass_on_cancellation() {
  if (!std::current_exception()) throw;
}

// For a `catch (...)` too: it turns what was caught into the world's error.
mote_result fail_on_exception(mote_world& world);

// Runs `body` if the world can take such a call now, in Mote's float mode, and lets no exception out.
template <class Body>
mote_result enter(mote_world* world, Does does, Body body) {
  if (const mote_result refusal = check_entry(world, does)) return refusal;
  const bool outermost = world->caller == Caller::Host;
  if (outermost) world->print_threw = false;
  const Admit admit(*world, Caller::Nobody);
  const FloatMode mode(FloatMode::Denormals::Keep);
  try {
    const mote_result result = body();
    if (result != MOTE_OK || !outermost || !world->print_threw) return result;
    return world->fail(MOTE_EXCEPTION, "`print` threw an exception");
  } catch (...) {
    return fail_on_exception(*world);
  }
}

// For the functions that answer with a pointer, or null.
template <class Body>
auto look(mote_world* world, Body body) {
  decltype(body()) answer{};
  enter(world, Does::Look, [&]() -> mote_result {
    answer = body();
    return MOTE_OK;
  });
  return answer;
}

inline mote_result fail_on_null(mote_world& world, std::string_view name) {
  return world.fail(MOTE_BAD_ARGUMENT, "`", name, "` is null");
}

// The only way to read a struct that starts with `size`, since the host's may be shorter than ours.
template <class Struct>
mote_result read_struct(mote_world& world, const Struct* given, std::string_view name, Struct& whole) {
  if (given == nullptr) return fail_on_null(world, name);
  if (const std::optional<Struct> read = widened(given)) {
    whole = *read;
    return MOTE_OK;
  }
  return world.fail(MOTE_BAD_ARGUMENT, "`", name, "->size` is ", uint64_t{given->size},
                    ", but must be the struct's sizeof, which in this library is ", uint64_t{sizeof(Struct)});
}

// Likewise, where null means the defaults.
template <class Struct>
mote_result read_options(mote_world& world, const Struct* given, Struct& whole) {
  whole = {};
  return given == nullptr ? MOTE_OK : read_struct(world, given, "options", whole);
}

template <class T>
T or_default(T value, std::type_identity_t<T> fallback) {
  return value == T{} ? fallback : value;
}

inline Vec2 to_vec2(mote_vec2 point) { return {point.x, point.y}; }
inline Rect to_rect(mote_rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }

inline mote_result check_sides(mote_world& world, int32_t width, int32_t height) {
  if (is_grid_side(width) && is_grid_side(height)) return MOTE_OK;
  return world.fail(MOTE_BAD_ARGUMENT, "a width or a height in cells is from 0 to 4,096");
}

inline mote_result check_rect(mote_world& world, mote_rect rect) {
  if (is_well_formed(to_rect(rect))) return MOTE_OK;
  return world.fail(MOTE_BAD_ARGUMENT,
                    "a rectangle has a negative side, or reaches past the largest int32_t");
}

// Anything larger is a negative or uninitialised number.
inline constexpr size_t kMostStride = size_t{1} << 30;
inline mote_result fail_on_stride(mote_world& world) {
  return world.fail(MOTE_BAD_ARGUMENT, "a stride is at most 1 GiB");
}

inline mote_result fail_on_time(mote_world& world) {
  return world.fail(MOTE_BAD_ARGUMENT, "`seconds` is the length of a frame, from 0 to 3,600");
}

inline mote_result fail_on_stale_instance(mote_world& world) {
  return world.fail(MOTE_STALE_HANDLE, "that instance is not playing");
}

mote_result report_replay(mote_world& world, const Replay& replay, Replayed replayed);

}  // namespace mote::api
