#pragma once

#include <string>

#include "import/plain/plain.h"
#include "mote/mote.h"

namespace mote::plain {

// Each is the largest difference over time, as a share of the most that the original ever has. To be one
// frame early or late is no difference.
struct Differences {
  double count = 0;
  double color = 0;   // In the sum of each channel.
  double spread = 0;  // In the middle of the particles, and in their standard deviation along each axis.
  double size = 0;    // In their mean width and height.
  double turn = 0;    // In the mean direction of their x axes, of which the most is 1.
};

struct Trial {
  int runs = 1;  // Played at once, to even out chance.
  int frames = 90;
  int stride = 5;  // Frames from one comparison to the next.
};

// What the world draws now, with all its images set.
std::vector<Drawn> drawn_by(mote_world* world);

Differences compare(const Simulation& original, mote_world* world, const std::string& effect, Trial trial);

}  // namespace mote::plain
