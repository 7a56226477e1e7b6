// The front end's fixed limits. Those that a host may set are in front_end.h.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lang/front_end.h"

namespace mote::lang {

inline constexpr size_t kMostFiles = 256;               // Of the user's, in one program.
inline constexpr size_t kMostTokens = size_t{1} << 21;  // In all files together.
inline constexpr size_t kMostNodes = size_t{1} << 21;   // Of the checked tree.
inline constexpr size_t kMostMembers = 256;             // Fields, variants or parameters of one definition.
inline constexpr uint32_t kMostValuesInType = 1024;     // With nested structs flattened.
inline constexpr uint32_t kMostTypeDepth = 32;
inline constexpr uint32_t kMostEffectDepth = 64;  // Variants of variants, and effects that start effects.

// No path through the checked tree is longer, counting the functions and emitters that effects reach, so the
// compilers may recurse. A block takes two levels; an operator, an `else if` and a `case` arm take one each.
constexpr uint32_t most_tree_depth(const Limits& limits) { return 3 * limits.nesting; }

}  // namespace mote::lang
