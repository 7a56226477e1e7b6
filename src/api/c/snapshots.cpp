#include "api/c/handle.h"

using namespace mote;
using namespace mote::api;

namespace {

mote_result fail_on_stale_snapshot(mote_world& world) {
  return world.fail(MOTE_STALE_HANDLE, "this world has no such snapshot");
}

}  // namespace

mote_result mote_take_snapshot(mote_world* world, mote_snapshot* snapshot) {
  if (snapshot != nullptr) *snapshot = 0;
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (snapshot == nullptr) return fail_on_null(*world, "snapshot");
    world->snapshots.emplace(world->last_snapshot + 1, world->engine.snapshot());
    *snapshot = ++world->last_snapshot;
    return MOTE_OK;
  });
}

mote_result mote_restore_snapshot(mote_world* world, mote_snapshot snapshot) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    const auto found = world->snapshots.find(snapshot);
    if (found == world->snapshots.end()) return fail_on_stale_snapshot(*world);
    world->engine.restore(*found->second);
    return MOTE_OK;
  });
}

mote_result mote_free_snapshot(mote_world* world, mote_snapshot snapshot) {
  return enter(world, Does::Drive, [&] {
    return world->snapshots.erase(snapshot) > 0 ? MOTE_OK : fail_on_stale_snapshot(*world);
  });
}
