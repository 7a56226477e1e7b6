#include <cmath>

#include "api/c/handle.h"
#include "api/files.h"
#include "base/pending_file.h"

using namespace mote;
using namespace mote::api;

namespace {

constexpr double kMostKeptSeconds = 86400;

mote_result fail_on_no_recording(mote_world& world) {
  if (world.options.recording_bytes > 0)
    return world.fail(MOTE_NOT_NOW, "the world is not recording yet: call mote_start_recording");
  return world.fail(MOTE_NOT_NOW, "the world is not recording: create it with `recording_bytes`");
}

mote_result fail_on_no_replay(mote_world& world) {
  return world.fail(MOTE_NOT_NOW, "no recording is playing");
}

mote_result report_recording(mote_world& world) {
  if (!world.engine.recording_is_cut_short()) return MOTE_OK;
  return world.fail(MOTE_FULL, "the recording is cut short, where `recording_bytes` ran out");
}

ReplayLimits replay_limits(const mote_options& options) {
  ReplayLimits limits;
  limits.memory_bytes = or_default(options.replay_bytes, limits.memory_bytes);
  limits.file_bytes = limits.memory_bytes / 2;
  limits.work_per_tick = or_default(options.replay_work, limits.work_per_tick);
  return limits;
}

mote_result start_replay(mote_world& world, const void* bytes, size_t count) {
  const ReplayOptions options{.limits = replay_limits(world.options),
                              .work = world.engine.options().world.work,
                              .isa = world.engine.options().world.isa,
                              .tasks = world.engine.options().world.tasks,
                              .client = &world};
  auto replay = std::allocate_shared<Replay>(std::pmr::polymorphic_allocator<Replay>(&world.memory),
                                             std::span(static_cast<const uint8_t*>(bytes), count), options,
                                             &world.memory);
  if (const mote_result refusal = report_replay(world, *replay, replay->status())) return refusal;
  world.replay = std::move(replay);
  return MOTE_OK;
}

}  // namespace

mote_result mote::api::report_replay(mote_world& world, const Replay& replay, Replayed replayed) {
  switch (replayed) {
    case Replayed::Ok: return MOTE_OK;
    case Replayed::Ended:
      if (replay.notice() == nullptr)
        return world.fail(MOTE_REPLAY_ENDED, mote_result_text(MOTE_REPLAY_ENDED));
      return world.fail(MOTE_REPLAY_ENDED, mote_result_text(MOTE_REPLAY_ENDED), "; ", replay.notice());
    case Replayed::BadTime: return fail_on_time(world);
    case Replayed::TooNew: return world.fail(MOTE_RECORDING_TOO_NEW, replay.problem());
    case Replayed::TooLarge: return world.fail(MOTE_RECORDING_TOO_LARGE, replay.problem());
    case Replayed::Diverged: return world.fail(MOTE_REPLAY_DIVERGED, replay.problem());
    default: return world.fail(MOTE_RECORDING_DAMAGED, replay.problem());
  }
}

mote_result mote_start_recording(mote_world* world, double keep_seconds) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (world->options.recording_bytes == 0) return fail_on_no_recording(*world);
    if (!(keep_seconds >= 0 && keep_seconds <= kMostKeptSeconds))
      return world->fail(MOTE_BAD_ARGUMENT, "`keep_seconds` is from 0 to 86,400");
    const auto keep = static_cast<sim::Flicks>(std::ceil(keep_seconds * sim::kFlicksPerSecond));
    if (world->engine.start_recording(keep)) return MOTE_OK;
    return world->fail(MOTE_FULL, "the world's present state does not fit in `recording_bytes`");
  });
}

mote_result mote_save_recording(mote_world* world, const char* path) {
  return enter(world, Does::Drive, [&] {
    if (path == nullptr) return fail_on_null(*world, "path");
    if (!world->engine.is_recording()) return fail_on_no_recording(*world);
    const std::vector<uint8_t> bytes = world->engine.recording();
    PendingFile file(path);
    file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    file.commit();
    if (file.problem().empty()) return report_recording(*world);
    return world->fail(MOTE_FILE_ERROR, "cannot write ", Quoted{path}, ": ", file.problem());
  });
}

mote_result mote_get_recording(mote_world* world, const void** bytes, size_t* count) {
  if (count != nullptr) *count = 0;
  return enter(world, Does::Drive, [&] {
    if (bytes == nullptr || count == nullptr)
      return fail_on_null(*world, bytes == nullptr ? "bytes" : "count");
    if (!world->engine.is_recording()) return fail_on_no_recording(*world);
    const std::vector<uint8_t> file = world->engine.recording();
    world->recording.assign(file.begin(), file.end());
    *bytes = world->recording.data();
    *count = world->recording.size();
    return report_recording(*world);
  });
}

mote_result mote_replay_file(mote_world* world, const char* path) {
  return enter(world, Does::Drive, [&] {
    if (path == nullptr) return fail_on_null(*world, "path");
    std::string why_not;
    const std::optional<std::string> file =
        read_file(path, replay_limits(world->options).file_bytes, why_not);
    if (!file) return world->fail(MOTE_FILE_ERROR, "cannot read ", Quoted{path}, ": ", why_not);
    return start_replay(*world, file->data(), file->size());
  });
}

mote_result mote_replay(mote_world* world, const void* bytes, size_t count) {
  return enter(world, Does::Drive, [&] {
    return bytes == nullptr ? fail_on_null(*world, "bytes") : start_replay(*world, bytes, count);
  });
}

mote_result mote_seek(mote_world* world, uint64_t ticks) {
  return enter(world, Does::Drive, [&] {
    if (!world->replay) return fail_on_no_replay(*world);
    return report_replay(*world, *world->replay, world->replay->seek(ticks));
  });
}

const char* mote_replay_notice(mote_world* world) {
  return look(world, [&]() -> const char* { return world->replay ? world->replay->notice() : nullptr; });
}

mote_result mote_end_replay(mote_world* world) {
  return enter(world, Does::Drive, [&]() -> mote_result {
    if (!world->replay) return fail_on_no_replay(*world);
    world->replay.reset();
    return MOTE_OK;
  });
}
