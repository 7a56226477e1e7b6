#pragma once

#include <string>
#include <vector>

#include "output/image.h"

namespace mote::testing_support {

struct Animation {
  std::vector<output::Image> frames;  // Each as a viewer shows it.
  std::vector<int> delays;            // In hundredths of a second.
  bool loops = false;
  bool has_local_palettes = false;
};

// These throw if the file is not sound.
Animation decode_gif(const std::string& path);
output::Image decode_png(const std::string& path);

}  // namespace mote::testing_support
