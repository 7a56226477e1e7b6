#pragma once

#include "lang/check/trace.h"
#include "lang/index/details.h"

namespace mote::lang {

// Fills in the index. `analysis` has its files and its module already, and the checker is still alive.
void build_index(const Trace& trace, std::span<Definition* const> definitions,
                 std::span<const ParsedFile* const> files, const ParsedFile& root, const Names& names,
                 Analysis& analysis, Analysis::Details& details);

}  // namespace mote::lang
