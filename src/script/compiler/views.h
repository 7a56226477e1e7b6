// After `p = a.get(i)`, `p` need not be a copy. While no array changes, it can be a view of the element, and
// `a.set(i, p with {...})` need only write the fields that it names.
#pragma once

#include <optional>
#include <vector>

#include "script/compiler/compilation.h"

namespace mote::script {

// Whether `variable` can be a view throughout `statements`; if so, the assignments among them that write it
// back to where it came from. `source` is the Index that it was read by, or null.
std::optional<std::vector<const Node*>> plan_view(Compilation& compilation, const lang::Variable& variable,
                                                  const Node* source, Nodes statements);

}  // namespace mote::script
