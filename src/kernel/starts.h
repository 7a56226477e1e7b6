#pragma once

#include <unordered_map>
#include <vector>

#include "kernel/walk.h"

namespace mote::kernel {

// What each effect's body starts, in all its scopes. Several passes ask, and its tree is walked once.
class Starts {
 public:
  struct OfBody {
    std::vector<const lang::Started*> started;  // As written.
    int64_t nodes = 0;
  };

  const OfBody& of(const lang::Scope& body) {
    const auto [entry, is_new] = bodies_.try_emplace(&body);
    OfBody& found = entry->second;
    if (!is_new) return found;
    for_each_scope(body, [&](const lang::Scope& scope) {
      walk(scope, [&](const lang::Node& node) {
        ++found.nodes;
        if (node.kind != lang::NodeKind::Start) return true;
        for (const lang::Started& started : node.chain) found.started.push_back(&started);
        return true;
      });
    });
    return found;
  }

 private:
  std::unordered_map<const lang::Scope*, OfBody> bodies_;
};

}  // namespace mote::kernel
