#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>

#include "api/c/inspect.h"
#include "commands/commands.h"
#include "output/json.h"
#include "session/session.h"

namespace mote::tool {
namespace {

uint64_t clock_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<uint64_t>(std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
}

double time_each(uint64_t nanoseconds, uint64_t count) {
  return count == 0 ? 0 : static_cast<double>(nanoseconds) / static_cast<double>(count);
}

uint64_t time_run(Session& session) {
  const uint64_t start = clock_nanoseconds();
  while (session.step()) {
  }
  return clock_nanoseconds() - start;
}

// A run of its own, since reading the clock for each type takes time too.
std::string profile_types(Session& session) {
  session.restart();
  inspect::start_profile(*session.world().get(), clock_nanoseconds);
  time_run(session);
  std::vector<std::string> types;
  for (const inspect::ParticleType& type : inspect::profile(*session.world().get())) {
    std::vector<std::string> fields;
    fields.reserve(type.stored_fields.size());
    for (const std::string_view field : type.stored_fields) fields.push_back(output::json_string(field));
    types.push_back(fmt::format(
        R"({{"effect":{},"line":{},"particle_ticks":{},"ns_per_particle_tick":{:.3f},"operations":{},"bytes":{},"fields":[{}]}})",
        output::json_string(type.effect), type.line, type.particle_ticks,
        time_each(type.nanoseconds, type.particle_ticks), type.operations, fields.size() * 4,
        fmt::join(fields, ",")));
  }
  return fmt::format(R"(,"profile":[{}])", fmt::join(types, ","));
}

}  // namespace

void bench_command(const Options& options, bool profile) {
  Session session(options, {.prints = nullptr});
  uint64_t nanoseconds = time_run(session);
  if (session.player().has_grown()) {
    session.restart();
    nanoseconds = time_run(session);
  }
  const uint32_t ticks = session.player().ticks();
  const uint64_t particle_ticks = session.world().progress().particle_ticks;
  const uint64_t dropped = session.world().counts().dropped_particles;
  const std::string isa = options.isa == "best" ? mote_instruction_set_at(0) : options.isa;
  fmt::print(
      R"({{"ticks":{},"particle_ticks":{},"ns_per_particle_tick":{:.3f},"isa":"{}","ns_per_tick":{:.0f},"dropped":{},"threads":{}{}}})"
      "\n",
      ticks, particle_ticks, time_each(nanoseconds, particle_ticks), isa, time_each(nanoseconds, ticks),
      dropped, options.threads, profile ? profile_types(session) : "");
}

}  // namespace mote::tool
