// Names for what a world stores, so that a stored state means the same to a compiler that lays it out anew.
// Recordings hold these names: one that has been released never changes.
#pragma once

#include <map>
#include <string>

#include "kernel/particle_rules.h"

namespace mote::kernel {

// Tells equal names apart: the second `once` is `once#2`.
class UniqueNames {
 public:
  explicit UniqueNames(Arena& arena) : arena_(arena) {}

  std::string_view add(const std::string& name);

 private:
  Arena& arena_;
  std::map<std::string, uint32_t> uses_;
};

// The words of a record from kFirstVariable on.
std::span<const NamedWord> name_variables(const lang::Scope& scope, const ScopeLayout& layout, Arena& arena);

// The words of a particle that are stored, or that are a constant other than 0.
std::span<const NamedWord> name_particle_words(const lang::Scope& scope, std::span<const StateWord> state,
                                               std::span<const uint32_t> column_of, Arena& arena);

}  // namespace mote::kernel
