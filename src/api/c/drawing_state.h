// What a world keeps for its drawing calls. It is the host's: replays, snapshots and the hash leave it alone.
#pragma once

#include <memory_resource>
#include <string>
#include <vector>

#include "base/arena.h"
#include "draw/font.h"
#include "draw/images.h"
#include "draw/quad_queue.h"
#include "mote/mote.h"

namespace mote::api {

struct DrawingState {
  DrawingState(const sim::Tasks& tasks, Memory* memory)
      : crew(tasks, memory), font_table(memory), images(memory), image_file(memory) {}

  draw::Crew crew;
  draw::Font font;
  std::pmr::vector<draw::FontEntry> font_table;  // What `font` views, if the host gave a table.
  draw::ImageStore images;

  // What the host has been given pointers to.
  std::pmr::string image_file;
  mote_image image{};
  mote_drawing last{.effect = ""};
};

}  // namespace mote::api
