#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/arena.h"
#include "kernel/graph.h"
#include "kernel/program.h"

namespace mote::kernel {

inline constexpr uint32_t kMostTemporaries = 1024;

struct PlannedAction {
  Action action;
  Ref mask = Ref::Zero;
  std::vector<Ref> arguments;
};

struct PlannedStore {
  uint32_t place = 0;  // A column or a record's word.
  Ref value = Ref::Zero;
};

// A kernel before it is scheduled: a graph and what is wanted of it.
struct Plan {
  Graph graph;
  uint32_t columns = 0;
  std::vector<uint32_t> column_of;  // For each number that a Column node can have.
  std::vector<PlannedStore> column_stores;
  std::vector<PlannedStore> record_stores;
  std::vector<PlannedAction> actions;
  std::optional<Ref> fate;  // The node that finds the dead.
  bool of_particles = false;
  std::vector<Register> cohort_columns;  // See form_prologue.

  void clear();
};

// Drops dead code, fuses pairs, puts skips around branches and allots registers. It uses up the plan.
// Gives nothing if the kernel needs more than kMostTemporaries.
std::optional<Kernel> schedule(Plan& plan, Arena& arena);

}  // namespace mote::kernel
