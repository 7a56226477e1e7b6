// What must hold whatever the input.
#pragma once

#include <stdexcept>
#include <string_view>

#include "mote/mote.h"

namespace mote::fuzz {

class Broken : public std::logic_error {
 public:
  using logic_error::logic_error;
};

void require(bool holds, std::string_view promise, std::string_view detail = {});

// Valid UTF-8, with no control character but newlines.
void require_plain_text(std::string_view text);

// A failure has a known code and a message that is safe to print. Returns `result`.
mote_result checked(mote_world* world, mote_result result);

// Reads all that the world offers: diagnostics, effects, parameters and events.
void read_all(mote_world* world);

// Draws in each way into buffers of exactly the stated size, and checks what comes back.
void draw_cells(mote_world* world, mote_rect area);
void list_cells(mote_world* world, mote_rect area);
void draw_vertices(mote_world* world, uint32_t shapes, mote_vec2 camera, mote_vec2 scale);
void draw_pixels(mote_world* world);
void draw_all(mote_world* world);

uint64_t hash_of(mote_world* world);

}  // namespace mote::fuzz
