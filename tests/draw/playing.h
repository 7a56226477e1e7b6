#pragma once

#include <stdexcept>
#include <string>

#include "kernel/compile.h"
#include "lang/front_end.h"
#include "sim/world.h"

namespace mote::testing_support {

inline void require_success(bool succeeded, const Diagnostics& diagnostics) {
  if (succeeded) return;
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += format_diagnostic(diagnostic);
  throw std::runtime_error(text);
}

// A world in which an effect with this body has run its first tick.
struct Playing {
  sim::World world{{.particles = 32768, .events = 32768}};

  explicit Playing(const std::string& body, sim::Play play = {}, const Terrain& terrain = {}) {
    const std::string text = "effect tested do\n" + body + "\nend\n";
    Arena arena;
    Diagnostics diagnostics;
    const lang::Module* module = lang::check_source({"tested.mote", text}, {}, arena, diagnostics);
    require_success(module != nullptr, diagnostics);
    const auto program =
        kernel::compile(*module, {.interpolate = true}, std::pmr::new_delete_resource(), diagnostics);
    require_success(program != nullptr, diagnostics);
    world.load("tested.mote", program);
    world.set_bounds({-500, -500, 1000, 1000});
    world.set_terrain(terrain);
    play.effect = "tested";
    sim::Handle instance{};
    if (world.play(play, instance) != sim::Status::Ok) throw std::runtime_error("the effect did not start");
    world.step();
  }
};

// An emitter of `count` particles that are born with these statements.
inline std::string spawning(const std::string& birth, const std::string& count = "1") {
  return "emitter do\ncount = " + count + "\nparticle do\n" + birth + "\nend\nend\n";
}

}  // namespace mote::testing_support
