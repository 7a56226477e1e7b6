#pragma once

#include <string>

#include "report.h"

namespace mote::bench {

// SVG bars for a game's scenes, and then for the races that are charted.
std::string as_chart(const Report& report);

}  // namespace mote::bench
