#include "api/c/handle.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

namespace {

static_assert(MOTE_EVENT_FINISHED == static_cast<int>(sim::EventKind::Finished) &&
              MOTE_EVENT_REACHED == static_cast<int>(sim::EventKind::Reached) &&
              MOTE_EVENT_OVERSPENT == static_cast<int>(sim::EventKind::Overspent));

mote_event to_c_event(const mote_world& world, sim::Event event) {
  // A host from before `work` may index by the kind.
  if (event.kind == sim::EventKind::Overspent && world.options.work == 0) {
    event.kind = sim::EventKind::Signal;
    event.name = "overspent";
  }
  const Cell cell = cell_of(event.position);
  return {.kind = static_cast<mote_event_kind>(event.kind),
          .tick = event.tick,
          .instance = static_cast<mote_instance>(event.instance),
          .tag = event.tag,
          .name = c_text(event.name),
          .position = {event.position.x, event.position.y},
          .cell = {cell.x, cell.y},
          .value = event.value};
}

double in_seconds(sim::Flicks time) { return static_cast<double>(time) / sim::kFlicksPerSecond; }

mote_result fail_on_work(mote_world& world, uint32_t ticks) {
  return world.fail(MOTE_TICK_LIMIT, "the call used its `work` in ", uint64_t{ticks},
                    " ticks; call again to go on");
}

mote_result report_step(mote_world& world, Stepped stepped) {
  if (stepped == Stepped::BadTime) return fail_on_time(world);
  return stepped == Stepped::Fault ? world.report_fault() : MOTE_OK;
}

}  // namespace

mote_result mote_advance(mote_world* world, double seconds) {
  return enter(world, Does::Drive, [&] {
    if (world->replay) return report_replay(*world, *world->replay, world->replay->advance(seconds));
    return report_step(*world, world->engine.advance(seconds));
  });
}

mote_result mote_step(mote_world* world) {
  return enter(world, Does::Drive, [&] {
    if (world->replay) return report_replay(*world, *world->replay, world->replay->step());
    return report_step(*world, world->engine.step());
  });
}

const mote_progress* mote_get_progress(mote_world* world) {
  return look(world, [&] {
    const Engine& engine = world->shown();
    const sim::Counts totals = engine.world().totals();
    const std::optional<sim::Flicks> next_tick = engine.next_tick();
    world->answers.progress = {.seconds = in_seconds(engine.world().now()),
                               .next_tick = next_tick ? in_seconds(*next_tick) : -1,
                               .script_runs = engine.machine().started(),
                               .script_animates = engine.machine().animates(),
                               .particle_ticks = totals.particle_ticks,
                               .work = engine.work(),
                               .dropped = totals.dropped_particles + totals.dropped_emitters};
    return &world->answers.progress;
  });
}

const mote_event* mote_poll_event(mote_world* world) {
  return look(world, [&]() -> const mote_event* {
    const std::optional<sim::Event> event = world->shown().poll_event();
    if (!event) return nullptr;
    world->answers.event = to_c_event(*world, *event);
    return &world->answers.event;
  });
}

mote_result mote_prewarm(mote_world* world, mote_instance instance, uint32_t ticks) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (!world->engine.world().playing(sim::Handle{instance})) return fail_on_stale_instance(*world);
    uint32_t ran = 0;
    const sim::SkipResult result = world->engine.run_alone(sim::Handle{instance}, ticks, &ran);
    return result == sim::SkipResult::TickLimit && ran < ticks ? fail_on_work(*world, ran) : MOTE_OK;
  });
}

mote_result mote_skip(mote_world* world, mote_instance instance, uint32_t tick_limit,
                      void (*on_event)(void* user, const mote_event* event), void* user) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    Engine& engine = world->engine;
    const auto playing = [&] { return engine.world().playing(sim::Handle{instance}); };
    if (on_event == nullptr) return fail_on_null(*world, "on_event");
    if (!playing()) return fail_on_stale_instance(*world);
    const uint64_t dropped = engine.world().totals().dropped_events;
    CallBudget budget(engine.options().world.work, engine.work());
    // Events go out after every tick, so that the effect meets a wall that the game breaks on hearing one
    // just as it would have in plain view.
    for (uint32_t ticks = 0;; ++ticks) {
      while (const std::optional<sim::Event> event = engine.poll_event()) {
        const mote_event told = to_c_event(*world, *event);
        const Admit admit(*world, Caller::Callback);
        on_event(user, &told);
      }
      if (engine.world().totals().dropped_events != dropped) {
        return world->fail(MOTE_FULL, "one tick raised more events than `events` has room for");
      }
      if (!playing()) return MOTE_OK;
      if (ticks == tick_limit) return world->fail(MOTE_TICK_LIMIT, mote_result_text(MOTE_TICK_LIMIT));
      if (!budget.allows_another(engine.work())) return fail_on_work(*world, ticks);
      engine.run_alone(sim::Handle{instance}, 1);
    }
  });
}
