#pragma once

#include "draw/figure.h"

namespace mote::draw {

// The particles, ribbons and light that the scene selects of its world, which it must have.
void paint_world(const Scene& scene, const Transform& to_output, Budget& budget, Painter& painter);

}  // namespace mote::draw
