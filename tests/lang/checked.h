#pragma once

#include <map>
#include <string>
#include <vector>

#include "lang/front_end.h"

namespace mote::lang::testing {

using Files = std::map<std::string, std::string>;

// One run of the front end. A tree that comes out is held to the promises of lang/tree.h.
struct Checked {
  explicit Checked(const std::string& text, const Files& imports = {}, const Limits& limits = {});
  explicit Checked(const Source& source, const Limits& limits = {});

  // All diagnostics, as the user sees them.
  std::string output() const;

  Arena arena;
  Diagnostics diagnostics;
  const Module* module = nullptr;
  std::map<uint32_t, const Node*> statements;  // The outermost that starts on each line of the checked file.

 private:
  void run(const Source& source, const Limits& limits);
};

// Fails the running test where the tree breaks a promise. Gives its statements, outer ones first.
std::vector<const Node*> verify_tree(const Module& module);

// A node as nested lists, such as `(= x (+ x 1.0))`.
std::string spell(const Node* node);

}  // namespace mote::lang::testing
