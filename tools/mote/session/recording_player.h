#pragma once

#include <memory>

#include "session/player.h"

namespace mote::tool {

// Plays a .moterec file. Of the options, only the size, the instruction set and the threads apply.
std::unique_ptr<Player> play_recording(const std::string& path, const Options& options, sim::Tasks tasks,
                                       Printer printer);

}  // namespace mote::tool
