// Contenders that run in a program of their own. Each reads `run TICKS` or `census` and answers with a line
// of numbers; it times itself, so the pipe costs nothing. They are null if the program is not installed.
#pragma once

#include <string>

#include "contender.h"

namespace mote::bench {

// `interpreter` may have options after its name. `workload` names a file of bench/lua/.
Entrant lua_peer(const std::string& interpreter, const std::string& workload, int size);
Entrant love_fountain(int alive);

}  // namespace mote::bench
