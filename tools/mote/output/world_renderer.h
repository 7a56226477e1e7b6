#pragma once

#include <memory>
#include <span>

#include "output/font.h"
#include "output/image.h"

struct SDL_Renderer;

namespace mote::output {

// Draws worlds on an SDL renderer of that size, which must outlast it, as must the font.
class WorldRenderer {
 public:
  WorldRenderer(SDL_Renderer* renderer, Cell size, Font& font);
  ~WorldRenderer();

  // Once in a frame, over black. `images` are those that the world was given, by their tags.
  void draw(mote_world* world, const View& view, std::span<const std::shared_ptr<const Image>> images);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace mote::output
