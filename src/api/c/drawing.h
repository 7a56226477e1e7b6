// What all drawing calls begin and end with.
#pragma once

#include "api/c/handle.h"
#include "draw/scene.h"

namespace mote::api {

// What is on show, as the options choose it. They may be null.
mote_result read_scene(mote_world& world, const mote_draw_options* options, draw::Scene& scene);
mote_result read_view(mote_world& world, mote_vec2 camera, mote_vec2 scale, draw::View& view);
// Keeps it for mote_last_drawing.
mote_result finish_drawing(mote_world& world, const draw::Effort& effort);

}  // namespace mote::api
