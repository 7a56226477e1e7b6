#pragma once

#include <string_view>

#include "output/image.h"

namespace mote::output {

// A PNG of any kind, as 8-bit sRGB that is not premultiplied. Throws OutputError, with a reason that follows
// "cannot read this image: ", before it takes memory for more than `most_pixels`.
Image read_png(std::string_view bytes, int64_t most_pixels);

}  // namespace mote::output
