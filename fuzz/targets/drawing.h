// Each draws into buffers of exactly the stated size, and throws Broken if what comes back is unsound.
#pragma once

#include "mote/mote.h"

namespace mote::fuzz {

enum class Shapes : uint8_t { Runs, Batches, Quads };

void draw_cells(mote_world* world, mote_rect area, const mote_draw_options* options = nullptr);
void list_cells(mote_world* world, mote_rect area, const mote_draw_options* options = nullptr);
void draw_light(mote_world* world, mote_rect area, const mote_draw_options* options = nullptr);
void draw_vertices(mote_world* world, Shapes kind, uint32_t room, mote_vec2 camera, mote_vec2 scale,
                   const mote_draw_options* options = nullptr);
void draw_pixels(mote_world* world, mote_vec2 camera, mote_vec2 scale,
                 const mote_draw_options* options = nullptr);
void draw_all(mote_world* world);

// Reads each image that is wanted, and sets it to `width` by `height` pixels.
void set_images(mote_world* world, int32_t width, int32_t height);

}  // namespace mote::fuzz
