// The hints that many parts of the checker give, each with its fix.
#pragma once

#include "base/diagnostics.h"
#include "base/suggest.h"
#include "lang/syntax/names.h"

namespace mote::lang {

inline Hint did_you_mean(Range range, const std::string& meant) {
  return Hint(join({"did you mean `", meant, "`?"})).with_fix(range, meant);
}

// Empty if it found no near name.
inline Hint hint_from(const Suggester& suggester, Range range, std::string_view prefix = {}) {
  return suggester.nearest().empty() ? Hint() : did_you_mean(range, join({prefix, suggester.nearest()}));
}

// "`words` `replacement`", such as: write `vec2(1, 2)`.
inline Hint hint_to_write(std::string_view words, Range range, const std::string& replacement) {
  return Hint(join({words, " `", replacement, "`"})).with_fix(range, replacement);
}

}  // namespace mote::lang
