#pragma once

#include <memory>

#include "session/player.h"

namespace mote::tool {

// Plays a .moterec file. Of the options, only the size, and what is in the plan, applies.
std::unique_ptr<Player> play_recording(const std::string& path, const Options& options, const WorldPlan& plan,
                                       Printer printer);

}  // namespace mote::tool
