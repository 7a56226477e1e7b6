#pragma once

#include <vector>

#include "draw/scene.h"
#include "terminal/screen.h"

namespace mote::tool {

// Shows pixels on a terminal, two to a cell, with a script's text as real characters on top.
class HalfBlocks {
 public:
  // `scale` is in columns to a unit of the scene; `corner` is the point at the area's top left.
  void paint(Screen& screen, Rect area, const draw::Scene& scene, Vec2 corner, float scale);

 private:
  Color shrink(int x, int y) const;

  std::vector<DrawCall> shapes_;
  std::vector<draw::Rgba> samples_;
  int width_ = 0;
};

}  // namespace mote::tool
