#pragma once

#include "lang/tree.h"

namespace mote::kernel {

// Calls `visit` on the node and, while it returns true, on those below it. It enters no call and no emitter.
template <class Visit>
void walk(const lang::Node& node, const Visit& visit) {
  if (!visit(node)) return;
  for (const lang::Node* child : node.children) walk(*child, visit);
}

// The same for all of a scope's own code.
template <class Visit>
void walk(const lang::Scope& scope, const Visit& visit) {
  walk(*scope.setup, visit);
  for (const lang::Trigger& trigger : scope.triggers) {
    if (trigger.condition != nullptr) walk(*trigger.condition, visit);
    walk(*trigger.body, visit);
  }
}

// Calls `visit` on the scope and on all inside it, each before those that it makes.
template <class Visit>
void for_each_scope(const lang::Scope& scope, const Visit& visit) {
  visit(scope);
  for (const lang::Scope* particle : scope.particles) for_each_scope(*particle, visit);
  for (const lang::Scope* emitter : scope.emitters) for_each_scope(*emitter, visit);
}

}  // namespace mote::kernel
